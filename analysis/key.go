package analysis

import (
	"fmt"
	"slices"

	"dxil-lsp/internal/ir"
)

// A keyMaker spells the identity of handles: the range, heap or global, and the index as a constant or as one SSA value.
type keyMaker struct {
	r       *resolver
	symbols map[frameSymbol]string
}

type frameSymbol struct {
	frame  *frame
	symbol int64
}

func newKeyMaker(r *resolver) *keyMaker { return &keyMaker{r, map[frameSymbol]string{}} }

func (k *keyMaker) keyOf(s *ir.Stmt) (key string) {
	for e := range k.r.events(s) {
		v := e.value()
		if len(v.targets) == 0 || v.undefined || v.unknown {
			return ""
		}
		for _, t := range v.targets {
			index := k.spell(e.frame, t.index)
			next := t.Resource.rangeKey() + "[" + index + "]"
			if index == "" || key != "" && key != next {
				return ""
			}
			key = next
		}
	}
	return key
}

func (r *Resource) rangeKey() string {
	switch {
	case r.Heap:
		return r.unboundName()
	case r.Bound:
		return fmt.Sprintf("%s%d-%d,space%d", r.Class.Letter(), r.Lower, r.Upper(), r.Space)
	}
	return fmt.Sprintf("%s#%s%d", r.unboundName(), r.Class.IDPrefix(), r.ID)
}

// spell returns "" for a number without an identity.
func (k *keyMaker) spell(f *frame, n number) string {
	if n.kind == constant {
		return fmt.Sprint(n.n)
	} else if n.kind != symbol {
		return ""
	}
	id := frameSymbol{f, n.n}
	name, known := k.symbols[id]
	if !known {
		k.symbols[id] = "" // recursion may lead back here
		name = k.spellSymbol(f, n.n)
		k.symbols[id] = name
	}
	return name
}

func (k *keyMaker) spellSymbol(f *frame, id int64) string {
	fn := f.plan.fn
	if id < 0 {
		return k.spellPassed(f, id)
	}
	if int(id) < len(f.plan.steps) {
		return fn.Name() + ":" + fn.NameOf(f.plan.steps[id].stmt)
	}
	for d, derived := range f.symbols {
		switch {
		case derived != id:
		case d.call >= 0:
			return fmt.Sprintf("%s:call%d.%d", fn.Name(), d.call, d.ordinal)
		default:
			return fmt.Sprintf("%s+%s*%d", k.spell(f, d.sum), k.spell(f, d.term), d.scale)
		}
	}
	return ""
}

// spellPassed names a symbol as the callers do if they agree, and otherwise as the parameter that it came in by.
func (k *keyMaker) spellPassed(f *frame, id int64) string {
	var names []string
	for _, site := range f.callers {
		names = append(names, k.spell(site.caller, number{kind: symbol, n: site.symbols[-1-id]}))
	}
	if names = slices.Compact(names); len(names) == 1 && names[0] != "" {
		return names[0]
	}
	for i, param := range f.plan.fn.Header.Params() {
		if n := f.values[i].number; n.kind == symbol && n.n == id {
			return f.plan.fn.Name() + ":" + f.plan.fn.NameOf(param)
		}
	}
	return fmt.Sprintf("%s:passed%d", f.plan.fn.Name(), -id)
}

// Aliases returns the other handles of s's function that are provably the same resource as s, and those that may be.
// Each list holds at most limit, nearest the top first; the counts say how many there are.
func (a *Result) Aliases(s *ir.Stmt, limit int) (same, maybe AliasList) {
	reach, _ := a.ReachOf(s)
	fn := a.r.m.FunctionOf(s)
	if fn == nil || len(reach.Targets) == 0 {
		return same, maybe
	}
	keys := newKeyMaker(a.r)
	key, frames := keys.keyOf(s), a.r.framesOf[fn.Header]
	mayBeAt := func(step int32) bool {
		for _, f := range frames {
			for i := range f.values[step].targets {
				if reach.mayHold(&f.values[step].targets[i]) {
					return true
				}
			}
		}
		return false
	}
	plan := a.r.plans[fn.Header]
	own := frames[0].values[max(plan.stepOf(s), 0)]
	for _, i := range plan.handles {
		other := plan.steps[i]
		if !mayBeAt(i) || other.stmt == s {
			continue
		}
		if key != "" && (len(frames) == 1 && isPlainly(frames[0].values[i], own) || key == keys.keyOf(other.stmt)) {
			same.add(other.stmt, limit)
		} else {
			maybe.add(other.stmt, limit)
		}
	}
	return same, maybe
}

// isPlainly spares spelling a key for the commonest alias: the same element of the same resource, in the same frame.
func isPlainly(v, other *value) bool {
	return len(v.targets) == 1 && !v.undefined && !v.unknown &&
		v.targets[0].Resource == other.targets[0].Resource && v.targets[0].index == other.targets[0].index
}

// An AliasList is the first few of some handles.
type AliasList struct {
	First []*ir.Stmt
	Count int
}

func (l *AliasList) add(s *ir.Stmt, limit int) {
	if l.Count++; l.Count <= limit {
		l.First = append(l.First, s)
	}
}

func (r *Reach) mayHold(t *Target) bool {
	for i := range r.Targets {
		if own := &r.Targets[i]; own.Resource.SameRange(t.Resource) && (own.index.kind != constant || t.index.kind != constant || own.index.n == t.index.n) {
			return true
		}
	}
	return false
}
