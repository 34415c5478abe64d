package analysis

import "dxil-lsp/analysis/internal/fix"

// Applied returns the text of a module after the edits of a fix.
var Applied = fix.Apply

// SharesResolution reports whether two results come from one run of the resolver.
func (a *Result) SharesResolution(other *Result) bool { return a.resolved.SameAs(other.resolved.Facts) }

// StepsRunSince counts the steps whose values an earlier result could not supply.
func (a *Result) StepsRunSince(earlier *Result) (steps int) {
	known := map[uint64]bool{}
	for _, c := range earlier.resolved.Contexts {
		known[c.ID] = true
	}
	for _, c := range a.resolved.Contexts {
		if known[c.Revises] && !known[c.ID] {
			steps += len(c.Revised)
		} else if !known[c.ID] {
			steps += len(c.Results)
		}
	}
	return steps
}
