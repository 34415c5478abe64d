package lowering

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// accessInWords undoes two habits of the optimiser: it loads only the byte or half of a word that is used, which DXIL
// cannot, and it copies two words of a resource as one i64, which need not be aligned as one.
func (l *lowerer) accessInWords(b *ssa.Builder, v *ssa.Value) *ssa.Value {
	if v.Op != ir.Load && v.Op != ir.Store {
		return v
	}
	t, pointer := v.AccessedType(), v.Args[v.PointerOperand()]
	bits := t.Scalar().Bits
	if t.Scalar().Kind != ir.KindInt || bits == 32 || bits%8 != 0 {
		return v
	}
	address := l.module.AddressOf(pointer)
	held, isResource := l.bitsHeldBehind(address)
	switch {
	case bits%32 == 0 && isResource && (held == 32 || held == 0):
		words := ir.VectorOf(int64(t.Lanes()*bits/32), ir.I32)
		if v.Op == ir.Load {
			return b.RegroupBits(b.Load(words, pointer), t)
		}
		b.Store(b.RegroupBits(v.Args[0], words), pointer)
		return nil
	case bits > 32 || v.Op == ir.Store || !address.StepsBy(4):
	case held >= 32, isResource && held != 16 && v.Align >= 4 && address.Constant%4 == 0: // a byte-address buffer has only alignment to tell
		return b.Gather(t, 0, false, func(lane *ir.Type, offset int64) *ssa.Value {
			skipped := (address.Constant + offset) & 3
			if int(skipped)*8+bits > 32 {
				ssa.Fail("the %s that is read lies across two words", lane)
			}
			return b.Cast(ir.Trunc, b.With(b.Load(ir.I32, b.Offset(pointer, offset-skipped)), ir.LShr, skipped*8), lane)
		})
	}
	return v
}

// bitsHeldBehind is bitsHeldAt for a pointer that may be a merge. Its inputs must point to whole words, and agree.
func (l *lowerer) bitsHeldBehind(address ssa.Address) (bits int, isResource bool) {
	for _, input := range l.module.InputsOf(address.Base) {
		if input.Constant%4 != 0 || !input.StepsBy(4) {
			return 0, false
		} else if input.Base.IsPointerMerge() {
			continue
		}
		input.Constant += address.Constant
		held, inResource := l.bitsHeldAt(input)
		if bits != 0 && (held != bits || inResource != isResource) {
			return 0, false
		}
		bits, isResource = held, inResource
	}
	return bits, isResource
}

// bitsHeldAt returns the width of the scalar that memory is declared to hold at an address, or 0 if that is not known.
func (l *lowerer) bitsHeldAt(address ssa.Address) (bits int, isResource bool) {
	base, t := address.Base, l.pointee(address.Base)
	if name := l.intrinsicOf(base); name == dxil.GetPointer || name == dxil.GetBasePointer {
		isResource = true
		if t == nil && len(base.Args) == 2 && len(base.Args[0].Type.Fields) == 1 && base.Args[1].Kind == ssa.Int { // a member of a cbuffer
			t, address.Constant = base.Args[0].Type.Fields[0], address.Constant+base.Args[1].Int
		}
	}
	if t == nil {
		return 0, isResource
	}
	if leaf, ok := l.module.ScalarAt(t, address.Constant); ok {
		return leaf.Bits, isResource
	} else if dxil.IsLayout(t) && !l.module.Contains(t, func(t *ir.Type) bool { return t.Bits == 16 }) {
		return 32, isResource // or wider, which can be read in words too
	}
	return 0, isResource
}

// mergeAsHandles undoes a third habit: a struct that holds one handle is copied, and then merged, as an integer.
func mergeAsHandles(b *ssa.Builder, v *ssa.Value) *ssa.Value {
	isHandleAsBits := func(x *ssa.Value) bool { return x.Is(ir.BitCast) && dxil.IsHandle(x.Args[0].Type) }
	i := slices.IndexFunc(v.Args, isHandleAsBits)
	if i < 0 || v.Op != ir.Phi && v.Op != ir.Select {
		return v
	}
	t := v.Args[i].Args[0].Type
	asHandle := func(x *ssa.Value) *ssa.Value { return b.Cast(ir.BitCast, x, t) }
	return b.Cast(ir.BitCast, b.MergeLike(v, t, asHandle), v.Type)
}
