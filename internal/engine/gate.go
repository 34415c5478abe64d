package engine

import (
	"slices"

	"dxil-lsp/analysis"
)

// A Gate decides which findings are reported, and whether they stop the build.
type Gate struct {
	FailOn   analysis.Severity // Error or Warning
	Disabled []string          // codes
	Baseline *Baseline         // may be nil

	Summary Summary
}

// A Summary counts the findings that have come to a gate.
type Summary struct {
	Files      int `json:"files"`
	Unreadable int `json:"unreadable"` // these are among the errors too
	Errors     int `json:"errors"`
	Warnings   int `json:"warnings"`
	Disabled   int `json:"disabled"`
	Baselined  int `json:"baselined"`
}

// Admit returns those of one file's findings that are to be reported.
func (g *Gate) Admit(findings []Finding) []Finding {
	isDisabled := func(f Finding) bool { return slices.Contains(g.Disabled, f.Code) }
	enabled := slices.DeleteFunc(slices.Clone(findings), isDisabled)
	g.Summary.Disabled += len(findings) - len(enabled)
	admitted := enabled
	if g.Baseline != nil {
		admitted = g.Baseline.Excuse(enabled)
		g.Summary.Baselined += len(enabled) - len(admitted)
	}
	for _, f := range admitted {
		switch f.Severity {
		case analysis.Error:
			g.Summary.Errors++
		case analysis.Warning:
			g.Summary.Warnings++
		}
		if f.Code == analysis.CodeUnreadable {
			g.Summary.Unreadable++
		}
	}
	return admitted
}

// Fails reports whether what has been admitted so far should stop the build.
func (g *Gate) Fails() bool {
	return g.Summary.Errors > 0 || g.FailOn == analysis.Warning && g.Summary.Warnings > 0
}
