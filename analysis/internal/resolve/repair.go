package resolve

import (
	"slices"

	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/internal/ir"
)

// Retyping a register changes one step of a function that may have a hundred thousand:
//
//	%h = call ... @llvm.dx.resource.handlefrombinding(i32 0, i32 7, ...)    ; was 6
//	%p = call ptr @llvm.dx.resource.getpointer(... %h, i32 %i)
//
// A repair runs that step again, then its users, then theirs. That is exact as long as the change
// meets neither memory nor control flow. Where it does, the whole frame is run again.

// repair brings the frame to the fixed point of a patched plan. If it reports false, the frame is spoilt.
func (f *frame) repair(patched *plan.Plan) bool {
	if f.countsTrips {
		return false
	}
	var pending []int32
	for i, s := range patched.Steps {
		if s != f.plan.Steps[i] {
			pending = append(pending, int32(i))
		}
	}
	f.plan, f.memory = patched, f.entry
	if f.context != nil {
		f.previous, f.context = f.context, nil
	}
	for runs := 0; len(pending) > 0; runs++ {
		i := pending[0]
		pending = pending[1:]
		changed, ok := f.runAgain(i)
		if !ok || runs > len(patched.Steps) { // the second only in a cycle that is not valid SSA
			return false
		}
		if changed {
			pending = append(pending, patched.Users(i)...)
		}
	}
	f.memory = nil
	return true
}

func (f *frame) runAgain(i int32) (changed, ok bool) {
	if !f.standsAlone(i) {
		return false, false
	}
	old, v := f.values[i], f.execute(i)
	if v == nil || !isFlat(old) || !isFlat(v) || (len(old.Targets) == 0) != (len(v.Targets) == 0) {
		return false, false
	}
	f.values[i] = v
	if f.previous != nil {
		f.revised = append(f.revised, i)
	}
	return !v.equal(old), true
}

// isFlat reports whether v is a number or a handle, and says nothing of variables.
func isFlat(v *value) bool { return len(v.places) == 0 && v.fields == nil }

// standsAlone reports whether a step's value follows from its operands alone, and is all that the step changes.
func (f *frame) standsAlone(i int32) bool {
	s := f.plan.Steps[i]
	runsToItsEnd := f.exits[s.Block] != notReached && f.exits[s.Block] != noExit
	if !runsToItsEnd || f.isUnstable[i] || !f.hasSettledOperands(i) {
		return false
	}
	const loadAddress, storeAddress = 0, 1
	switch {
	case s.Op == ir.Load:
		return f.operand(s, loadAddress).pointsOnlyIntoResources()
	case s.Op == ir.Store:
		return f.operand(s, storeAddress).pointsOnlyIntoResources()
	case s.Op == ir.Phi:
		return !f.plan.Blocks[s.Block].IsHeader
	case s.Callee != nil && s.Callee.Header != nil:
		return len(f.r.footprintOf(f.r.plans.Of(s.Callee.Header))) == 0
	case s.Callee != nil:
		return !s.Callee.ReachesMemory()
	}
	return !s.Op.IsTerminator() && !s.Op.IsAtomic() && s.Op != ir.PtrToInt
}

// hasSettledOperands reports whether each operand was the same in every round, and leads to no variable or global.
// One that is defined further down, as while a branch is missing, may have had no value yet when the step ran.
func (f *frame) hasSettledOperands(i int32) bool {
	s := f.plan.Steps[i]
	isVariable := func(p place) bool { return !f.r.isConstant(p.object) }
	for position := range int(s.ArgCount) {
		definition, isComputed := f.plan.Definition(s, position)
		v := f.operand(s, position)
		isResourceGlobal := !isComputed && len(v.Targets) > 0
		mayBeInMemory := v.fields != nil || slices.ContainsFunc(v.places, isVariable)
		if definition >= i || f.isUnstable[definition] || isResourceGlobal || mayBeInMemory {
			return false
		}
	}
	return true
}
