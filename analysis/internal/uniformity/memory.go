package uniformity

import (
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

type memoryKey struct {
	context  *context
	location location
	version  version
}

// read returns the node of the bytes that s reads through a pointer.
func (a *Analysis) read(at site, s *ir.Stmt, pointer *ir.Value, part span) *node {
	address := a.anyOf(at, Step{Load, s}, a.use(at, pointer, whole))
	return a.anyOf(at, Step{}, address, a.contents(at, s, a.placeOf(at.function, pointer).locate(part)))
}

// contents returns the node of a location just before s.
func (a *Analysis) contents(at site, s *ir.Stmt, l location) *node {
	if l.object == nil {
		return nil
	}
	return a.seenFrom(at, a.memory(at.context, l, a.versionBefore(at.function, l, s)))
}

func (a *Analysis) memory(c *context, l location, v version) *node {
	if v == initial && l.object.Op == ir.Alloca {
		return nil
	}
	return a.shared(memoryKey{c, l, v}, site{c, v.block}, func(n *node) {
		switch {
		case v.write != nil:
			a.expandWrite(n, l, v.write)
		case v == initial:
			a.expandInitial(n, l)
		default:
			a.expandMerge(n, l)
		}
	})
}

// expandInitial leaves a function for its callers. The parameters of an entry point are its ray's payload and
// attributes.
func (a *Analysis) expandInitial(n *node, l location) {
	isParam := l.object.Op == ir.Param
	if isParam && len(a.ownEntries(n.function)) > 0 && a.inEveryEntry(n.context, tracesRays) {
		a.makeSource(n, l.object)
		return
	}
	n.joinsCallers = n.call == nil
	for _, from := range a.callers(n.context) {
		passed := l
		if isParam {
			passed = a.placeOf(from.function, from.argument(n.function, l.object)).locate(l.span)
		}
		a.link(n, a.contents(from.at(from.stmt), from.stmt, passed))
	}
}

func tracesRays(e dxil.Entry) bool {
	switch e.Stage {
	case dxil.AnyHit, dxil.ClosestHit, dxil.Miss, dxil.Callable:
		return true
	}
	return false
}

func (a *Analysis) expandMerge(n *node, l location) {
	var arrivals []arrival
	for _, pred := range n.controlFlow().preds(n.block) {
		v := a.versionBefore(n.function, l, n.terminator(pred))
		held := a.seenFrom(n.site, a.memory(n.context, l, v))
		arrivals = append(arrivals, arrival{pred, a.outcomeOfVersion(n.function, l, v), held})
	}
	a.merge(n, arrivals)
}

func (a *Analysis) expandWrite(n *node, l location, w *write) {
	a.link(n, a.anyOf(n.site, Step{Store, w.stmt}, a.use(n.site, w.pointer, whole)))
	survivors := l.without(w.bytes)
	if w.inner == nil {
		a.link(n, a.written(n.site, w, w.place.partOf(l.span, w.bytes.size)))
	} else if callee := a.enter(n.context, w.stmt); callee != nil {
		exit := version{nil, callee.controlFlow().exit}
		a.link(n, a.memory(callee, location{w.inner, w.place.partOf(l.span, unbounded)}, exit))
		if w.place.stride == 0 {
			survivors = nil // what the callee leaves alone comes through it
		} else {
			survivors = []span{l.span}
		}
	}
	for _, rest := range survivors {
		a.link(n, a.contents(n.site, w.stmt, location{l.object, rest}))
	}
}

// written returns the node of part of what a store, a copy or a function without a body writes.
func (a *Analysis) written(at site, w *write, part span) *node {
	s := w.stmt
	if s.Op == ir.Store {
		return a.anyOf(at, Step{Store, s}, a.use(at, &s.Args[0], part))
	}
	call := dxil.CallOf(s)
	switch {
	case call.Role == dxil.Copies:
		return a.read(at, s, call.Operand("source"), part)
	case call.Op != nil:
		payload := &node{site: at} // as TraceRay fills it
		a.makeSource(payload, s)
		return payload
	}
	return nil
}
