package check

import (
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/fix"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/analysis/internal/uniformity"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func (r *reporter) nonUniformIndex(h *handle) {
	needsUniformIndex := func(t resource.Target) bool {
		return !t.Element.IsConstant() && !t.NonUniform && t.Resource.Size != 1 && t.Creation == h.Stmt()
	}
	target := slices.IndexFunc(h.Targets, needsUniformIndex)
	if target < 0 || !r.IsLive(h.Site) {
		return
	}
	r.revisit()
	for _, route := range r.RoutesTo(h.Site) {
		if chain := r.divergenceOn(route); chain != nil {
			r.reportDivergence(route, h.Targets[target].Resource, chain)
		}
	}
}

// divergenceOn asks about the index of the creation call at the start of a route.
func (r *reporter) divergenceOn(route fact.Route) []uniformity.Step {
	if r.uniformity == nil {
		r.uniformity = uniformity.New(r.Module, r.Layout)
	}
	if r.uniformity.GaveUp() {
		return nil
	}
	creation := route[0].Call()
	index := creation.Operand("index")
	if creation.Role == dxil.WrapsGlobal {
		index = creation.Operand("global")
	}
	var calls []*ir.Stmt
	for _, call := range route[1:] {
		calls = append(calls, call.Stmt())
	}
	chain := r.uniformity.Divergence(creation.Stmt, index, calls...)
	if r.uniformity.GaveUp() {
		r.report(CodeLimit, fact.HeadOf(route.UserCall().Stmt()),
			"finding out whether this index can differ between lanes takes too much work; "+
				"it and later indices are not checked for a missing non-uniform mark")
	}
	return chain
}

func (r *reporter) reportDivergence(route fact.Route, indexed *resource.Resource, chain []uniformity.Step) {
	cure := "add the mark"
	if route[0].Call().Intrinsic == nil { // DXC drops the mark of T[NonUniformResourceIndex(i) + 1] without a word
		cure = "in HLSL, NonUniformResourceIndex must wrap the whole index"
	}
	d := r.report(codeNonuniformIndex, fact.HeadOf(route.UserCall().Stmt()),
		"the index into %s can differ between lanes but is not marked non-uniform; "+
			"%s, or lanes may get one another's resource", indexed, cure)
	if d == nil {
		return
	}
	d.note(fact.HeadOf(chain[0].Stmt), "each lane gets its own value from %s", sourceName(chain[0].Stmt))
	for _, step := range chain[1:] {
		// The way into a helper is the compiler's doing, and the finding is at its start already.
		isPlumbing := step.Stmt == route.UserCall().Stmt() || fact.IsHelper(r.Module.FunctionOf(step.Stmt).Header)
		if !isPlumbing || step.Kind != uniformity.Argument && step.Kind != uniformity.Store {
			d.note(fact.HeadOf(step.Stmt), "%s", stepNotes[step.Kind])
		}
	}
	facts := r.Facts
	d.fixes = func() []fix.Fix { return fix.MarkNonUniform(facts, route) }
}

var stepNotes = map[uniformity.StepKind]string{
	uniformity.Load:     "so lanes read from different places here",
	uniformity.Store:    "so lanes store different things here",
	uniformity.Argument: "so lanes pass different values here",
	uniformity.Branch:   "so lanes part here, and bring different values to where they meet",
	uniformity.LoopExit: "so lanes leave this loop on different trips, each with the values of its last",
}

func sourceName(source *ir.Stmt) string {
	call := dxil.CallOf(source)
	switch {
	case source.Op == ir.Param:
		return "the ray's payload or attributes"
	case call.Intrinsic != nil:
		return "llvm." + call.Intrinsic.Name
	case call.Op != nil:
		return call.Op.Name
	}
	return "an atomic operation"
}
