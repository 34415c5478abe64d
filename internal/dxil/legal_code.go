package dxil

import (
	"dxil-lsp/internal/cfg"
	"dxil-lsp/internal/ir"
)

// The rules for plain instructions, variables and control flow. They leave out all that lowering mends:
// vectors, narrow integers, freeze, and integers that only carry several words.

func invalidInstruction(format string, args ...any) *Violation {
	return violation(InvalidInstruction, "", format, args...)
}

// CheckInstruction judges an instruction by its operation and the type of its result.
func CheckInstruction(op ir.Op, result *ir.Type) *Violation {
	scalar := result.Scalar()
	isWideArithmetic := scalar.Bits > 64 && op.IsIntArithmetic() && !op.IsBitwise() && !op.IsShift()
	isForeignFloat := scalar.Kind == ir.KindFloat && scalar != ir.Half && scalar != ir.Float && scalar != ir.Double
	switch {
	case op == ir.Fence:
		return invalidInstruction("DXIL has no fence; call a barrier")
	case op.IsUnstructured() || op == ir.VAArg:
		return invalidInstruction("DXIL has no %s; use plain calls and branches", op)
	case op.IsIntPointerCast():
		return invalidInstruction("DXIL cannot compute with addresses, and has no %s; use an index into an array", op)
	case isWideArithmetic:
		return invalidInstruction("DXIL cannot compute with %s; use at most 64 bits", scalar)
	case isForeignFloat:
		return invalidInstruction("DXIL has no %s; use half, float or double", scalar)
	}
	return nil
}

// CheckDivisor judges an instruction whose second operand is the constant zero. A remainder is merely undefined.
func CheckDivisor(op ir.Op) *Violation {
	if op == ir.SDiv || op == ir.UDiv {
		return invalidInstruction("this divides by zero, which DXIL forbids; guard the division, or change the divisor")
	}
	return nil
}

// CheckBitCast judges a bitcast between a half and a 16-bit integer.
func CheckBitCast(from, to *ir.Type, model Model) *Violation {
	if (from.Scalar() == ir.Half) != (to.Scalar() == ir.Half) {
		return needsModel("reading the bits of a half", SM62, model)
	}
	return nil
}

// CheckAddressSpace judges a variable that the module itself defines.
func CheckAddressSpace(variable string, space int) *Violation {
	if space == 0 || space == GroupShared {
		return nil
	}
	const format = "%s is in address space %d, where DXIL has no variables; use 0, or %d for groupshared memory"
	return invalidInstruction(format, variable, space, GroupShared)
}

// CheckGroupSharedInitializer judges a groupshared variable whose initializer is neither zero nor undefined.
func CheckGroupSharedInitializer(variable string) *Violation {
	const format = "%s has an initializer, but groupshared memory starts undefined; store the values"
	return invalidInstruction(format, variable)
}

// CheckPointerSource judges an instruction of finished DXIL that gives a pointer. Lowering mends what this finds.
func CheckPointerSource(op ir.Op, pointer *ir.Type) *Violation {
	if pointer.AddrSpace != GroupShared || op == ir.GetElementPtr || op == ir.BitCast {
		return nil
	}
	return invalidInstruction("a pointer into groupshared memory must plainly lead to one variable, so no %s can "+
		"give it; choose the index or the value instead", op)
}

// CheckConstantAddress judges the bytes from offset up to end of a variable of some size.
func CheckConstantAddress(variable string, offset, end, size int64) *Violation {
	if 0 <= offset && end <= size {
		return nil
	}
	return invalidInstruction("the address is byte %d of %s, which has %d; correct the index", offset, variable, size)
}

// CheckLoops judges the control flow of a function, and returns the block whose terminator is to blame.
func CheckLoops(g *cfg.Graph) (block int, v *Violation) {
	if edge, found := g.IrreducibleEdge(); found {
		return edge.From, violation(InvalidControlFlow, "",
			"this branch closes a loop that has several entries, and DXIL needs one; enter it at one block only")
	}
	if header, found := g.EndlessLoop(); found {
		return header, violation(InvalidControlFlow, "", "nothing leaves this loop, and DXIL has no endless loops; "+
			"add an exit")
	}
	return cfg.None, nil
}

// IsLegalInteger reports whether a type is no integer, or one of the widths that DXIL has.
func IsLegalInteger(t *ir.Type) bool {
	return t.Kind != ir.KindInt || t == ir.I1 || t == ir.I16 || t == ir.I32 || t == ir.I64
}
