package ssa

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// Simplify folds constants and branches, joins blocks and removes dead code, until nothing changes.
func (f *Func) Simplify() {
	for again := true; again; {
		branchesFolded := false
		valuesFolded := f.Rewrite(func(b *Builder, v *Value) *Value {
			if foldBranch(v) {
				branchesFolded = true
			}
			return b.fold(v)
		})
		if branchesFolded {
			f.CleanCFG()
		}
		blocksMerged := f.mergeBlocks()
		// Any other instruction is visited after its operands, and so has seen them folded.
		phisMayFold := (valuesFolded || branchesFolded) && f.hasPhis()
		again = phisMayFold || blocksMerged
	}
	f.RemoveDeadCode()
}

// IsConditionalBranch reports whether v is a br or switch that chooses by its first operand.
func (v *Value) IsConditionalBranch() bool {
	return (v.Is(ir.Br) || v.Is(ir.Switch)) && len(v.Args) > 0
}

func foldBranch(v *Value) bool {
	if !v.IsConditionalBranch() || v.Args[0].Kind != Int {
		return false
	}
	condition, cases := v.Args[0], v.Args[1:]
	taken := ir.TakenLabel(v.Op, condition.Int, len(cases), func(i int) ir.Known { return cases[i].known() })
	*v = Value{Op: ir.Br, Type: ir.Void, Targets: []*Block{v.Targets[taken]}, Source: v.Source}
	return true
}

// RemoveDeadCode keeps only what has an effect, and what that needs.
func (f *Func) RemoveDeadCode() {
	f.markLive((*Value).HasEffect)
	onRemoval := f.Module.OnRemoval
	f.Remove(func(v *Value) bool {
		if !v.live && v.Op == ir.Call && onRemoval != nil {
			onRemoval(v)
		}
		return !v.live
	})
}

// markLive marks the instructions that are needed, and those that they use.
func (f *Func) markLive(isNeeded func(*Value) bool) {
	var pending []*Value
	for v := range f.Instructions {
		v.live = isNeeded(v)
		if v.live {
			pending = append(pending, v)
		}
	}
	for len(pending) > 0 {
		v := last(pending)
		pending = pending[:len(pending)-1]
		for _, arg := range v.Args {
			if arg.Kind == Composite || arg.Kind == Instruction && !arg.live {
				arg.live = true
				pending = append(pending, arg)
			}
		}
	}
}

// KeepResults adds a [KeepAlive] after each instruction that nothing uses, and after each that isWanted picks.
// Pointers are left to their accesses.
func (f *Func) KeepResults(isWanted func(*Value) bool) {
	isUsed := map[*Value]bool{}
	for v := range f.Instructions {
		for _, arg := range v.Args {
			isUsed[arg] = true
		}
	}
	f.rebuild(func(b *Builder, v *Value) {
		b.emit(v)
		hasData := v.Type != ir.Void && v.Type != ir.Token && v.Type.Kind != ir.KindPointer
		if hasData && (!isUsed[v] || isWanted(v)) {
			b.Keep(v)
		}
	})
}

// Remove takes instructions out of their blocks, without a look at their uses.
func (f *Func) Remove(isUnwanted func(*Value) bool) {
	for _, block := range f.Blocks {
		block.Values = slices.DeleteFunc(block.Values, isUnwanted)
	}
}
