package analysis

import (
	"context"
	"maps"
	"slices"
	"sync"

	"dxil-lsp/internal/ir"
)

// Update analyses the module that the changes have made of a.Module. It does as little as they allow: nothing if
// they touch nothing that bears on handles, and no new plan for a function in which only constants changed.
func (a *Result) Update(ctx context.Context, m *ir.Module, changes []ir.Change) (*Result, error) {
	u := updater{old: a.r, classifier: newClassifier(m), readsMetadata: sync.OnceValue(a.r.readsMetadata)}
	for _, change := range changes {
		if change.Whole || !u.apply(change) {
			return analyze(ctx, m, nil)
		}
	}
	if u.plans == nil {
		return &Result{Module: m, r: a.r, findings: a.findings}, nil
	}
	return analyze(ctx, m, u.plans)
}

type updater struct {
	old *resolver
	*classifier
	plans map[*ir.Stmt]*plan // those that still hold; nil while the old resolution does too

	readsMetadata func() map[string]bool // of the old resolution
}

// apply reports whether any plan can be kept.
func (u *updater) apply(change ir.Change) bool {
	touched := slices.Concat(change.Removed, change.Added)
	if change.Regrouped || slices.ContainsFunc(touched, func(s *ir.Stmt) bool { return !s.IsLocal() && !u.ignores(s) }) {
		return false
	}
	if !change.Reshaped && len(change.Removed) == 1 && len(change.Added) == 1 && u.patch(change.Removed[0], change.Added[0]) {
		return true
	}
	for _, s := range touched {
		if fn := u.old.m.FunctionOf(s); fn != nil && (change.Reshaped || u.bearsOn(fn, s)) {
			delete(u.changedPlans(), fn.Header)
		}
	}
	return true
}

// ignores reports whether the old resolution cannot have read a top-level statement, as it reads no debug information.
func (u *updater) ignores(s *ir.Stmt) bool {
	return s.Intended() == ir.Metadata && ir.IsNumbered(s.Name) && !u.readsMetadata()[s.Name]
}

// readsMetadata returns the nodes that the named metadata of DirectX leads to.
func (r *resolver) readsMetadata() map[string]bool {
	read := map[string]bool{}
	for pending := []string{"!dx.resources", "!dx.entryPoints", "!dx.shaderModel", "!hlsl.cbs"}; len(pending) > 0; pending = pending[1:] {
		if name := pending[0]; !read[name] {
			if read[name] = true; r.m.Lookup(name) != nil {
				for ref := range r.m.Lookup(name).Uses() {
					pending = append(pending, ref.Name)
				}
			}
		}
	}
	return read
}

func (u *updater) changedPlans() map[*ir.Stmt]*plan {
	if u.plans == nil {
		u.plans = maps.Clone(u.old.plans)
	}
	return u.plans
}

func (u *updater) planOf(fn *ir.Function) *plan {
	if u.plans == nil {
		return u.old.plans[fn.Header]
	}
	return u.plans[fn.Header]
}

// bearsOn reports whether adding or removing a statement could change a function's plan.
func (u *updater) bearsOn(fn *ir.Function, s *ir.Stmt) bool {
	p := u.planOf(fn)
	if p == nil || s.Op == ir.Label || s.Intended().IsTerminator() || u.isRoot(s) ||
		s.Op.IsCall() && u.calleeOf(s).isShader && len(u.old.creations) == 0 {
		return true // the last may be all that makes the module a shader
	}
	// The statement may have been a step itself, or may take its name from one.
	namesake := fn.Lookup(s.Name)
	return p.missing[s.Name] || p.stepOf(s) >= 0 || namesake != nil && (namesake.Op == ir.Label || !p.lacksStep(namesake))
}

func (p *plan) lacksStep(s *ir.Stmt) bool {
	return p.stepOf(s) < 0 && (!p.isPatched || !slices.ContainsFunc(p.steps, func(st *step) bool { return st.stmt.Name == s.Name }))
}

// patch puts a statement in the place of one that differs from it only in integer constants, as when a register is retyped.
func (u *updater) patch(before, after *ir.Stmt) bool {
	fn := u.old.m.FunctionOf(before)
	if fn == nil || u.planOf(fn) == nil || !u.samePart(before, after) {
		return false
	}
	p := new(*u.planOf(fn))
	i := p.stepOf(before)
	if i < 0 {
		return false
	}
	patched := new(*p.steps[i])
	patched.stmt, patched.isPatched = after, true
	p.steps, p.isPatched = slices.Clone(p.steps), true
	p.steps[i], u.changedPlans()[fn.Header] = patched, p
	return true
}

func (u *updater) samePart(a, b *ir.Stmt) bool {
	sameOperand := func(x, y ir.Value) bool {
		return x.Kind == y.Kind && x.Type == y.Type && (x.Kind == ir.IntLiteral || x.Text == y.Text && x.Global() == y.Global())
	}
	return a.Op == b.Op && a.Op.IsInstruction() && a.Name == b.Name && u.m.TypeOf(a) == u.m.TypeOf(b) &&
		slices.EqualFunc(a.Args, b.Args, sameOperand) && (!a.Op.IsCall() || u.calleeOf(a) == u.calleeOf(b))
}
