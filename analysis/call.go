package analysis

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A callSite is one call from one frame.
type callSite struct {
	caller, callee *frame
	step           int32
	symbols        []int64 // the caller's names for the symbols that it passed
}

func (f *frame) call(i int32) *value {
	s := f.plan.steps[i]
	switch c := s.callee; c.role {
	case annotates:
		return f.annotate(s)
	case marks:
		n := f.number(s, 1)
		n.marked = true
		return &value{number: n}
	case forwards:
		return f.forward(s)
	case copies, fills:
		f.copyMemory(s)
		return opaque
	case hasBody:
		args := make([]*value, len(c.header.Params()))
		for position := range args {
			args[position] = f.operand(s, position+1)
		}
		site, result := f.enter(f.r.plans[c.header], args, i)
		if put(&f.calls, i, site); result != nil {
			result = asType(result, s.typ)
		}
		return result
	case isExternal:
		for position := range s.stmt.CallArgs() {
			f.forget(f.operand(s, position+1))
		}
		return f.passedThrough(s)
	case computes, accesses:
		switch {
		case c.op != nil && c.op.Variance != dxil.FollowsOperands:
			return opaqueFrom(number{varying: c.op.Variance == dxil.Varying})
		case c.op == nil && dxil.IsHandle(s.typ):
			return f.passedThrough(s)
		}
		return opaqueFrom(f.taintOfOperands(s))
	}
	return f.create(s)
}

func (f *frame) forward(s *step) *value {
	v := f.operand(s, 1)
	if s.typ.Kind != ir.KindPointer || !s.callee.isShader {
		return v
	}
	if index := f.number(s, 2); index.varying || len(v.targets) == 0 {
		v = new(*v)
		v.number, v.intoResource = number{kind: anyNumber, varying: index.varying}, len(v.targets) == 0
	}
	return v
}

// passedThrough takes a function without a body to return one of its arguments of the same handle type, as LLVM's findByUse does.
func (f *frame) passedThrough(s *step) (v *value) {
	for position, arg := range s.stmt.CallArgs() {
		if arg.Type == s.typ && dxil.IsHandle(s.typ) {
			v = join(v, f.operand(s, position+1))
		}
	}
	if v == nil {
		return opaque
	}
	return v
}

func (f *frame) copyMemory(s *step) {
	destination, size := f.operand(s, 1), f.number(s, 3)
	switch {
	case len(destination.places) == 0 && len(destination.targets) > 0 || size.kind == constant && size.n <= 0:
	case size.kind != constant || size.n > 1<<32:
		f.forget(destination)
		f.forget(f.operand(s, 2))
	case s.callee.role == copies:
		f.write(destination, f.read(f.operand(s, 2), size.n))
	case f.number(s, 2) == constantNumber(0):
		f.write(destination, filled(size.n, zero))
	default:
		f.write(destination, filled(size.n, opaque))
	}
}

// How much a call tells its callee. Less is told as a function gathers too many contexts.
type precision uint8

const (
	tellsAll precision = iota
	tellsNoNumbers
	tellsNothing
)

// maxCallDepth bounds the resolver's own stack.
const maxCallDepth = 4096

func (r *resolver) precisionFor(callee *plan) precision {
	switch contexts := r.contextCount[callee]; {
	case contexts > 2*r.maxContexts || r.depth > maxCallDepth:
		return tellsNothing
	case contexts > r.maxContexts || r.active[callee] > 8 || r.budget < r.reserve:
		return tellsNoNumbers
	}
	return tellsAll
}

// enter runs a function for the given arguments, or finds that it has run for the like, and applies its effects.
func (f *frame) enter(callee *plan, args []*value, step int32) (*callSite, *value) {
	precision := f.r.precisionFor(callee)
	if precision == tellsNothing {
		for i, arg := range args {
			f.forget(arg)
			args[i] = opaque
		}
		for _, id := range f.r.footprintOf(callee) {
			f.forget(addressOf(id))
		}
		if f.r.depth > maxCallDepth {
			return nil, opaque
		}
	}
	context := newContext(f, callee, args, precision)
	frame := f.r.frameFor(callee, context)
	site := &callSite{caller: f, callee: frame, step: step, symbols: context.symbols}
	if frame.result == nil {
		return site, nil
	}
	return site, context.bringBack(frame, step)
}

// maxRounds bounds how often a recursive function is run again on its own result.
const maxRounds = 16

func (r *resolver) frameFor(p *plan, c *callContext) *frame {
	key := frameKey{p, string(c.key)}
	if f := r.frames[key]; f != nil {
		f.reentered = f.reentered || f.running
		return f
	}
	f := &frame{r: r, plan: p, entry: c.memory, firstAlloca: c.nextObject, running: true}
	r.frames[key], r.frameLog = f, append(r.frameLog, key)
	r.contextCount[p]++
	r.active[p]++
	r.depth++
	for mark, round := len(r.frameLog), 0; ; round++ {
		result, exit := f.result, f.exit
		if f.run(c.args); !f.reentered {
			break
		}
		if result != nil && f.result != nil {
			f.result, f.exit = join(result, f.result), f.joinMemory(exit, f.exit)
		}
		if f.result.equal(result) && (result == nil || c.sameEffects(exit, f.exit)) || round == maxRounds {
			break
		}
		// The frames since mark rest on a result that has turned out too small.
		for _, stale := range r.frameLog[mark:] {
			delete(r.frames, stale)
		}
		r.frameLog = r.frameLog[:mark]
	}
	r.depth--
	r.active[p]--
	f.running, f.memory = false, nil
	return f
}

type frameKey struct {
	plan    *plan
	context string
}

// footprintOf returns the variables that a function or its callees mention.
func (r *resolver) footprintOf(root *plan) []objectID {
	if footprint, ok := r.footprints[root]; ok || r.variableCount == 0 {
		return footprint
	}
	var footprint []objectID
	seen := map[*plan]bool{root: true}
	for pending := []*plan{root}; len(pending) > 0; {
		p := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		r.spend(1)
		for _, name := range p.globals {
			if address := r.addresses[name]; address != nil && len(address.places) > 0 && !r.isConstant(address.places[0].object) {
				footprint = append(footprint, address.places[0].object)
			}
		}
		for _, header := range p.callees {
			if callee := r.plans[header]; !seen[callee] {
				seen[callee], pending = true, append(pending, callee)
			}
		}
	}
	slices.Sort(footprint)
	r.footprints[root] = slices.Compact(footprint)
	return r.footprints[root]
}
