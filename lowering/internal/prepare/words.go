package prepare

import (
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

const (
	wordSize = 4
	wordBits = 8 * wordSize
)

// AccessWholeWords undoes two habits of the optimiser. It copies two words of a resource as one i64, which need not
// be aligned as one. And it loads only the byte or half of a word that is used, which DXIL cannot.
func AccessWholeWords(f *module.Function) {
	if !f.Has(isOddlySizedAccess) {
		return
	}
	f.Rewrite(func(b module.Builder, v *ssa.Value) *ssa.Value {
		if !isOddlySizedAccess(v) {
			return v
		}
		address := f.Module.AddressOf(v.Pointer())
		held := heldBehind(f.Module, address)
		switch {
		case spansWordsOfResource(v, held):
			return accessAsWords(b, v)
		case readsPartOfWord(v, address, held):
			return loadFromWords(b, v, address)
		}
		return v
	})
}

// isOddlySizedAccess picks the loads and stores of integers that are whole bytes, but not one word.
func isOddlySizedAccess(v *ssa.Value) bool {
	if v.Op != ir.Load && v.Op != ir.Store {
		return false
	}
	scalar := v.AccessedType().Scalar()
	return scalar.Kind == ir.KindInt && scalar.Bits != wordBits && scalar.Bits%8 == 0
}

// A holding is what memory is declared to hold at an address.
type holding struct {
	bits       int // of the scalar there, or 0 if that is not known
	isResource bool
}

func spansWordsOfResource(v *ssa.Value, held holding) bool {
	isWide := v.AccessedType().Scalar().Bits%wordBits == 0
	return isWide && held.isResource && (held.bits == wordBits || held.bits == 0)
}

func readsPartOfWord(v *ssa.Value, address ssa.Address, held holding) bool {
	if v.Op != ir.Load || v.Type.Scalar().Bits > wordBits || !address.StepsBy(wordSize) {
		return false
	}
	// A byte-address buffer has no declared type, and only the alignment tells.
	startsWord := v.Align >= wordSize && address.Constant%wordSize == 0
	return held.bits >= wordBits || held.isResource && held.bits != 16 && startsWord
}

func accessAsWords(b module.Builder, v *ssa.Value) *ssa.Value {
	t := v.AccessedType()
	words := ir.VectorOf(int64(t.Lanes()*t.Scalar().Bits/wordBits), ir.I32)
	if v.Op == ir.Load {
		return b.RegroupBits(b.Load(words, v.Pointer(), 0), t)
	}
	b.Store(b.RegroupBits(v.Written(), words), v.Pointer(), 0)
	return nil
}

func loadFromWords(b module.Builder, load *ssa.Value, address ssa.Address) *ssa.Value {
	return b.Gather(load.Type, 0, ssa.Scalars, func(lane *ir.Type, offset int64) *ssa.Value {
		skipped := ssa.Modulo(address.Constant+offset, wordSize)
		start := b.Offset(load.Pointer(), offset-skipped)
		container := ir.I32
		if int(skipped)*8+lane.Bits > wordBits {
			container = ir.VectorOf(2, ir.I32)
		}
		words := b.Load(container, start, 0)
		if container != ir.I32 {
			words = b.RegroupBits(words, ir.I64)
		}
		return b.Cast(ir.Trunc, b.With(words, ir.LShr, skipped*8), lane)
	})
}

// heldBehind is heldAt for a pointer that may be a merge. Its inputs must point to whole words, and agree.
func heldBehind(m *module.Module, address ssa.Address) (held holding) {
	for _, input := range m.InputsOf(address.Base) {
		if input.Constant%wordSize != 0 || !input.StepsBy(wordSize) {
			return holding{}
		}
		if input.Base.IsPointerMerge() {
			continue
		}
		here := heldAt(m, input.Base, input.Constant+address.Constant)
		if held.bits != 0 && here != held {
			return holding{}
		}
		held = here
	}
	return held
}

func heldAt(m *module.Module, base *ssa.Value, offset int64) holding {
	call := m.CallOf(base)
	held := holding{isResource: call.Role == dxil.Points}
	t := pointees(m)(base)
	if contents := contentsBehind(call); t == nil && contents != nil && call.Operand("index").Kind == ssa.Int {
		t = contents // of a cbuffer
		offset += call.Operand("index").Int
	}
	if t == nil {
		return held
	}
	has16Bits := func(t *ir.Type) bool { return t.Bits == 16 }
	if scalar, ok := m.ScalarAt(t, offset); ok {
		held.bits = scalar.Bits
	} else if dxil.IsLayout(t) && !m.Contains(t, has16Bits) {
		held.bits = wordBits // or wider, which can be read in words too
	}
	return held
}

// unpackBits undoes another habit of the optimiser, which reads four bools of a word each as the bits of those words:
//
//	%bits = load <128 x i1>, ptr %p
//	%w = extractelement <128 x i1> %bits, i64 96
func unpackBits(b module.Builder, v *ssa.Value) *ssa.Value {
	if v.Op != ir.Load && v.Op != ir.Store {
		return v
	}
	t := v.AccessedType()
	if t.Scalar() != ir.I1 || t.Lanes()%8 != 0 || t.Lanes() == 0 {
		return v
	}
	packed := ir.IntType(t.Lanes())
	if t.Lanes()%wordBits == 0 {
		packed = ir.VectorOf(int64(t.Lanes()/wordBits), ir.I32)
	}
	if v.Op == ir.Load {
		return b.Cast(ir.BitCast, b.Load(packed, v.Pointer(), v.Align), t)
	}
	b.Store(b.Cast(ir.BitCast, v.Written(), packed), v.Pointer(), v.Align)
	return nil
}
