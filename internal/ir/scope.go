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
	next := scope{base: sc.base, delta: map[string]*Stmt{}}
	maps.Copy(next.delta, sc.delta)
	gone := make(map[*Stmt]bool, len(removed))
	for _, s := range removed {
		if gone[s] = true; next.lookup(s.Name) == s {
			next.delta[s.Name] = nil
		}
	}
	for _, s := range slices.Concat(sc.duplicates, added) {
		if s.Name == "" || gone[s] {
			continue
		}
		other := next.lookup(s.Name)
		if other == nil || s.order < other.order {
			next.delta[s.Name], s = s, other
		}
		if s != nil {
			next.duplicates = append(next.duplicates, s)
		}
	}
	if len(next.delta) > maxDelta {
		next.fold()
	}
	return next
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
