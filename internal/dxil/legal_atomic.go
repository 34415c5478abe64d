package dxil

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// atomicOperations are the operations of atomicrmw, in the order of atomicBinOp's codes.
var atomicOperations = []string{"add", "and", "or", "xor", "min", "max", "umin", "umax", "xchg"}

const atomicExchange = 8

// AtomicCode returns the operand of atomicBinOp that does an operation of atomicrmw. "sub" is "add" of the negation.
func AtomicCode(operation string) (code int, v *Violation) {
	if operation == "sub" {
		operation = "add"
	}
	code = slices.Index(atomicOperations, operation)
	if code < 0 {
		return 0, violation(InvalidAccess, "", "DXIL has no atomic %s; use a loop around cmpxchg", operation)
	}
	return code, nil
}

// CheckAtomicInstruction judges an atomicrmw or a cmpxchg whose value has type t.
func CheckAtomicInstruction(s *ir.Stmt, t *ir.Type, model Model) *Violation {
	isExchange := s.Op == ir.CmpXchg
	if s.Op == ir.AtomicRMW {
		code, v := AtomicCode(s.Variant.String())
		if v != nil {
			return v
		}
		isExchange = code == atomicExchange
	}
	if address := s.Pointer(); address.Global() != "" && address.Type.AddrSpace == 0 {
		return CheckAtomicPlace(address.Global(), 0)
	}
	return CheckAtomic(t, isExchange, model)
}

// CheckAtomicPlace judges the variable of an atomic instruction.
func CheckAtomicPlace(variable string, space int) *Violation {
	if space != 0 {
		return nil
	}
	return violation(InvalidAccess, "", "%s is private to a thread, and DXIL has atomics only on resources and "+
		"groupshared memory; use a plain load and store", variable)
}

// CheckAtomicOnConstant judges an atomic instruction on a global that is declared constant.
func CheckAtomicOnConstant(variable string) *Violation {
	return violation(InvalidAccess, "", "%s is constant, and cannot be updated; declare it global", variable)
}

// CheckAtomic judges the type of an atomic operation, on a resource or on groupshared memory.
// mayBeFloat is for an exchange that is yet to be lowered, which then passes the bits as an integer.
func CheckAtomic(t *ir.Type, mayBeFloat bool, model Model) *Violation {
	switch {
	case t.Bits != 32 && t.Bits != 64 || t.Kind != ir.KindInt && !mayBeFloat:
		return violation(InvalidAccess, "", "DXIL has no atomic operation on %s; use i32 or i64", t)
	case t.Bits == 64:
		return needsModel("a 64-bit atomic operation", SM66, model)
	}
	return nil
}

func (u *Use) checkTypedAtomic(p Properties) *Violation {
	operation := u.Operand("op")
	isArithmetic := operation.Kind == Constant && operation.Int != atomicExchange
	switch {
	case p.Lanes > 1:
		return forbids("handle", "has vector elements, and cannot be updated atomically; use scalar elements")
	case isArithmetic && p.Element != InvalidElement && !p.Element.isInteger():
		return forbids("handle", "holds floats, and an atomic operation can only exchange those; use integer elements")
	}
	return nil
}
