package cfg

import "slices"

// None stands for no block.
const None = -1

// A Tree says which blocks dominate which. It holds the blocks that its root reaches.
type Tree struct {
	parent []int
	order  []int
	// A block's descendants are the size-1 blocks whose numbers follow its own.
	number, size []int
}

// Contains reports whether the root reaches a block.
func (t *Tree) Contains(block int) bool { return t.size[block] > 0 }

// Parent returns the immediate dominator of a block: None for the root, and for a block outside the tree.
func (t *Tree) Parent(block int) int { return t.parent[block] }

// Dominates reports whether b is in the tree, and every path from the root to b holds a. A block dominates itself.
func (t *Tree) Dominates(a, b int) bool {
	return t.number[a] <= t.number[b] && t.number[b] < t.number[a]+t.size[a]
}

// ReversePostorder returns the blocks of the tree, each before its successors unless the edge closes a loop.
func (t *Tree) ReversePostorder() []int { return t.order }

func newTree(g *Graph, root int) *Tree {
	s := g.succs.depthFirst(root)
	t := &Tree{parent: immediateDominators(g, s), order: s.postorder}
	slices.Reverse(t.order)
	t.numberBlocks()
	return t
}

func (t *Tree) numberBlocks() {
	t.size = make([]int, len(t.parent))
	for _, block := range slices.Backward(t.order) {
		t.size[block]++
		if parent := t.parent[block]; parent != None {
			t.size[parent] += t.size[block]
		}
	}
	t.number = allNone(len(t.parent))
	nextFree := make([]int, len(t.parent))
	for _, block := range t.order {
		t.number[block] = 0
		if parent := t.parent[block]; parent != None {
			t.number[block] = nextFree[parent]
			nextFree[parent] += t.size[block]
		}
		nextFree[block] = t.number[block] + 1
	}
}

// immediateDominators is the simple form of Lengauer and Tarjan's "A Fast Algorithm for Finding Dominators in a
// Flowgraph". The shorter iterative algorithm is quadratic in a long chain of tests that all leave to one block.
func immediateDominators(g *Graph, s search) []int {
	f := forest{semi: slices.Clone(s.number), ancestor: allNone(g.Len()), least: allNone(g.Len())}
	for _, block := range s.preorder {
		f.least[block] = block
	}
	dominator := allNone(g.Len())
	// The blocks that wait for their semidominator's subtree to be complete, as a linked list for each.
	firstWaiting, nextWaiting := allNone(g.Len()), allNone(g.Len())
	others := s.preorder[min(1, len(s.preorder)):]
	for _, block := range slices.Backward(others) {
		for _, pred := range g.Preds(block) {
			if s.number[pred] != None {
				f.semi[block] = min(f.semi[block], f.semi[f.eval(pred)])
			}
		}
		semidominator, parent := s.preorder[f.semi[block]], s.parent[block]
		nextWaiting[block] = firstWaiting[semidominator]
		firstWaiting[semidominator] = block
		f.ancestor[block] = parent
		for waiting := firstWaiting[parent]; waiting != None; waiting = nextWaiting[waiting] {
			dominator[waiting] = f.eval(waiting)
			if f.semi[dominator[waiting]] == f.semi[waiting] {
				dominator[waiting] = parent
			}
		}
		firstWaiting[parent] = None
	}
	for _, block := range others {
		if dominator[block] != s.preorder[f.semi[block]] {
			dominator[block] = dominator[dominator[block]]
		}
	}
	return dominator
}

// A forest is the part of the search tree that has been processed, with its paths compressed.
type forest struct {
	semi     []int // the preorder number of each block's semidominator
	ancestor []int
	least    []int // the block with the least semi between a block and its ancestor
	path     []int
}

// eval returns the block with the least semi on the path from block up to, but without, the root of its tree.
func (f *forest) eval(block int) int {
	f.path = f.path[:0]
	for b := block; f.ancestor[b] != None && f.ancestor[f.ancestor[b]] != None; b = f.ancestor[b] {
		f.path = append(f.path, b)
	}
	for _, b := range slices.Backward(f.path) {
		above := f.ancestor[b]
		if f.semi[f.least[above]] < f.semi[f.least[b]] {
			f.least[b] = f.least[above]
		}
		f.ancestor[b] = f.ancestor[above]
	}
	return f.least[block]
}
