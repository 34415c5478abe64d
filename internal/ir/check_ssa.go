package ir

import (
	"cmp"
	"fmt"
	"slices"

	"dxil-lsp/internal/cfg"
)

// The rules of SSA form, as in LLVM's Verifier::verifyDominatesUse and Verifier::visitBasicBlock.

func (c *checker) invalid(at Span, definition *Stmt, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	c.found = append(c.found, Problem{Code: InvalidSSA, Stmt: c.s, Span: at, Message: message, Definition: definition})
}

// enterBlock finds the block of the current statement, which is mostly that of the one before, or the next.
func (c *checker) enterBlock() {
	blocks := c.f.flow.blocks
	for guess := max(c.block, 0); guess < min(c.block+2, len(blocks)); guess++ {
		if blocks[guess].label.order <= c.s.order && c.s.order <= blocks[guess].last.order {
			c.block = guess
			return
		}
	}
	c.block = c.f.BlockOf(c.s)
}

// dominance checks an operand of an instruction other than a phi. Anything goes in an unreachable block.
func (c *checker) dominance(v *Value, definition *Stmt) {
	isEntry := definition.Op == Label && definition.order == c.f.flow.blocks[0].label.order
	if isEntry && c.s.Op.IsTerminator() {
		c.invalid(v.Span, definition, "nothing may branch to the entry block %s; add a block before it", v.Text)
	}
	precedesInBlock := c.f.flow.blocks[c.block].label.order <= definition.order && definition.order < c.s.order
	if precedesInBlock || !definition.Op.IsInstruction() || !c.f.Graph().Dominators().Contains(c.block) {
		return
	}
	switch home := c.f.BlockOf(definition); {
	case definition == c.s:
		c.invalid(v.Span, nil, "%s is used in its own definition, which only a phi may do", v.Text)
	case home == c.block:
		c.invalid(v.Span, definition, "%s is used before it is defined; move its definition above this", v.Text)
	case !c.reachesStart(definition, home, c.block):
		c.invalid(v.Span, definition, "%s does not dominate this use: it is defined in %s, and not on every path "+
			"to here; merge it with a phi", v.Text, c.f.blockName(home))
	}
}

// reachesStart reports whether a value of the block home is defined on every path to another block.
func (c *checker) reachesStart(definition *Stmt, home, block int) bool {
	g := c.f.Graph()
	if definition.Op != Invoke || len(g.Succs(home)) == 0 {
		return g.Dominators().Dominates(home, block)
	}
	return edgeDominates(g, cfg.Edge{From: home, To: g.Succs(home)[0]}, block) // an invoke that unwinds has no result
}

// edgeDominates reports whether every path to a block takes an edge.
func edgeDominates(g *cfg.Graph, edge cfg.Edge, block int) bool {
	tree := g.Dominators()
	waysIn := 0
	for _, pred := range g.Preds(edge.To) {
		if tree.Contains(pred) && !tree.Dominates(edge.To, pred) {
			waysIn++
		}
	}
	return waysIn == 1 && tree.Dominates(edge.From, block) && tree.Dominates(edge.To, block)
}

// An incoming is one entry of a phi.
type incoming struct {
	value, label *Value
	from         int
}

func (c *checker) phi() {
	previous := c.m.text.before(c.s)
	if previous.Op.IsInstruction() && previous.Op != Phi && !previous.Op.IsTerminator() {
		c.invalid(c.s.Span, nil, "a phi must come before the other instructions of its block")
	}
	entries := c.entries[:0]
	for pair := range slices.Chunk(c.s.Args, 2) {
		entry := incoming{&pair[0], &pair[1], c.f.BlockNamed(&pair[1])}
		if entry.from < 0 {
			return // reported as an undefined name
		}
		entries = append(entries, entry)
	}
	c.entries = entries
	slices.SortStableFunc(entries, func(a, b incoming) int { return cmp.Compare(a.from, b.from) })
	if c.matchPredecessors(entries) {
		for i, entry := range entries {
			c.incomingValue(entry)
			if i > 0 && entries[i-1].from == entry.from && surelyDiffer(entries[i-1].value, entry.value) {
				c.invalid(entry.value.Span, nil, "the phi has two different values for %s", entry.label.Text)
			}
		}
	}
}

// matchPredecessors requires one entry for each edge into the block. Both lists are in the order of the blocks.
func (c *checker) matchPredecessors(entries []incoming) bool {
	preds := c.f.Graph().Preds(c.block)
	for _, entry := range entries {
		if _, found := slices.BinarySearch(preds, entry.from); !found {
			c.invalid(entry.label.Span, nil, "%s is not a predecessor of this block", entry.label.Text)
			return false
		}
	}
	same := 0
	for same < min(len(preds), len(entries)) && preds[same] == entries[same].from {
		same++
	}
	switch {
	case same < len(entries) && (same == len(preds) || entries[same].from < preds[same]):
		extra := entries[same].label
		c.invalid(extra.Span, nil, "the phi has more entries for %s than there are branches from it", extra.Text)
	case same < len(preds) && same > 0 && preds[same] == preds[same-1]:
		c.invalid(c.s.Span, nil, "the phi needs an entry for each branch from %s", c.f.blockName(preds[same]))
	case same < len(preds):
		c.invalid(c.s.Span, nil, "the phi has no entry for the predecessor %s", c.f.blockName(preds[same]))
	default:
		return true
	}
	return false
}

// incomingValue checks a phi's operand, which is used at the end of the block that it comes from.
func (c *checker) incomingValue(entry incoming) {
	if entry.value.Kind != LocalName {
		return
	}
	definition := c.f.Lookup(entry.value.Text)
	if definition == nil || !definition.Op.IsInstruction() || !c.f.Graph().Dominators().Contains(entry.from) {
		return
	}
	home := c.f.BlockOf(definition)
	isDefined := home == entry.from || c.reachesStart(definition, home, entry.from)
	if definition.Op == Invoke && home == entry.from {
		isDefined = slices.Index(c.f.Graph().Succs(home), c.block) == 0
	}
	if !isDefined {
		c.invalid(entry.value.Span, definition, "%s does not dominate the end of %s: it is defined in %s, and not on "+
			"every path to there", entry.value.Text, entry.label.Text, c.f.blockName(home))
	}
}

// surelyDiffer reports whether two operands are different values, and not merely spelt differently.
func surelyDiffer(a, b *Value) bool {
	x, isIntA := a.Int()
	y, isIntB := b.Int()
	if isIntA && isIntB {
		return x != y
	}
	return (a.Kind == LocalName || b.Kind == LocalName) && a.Text != b.Text
}

// hasSoundFlow reports whether f's blocks, edges and names are what its author means, as far as its structure tells.
func (f *Function) hasSoundFlow() bool {
	f.Graph()
	isWellFormed := f.Header.Op == Define && f.End != nil && len(f.problems) == 0 && len(f.outOfOrder) == 0
	return isWellFormed && !f.HasDuplicates() && !f.flow.lacksEdges
}
