package uniformity

import (
	"slices"

	"dxil-lsp/internal/cfg"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A guard is what a branch has established about a value for all lanes that reach a block. It is why neither of
// these indices needs a mark:
//
//	if (i == WaveReadLaneFirst(i)) T[i]
//	if (WaveActiveAllEqual(i)) T[i]
type guard struct {
	value *ir.Value
	equal *ir.Value // nil if the lanes have equal values
	block int       // of the branch
	outer *guard
}

const (
	maxGuards       = 16 // the nearest ones that are consulted
	maxGuardedDepth = 4  // how far into an expression or a condition they are sought
)

// guardsAt returns the guards of the edges that dominate a block, nearest first.
func (a *Analysis) guardsAt(at site) *guard {
	if at.block == 0 || at.block == len(at.Blocks()) {
		return nil
	}
	f := at.controlFlow()
	var unknown []int
	var guards *guard
	for block, isKnown := at.block, false; block != cfg.None; block = f.dominators.Parent(block) {
		guards, isKnown = at.guards[block]
		if isKnown {
			break
		}
		unknown = append(unknown, block)
	}
	for _, block := range slices.Backward(unknown) {
		if preds := f.preds(block); len(preds) == 1 {
			guards = at.withEdge(guards, preds[0], block)
		}
		at.guards[block] = guards
	}
	return guards
}

func (f *function) withEdge(outer *guard, from, to int) *guard {
	branch, targets := f.terminator(from), f.Graph().Succs(from)
	if branch.Op != ir.Br || len(targets) != 2 {
		return outer
	}
	return f.withCondition(outer, from, &branch.Args[0], targets[0] == to, maxGuardedDepth)
}

func (f *function) withCondition(outer *guard, block int, condition *ir.Value, holds bool, depth int) *guard {
	s := f.definition(condition)
	switch {
	case s == nil || depth == 0:
	case s.Op == ir.ICmp && isEquality(s, holds):
		left, right := &s.Args[0], &s.Args[1]
		return &guard{left, right, block, &guard{right, left, block, outer}}
	case s.Op == ir.And && holds || s.Op == ir.Or && !holds:
		outer = f.withCondition(outer, block, &s.Args[0], holds, depth-1)
		return f.withCondition(outer, block, &s.Args[1], holds, depth-1)
	case s.Op == ir.Call && holds:
		if call := dxil.CallOf(s); isOp(call, dxil.OpWaveActiveAllEqual) {
			return &guard{call.Operand("value"), nil, block, outer}
		}
	}
	return outer
}

func isEquality(comparison *ir.Stmt, holds bool) bool {
	predicate := comparison.Variant.String()
	return predicate == "eq" && holds || predicate == "ne" && !holds
}

// guardedUse returns the node of an operand in the light of the guards at a site. Arithmetic on a guarded value
// counts as done at the site, since an optimiser may have hoisted it above the branch.
func (a *Analysis) guardedUse(at site, v *ir.Value, part span, depth int) *node {
	n := a.unguardedUse(at, v, part)
	if n == nil || part != whole || a.guardsAt(at) == nil {
		return n
	}
	if g := a.guardOf(at, v); g != nil {
		return a.bothOf(at, n, a.unguardedUse(at, g.equal, whole))
	}
	if !a.hasGuardedOperand(at, v, depth) {
		return n
	}
	var operands []*node
	s := at.definition(v)
	for i := range s.Args {
		operands = append(operands, a.guardedUse(at, &s.Args[i], whole, depth-1))
	}
	return a.bothOf(at, n, a.anyOf(at, Step{}, operands...))
}

func (a *Analysis) hasGuardedOperand(at site, v *ir.Value, depth int) bool {
	s := at.definition(v)
	if s == nil || depth == 0 || !s.Op.IsLanewise() || at.BlockOf(s) == at.block {
		return false
	}
	for i := range s.Args {
		if a.guardOf(at, &s.Args[i]) != nil || a.hasGuardedOperand(at, &s.Args[i], depth-1) {
			return true
		}
	}
	return false
}

func (a *Analysis) guardOf(at site, v *ir.Value) *guard {
	f, g := at.controlFlow(), a.guardsAt(at)
	for i := 0; g != nil && i < maxGuards && v.Kind == ir.LocalName; i++ {
		// Lanes that agreed on one trip of a loop are joined, after it, by those of other trips.
		l := f.loops[g.block]
		stillHolds := g.equal != nil || l == nil || a.contains(f, l, at.block)
		if stillHolds && at.isSame(v, g.value, maxGuardedDepth) {
			return g
		}
		g = g.outer
	}
	return nil
}

// isSame also takes two reads of one variable for one value, since unoptimised code loads it anew for each use.
func (f *function) isSame(x, y *ir.Value, depth int) bool {
	if y == nil || x.Kind != y.Kind {
		return false
	}
	if x.Text == y.Text {
		return x.Text != ""
	}
	s, t := f.definition(x), f.definition(y)
	if s == nil || t == nil || depth == 0 || s.Op != t.Op || len(s.Args) != len(t.Args) {
		return false
	}
	if s.Op != ir.Load && s.Op != ir.GetElementPtr && s.Op != ir.ExtractElement {
		return false
	}
	for i := range s.Args {
		if !f.isSame(&s.Args[i], &t.Args[i], depth-1) {
			return false
		}
	}
	return true
}
