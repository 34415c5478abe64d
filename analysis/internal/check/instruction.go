package check

import (
	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func (r *reporter) invalidInstruction(fn *ir.Function, s *ir.Stmt) {
	if !r.isForValidator {
		return
	}
	if v := r.violationBy(s); v != nil && r.survives(fn, s) {
		r.reportUnfit(codesByViolation[v.Kind], fact.HeadOf(s), "%s", v.Message)
	}
}

// violationBy runs on every instruction, so it reads the operands of few.
func (r *reporter) violationBy(s *ir.Stmt) *dxil.Violation {
	const divisor = 1
	switch {
	case s.Op == ir.GetElementPtr && r.isFinishedDXIL && r.Module.TypedPointers:
		return r.pastTheEnd(s)
	case s.Op == ir.GetElementPtr || s.Op == ir.ExtractValue: // their types take work to find, and are not new
		return nil
	case s.Op.IsIntDivision() && mayBeZero(&s.Args[divisor]):
		return dxil.CheckDivisor(s.Op)
	case s.Op == ir.BitCast:
		return dxil.CheckBitCast(s.Args[0].Type, r.Module.TypeOf(s), r.Model)
	}
	result := r.Module.TypeOf(s)
	v := dxil.CheckInstruction(s.Op, result)
	if v == nil && result.Kind == ir.KindPointer && r.isFinishedDXIL {
		return dxil.CheckPointerSource(s.Op, result)
	}
	return v
}

// pastTheEnd holds a constant address to the type that its base points to. Like the validator, it lets a negative
// one pass, as DXC's unoptimised code has them in loops that it has unrolled.
func (r *reporter) pastTheEnd(gep *ir.Stmt) *dxil.Violation {
	offset, isConstant := r.constantOffset(gep)
	if !isConstant || offset < 0 {
		return nil
	}
	element := r.Module.TypeOf(gep).Elem
	if element == nil {
		return nil
	}
	base := gep.Args[basePointer].Span
	return dxil.CheckConstantAddress(gep.Source(base), offset, offset+r.Layout.Size(element), r.Layout.Size(gep.Elem))
}

// mayBeZero reports whether some lane of a constant is zero or undefined.
func mayBeZero(v *ir.Value) bool {
	lanes := v.Elems()
	for i := range lanes {
		if mayBeZero(&lanes[i]) {
			return true
		}
	}
	n, isInt := v.Int()
	return v.Kind == ir.Zero || v.Kind == ir.Undef || isInt && n == 0 && v.Type.Bits <= 64
}

// runTimeAlloca finds the size of a variable, which must be known before the shader runs.
func (r *reporter) runTimeAlloca(fn *ir.Function, alloca *ir.Stmt) {
	if r.isForValidator && len(alloca.Args) > 0 && r.isRunTime(fn, &alloca.Args[0]) && r.survives(fn, alloca) {
		r.reportUnfit(codeInvalidInstruction, fact.HeadOf(alloca),
			"the size of this variable is known only at run time, which DXIL forbids; use an array")
	}
}
