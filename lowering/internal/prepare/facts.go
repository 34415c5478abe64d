package prepare

import (
	"slices"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// facts writes into freshly imported code what the analysis knows of it in one calling context. Lowering thus never
// decides by itself which resource a handle has, and cannot disagree with the diagnostics.
type facts struct {
	module.Builder
	context analysis.Context
}

// apply returns what stands for an instruction.
func (f facts) apply(v *ssa.Value) *ssa.Value {
	s := v.Source
	if s == nil || s.Op != v.Op {
		return v
	}
	switch {
	case v.Op == ir.Select || v.IsConditionalBranch():
		f.decide(v, 0)
	case v.Op == ir.GetElementPtr && len(v.Args) == len(s.Args):
		for position := 1; position < len(v.Args); position++ {
			f.decide(v, position)
		}
	case v.Pointer() != nil:
		f.requireOneResource(s, v.PointerPosition())
	case v.Op == ir.Call:
		return f.applyToCall(f.Module.CallOf(v))
	}
	return v
}

// decide replaces an operand that is constant in this context.
func (f facts) decide(v *ssa.Value, position int) {
	operand := v.Args[position]
	if operand.Type.Kind != ir.KindInt || operand.IsConstant() {
		return
	}
	if n, isConstant := f.context.ConstantOperand(v.Source, position); isConstant {
		v.Args[position] = ssa.IntOf(operand.Type, n)
	}
}

func (f facts) applyToCall(call module.Call) *ssa.Value {
	switch {
	case call.Role.Creates():
		return f.creation(call)
	case call.Role == dxil.Accesses:
		for position := range call.Source.Args {
			if dxil.IsHandle(call.Source.Args[position].Type) {
				f.requireOneResource(call.Source, position)
			}
		}
	}
	return call.Value
}

func (f facts) requireOneResource(access *ir.Stmt, position int) {
	reach := f.context.ReachOfOperand(access, position)
	if !reach.SpansRanges() || reach.Approximate {
		return
	}
	var names []string
	for _, target := range reach.Targets {
		names = append(names, target.Resource.String())
	}
	ssa.Fail("the handle may be %s, and DXIL needs exactly one", strings.Join(slices.Compact(names), " or "))
}

// creation replaces a creation call of either dialect by one of [module.CreateHandle].
func (f facts) creation(call module.Call) *ssa.Value {
	isFinished := call.Intrinsic == nil
	if isFinished && call.Role == dxil.IndexesHeap {
		return call.Value
	}
	c, index := f.describe(call), call.Operand("index")
	switch {
	case c.Problem != "":
		index = ssa.I32(0)
	case call.Role == dxil.WrapsGlobal:
		index = f.indexInGlobal(call.Operand("global"))
	case index == nil || index.Type.Kind != ir.KindInt:
		ssa.Fail("the creation call lacks its index")
	case call.Role.HasAbsoluteIndex():
		index = f.With(index, ir.Sub, int64(c.Resource.Lower))
	}
	return f.Add(f.Module.NewCreation(c, call.Type, index))
}

// indexInGlobal returns the element of a library's resource that createHandleForLib is given.
func (f facts) indexInGlobal(symbol *ssa.Value) *ssa.Value {
	if !symbol.Is(ir.Load) {
		ssa.Fail("createHandleForLib is not given the value of a global")
	}
	return f.Quotient(f.Module.AddressOf(symbol.Pointer()).Linear, max(f.Module.Layout.Size(symbol.Type), 1))
}

func (f facts) describe(call module.Call) module.Creation {
	if call.Type != dxil.Handle {
		if _, err := dxil.PropertiesOf(call.Type, f.Module.Source, f.Module.Layout); err != nil {
			return module.Creation{Problem: err.Error()}
		}
	}
	reach, isKnown := f.context.ReachOf(call.Source)
	if !isKnown && hasLiteralRegisters(call) { // then every context gives the same
		reach, isKnown = f.Module.Analysis.ReachOf(call.Source)
	}
	target, isOne := reach.OnlyResource()
	switch {
	case reach.Limit != 0 || !isKnown && f.Module.IsAnalysisCutShort():
		return module.Creation{Problem: "the analysis reached a limit before it found the resource of this handle"}
	case !isOne:
		return module.Creation{Problem: "the registers of the resource are not constant"}
	}
	flag := call.Operand("nonUniform")
	isMarked := func(t analysis.Target) bool { return t.NonUniform }
	return module.Creation{
		Resource:  target.Resource,
		IsMarked:  slices.ContainsFunc(reach.Targets, isMarked),
		IsFlagged: flag != nil && !flag.IsInt(0),
	}
}

func hasLiteralRegisters(call module.Call) bool {
	for i, param := range call.Params {
		isOfTheElement := param.Common == "index" || param.Common == "nonUniform"
		if !isOfTheElement && i < len(call.Operands) && !call.Operands[i].IsConstant() {
			return false
		}
	}
	return true
}
