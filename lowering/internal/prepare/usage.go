package prepare

import (
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// A use is a set of things that code may do with a global.
type use uint8

const (
	reads use = 1 << iota
	writesData
	writesHandle

	writes   = writesData | writesHandle
	anything = reads | writes
)

// A usage is what one function does with the module's variables.
type usage struct {
	of          map[*ssa.Value]use
	storesTo    map[*ssa.Value]*ssa.Value // the global behind each store that is certain of one
	callsOut    bool                      // it calls a function without a body, which may call an export
	hasOtherJob *ssa.Value                // an effect on something other than a variable, or nil
}

func usageOf(m *module.Module, f *ssa.Func) *usage {
	u := &usage{of: map[*ssa.Value]use{}, storesTo: map[*ssa.Value]*ssa.Value{}}
	for v := range f.Instructions {
		u.callsOut = u.callsOut || callsOut(m, v)
		u.noteOperands(m, v)
		if u.hasOtherJob == nil && writesBeyondVariables(m, v) {
			u.hasOtherJob = v
		}
	}
	return u
}

// callsOut reports whether v calls a function of another module.
func callsOut(m *module.Module, v *ssa.Value) bool {
	if !v.Is(ir.Call) || v.Callee != nil || module.IsCreation(v) {
		return false
	}
	return m.CallOf(v).IntrinsicName == "" && !dxil.IsOpName(v.Text)
}

func writesBeyondVariables(m *module.Module, v *ssa.Value) bool {
	if v.Op.IsMemoryAccess() {
		base := m.AddressOf(v.Pointer()).Base
		return v.Op != ir.Load && m.CallOf(base).Role == dxil.Points
	}
	return v.Is(ir.Call) && v.HasEffect() && !isLLVMIntrinsic(m.CallOf(v))
}

func (u *usage) noteOperands(m *module.Module, user *ssa.Value) {
	if user.DerivesPointer() || user.IsPointerMerge() { // their own users tell
		return
	}
	for position, operand := range user.Args {
		if operand.Kind == ssa.Composite {
			u.noteOperands(m, operand)
		}
		if operand.Type.Kind != ir.KindPointer {
			continue
		}
		address := m.AddressOf(operand)
		for _, variable := range m.VariablesBehind(address.Base) {
			if variable != nil && variable.Kind == ssa.Global {
				u.of[variable] |= useBy(m, user, position, variable)
			}
		}
		if user.Is(ir.Store) && position == user.PointerPosition() && address.Base.Kind == ssa.Global {
			u.storesTo[user] = address.Base
		}
	}
}

func useBy(m *module.Module, user *ssa.Value, position int, global *ssa.Value) use {
	switch {
	case position != user.PointerPosition() || user.Op.IsAtomic():
		return anything
	case user.Op == ir.Load:
		return reads
	case !m.HoldsHandle(global.Elem):
		return writesData
	}
	address, written := m.AddressOf(user.Pointer()), user.Written().Type
	held, isKnown := m.ScalarAt(global.Elem, address.Constant)
	switch {
	case !isKnown || address.Base != global || held != written.Scalar():
		return writes
	case dxil.IsHandle(held):
		return writesHandle
	}
	return writesData
}
