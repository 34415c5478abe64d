package ir

import (
	"slices"
	"strconv"
)

// maxRechecked is how many names may change meaning before checking everything is cheaper than finding their uses.
const maxRechecked = 64

// A rechecker finds the statements whose misuses an edit can have changed.
type rechecker struct {
	m, old  *Module
	change  Change
	touched []*Stmt // removed or added

	stale          map[*Stmt]bool // false for a statement that is gone
	staleFunctions map[*Function]bool
}

// recheck carries over the misuses of the old version, and checks again the statements that the change can affect.
func (m *Module) recheck(old *Module, change Change, built []rebuilt) {
	touched := change.touched()
	globals := topLevelOf(touched)
	definesType := slices.ContainsFunc(globals, func(s *Stmt) bool { return s.Intended() == TypeDef })
	if m.TypedPointers != old.TypedPointers || len(globals) > maxRechecked || definesType {
		m.checkLater()
		return
	}
	r := rechecker{m, old, change, touched, map[*Stmt]bool{}, map[*Function]bool{}}
	for _, s := range globals {
		r.markGlobal(s.Name)
	}
	for _, versions := range built {
		r.markFunction(versions.before, versions.after)
	}
	for _, s := range change.Removed {
		r.stale[s] = false
	}
	for _, s := range change.Added {
		r.stale[s] = true
	}
	misuses := r.check(r.stillValid())
	m.misuses = func() []Problem { return misuses }
}

func (r *rechecker) markUses(name string, f *Function) {
	for s := range r.m.text.uses(name, f) {
		r.stale[s] = true
	}
}

// markGlobal marks the uses of a name that came or went. Those of a function also depend on its type.
func (r *rechecker) markGlobal(name string) {
	cameOrWent := (r.old.Lookup(name) == nil) != (r.m.Lookup(name) == nil)
	if name != "" && (name[0] == '@' || cameOrWent) {
		r.markUses(name, nil)
	}
}

func (r *rechecker) markFunction(before, f *Function) {
	if before == nil || before.flow != f.flow && before.Graph() != f.Graph() {
		r.staleFunctions[f] = true
		return
	}
	names := r.changedLocals(before, f)
	if len(names) > maxRechecked {
		r.staleFunctions[f] = true
		return
	}
	for _, name := range names {
		r.markUses(name, f)
	}
	// A phi depends on the statement before it, and the message of an SSA problem on statements far away.
	if next, _ := r.m.text.atIndex(r.change.index + len(r.change.Added)); next.Op == Phi {
		r.stale[next] = true
	}
	for _, problem := range r.old.misuses() {
		if problem.Code == InvalidSSA && f.contains(problem.Stmt) {
			r.stale[problem.Stmt] = true
		}
	}
}

// changedLocals returns the names whose definitions differ in presence, type or place.
func (r *rechecker) changedLocals(before, f *Function) []string {
	var names []string
	for _, s := range r.touched {
		if s.Name != "" {
			names = append(names, s.Name)
		}
	}
	if !sameImplicitNames(before, f) {
		for _, name := range slices.Concat(before.implicit, f.implicit) {
			names = append(names, "%"+strconv.Itoa(name.number))
		}
	}
	return slices.DeleteFunc(names, func(name string) bool {
		a, b := before.Lookup(name), f.Lookup(name)
		if a == nil || b == nil {
			return a == b
		}
		return r.m.TypeOf(a) == r.m.TypeOf(b) && r.samePlace(a, b) && before.BlockOf(a) == f.BlockOf(b)
	})
}

// samePlace reports whether an old and a new definition come before the same untouched statements, and act alike.
func (r *rechecker) samePlace(a, b *Stmt) bool {
	isReplaced := spans(r.change.Removed, a) && spans(r.change.Added, b)
	actAlike := a.Op == b.Op || a.Op.IsInstruction() && b.Op.IsInstruction() && a.Op != Invoke && b.Op != Invoke
	return actAlike && (isReplaced || a.order == b.order && !spans(r.change.Removed, a))
}

// spans reports whether s lies within a run of statements.
func spans(run []*Stmt, s *Stmt) bool {
	return len(run) > 0 && run[0].order <= s.order && s.order <= run[len(run)-1].order
}

func (r *rechecker) isInStaleBody(s *Stmt) bool {
	return s.IsLocal() && r.staleFunctions[r.m.FunctionOf(s)]
}

// stillValid returns the old version's misuses in statements that are not stale.
func (r *rechecker) stillValid() []Problem {
	return slices.DeleteFunc(slices.Clone(r.old.misuses()), func(problem Problem) bool {
		_, isStale := r.stale[problem.Stmt]
		isOrphan := problem.Stmt.IsLocal() && r.m.FunctionOf(problem.Stmt) == nil
		return isStale || isOrphan || r.isInStaleBody(problem.Stmt)
	})
}

// check adds the misuses in the stale statements to those found.
func (r *rechecker) check(found []Problem) []Problem {
	c := checker{m: r.m, found: found}
	for f := range r.staleFunctions {
		c.checkRun(f.Body())
	}
	for s, isPresent := range r.stale {
		if isPresent && !r.isInStaleBody(s) {
			c.checkRun([]*Stmt{s})
		}
	}
	return c.found
}
