package dxil

import (
	"cmp"
	"math"
	"math/bits"

	"dxil-lsp/internal/ir"
)

// CheckOperands asks the rules that need neither the resources nor the stage.
func (u *Use) CheckOperands(model Model) *Violation {
	return cmp.Or(
		u.checkModel(model),
		u.checkOverload(model),
		u.checkConstants(),
		u.checkMask(),
		u.checkTexelOffsets(model),
		u.checkBias(),
		u.checkBarrier(model),
		u.checkDefined(),
		u.checkInfinity(),
		u.checkRayOperands(),
	)
}

// operandFault is the kind of a violation by an operand.
func (u *Use) operandFault() ViolationKind {
	if u.Op.Role == Accesses {
		return InvalidAccess
	}
	return InvalidCall
}

func (u *Use) checkModel(model Model) *Violation {
	needed := u.Op.Model
	switch {
	case u.Unlowered && u.Op.hasOlderForm():
		return nil
	case u.Op.Role == WrapsGlobal: // DXC also writes it for lib_6_1 and lib_6_2
		needed = SM61
	}
	return needsModel(u.Op.Name, needed, model)
}

func (u *Use) checkOverload(model Model) *Violation {
	t := u.Overload
	switch {
	case t == nil:
		return nil
	case u.Op.Access == Atomic:
		return CheckAtomic(t, u.Unlowered, model)
	case u.Unlowered:
		return u.checkUnloweredType(t)
	case !u.Op.HasOverload(t):
		return u.lacksOverload(t)
	case t.Kind == ir.KindVector && u.Op.overloads != anyType:
		return needsModel("an operation on vectors", SM69, model)
	case t.Bits == 64 && u.Op.hasOlderForm():
		return needsModel("a 64-bit buffer access", SM63, model)
	}
	return nil
}

func (u *Use) lacksOverload(t *ir.Type) *Violation {
	return violation(InvalidCall, "", "DXIL has no %s for %s; use %s", u.Op.Name, t, anyOf(u.Op.overloadNames()))
}

// CheckExpansion judges the type of an intrinsic that lowering builds from other operations.
func (in *Intrinsic) CheckExpansion(result *ir.Type) *Violation {
	scalar := result.Scalar()
	if in.basis == nil || scalar.Kind != ir.KindFloat || in.basis.HasOverload(scalar) {
		return nil
	}
	return violation(InvalidCall, "", "DXIL has no %s for %s, which llvm.%s needs; use %s",
		in.basis.Name, scalar, in.Name, anyOf(in.basis.overloadNames()))
}

// checkUnloweredType lets integers through, which lowering widens, and tests of a float's class, which it expands.
func (u *Use) checkUnloweredType(t *ir.Type) *Violation {
	scalar := t.Scalar()
	isMath := u.Op.Role == Computes && u.Op.Class != "isSpecialFloat"
	if isMath && scalar.Kind == ir.KindFloat && !u.Op.HasOverload(scalar) {
		return u.lacksOverload(scalar)
	}
	if u.Op.Role == Accesses {
		return CheckResourceData(t)
	}
	return nil
}

// CheckPointerData judges the type of an access through a pointer. Lowering widens a load of whole bytes.
func (u *Use) CheckPointerData() *Violation {
	t := u.Overload
	if t == nil || t.Kind != ir.KindInt || u.Op.Access != Write && t.Bits%8 == 0 {
		return nil
	}
	return CheckResourceData(t)
}

// CheckResourceData judges the scalar or vector that an access moves. A bool takes a word, and a wide integer several.
func CheckResourceData(t *ir.Type) *Violation {
	isWords := t.Kind == ir.KindInt && t.Bits%32 == 0
	if isWords || IsLegalInteger(t.Scalar()) {
		return nil
	}
	return violation(InvalidAccess, "value", "DXIL cannot read or write %s in a resource; use whole words", t)
}

func (u *Use) checkConstants() *Violation {
	for _, c := range u.Op.rules.constants {
		o := u.Operand(c.name)
		isWrong := o.Kind == Undefined || o.Kind == Variable || o.Kind == Constant && !c.allows(uint32(o.Int))
		if isWrong {
			return violation(u.operandFault(), c.name, "%s of %s must be %s", u.listedName(c.name), u.Op.Name, c)
		}
	}
	return nil
}

// listedName returns the name that a listing's comment has for an operand.
func (u *Use) listedName(operand string) string { return u.Op.Params[u.Op.Params.Index(operand)].Name }

const fullMask = 0b1111

