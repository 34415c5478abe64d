package analysis

import (
	"cmp"
	"iter"
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// events yields a statement in each context in which it is analysed.
func (r *resolver) events(s *ir.Stmt) iter.Seq[event] {
	return func(yield func(event) bool) {
		fn := r.m.FunctionOf(s)
		if fn == nil {
			return
		}
		index, frames := r.plans[fn.Header].stepOf(s), r.framesOf[fn.Header]
		if index < 0 {
			return
		}
		// Contexts in which a constant branch avoids the statement say nothing of it, unless all do.
		isReached := func(f *frame) bool { return f.reached(f.plan.steps[index]) }
		someReach := slices.ContainsFunc(frames, isReached)
		for _, f := range frames {
			if (!someReach || isReached(f)) && !yield(event{f, index}) {
				return
			}
		}
	}
}

// isHandle reports whether the event's result is a handle or a pointer into a resource.
func (e event) isHandle() bool {
	s, v := e.step(), e.value()
	return dxil.IsHandle(s.typ) || v.intoResource || len(v.targets) > 0 && s.typ.Kind != ir.KindInt
}

// ReachOf returns what the value that s defines refers to, if it is a handle or a pointer into a resource.
func (a *Result) ReachOf(s *ir.Stmt) (reach Reach, ok bool) {
	if s.Op == ir.GlobalVar {
		return a.reachOfGlobal(s)
	}
	for e := range a.r.events(s) {
		if e.isHandle() {
			ok = true
			reach.add(e.value())
		}
	}
	reach.sort()
	return reach, ok
}

// reachOfGlobal knows the globals that stand for a resource: in a library, or as a cbuffer's handle or member.
func (a *Result) reachOfGlobal(s *ir.Stmt) (reach Reach, ok bool) {
	v := a.r.addresses[s.Name]
	if i := slices.IndexFunc(a.r.cbufferMembers, func(m CBufferMember) bool { return m.Handle == s.Name }); i >= 0 {
		v = a.r.addresses[a.r.cbufferMembers[i].Global]
	}
	if v == nil || len(v.targets) == 0 {
		return reach, false
	}
	reach.add(v)
	return reach, true
}

// ReachOfOperand returns what the operand at a position of s.Args refers to.
func (a *Result) ReachOfOperand(s *ir.Stmt, position int) (reach Reach) {
	for e := range a.r.events(s) {
		reach.add(e.frame.operand(e.step(), position))
	}
	reach.sort()
	return reach
}

// A Handle is a value that is a handle or a pointer into a resource.
type Handle struct {
	Function *ir.Function
	Stmt     *ir.Stmt
	Reach
	Key string // equal for two handles exactly when they are provably one resource; "" if there is no one target
}

// Handles returns every handle in source order.
func (a *Result) Handles() (handles []Handle) {
	keys := newKeyMaker(a.r)
	for _, fn := range a.Module.Functions {
		for _, s := range a.r.plans[fn.Header].steps {
			if s.typ.Kind == ir.KindPointer || s.typ.Kind == ir.KindTarget || s.typ.Kind == ir.KindNamed {
				if reach, ok := a.ReachOf(s.stmt); ok {
					handles = append(handles, Handle{fn, s.stmt, reach, keys.keyOf(s.stmt)})
				}
			}
		}
	}
	return handles
}

// An Access is one handle operand of an instruction that reads, writes, samples or queries a resource.
type Access struct {
	Stmt    *ir.Stmt
	Operand int // the position in Stmt.Args
	Kind    dxil.Access
	Reach
}

// Accesses returns the accesses of reachable code in source order.
func (a *Result) Accesses() (accesses []Access) {
	uses := slices.Clone(a.r.uses)
	slices.SortStableFunc(uses, func(x, y use) int {
		return cmp.Or(ir.Compare(x.event().stmt(), y.event().stmt()), cmp.Compare(x.position, y.position))
	})
	for _, u := range uses {
		s, last := u.event().stmt(), len(accesses)-1
		if last < 0 || accesses[last].Stmt != s || accesses[last].Operand != int(u.position) {
			accesses, last = append(accesses, Access{Stmt: s, Operand: int(u.position), Kind: u.access}), last+1
		}
		accesses[last].add(u.handle)
	}
	for i := range accesses {
		accesses[i].sort()
	}
	return accesses
}

// AccessBy returns the first resource that a load, store or call touches, whether or not it is reachable.
func (a *Result) AccessBy(s *ir.Stmt) (Access, bool) {
	for e := range a.r.events(s) {
		if c := e.step().callee; c != nil && c.role != accesses && c.role != copies && c.role != fills {
			break
		} else if c == nil && (s.Op < ir.Load || s.Op > ir.CmpXchg || s.Op == ir.GetElementPtr) {
			break
		}
		for position, arg := range s.Args {
			if !refersByType(arg.Type) || s.Op == ir.Store && position == 0 {
				continue
			}
			reach := a.ReachOfOperand(s, position)
			if dxil.IsHandle(arg.Type) || len(reach.Targets) > 0 && reach.Targets[0].Resource.Symbol == "" {
				return Access{Stmt: s, Operand: position, Reach: reach}, true
			}
		}
		break
	}
	return Access{}, false
}

// A Passing is what one call makes of a handle inside the function that it calls.
type Passing struct {
	Call *ir.Stmt
	Reach
}

// Passings splits the reach of a handle in a helper by the call that leads there, in source order.
func (a *Result) Passings(s *ir.Stmt) (passings []Passing) {
	byCall := map[*ir.Stmt]*Reach{}
	for e := range a.r.events(s) {
		for _, site := range e.frame.callers {
			call := event{site.caller, site.step}.stmt()
			if byCall[call] == nil {
				byCall[call] = new(Reach)
			}
			byCall[call].add(e.value())
		}
	}
	for call, reach := range byCall {
		reach.sort()
		passings = append(passings, Passing{call, *reach})
	}
	slices.SortFunc(passings, func(x, y Passing) int { return ir.Compare(x.Call, y.Call) })
	return passings
}

// ViewOf returns what a later annotation says of a handle that has no properties yet, or nil.
func (a *Result) ViewOf(t Target) *Shape {
	var view *Shape
	for _, e := range a.r.annotations {
		for _, annotated := range e.value().targets {
			if annotated.Creation == t.Creation && annotated.view != nil {
				if view != nil && view != annotated.view {
					return nil
				}
				view = annotated.view
			}
		}
	}
	return view
}

// As returns the target with the given shape.
func (t Target) As(view *Shape) Target {
	t.view = view
	return t
}
