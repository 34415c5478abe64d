// Package cfg holds control-flow graphs over numbered blocks, and finds their dominators.
package cfg

import (
	"slices"
	"sync"
)

// An Edge is one way from a block to another. A switch may have several between the same two.
type Edge struct{ From, To int }

// A Graph is immutable, and safe for concurrent use. Block 0 is its entry.
type Graph struct {
	succs, preds   adjacency
	dominators     func() *Tree
	postDominators func() *Tree
}

// New returns the graph of blocks numbered from 0 up to count.
func New(count int, edges []Edge) *Graph {
	g := &Graph{succs: newAdjacency(count, edges), preds: newAdjacency(count, reversed(edges))}
	g.dominators = sync.OnceValue(func() *Tree { return newTree(g, 0) })
	g.postDominators = sync.OnceValue(func() *Tree { return newTree(g.reversedFromExit(), count) })
	return g
}

// Len returns the number of blocks.
func (g *Graph) Len() int { return len(g.succs.starts) - 1 }

// Succs returns the target of each edge from a block, in the order given to [New].
func (g *Graph) Succs(block int) []int { return g.succs.of(block) }

// Preds returns the source of each edge to a block, in the order given to [New].
func (g *Graph) Preds(block int) []int { return g.preds.of(block) }

// Equal reports whether two graphs have the same blocks and edges.
func (g *Graph) Equal(other *Graph) bool {
	return slices.Equal(g.succs.starts, other.succs.starts) && slices.Equal(g.succs.ends, other.succs.ends)
}

// Dominators returns the dominator tree, which is computed once.
func (g *Graph) Dominators() *Tree { return g.dominators() }

// PostDominators returns the post-dominator tree, which is computed once. Its root is an extra block, numbered
// [Graph.Len], that follows every block without successors. A block that reaches none of those is not in the tree.
func (g *Graph) PostDominators() *Tree { return g.postDominators() }

func (g *Graph) reversedFromExit() *Graph {
	exit := g.Len()
	var edges []Edge
	for block := range g.Len() {
		if len(g.Succs(block)) == 0 {
			edges = append(edges, Edge{exit, block})
		}
		for _, next := range g.Succs(block) {
			edges = append(edges, Edge{next, block})
		}
	}
	return New(exit+1, edges)
}

func reversed(edges []Edge) []Edge {
	backward := make([]Edge, len(edges))
	for i, e := range edges {
		backward[i] = Edge{e.To, e.From}
	}
	return backward
}

// An adjacency holds the far ends of all edges in one list, grouped by their near ends.
type adjacency struct{ starts, ends []int }

func newAdjacency(count int, edges []Edge) adjacency {
	a := adjacency{starts: make([]int, count+1), ends: make([]int, len(edges))}
	for _, e := range edges {
		a.starts[e.From]++
	}
	for block := range count {
		a.starts[block+1] += a.starts[block]
	}
	for _, e := range slices.Backward(edges) { // each start moves down from the end of its group
		a.starts[e.From]--
		a.ends[a.starts[e.From]] = e.To
	}
	return a
}

func (a adjacency) of(block int) []int { return slices.Clip(a.ends[a.starts[block]:a.starts[block+1]]) }

// A search is the result of a depth-first search.
type search struct {
	preorder, postorder []int
	number, parent      []int // by block: its index in preorder, or None, and the block that it was reached from
}

func (a adjacency) depthFirst(root int) search {
	count := len(a.starts) - 1
	s := search{number: allNone(count), parent: allNone(count)}
	if count == 0 {
		return s
	}
	s.preorder = append(make([]int, 0, count), root)
	s.postorder = make([]int, 0, count)
	s.number[root] = 0
	nextEdge := slices.Clone(a.starts)
	for block := root; block != None; {
		if nextEdge[block] == a.starts[block+1] {
			s.postorder = append(s.postorder, block)
			block = s.parent[block]
			continue
		}
		next := a.ends[nextEdge[block]]
		nextEdge[block]++
		if s.number[next] == None {
			s.number[next] = len(s.preorder)
			s.parent[next] = block
			s.preorder = append(s.preorder, next)
			block = next
		}
	}
	return s
}

func allNone(count int) []int { return slices.Repeat([]int{None}, count) }
