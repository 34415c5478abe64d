// Package validate holds finished code to the rules of DXC's validator. The analysis has judged the source, but some
// faults show only once constants are folded, or under another shader model than the module's own.
package validate

import (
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
	if branch := c.IrreducibleEdge(); branch != nil {
		c.errorAt(branch, "this branch enters a loop in its middle, and DXIL needs loops with one entry")
	}
	if header := c.EndlessLoop(); header != nil {
		c.errorAt(header.Terminator(), "nothing leaves this loop, and DXIL has no endless loops")
	}
}

func (c validator) signature() {
	takesData := len(c.Params) > 0 || c.Result != ir.Void
	if takesData && c.IsEntry() && c.Entry.Stage.Profile() != dxil.Library.Profile() {
		c.Module.NotAShader(c.Header, "the entry point %s has parameters or a result", c.Header.Name)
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
			c.errorAt(v, "this divides by zero, which DXIL forbids")
		}
	case ir.Switch:
		c.cases(v)
	case ir.GetElementPtr:
		c.address(v)
	case ir.BitCast:
		if v.Type.Bits == 16 && !c.Module.Native16 {
			c.errorAt(v, "reading the bits of a half needs shader model %s, not %s", dxil.SM62, c.Module.Model)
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

func (c validator) cases(v *ssa.Value) {
	isTaken := map[int64]bool{}
	for _, value := range v.Args[1:] {
		if isTaken[value.Int] {
			c.errorAt(v, "the switch has the case %d twice", value.Int)
		}
		isTaken[value.Int] = true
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
	isOutside := address.Constant < 0 || address.Constant+m.Layout.Size(gep.Type.Elem) > m.Layout.Size(gep.Elem)
	switch {
	case isOutside && base.Kind == ssa.Param:
		m.NotAShader(gep.Source, "DXIL cannot address beyond the %s that a parameter points to", gep.Elem)
	case isOutside:
		c.errorAt(gep, "the address is constant, and outside its variable")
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
	if t.Kind == ir.KindInt && t != ir.I1 && t != ir.I16 && t != ir.I32 && t != ir.I64 {
		c.Module.NotAShader(user.Source, "DXIL has no %s, so it cannot be a parameter or a result", t)
	}
}
