package lowering

import (
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

func integerLanes(count int, scalar func(m mathBuilder, x ...*ssa.Value) *ssa.Value) expansion {
	return perLane(count, ir.KindInt, scalar)
}

var integerExpansions = map[string]expansion{
	"dx.sclamp": clamp(ir.KindInt, dxil.OpIMax, dxil.OpIMin),
	"dx.uclamp": clamp(ir.KindInt, dxil.OpUMax, dxil.OpUMin),
	"ctlz":      zeroCount(dxil.OpFirstbitHi),
	"cttz":      zeroCount(dxil.OpFirstbitLo),
	"scmp":      integerLanes(2, func(m mathBuilder, x ...*ssa.Value) *ssa.Value { return m.order("slt", x[0], x[1]) }),
	"ucmp":      integerLanes(2, func(m mathBuilder, x ...*ssa.Value) *ssa.Value { return m.order("ult", x[0], x[1]) }),
	"fshl":      funnelShift(ir.Shl, ir.LShr, 0),
	"fshr":      funnelShift(ir.LShr, ir.Shl, 1),

	"uadd.with.overflow": withOverflow(ir.Add, false), "sadd.with.overflow": withOverflow(ir.Add, true),
	"usub.with.overflow": withOverflow(ir.Sub, false), "ssub.with.overflow": withOverflow(ir.Sub, true),
	"umul.with.overflow": withOverflow(ir.Mul, false), "smul.with.overflow": withOverflow(ir.Mul, true),
	"uadd.sat": saturating(ir.Add, false), "sadd.sat": saturating(ir.Add, true),
	"usub.sat": saturating(ir.Sub, false), "ssub.sat": saturating(ir.Sub, true),

	"abs": integerLanes(1, func(m mathBuilder, x ...*ssa.Value) *ssa.Value {
		return m.op(dxil.OpIMax, x[0], m.Binary(ir.Sub, ssa.ZeroOf(x[0].Type), x[0]))
	}),
	"dx.sign": perLane(1, ir.KindOther, func(m mathBuilder, x ...*ssa.Value) *ssa.Value {
		if x[0].Type.Kind == ir.KindFloat {
			return m.order("olt", x[0], ssa.ZeroOf(x[0].Type))
		}
		return m.order("slt", x[0], ssa.ZeroOf(x[0].Type))
	}),
	"bswap": integerLanes(1, func(m mathBuilder, x ...*ssa.Value) *ssa.Value {
		swapped, last := ssa.ZeroOf(x[0].Type), int64(min(x[0].Type.Bits, 64)-8)
		for shift := int64(0); shift <= last; shift += 8 {
			swapped = m.Binary(ir.Or, swapped, m.With(m.With(m.With(x[0], ir.LShr, shift), ir.And, 0xFF), ir.Shl, last-shift))
		}
		return swapped
	}),
}

// order returns -1, 0 or 1 as an i32.
func (m mathBuilder) order(less string, x, y *ssa.Value) *ssa.Value {
	return m.Binary(ir.Sub, m.Cast(ir.ZExt, m.Compare(less, y, x), ir.I32), m.Cast(ir.ZExt, m.Compare(less, x, y), ir.I32))
}

// zeroCount relies on the operation giving -1, the greatest unsigned number, for zero.
func zeroCount(code dxil.Opcode) expansion {
	return integerLanes(1, func(m mathBuilder, x ...*ssa.Value) *ssa.Value {
		return m.op(dxil.OpUMin, m.op(code, x[0]), ssa.I32(x[0].Type.Bits))
	})
}

// funnelShift shifts the operand at position kept, and fills from the other in two steps so that no shift is by the whole width.
func funnelShift(shift, fill ir.Op, kept int) expansion {
	return integerLanes(3, func(m mathBuilder, x ...*ssa.Value) *ssa.Value {
		t := x[0].Type
		amount := m.With(x[2], ir.URem, int64(t.Bits))
		rest := m.Binary(ir.Sub, ssa.IntOf(t, int64(t.Bits-1)), amount)
		return m.Binary(ir.Or, m.Binary(shift, x[kept], amount), m.Binary(fill, m.With(x[1-kept], fill, 1), rest))
	})
}

func (m mathBuilder) overflows(op ir.Op, signed bool, x, y, result *ssa.Value) *ssa.Value {
	t := x.Type
	switch {
	case t.Kind != ir.KindInt || op == ir.Mul && t.Bits > 32:
		ssa.Fail("DXIL cannot detect overflow in a %s", t)
	case op == ir.Mul:
		extend := map[bool]ir.Op{true: ir.SExt, false: ir.ZExt}[signed]
		return m.Compare("ne", m.Binary(op, m.Cast(extend, x, ir.I64), m.Cast(extend, y, ir.I64)), m.Cast(extend, result, ir.I64))
	case !signed && op == ir.Add:
		return m.Compare("ult", result, x)
	case !signed:
		return m.Compare("ult", x, y)
	}
	shouldFall := m.Compare(map[ir.Op]string{ir.Add: "slt", ir.Sub: "sgt"}[op], y, ssa.ZeroOf(t))
	return m.Binary(ir.Xor, m.Compare("slt", result, x), shouldFall)
}

func withOverflow(op ir.Op, signed bool) expansion {
	return func(m mathBuilder, call *ssa.Value) *ssa.Value {
		needOperands(call, 2)
		return m.pairs(call, func(x []*ssa.Value) []*ssa.Value {
			result := m.Binary(op, x[0], x[1])
			return []*ssa.Value{result, m.overflows(op, signed, x[0], x[1], result)}
		})
	}
}

func saturating(op ir.Op, signed bool) expansion {
	return integerLanes(2, func(m mathBuilder, x ...*ssa.Value) *ssa.Value {
		t, result := x[0].Type, m.Binary(op, x[0], x[1])
		limit := ssa.IntOf(t, map[ir.Op]int64{ir.Add: -1, ir.Sub: 0}[op])
		if signed { // the result has wrapped to the other sign
			limit = m.With(m.With(result, ir.AShr, int64(t.Bits-1)), ir.Xor, 1<<(min(t.Bits, 64)-1))
		}
		return m.Select(m.overflows(op, signed, x[0], x[1], result), limit, result)
	})
}
