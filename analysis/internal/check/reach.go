package check

import (
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// LLVM IR is optimised before anything is validated. These questions keep the rules from blaming code that will be
// gone, or will be constant, by then. They are slow, so ask them only about a statement that looks wrong.

// canRun reports whether a root reaches an instruction.
func (r *reporter) canRun(fn *ir.Function, s *ir.Stmt) bool {
	r.revisit()
	if r.isScreening { // the statement is a suspect now, which is all that counts
		return false
	}
	block := fn.BlockOf(s)
	if !r.IsShader { // nothing was resolved
		return r.isStaticallyLive(fn) && block >= 0 && fn.Graph().Dominators().Contains(block)
	}
	return slices.ContainsFunc(r.ContextsOf(fn.Header), func(c *fact.Context) bool {
		return r.IsLiveContext(c) && c.Reached[block]
	})
}

func (r *reporter) isStaticallyLive(fn *ir.Function) bool {
	return fact.IsExported(fn.Header) || len(r.EntriesReaching(fn.Header)) > 0
}

// survives reports whether an instruction will reach the validator: it can run, and it is not dead code.
func (r *reporter) survives(fn *ir.Function, s *ir.Stmt) bool {
	return r.canRun(fn, s) && (r.isFinishedDXIL || r.hasEffect(fn, s))
}

// hasEffect reports whether an instruction does more than give a result, or feeds one that does.
func (r *reporter) hasEffect(fn *ir.Function, s *ir.Stmt) bool {
	if r.hasOwnEffect(s) {
		return true
	}
	if r.liveCode[fn] == nil {
		r.liveCode[fn] = r.findLiveCode(fn)
	}
	return r.liveCode[fn][s]
}

func (r *reporter) findLiveCode(fn *ir.Function) map[*ir.Stmt]bool {
	isLive := map[*ir.Stmt]bool{}
	pending := slices.DeleteFunc(slices.Clone(fn.Body()), func(s *ir.Stmt) bool { return !r.hasOwnEffect(s) })
	for ; len(pending) > 0; pending = pending[1:] {
		for ref := range pending[0].Uses() {
			if definition := fn.Lookup(ref.Name); ref.Local && definition != nil && !isLive[definition] {
				isLive[definition] = true
				pending = append(pending, definition)
			}
		}
	}
	return isLive
}

func (r *reporter) hasOwnEffect(s *ir.Stmt) bool {
	if s.Op != ir.Call {
		return s.Op == ir.Store || s.Op == ir.Fence || s.Op.IsAtomic() || s.Op.IsTerminator()
	}
	c := dxil.CallOf(s)
	onlyGivesResult := c.Role == dxil.Computes && r.Module.TypeOf(s) != ir.Void
	return !c.IsKnown() || !onlyGivesResult && c.Role != dxil.Hints
}

// isRunTime reports whether an operand is surely no constant: it is read from an input or a resource, and has
// since been only moved, converted, or combined with literals in ways that lose nothing.
func (r *reporter) isRunTime(fn *ir.Function, v *ir.Value) bool {
	const maxChain = 32
	for depth := 0; v != nil && v.Kind == ir.LocalName && depth < maxChain; depth++ {
		r.revisit()
		s := fn.Lookup(v.Text)
		switch {
		case s == nil:
			return false
		case s.Op == ir.Load:
			return pointsIntoResource(fn, s.Pointer())
		case s.Op == ir.Call:
			op := dxil.CallOf(s).Op
			return op != nil && (op.Access == dxil.Read || op.Variance == dxil.Varying)
		}
		v = carriedOperand(fn, s)
	}
	return false
}

func pointsIntoResource(fn *ir.Function, pointer *ir.Value) bool {
	if pointer.Type.AddrSpace == dxil.ConstantMemory {
		return true
	}
	s := fn.Lookup(pointer.Text)
	return s != nil && s.Op == ir.Call && dxil.CallOf(s).Role == dxil.Points
}

// carriedOperand returns the operand whose changes show in an instruction's result, or nil.
func carriedOperand(fn *ir.Function, s *ir.Stmt) *ir.Value {
	const source, second, mask = 0, 1, 2
	isAssembled := func() bool { // some of its lanes may be constants
		definition := fn.Lookup(s.Args[source].Text)
		return definition == nil || definition.Op.IsRearrangement() && definition.Op != ir.ExtractValue
	}
	isReversible := s.Op == ir.Add || s.Op == ir.Sub || s.Op == ir.Xor
	switch {
	case s.Op == ir.InsertElement:
		return &s.Args[second]
	case s.Op == ir.ShuffleVector && s.Args[mask].Kind == ir.Zero: // a splat
		return firstLaneOf(fn, &s.Args[source])
	case s.Op == ir.ExtractElement || s.Op == ir.ExtractValue:
		if !isAssembled() {
			return &s.Args[source]
		}
	case s.Op.IsIntResize() || s.Op.IsIntFloatCast(), isReversible && s.Args[second].Kind != ir.LocalName:
		return &s.Args[source]
	}
	return nil
}

// firstLaneOf returns the scalar that was last put into lane 0 of a vector, or nil.
func firstLaneOf(fn *ir.Function, vector *ir.Value) *ir.Value {
	const element, index = 1, 2
	s := fn.Lookup(vector.Text)
	if s == nil || s.Op != ir.InsertElement {
		return nil
	}
	if lane, isConstant := s.Args[index].Int(); !isConstant || lane != 0 {
		return nil
	}
	return &s.Args[element]
}
