package check

import (
	"cmp"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func (r *reporter) invalidAccess(u *use) {
	if u.Approximate {
		return
	}
	isCall := u.Step().Role() == dxil.Accesses
	for _, t := range u.Targets {
		switch {
		case !t.Shape().Kind.IsValid() || t.IsInDoubt():
		case isCall:
			r.accessByCall(u, t)
		default:
			r.accessByPointer(u, t)
		}
	}
}

func (r *reporter) accessByCall(u *use, t resource.Target) {
	call, properties := u.Call(), t.Shape().Properties
	operation, ok := call.Use(r.Module)
	if !ok {
		return
	}
	v := operation.CheckResource(call.NameAt(u.Position), properties, r.Model)
	v = cmp.Or(v, call.CheckMatrixSource(r.Module, properties))
	isSizeQuery := call.Op.Code == dxil.OpGetDimensions
	if isSizeQuery && call.Intrinsic != nil {
		v = cmp.Or(call.Intrinsic.CheckDimensions(properties), v)
	}
	if v != nil {
		r.reportAbout(subject(t), v, culprit(v, call, u.location()))
	}
	if isSizeQuery && call.Intrinsic == nil {
		r.lackingDimensions(u, t)
	}
}

// lackingDimensions finds the reads of a %dx.types.Dimensions field that the resource does not have.
func (r *reporter) lackingDimensions(query *use, t resource.Target) {
	const fieldPosition = 1
	r.revisit()
	for _, user := range query.Context.Plan.Users(query.Index) {
		read := fact.Site{Context: query.Context, Index: user}
		if read.Step().Op != ir.ExtractValue || !read.Reached() {
			continue
		}
		field, _ := read.Stmt().Args[fieldPosition].Uint32()
		v := t.Shape().CheckDimension(int(field))
		if v == nil {
			continue
		}
		if d := r.reportAbout(subject(t), v, query.location()); d != nil {
			d.note(fact.HeadOf(read.Stmt()), "field %d is read here", field)
		}
	}
}
