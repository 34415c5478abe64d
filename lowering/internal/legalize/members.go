package legalize

import (
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// pointee returns the type of an object that keeps it. A parameter's may be known only from its accesses.
func (o *object) pointee() *ir.Type {
	switch {
	case o.base.Elem != nil:
		return o.base.Elem
	case len(o.accessed) > 0:
		return o.accessed[0]
	}
	return ir.I8
}

// memberPointer indexes down to the scalar at an offset or, if scalar is nil, to the outermost member there.
func (fl *flattener) memberPointer(o *object, offset ssa.Linear, scalar *ir.Type) *ssa.Value {
	m, t := fl.Module, o.pointee()
	if o.typed == nil {
		o.typed = fl.retyped(o.base, t)
	}
	index, offset := fl.takeIndex(offset, t)
	indices := []*ssa.Value{index}
	for m.IsCompound(t) && (scalar != nil || !offset.IsZero()) && len(indices) < ir.MaxNesting {
		if element := m.ElementOf(t); element != nil {
			index, offset = fl.takeIndex(offset, element)
			t = element
		} else {
			field, _ := m.MemberAt(t, offset.Constant)
			index = ssa.I32(field)
			offset = offset.Moved(-m.Layout.Offset(t, field))
			t = m.Source.Member(t, field)
		}
		indices = append(indices, index)
	}
	fits := t != ir.Unknown && (scalar == nil || m.Layout.Size(t) == m.Layout.Size(scalar))
	if !offset.IsZero() || !fits {
		ssa.Fail("the address is not that of a member of %s", o.pointee())
	}
	if len(indices) == 1 && index.IsInt(0) {
		return o.typed
	}
	return fl.elementPointer(o.typed, t, indices...)
}

// takeIndex divides an offset into a number of whole elements, and the rest.
func (fl *flattener) takeIndex(offset ssa.Linear, element *ir.Type) (index *ssa.Value, rest ssa.Linear) {
	stride := max(fl.Module.Layout.Size(element), 1)
	whole, rest := offset.Split(stride, func(term ssa.Term) bool { return term.Stride%stride == 0 })
	return fl.Quotient(whole, stride), rest
}
