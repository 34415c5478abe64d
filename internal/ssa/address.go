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

func (l Linear) IsConstant() bool { return len(l.Terms) == 0 }

// Plus returns l + index*stride, looking through the multiplications by which LLVM spells byte offsets.
func (l Linear) Plus(index *Value, stride int64) Linear {
	for (index.Is(ir.Mul) || index.Is(ir.Shl)) && index.Type.Bits >= 32 && stride < 1<<20 {
		factor := index.Args[1].Resolved()
		if factor.Kind != Int || factor.Int < 0 || factor.Int > 1<<16 || index.Op == ir.Shl && factor.Int > 16 {
			break
		}
		if index.Op == ir.Shl {
			stride <<= factor.Int
		} else {
			stride *= factor.Int
		}
		index = index.Args[0].Resolved()
	}
	if index.Kind == Int || index.Kind == Undef || stride == 0 {
		l.Constant += index.Int * stride
	} else {
		l.Terms = append(slices.Clip(l.Terms), Term{index, stride})
	}
	return l
}

// Moved returns l plus a constant.
func (l Linear) Moved(bytes int64) Linear { return Linear{l.Constant + bytes, l.Terms} }

// StepsBy reports whether every run-time part is a multiple of unit.
func (l Linear) StepsBy(unit int64) bool {
	return !slices.ContainsFunc(l.Terms, func(t Term) bool { return t.Stride%unit != 0 })
}

// Split divides l into whole elements of a size and the rest. The terms that isWhole picks must step by whole elements.
func (l Linear) Split(size int64, isWhole func(Term) bool) (whole, rest Linear) {
	rest.Constant = (l.Constant%size + size) % size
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
		sum = b.Binary(ir.Add, sum, b.With(b.Resize(ir.SExt, term.Index, ir.I32), ir.Mul, term.Stride/unit))
	}
	return b.With(sum, ir.Add, (l.Constant-(l.Constant%unit+unit)%unit)/unit)
}

// An Address is a pointer as an offset from one that no getelementptr computes.
type Address struct {
	Base *Value
	Linear
}

// maxChain bounds how far back one address is followed.
const maxChain = 1024

// AddressOf decomposes a pointer.
func (m *Module) AddressOf(pointer *Value) Address {
	address := Address{Base: pointer.Resolved()}
	for i := 0; i < maxChain && address.Base.DerivesPointer(); i++ {
		address.Base, address.Linear = address.Base.Args[0].Resolved(), m.Advance(address.Linear, address.Base)
	}
	return address
}

// DerivesPointer reports whether v is a pointer computed from its first operand.
func (v *Value) DerivesPointer() bool {
	return v.Is(ir.GetElementPtr) || v.Is(ir.AddrSpaceCast) && v.Type.Kind == ir.KindPointer
}

// Advance adds what a getelementptr adds.
func (m *Module) Advance(l Linear, gep *Value) Linear {
	for i, t := 1, gep.Elem; i < len(gep.Args); i++ {
		index := gep.Args[i].Resolved()
		switch {
		case i == 1:
			l = l.Plus(index, m.Layout.Size(t))
		case m.Source.Underlying(t).Kind == ir.KindStruct:
			l, t = l.Moved(m.Layout.Offset(t, index.Int)), m.Source.Member(t, index.Int)
		default:
			t = m.Source.Member(t, 0)
			l = l.Plus(index, m.Layout.Size(t))
		}
	}
	return l
}
