package stage

import (
	"iter"

	"dxil-lsp/internal/cfg"
	"dxil-lsp/internal/ssa"
)

// controlDependences yields each block with each block whose branch decides whether it runs.
// See Ferrante, Ottenstein and Warren, "The Program Dependence Graph and Its Use in Optimization".
func controlDependences(f *ssa.Func) iter.Seq2[*ssa.Block, *ssa.Block] {
	edges := edgesOf(f)
	after := cfg.New(len(f.Blocks), edges).PostDominators()
	exit := len(f.Blocks)
	return func(yield func(block, branch *ssa.Block) bool) {
		for _, edge := range edges {
			join := after.Parent(edge.From)
			for block := edge.To; block != join && block != exit && block != cfg.None; block = after.Parent(block) {
				if !yield(f.Blocks[block], f.Blocks[edge.From]) {
					return
				}
			}
		}
	}
}

func edgesOf(f *ssa.Func) (edges []cfg.Edge) {
	numbers := make(map[*ssa.Block]int, len(f.Blocks))
	for i, block := range f.Blocks {
		numbers[block] = i
	}
	for i, block := range f.Blocks {
		for _, next := range block.Terminator().Targets {
			edges = append(edges, cfg.Edge{From: i, To: numbers[next]})
		}
	}
	return edges
}
