package lowering

import (
	"math"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

func floatLanes(count int, scalar func(m mathBuilder, x ...*ssa.Value) *ssa.Value) expansion {
	return perLane(count, ir.KindFloat, scalar)
}

func scaledBy(factor float64) expansion {
	return floatLanes(1, func(m mathBuilder, x ...*ssa.Value) *ssa.Value { return m.scale(x[0], factor) })
}

func exponential(log2OfBase float64) expansion {
	return floatLanes(1, func(m mathBuilder, x ...*ssa.Value) *ssa.Value { return m.op(dxil.OpExp, m.scale(x[0], log2OfBase)) })
}

func logarithm(logOf2 float64) expansion {
	return floatLanes(1, func(m mathBuilder, x ...*ssa.Value) *ssa.Value { return m.scale(m.op(dxil.OpLog, x[0]), logOf2) })
}

func clamp(kind ir.TypeKind, greater, lesser dxil.Opcode) expansion {
	return perLane(3, kind, func(m mathBuilder, x ...*ssa.Value) *ssa.Value { return m.op(lesser, m.op(greater, x[0], x[1]), x[2]) })
}

func propagatingNaN(code dxil.Opcode) expansion {
	return floatLanes(2, func(m mathBuilder, x ...*ssa.Value) *ssa.Value {
		return m.Select(m.Compare("uno", x[0], x[1]), like(x[0], math.NaN()), m.op(code, x...))
	})
}

func classTest(classes int64) expansion {
	return floatLanes(1, func(m mathBuilder, x ...*ssa.Value) *ssa.Value { return m.isInClasses(x[0], classes) })
}

var floatExpansions = map[string]expansion{
	"exp":        exponential(math.Log2E),
	"exp10":      exponential(math.Ln10 / math.Ln2),
	"log":        logarithm(math.Ln2),
	"log10":      logarithm(math.Ln2 / math.Ln10),
	"dx.degrees": scaledBy(180 / math.Pi),
	"dx.radians": scaledBy(math.Pi / 180),
	"dx.nclamp":  clamp(ir.KindFloat, dxil.OpFMax, dxil.OpFMin),
	"maximum":    propagatingNaN(dxil.OpFMax),
	"minimum":    propagatingNaN(dxil.OpFMin),
	"dx.isnan":   classTest(classNaN),
	"dx.isinf":   classTest(classInfinite),
	"atan2":      floatLanes(2, mathBuilder.atan2),
	"copysign":   floatLanes(2, mathBuilder.copySign),
	"pow":        floatLanes(2, mathBuilder.power),
	"powi":       mathBuilder.integerPower,

	"canonicalize": scaledBy(1),
	"round": floatLanes(1, func(m mathBuilder, x ...*ssa.Value) *ssa.Value { // ties go away from zero
		whole := m.op(dxil.OpTrunc, x[0])
		isHalfway := m.Compare("oge", m.op(dxil.OpFAbs, m.Binary(ir.FSub, x[0], whole)), like(x[0], 0.5))
		return m.Binary(ir.FAdd, whole, m.copySign(m.Select(isHalfway, like(x[0], 1), like(x[0], 0)), x[0]))
	}),
	"dx.lerp": floatLanes(3, func(m mathBuilder, x ...*ssa.Value) *ssa.Value {
		return m.arithmetic(ir.FAdd, x[0], m.arithmetic(ir.FMul, x[2], m.arithmetic(ir.FSub, x[1], x[0])))
	}),
	"dx.step": floatLanes(2, func(m mathBuilder, x ...*ssa.Value) *ssa.Value {
		return m.Select(m.Compare("olt", x[1], x[0]), like(x[0], 0), like(x[0], 1))
	}),
	"ldexp": func(m mathBuilder, call *ssa.Value) *ssa.Value {
		needOperands(call, 2)
		return m.Lanewise(call.Type, call.Args, func(t *ir.Type, x []*ssa.Value) *ssa.Value {
			return m.arithmetic(ir.FMul, x[0], m.op(dxil.OpExp, m.Cast(ir.SIToFP, m.Resize(ir.SExt, x[1], ir.I32), t)))
		})
	},
	"is.fpclass": func(m mathBuilder, call *ssa.Value) *ssa.Value {
		needOperands(call, 2)
		return classTest(call.Args[1].Int)(m, call)
	},
}

func like(x *ssa.Value, f float64) *ssa.Value { return ssa.FloatOf(x.Type, f) }

func (m mathBuilder) scale(x *ssa.Value, factor float64) *ssa.Value {
	return m.arithmetic(ir.FMul, x, like(x, factor))
}

func (m mathBuilder) bitsOf(x *ssa.Value) *ssa.Value {
	return m.Cast(ir.BitCast, x, ir.IntType(x.Type.Bits))
}

func (m mathBuilder) copySign(x ...*ssa.Value) *ssa.Value {
	sign := int64(1) << (x[0].Type.Bits - 1)
	return m.Cast(ir.BitCast, m.Binary(ir.Or, m.With(m.bitsOf(x[0]), ir.And, ^sign), m.With(m.bitsOf(x[1]), ir.And, sign)), x[0].Type)
}

func (m mathBuilder) power(x ...*ssa.Value) *ssa.Value {
	return m.op(dxil.OpExp, m.arithmetic(ir.FMul, m.op(dxil.OpLog, x[0]), x[1]))
}

// integerPower multiplies out a constant exponent. Any other goes through the logarithm of the magnitude, and gets its sign back.
func (m mathBuilder) integerPower(call *ssa.Value) *ssa.Value {
	needOperands(call, 2)
	exponent := m.Resize(ir.SExt, call.Args[1], ir.I32)
	return floatLanes(1, func(m mathBuilder, x ...*ssa.Value) *ssa.Value {
		if exponent.Kind != ssa.Int {
			magnitude := m.power(m.op(dxil.OpFAbs, x[0]), m.Cast(ir.SIToFP, exponent, x[0].Type))
			signed := m.Select(m.Cast(ir.Trunc, exponent, ir.I1), m.copySign(magnitude, x[0]), magnitude)
			return m.Select(m.Compare("eq", exponent, ssa.I32(0)), like(x[0], 1), signed)
		}
		product, square := like(x[0], 1), x[0]
		for n := max(exponent.Int, -exponent.Int); n > 0; n, square = n/2, m.arithmetic(ir.FMul, square, square) {
			if n%2 == 1 {
				product = m.arithmetic(ir.FMul, product, square)
			}
		}
		if exponent.Int < 0 {
			return m.arithmetic(ir.FDiv, like(x[0], 1), product)
		}
		return product
	})(m, call)
}

func (m mathBuilder) atan2(args ...*ssa.Value) *ssa.Value {
	y, x, zero := args[0], args[1], like(args[0], 0)
	angle, isBelow := m.op(dxil.OpAtan, m.arithmetic(ir.FDiv, y, x)), m.Compare("olt", y, zero)
	halfTurn := m.Select(isBelow, like(x, -math.Pi), like(x, math.Pi))
	angle = m.Select(m.Compare("olt", x, zero), m.arithmetic(ir.FAdd, angle, halfTurn), angle)
	return m.Select(m.Compare("oeq", x, zero), m.Select(isBelow, like(x, -math.Pi/2), like(x, math.Pi/2)), angle)
}

// The masks of llvm.is.fpclass. Its bits run: signalling and quiet NaN, then from -inf through normal, subnormal and zero to +inf.
const (
	classNaN      = 0b0000000011
	classInfinite = 0b1000000100
	classFinite   = 0b0111111000
	classNormal   = 0b0100001000
)

var specialFloatOps = map[int64]dxil.Opcode{
	classNaN: dxil.OpIsNaN, classInfinite: dxil.OpIsInf, classFinite: dxil.OpIsFinite, classNormal: dxil.OpIsNormal,
}

func (m mathBuilder) isInClasses(x *ssa.Value, classes int64) *ssa.Value {
	if code, ok := specialFloatOps[classes]; ok && (x.Type == ir.Float || x.Type == ir.Half && m.Model >= dxil.SM69) {
		return m.op(code, x)
	}
	if x.Type == ir.Half && !m.native16 {
		ssa.Fail("classifying a half needs shader model %s, not %s", dxil.SM62, m.Model)
	}
	// Each class is a range of bit patterns.
	fraction := map[int]int{16: 10, 32: 23, 64: 52}[x.Type.Bits]
	sign, bits := int64(1)<<(x.Type.Bits-1), m.bitsOf(x)
	normal, infinity := int64(1)<<fraction, (sign-1)>>fraction<<fraction
	ranges := [][2]int64{{0, 0}, {1, normal - 1}, {normal, infinity - 1}, {infinity, infinity}}
	result := ssa.Bool(false)
	include := func(bit int, bits *ssa.Value, first, last int64) {
		if classes>>bit&1 != 0 {
			result = m.Binary(ir.Or, result, m.Compare("ule", m.With(bits, ir.Sub, first), ssa.IntOf(bits.Type, last-first)))
		}
	}
	magnitude := m.With(bits, ir.And, sign-1)
	include(0, magnitude, infinity+1, infinity+normal/2-1)
	include(1, magnitude, infinity+normal/2, sign-1)
	for i, r := range ranges {
		include(5-i, bits, sign+r[0], sign+r[1])
		include(6+i, bits, r[0], r[1])
	}
	return result
}
