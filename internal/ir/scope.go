package ir

import (
	"maps"
	"slices"
)

// A scope maps names to their first definitions. Versions share base, and each has its own small delta,
// so that an edit costs in proportion to what it changes.
type scope struct {
	base       map[string]*Stmt
	delta      map[string]*Stmt // nil hides a name of base
	duplicates []*Stmt          // later definitions of a name
}

// maxDelta is the size at which a delta is folded into a new base.
const maxDelta = 512

func newScope(lists ...[]*Stmt) scope {
	size := 0
	for _, list := range lists {
		size += len(list)
	}
	sc := scope{base: make(map[string]*Stmt, size)}
	count := 0
	// Backwards, so that the first definition wins without a look-up for each.
	for _, list := range slices.Backward(lists) {
		for _, s := range slices.Backward(list) {
			if s.Name != "" {
				sc.base[s.Name] = s
				count++
			}
		}
	}
	if count > len(sc.base) {
		for _, s := range slices.Concat(lists...) {
			if s.Name != "" && sc.base[s.Name] != s {
				sc.duplicates = append(sc.duplicates, s)
			}
		}
	}
	return sc
}

func (sc *scope) lookup(name string) *Stmt {
	if len(sc.delta) > 0 {
		if s, ok := sc.delta[name]; ok {
			return s
		}
	}
	return sc.base[name]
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
		next.base = maps.Clone(sc.base)
		maps.Copy(next.base, next.delta)
		maps.DeleteFunc(next.base, func(_ string, s *Stmt) bool { return s == nil })
		next.delta = nil
	}
	return next
}
