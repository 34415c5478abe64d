package fact

import (
	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A Use is one operand by which an instruction reaches a resource: a handle, or a pointer into one.
type Use struct {
	Site
	Position int         // in Args
	Kind     dxil.Access // NoAccess if the handle is only handed to a function without a body
}

// Value returns the handle or pointer.
func (u Use) Value() *Value { return u.Operand(u.Position) }

// CounterStep returns by how much a counter update moves its counter, or zero.
func (u Use) CounterStep() int64 {
	if u.Kind != dxil.CounterUpdate {
		return 0
	}
	step, isConstant := u.Constant(u.Call().Position("step"))
	if !isConstant {
		return 0
	}
	return step
}

// The positions of addresses in Args.
const (
	loadAddress  = 0 // also of an atomic instruction
	storeAddress = 1
)

// AppendUses appends the operands by which the step reaches resources.
func (s Site) AppendUses(uses []Use) []Use {
	step := s.Step()
	switch {
	case step.Op == ir.Load:
		return s.appendPointer(uses, loadAddress, dxil.Read)
	case step.Op == ir.Store:
		return s.appendPointer(uses, storeAddress, dxil.Write)
	case step.Op.IsAtomic():
		return s.appendPointer(uses, loadAddress, dxil.Atomic)
	case step.Callee == nil:
		return uses
	case step.Callee.IsExternal:
		return s.appendHandles(uses, dxil.NoAccess)
	}
	switch step.Callee.Role {
	case dxil.Copies:
		uses = s.appendPointer(uses, step.Call().Position("destination"), dxil.Write)
		return s.appendPointer(uses, step.Call().Position("source"), dxil.Read)
	case dxil.Fills:
		return s.appendPointer(uses, step.Call().Position("destination"), dxil.Write)
	case dxil.Interlocks:
		return s.appendPointer(uses, step.Call().Position("pointer"), dxil.Atomic)
	case dxil.Accesses:
		if step.Callee.Op == nil { // newer than the tables
			return s.appendHandles(uses, dxil.Query)
		}
		return s.appendHandles(uses, step.Callee.Op.Access)
	}
	return uses
}

func (s Site) appendPointer(uses []Use, position int, kind dxil.Access) []Use {
	pointer := s.Operand(position)
	if pointer.IntoResource || len(pointer.Targets) > 0 && !pointer.Targets[0].IsSymbol() {
		uses = append(uses, Use{s, position, kind})
	}
	return uses
}

func (s Site) appendHandles(uses []Use, kind dxil.Access) []Use {
	args := s.Stmt().Args
	for position := range args {
		t := args[position].Type
		if !plan.Refers(t) || t.Kind == ir.KindPointer && len(s.Operand(position).Targets) == 0 {
			continue
		}
		uses = append(uses, Use{s, position, kind})
		if kind.Modifies() { // only the first handle is written, as in writeSamplerFeedback
			kind = dxil.Sample
		}
	}
	return uses
}
