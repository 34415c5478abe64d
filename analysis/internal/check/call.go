package check

import (
	"cmp"
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// invalidCall asks all that can be asked without knowing a call's resources.
func (r *reporter) invalidCall(c *call) {
	if !r.IsShader && r.Model == 0 { // llvm.cos in a module for some other target
		return
	}
	if v := c.CheckSignature(r.Module); v != nil {
		r.reportCall(v, c.Call)
		return
	}
	if c.Role == dxil.Interlocks {
		r.reportIfItRuns(dxil.CheckAtomic(r.Module.TypeOf(c.Stmt), false, r.Model), c)
	}
	if c.Intrinsic != nil {
		r.reportIfItRuns(c.Intrinsic.CheckExpansion(r.Module.TypeOf(c.Stmt)), c)
	}
	operation, ok := c.Use(r.Module)
	if !ok {
		return
	}
	if c.Intrinsic != nil {
		r.markVariables(c, &operation)
		r.oddCounterStep(c)
	}
	r.reportIfItRuns(cmp.Or(operation.CheckOperands(r.Model), r.checkDXILOnly(c)), c)
	if c.Op.DependsOnStage() {
		r.wrongStage(c, &operation)
	}
}

// markVariables finds the operands that must be constants, and that no folding will make any.
func (r *reporter) markVariables(c *call, operation *dxil.Use) {
	for _, param := range c.Params {
		if !c.Op.NeedsConstant(param.Common) {
			continue
		}
		if r.isRunTime(c.Function, c.Operand(param.Common)) {
			operation.SetVariable(param.Common)
		}
	}
}

// oddCounterStep finds what LLVM's passes let through, and the validator takes for a decrement.
func (r *reporter) oddCounterStep(c *call) {
	if c.Op.Access != dxil.CounterUpdate {
		return
	}
	operand := c.Operand("step")
	step, _ := operand.Int() // lowering makes undef zero
	v := dxil.CheckCounterStep(step)
	if v != nil && operand.Kind != ir.LocalName && r.canRun(c.Function, c.Stmt) {
		r.reportUnfit(codeInvalidAccess, culprit(v, c.Call, fact.HeadOf(c.Stmt)), "%s", v.Message)
	}
}

// reportIfItRuns spares dead code in LLVM IR, which is removed before anything is validated.
func (r *reporter) reportIfItRuns(v *dxil.Violation, c *call) {
	if v != nil && (c.Intrinsic == nil || r.canRun(c.Function, c.Stmt)) {
		r.reportCall(v, c.Call)
	}
}

// checkDXILOnly asks what LLVM's passes let through, and so does not hold for their output.
func (r *reporter) checkDXILOnly(c *call) *dxil.Violation {
	switch {
	case c.Intrinsic != nil:
	case c.Op.Access == dxil.CounterUpdate:
		step, _ := c.Operand("step").Int()
		return dxil.CheckCounterStep(step)
	case !r.isFinishedDXIL || !r.isForValidator && !c.Role.Creates():
	case c.Role.Creates():
		return c.Op.CheckProfile(r.Model, r.Stage)
	default:
		return c.CheckFinished(r.Module, r.Model)
	}
	return nil
}

// wrongStage reports the first entry point that reaches the call and cannot have it.
func (r *reporter) wrongStage(c *call, operation *dxil.Use) {
	for _, entry := range r.EntriesReaching(c.Function.Header) {
		v := operation.CheckStage(r.Model, entry)
		isEntry := func(header *ir.Stmt) bool { return header == entry.Function.Header }
		if v == nil || c.Intrinsic != nil && !r.runsUnder(isEntry, c) {
			continue
		}
		d := r.reportCall(v, c.Call)
		if d != nil && entry.Function.Header != c.Function.Header {
			d.note(fact.HeadOf(entry.Function.Header), "%s reaches it from here", entry.Name)
		}
		return
	}
}

// runsUnder reports whether a wanted function reaches a call, other than behind a branch that its arguments rule out.
func (r *reporter) runsUnder(isWanted func(header *ir.Stmt) bool, c *call) bool {
	r.revisit()
	block := c.Function.BlockOf(c.Stmt)
	pending := slices.DeleteFunc(slices.Clone(r.ContextsOf(c.Function.Header)), func(context *fact.Context) bool {
		return !context.Reached[block]
	})
	seen := map[*fact.Context]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		if isWanted(pending[0].Plan.Header) {
			return true
		}
		for _, caller := range r.Callers(pending[0]) {
			if caller.Reached() && !seen[caller.Context] {
				seen[caller.Context] = true
				pending = append(pending, caller.Context)
			}
		}
	}
	return false
}

// invalidAtomic judges an atomicrmw or a cmpxchg, on a resource or on groupshared memory.
func (r *reporter) invalidAtomic(fn *ir.Function, s *ir.Stmt) {
	if r.Model == 0 && !r.IsShader {
		return
	}
	v := dxil.CheckAtomicInstruction(s, s.Args[atomicValue].Type, r.Model)
	variable := r.Module.Lookup(s.Pointer().Global())
	if v == nil && variable != nil && variable.Flags&ir.Constant != 0 {
		v = dxil.CheckAtomicOnConstant(variable.Name)
	}
	if v != nil && r.canRun(fn, s) {
		r.report(codesByViolation[v.Kind], fact.HeadOf(s), "%s", v.Message)
	}
}
