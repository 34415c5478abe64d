package analysis

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// A node is the result of a step, or one of its operands, in one calling context.
type node struct {
	event
	position int // result, or a position in Args
}

const result = -1

// maxTraced bounds one search of the flow graph.
const maxTraced = 1 << 17

func (n node) held() *value {
	if n.position == result {
		return n.value()
	}
	return n.frame.operand(n.step(), n.position)
}

// sources returns the nodes whose handles flow directly into n.
func (r *resolver) sources(n node) (sources []node) {
	s, f := n.step(), n.frame
	switch {
	case n.position != result:
		if definition := f.plan.operand(s, n.position); definition >= 0 {
			sources = append(sources, node{event{f, definition}, result})
		}
	case s.stmt.Op == ir.Param:
		for _, site := range f.callers {
			if call := (event{site.caller, site.step}); int(n.index)+1 < len(call.stmt().Args) {
				sources = append(sources, node{call, int(n.index) + 1})
			}
		}
	case f.writers[n.index] != nil:
		for _, writer := range f.writers[n.index] {
			for e := range r.events(writer) {
				sources = append(sources, node{e, 0})
			}
		}
	case f.calls[n.index] != nil:
		callee := f.calls[n.index].callee
		for _, block := range callee.plan.blocks {
			if last := (event{callee, block.end - 1}); block.start < block.end && last.stmt().Op == ir.Ret && len(last.stmt().Args) > 0 {
				sources = append(sources, node{last, 0})
			}
		}
	default:
		for position := range s.stmt.Args {
			if definition := f.plan.operand(s, position); definition >= 0 {
				sources = append(sources, node{event{f, definition}, result})
			}
		}
	}
	return sources
}

// walkBack searches from the starts towards creation calls, through nodes that hold a wanted target.
// It calls found for each creation call, nearest first, until that returns false.
func (r *resolver) walkBack(starts []node, wanted func(Target) bool, found func(last node, cameFrom map[node]node) bool) {
	cameFrom := map[node]node{}
	var queue []node
	visit := func(n, from node) {
		holds := false
		n.held().eachTarget(func(t Target) { holds = holds || wanted(t) })
		if _, seen := cameFrom[n]; holds && !seen {
			cameFrom[n], queue = from, append(queue, n)
		}
	}
	for _, n := range starts {
		visit(n, node{})
	}
	for ; len(queue) > 0 && len(cameFrom) < maxTraced; queue = queue[1:] {
		n := queue[0]
		if c := n.step().callee; n.position == result && c != nil && c.role.creates() {
			if !found(n, cameFrom) {
				return
			}
			continue
		}
		for _, source := range r.sources(n) {
			visit(source, n)
		}
	}
}

func (r *resolver) resultsOf(s *ir.Stmt) (nodes []node) {
	for e := range r.events(s) {
		nodes = append(nodes, node{e, result})
	}
	return nodes
}

// Trace returns the statements by which a target comes to the handle that s defines, from s back to the creation call.
func (a *Result) Trace(s *ir.Stmt, t Target) (path []*ir.Stmt) {
	a.r.walkBack(a.r.resultsOf(s), t.sameElement, func(last node, cameFrom map[node]node) bool {
		for n := last; n.frame != nil; n = cameFrom[n] {
			path = append(path, n.stmt())
		}
		return false
	})
	if slices.Reverse(path); path == nil && t.Creation != nil { // as for a cbuffer member, which no instruction ties to its handle
		return []*ir.Stmt{s, t.Creation}
	}
	return slices.Compact(path)
}

// CreationsOf returns the creation calls of the handle that s defines, in source order.
func (a *Result) CreationsOf(s *ir.Stmt) (calls []*ir.Stmt) {
	a.r.walkBack(a.r.resultsOf(s), func(Target) bool { return true }, func(last node, _ map[node]node) bool {
		calls = append(calls, last.stmt())
		return true
	})
	reach, _ := a.ReachOf(s)
	for _, t := range reach.Targets {
		if t.Creation != nil {
			calls = append(calls, t.Creation)
		} else if t.Resource.Creation != nil {
			calls = append(calls, t.Resource.Creation)
		}
	}
	slices.SortFunc(calls, ir.Compare)
	return slices.Compact(calls)
}

// mergeBefore returns the nearest statement at which different resources come together on their way to n.
func (r *resolver) mergeBefore(n node) *ir.Stmt {
	for range 256 {
		sources := slices.DeleteFunc(r.sources(n), func(source node) bool { return !source.held().refers() })
		if len(sources) == 0 || slices.ContainsFunc(sources, func(source node) bool { return len(source.held().targets) < len(n.held().targets) }) {
			break
		}
		n = sources[0]
	}
	return n.stmt()
}

// An operandSite is one operand of one statement.
type operandSite struct {
	stmt     *ir.Stmt
	position int
}

func (o operandSite) value() *ir.Value { return &o.stmt.Args[o.position] }

// suppliers returns where an integer operand is really written: in unoptimised IR that is in the calls of the helper that holds it.
func (r *resolver) suppliers(n node) (sites []operandSite) {
	seen := map[node]bool{}
	for pending := []node{n}; len(pending) > 0; pending = pending[1:] {
		n := pending[0]
		if seen[n] {
			continue
		}
		seen[n] = true
		param := n.frame.plan.paramBehind(n.step(), n.position)
		if param < 0 || len(n.frame.callers) == 0 {
			sites = append(sites, operandSite{n.stmt(), n.position})
		} else {
			pending = append(pending, r.sources(node{event{n.frame, param}, result})...)
		}
	}
	return sites
}

// paramBehind returns the parameter that an operand is, directly or by way of the variable that Clang spills it to; or -1.
func (p *plan) paramBehind(s *step, position int) int32 {
	definition := p.operand(s, position)
	if definition >= 0 && p.steps[definition].stmt.Op == ir.Load {
		variable, stored := p.operand(p.steps[definition], 0), []int32{}
		for i := range p.steps {
			if store := p.steps[i]; store.stmt.Op == ir.Store && variable >= 0 && p.operand(store, 1) == variable {
				stored = append(stored, p.operand(store, 0))
			}
		}
		if definition = -1; len(stored) == 1 {
			definition = stored[0]
		}
	}
	if definition < 0 || p.steps[definition].stmt.Op != ir.Param {
		return -1
	}
	return definition
}

// DeclaringCall returns the call that states the resource's registers or order: its creation call, or a call of the helper that holds that.
func (a *Result) DeclaringCall(resource *Resource) *ir.Stmt { return a.r.declaringCall(resource) }

func (r *resolver) declaringCall(resource *Resource) *ir.Stmt {
	if resource.Record != nil || resource.Creation == nil {
		return resource.Definition()
	}
	for e := range r.events(resource.Creation) {
		if targets := e.value().targets; len(targets) > 0 && targets[0].Resource == resource {
			if sites := r.suppliers(node{e, 2}); len(sites) > 0 {
				return sites[0].stmt
			}
		}
	}
	return resource.Creation
}
