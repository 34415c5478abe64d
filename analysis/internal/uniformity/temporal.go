package uniformity

import (
	"fmt"

	"dxil-lsp/internal/cfg"
)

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
	context *context
	loop    *loop
	exits   string // the blocks that lanes leave to
}

// The outcomes of a trip.
const (
	goesRound = "round"
	leaves    = "leaves"
)

// departure returns the node that varies if lanes on their way to a block can leave a loop on different trips.
func (a *Analysis) departure(user site, l *loop) *node {
	f := user.controlFlow()
	targets := a.exitsTowards(f, l, user.block)
	return a.shared(departureKey{user.context, l, fmt.Sprint(targets)}, site{user.context, l.header}, func(n *node) {
		outcomes := map[cfg.Edge]outcome{}
		for _, target := range append(targets, l.header) {
			for _, pred := range f.preds(target) {
				edge := cfg.Edge{From: pred, To: target}
				switch {
				case !a.contains(f, l, pred):
				case target == l.header:
					outcomes[edge] = goesRound
				default:
					outcomes[edge] = leaves
				}
			}
		}
		a.dependOnBranches(n, LoopExit, outcomes, l.header)
	})
}

// exitsTowards returns the blocks just outside a loop from which a block can be reached.
func (a *Analysis) exitsTowards(f *flow, l *loop, block int) (targets []int) {
	var reaching map[int]bool
	for _, target := range a.exitsOf(f, l) {
		leadsThere := block != f.exit && f.dominators.Dominates(target, block)
		isDeadEnd := len(f.graph.Succs(target)) == 0 && block != f.exit
		if !leadsThere && !isDeadEnd {
			if reaching == nil {
				reaching = a.blocksBetween(f, l, block)
			}
			leadsThere = reaching[target]
		}
		if a.spend(1) && leadsThere {
			targets = append(targets, target)
		}
	}
	return targets
}

// exitsOf returns the blocks outside a loop that it branches to. They are found for all loops at once.
func (a *Analysis) exitsOf(f *flow, l *loop) []int {
	if f.exits != nil {
		return f.exits[l]
	}
	f.exits = map[*loop][]int{}
	for _, target := range f.dominators.ReversePostorder() {
		for _, pred := range f.preds(target) {
			for left := f.loops[pred]; left != nil && !a.contains(f, left, target) && a.spend(1); left = left.parent {
				if !endsWith(f.exits[left], target) {
					f.exits[left] = append(f.exits[left], target)
				}
			}
		}
	}
	return f.exits[l]
}

// blocksBetween returns the blocks after a loop that lead to a block without entering the loop again.
func (a *Analysis) blocksBetween(f *flow, l *loop, block int) map[int]bool {
	seen := map[int]bool{block: true}
	for pending := []int{block}; len(pending) > 0 && a.spend(2); pending = pending[1:] {
		for _, pred := range f.preds(pending[0]) {
			if !seen[pred] && f.rank[pred] > f.rank[l.header] && !a.contains(f, l, pred) {
				seen[pred] = true
				pending = append(pending, pred)
			}
		}
	}
	return seen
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
