package resolve

import (
	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// firstArgument is where a call's arguments start in Args, after the callee.
const firstArgument = 1

// call returns nil if the callee never returns.
func (f *frame) call(i int32) *value {
	s := f.plan.Steps[i]
	switch callee := s.Callee; {
	case callee.Header != nil:
		return f.callFunction(i)
	case callee.IsExternal:
		for position := range s.Stmt.CallArgs() {
			f.forget(f.operand(s, firstArgument+position))
		}
		return f.passedThrough(s)
	case callee.Role.Creates():
		return f.create(operands{f, s, s.Call()})
	}
	switch s.Callee.Role {
	case dxil.Annotates:
		return f.annotate(operands{f, s, s.Call()})
	case dxil.Marks:
		n := f.number(s, firstArgument)
		n.Marked = true
		return numberOf(n)
	case dxil.Forwards, dxil.PassesThrough:
		return f.operand(s, firstArgument)
	case dxil.Points:
		return pointerInto(f.operand(s, firstArgument))
	case dxil.Copies, dxil.Fills:
		f.copyMemory(operands{f, s, s.Call()})
		return opaque
	}
	if s.Callee.WritesThroughPointers(s.Stmt) {
		f.forgetVariablesPassed(s)
	}
	if s.Callee.Op == nil && dxil.IsHandle(s.Type) {
		return f.passedThrough(s)
	}
	return opaqueFrom(f.taintOfOperands(s))
}

func (f *frame) forgetVariablesPassed(s *plan.Step) {
	for position := range s.Stmt.CallArgs() {
		if pointer := f.operand(s, firstArgument+position); len(pointer.places) > 0 {
			f.forget(pointer)
		}
	}
}

// operands gives the operands of a call by their names in the tables. One that the call lacks is unknown.
type operands struct {
	frame *frame
	step  *plan.Step
	dxil.Call
}

func (o operands) value(name string) *value {
	if position := o.Position(name); position != 0 {
		return o.frame.operand(o.step, position)
	}
	return opaque
}

func (o operands) number(name string) resource.Number {
	if position := o.Position(name); position != 0 {
		return o.frame.number(o.step, position)
	}
	return anyNumber
}

func pointerInto(handle *value) *value {
	if len(handle.Targets) > 0 {
		return handle
	}
	pointer := new(*handle)
	pointer.Number, pointer.IntoResource = handle.Number.Vague(), true
	return pointer
}

// passedThrough takes a function without a body to return one of its arguments of the same handle type,
// as LLVM's findByUse does.
func (f *frame) passedThrough(s *plan.Step) (v *value) {
	for position, arg := range s.Stmt.CallArgs() {
		if arg.Type == s.Type && dxil.IsHandle(s.Type) {
			v = join(v, f.operand(s, firstArgument+position))
		}
	}
	if v == nil {
		return opaque
	}
	return v
}

func (f *frame) copyMemory(call operands) {
	const maxLength = 1 << 32
	destination, length := call.value("destination"), call.number("length")
	switch {
	case destination.pointsOnlyIntoResources() || length.IsConstant() && length.N <= 0:
	case !length.IsConstant() || length.N > maxLength:
		f.forget(destination)
		f.forget(call.value("source"))
	case call.Role == dxil.Copies:
		f.write(destination, f.read(call.value("source"), length.N))
	case known(call.number("value")) == ir.Known{N: 0, IsConstant: true}:
		f.write(destination, filled(length.N, zero))
	default:
		f.write(destination, filled(length.N, opaque))
	}
}
