package ssa

import (
	"cmp"
	"slices"

	"dxil-lsp/internal/ir"
)

// A loop is a natural loop: a header, and the blocks that lead back to it.
type loop struct {
	header *Block
	blocks []*Block // in reverse postorder, and so the header first
	inside map[*Block]bool
}

// loopAt returns nil if the block is no loop's header.
func (f *Func) loopAt(header *Block) *loop {
	var pending []*Block
	for _, pred := range header.Preds {
		if pred.order >= header.order && f.dominates(header, pred) {
			pending = append(pending, pred)
		}
	}
	if len(pending) == 0 {
		return nil
	}
	l := &loop{header: header, blocks: []*Block{header}, inside: map[*Block]bool{header: true}}
	for ; len(pending) > 0; pending = pending[1:] {
		f.Module.Poll()
		if block := pending[0]; !l.inside[block] {
			l.inside[block] = true
			l.blocks = append(l.blocks, block)
			pending = append(pending, block.Preds...)
		}
	}
	slices.SortFunc(l.blocks, func(a, b *Block) int { return cmp.Compare(a.order, b.order) })
	return l
}

func (l *loop) isOutside(b *Block) bool  { return !l.inside[b] }
func (l *loop) isLeftFrom(b *Block) bool { return slices.ContainsFunc(b.Successors(), l.isOutside) }

// PeelLoops copies out the first iteration of each loop that walks through a variable of a wanted type, if its exit
// test is then constant. In turns with Promote, it unrolls the loops by which Clang constructs and copies arrays.
func (f *Func) PeelLoops(isWanted func(*ir.Type) bool) (changed bool) {
	wanted := map[*Value]bool{}
	for _, v := range f.Blocks[0].Values {
		if v.Op == ir.Alloca && isWanted(v.Elem) {
			wanted[v] = true
		}
	}
	if len(wanted) == 0 {
		return false
	}
	p := peeler{Func: f, loopOf: map[*Block]*loop{}}
	for _, header := range f.rpo {
		if p.loopOf[header] != nil {
			continue
		}
		if l := f.loopAt(header); l != nil && f.walksThrough(l, wanted) && f.firstTestIsConstant(l) {
			p.choose(l)
		}
	}
	if len(p.loops) > 0 {
		p.peel()
	}
	return len(p.loops) > 0
}

func (f *Func) walksThrough(l *loop, variables map[*Value]bool) bool {
	for v := range f.instructionsOf(l.blocks) {
		for _, arg := range v.Args {
			if arg.Type.Kind != ir.KindPointer {
				continue
			}
			address := f.Module.AddressOf(arg)
			if variables[address.Base] && (v.Op == ir.Phi || !address.IsConstant()) {
				return true
			}
		}
	}
	return false
}

// firstTestIsConstant folds a throwaway copy of the loop with the values that enter it.
func (f *Func) firstTestIsConstant(l *loop) bool {
	b := &Builder{Func: f, block: new(Block)}
	first := map[*Value]*Value{}
	for _, block := range l.blocks {
		for _, v := range block.Values {
			switch {
			case v.Op == ir.Phi && block == l.header:
				first[v] = v.Args[slices.IndexFunc(v.Targets, l.isOutside)]
			case v.Op == ir.Br && l.isLeftFrom(block) && mapOperands(v.Args, first)[0].Kind == Int:
				return true
			case v.Op != ir.Phi && !v.HasEffect():
				b.Attempt(func() { first[v] = b.Like(v, v.Type, mapOperands(v.Args, first)...) })
			}
		}
	}
	return false
}

// A peeler peels loops of which none contains another.
type peeler struct {
	*Func
	loops   []*loop
	loopOf  map[*Block]*loop
	allocas []*Value
}

func (p *peeler) choose(l *loop) {
	p.loops = append(p.loops, l)
	for _, block := range l.blocks {
		p.loopOf[block] = l
	}
}

