package ir

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// A ValueKind says which fields of a [Value] are valid.
type ValueKind uint8

const (
	OtherValue   ValueKind = iota // asm, blockaddress, none; !DILocation(...): Text, for [Module.Specialized]
	LocalName                     // %x: Text
	GlobalName                    // @x: Text
	IntLiteral                    // 12, true: Text
	FloatLiteral                  // 1.0: Text
	Zero                          // null, zeroinitializer
	Undef                         // undef, poison
	String                        // c"text", !"text": Text, in quotes
	Aggregate                     // { i32 1 }, [i32 1], <i32 1>, !{i32 1}: Elems
	Splat                         // splat (i32 1): Elems
	Expression                    // getelementptr (i8, ptr @g, i32 4): Expr
	MetadataName                  // !0: Text
)

// A Value is an operand or a constant, as written.
type Value struct {
	Kind      ValueKind
	TypeStart int32 // where its type is written; Span.Start if the type is implied
	Span      Span
	Type      *Type
	Text      string
	// Expr is a constant expression in the form of the instruction of the same name.
	// An Aggregate or Splat keeps its elements in Expr.Args.
	Expr *Stmt
}

// Elems returns the elements of an Aggregate or Splat.
func (v *Value) Elems() []Value {
	if v.Kind == Aggregate || v.Kind == Splat {
		return v.Expr.Args
	}
	return nil
}

// Int returns an integer constant, sign-extended from the width of its type.
func (v *Value) Int() (int64, bool) {
	if v.Kind != IntLiteral {
		return 0, v.Kind == Zero && v.Type.Kind == KindInt
	}
	var n int64
	switch v.Text[0] {
	case 't':
		n = 1
	case 'f':
	case 'u', 's':
		n = low64(v.Text[len("u0x"):], 16)
	default:
		n = low64(v.Text, 10)
	}
	return SignExtend(n, v.Type.Bits), true
}

// Uint32 returns the low 32 bits of an integer constant; true is 1.
func (v *Value) Uint32() (uint32, bool) {
	n, ok := v.Int()
	return uint32(ZeroExtend(n, v.Type.Bits)), ok
}

func low64(digits string, base int) int64 {
	if len(digits) == 1 && isDigit(digits[0]) {
		return int64(digits[0] - '0')
	}
	if n, err := strconv.ParseInt(digits, base, 64); err == nil {
		return n
	}
	// Each digit contributes a factor of two, so only the last 64 reach the low 64 bits.
	magnitude := strings.TrimPrefix(digits, "-")
	wide, ok := new(big.Int).SetString(magnitude[max(0, len(magnitude)-64):], base)
	if !ok {
		return 0
	}
	if magnitude != digits {
		wide.Neg(wide)
	}
	return int64(wide.And(wide, new(big.Int).SetUint64(math.MaxUint64)).Uint64())
}

// SignExtend widens the low bits of n.
func SignExtend(n int64, bits int) int64 {
	if bits <= 0 || bits >= 64 {
		return n
	}
	return n << (64 - bits) >> (64 - bits)
}

// ZeroExtend returns the low bits of n.
func ZeroExtend(n int64, bits int) uint64 {
	if bits <= 0 || bits >= 64 {
		return uint64(n)
	}
	return uint64(n) & (1<<bits - 1)
}

// Float returns a half, float or double constant.
func (v *Value) Float() (float64, bool) {
	if v.Kind != FloatLiteral {
		return 0, v.Kind == Zero && v.Type.Kind == KindFloat
	}
	digits, width := hexFloat(v.Text, v.Type.Bits)
	if bits, err := strconv.ParseUint(digits, 16, 64); err == nil {
		return FloatFromBits(bits, width), true
	}
	if strings.Contains(v.Text, "nan") {
		return math.NaN(), true
	}
	f, err := strconv.ParseFloat(v.Text, 64)
	return f, err == nil
}

// hexFloat returns the digits of a literal that spells a number's bits, and the width of that number.
func hexFloat(literal string, typeWidth int) (digits string, width int) {
	switch {
	case strings.HasPrefix(literal, "0xH"):
		return literal[len("0xH"):], 16
	case strings.HasPrefix(literal, "f0x"):
		return literal[len("f0x"):], typeWidth
	case strings.HasPrefix(literal, "0x"): // a double, whatever the type
		return literal[len("0x"):], 64
	}
	return "", 0
}

// FloatFromBits decodes an IEEE number of 16, 32 or 64 bits.
func FloatFromBits(bits uint64, width int) float64 {
	switch width {
	case 32:
		return float64(math.Float32frombits(uint32(bits)))
	case 16:
		sign := 1 - 2*float64(bits>>15&1)
		exponent := int(bits >> 10 & 31)
		fraction := float64(bits & 1023)
		switch {
		case exponent == 0:
			return sign * math.Ldexp(fraction, -24)
		case exponent < 31:
			return sign * math.Ldexp(1024+fraction, exponent-25)
		case fraction == 0:
			return math.Inf(int(sign))
		}
		return math.NaN()
	}
	return math.Float64frombits(bits)
}

// StringText returns the bytes of a String, or "" for any other value.
func (v *Value) StringText() string {
	if v.Kind != String {
		return ""
	}
	return Unquote(v.Text)
}

// Global returns the global that v names, directly or through constant casts and offsets.
func (v *Value) Global() string {
	for v.Kind == Expression && (v.Expr.Op.IsCast() || v.Expr.Op == GetElementPtr) {
		v = &v.Expr.Args[0]
	}
	if v.Kind == GlobalName {
		return v.Text
	}
	return ""
}
