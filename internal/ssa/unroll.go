package ssa

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// A loop is a natural loop: a header, and the blocks that lead back to it.
type loop struct {
	header *Block
	blocks []*Block // the header first
	inside map[*Block]bool
}

func (f *Func) loopAt(header *Block) *loop {
	l := &loop{header: header, inside: map[*Block]bool{header: true}}
	pending := slices.DeleteFunc(slices.Clone(header.Preds), func(b *Block) bool { return !header.dominates(b) })
	if len(pending) == 0 {
		return nil
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if block := pending[0]; !l.inside[block] {
			l.inside[block], pending = true, append(pending, block.Preds...)
		}
	}
	l.blocks = slices.DeleteFunc(slices.Clone(f.rpo), func(b *Block) bool { return !l.inside[b] })
	return l
}

// PeelLoop copies out the first iteration of one loop that walks through a variable of a wanted type, if the loop's
// exit test is then constant. In turns with Promote, it unrolls the loops by which Clang constructs and copies arrays.
func (f *Func) PeelLoop(wanted func(*ir.Type) bool) bool {
	if !slices.ContainsFunc(f.Blocks[0].Values, func(v *Value) bool { return v.Op == ir.Alloca && wanted(v.Elem) }) {
		return false
	}
	for _, header := range f.rpo {
		if l := f.loopAt(header); l != nil && f.Module.size < MaxInstructions && f.walksThrough(l, wanted) && f.firstTestIsConstant(l) {
			f.peel(l)
			return true
		}
	}
	return false
}

func (f *Func) walksThrough(l *loop, wanted func(*ir.Type) bool) bool {
	for _, block := range l.blocks {
		for _, v := range block.Values {
			for _, arg := range v.Args {
				if arg.Type.Kind != ir.KindPointer {
					continue
				}
				address := f.Module.AddressOf(arg)
				if address.Base.Is(ir.Alloca) && wanted(address.Base.Elem) && (v.Op == ir.Phi || !address.IsConstant()) {
					return true
				}
			}
		}
	}
	return false
}

// firstTestIsConstant folds a throwaway copy of the loop with the values that enter it.
func (f *Func) firstTestIsConstant(l *loop) (isConstant bool) {
	b := &Builder{Func: f, block: new(Block)}
	first := map[*Value]*Value{}
	for _, block := range l.blocks {
		for _, v := range block.Values {
			switch {
			case v.Op == ir.Phi && block == l.header:
				first[v] = v.Args[slices.IndexFunc(v.Targets, func(from *Block) bool { return !l.inside[from] })]
			case v.Op == ir.Br && len(v.Args) == 1 && l.inside[v.Targets[0]] != l.inside[v.Targets[1]]:
				isConstant = isConstant || mapOperands(v.Args, first)[0].Kind == Int
			case v.Op != ir.Phi && !v.hasEffect():
				b.Attempt(func() { first[v] = b.Like(v, v.Type, mapOperands(v.Args, first)...) })
			}
		}
	}
	return isConstant
}

// peel sends every value that crosses the loop's boundary through memory, so that the copy needs no phis of its own. Promotion brings them back.
func (f *Func) peel(l *loop) {
	f.demote(l)
	copies := cloneBlocks(l.blocks, map[*Value]*Value{})
	for _, block := range copies {
		f.Module.size += len(block.Values)
		replaceTarget(block, copies[0], l.header)
	}
	for _, pred := range l.header.Preds {
		if !l.inside[pred] {
			replaceTarget(pred, l.header, copies[0])
		}
	}
	f.Blocks = slices.Insert(f.Blocks, slices.Index(f.Blocks, l.header), copies...)
	f.CleanCFG()
}

func replaceTarget(block, old, replacement *Block) {
	targets := block.Terminator().Targets
	for i := range targets {
		if targets[i] == old {
			targets[i] = replacement
		}
	}
}

func (f *Func) demote(l *loop) {
	f.Materialize()
	var allocas []*Value
	newVariable := func(v *Value) *Value {
		allocas = append(allocas, &Value{Op: ir.Alloca, Type: ir.Ptr, Elem: v.Type, Name: v.Name, Source: v.Source})
		return allocas[len(allocas)-1]
	}
	f.Rewrite(func(b *Builder, v *Value) *Value {
		isInside := func(from *Block) bool { return l.inside[from] }
		if v.Op != ir.Phi || b.block != l.header && (isInside(b.block) || !slices.ContainsFunc(v.Targets, isInside)) {
			return v
		}
		variable := newVariable(v)
		b.deferred = append(b.deferred, func() {
			for i, from := range v.Targets {
				b.atEndOf(from, func() { b.Store(v.Args[i], variable) })
			}
		})
		return b.Load(v.Type, variable)
	})
	f.demoteResults(l, newVariable)
	f.Prepend(allocas...)
}

// demoteResults stores each value of the loop that is used after it, and loads it there.
func (f *Func) demoteResults(l *loop, newVariable func(*Value) *Value) {
	variables, definedIn := map[*Value]*Value{}, map[*Value]*Block{}
	for _, block := range l.blocks {
		for _, v := range block.Values {
			definedIn[v] = block
		}
	}
	f.Rewrite(func(b *Builder, v *Value) *Value {
		for i, arg := range v.Args {
			if l.inside[b.block] || definedIn[arg] == nil {
				continue
			}
			if variables[arg] == nil {
				variables[arg] = newVariable(arg)
				b.deferred = append(b.deferred, func() { b.atEndOf(definedIn[arg], func() { b.Store(arg, variables[arg]) }) })
			}
			if v.Op == ir.Phi {
				b.deferred = append(b.deferred, func() { b.atEndOf(v.Targets[i], func() { v.Args[i] = b.Load(arg.Type, variables[arg]) }) })
			} else {
				v.Args[i] = b.Load(arg.Type, variables[arg])
			}
		}
		return v
	})
}
