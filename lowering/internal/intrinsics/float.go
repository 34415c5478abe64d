package intrinsics

import (
	"math"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

var floatExpansions = map[string]expansion{
	"atan2":        floatLanes(2, builder.atan2),
	"canonicalize": scaledBy(1),
	"copysign":     floatLanes(2, builder.copySign),
	"exp":          exponential(math.Log2E),
	"exp10":        exponential(math.Ln10 / math.Ln2),
	"is.fpclass":   builder.isOfClass,
	"ldexp":        builder.ldexp,
	"log":          logarithm(math.Ln2),
	"log10":        logarithm(math.Ln2 / math.Ln10),
	"maximum":      propagatingNaN(dxil.OpFMax),
	"minimum":      propagatingNaN(dxil.OpFMin),
	"pow":          floatLanes(2, builder.power),
	"powi":         builder.integerPower,
	"round":        floatLanes(1, builder.round),
	"dx.degrees":   scaledBy(180 / math.Pi),
	"dx.isinf":     classTest(classInfinite),
	"dx.isnan":     classTest(classNaN),
	"dx.lerp":      floatLanes(3, builder.lerp),
	"dx.nclamp":    floatLanes(3, clamp(dxil.OpFMax, dxil.OpFMin)),
	"dx.radians":   scaledBy(math.Pi / 180),
	"dx.rcp":       floatLanes(1, builder.reciprocal),
	"dx.step":      floatLanes(2, builder.step),
}

func floatLanes(count int, scalar scalarFunction) expansion {
	return perLane(count, ir.KindFloat, scalar)
}

// like returns a constant of x's type.
func like(x *ssa.Value, f float64) *ssa.Value { return ssa.FloatOf(x.Type, f) }

func (b builder) scale(x *ssa.Value, factor float64) *ssa.Value {
	return b.arithmetic(ir.FMul, x, like(x, factor))
}

func scaledBy(factor float64) expansion {
	return floatLanes(1, func(b builder, x ...*ssa.Value) *ssa.Value { return b.scale(x[0], factor) })
}

func exponential(log2OfBase float64) expansion {
	return floatLanes(1, func(b builder, x ...*ssa.Value) *ssa.Value {
		return b.op(dxil.OpExp, b.scale(x[0], log2OfBase))
	})
}

func logarithm(logOf2 float64) expansion {
	return floatLanes(1, func(b builder, x ...*ssa.Value) *ssa.Value { return b.scale(b.op(dxil.OpLog, x[0]), logOf2) })
}

func clamp(greater, lesser dxil.Opcode) scalarFunction {
	return func(b builder, x ...*ssa.Value) *ssa.Value {
		value, low, high := x[0], x[1], x[2]
		return b.op(lesser, b.op(greater, value, low), high)
	}
}

func propagatingNaN(code dxil.Opcode) expansion {
	return floatLanes(2, func(b builder, x ...*ssa.Value) *ssa.Value {
		return b.Select(b.Compare("uno", x[0], x[1]), like(x[0], math.NaN()), b.op(code, x...))
	})
}

func (b builder) reciprocal(x ...*ssa.Value) *ssa.Value {
	return b.arithmetic(ir.FDiv, like(x[0], 1), x[0])
}

// round takes ties away from zero.
func (b builder) round(args ...*ssa.Value) *ssa.Value {
	x := args[0]
	whole := b.op(dxil.OpTrunc, x)
	fraction := b.op(dxil.OpFAbs, b.Binary(ir.FSub, x, whole))
	carry := b.Select(b.Compare("oge", fraction, like(x, 0.5)), like(x, 1), like(x, 0))
	return b.Binary(ir.FAdd, whole, b.copySign(carry, x))
}

func (b builder) lerp(x ...*ssa.Value) *ssa.Value {
	from, to, share := x[0], x[1], x[2]
	return b.arithmetic(ir.FAdd, from, b.arithmetic(ir.FMul, share, b.arithmetic(ir.FSub, to, from)))
}

func (b builder) step(x ...*ssa.Value) *ssa.Value {
	edge, value := x[0], x[1]
	return b.Select(b.Compare("olt", value, edge), like(edge, 0), like(edge, 1))
}

func (b builder) ldexp(call module.Call) *ssa.Value {
	call.NeedOperands(2)
	return b.Lanewise(call.Type, call.Args, func(t *ir.Type, x []*ssa.Value) *ssa.Value {
		exponent := b.Cast(ir.SIToFP, b.Resize(ir.SExt, x[1], ir.I32), t)
		return b.arithmetic(ir.FMul, x[0], b.op(dxil.OpExp, exponent))
	})
}

func (b builder) copySign(x ...*ssa.Value) *ssa.Value {
	t := x[0].Type
	signBit := int64(1) << (t.Bits - 1)
	magnitude := b.With(b.AsInteger(x[0]), ir.And, ^signBit)
	sign := b.With(b.AsInteger(x[1]), ir.And, signBit)
	return b.Cast(ir.BitCast, b.Binary(ir.Or, magnitude, sign), t)
}

func (b builder) power(x ...*ssa.Value) *ssa.Value {
	base, exponent := x[0], x[1]
	return b.op(dxil.OpExp, b.arithmetic(ir.FMul, b.op(dxil.OpLog, base), exponent))
}

func (b builder) integerPower(call module.Call) *ssa.Value {
	call.NeedOperands(2)
	exponent := b.Resize(ir.SExt, call.Args[1], ir.I32)
	return floatLanes(1, func(b builder, x ...*ssa.Value) *ssa.Value {
		if exponent.Kind == ssa.Int {
			return b.constantPower(x[0], exponent.Int)
		}
		return b.variablePower(x[0], exponent)
	})(b, call)
}

// constantPower multiplies by repeated squaring.
func (b builder) constantPower(x *ssa.Value, exponent int64) *ssa.Value {
	product, square := like(x, 1), x
	for n := max(exponent, -exponent); n > 0; n /= 2 {
		if n%2 == 1 {
			product = b.arithmetic(ir.FMul, product, square)
		}
		square = b.arithmetic(ir.FMul, square, square)
	}
	if exponent < 0 {
		return b.reciprocal(product)
	}
	return product
}

// variablePower goes through the logarithm of the magnitude, and gives an odd power its sign back.
func (b builder) variablePower(x, exponent *ssa.Value) *ssa.Value {
	magnitude := b.power(b.op(dxil.OpFAbs, x), b.Cast(ir.SIToFP, exponent, x.Type))
	isOdd := b.Cast(ir.Trunc, exponent, ir.I1)
	signed := b.Select(isOdd, b.copySign(magnitude, x), magnitude)
	return b.Select(b.Compare("eq", exponent, ssa.I32(0)), like(x, 1), signed)
}

func (b builder) atan2(args ...*ssa.Value) *ssa.Value {
	y, x := args[0], args[1]
	zero := like(x, 0)
	angle := b.op(dxil.OpAtan, b.arithmetic(ir.FDiv, y, x))
	isBelow := b.Compare("olt", y, zero)
	halfTurn := b.Select(isBelow, like(x, -math.Pi), like(x, math.Pi))
	angle = b.Select(b.Compare("olt", x, zero), b.arithmetic(ir.FAdd, angle, halfTurn), angle)
	isOnAxis := b.Compare("oeq", x, zero)
	return b.Select(isOnAxis, b.Select(isBelow, like(x, -math.Pi/2), like(x, math.Pi/2)), angle)
}
