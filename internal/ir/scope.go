package ir

import (
	"maps"
	"slices"
)

// A scope maps names to their first definitions. Versions share base, and each has its own small delta,
// so that an edit costs in proportion to what it changes.
type scope struct {
	base       nameTable
	delta      map[string]*Stmt // nil hides a name of base
	duplicates []*Stmt          // later definitions of a name
}

// maxDelta is the size at which a delta is folded into a new base.
const maxDelta = 512

func newScope(lists ...[]*Stmt) scope {
	base, duplicates := newNameTable(slices.Concat(lists...))
	return scope{base: base, duplicates: duplicates}
}

func (sc *scope) lookup(name string) *Stmt {
	if len(sc.delta) > 0 {
		if s, ok := sc.delta[name]; ok {
			return s
		}
	}
	return sc.base.lookup(name)
}

// with returns the scope after an edit.
func (sc *scope) with(removed, added []*Stmt) scope {
	if len(removed)+len(added) == 0 {
		return *sc
	}
	next := scope{base: sc.base, delta: make(map[string]*Stmt, len(sc.delta)+len(added))}
	maps.Copy(next.delta, sc.delta)
	isGone := make(map[*Stmt]bool, len(removed))
	for _, s := range removed {
		isGone[s] = true
		next.remove(s)
	}
	for _, s := range slices.Concat(sc.duplicates, added) {
		if s.Name != "" && !isGone[s] {
			next.add(s)
		}
	}
	if len(next.delta) > maxDelta {
		next.fold()
	}
	return next
}

func (sc *scope) remove(s *Stmt) {
	switch {
	case sc.lookup(s.Name) != s:
	case sc.base.lookup(s.Name) == nil: // such as each prefix of a name that is being typed
		delete(sc.delta, s.Name)
	default:
		sc.delta[s.Name] = nil
	}
}

func (sc *scope) add(s *Stmt) {
	switch other := sc.lookup(s.Name); {
	case other == nil:
		sc.delta[s.Name] = s
	case s.order < other.order:
		sc.delta[s.Name] = s
		sc.duplicates = append(sc.duplicates, other)
	default:
		sc.duplicates = append(sc.duplicates, s)
	}
}

func (sc *scope) fold() {
	current := slices.DeleteFunc(slices.Clone(sc.base.stmts), func(s *Stmt) bool {
		_, isChanged := sc.delta[s.Name]
		return isChanged || sc.base.lookup(s.Name) != s
	})
	for _, s := range sc.delta {
		if s != nil {
			current = append(current, s)
		}
	}
	sc.base, _ = newNameTable(current)
	sc.delta = nil
}
