package resources

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// accessByPointer lowers a load, store or atomic instruction on a pointer from getpointer.
func (l *lowerer) accessByPointer(v *ssa.Value, r *reference) *ssa.Value {
	require := func(t *ir.Type) { l.require(dxil.PointerUse(v.Op, t, r.shape.Kind), "handle", r) }
	switch v.Op {
	case ir.AtomicRMW:
		require(v.AccessedType())
		return l.atomicUpdate(r, v.Text, v.Written())
	case ir.CmpXchg:
		require(v.AccessedType())
		expected := v.Args[1]
		old := l.atomic(dxil.OpAtomicCompareExchange, r, append(l.atomicAddress(r), expected, v.Written()))
		return l.Compose(v.Type, old, l.Compare("eq", old, expected))
	case ir.Store:
		l.Scatter(v.Written(), 0, ssa.Vectors, func(x *ssa.Value, offset int64) {
			if !dxil.IsPadding(x.Type) {
				require(x.Type)
				l.write(r, r.offset.Moved(offset), l.toMemory(x))
			}
		})
		return nil
	}
	return l.Gather(v.Type, 0, ssa.Vectors, func(t *ir.Type, offset int64) *ssa.Value {
		if dxil.IsPadding(t) {
			return ssa.UndefOf(t)
		}
		require(t)
		return l.fromMemory(l.read(r, r.offset.Moved(offset), inMemory(t)), t)
	})
}

// inMemory returns the type as which a resource holds t: a bool takes a word, and a wide integer is several.
func inMemory(t *ir.Type) *ir.Type {
	module.Require(dxil.CheckResourceData(t))
	bits := t.Scalar().Bits
	switch {
	case bits == 1:
		return t.WithScalar(ir.I32)
	case bits > 64 && t.Kind == ir.KindInt:
		return ir.VectorOf(int64(bits/32), ir.I32)
	case bits != 16 && bits != 32 && bits != 64 || t.Lanes() == 0:
		ssa.Fail("DXIL cannot read or write a %s in a resource", t)
	}
	return t
}

func (l *lowerer) fromMemory(x *ssa.Value, t *ir.Type) *ssa.Value {
	if t.Scalar() != ir.I1 {
		return l.Cast(ir.BitCast, x, t)
	}
	isSet := func(_ *ir.Type, lane []*ssa.Value) *ssa.Value { return l.Compare("ne", lane[0], ssa.I32(0)) }
	return l.Lanewise(t, []*ssa.Value{x}, isSet)
}

func (l *lowerer) toMemory(x *ssa.Value) *ssa.Value {
	if x.Type.Scalar() == ir.I1 {
		return l.Cast(ir.ZExt, x, inMemory(x.Type))
	}
	return l.Cast(ir.BitCast, x, inMemory(x.Type))
}

func (l *lowerer) read(r *reference, offset ssa.Linear, t *ir.Type) *ssa.Value {
	switch {
	case r.shape.Kind == dxil.CBuffer:
		return l.Gather(t, 0, ssa.Scalars, func(scalar *ir.Type, at int64) *ssa.Value {
			return l.readConstant(r, offset.Moved(at), scalar)
		})
	case r.shape.Kind.IsTyped():
		return l.partOfElement(l.readElement(r), offset, t)
	}
	return l.readRaw(r, r.coordinates[0], offset, t).value
}

func (l *lowerer) write(r *reference, offset ssa.Linear, x *ssa.Value) {
	if !r.shape.Kind.IsTyped() {
		l.writeRaw(r, r.coordinates[0], offset, x)
		return
	}
	element, layout := inMemory(r.elementType()), l.Module.Layout
	if layout.StoreSize(x.Type) != layout.StoreSize(element) {
		x = l.elementWith(l.readElement(r), offset, x)
	}
	l.writeElement(r, r.coordinates, l.Cast(ir.BitCast, x, element))
}

func (r *reference) elementType() *ir.Type {
	t := r.shape.ElementType()
	if t == nil {
		ssa.Fail("the element type of the %s is not known", r.shape.TypeName())
	}
	return t
}

