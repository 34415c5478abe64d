package prepare

import (
	"slices"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// SplitWideIntegers turns the integers in which the optimiser carries several words back into those words:
//
//	%all = bitcast <3 x i32> %v to i96
//	%rest = lshr i96 %all, 32
//	%y = trunc i96 %rest to i32
//
// Each result is wrapped in a bitcast, which its users look through. Arithmetic on such integers stays, for a gap.
func SplitWideIntegers(f *module.Function) {
	if !f.Has(involvesWideInteger) {
		return
	}
	f.Rewrite(func(b module.Builder, v *ssa.Value) *ssa.Value {
		if !involvesWideInteger(v) {
			return v
		}
		return wide{b}.split(v)
	})
	f.Simplify()
}

func isWide(t *ir.Type) bool { return t.Kind == ir.KindInt && t.Bits > 64 && t.Bits%wordBits == 0 }

func involvesWideInteger(v *ssa.Value) bool {
	return isWide(v.Type) || len(v.Args) > 0 && isWide(v.Args[0].Type)
}

func wordsType(t *ir.Type) *ir.Type { return ir.VectorOf(int64((t.Bits+wordBits-1)/wordBits), ir.I32) }

type wide struct{ module.Builder }

func (w wide) split(v *ssa.Value) *ssa.Value {
	switch {
	case v.Op == ir.Load:
		return w.Cast(ir.BitCast, w.Load(wordsType(v.Type), v.Pointer(), v.Align), v.Type)
	case v.Op == ir.Store:
		w.Store(w.asVector(v.Written()), v.Pointer(), v.Align)
		return nil
	case v.Op == ir.Freeze:
		return v.Args[0]
	case v.IsMerge():
		return w.Cast(ir.BitCast, w.MergeLike(v, wordsType(v.Type), w.asVector), v.Type)
	case v.Op.IsBitwise():
		return w.Cast(ir.BitCast, w.Binary(v.Op, w.asVector(v.Args[0]), w.asVector(v.Args[1])), v.Type)
	case v.Op == ir.Trunc || v.Op == ir.ZExt:
		return w.join(v.Type, w.wordsOf(v.Args[0]), 0)
	case v.Op == ir.LShr && v.Args[1].Kind == ssa.Int:
		return w.join(v.Type, w.wordsOf(v.Args[0]), v.Args[1].Int)
	case v.Op == ir.Shl && v.Args[1].Kind == ssa.Int:
		return w.join(v.Type, w.wordsOf(v.Args[0]), -v.Args[1].Int)
	}
	return v
}

func (w wide) asVector(x *ssa.Value) *ssa.Value {
	x = x.Resolved()
	if x.Kind == ssa.Int {
		return ssa.Compose(wordsType(x.Type), w.wordsOf(x)...)
	}
	return w.Cast(ir.BitCast, x, wordsType(x.Type))
}

// wordsOf takes an integer of any width apart, the lowest word first.
func (w wide) wordsOf(x *ssa.Value) []*ssa.Value {
	vector := wordsType(x.Type)
	if x.Kind != ssa.Int || !isWide(x.Type) {
		filled := w.Resize(ir.ZExt, x, ir.IntType(wordBits*vector.Lanes()))
		return w.Members(w.Cast(ir.BitCast, filled, vector))
	}
	words := slices.Repeat([]*ssa.Value{ssa.I32(x.Int >> 63)}, vector.Lanes()) // it goes on with its sign
	words[0] = ssa.I32(x.Int)
	words[1] = ssa.I32(x.Int >> wordBits)
	return words
}

// join makes an integer from the bits of some words, from a position on. There are zeros before and after them.
func (w wide) join(t *ir.Type, words []*ssa.Value, start int64) *ssa.Value {
	wordAt := func(i int64) *ssa.Value {
		if i < 0 || i >= int64(len(words)) {
			return ssa.I32(0)
		}
		return words[i]
	}
	vector, shift := wordsType(t), ssa.Modulo(start, wordBits)
	results := make([]*ssa.Value, vector.Lanes())
	for i := range results {
		first := (start-shift)/wordBits + int64(i)
		results[i] = w.With(wordAt(first), ir.LShr, shift)
		if shift != 0 {
			results[i] = w.Binary(ir.Or, results[i], w.With(wordAt(first+1), ir.Shl, wordBits-shift))
		}
	}
	filled := w.Cast(ir.BitCast, ssa.Compose(vector, results...), ir.IntType(wordBits*len(results)))
	return w.Resize(ir.ZExt, filled, t)
}
