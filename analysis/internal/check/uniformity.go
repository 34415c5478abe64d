package check

import (
	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/fix"
	"dxil-lsp/analysis/internal/uniformity"
	"dxil-lsp/internal/dxil"
)

func (r *reporter) nonUniformIndex(h *handle) {
	for _, t := range h.Targets {
		if t.Element.IsConstant() || t.NonUniform || t.Resource.Size == 1 || t.Creation != h.Stmt() || !r.IsLive(h.Site) {
			continue
		}
		r.revisit()
		if r.uniformity == nil {
			r.uniformity = uniformity.New(r.Module, r.Layout)
		}
		index := h.Call().Operand("index")
		if h.Step().Role() == dxil.WrapsGlobal {
			index = h.Call().Operand("global")
		}
		if r.uniformity.Divergence(h.Stmt(), index) == nil {
			continue
		}
		d := r.report(codeNonuniformIndex, fact.HeadOf(h.Stmt()),
			"the index into %s can differ between lanes but is not marked non-uniform; "+
				"add the mark, or lanes may get one another's resource", t.Resource)
		if d != nil {
			facts, creation := r.Facts, h.Site
			r.noteIndexSuppliers(d, creation)
			d.fixes = func() []fix.Fix { return fix.MarkNonUniform(facts, creation) }
		}
	}
}
