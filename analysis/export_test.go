package analysis

// SharesResolution reports whether two results come from one run of the resolver.
func (a *Result) SharesResolution(other *Result) bool { return a.r == other.r }
