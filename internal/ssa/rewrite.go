package ssa

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// A Visitor may add instructions before v, and returns what replaces it: v itself to keep it, or nil to remove it.
type Visitor func(b *Builder, v *Value) *Value

// Rewrite visits each instruction after those that define its operands. It reports whether anything was replaced.
func (f *Func) Rewrite(visit Visitor) (changed bool) {
	b := &Builder{Func: f}
	var values []*Value
	for _, block := range f.rpo {
		values = append(values[:0], block.Values...)
		clear(block.Values)
		block.Values = block.Values[:0]
		b.block = block
		for _, v := range values {
			if b.rewrite(v, visit) {
				changed = true
			}
		}
	}
	b.runDeferred()
	if changed || b.hasEmitted {
		f.settle()
	}
	return changed
}

func (b *Builder) rewrite(v *Value, visit Visitor) (replaced bool) {
	b.Module.Poll()
	v.resolveArgs()
	b.Source = v.Source
	var result *Value
	b.Attempt(func() { result = visit(b, v) })
	switch {
	case result == v || v.Op.IsTerminator():
		b.block.Values = append(b.block.Values, v)
		return false
	case v.Type == ir.Void:
		return true // nothing uses it
	case result == nil:
		result = UndefOf(v.Type)
	}
	v.ReplaceWith(result)
	return true
}

// later puts work off until the pass has visited every instruction.
func (b *Builder) later(work func()) { b.deferred = append(b.deferred, work) }

func (b *Builder) runDeferred() {
	for i := 0; i < len(b.deferred); i++ { // the list may grow meanwhile
		b.deferred[i]()
	}
}

// settle restores what a pass may have disturbed: phis come first, and no operand is a value that was replaced.
func (f *Func) settle() {
	for _, block := range f.Blocks {
		block.movePhisFirst()
		for _, v := range block.Values {
			v.resolveArgs()
		}
	}
}

func isPhi(v *Value) bool    { return v.Op == ir.Phi }
func isNotPhi(v *Value) bool { return v.Op != ir.Phi }

func (b *Block) movePhisFirst() {
	firstOther := slices.IndexFunc(b.Values, isNotPhi)
	if firstOther >= 0 && slices.ContainsFunc(b.Values[firstOther:], isPhi) {
		phis := slices.DeleteFunc(slices.Clone(b.Values), isNotPhi)
		b.Values = append(phis, slices.DeleteFunc(b.Values, isPhi)...)
	}
}

// rebuild empties each block, and has place emit what stands for each of its instructions. Unlike a [Visitor],
// place may start further blocks.
func (f *Func) rebuild(place func(b *Builder, v *Value)) {
	blocks := f.Blocks
	f.Blocks = nil
	(&Builder{Func: f}).refill(blocks, place)
	f.CleanCFG()
	f.settle()
}

func (b *Builder) refill(blocks []*Block, place func(b *Builder, v *Value)) {
	for _, block := range blocks {
		values := block.Values
		block.Values = make([]*Value, 0, len(values))
		b.start(block)
		for _, v := range values {
			b.Source = v.Source
			place(b, v)
		}
		if b.block != block {
			block.heir = b.block
		}
	}
}

// start adds a block to the function, and goes on in it.
func (b *Builder) start(block *Block) {
	b.Blocks = append(b.Blocks, block)
	b.block = block
}

// atEndOf runs work with the builder placed before a block's terminator.
func (b *Builder) atEndOf(block *Block, work func()) {
	current, terminator := b.block, block.Terminator()
	block.Values = block.Values[:len(block.Values)-1]
	b.block = block
	work()
	block.Values = append(block.Values, terminator)
	b.block = current
}

// onEdge computes an operand of a phi at the end of the block that it comes from. It is undefined if that fails.
func (b *Builder) onEdge(phi *Value, from *Block, compute func() *Value) (operand *Value) {
	b.Source = phi.Source
	b.atEndOf(from, func() {
		if !b.Attempt(func() { operand = compute() }) {
			operand = UndefOf(phi.Type)
		}
	})
	return operand
}

// PhiLike adds a phi with the same edges as another. Once the rewrite has visited everything,
// incoming makes each operand from the other's, at the end of the block that it comes from.
func (b *Builder) PhiLike(like *Value, t *ir.Type, incoming func(*Value) *Value) *Value {
	phi := b.emit(&Value{Op: ir.Phi, Type: t, Targets: slices.Clone(like.Targets)})
	operands := slices.Clone(like.Args)
	b.later(func() {
		made := map[*Block]*Value{} // edges from one block must agree
		for i, from := range phi.Targets {
			if made[from] == nil {
				made[from] = b.onEdge(phi, from, func() *Value { return incoming(operands[i]) })
			}
			phi.Args = append(phi.Args, made[from])
		}
	})
	return phi
}

// MergeLike makes a phi or select that chooses as another does, among what part makes of that one's choices.
func (b *Builder) MergeLike(like *Value, t *ir.Type, part func(*Value) *Value) *Value {
	if like.Op == ir.Phi {
		return b.PhiLike(like, t, part)
	}
	choices := like.Choices()
	return b.Select(like.Args[0], part(choices[0]), part(choices[1]))
}

// Substitute replaces values in this function only, which matters for globals.
func (f *Func) Substitute(replacements map[*Value]*Value) {
	if len(replacements) == 0 {
		return
	}
	for v := range f.Instructions {
		v.Args = mapOperands(v.Args, replacements)
	}
}
