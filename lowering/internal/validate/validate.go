// Package validate holds finished code to the rules of DXC's validator. The analysis has judged the source, but some
// faults show only once constants are folded, or under another shader model than the module's own.
package validate

import (
	"cmp"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

type validator struct {
	*module.Function
	groupShared map[*ssa.Value]bool
}

// Function adds the rules that a function breaks to the module's errors.
func Function(f *module.Function) {
	c := validator{Function: f, groupShared: map[*ssa.Value]bool{}}
	for v := range f.Instructions {
		switch v.Op {
		case ssa.Comment, ssa.KeepAlive:
		case ir.Call:
			c.call(v)
		default:
			c.types(v)
			c.instruction(v)
		}
	}
	c.controlFlow()
	c.signature()
	if f.IsEntry() {
		c.entry()
	}
}

func (c validator) errorAt(v *ssa.Value, format string, args ...any) {
	c.Module.Error(v.Source, format, args...)
}

func (c validator) controlFlow() {
	graph, blocks := c.Graph()
	if block, v := dxil.CheckLoops(graph); v != nil {
		c.errorAt(blocks[block].Terminator(), "%s", v.Message)
	}
}

func (c validator) signature() {
	v := cmp.Or(c.Entry.CheckParameters(), dxil.CheckFunctionType(c.Module.Source, c.Header.Elem))
	if v != nil {
		c.Module.NotAShader(c.Header, "%s %s", c.Header.Name, v.Message)
	}
}

func (c validator) entry() {
	m, entry := c.Module, &c.Entry
	size := int64(0)
	for global := range c.groupShared {
		size += c.allocatedSize(global.Elem)
	}
	if v := entry.CheckGroupShared(size); v != nil {
		m.Error(c.Header, "once flattened, %s %s", c.Header.Name, v.Message)
	}
	if v := entry.Check(m.Model, m.Stage); v != nil {
		m.Error(c.Header, "%s %s", c.Header.Name, v.Message)
	}
}

// allocatedSize counts a word for each 16-bit scalar of minimum precision.
func (c validator) allocatedSize(t *ir.Type) int64 {
	size := c.Module.Layout.Size(t)
	if t.Innermost().Bits == 16 && !c.Module.Native16 {
		return 2 * size
	}
	return size
}

func (c validator) instruction(v *ssa.Value) {
	switch v.Op {
	case ir.SDiv, ir.UDiv:
		if v.Args[1].IsInt(0) {
			c.errorAt(v, "%s", dxil.CheckDivisor(v.Op).Message)
		}
	case ir.GetElementPtr:
		c.address(v)
	case ir.BitCast:
		if violation := dxil.CheckBitCast(v.Args[0].Type, v.Type, c.Module.Model); violation != nil {
			c.errorAt(v, "%s", violation.Message)
		}
	case ir.ExtractValue:
		if aggregate := v.Args[0]; module.OpOf(aggregate) == nil && !aggregate.Is(ir.CmpXchg) {
			c.Module.NotAShader(v.Source, "DXIL cannot take apart a %s that is passed by value", aggregate.Type)
		}
	case ir.InsertValue:
		c.Module.NotAShader(v.Source, "DXIL cannot build a %s to pass by value", v.Type)
	case ir.Phi, ir.Select:
		if v.Type.Scalar().Bits == 0 {
			c.errorAt(v, "DXIL cannot choose between values of type %s", v.Type)
		}
	}
}

func (c validator) address(gep *ssa.Value) {
	m := c.Module
	address := m.AddressOf(gep)
	base := address.Base
	if base.Kind == ssa.Global && base.Type.AddrSpace == dxil.GroupShared {
		c.groupShared[base] = true
	}
	if !address.IsConstant() || module.IsFixedResourceElement(gep) || gep.Type.Elem == nil {
		return
	}
	end := address.Constant + m.Layout.Size(gep.Type.Elem)
	outside := dxil.CheckConstantAddress("its variable", address.Constant, end, m.Layout.Size(gep.Elem))
	switch {
	case outside == nil:
	case base.Kind == ssa.Param:
		m.NotAShader(gep.Source, "DXIL cannot address beyond the %s that a parameter points to", gep.Elem)
	default:
		c.errorAt(gep, "%s", outside.Message)
	}
}

func (c validator) types(v *ssa.Value) {
	c.checkType(v, v.Type)
	for _, arg := range v.Args {
		if arg.Kind != ssa.Instruction || arg.Op == ir.Call {
			c.checkType(v, arg.Type)
		}
	}
}

// checkType finds the integers that stay odd because they cross the boundary of the module.
func (c validator) checkType(user *ssa.Value, t *ir.Type) {
	if t.Kind == ir.KindPointer && t.Elem != nil {
		t = t.Elem.Innermost()
	}
	if !dxil.IsLegalInteger(t) {
		c.Module.NotAShader(user.Source, "DXIL has no %s, so it cannot be a parameter or a result", t)
	}
}
