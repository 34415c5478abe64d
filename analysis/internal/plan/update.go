package plan

import (
	"maps"
	"slices"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/parallel"
)

// A Set is the plans of all functions of one version of a module. It is immutable.
type Set struct {
	module *ir.Module
	plans  map[*ir.Stmt]*Plan // by header
}

// NewSet plans every function of a module.
func NewSet(m *ir.Module) *Set {
	all := parallel.Collect(m.Functions, parallel.SharesOf(m.Len()), func(functions []*ir.Function) (plans []*Plan) {
		c := NewClassifier(m)
		for _, fn := range functions {
			plans = append(plans, New(c, fn))
		}
		return plans
	})
	set := &Set{m, make(map[*ir.Stmt]*Plan, len(all))}
	for _, p := range all {
		set.plans[p.Header] = p
	}
	return set
}

// Of returns the plan of the function with a header.
func (s *Set) Of(header *ir.Stmt) *Plan { return s.plans[header] }

// Update returns the plans of m, which changes inside functions have made of the set's module.
// It returns s itself if they lie outside every slice, and patches a plan in which only integers changed.
func (s *Set) Update(m *ir.Module, changes []ir.Change) *Set {
	u := updater{Classifier: NewClassifier(m), old: s, plans: s.plans}
	for _, change := range changes {
		u.apply(change)
	}
	if !u.changed {
		return s
	}
	for _, fn := range m.Functions {
		if u.plans[fn.Header] == nil {
			u.plans[fn.Header] = New(u.Classifier, fn)
		}
	}
	return &Set{m, u.plans}
}

type updater struct {
	*Classifier
	old     *Set
	plans   map[*ir.Stmt]*Plan // those that still hold
	changed bool
	patched []string // the names of the steps that were replaced
}

func (u *updater) set(fn *ir.Function, p *Plan) {
	if !u.changed {
		u.plans, u.changed = maps.Clone(u.plans), true
	}
	u.plans[fn.Header] = p
}

func (u *updater) apply(change ir.Change) {
	replacesOne := !change.Reshaped && len(change.Removed) == 1 && len(change.Added) == 1
	if replacesOne && u.canPatch(change.Removed[0], change.Added[0]) {
		u.patch(change.Removed[0], change.Added[0])
		return
	}
	for _, s := range slices.Concat(change.Removed, change.Added) {
		fn := u.old.module.FunctionOf(s)
		if fn != nil && (change.Reshaped || u.bearsOn(fn, s)) {
			u.set(fn, nil)
		}
	}
}

// bearsOn reports whether adding or removing a statement could change a function's plan.
func (u *updater) bearsOn(fn *ir.Function, s *ir.Stmt) bool {
	p := u.plans[fn.Header]
	if p == nil || s.Op == ir.Label || s.Intended().IsTerminator() || u.mattersItself(s) || p.StepOf(s) >= 0 {
		return true
	}
	if s.Op.IsCall() && p.mayOweDialectTo(u.CalleeOf(s)) {
		return true
	}
	// It may define a name that a step lacks, or take the name of a step.
	if p.missing[s.Name] || s.Name != "" && slices.Contains(u.patched, s.Name) {
		return true
	}
	namesake := fn.Lookup(s.Name)
	return namesake != nil && (namesake.Op == ir.Label || p.StepOf(namesake) >= 0)
}

// mayOweDialectTo reports whether a call outside the slice may be all that makes the function a shader's, or LLVM IR.
func (p *Plan) mayOweDialectTo(callee *Callee) bool {
	if callee.IsUnlowered {
		return !p.isSliceUnlowered
	}
	return callee.IsShader && len(p.Handles) == 0
}

// canPatch reports whether a step differs from a new statement only in integers, as when a register is retyped.
func (u *updater) canPatch(before, after *ir.Stmt) bool {
	fn := u.old.module.FunctionOf(before)
	if fn == nil || u.plans[fn.Header] == nil || u.plans[fn.Header].StepOf(before) < 0 {
		return false
	}
	sameInstruction := before.Op == after.Op && before.Op.IsInstruction() && before.Name == after.Name &&
		before.Elem == after.Elem && u.m.TypeOf(before) == u.m.TypeOf(after)
	if !sameInstruction || !slices.EqualFunc(before.Args, after.Args, sameButForIntegers) {
		return false
	}
	return !before.Op.IsCall() || u.CalleeOf(before) == u.CalleeOf(after)
}

func sameButForIntegers(x, y ir.Value) bool {
	if x.Kind != y.Kind || x.Type != y.Type {
		return false
	}
	return x.Kind == ir.IntLiteral || x.Text == y.Text && x.Global() == y.Global()
}

func (u *updater) patch(before, after *ir.Stmt) {
	fn := u.old.module.FunctionOf(before)
	old := u.plans[fn.Header]
	i := old.StepOf(before)
	step := *old.Steps[i]
	step.Stmt, step.isPatched = after, true
	patched := &Plan{Steps: slices.Clone(old.Steps), Outline: old.Outline}
	patched.Steps[i] = &step
	u.set(fn, patched)
	u.patched = append(u.patched, after.Name)
}
