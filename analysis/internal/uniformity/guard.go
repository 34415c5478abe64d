package uniformity

import (
	"iter"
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
	maxGuards         = 16 // the nearest ones that are consulted
	maxGuardedDepth   = 4  // how far into an expression a guarded value is sought
	maxConditionDepth = 8  // how far into a condition a guard is sought
)

// guardsAt returns the guards of the edges that dominate a block, nearest first.
func (a *Analysis) guardsAt(at site) *guard {
	if at.block == 0 || at.block == len(at.Blocks()) {
		return nil
	}
	f := at.controlFlow()
	var unknown []int
	var guards *guard
	for block := at.block; block != cfg.None; block = f.dominators.Parent(block) {
		if known, ok := at.guards[block]; ok {
			guards = known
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
	branch := f.terminator(from)
	way := slices.Index(f.Graph().Succs(from), to)
	switch {
	case branch.Op == ir.Switch && way > 0 && 2*way < len(branch.Args): // the default comes first
		return &guard{&branch.Args[0], &branch.Args[2*way], from, outer}
	case branch.Op == ir.Br && len(branch.Args) > 1:
		return f.withCondition(outer, from, &branch.Args[0], way == 0, maxConditionDepth)
	}
	return outer
}

func (f *function) withCondition(outer *guard, block int, condition *ir.Value, holds bool, depth int) *guard {
	s := f.definition(condition)
	if s == nil || depth == 0 {
		return outer
	}
	if inner, isNegated := f.sameTruth(s); inner != nil {
		outer = f.withCondition(outer, block, inner, holds != isNegated, depth-1)
	}
	switch {
	case s.Op == ir.ICmp && s.Args[0].Type != ir.I1 && isEquality(s, holds):
		left, right := &s.Args[0], &s.Args[1]
		return &guard{left, right, block, &guard{right, left, block, outer}}
	case s.Op == ir.And && holds && condition.Type == ir.I1, s.Op == ir.Or && !holds:
		outer = f.withCondition(outer, block, &s.Args[0], holds, depth-1)
		return f.withCondition(outer, block, &s.Args[1], holds, depth-1)
	case s.Op == ir.Call && holds:
		return f.withVote(outer, block, condition, depth)
	}
	return outer
}

// sameTruth returns the operand that s only restates, as unoptimised code does with every bool.
func (f *function) sameTruth(s *ir.Stmt) (inner *ir.Value, isNegated bool) {
	switch s.Op {
	case ir.ZExt, ir.Trunc:
		return &s.Args[0], false
	case ir.Load:
		return f.soleValue(s), false
	case ir.ICmp:
		n, isConstant := s.Args[1].Int()
		if isConstant && n == 0 && (isEquality(s, true) || isEquality(s, false)) {
			return &s.Args[0], isEquality(s, true)
		}
	}
	return nil, false
}

// withVote adds what a wave operation that gave true has established.
func (f *function) withVote(outer *guard, block int, result *ir.Value, depth int) *guard {
	call := dxil.CallOf(f.definition(result))
	switch {
	case isOp(call, dxil.OpWaveActiveAllEqual):
		return &guard{call.Operand("value"), nil, block, outer}
	case isOp(call, dxil.OpWaveIsFirstLane):
		return &guard{result, nil, block, outer}
	case isOp(call, dxil.OpWaveAllTrue) && len(call.Stmt.CallArgs()) > 0:
		args := call.Stmt.CallArgs()
		return f.withCondition(outer, block, &args[len(args)-1], true, depth-1)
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
	for g := range a.guardsInForce(at) {
		if v.Kind == ir.LocalName && at.isSame(v, g.value, maxGuardedDepth) {
			return g
		}
	}
	return nil
}

func (a *Analysis) guardsInForce(at site) iter.Seq[*guard] {
	return func(yield func(*guard) bool) {
		g := a.guardsAt(at)
		for i := 0; g != nil && i < maxGuards; i++ {
			// Lanes that won a vote on one trip of a loop are joined, after it, by those of other trips.
			l := at.controlFlow().loops[g.block]
			stillHolds := g.equal != nil || l == nil || a.contains(at.controlFlow(), l, at.block)
			if stillHolds && !yield(g) {
				return
			}
			g = g.outer
		}
	}
}

// runsAlone reports whether a site, or a call that leads to it, is for one lane only.
func (a *Analysis) runsAlone(at site) bool {
	for !a.isAlone(at) {
		if at.caller == nil {
			return false
		}
		at = at.caller.at(at.call)
	}
	return true
}

// isAlone reports whether at most one lane of a wave gets to a site, as under `if (WaveIsFirstLane())` or
// `if (groupIndex == 0)`. One lane cannot disagree with itself.
func (a *Analysis) isAlone(at site) bool {
	var isFixed [3]bool // by axis
	for g := range a.guardsInForce(at) {
		call := a.originOf(at.context, g.value)
		if isOp(call, dxil.OpWaveIsFirstLane) && g.equal == nil {
			return true
		}
		if g.equal == nil || g.equal.Kind != ir.IntLiteral {
			continue
		}
		if isOp(call, dxil.OpFlattenedThreadIDInGroup) || isOp(call, dxil.OpWaveGetLaneIndex) {
			return true
		}
		if axis, ok := axisOf(call); ok {
			isFixed[axis] = true
		}
	}
	return isFixed != [3]bool{} && a.inEveryEntry(at.context, func(e dxil.Entry) bool {
		for axis, threads := range e.Threads {
			if threads != 1 && !isFixed[axis] {
				return false
			}
		}
		return true
	})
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