// elementWith replaces a part of a typed element, which can only be written whole.
func (l *lowerer) elementWith(element *ssa.Value, offset ssa.Linear, part *ssa.Value) *ssa.Value {
	element = l.inLanesFor(element, part.Type)
	lanes := l.Members(element)
	first := l.firstLane(element.Type, offset)
	for i, lane := range l.Members(l.Cast(ir.BitCast, part, l.asLanesOf(element.Type, part.Type))) {
		lanes = l.Put(lanes, l.With(first, ir.Add, int64(i)), lane)
	}
	return ssa.Compose(element.Type, lanes...)
}

func (l *lowerer) partOfElement(element *ssa.Value, offset ssa.Linear, t *ir.Type) *ssa.Value {
	element = l.inLanesFor(element, t)
	part := l.asLanesOf(element.Type, t)
	first := l.firstLane(element.Type, offset)
	lanes := make([]*ssa.Value, part.Lanes())
	for i := range lanes {
		lanes[i] = l.Pick(l.Members(element), l.With(first, ir.Add, int64(i)))
	}
	return l.Cast(ir.BitCast, ssa.Compose(part, lanes...), t)
}

// inLanesFor takes an element of 64-bit lanes apart into words, if a part of type t may be half of one.
func (l *lowerer) inLanesFor(element *ssa.Value, t *ir.Type) *ssa.Value {
	if element.Type.Scalar().Bits != 64 || t.Scalar().Bits == 64 {
		return element
	}
	return l.Cast(ir.BitCast, element, ir.VectorOf(2*int64(element.Type.Lanes()), ir.I32))
}

func (l *lowerer) firstLane(element *ir.Type, offset ssa.Linear) *ssa.Value {
	laneSize := l.Module.Layout.StoreSize(element.Scalar())
	isOutside := offset.Constant < 0 || offset.Constant >= l.Module.Layout.StoreSize(element)
	if offset.IsConstant() && (isOutside || offset.Constant%laneSize != 0) {
		ssa.Fail("byte %d of a %s element is not the start of a lane", offset.Constant, element)
	}
	return l.Quotient(offset, laneSize)
}

// asLanesOf returns the type that is as large as t and made of an element's scalars.
func (l *lowerer) asLanesOf(element, t *ir.Type) *ir.Type {
	layout := l.Module.Layout
	size, laneSize := layout.StoreSize(t), layout.StoreSize(element.Scalar())
	switch {
	case size%laneSize != 0 || size > layout.StoreSize(element):
		ssa.Fail("a %s is not a whole number of the lanes of a %s element", t, element)
	case size == laneSize:
		return element.Scalar()
	}
	return ir.VectorOf(size/laneSize, element.Scalar())
}

func (l *lowerer) atomicUpdate(r *reference, operation string, x *ssa.Value) *ssa.Value {
	t := x.Type
	code, violation := dxil.AtomicCode(operation)
	module.Require(violation)
	switch {
	case operation == "sub":
		x = l.Binary(ir.Sub, ssa.ZeroOf(t), x)
	case operation == "xchg" && t.Kind == ir.KindFloat:
		x = l.AsInteger(x)
	}
	operands := slices.Concat([]*ssa.Value{ssa.I32(code)}, l.atomicAddress(r), []*ssa.Value{x})
	return l.Cast(ir.BitCast, l.atomic(dxil.OpAtomicBinOp, r, operands), t)
}

// atomicCoordinates is the number of address operands of an atomic operation.
const atomicCoordinates = 3

func (l *lowerer) atomicAddress(r *reference) []*ssa.Value {
	if r.shape.Kind.IsTyped() {
		return module.Padded(r.coordinates, atomicCoordinates)
	}
	return module.Padded(l.rawAddress(r, r.coordinates[0], r.offset), atomicCoordinates)
}

// atomic takes the operands that follow the handle. The last one gives the type.
func (l *lowerer) atomic(code dxil.Opcode, r *reference, operands []*ssa.Value) *ssa.Value {
	return l.Op(code, operands[len(operands)-1].Type, append([]*ssa.Value{r.handle}, operands...)...)
}
