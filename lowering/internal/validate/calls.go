package validate

import (
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

func (c validator) call(v *ssa.Value) {
	m := c.Module
	if !m.AgreesWithEarlierCalls(v) {
		c.errorAt(v, "the calls of %s disagree on its type", v.Text)
	}
	call := module.OpCall(v)
	switch {
	case call.Operation != nil:
		c.operation(call)
	case dxil.IsOpName(v.Text):
		c.errorAt(v, "%s is not called with a known opcode and its operands", v.Text)
	case !m.IsLibrary():
		m.NotAShader(v.Source, "only a library may call %s, which has no body", v.Text)
	default:
		if violation := dxil.CheckExternal(m.Source, v.Text); violation != nil {
			m.NotAShader(v.Source, "%s %s", v.Text, violation.Message)
		}
	}
}

func (c validator) operation(call module.Call) {
	m := c.Module
	use := dxil.Use{Op: call.Operation, Overload: overloadOf(m, call)}
	var resources []dxil.Properties
	for i, operand := range call.Operands {
		use.Operands[i] = operandOf(operand)
		if call.Params[i].Type == module.HandleType {
			resources = append(resources, m.Handles().PropertiesOf(operand))
		}
	}
	if step := use.Operand("step"); call.Operation.Access == dxil.CounterUpdate && step.Kind == dxil.Constant {
		if v := dxil.CheckCounterStep(step.Int); v != nil {
			m.NotAShader(call.Source, "%s", v.Message)
		}
	}
	if m.IsLibrary() && !c.IsEntry() {
		if v := call.Operation.CheckOutsideEntry(); v != nil {
			m.NotAShader(call.Source, "%s", v.Message)
		}
	}
	if call.Role == dxil.Annotates {
		c.annotation(call)
	}
	if v := use.Check(m.Model, c.stageOfUses(), resources...); v != nil && !isTolerated(v) {
		c.errorAt(call.Value, "%s", v.Message)
	}
}

// isTolerated picks the faults that the validator accepts, and that lowering only passes on from the source.
func isTolerated(v *dxil.Violation) bool {
	return v.Kind == dxil.Misaligned || v.Kind == dxil.OffsetOutOfRange && v.Operand == "offset"
}

// stageOfUses returns the entry point whose stage the operations must suit, or nil in an export.
func (c validator) stageOfUses() *dxil.Entry {
	if c.IsEntry() {
		return &c.Entry
	}
	return nil
}

// annotation judges the resources that have no record.
func (c validator) annotation(call module.Call) {
	p := module.Annotation(call)
	if v := p.Check(c.Module.Profile()); v != nil && c.Module.Handles().RecordOf(call.Value) == nil {
		c.errorAt(call.Value, "a %s %s", p.HLSL(""), v.Message)
	}
}

func overloadOf(m *module.Module, call module.Call) *ir.Type {
	if !call.Operation.IsOverloaded() {
		return nil
	}
	for i, param := range call.Params {
		if param.Type == module.Overloaded {
			return call.Operands[i].Type
		}
	}
	if fields := m.BodyOf(call.Type).Fields; len(fields) > 0 {
		return fields[0]
	}
	return call.Type
}

func operandOf(v *ssa.Value) dxil.Operand {
	switch {
	case v.IsUndefined():
		return dxil.Operand{Kind: dxil.Undefined}
	case v.Kind == ssa.Int:
		return dxil.IntOperand(v.Int)
	case v.Kind == ssa.Float:
		return dxil.Operand{Kind: dxil.Constant, Float: float32(v.Float())}
	case v.IsConstant():
		return dxil.Operand{Kind: dxil.Defined}
	}
	return dxil.Operand{Kind: dxil.Variable}
}