// checkMask holds a store's mask to the values that it passes.
func (u *Use) checkMask() *Violation {
	if u.Op.Access != Write || u.Unlowered {
		return nil
	}
	values := u.run("value0")
	var passed uint8
	for i, value := range values {
		if value.Kind != Undefined {
			passed |= 1 << i
		}
	}
	operand := u.Operand("mask")
	mask := uint8(operand.Int)
	switch {
	case u.Op.Code == OpRawBufferVectorStore && passed == 0:
		return violation(InvalidAccess, "value0", "the store writes undef; pass a value")
	case operand.Kind != Constant:
		return nil
	case mask == 0 || mask > fullMask || mask&(mask+1) != 0:
		return violation(InvalidAccess, "mask", "mask %d does not run from x without a gap; use 1, 3, 7 or 15", mask)
	case mask&^passed != 0:
		return violation(InvalidAccess, "mask", "mask %d writes value%d, which is undef; pass a value",
			mask, bits.TrailingZeros8(mask&^passed))
	case mask != passed:
		return violation(InvalidAccess, "mask", "mask %d leaves out value%d; pass undef there, or widen the mask",
			mask, bits.TrailingZeros8(passed&^mask))
	}
	return nil
}

const minTexelOffset, maxTexelOffset = -8, 7

var offsetNames = [...]string{"offset0", "offset1", "offset2"}

func (u *Use) checkTexelOffsets(model Model) *Violation {
	if !u.Op.hasSmallOffsets() {
		return nil
	}
	for i, offset := range u.run("offset0") {
		switch {
		case offset.Kind == Variable && model.Lacks(SM67):
			return needsModel("a texel offset that is no constant", SM67, model)
		case offset.Kind == Constant && (offset.Int < minTexelOffset || offset.Int > maxTexelOffset):
			return violation(OffsetOutOfRange, offsetNames[i],
				"texel offset %d is outside %d to %d; add it to the coordinate instead",
				offset.Int, minTexelOffset, maxTexelOffset)
		}
	}
	return nil
}

func (u *Use) checkBias() *Violation {
	const minBias, maxBias = -16, 15.99
	if u.Op.rules.address != byFilter {
		return nil
	}
	if bias := u.Operand("bias").Float; bias < minBias || bias > maxBias {
		return violation(InvalidAccess, "bias", "bias %g is outside %v to %v; clamp it", bias, minBias, maxBias)
	}
	return nil
}

// checkDefined finds undef where a value must be, such as a handle's index, a hit object or a matrix.
func (u *Use) checkDefined() *Violation {
	for _, name := range u.Op.rules.defined {
		if u.Operand(name).Kind == Undefined {
			return violation(InvalidCall, name, "%s of %s is undef; pass a value", u.listedName(name), u.Op.Name)
		}
	}
	return nil
}

func (u *Use) checkInfinity() *Violation {
	if u.Op.rules.finite && math.IsInf(float64(u.Operand("value").Float), 0) {
		return violation(InvalidCall, "value", "%s is given a constant infinity; pass a finite number", u.Op.Name)
	}
	return nil
}

// checkRayOperands asks the rules of ray tracing that one row of the table cannot state.
func (u *Use) checkRayOperands() *Violation {
	const forceTwoStates, allowMicromaps, word = 1 << 10, 1, 4
	switch u.Op.Code {
	case OpAllocateRayQuery2:
		forces := u.Operand("constRayFlags").Int&forceTwoStates != 0
		if forces && u.Operand("constRayQueryFlags").Int&allowMicromaps == 0 {
			return violation(InvalidCall, "constRayQueryFlags", "RAY_FLAG_FORCE_OMM_2_STATE needs a query that "+
				"allows opacity micromaps; add %d", allowMicromaps)
		}
	case OpMaybeReorderThread:
		hintBits := u.Operand("numCoherenceHintBitsFromLSB").Int
		if hintBits != 0 && u.Operand("coherenceHint").Kind == Undefined {
			return violation(InvalidCall, "coherenceHint", "the hint has %s, and is undef; pass a value",
				count(int(hintBits), "bit"))
		}
	case OpHitObjectLoadConstant:
		if offset := u.Operand("offset").Int; offset%word != 0 {
			return violation(InvalidCall, "offset", "no root constant starts at byte %d; use a multiple of %d",
				offset, word)
		}
	}
	return nil
}

// CheckProfile says whether a finished module may make handles with the operation.
func (op *Op) CheckProfile(model Model, stage Stage) *Violation {
	switch {
	case op.Role == WrapsGlobal && allStages.Has(stage):
		return violation(WrongStage, "", "%s exists only in a library; link it, or use createHandle", op.Name)
	case op.Role == IndexesRecord && stage == Library:
		return violation(WrongStage, "", "%s does not exist in a library; use createHandleForLib", op.Name)
	case op.Role == IndexesRecord && model >= SM66:
		return violation(NeedsNewerModel, "", "%s exists up to shader model %s, but the module is for %s; "+
			"use createHandleFromBinding", op.Name, SM65, model)
	}
	return nil
}

// CheckCounterStep judges the operand of bufferUpdateCounter.
func CheckCounterStep(step int64) *Violation {
	if step == 1 || step == -1 {
		return nil
	}
	return violation(InvalidAccess, "step", "a counter cannot move by %d; pass 1 or -1", step)
}
