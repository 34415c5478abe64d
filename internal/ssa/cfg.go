package ssa

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// CleanCFG drops unreachable blocks, and makes predecessor lists, phis and dominators agree with the terminators.
func (f *Func) CleanCFG() {
	f.orderBlocks()
	f.Blocks = slices.DeleteFunc(f.Blocks, func(b *Block) bool { return b.order < 0 })
	for _, block := range f.Blocks {
		for _, next := range block.Terminator().Targets {
			next.Preds = append(next.Preds, block)
		}
	}
	for _, block := range f.Blocks {
		for _, v := range block.Values {
			if v.Op == ir.Phi && !slices.Equal(v.Targets, block.Preds) {
				v.matchPredecessors(block.Preds)
			}
		}
	}
	f.findDominators()
}

func (v *Value) matchPredecessors(preds []*Block) {
	incoming := make(map[*Block]*Value, len(v.Args))
	for i, from := range v.Targets {
		incoming[from] = v.Args[i]
	}
	v.Targets, v.Args = slices.Clone(preds), make([]*Value, len(preds))
	for i, from := range preds {
		if v.Args[i] = incoming[from]; v.Args[i] == nil {
			v.Args[i] = UndefOf(v.Type)
		}
	}
}

// depthFirst calls enter and leave for each block that next leads to, without recursion.
func depthFirst(root *Block, next func(*Block) []*Block, enter func(*Block) (isNew bool), leave func(*Block)) {
	type visit struct {
		block   *Block
		pending []*Block
	}
	enter(root)
	for stack := []visit{{root, next(root)}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if len(top.pending) == 0 {
			leave(top.block)
			stack = stack[:len(stack)-1]
			continue
		}
		child := top.pending[len(top.pending)-1]
		if top.pending = top.pending[:len(top.pending)-1]; enter(child) {
			stack = append(stack, visit{child, next(child)})
		}
	}
}

func (f *Func) orderBlocks() {
	for _, block := range f.Blocks {
		block.order, block.Preds, block.dominator = -1, nil, nil
	}
	f.rpo = nil
	successors := func(b *Block) []*Block { return b.Terminator().Targets }
	enter := func(b *Block) (isNew bool) {
		isNew, b.order = b.order < 0, 0
		return isNew
	}
	depthFirst(f.Blocks[0], successors, enter, func(b *Block) { f.rpo = append(f.rpo, b) })
	slices.Reverse(f.rpo)
	for i, block := range f.rpo {
		block.order = i
	}
}

// findDominators is the iteration of Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm".
func (f *Func) findDominators() {
	entry := f.rpo[0]
	entry.dominator = entry
	for changed := true; changed; {
		changed = false
		for _, block := range f.rpo[1:] {
			var common *Block
			for _, pred := range block.Preds {
				if pred.dominator != nil {
					common = commonDominator(common, pred)
				}
			}
			changed, block.dominator = changed || common != block.dominator, common
		}
	}
	children := make([][]*Block, len(f.rpo))
	for _, block := range f.rpo[1:] {
		children[block.dominator.order] = append(children[block.dominator.order], block)
	}
	clock := 0
	enter := func(b *Block) bool {
		clock++
		b.pre = clock
		return true
	}
	depthFirst(entry, func(b *Block) []*Block { return children[b.order] }, enter, func(b *Block) { b.post = clock })
}

func commonDominator(a, b *Block) *Block {
	for a != nil && a != b {
		if a.order > b.order {
			a = a.dominator
		} else {
			b = b.dominator
		}
	}
	return b
}

func (b *Block) dominates(other *Block) bool { return b.pre <= other.pre && other.pre <= b.post }

// retarget makes the phis after b name b in place of old, whose terminator b has taken over.
func (b *Block) retarget(old *Block) {
	for _, next := range b.Terminator().Targets {
		for _, v := range next.Values {
			for i := 0; v.Op == ir.Phi && i < len(v.Targets); i++ {
				if v.Targets[i] == old {
					v.Targets[i] = b
				}
			}
			if v.Op != ir.Phi && v.Op != Comment {
				break
			}
		}
	}
}

// mergeBlocks joins each block that has one way in to the block before it, if that has one way out.
func (f *Func) mergeBlocks() (changed bool) {
	merged := map[*Block]bool{}
	for _, block := range f.rpo {
		for !merged[block] && block.Terminator().Op == ir.Br && len(block.Terminator().Targets) == 1 {
			next := block.Terminator().Targets[0]
			if len(next.Preds) != 1 || next == block || next == f.Blocks[0] {
				break
			}
			block.Values = block.Values[:len(block.Values)-1]
			for _, v := range next.Values {
				if v.Op == ir.Phi {
					v.ReplaceWith(v.Args[0])
				} else {
					block.Values = append(block.Values, v)
				}
			}
			block.retarget(next)
			merged[next], changed = true, true
		}
	}
	if changed {
		f.CleanCFG()
	}
	return changed
}

// InOrder yields every instruction of f, each after those that dominate it.
func (f *Func) InOrder(yield func(*Value) bool) { yieldAll(f.rpo, yield) }
