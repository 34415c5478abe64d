package legalize

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// WidenIntegers computes i8 and odd widths in wider integers. Each result is wrapped in a trunc, which its users
// look through, so that the narrow values are dead at the end.
func WidenIntegers(f *module.Function) {
	m := f.Module
	isOdd := func(t *ir.Type) bool { return t.Kind == ir.KindInt && (t.Bits > 64 || m.LegalInteger(t) != t) }
	needsWidening := func(v *ssa.Value) bool {
		hasFixedTypes := v.Op == ir.Call || v.Op == ir.Ret
		return len(v.Args) > 0 && !hasFixedTypes && (isOdd(v.Type) || isOdd(v.Args[0].Type))
	}
	if !f.Has(needsWidening) {
		return
	}
	f.Rewrite(func(b module.Builder, v *ssa.Value) *ssa.Value {
		if !needsWidening(v) {
			return v
		}
		return widenInstruction(b, v)
	})
	f.RemoveDeadCode()
}

func widenInstruction(b module.Builder, v *ssa.Value) *ssa.Value {
	result, extend := b.Module.LegalInteger(v.Type), extensionFor(v)
	widenOperand := func(x *ssa.Value) *ssa.Value { return widen(b, x.Resolved(), extend) }
	if v.Op == ir.Phi {
		return b.Cast(ir.Trunc, b.PhiLike(v, result, widenOperand), v.Type)
	}
	args := slices.Clone(v.Args)
	for i, arg := range args {
		args[i] = widenOperand(arg)
	}
	switch {
	case v.Op == ir.Switch || v.Op == ssa.KeepAlive:
		v.Args = args
	case v.Op.IsIntResize():
		return b.Cast(ir.Trunc, b.Resize(extend, args[0], result), v.Type)
	case v.Op == ir.BitCast:
		module.Require(dxil.CheckBitCast(v.Args[0].Type, v.Type, b.Module.Model))
		ssa.Fail("DXIL has no bitcast from %s to %s", v.Args[0].Type, v.Type)
	case v.Op.IsLanewise():
		v.Flags = 0 // they spoke of the narrow type
		return b.Cast(ir.Trunc, b.Like(v, result, args...), v.Type)
	}
	return v
}

// extensionFor returns SExt if an instruction reads its operands as signed.
func extensionFor(v *ssa.Value) ir.Op {
	switch v.Op {
	case ir.SDiv, ir.SRem, ir.AShr, ir.SExt, ir.SIToFP:
		return ir.SExt
	case ir.ICmp:
		if v.Text[0] == 's' {
			return ir.SExt
		}
	}
	return ir.ZExt
}

func widen(b module.Builder, x *ssa.Value, extend ir.Op) *ssa.Value {
	wide := b.Module.LegalInteger(x.Type)
	switch {
	case wide == x.Type:
		return x
	case x.Kind == ssa.Undef:
		return ssa.UndefOf(wide)
	case !x.Is(ir.Trunc):
		return b.Cast(extend, x, wide)
	}
	untruncated := b.Resize(ir.ZExt, x.Args[0].Resolved(), wide)
	if extend == ir.ZExt {
		return b.With(untruncated, ir.And, 1<<x.Type.Bits-1)
	}
	spare := int64(wide.Bits - x.Type.Bits)
	return b.With(b.With(untruncated, ir.Shl, spare), ir.AShr, spare)
}
