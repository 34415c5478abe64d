package lowering

import (
	"math"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// legalInteger returns the narrowest integer of DXIL that holds t, and any other type unchanged.
func (l *lowerer) legalInteger(t *ir.Type) *ir.Type {
	switch {
	case t.Kind != ir.KindInt || t == ir.I1 || t == ir.I16 && l.native16:
		return t
	case t.Bits <= 32:
		return ir.I32
	case t.Bits > 64:
		ssa.Fail("DXIL has no integers wider than 64 bits")
	}
	return ir.I64
}

// legalizeIntegers computes i8 and odd widths in wider integers. Each result is wrapped in a trunc, which
// its users look through, so that the narrow values are dead at the end.
func (l *lowerer) legalizeIntegers(f *ssa.Func) {
	f.Rewrite(func(b *ssa.Builder, v *ssa.Value) *ssa.Value {
		if len(v.Args) == 0 || v.Op == ir.Call || v.Op == ir.Ret {
			return v
		}
		result, operand := l.legalInteger(v.Type), v.Args[0].Type
		if result == v.Type && l.legalInteger(operand) == operand {
			return v
		}
		isSigned := v.Op == ir.SDiv || v.Op == ir.SRem || v.Op == ir.AShr ||
			v.Op == ir.SExt || v.Op == ir.SIToFP || v.Op == ir.ICmp && v.Text[0] == 's'
		widen := func(x *ssa.Value) *ssa.Value { return l.widen(b, x.Resolved(), isSigned) }
		args := make([]*ssa.Value, len(v.Args))
		for i := 0; v.Op != ir.Phi && i < len(args); i++ {
			args[i] = widen(v.Args[i])
		}
		var wide *ssa.Value
		switch op := v.Op; {
		case op == ir.Switch:
			v.Args = args
			return v
		case op == ir.Phi:
			wide = b.PhiLike(v, result, widen)
		case op == ir.Trunc || op == ir.ZExt || op == ir.SExt:
			wide = b.Resize(max(op, ir.ZExt), args[0], result)
		case op == ir.BitCast:
			ssa.Fail("reading the bits of a half needs shader model %s, not %s", dxil.SM62, l.Model)
		case op.IsBinary() || op.IsCast() || op == ir.ICmp || op == ir.Select || op == ir.Freeze:
			v.Flags = 0 // they spoke of the narrow type
			wide = b.Like(v, result, args...)
		default:
			return v
		}
		return b.Cast(ir.Trunc, wide, v.Type)
	})
	f.RemoveDeadCode()
}

func (l *lowerer) widen(b *ssa.Builder, x *ssa.Value, isSigned bool) *ssa.Value {
	wide := l.legalInteger(x.Type)
	spare := int64(wide.Bits - x.Type.Bits)
	switch {
	case spare == 0:
		return x
	case x.Kind == ssa.Undef:
		return ssa.UndefOf(wide)
	case !x.Is(ir.Trunc) && isSigned:
		return b.Cast(ir.SExt, x, wide)
	case !x.Is(ir.Trunc):
		return b.Cast(ir.ZExt, x, wide)
	case isSigned:
		return b.With(b.With(b.Resize(ir.ZExt, x.Args[0].Resolved(), wide), ir.Shl, spare), ir.AShr, spare)
	}
	return b.With(b.Resize(ir.ZExt, x.Args[0].Resolved(), wide), ir.And, 1<<x.Type.Bits-1)
}

// legalize replaces what LLVM 3.7 or DXIL's validator does not know.
func (l *lowerer) legalize(f *ssa.Func) {
	f.Rewrite(func(b *ssa.Builder, v *ssa.Value) *ssa.Value {
		switch op := v.Op; {
		case op == ir.Freeze:
			return definedValue(v.Args[0])
		case op == ir.FNeg:
			v.Op, v.Args = ir.FSub, []*ssa.Value{ssa.FloatOf(v.Type, math.Copysign(0, -1)), v.Args[0]}
		case op == ir.Store && v.Args[0].Kind == ssa.Undef:
			return nil
		case op == ir.Unreachable:
			if v.Op = ir.Ret; f.Result != ir.Void {
				v.Args = []*ssa.Value{ssa.ZeroOf(f.Result)}
			}
		case op == ir.BitCast && (v.Type.Bits == 64 || v.Type.Bits == 0):
			return l.wideBitCast(b, v)
		case ir.PtrToInt <= op && op <= ir.IntToPtr || op == ir.AddrSpaceCast || op == ir.ICmp && v.Args[0].Type.Kind == ir.KindPointer:
			ssa.Fail("DXIL cannot compute with addresses")
		case op == ir.Call && opOf(v) == nil && l.stage != dxil.Library:
			b.Remark("only a library may call " + v.Text + ", which has no body")
		case v.Type.Kind == ir.KindFloat && v.Type != ir.Half && v.Type != ir.Float && v.Type != ir.Double:
			ssa.Fail("DXIL has no %s", v.Type)
		}
		for i := 0; v.Op != ir.Phi && i < len(v.Args); i++ {
			v.Args[i] = definedValue(v.Args[i])
		}
		return v
	})
}

// definedValue picks zero for an undefined scalar, since the validator allows one only in a phi or an unused slot.
func definedValue(v *ssa.Value) *ssa.Value {
	if v.Kind == ssa.Undef && v.Type.Bits > 0 {
		return ssa.ZeroOf(v.Type)
	}
	return v
}

// wideBitCast goes through words: DXIL has no bitcast between double and i64.
func (l *lowerer) wideBitCast(b *ssa.Builder, v *ssa.Value) *ssa.Value {
	if v.Type.Bits == 0 || v.Args[0].Type.Bits == 0 {
		ssa.Fail("a handle or pointer is used as plain data")
	}
	return l.joinWide(b, l.splitWide(b, definedValue(v.Args[0])), v.Type)
}
