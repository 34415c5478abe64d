package ir

// The families of operations. Only this file relies on the order of the constants.

func (op Op) between(first, last Op) bool { return first <= op && op <= last }

func (op Op) isTopLevel() bool { return op.between(Directive, Metadata) }

// isLandmark reports whether op is neither a label nor an instruction, and so may give a module its outline.
func (op Op) isLandmark() bool { return op != Label && !op.IsInstruction() }

// IsInstruction reports whether op is executed: not a label, a debug record or a top-level statement.
func (op Op) IsInstruction() bool { return op >= Ret }

// IsTerminator reports whether op ends a block.
func (op Op) IsTerminator() bool { return op.between(Ret, Unreachable) }

// IsCall reports whether op has a callee and arguments.
func (op Op) IsCall() bool { return op == Call || op == Invoke || op == CallBr }

// IsPad reports whether op starts an exception handler.
func (op Op) IsPad() bool { return op.between(LandingPad, CleanupPad) }

// IsUnstructured reports whether op belongs to exceptions or computed jumps.
func (op Op) IsUnstructured() bool { return op.between(IndirectBr, CleanupRet) || op.IsPad() }

// IsBinary reports whether op takes two operands of one type, and gives a result of that type.
func (op Op) IsBinary() bool { return op.between(Add, FRem) }

// IsIntArithmetic reports whether op is a binary operation on integers, bitwise ones and shifts included.
func (op Op) IsIntArithmetic() bool { return op.between(Add, Xor) }

// IsFloatArithmetic reports whether op takes floating-point operands and gives a result of their type.
func (op Op) IsFloatArithmetic() bool { return op.between(FAdd, FRem) || op == FNeg }

// IsIntDivision reports whether op is udiv, sdiv, urem or srem.
func (op Op) IsIntDivision() bool { return op.between(UDiv, SRem) }

// IsShift reports whether op is shl, lshr or ashr.
func (op Op) IsShift() bool { return op.between(Shl, AShr) }

// IsBitwise reports whether op is and, or or xor.
func (op Op) IsBitwise() bool { return op.between(And, Xor) }

// IsCommutative reports whether the operands of a binary operation may be swapped.
func (op Op) IsCommutative() bool {
	return op == Add || op == Mul || op == FAdd || op == FMul || op.IsBitwise()
}

// HasRightIdentityZero reports whether `x op 0` is x for every integer x.
func (op Op) HasRightIdentityZero() bool {
	return op == Add || op == Sub || op == Or || op == Xor || op.IsShift()
}

// HasRightIdentityOne reports whether `x op 1` is x for every integer x.
func (op Op) HasRightIdentityOne() bool { return op == Mul || op == UDiv || op == SDiv }

// IsComparison reports whether op is icmp or fcmp.
func (op Op) IsComparison() bool { return op == ICmp || op == FCmp }

// IsCast reports whether op converts one value to another type.
func (op Op) IsCast() bool { return op.between(Trunc, AddrSpaceCast) }

// IsNumericCast reports whether op converts a number by its value: neither a pointer nor mere bits.
func (op Op) IsNumericCast() bool { return op.between(Trunc, SIToFP) }

// IsIntResize reports whether op is trunc, zext or sext.
func (op Op) IsIntResize() bool { return op.between(Trunc, SExt) }

// IsIntFloatCast reports whether op converts an integer to a floating-point number, or back.
func (op Op) IsIntFloatCast() bool { return op.between(FPToUI, SIToFP) }

// IsIntPointerCast reports whether op converts an integer to a pointer, or back.
func (op Op) IsIntPointerCast() bool { return op.between(PtrToInt, IntToPtr) }

// IsLanewise reports whether each lane of the result depends only on the operands: arithmetic, casts, freeze,
// comparisons and select. Note that a bitcast may change the number of lanes.
func (op Op) IsLanewise() bool { return op.between(Add, Select) }

// IsAtomic reports whether op is atomicrmw or cmpxchg.
func (op Op) IsAtomic() bool { return op == AtomicRMW || op == CmpXchg }

// IsMemoryAccess reports whether op reads or writes through a pointer operand.
func (op Op) IsMemoryAccess() bool { return op == Load || op == Store || op.IsAtomic() }

// IsMemoryOperation reports whether op allocates, addresses, accesses or orders memory.
func (op Op) IsMemoryOperation() bool { return op.between(Alloca, Fence) }

// IsRearrangement reports whether op extracts, inserts or shuffles the elements of a vector or aggregate.
func (op Op) IsRearrangement() bool { return op.between(ExtractElement, InsertValue) }

// startsExpression reports whether some release of LLVM has a constant expression of this name.
func (op Op) startsExpression() bool {
	computes := op.IsBinary() || op.IsCast() || op.IsComparison()
	return computes || op.IsRearrangement() || op == Select || op == GetElementPtr
}
