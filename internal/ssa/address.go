package ssa

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// A Linear is an offset in bytes: a constant, plus multiples of run-time integers.
type Linear struct {
	Constant int64
	Terms    []Term
}

// A Term is Index * Stride.
type Term struct {
	Index  *Value
	Stride int64
}

// Modulo returns the remainder of a division that rounds down. It is never negative.
func Modulo(n, divisor int64) int64 { return (n%divisor + divisor) % divisor }

// IsConstant reports whether l has no run-time part.
func (l Linear) IsConstant() bool { return len(l.Terms) == 0 }

// IsZero reports whether l is the constant 0.
func (l Linear) IsZero() bool { return l.IsConstant() && l.Constant == 0 }

// Plus returns l + index*stride, looking through the multiplications by which LLVM spells byte offsets.
func (l Linear) Plus(index *Value, stride int64) Linear {
	const maxStride = 1 << 20
	for stride < maxStride {
		factor, isScaled := index.constantFactor()
		if !isScaled {
			break
		}
		stride *= factor
		index = index.Args[0].Resolved()
	}
	if index.Kind == Int || index.Kind == Undef || stride == 0 {
		return l.Moved(index.Int * stride)
	}
	return Linear{l.Constant, append(slices.Clip(l.Terms), Term{index, stride})}
}

// constantFactor recognises `mul i32 %x, 12` and `shl i32 %x, 2`. A narrower product may have wrapped.
func (v *Value) constantFactor() (int64, bool) {
	const maxShift = 16
	if !v.Is(ir.Mul) && !v.Is(ir.Shl) || v.Type.Bits < 32 {
		return 0, false
	}
	operand := v.Args[1].Resolved()
	switch {
	case operand.Kind != Int || operand.Int < 0:
		return 0, false
	case v.Op == ir.Shl:
		return 1 << operand.Int, operand.Int <= maxShift
	}
	return operand.Int, operand.Int <= 1<<maxShift
}

// Moved returns l plus a constant.
func (l Linear) Moved(bytes int64) Linear { return Linear{l.Constant + bytes, l.Terms} }

// Step returns the greatest number that divides every run-time part, or 0 if there is none.
func (l Linear) Step() (step int64) {
	for _, term := range l.Terms {
		step = ir.GCD(step, term.Stride)
	}
	return step
}

// StepsBy reports whether every run-time part is a multiple of unit.
func (l Linear) StepsBy(unit int64) bool { return l.Step()%unit == 0 }

// Split divides l into whole elements of a size and the rest. The terms that isWhole picks must step by whole elements.
func (l Linear) Split(size int64, isWhole func(Term) bool) (whole, rest Linear) {
	rest.Constant = Modulo(l.Constant, size)
	whole.Constant = l.Constant - rest.Constant
	for _, term := range l.Terms {
		if isWhole(term) {
			whole.Terms = append(whole.Terms, term)
		} else {
			rest.Terms = append(rest.Terms, term)
		}
	}
	return whole, rest
}

// Quotient computes l / unit as an i32, rounding down.
func (b *Builder) Quotient(l Linear, unit int64) *Value {
	if !l.StepsBy(unit) {
		return b.With(b.Quotient(l, 1), ir.UDiv, unit)
	}
	sum := I32(0)
	for _, term := range l.Terms {
		index := b.Resize(ir.SExt, term.Index, ir.I32)
		sum = b.Binary(ir.Add, sum, b.With(index, ir.Mul, term.Stride/unit))
	}
	return b.With(sum, ir.Add, (l.Constant-Modulo(l.Constant, unit))/unit)
}

// An Address is a pointer as an offset from one that no getelementptr computes.
type Address struct {
	Base *Value
	Linear
}

// MaxChain bounds how many getelementptrs, and how many merges, one address is followed through.
const MaxChain = 1024

// AddressOf decomposes a pointer.
func (m *Module) AddressOf(pointer *Value) Address {
	address := Address{Base: pointer.Resolved()}
	for i := 0; i < MaxChain && address.Base.DerivesPointer(); i++ {
		address.Linear = m.Advance(address.Linear, address.Base)
		address.Base = address.Base.Args[0].Resolved()
	}
	return address
}

// DerivesPointer reports whether v is a pointer computed from its first operand.
func (v *Value) DerivesPointer() bool {
	return v.Is(ir.GetElementPtr) || v.Is(ir.AddrSpaceCast) && v.Type.Kind == ir.KindPointer
}

// IsVariable reports whether a base pointer names its memory, and is not computed, as by a call.
func (v *Value) IsVariable() bool { return v.Kind == Global || v.Kind == Param || v.Is(ir.Alloca) }

// Advance adds what a getelementptr adds.
func (m *Module) Advance(l Linear, gep *Value) Linear {
	t := gep.Elem
	for depth, index := range gep.Args[1:] {
		index = index.Resolved()
		switch {
		case depth == 0:
			l = l.Plus(index, m.Layout.Size(t))
		case m.Source.Underlying(t).Kind == ir.KindStruct:
			l = l.Moved(m.Layout.Offset(t, index.Int))
			t = m.Source.Member(t, index.Int)
		default:
			t = m.Source.Member(t, 0)
			l = l.Plus(index, m.Layout.Size(t))
		}
	}
	return l
}
