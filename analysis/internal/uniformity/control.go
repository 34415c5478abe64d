package uniformity

import (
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

// deciders returns the blocks between first and goal whose branches choose between edges with different outcomes:
// those from which two disjoint paths lead to two outcomes. A branch does not decide if its sides meet again first,
// or if only one of them leads to any outcome, as in `if (varying) return;`.
//
// Such blocks are found as dominators are. In the graph that runs from a root to each outcome and then backwards
// through the blocks, nothing but the root dominates them.
func (a *Analysis) deciders(f *flow, outcomes map[cfg.Edge]outcome, first, goal int) (blocks []int) {
	if !differ(outcomes) {
		return nil
	}
	g := reversedGraph{ofBlock: map[int]int{}, ofOutcome: map[outcome]int{}}
	for edge, o := range outcomes {
		g.addEdge(g.outcomeVertex(o), edge.From)
	}
	for i := 0; i < len(g.blocks) && a.spend(4); i++ {
		block := g.blocks[i]
		for _, pred := range f.preds(block) {
			edge := cfg.Edge{From: pred, To: block}
			if outcomes[edge] == nil && a.staysInRegion(f, edge, first, goal) {
				g.addEdge(g.ofBlock[block], pred)
			}
		}
	}
	dominators := cfg.New(g.nextVertex(), g.edges).Dominators()
	for _, block := range g.blocks {
		if dominators.Parent(g.ofBlock[block]) == rootVertex {
			blocks = append(blocks, block)
		}
	}
	slices.Sort(blocks)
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

// A reversedGraph numbers outcomes and blocks as the vertices of one graph.
type reversedGraph struct {
	ofBlock   map[int]int
	ofOutcome map[outcome]int
	blocks    []int
	edges     []cfg.Edge
}

const rootVertex = 0

func (g *reversedGraph) nextVertex() int { return 1 + len(g.ofBlock) + len(g.ofOutcome) }

func (g *reversedGraph) outcomeVertex(o outcome) int {
	if g.ofOutcome[o] == rootVertex {
		g.ofOutcome[o] = g.nextVertex()
		g.edges = append(g.edges, cfg.Edge{From: rootVertex, To: g.ofOutcome[o]})
	}
	return g.ofOutcome[o]
}

func (g *reversedGraph) addEdge(vertex, block int) {
	if g.ofBlock[block] == rootVertex {
		g.ofBlock[block] = g.nextVertex()
		g.blocks = append(g.blocks, block)
	}
	g.edges = append(g.edges, cfg.Edge{From: vertex, To: g.ofBlock[block]})
}

// staysInRegion keeps the walk from going back past the first block, or into an earlier trip of a loop around goal.
func (a *Analysis) staysInRegion(f *flow, edge cfg.Edge, first, goal int) bool {
	if edge.To != first {
		return f.rank[edge.From] >= f.rank[first]
	}
	return f.isBackEdge(edge.From, first) && !a.contains(f, f.loops[first], goal)
}
