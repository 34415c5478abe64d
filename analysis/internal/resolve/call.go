package resolve

import (
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/ir"
)

func (f *frame) callFunction(i int32) *value {
	s := f.plan.Steps[i]
	args := make([]*value, len(s.Callee.Header.Params()))
	for position := range args {
		args[position] = f.operand(s, firstArgument+position)
	}
	made, result := f.enter(f.r.plans.Of(s.Callee.Header), args, i)
	if f.calls != nil {
		f.calls[i] = made
	}
	if result == nil {
		return nil
	}
	return asType(result, s.Type)
}

// A precision is how much a call tells its callee. Less is told as a function gathers too many contexts.
type precision struct {
	limit        resource.Limit // if set, constants are not told
	tellsNothing bool
}

// maxRecursion is how many calls of one function may be under way before their constants are dropped.
const maxRecursion = 8

func (r *resolver) precisionFor(callee *plan.Plan) precision {
	contexts := r.contextCount[callee]
	switch {
	case r.depth > resource.MaxCallDepth:
		return precision{resource.DepthLimit, true}
	case contexts > r.maxContexts || r.active[callee] > maxRecursion:
		return precision{resource.ContextLimit, contexts > 2*r.maxContexts}
	case r.budget < r.reserve:
		return precision{limit: resource.WorkLimit}
	}
	return precision{}
}

// enter runs a function for the given arguments, or finds that it has run for the like, and applies its effects.
// The result is nil if it never returns.
func (f *frame) enter(callee *plan.Plan, args []*value, step int32) (*call, *value) {
	precision := f.r.precisionFor(callee)
	if precision.limit != resource.NoLimit {
		f.r.isReusable = false
	}
	if precision.tellsNothing {
		f.hide(args, f.r.footprintOf(callee), cutBy(precision.limit))
	}
	if precision.limit == resource.DepthLimit {
		f.noteLimit(precision.limit, step)
		return nil, cutBy(precision.limit)
	}
	context := newCallContext(f, callee, args, precision.limit)
	frame := f.r.frameFor(callee, context)
	made := &call{fact.Call{Step: step, Symbols: context.symbols}, frame}
	if frame.result == nil {
		return made, nil
	}
	return made, context.bringBack(frame, step)
}

// hide puts an unknown value in the place of each argument, and in all memory that a callee could reach.
func (f *frame) hide(args []*value, globals []objectID, unknown *value) {
	for i, arg := range args {
		f.replaceReachable(arg, unknown)
		args[i] = unknown
	}
	for _, id := range globals {
		f.replaceReachable(addressOf(id), unknown)
	}
}

type frameKey struct {
	header  *ir.Stmt
	context string
}

// frameFor returns the frame of a function in a context: an earlier one, a repaired one, or a new one.
func (r *resolver) frameFor(p *plan.Plan, c *callContext) *frame {
	if f := r.frames[frameKey{p.Header, string(c.key)}]; f != nil {
		if f.isRunning {
			f.isReentered, r.isReusable = true, false
		}
		return f
	}
	key := frameKey{p.Header, string(c.key)}
	r.contextCount[p]++
	r.active[p]++
	r.depth++
	defer func() {
		r.active[p]--
		r.depth--
	}()
	if f := r.repairable[key]; f != nil {
		delete(r.repairable, key)
		if f.repair(p) {
			r.remember(key, f)
			return f
		}
	}
	f := &frame{r: r, plan: p, entry: c.memory, firstAlloca: c.nextObject, isRunning: true}
	r.remember(key, f)
	r.runToStability(f, c)
	f.isRunning, f.memory = false, nil
	return f
}

func (r *resolver) remember(key frameKey, f *frame) {
	r.frames[key] = f
	r.frameLog = append(r.frameLog, key)
}

// maxRounds bounds how often a recursive function is run again on its own result.
const maxRounds = 16

// runToStability runs a frame once or, if it calls itself, until its result and effects stop growing.
func (r *resolver) runToStability(f *frame, c *callContext) {
	mark := len(r.frameLog)
	for round := 0; ; round++ {
		assumedResult, assumedExit := f.result, f.exit
		f.run(c.args)
		if !f.isReentered {
			return
		}
		if assumedResult != nil && f.result != nil {
			f.result = join(assumedResult, f.result)
			f.exit = f.joinMemory(assumedExit, f.exit)
		}
		sameEffects := assumedResult == nil || c.sameEffects(assumedExit, f.exit)
		if f.result.equal(assumedResult) && sameEffects || round == maxRounds {
			return
		}
		// The frames since mark rest on a result that has turned out too small.
		for _, stale := range r.frameLog[mark:] {
			delete(r.frames, stale)
		}
		r.frameLog = r.frameLog[:mark]
	}
}

// footprintOf returns the global variables that a function or its callees mention.
func (r *resolver) footprintOf(root *plan.Plan) []objectID {
	if footprint, ok := r.footprints[root.Header]; ok || r.variableCount == 0 {
		return footprint
	}
	var footprint []objectID
	seen := map[*ir.Stmt]bool{root.Header: true}
	for pending := []*plan.Plan{root}; len(pending) > 0; pending = pending[1:] {
		p := pending[0]
		r.spend(1)
		if known, ok := r.footprints[p.Header]; ok {
			footprint = append(footprint, known...)
			continue
		}
		footprint = r.appendVariables(footprint, p.Globals)
		for _, header := range p.Callees {
			if !seen[header] {
				seen[header] = true
				pending = append(pending, r.plans.Of(header))
			}
		}
	}
	slices.Sort(footprint)
	r.footprints[root.Header] = slices.Compact(footprint)
	return r.footprints[root.Header]
}

func (r *resolver) appendVariables(variables []objectID, names []string) []objectID {
	for _, name := range names {
		address := r.addresses[name]
		if address != nil && len(address.places) > 0 && !r.isConstant(address.places[0].object) {
			variables = append(variables, address.places[0].object)
		}
	}
	return variables
}