// peel sends every value that crosses a loop's boundary through memory, so that the copy needs no phis of its own.
// Promotion brings them back.
func (p *peeler) peel() {
	p.Materialize()
	p.demotePhis()
	p.demoteResults()
	p.Prepend(p.allocas...)
	copiesBefore := map[*Block][]*Block{}
	for _, l := range p.loops {
		p.Module.copied += sizeOf(l.blocks)
		checkGrowth(p.Module.copied, "with its loops over arrays unrolled")
		copiesBefore[l.header] = p.Module.cloneBlocks(l.blocks, map[*Value]*Value{}, everything)
	}
	var blocks []*Block
	for _, block := range p.Blocks {
		copies := copiesBefore[block]
		for _, copied := range copies {
			redirect(copied, func(target *Block) *Block {
				if target == copies[0] { // the second iteration is the loop's first
					return block
				}
				return entryOf(target, copiesBefore)
			})
		}
		redirect(block, func(target *Block) *Block {
			if p.loopOf[target] == p.loopOf[block] {
				return target
			}
			return entryOf(target, copiesBefore)
		})
		blocks = append(append(blocks, copies...), block)
	}
	p.Blocks = blocks
	p.CleanCFG()
}

// entryOf returns where a branch from outside now enters a loop. Any other block is its own entry.
func entryOf(target *Block, copiesBefore map[*Block][]*Block) *Block {
	if copies := copiesBefore[target]; copies != nil {
		return copies[0]
	}
	return target
}

func redirect(block *Block, newTarget func(*Block) *Block) {
	targets := block.Successors()
	for i, target := range targets {
		targets[i] = newTarget(target)
	}
}

func (p *peeler) newVariable(v *Value) *Value {
	alloca := &Value{Op: ir.Alloca, Type: ir.Ptr, Elem: v.Type, Name: v.Name, Source: v.Source}
	p.allocas = append(p.allocas, alloca)
	return alloca
}

// demotePhis replaces the phis of the headers and of the exits.
func (p *peeler) demotePhis() {
	p.Rewrite(func(b *Builder, v *Value) *Value {
		own := p.loopOf[b.block]
		isHeader := own != nil && own.header == b.block
		leavesLoop := func(from *Block) bool { return p.loopOf[from] != nil && p.loopOf[from] != own }
		if v.Op != ir.Phi || !isHeader && !slices.ContainsFunc(v.Targets, leavesLoop) {
			return v
		}
		variable := p.newVariable(v)
		b.later(func() {
			for i, from := range v.Targets {
				b.atEndOf(from, func() { b.Store(v.Args[i], variable, 0) })
			}
		})
		return b.Load(v.Type, variable, 0)
	})
}

// demoteResults stores each value of a loop that is used after it, and loads it there.
func (p *peeler) demoteResults() {
	definedIn := map[*Value]*Block{}
	for block := range p.loopOf {
		for _, v := range block.Values {
			definedIn[v] = block
		}
	}
	variables := map[*Value]*Value{}
	p.Rewrite(func(b *Builder, v *Value) *Value {
		for i, arg := range v.Args {
			home := definedIn[arg]
			if home == nil || p.loopOf[home] == p.loopOf[b.block] {
				continue
			}
			if variables[arg] == nil {
				variables[arg] = p.newVariable(arg)
				b.later(func() { b.atEndOf(home, func() { b.Store(arg, variables[arg], 0) }) })
			}
			b.replaceOperand(v, i, func() *Value { return b.Load(arg.Type, variables[arg], 0) })
		}
		return v
	})
}

// replaceOperand computes an operand where it is used: before the instruction or, for a phi, on its edge.
func (b *Builder) replaceOperand(v *Value, position int, compute func() *Value) {
	if v.Op != ir.Phi {
		v.Args[position] = compute()
		return
	}
	b.later(func() {
		from := v.Targets[position]
		if first := slices.Index(v.Targets, from); first < position { // edges from one block must agree
			v.Args[position] = v.Args[first]
			return
		}
		b.atEndOf(from, func() { v.Args[position] = compute() })
	})
}
