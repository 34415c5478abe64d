package analysis

// SharesResolution reports whether two results come from one run of the resolver.
func (a *Result) SharesResolution(other *Result) bool { return a.resolved.SameAs(other.resolved.Facts) }
