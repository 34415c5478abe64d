package ssa

import (
	"math"
	"slices"

	"dxil-lsp/internal/ir"
)

// smallWords spares an allocation for most indices and opcodes. No pass changes a constant.
var smallWords = func() (words [256]Value) {
	for n := range words {
		words[n] = Value{Kind: Int, Type: ir.I32, Int: int64(n)}
	}
	return words
}()

// IntOf returns an integer constant.
func IntOf(t *ir.Type, n int64) *Value {
	if t == ir.I32 && 0 <= n && n < int64(len(smallWords)) {
		return &smallWords[n]
	}
	return &Value{Kind: Int, Type: t, Int: ir.SignExtend(n, t.Bits)}
}

// I32 returns a 32-bit constant.
func I32[T ~int | ~int64 | ~uint32 | ~uint8](n T) *Value { return IntOf(ir.I32, int64(n)) }

// Bool returns an i1 constant.
func Bool(b bool) *Value {
	if b {
		return IntOf(ir.I1, 1)
	}
	return IntOf(ir.I1, 0)
}

// FloatOf returns a constant rounded to its type.
func FloatOf(t *ir.Type, f float64) *Value {
	switch t.Bits {
	case 16:
		return FromBits(t, halfBits(f))
	case 32:
		return FromBits(t, uint64(math.Float32bits(float32(f))))
	}
	return FromBits(t, math.Float64bits(f))
}

// FromBits returns the integer or floating-point constant with the given encoding.
func FromBits(t *ir.Type, bits uint64) *Value {
	if t.Kind == ir.KindFloat {
		return &Value{Kind: Float, Type: t, Int: int64(bits)}
	}
	return IntOf(t, int64(bits))
}

// halfBits rounds to the nearest half.
func halfBits(f float64) uint64 {
	const quietNaN, infinity, fractionBits, minExponent = 0x7E00, 0x7C00, 10, -13
	sign := math.Float64bits(f) >> 63 << 15
	switch {
	case math.IsNaN(f):
		return sign | quietNaN
	case f == 0:
		return sign
	}
	_, exponent := math.Frexp(f)
	exponent = max(exponent, minExponent)
	significand := math.RoundToEven(math.Ldexp(math.Abs(f), fractionBits+1-exponent))
	// The rounded significand carries into the exponent field by itself, subnormals and infinity included.
	return sign | uint64(min(significand+float64((exponent-minExponent)<<fractionBits), infinity))
}

// Bits returns the encoding of an Int or a Float.
func (v *Value) Bits() uint64 { return ir.ZeroExtend(v.Int, v.Type.Bits) }

// Float returns the number that a Float stands for.
func (v *Value) Float() float64 { return ir.FloatFromBits(v.Bits(), v.Type.Bits) }

// UndefOf returns an undefined value.
func UndefOf(t *ir.Type) *Value { return &Value{Kind: Undef, Type: t} }

// UnusedOf returns an operand that its user ignores.
func UnusedOf(t *ir.Type) *Value { return &Value{Kind: Unused, Type: t} }

// ZeroOf returns the zero of any type.
func ZeroOf(t *ir.Type) *Value {
	if t.Kind == ir.KindInt || t.Kind == ir.KindFloat {
		return FromBits(t, 0)
	}
	return &Value{Kind: Zero, Type: t}
}

// OrZero picks zero for an undefined number, and returns any other value unchanged.
func (v *Value) OrZero() *Value {
	if v.Kind == Undef && v.Type.Bits > 0 {
		return ZeroOf(v.Type)
	}
	return v
}

// Compose returns a vector or aggregate of parts. For a scalar type it returns the one part.
func Compose(t *ir.Type, parts ...*Value) *Value {
	if len(parts) == 1 && parts[0].Type == t {
		return parts[0]
	}
	return &Value{Kind: Composite, Type: t, Args: parts}
}

// IsInt reports whether v is the integer n.
func (v *Value) IsInt(n int64) bool { return v.Kind == Int && v.Int == ir.SignExtend(n, v.Type.Bits) }

// IsUndefined reports whether v is written as undef.
func (v *Value) IsUndefined() bool { return v.Kind == Undef || v.Kind == Unused }

// IsConstant reports whether v is known without running anything.
func (v *Value) IsConstant() bool {
	if v.Kind == Composite {
		return !slices.ContainsFunc(v.Args, func(part *Value) bool { return !part.IsConstant() })
	}
	return v.Kind != Instruction && v.Kind != Param
}

// isLiteral reports whether Kind, Type and Int say all there is to say about v.
func (v *Value) isLiteral() bool {
	return v.Kind == Int || v.Kind == Float || v.Kind == Zero || v.IsUndefined()
}

// Same reports whether two values are certainly equal.
func Same(a, b *Value) bool {
	return a == b || a.isLiteral() && a.Kind == b.Kind && a.Type == b.Type && a.Int == b.Int
}
