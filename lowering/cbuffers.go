package lowering

import (
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// readConstant reads one scalar of a cbuffer. Reads of one row are merged later.
func (p *resourcePass) readConstant(r *reference, offset ssa.Linear, scalar *ir.Type) *ssa.Value {
	size := int64(scalar.Bits / 8)
	at, room := p.inRows(r, offset)
	switch {
	case room < size && size == 8: // the optimiser copies two neighbours as one, though their rows may differ
		return p.joinWide(p.Builder, []*ssa.Value{p.readConstant(r, offset, ir.I32), p.readConstant(r, offset.Moved(4), ir.I32)}, scalar)
	case room < size:
		ssa.Fail("a %s is read across members of a dx.Layout", scalar)
	}
	row := p.readRow(r, p.Quotient(at, dxil.RowSize), scalar)
	if at.StepsBy(dxil.RowSize) {
		return p.field(p.Builder, row, int((at.Constant&(dxil.RowSize-1))/size))
	}
	return p.Pick(p.fields(p.Builder, row, int(dxil.RowSize/size)), p.With(p.Quotient(at, size), ir.And, dxil.RowSize/size-1))
}

func (p *resourcePass) readRow(r *reference, row *ssa.Value, scalar *ir.Type) *ssa.Value {
	p.require16(scalar)
	return p.call(p.Builder, dxil.OpCBufferLoadLegacy, scalar, r.handle, row)
}

// A layoutMember is a member of a cbuffer that has a dx.Layout, as in LLVM 21. Code addresses the inside of
// such a member as if it were packed, though in the cbuffer array elements and structs start rows.
type layoutMember struct {
	start ssa.Linear
	typ   *ir.Type // nil if it is not known
}

func (r *reference) hasLayout() bool {
	return r.shape.Kind == dxil.CBuffer && dxil.IsLayout(r.shape.ElementType())
}

func (p *resourcePass) memberAt(layout *ir.Type, start ssa.Linear) layoutMember {
	member := layoutMember{start: start}
	for _, field := range analysis.FieldsOf(p.source, p.layout, layout) {
		if start.IsConstant() && field.Offset == start.Constant {
			member.typ = field.Type
		}
	}
	return member
}

// inRows returns where an offset from a pointer lies in the cbuffer, and how many bytes are sure to follow it there.
func (p *resourcePass) inRows(r *reference, offset ssa.Linear) (at ssa.Linear, room int64) {
	if !r.hasLayout() {
		return offset, dxil.RowSize
	}
	at, t := r.member.start, r.member.typ
	for depth := 0; t != nil && depth < ir.MaxNesting; depth++ {
		switch {
		case t.Kind == ir.KindArray && p.packedSize(t.Elem) > 0:
			size := p.packedSize(t.Elem)
			whole, rest := splitElements(offset, size, depth == 0)
			stride := (p.layout.Size(t.Innermost()) + dxil.RowSize - 1) / dxil.RowSize * dxil.RowSize
			at, t, offset = at.Plus(p.Quotient(whole, size), stride*(size/p.packedSize(t.Innermost()))), t.Elem, rest
		case dxil.IsLayout(t) && !hasHiddenFields(t):
			var field analysis.Field
			field, offset = p.packedField(t, offset)
			at, t = at.Moved(field.Offset), field.Type
		case t.Scalar().Bits > 0 && offset.IsConstant():
			return at.Moved(offset.Constant), p.layout.Size(t) - offset.Constant
		case t.Kind == ir.KindVector && depth == 0:
			return at.Plus(p.Quotient(offset, 1), 1), p.layout.Size(t)
		default:
			t = nil
		}
	}
	if !offset.IsConstant() || offset.Constant != 0 {
		ssa.Fail("this offset into a dx.Layout leads to no certain member")
	}
	return at, dxil.RowSize
}

// hasHiddenFields knows the name that Clang gives a struct whose resources it has left out, though code still counts their bytes.
func hasHiddenFields(layout *ir.Type) bool {
	return strings.HasPrefix(ir.NameText(layout.Fields[0].Name), "__cblayout_")
}

// splitElements divides an offset into an array into whole elements and the rest. Within a struct, a step of
// several elements is left in the rest, since it may belong to a neighbour that a negative constant has hidden.
func splitElements(offset ssa.Linear, size int64, isOutermost bool) (whole, rest ssa.Linear) {
	return offset.Split(size, func(term ssa.Term) bool { return term.Stride == size || isOutermost && term.Stride%size == 0 })
}

// packedField returns the field of a dx.Layout that an offset is in, and the offset within it.
func (p *resourcePass) packedField(layout *ir.Type, offset ssa.Linear) (analysis.Field, ssa.Linear) {
	for _, field := range analysis.FieldsOf(p.source, p.layout, layout) {
		size := p.packedSize(field.Type)
		if 0 <= offset.Constant && offset.Constant < size {
			return field, offset
		}
		offset = offset.Moved(-size)
	}
	ssa.Fail("the offset is past the end of a dx.Layout")
	return analysis.Field{}, offset
}

// packedSize returns the size of a member as code addresses it.
func (p *resourcePass) packedSize(t *ir.Type) int64 {
	size, known := p.packedSizes[t]
	if known {
		return size
	}
	switch p.packedSizes[t] = 0; { // what a type that contains itself meets
	case t.Kind == ir.KindArray:
		size = min(t.Len, maxCBufferSize) * p.packedSize(t.Elem)
	case dxil.IsLayout(t):
		for _, field := range analysis.FieldsOf(p.source, p.layout, t) {
			size += p.packedSize(field.Type)
		}
	default:
		size = p.layout.Size(t)
	}
	p.packedSizes[t] = min(size, maxCBufferSize)
	return p.packedSizes[t]
}

// maxCBufferSize is far above what Direct3D allows, and keeps sizes from overflowing.
const maxCBufferSize = 1 << 30
