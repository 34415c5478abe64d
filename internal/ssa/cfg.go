package ssa

import (
	"cmp"
	"slices"

	"dxil-lsp/internal/cfg"
	"dxil-lsp/internal/ir"
)

// unreached is the order of a block that no path from the entry leads to.
const unreached = -1

// CleanCFG drops unreachable blocks, and makes predecessor lists and phis agree with the terminators.
func (f *Func) CleanCFG() {
	all := f.Blocks
	f.orderBlocks()
	f.dominators = nil
	f.Blocks = slices.DeleteFunc(slices.Clone(all), func(b *Block) bool { return b.order == unreached })
	for _, block := range f.Blocks {
		for _, next := range block.Successors() {
			next.Preds = append(next.Preds, block)
		}
	}
	for _, block := range f.Blocks {
		for _, v := range block.Values {
			if v.Op == ir.Phi {
				v.matchPredecessors(block.Preds)
			}
		}
	}
	for _, block := range all {
		block.heir = nil
	}
}

func (v *Value) matchPredecessors(preds []*Block) {
	for i, from := range v.Targets {
		v.Targets[i] = cmp.Or(from.heir, from)
	}
	if slices.Equal(v.Targets, preds) {
		return
	}
	incoming := make(map[*Block]*Value, len(v.Args))
	for i, from := range v.Targets {
		incoming[from] = v.Args[i]
	}
	v.Targets = slices.Clone(preds)
	v.Args = make([]*Value, len(preds))
	for i, from := range preds {
		v.Args[i] = incoming[from]
		if v.Args[i] == nil {
			v.Args[i] = UndefOf(v.Type)
		}
	}
}

// orderBlocks finds the reverse postorder, by a depth-first search that does not recurse.
func (f *Func) orderBlocks() {
	for _, block := range f.Blocks {
		block.order = unreached
		block.Preds = block.Preds[:0]
	}
	type visit struct {
		block   *Block
		pending []*Block
	}
	enter := func(b *Block) visit {
		b.order = 0
		return visit{b, b.Successors()}
	}
	f.rpo = make([]*Block, 0, len(f.Blocks))
	for stack := []visit{enter(f.Blocks[0])}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if len(top.pending) == 0 {
			f.rpo = append(f.rpo, top.block)
			stack = stack[:len(stack)-1]
			continue
		}
		next := top.pending[len(top.pending)-1]
		top.pending = top.pending[:len(top.pending)-1]
		if next.order == unreached {
			stack = append(stack, enter(next))
		}
	}
	slices.Reverse(f.rpo)
	for i, block := range f.rpo {
		block.order = i
	}
}

func (f *Func) dominates(a, b *Block) bool {
	if a == b || a.order == 0 {
		return true
	}
	return f.dominatorTree().Dominates(a.order, b.order)
}

// Graph returns the edges between the blocks that can be reached, and those blocks by their numbers in it.
func (f *Func) Graph() (*cfg.Graph, []*Block) {
	var edges []cfg.Edge
	for _, block := range f.rpo {
		for _, pred := range block.Preds {
			edges = append(edges, cfg.Edge{From: pred.order, To: block.order})
		}
	}
	return cfg.New(len(f.rpo), edges), f.rpo
}

func (f *Func) dominatorTree() *cfg.Tree {
	if f.dominators == nil {
		graph, _ := f.Graph()
		f.dominators = graph.Dominators()
	}
	return f.dominators
}

// phis yields every phi of f.
func (f *Func) phis(yield func(*Value) bool) {
	for _, block := range f.Blocks {
		for _, v := range block.Values {
			if v.Op != ir.Phi {
				break
			}
			if !yield(v) {
				return
			}
		}
	}
}

func (f *Func) hasPhis() bool {
	return slices.ContainsFunc(f.Blocks, func(b *Block) bool { return b.Values[0].Op == ir.Phi })
}

// mergeBlocks joins each block that has one way in to the block before it, if that has one way out.
func (f *Func) mergeBlocks() (changed bool) {
	for _, block := range f.rpo {
		for block.heir == nil && block.leadsOnlyToItsSuccessor() {
			block.absorb(block.Successors()[0])
			changed = true
		}
	}
	if changed {
		f.CleanCFG()
	}
	return changed
}

func (b *Block) leadsOnlyToItsSuccessor() bool {
	next := b.Successors()
	return b.Terminator().Op == ir.Br && len(next) == 1 && len(next[0].Preds) == 1 && next[0] != b
}

func (b *Block) absorb(next *Block) {
	b.Values = b.Values[:len(b.Values)-1]
	for _, v := range next.Values {
		if v.Op == ir.Phi {
			v.ReplaceWith(v.Args[0])
		} else {
			b.Values = append(b.Values, v)
		}
	}
	next.heir = b
}
