package module

import (
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// A Call is an instruction, read by the tables of package dxil. Anything else than a call of an intrinsic or of an
// operation has no name, and Computes.
type Call struct {
	*ssa.Value
	IntrinsicName string          // without "llvm." and overload suffixes, whether or not the table has it
	Intrinsic     *dxil.Intrinsic // nil for an operation, and for an intrinsic that the table lacks
	Operation     *dxil.Op        // that it is or becomes, or nil
	Role          dxil.Role
	Params        dxil.Params
	Operands      []*ssa.Value // in the order of Params
}

// CallOf reads any value.
func (m *Module) CallOf(v *ssa.Value) Call {
	if !v.Is(ir.Call) {
		return Call{Value: v}
	}
	if OpOf(v) != nil {
		return OpCall(v)
	}
	callee := m.intrinsics.named(v.Text)
	c := Call{Value: v, IntrinsicName: callee.name, Intrinsic: callee.Intrinsic, Operands: v.Args}
	if in := callee.Intrinsic; in != nil {
		c.Operation = in.Op
		c.Role = in.Role
		c.Params = in.ParamsFor(len(v.Args), func(i int) *ir.Type { return v.Args[i].Type })
	}
	return c
}

// OpOf returns the DXIL operation that v calls, or nil.
func OpOf(v *ssa.Value) *dxil.Op {
	if !v.Is(ir.Call) || !dxil.IsOpName(v.Text) || len(v.Args) == 0 || v.Args[0].Kind != ssa.Int {
		return nil
	}
	if op := dxil.Opcode(v.Args[0].Int).Op(); op != nil && len(op.Params) == len(v.Args)-1 {
		return op
	}
	return nil
}

// OpCall reads a value as the call of a DXIL operation. If it is none, Operation is nil.
func OpCall(v *ssa.Value) Call {
	op := OpOf(v)
	if op == nil {
		return Call{Value: v}
	}
	return Call{Value: v, Operation: op, Role: op.Role, Params: op.Params, Operands: v.Args[1:]}
}

// Operand returns an operand by its common name, or nil if the callee has none or the call omits it.
func (c Call) Operand(name string) *ssa.Value {
	if i := c.Params.Index(name); 0 <= i && i < len(c.Operands) {
		return c.Operands[i]
	}
	return nil
}

// NeedOperands fails the instruction if the call has too few.
func (c Call) NeedOperands(count int) {
	if len(c.Operands) < count {
		ssa.Fail("the call needs %d operands, and has %d", count, len(c.Operands))
	}
}

// IsResourceIntrinsic reports whether the callee is one of llvm.dx.resource.*, known or not.
func (c Call) IsResourceIntrinsic() bool { return strings.HasPrefix(c.IntrinsicName, "dx.resource.") }

// intrinsics remembers what each function name stands for, since finding out takes a regular expression.
type intrinsics map[string]callee

type callee struct {
	*dxil.Intrinsic
	name   string
	effect ssa.Effect
}

func (known intrinsics) named(function string) callee {
	c, isKnown := known[function]
	if !isKnown {
		c = callee{Intrinsic: dxil.IntrinsicOf(function), name: dxil.IntrinsicName(function)}
		if c.Intrinsic != nil {
			c.name = c.Name
		}
		c.effect = c.findEffect()
		known[function] = c
	}
	return c
}

func (c callee) findEffect() ssa.Effect {
	if c.Intrinsic == nil {
		return ssa.Writes
	}
	switch {
	case c.Role == dxil.Copies:
		return ssa.Copies
	case c.Role == dxil.Fills:
		return ssa.Fills
	case c.Role == dxil.Interlocks:
		return ssa.Writes
	case c.Role.Creates():
		return ssa.Reads
	case c.Op != nil:
		return effectOf(c.Op)
	}
	return ssa.Pure
}

func effectOf(op *dxil.Op) ssa.Effect {
	readsWhatNeverChanges := op.Role.Creates() || op.Code == dxil.OpCBufferLoadLegacy
	switch {
	case op.Memory == "none" || readsWhatNeverChanges:
		return ssa.Pure
	case op.Memory == "read":
		return ssa.Reads
	}
	return ssa.Writes
}

// AgreesWithEarlierCalls reports whether one declaration can serve a call and all that were asked about before.
func (m *Module) AgreesWithEarlierCalls(call *ssa.Value) bool {
	types := []*ir.Type{m.OutputType(call.Type)}
	for _, arg := range call.Args {
		types = append(types, m.OutputType(arg.Type))
	}
	if m.signatures[call.Text] == nil {
		m.signatures[call.Text] = types
	}
	return slices.Equal(m.signatures[call.Text], types)
}
