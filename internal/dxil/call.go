package dxil

import (
	"strings"

	"dxil-lsp/internal/ir"
)

// A Call is a call statement of either dialect, read by the tables. Its operands are asked for by their common names:
//
//	creations  index nonUniform space lowerBound size orderID name class rangeID range samplerHeap global
//	accesses   handle sampler index offset row step mip coord coord0 offset0 value value0 mask alignment
//	others     properties destination source length pointer
//
// The Call of a function that no table has is one that Computes, and has no operands.
type Call struct {
	Stmt      *ir.Stmt
	Op        *Op        // the operation that it is or becomes, or nil
	Intrinsic *Intrinsic // nil in DXIL
	Role      Role
	Params    Params
}

// CallOf reads any statement.
func CallOf(s *ir.Stmt) Call {
	if op := OpOf(s); op != nil {
		return op.Call(s)
	}
	if in := IntrinsicOf(s.Callee()); in != nil {
		return in.Call(s)
	}
	return Call{Stmt: s}
}

// Call reads a statement that is known to call op.
func (op *Op) Call(s *ir.Stmt) Call { return Call{Stmt: s, Op: op, Role: op.Role, Params: op.Params} }

// Call reads a statement that is known to call in.
func (in *Intrinsic) Call(s *ir.Stmt) Call {
	args := s.CallArgs()
	params := in.ParamsFor(len(args), func(i int) *ir.Type { return args[i].Type })
	return Call{Stmt: s, Op: in.Op, Intrinsic: in, Role: in.Role, Params: params}
}

// IsKnown reports whether a table has the callee.
func (c Call) IsKnown() bool { return c.Op != nil || c.Intrinsic != nil }

// Access returns what the call does to a resource.
func (c Call) Access() Access {
	switch {
	case c.Role == Interlocks:
		return Atomic
	case c.Op != nil:
		return c.Op.Access
	}
	return NoAccess
}

// firstPosition is where Params start in Stmt.Args: after the callee and, in DXIL, the opcode.
func (c Call) firstPosition() int {
	if c.Intrinsic != nil {
		return 1
	}
	return 2
}

// Position returns the place of an operand in Stmt.Args, or 0 if the callee has no such operand or the call omits it.
func (c Call) Position(name string) int {
	index := c.Params.Index(name)
	if index < 0 || c.firstPosition()+index >= len(c.Stmt.Args) {
		return 0
	}
	return c.firstPosition() + index
}

// Operand returns an operand, or nil where Position is 0.
func (c Call) Operand(name string) *ir.Value {
	if position := c.Position(name); position != 0 {
		return &c.Stmt.Args[position]
	}
	return nil
}

// NameAt returns the common name of the operand at a place in Stmt.Args, or "".
func (c Call) NameAt(position int) string {
	index := position - c.firstPosition()
	if index < 0 || index >= len(c.Params) {
		return ""
	}
	return c.Params[index].Common
}

// ExtractsStatus reports whether an instruction takes the status, which is the last field, from the result of a read.
func ExtractsStatus(m *ir.Module, s *ir.Stmt) bool {
	if s.Op != ir.ExtractValue || !strings.HasPrefix(s.Args[0].Type.Name, "%dx.types.ResRet") {
		return false
	}
	field, _ := s.Args[1].Int()
	return int(field) == len(m.Underlying(s.Args[0].Type).Fields)-1
}
