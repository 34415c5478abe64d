package stage

import (
	"math/big"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// A dependenceGraph says which instructions of a function can change the result of which others, through operands,
// branches or variables. Like DXC's ComputeViewIdState, it does not follow values through resources.
type dependenceGraph struct {
	module    *ssa.Module
	values    nodes[*ssa.Value]
	blocks    nodes[*ssa.Block] // whether the block runs
	variables nodes[*ssa.Value] // what the variable holds
	anyStore  node              // what any variable holds
	wildStore node              // what is stored through a pointer whose variable is unknown
	pending   []*node
}

type node struct {
	sources    big.Int
	dependents []*node
}

func (n *node) dependOn(other *node) { other.dependents = append(other.dependents, n) }

type nodes[K comparable] map[K]*node

func (all nodes[K]) of(key K) *node {
	if all[key] == nil {
		all[key] = &node{}
	}
	return all[key]
}

func newDependenceGraph(f *ssa.Func) *dependenceGraph {
	g := &dependenceGraph{
		module: f.Module, values: nodes[*ssa.Value]{}, blocks: nodes[*ssa.Block]{}, variables: nodes[*ssa.Value]{},
	}
	for _, block := range f.Blocks {
		for _, v := range block.Values {
			g.addInstruction(v, block)
		}
	}
	for block, branch := range controlDependences(f) {
		g.blocks.of(block).dependOn(g.values.of(branch.Terminator()))
	}
	return g
}

func (g *dependenceGraph) addInstruction(v *ssa.Value, block *ssa.Block) {
	n := g.values.of(v)
	n.dependOn(g.blocks.of(block))
	for _, arg := range v.Args {
		if arg.Kind == ssa.Instruction {
			n.dependOn(g.values.of(arg))
		}
	}
	switch v.Op {
	case ir.Phi:
		for _, from := range v.Targets {
			n.dependOn(g.blocks.of(from))
		}
	case ir.Load:
		g.addLoad(n, v.Args[0])
	case ir.Store:
		g.addStore(n, v.Args[1])
	}
}

func (g *dependenceGraph) addLoad(load *node, pointer *ssa.Value) {
	if variable := g.variableAt(pointer); variable != nil {
		load.dependOn(variable)
		load.dependOn(&g.wildStore)
	} else {
		load.dependOn(&g.anyStore)
	}
}

func (g *dependenceGraph) addStore(store *node, pointer *ssa.Value) {
	g.anyStore.dependOn(store)
	if variable := g.variableAt(pointer); variable != nil {
		variable.dependOn(store)
	} else {
		g.wildStore.dependOn(store)
	}
}

func (g *dependenceGraph) variableAt(pointer *ssa.Value) *node {
	base := g.module.AddressOf(pointer).Base
	if base.Is(ir.Alloca) || base.Kind == ssa.Global {
		return g.variables.of(base)
	}
	return nil
}

func (g *dependenceGraph) addSource(v *ssa.Value, source int) {
	n := g.values.of(v)
	n.sources.SetBit(&n.sources, source, 1)
	g.pending = append(g.pending, n)
}

// propagate gives each node the sources of all that it depends on.
func (g *dependenceGraph) propagate() {
	var missing big.Int
	for ; len(g.pending) > 0; g.pending = g.pending[1:] {
		n := g.pending[0]
		for _, dependent := range n.dependents {
			missing.AndNot(&n.sources, &dependent.sources)
			if missing.Sign() != 0 {
				dependent.sources.Or(&dependent.sources, &missing)
				g.pending = append(g.pending, dependent)
			}
		}
	}
}

func (g *dependenceGraph) sourcesOf(v *ssa.Value) *big.Int { return &g.values.of(v).sources }
