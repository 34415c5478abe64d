package uniformity

import (
	"cmp"
	"slices"

	"dxil-lsp/internal/cfg"
)

// An outcome is what a lane gets by taking an edge. Lanes with equal outcomes agree, whichever way they went.
// It is any comparable value; nil stands for an undefined value, which agrees with all.
type outcome any

// An arrival is an edge into a merge, and what it brings.
type arrival struct {
	from    int
	outcome outcome
	value   *node
}

func (in arrival) differsFrom(other arrival) bool { return in.outcome != other.outcome }

// merge makes n the meeting of values at the start of its block. Besides those values, it depends on each branch
// that chooses between them: what LLVM's uniformity analysis calls sync dependence.
func (a *Analysis) merge(n *node, arrivals []arrival) {
	f := n.controlFlow()
	entering, returning := map[cfg.Edge]outcome{}, map[cfg.Edge]outcome{}
	for _, in := range arrivals {
		a.link(n, in.value)
		edges := entering
		if f.isBackEdge(in.from, n.block) {
			edges = returning
		}
		if f.isBackEdge(in.from, n.block) && slices.ContainsFunc(arrivals, in.differsFrom) {
			n.carriedBy = f.loops[n.block]
		}
		if in.outcome != nil {
			edges[cfg.Edge{From: in.from, To: n.block}] = in.outcome
		}
	}
	// Lanes that enter a loop never meet lanes that come round it, so each group is decided on its own.
	a.dependOnBranches(n, Branch, entering, a.firstDecider(f, n.block))
	a.dependOnBranches(n, Branch, returning, n.block)
}

// firstDecider returns the earliest block that can choose between the ways into a block: its dominator, or the
// header of a loop that lanes may go round before they get there.
func (a *Analysis) firstDecider(f *flow, block int) int {
	if block == f.exit || f.dominators.Parent(block) == cfg.None {
		return 0
	}
	first := f.dominators.Parent(block)
	for l := f.loops[first]; l != nil && !a.contains(f, l, block); l = l.parent {
		first = l.header
	}
	return first
}

func (a *Analysis) dependOnBranches(n *node, kind StepKind, outcomes map[cfg.Edge]outcome, first int) {
	for _, block := range a.deciders(n.controlFlow(), outcomes, first, n.block) {
		branch := n.terminator(block)
		at := site{n.context, block}
		a.link(n, a.anyOf(at, Step{kind, branch}, a.use(at, &branch.Args[0], whole)))
	}
}

// A decision is the outcome of a block whose successors have different outcomes.
type decision int

// deciders returns the blocks between first and goal whose branches choose between edges with different outcomes.
// Outcomes flow backwards from those edges. A branch does not decide if its sides agree, or if only one of them
// leads to any such edge, as in `if (varying) return;`.
func (a *Analysis) deciders(f *flow, outcomes map[cfg.Edge]outcome, first, goal int) (blocks []int) {
	if !differ(outcomes) {
		return nil
	}
	region := a.regionBefore(f, outcomes, first, goal)
	reached := make(map[int]outcome, len(region.blocks))
	for changed := true; changed && a.spend(len(region.blocks)); {
		changed = false
		for _, block := range region.blocks {
			if reached[block] == decision(block) {
				continue
			}
			next := region.outcomeOf(block, reached)
			changed = changed || next != reached[block]
			reached[block] = next
		}
	}
	for _, block := range region.blocks {
		if reached[block] == decision(block) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func differ(outcomes map[cfg.Edge]outcome) bool {
	var seen outcome
	for _, o := range outcomes {
		if seen != nil && o != seen {
			return true
		}
		seen = o
	}
	return false
}

// A region is the blocks that lead to some edges with outcomes.
type region struct {
	blocks   []int         // each after its successors, except around a loop
	succs    map[int][]int // within the region, or along one of the edges
	outcomes map[cfg.Edge]outcome
}

func (a *Analysis) regionBefore(f *flow, outcomes map[cfg.Edge]outcome, first, goal int) *region {
	r := &region{succs: map[int][]int{}, outcomes: outcomes}
	add := func(edge cfg.Edge) {
		if r.succs[edge.From] == nil {
			r.blocks = append(r.blocks, edge.From)
		}
		r.succs[edge.From] = append(r.succs[edge.From], edge.To)
	}
	for edge := range outcomes {
		add(edge)
	}
	for i := 0; i < len(r.blocks) && a.spend(4); i++ {
		block := r.blocks[i]
		for _, pred := range f.preds(block) {
			edge := cfg.Edge{From: pred, To: block}
			if outcomes[edge] == nil && a.staysInRegion(f, edge, first, goal) {
				add(edge)
			}
		}
	}
	slices.SortFunc(r.blocks, func(x, y int) int { return cmp.Compare(f.rank[y], f.rank[x]) })
	return r
}

// staysInRegion keeps a region from reaching back past its first block, or into an earlier trip of a loop around it.
func (a *Analysis) staysInRegion(f *flow, edge cfg.Edge, first, goal int) bool {
	if edge.To != first {
		return f.rank[edge.From] >= f.rank[first]
	}
	return f.isBackEdge(edge.From, first) && !a.contains(f, f.loops[first], goal)
}

func (r *region) outcomeOf(block int, reached map[int]outcome) (common outcome) {
	for _, succ := range r.succs[block] {
		next := r.outcomes[cfg.Edge{From: block, To: succ}]
		if next == nil {
			next = reached[succ]
		}
		if common != nil && next != nil && next != common {
			return decision(block)
		}
		if next != nil {
			common = next
		}
	}
	return common
}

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
