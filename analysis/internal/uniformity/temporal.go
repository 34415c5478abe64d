package uniformity

import "dxil-lsp/internal/cfg"

// seenFrom returns a node as a later block sees it. A value that is uniform on each trip of a loop still varies
// after it, if it changes from trip to trip and lanes leave on different ones: temporal divergence.
func (a *Analysis) seenFrom(user site, n *node) *node {
	if n == nil || n.block == user.block {
		return n
	}
	f, seen := user.controlFlow(), n
	for l := f.loops[n.block]; l != nil && !a.contains(f, l, user.block); l = l.parent {
		temporal := a.bothOf(user, a.departure(user, l), a.probe(n, user.context, l))
		seen = a.anyOf(user, Step{}, seen, temporal)
	}
	return seen
}

type departureKey struct {
	user site
	loop *loop
}

// The outcomes of a trip.
const (
	goesRound = "round"
	leaves    = "leaves"
)

// departure returns the node that varies if lanes on their way to a block can leave a loop on different trips.
func (a *Analysis) departure(user site, l *loop) *node {
	return a.shared(departureKey{user, l}, site{user.context, l.header}, func(n *node) {
		f := user.controlFlow()
		outcomes := map[cfg.Edge]outcome{}
		for _, edge := range a.exitsTowards(f, l, user.block) {
			outcomes[edge] = leaves
		}
		for _, pred := range f.preds(l.header) {
			if f.isBackEdge(pred, l.header) {
				outcomes[cfg.Edge{From: pred, To: l.header}] = goesRound
			}
		}
		a.dependOnBranches(n, LoopExit, outcomes, l.header)
	})
}

// exitsTowards returns the edges out of a loop from which a block can be reached.
func (a *Analysis) exitsTowards(f *flow, l *loop, block int) (exits []cfg.Edge) {
	seen := map[int]bool{block: true}
	for pending := []int{block}; len(pending) > 0 && a.spend(2); pending = pending[1:] {
		for _, pred := range f.preds(pending[0]) {
			if a.contains(f, l, pred) {
				exits = append(exits, cfg.Edge{From: pred, To: pending[0]})
			} else if !seen[pred] && f.rank[pred] > f.rank[l.header] {
				seen[pred] = true
				pending = append(pending, pred)
			}
		}
	}
	return exits
}

type probeKey struct {
	node    *node
	context *context
	loop    *loop
}

// probe returns a node that varies if target can change from one trip of a loop to the next.
func (a *Analysis) probe(target *node, c *context, l *loop) *node {
	if target.isProbe || !a.isInside(target.site, c, l) {
		return nil
	}
	n := a.shared(probeKey{target, c, l}, target.site, func(n *node) {
		target.ensureExpanded()
		if target.carriedBy == l || target.readsAllLanes {
			a.setVarying(n, nil)
			return
		}
		for _, input := range target.inputs {
			a.link(n, a.probe(input, c, l))
		}
	})
	if n != nil {
		n.isProbe = true
	}
	return n
}

// isInside reports whether a site is in a loop of a context, or in a function that the loop calls.
func (a *Analysis) isInside(s site, c *context, l *loop) bool {
	for s.context != c && s.caller != nil {
		s = s.caller.at(s.call)
	}
	return s.context == c && a.contains(c.controlFlow(), l, s.block)
}
