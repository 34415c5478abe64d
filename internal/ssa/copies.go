package ssa

import "dxil-lsp/internal/ir"

// A Pointee gives the type of what a base pointer points to, or nil.
type Pointee func(base *Value) *ir.Type

// IsTransfer reports whether v calls memcpy, memmove or memset.
func (v *Value) IsTransfer() bool { return v.Is(ir.Call) && (v.Effect == Copies || v.Effect == Fills) }

// A transfer is the operands of memcpy, memmove or memset.
type transfer struct {
	destination *Value
	source      *Value // a pointer or, if isFill, a byte
	size        int64
	isFill      bool
}

// transferOf fails for a call whose size is not constant.
func transferOf(call *Value) (transfer, bool) {
	const operandCount = 3
	if len(call.Args) < operandCount {
		return transfer{}, false
	}
	destination, source, size := call.Args[0], call.Args[1], call.Args[2]
	t := transfer{destination, source, size.Int, call.Effect == Fills}
	hasPointers := destination.Type.Kind == ir.KindPointer && t.isFill != (source.Type.Kind == ir.KindPointer)
	return t, hasPointers && size.Kind == Int
}

// ExpandTypedCopies turns memcpy, memmove and memset into loads and stores of the members that they cover.
// It leaves those alone for which neither side has a type yet.
func (f *Func) ExpandTypedCopies(pointee Pointee) (changed bool) {
	return f.Has((*Value).IsTransfer) && f.Rewrite(func(b *Builder, v *Value) *Value {
		if !v.IsTransfer() {
			return v
		}
		t, ok := transferOf(v)
		if !ok {
			return v
		}
		leaves := f.Module.leavesMoved(t, pointee)
		if leaves == nil && t.size != 0 {
			return v
		}
		b.expandTransfer(t, leaves)
		return nil
	})
}

// ExpandUntypedCopies expands what ExpandTypedCopies has left, word by word.
func (f *Func) ExpandUntypedCopies() (changed bool) {
	const wordSize = 4
	return f.Has((*Value).IsTransfer) && f.Rewrite(func(b *Builder, v *Value) *Value {
		if !v.IsTransfer() {
			return v
		}
		t, ok := transferOf(v)
		switch {
		case !ok || t.size < 0:
			Fail("only a copy of constant size can be lowered")
		case t.size%wordSize != 0:
			Fail("the type of what is copied is not known")
		}
		b.expandTransfer(t, f.Module.LeavesOf(ir.ArrayOf(t.size/wordSize, ir.I32)))
		return nil
	})
}

// expandTransfer loads everything before it stores anything, so that the ranges may overlap.
func (b *Builder) expandTransfer(t transfer, leaves []Leaf) {
	values := make([]*Value, len(leaves))
	for i, leaf := range leaves {
		if t.isFill {
			values[i] = b.repeatByte(t.source, leaf.Type)
		} else {
			values[i] = b.Load(leaf.Type, b.Offset(t.source, leaf.Offset), b.Module.copyAlignment(t.source, leaf))
		}
	}
	for i, leaf := range leaves {
		b.Store(values[i], b.Offset(t.destination, leaf.Offset), b.Module.copyAlignment(t.destination, leaf))
	}
}

// copyAlignment claims no more than a run-time offset is known to keep.
func (m *Module) copyAlignment(pointer *Value, leaf Leaf) uint32 {
	size := max(m.Layout.StoreSize(leaf.Type.Scalar()), 1)
	if step := m.AddressOf(pointer).Step(); step%size != 0 {
		return uint32(ir.GCD(step, size))
	}
	return 0
}

// leavesMoved returns the members that a transfer covers, by the type of either side, or nil.
func (m *Module) leavesMoved(t transfer, pointee Pointee) []Leaf {
	for _, pointer := range []*Value{t.destination, t.source} {
		address := m.AddressOf(pointer)
		if whole := pointee(address.Base); whole != nil {
			if leaves := m.leavesCovering(whole, address.Constant, t.size); leaves != nil {
				return leaves
			}
		}
	}
	return nil
}

// leavesCovering returns the members of a range, counted from its start, if they account for its first and last bytes.
func (m *Module) leavesCovering(t *ir.Type, start, size int64) []Leaf {
	const largestScalar = 8
	end := start + size
	leaves := m.leavesWithin(t, start, end, Vectors)
	if len(leaves) == 0 || leaves[0].Offset != start || leaves[0].Type == ir.I8 || end > m.Layout.Size(t) {
		return nil
	}
	final := leaves[len(leaves)-1]
	rest := m.leavesWithin(t, final.Offset+m.Layout.StoreSize(final.Type), end+largestScalar-1, Scalars)
	if len(rest) > 0 && rest[0].Offset < end {
		return nil
	}
	for i := range leaves {
		leaves[i].Offset -= start
	}
	return leaves
}

func (b *Builder) repeatByte(x *Value, t *ir.Type) *Value {
	const oneInEachByte = 0x0101010101010101
	if x.IsInt(0) {
		return ZeroOf(t)
	}
	return b.Gather(t, 0, Scalars, func(scalar *ir.Type, _ int64) *Value {
		if scalar.Bits == 0 {
			Fail("a pointer or handle cannot be filled with bytes")
		}
		widened := b.Resize(ir.ZExt, x, ir.IntType(scalar.Bits))
		return b.Cast(ir.BitCast, b.With(widened, ir.Mul, oneInEachByte), scalar)
	})
}
