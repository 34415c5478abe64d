package analysis

import "dxil-lsp/analysis/internal/fix"

// Applied returns the text of a module after the edits of a fix.
var Applied = fix.Apply

// SharesResolution reports whether two results come from one run of the resolver.
func (a *Result) SharesResolution(other *Result) bool { return a.resolved.SameAs(other.resolved.Facts) }
