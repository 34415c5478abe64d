package resources

import (
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/layout"
	"dxil-lsp/internal/ssa"
)

// readConstant reads one scalar of a cbuffer. Reads of one row are merged later.
func (l *lowerer) readConstant(r *reference, offset ssa.Linear, scalar *ir.Type) *ssa.Value {
	const wordSize = 4
	size := int64(scalar.Bits / 8)
	at := l.placeOf(r, offset)
	isAligned := at.Constant%size == 0 || !at.StepsBy(size) // a run-time offset may make up for it
	switch {
	case at.room >= size && isAligned:
	case size == 2*wordSize: // the optimiser copies two neighbours as one, though their rows may differ
		low := l.readConstant(r, offset, ir.I32)
		return l.JoinWide([]*ssa.Value{low, l.readConstant(r, offset.Moved(wordSize), ir.I32)}, scalar)
	default:
		ssa.Fail("a %s is read across members of a cbuffer", scalar)
	}
	row := l.Op(dxil.OpCBufferLoadLegacy, scalar, r.handle, l.Quotient(at.Linear, dxil.RowSize))
	if at.StepsBy(dxil.RowSize) {
		return l.Field(row, int(ssa.Modulo(at.Constant, dxil.RowSize)/size))
	}
	perRow := dxil.RowSize / size
	fields := l.Fields(row, int(perRow))
	return l.Pick(fields, l.With(l.Quotient(at.Linear, size), ir.And, perRow-1))
}

// hasLayout reports whether the resource is a cbuffer with a dx.Layout, as in LLVM 21. Code addresses the inside of
// its members as if they were packed, though in the cbuffer array elements and structs start rows.
func (r *reference) hasLayout() bool {
	return r.shape.Kind == dxil.CBuffer && r.shape.ElementType() != nil && dxil.IsLayout(r.shape.ElementType())
}

// enterMember makes a pointer's offset count from the member at which it now stands.
func (l *lowerer) enterMember(r *reference) {
	r.memberStart = r.offset
	r.offset = ssa.Linear{}
	field, isMember := l.Module.Buffers.Of(r.shape.ElementType()).FieldAt(r.memberStart.Constant)
	if isMember && r.memberStart.IsConstant() {
		r.memberType = field.Type
	}
}

// A place is a position in a cbuffer.
type place struct {
	ssa.Linear
	room int64 // how many bytes are sure to follow it there
}

// placeOf returns where an offset from a pointer lies in the cbuffer.
func (l *lowerer) placeOf(r *reference, offset ssa.Linear) place {
	if !r.hasLayout() {
		return place{offset, dxil.RowSize}
	}
	w := walk{at: r.memberStart, inside: r.memberType, rest: offset, isOutermost: true}
	for w.canDescend() {
		if w.inside.Kind == layout.Array {
			w.enterElement(l.Builder.Builder)
		} else {
			w.enterField()
		}
		w.isOutermost = false
	}
	isNumber := w.inside != nil && (w.inside.Kind == layout.Scalar || w.inside.Kind == layout.Vector)
	switch {
	case isNumber && w.rest.IsConstant():
		return place{w.at.Moved(w.rest.Constant), w.inside.Size - w.rest.Constant}
	case isNumber && w.inside.Kind == layout.Vector && w.isOutermost:
		return place{w.at.Plus(l.Quotient(w.rest, 1), 1), w.inside.Size}
	case !w.rest.IsZero():
		ssa.Fail("this offset into a dx.Layout leads to no certain member")
	}
	return place{w.at, dxil.RowSize}
}

// A walk goes down a member's type, and turns a packed offset into one in rows.
//
//	float2 a[3]: packed offset 12 is a[1].y, which is at 16 + 4
type walk struct {
	at          ssa.Linear   // where inside starts in the cbuffer
	inside      *layout.Type // nil if it is not known
	rest        ssa.Linear   // the packed offset within it
	isOutermost bool
}

func (w *walk) canDescend() bool {
	if w.inside == nil || w.inside.Packed == nil {
		return false
	}
	packed := w.inside.Packed
	return packed.Kind == layout.Array && packed.Stride > 0 || packed.Kind == layout.Struct
}

// enterElement leaves a step of several elements in the rest, if the array is within a struct: it may belong to a
// neighbour that a negative constant has hidden.
func (w *walk) enterElement(b *ssa.Builder) {
	stride := w.inside.Packed.Stride
	stepsByElements := func(term ssa.Term) bool {
		return term.Stride == stride || w.isOutermost && term.Stride%stride == 0
	}
	whole, rest := w.rest.Split(stride, stepsByElements)
	w.at = w.at.Plus(b.Quotient(whole, stride), w.inside.Stride)
	w.inside = w.inside.Elem
	w.rest = rest
}

func (w *walk) enterField() {
	packed := w.inside.Packed
	for i, field := range packed.Fields {
		end := packed.Size
		if i+1 < len(packed.Fields) {
			end = packed.Fields[i+1].Offset
		}
		if field.Offset <= w.rest.Constant && w.rest.Constant < end {
			w.at = w.at.Moved(w.inside.Fields[i].Offset)
			w.inside = w.inside.Fields[i].Type
			w.rest = w.rest.Moved(-field.Offset)
			return
		}
	}
	ssa.Fail("the offset is past the end of a dx.Layout")
}
