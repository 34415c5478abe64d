package intrinsics

import (
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

var integerExpansions = map[string]expansion{
	"abs":                integerLanes(1, builder.abs),
	"bswap":              integerLanes(1, builder.swapBytes),
	"ctlz":               zeroCount(dxil.OpFirstbitHi),
	"cttz":               zeroCount(dxil.OpFirstbitLo),
	"fshl":               integerLanes(3, builder.funnelLeft),
	"fshr":               integerLanes(3, builder.funnelRight),
	"scmp":               threeWayComparison("slt"),
	"ucmp":               threeWayComparison("ult"),
	"sadd.sat":           integerLanes(2, checked{ir.Add, ir.SExt}.saturate),
	"ssub.sat":           integerLanes(2, checked{ir.Sub, ir.SExt}.saturate),
	"uadd.sat":           integerLanes(2, checked{ir.Add, ir.ZExt}.saturate),
	"usub.sat":           integerLanes(2, checked{ir.Sub, ir.ZExt}.saturate),
	"sadd.with.overflow": checked{ir.Add, ir.SExt}.withOverflow,
	"smul.with.overflow": checked{ir.Mul, ir.SExt}.withOverflow,
	"ssub.with.overflow": checked{ir.Sub, ir.SExt}.withOverflow,
	"uadd.with.overflow": checked{ir.Add, ir.ZExt}.withOverflow,
	"umul.with.overflow": checked{ir.Mul, ir.ZExt}.withOverflow,
	"usub.with.overflow": checked{ir.Sub, ir.ZExt}.withOverflow,
	"dx.clamp":           perLane(3, anyNumber, builder.clampNumber),
	"dx.sclamp":          integerLanes(3, clamp(dxil.OpIMax, dxil.OpIMin)),
	"dx.sign":            perLane(1, anyNumber, builder.sign),
	"dx.uclamp":          integerLanes(3, clamp(dxil.OpUMax, dxil.OpUMin)),
}

func integerLanes(count int, scalar scalarFunction) expansion {
	return perLane(count, ir.KindInt, scalar)
}

func (b builder) abs(x ...*ssa.Value) *ssa.Value {
	return b.op(dxil.OpIMax, x[0], b.Binary(ir.Sub, ssa.ZeroOf(x[0].Type), x[0]))
}

func (b builder) clampNumber(x ...*ssa.Value) *ssa.Value {
	if x[0].Type.Kind == ir.KindFloat {
		return clamp(dxil.OpFMax, dxil.OpFMin)(b, x...)
	}
	return clamp(dxil.OpIMax, dxil.OpIMin)(b, x...)
}

func (b builder) sign(x ...*ssa.Value) *ssa.Value {
	if x[0].Type.Kind == ir.KindFloat {
		return b.order("olt", x[0], ssa.ZeroOf(x[0].Type))
	}
	return b.order("slt", x[0], ssa.ZeroOf(x[0].Type))
}

func threeWayComparison(less string) expansion {
	return integerLanes(2, func(b builder, x ...*ssa.Value) *ssa.Value { return b.order(less, x[0], x[1]) })
}

// order returns -1, 0 or 1 as an i32.
func (b builder) order(less string, x, y *ssa.Value) *ssa.Value {
	isGreater := b.Cast(ir.ZExt, b.Compare(less, y, x), ir.I32)
	isLess := b.Cast(ir.ZExt, b.Compare(less, x, y), ir.I32)
	return b.Binary(ir.Sub, isGreater, isLess)
}

func (b builder) swapBytes(args ...*ssa.Value) *ssa.Value {
	x := args[0]
	swapped, top := ssa.ZeroOf(x.Type), int64(min(x.Type.Bits, 64)-8)
	for shift := int64(0); shift <= top; shift += 8 {
		oneByte := b.With(b.With(x, ir.LShr, shift), ir.And, 0xFF)
		swapped = b.Binary(ir.Or, swapped, b.With(oneByte, ir.Shl, top-shift))
	}
	return swapped
}

// zeroCount relies on the operation giving -1, the greatest unsigned number, for zero.
func zeroCount(code dxil.Opcode) expansion {
	return integerLanes(1, func(b builder, x ...*ssa.Value) *ssa.Value {
		return b.op(dxil.OpUMin, b.op(code, x[0]), ssa.I32(x[0].Type.Bits))
	})
}

func (b builder) funnelLeft(x ...*ssa.Value) *ssa.Value {
	return b.funnel(x[0], ir.Shl, x[1], ir.LShr, x[2])
}
func (b builder) funnelRight(x ...*ssa.Value) *ssa.Value {
	return b.funnel(x[1], ir.LShr, x[0], ir.Shl, x[2])
}

// funnel shifts one operand, and fills from the other in two steps so that no shift is by the whole width.
func (b builder) funnel(kept *ssa.Value, shift ir.Op, filler *ssa.Value, fill ir.Op, amount *ssa.Value) *ssa.Value {
	width := int64(kept.Type.Bits)
	amount = b.With(amount, ir.URem, width)
	rest := b.Binary(ir.Sub, ssa.IntOf(kept.Type, width-1), amount)
	shifted := b.Binary(shift, kept, amount)
	return b.Binary(ir.Or, shifted, b.Binary(fill, b.With(filler, fill, 1), rest))
}

// A checked is arithmetic that can overflow.
type checked struct {
	op     ir.Op
	extend ir.Op // SExt if the operands are signed, and else ZExt
}

func (c checked) isSigned() bool { return c.extend == ir.SExt }

func (c checked) overflows(b builder, x, y, result *ssa.Value) *ssa.Value {
	t := x.Type
	switch {
	case t.Kind != ir.KindInt || c.op == ir.Mul && t.Bits > 32:
		ssa.Fail("we do not lower a test for overflow in a %s yet", t)
	case c.op == ir.Mul:
		exact := b.Binary(ir.Mul, b.Cast(c.extend, x, ir.I64), b.Cast(c.extend, y, ir.I64))
		return b.Compare("ne", exact, b.Cast(c.extend, result, ir.I64))
	case !c.isSigned() && c.op == ir.Add:
		return b.Compare("ult", result, x)
	case !c.isSigned():
		return b.Compare("ult", x, y)
	}
	lowers := "slt"
	if c.op == ir.Sub {
		lowers = "sgt"
	}
	shouldFall := b.Compare(lowers, y, ssa.ZeroOf(t))
	return b.Binary(ir.Xor, b.Compare("slt", result, x), shouldFall)
}

func (c checked) withOverflow(b builder, call module.Call) *ssa.Value {
	call.NeedOperands(2)
	return b.pairs(call, func(x []*ssa.Value) []*ssa.Value {
		if c.op == ir.Add && !c.isSigned() && x[0].Type == ir.I32 {
			return b.Fields(b.Op(dxil.OpUAddc, ir.I32, x...), 2)
		}
		result := b.Binary(c.op, x[0], x[1])
		return []*ssa.Value{result, c.overflows(b, x[0], x[1], result)}
	})
}

func (c checked) saturate(b builder, x ...*ssa.Value) *ssa.Value {
	t := x[0].Type
	result := b.Binary(c.op, x[0], x[1])
	limit := ssa.ZeroOf(t)
	switch {
	case c.isSigned(): // the result has wrapped to the other sign
		limit = b.With(b.With(result, ir.AShr, int64(t.Bits-1)), ir.Xor, 1<<(min(t.Bits, 64)-1))
	case c.op == ir.Add:
		limit = ssa.IntOf(t, -1)
	}
	return b.Select(c.overflows(b, x[0], x[1], result), limit, result)
}
