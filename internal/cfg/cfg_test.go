package cfg

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// reaches reports whether some path from a block to a goal avoids a third block.
func reaches(g *Graph, from int, isGoal func(int) bool, avoided int) bool {
	seen := map[int]bool{avoided: true}
	for work := []int{from}; len(work) > 0; work = work[1:] {
		if block := work[0]; !seen[block] {
			if isGoal(block) {
				return true
			}
			seen[block] = true
			work = append(work, g.Succs(block)...)
		}
	}
	return false
}

func TestTreesAgreeWithTheDefinition(t *testing.T) {
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 1))
		count := 1 + r.IntN(14)
		edges := make([]Edge, r.IntN(3*count))
		for i := range edges {
			edges[i] = Edge{r.IntN(count), r.IntN(count)}
		}
		g := New(count, edges)
		isExit := func(block int) bool { return len(g.Succs(block)) == 0 }
		for b := range count {
			isB := func(block int) bool { return block == b }
			for a := range count {
				dominates := reaches(g, 0, isB, None) && !reaches(g, 0, isB, a)
				postDominates := reaches(g, b, isExit, None) && !reaches(g, b, isExit, a)
				if g.Dominators().Dominates(a, b) != dominates || g.PostDominators().Dominates(a, b) != postDominates {
					t.Fatalf("%v: want %d over %d to be %v, and backwards %v", edges, a, b, dominates, postDominates)
				}
			}
		}
	}
}

func TestADiamond(t *testing.T) {
	g := New(5, []Edge{{0, 2}, {0, 1}, {1, 3}, {2, 3}, {4, 3}})
	tree := g.Dominators()
	if !slices.Equal(g.Succs(0), []int{2, 1}) || !slices.Equal(g.Preds(3), []int{1, 2, 4}) {
		t.Errorf("the edges are %v and %v", g.Succs(0), g.Preds(3))
	}
	if !slices.Equal(tree.ReversePostorder(), []int{0, 1, 2, 3}) || tree.Parent(3) != 0 || tree.Contains(4) {
		t.Errorf("the tree is %+v", tree)
	}
	if after := g.PostDominators(); after.Parent(0) != 3 || after.Parent(3) != g.Len() {
		t.Errorf("the post-dominator tree is %+v", after)
	}
}

func TestLoops(t *testing.T) {
	for name, c := range map[string]struct {
		edges       []Edge
		irreducible bool
		endless     int
	}{
		"a loop with an exit":          {[]Edge{{0, 1}, {1, 1}, {1, 2}}, false, None},
		"a block that jumps to itself": {[]Edge{{0, 1}, {1, 1}}, false, 1},
		"an inner loop that is left":   {[]Edge{{0, 1}, {1, 2}, {2, 2}, {2, 1}}, false, 1},
		"one loop after another":       {[]Edge{{0, 1}, {1, 1}, {1, 2}, {2, 3}, {3, 2}}, false, 2},
		"a loop that nothing reaches":  {[]Edge{{0, 1}, {2, 3}, {3, 2}}, false, None},
		"two entries":                  {[]Edge{{0, 1}, {0, 2}, {1, 2}, {2, 1}, {2, 3}}, true, None},
	} {
		g := New(4, c.edges)
		_, irreducible := g.IrreducibleEdge()
		if endless, _ := g.EndlessLoop(); irreducible != c.irreducible || endless != c.endless {
			t.Errorf("%s: irreducible is %v, and the endless loop is at %d", name, irreducible, endless)
		}
	}
}
