package member

import (
	"math"
	"math/bits"

	"dxil-lsp/internal/ir"
)

// knownBits says which of the low 32 bits of an integer may be set, and which certainly are.
type knownBits struct{ possible, ones uint32 }

// maxBitsDepth is as deep as LLVM's computeKnownBits looks.
const maxBitsDepth = 6

// areDisjoint reports whether `or` adds two values, which is how an optimiser writes (i << 2) + 1.
func areDisjoint(fn *ir.Function, left, right *ir.Value) bool {
	return knownBitsOf(fn, left, maxBitsDepth).possible&knownBitsOf(fn, right, maxBitsDepth).possible == 0
}

// isSpreadBit reports whether the bits of a value are all set or all clear.
func isSpreadBit(fn *ir.Function, v *ir.Value) bool {
	s := definition(fn, v)
	if s == nil || !s.Op.IsIntArithmetic() {
		return s != nil && s.Op == ir.SExt && s.Args[0].Type == ir.I1
	}
	left, right := knownBitsOf(fn, &s.Args[0], maxBitsDepth), knownBitsOf(fn, &s.Args[1], maxBitsDepth)
	switch s.Op {
	case ir.Sub:
		return left.possible == 0 && right.possible == 1
	case ir.Add:
		return left.possible == 1 && right.ones == math.MaxUint32
	case ir.AShr:
		return int(right.ones) == v.Type.Bits-1
	}
	return false
}

func knownBitsOf(fn *ir.Function, v *ir.Value, depth int) knownBits {
	if n, isConstant := v.Uint32(); isConstant {
		return knownBits{n, n}
	}
	unknown := knownBits{possible: uint32(ir.ZeroExtend(-1, v.Type.Bits))}
	s := definition(fn, v)
	switch {
	case s == nil || depth == 0:
		return unknown
	case s.Op == ir.ZExt || s.Op == ir.Freeze:
		return knownBitsOf(fn, &s.Args[0], depth-1)
	case s.Op == ir.Select:
		a, b := knownBitsOf(fn, &s.Args[1], depth-1), knownBitsOf(fn, &s.Args[2], depth-1)
		return knownBits{a.possible | b.possible, a.ones & b.ones}
	case s.Op.IsIntArithmetic():
		return combine(s.Op, knownBitsOf(fn, &s.Args[0], depth-1), knownBitsOf(fn, &s.Args[1], depth-1))
	}
	return unknown
}

func combine(op ir.Op, a, b knownBits) knownBits {
	isConstant := b.possible == b.ones
	switch {
	case op == ir.And:
		return knownBits{a.possible & b.possible, a.ones & b.ones}
	case op == ir.Or:
		return knownBits{a.possible | b.possible, a.ones | b.ones}
	case op == ir.Xor:
		return knownBits{(a.possible | b.possible) &^ (a.ones & b.ones), a.ones&^b.possible | b.ones&^a.possible}
	case op == ir.Shl && isConstant:
		return knownBits{a.possible << b.ones, a.ones << b.ones}
	case op == ir.LShr && isConstant:
		return knownBits{a.possible >> b.ones, a.ones >> b.ones}
	case op == ir.URem && isConstant:
		return between(0, bits.Len32(b.ones-1))
	case op == ir.Add:
		return sumOf(a, b)
	case op == ir.Sub:
		return between(bits.TrailingZeros32(a.possible|b.possible), 32)
	case op == ir.Mul:
		low := bits.TrailingZeros32(a.possible) + bits.TrailingZeros32(b.possible)
		return between(low, bits.Len32(a.possible)+bits.Len32(b.possible))
	}
	return between(0, 32)
}

// sumOf knows a bit where it knows both operands' and the carry, which the least and the greatest sum then agree on.
func sumOf(a, b knownBits) knownBits {
	least, greatest := a.ones+b.ones, a.possible+b.possible
	leastCarries, greatestCarries := least^a.ones^b.ones, greatest^a.possible^b.possible
	unknown := (a.possible ^ a.ones) | (b.possible ^ b.ones) | (leastCarries ^ greatestCarries)
	return knownBits{possible: least | unknown, ones: least &^ unknown}
}

// between returns a value of which only the bits from low up to, but without, high may be set.
func between(low, high int) knownBits {
	const all = uint32(math.MaxUint32)
	return knownBits{possible: all << low &^ (all << high)}
}
