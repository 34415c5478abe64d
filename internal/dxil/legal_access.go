package dxil

import (
	"cmp"
	"slices"
	"strings"

	"dxil-lsp/internal/ir"
)

// CheckResource asks the rules about the resource behind a handle operand. The message lacks its subject.
func (u *Use) CheckResource(operand string, p Properties, model Model) *Violation {
	if !p.Kind.IsValid() {
		return nil
	}
	if v := u.checkFit(operand, p); v != nil {
		return v
	}
	switch operand {
	case "sampler":
		return u.checkSampler(p, model)
	case "handle":
		return cmp.Or(u.checkElement(p, model), u.checkAddress(p))
	}
	return nil
}

func forbids(operand, format string, args ...any) *Violation {
	return violation(InvalidAccess, operand, format, args...)
}

func (u *Use) checkFit(operand string, p Properties) *Violation {
	wanted, isCounted := u.Op.familyOf(operand), u.Op.Access == CounterUpdate
	switch {
	case operand == "handle" && u.Op.Access.Modifies() && p.Class != UAV:
		return forbids(operand, "is read-only; only an RW resource can be written")
	case isCounted && p.Kind != StructuredBuffer:
		return forbids(operand, "has no counter; only an RWStructuredBuffer has one")
	case isCounted && !p.Counter && !u.Unlowered:
		return forbids(operand, "is declared without a counter; set the flag in its record and annotation")
	case !wanted.has(p):
		return forbids(operand, "does not fit %s; this operand must be %s", u.Op.Name, wanted.name)
	}
	return nil
}

func (u *Use) checkSampler(p Properties, model Model) *Violation {
	compares := p.Mode == ComparisonSampler
	wanted := u.Op.rules.sampler
	switch {
	case wanted == plainSampler && compares:
		return forbids("sampler", "compares, and %s does not; use a SamplerState", u.Op.Name)
	case wanted == eitherSampler && compares && model.Lacks(SM68):
		return lacksUntil(SM68, model, "serves "+u.Op.Name)
	case wanted == comparisonSampler && !compares && !u.Unlowered: // Clang 23 gives both samplers the plain type
		return forbids("sampler", "does not compare, and %s does; use a SamplerComparisonState", u.Op.Name)
	}
	return nil
}

func lacksUntil(needed, model Model, ability string) *Violation {
	const format = "%s only from shader model %s, but the module is for %s; raise the shader model"
	return violation(NeedsNewerModel, "", format, ability, needed, model)
}

// checkElement holds the type of the data to the resource's elements.
func (u *Use) checkElement(p Properties, model Model) *Violation {
	isInteger := p.Element.Stored().isInteger()
	samples := u.Op.rules.address == byFilter
	hasOddStride := p.Kind == StructuredBuffer && p.Bytes%4 == 2
	holds16Bits := hasOddStride || u.Overload != nil && u.Overload.Scalar().Bits == 16
	switch {
	case u.Op.Access == Atomic && p.Kind.IsTyped():
		return u.checkTypedAtomic(p)
	case samples && isInteger && u.Op.Compares():
		return forbids("handle", "holds integers, which cannot be compared; use a texture of floats")
	case samples && isInteger && model.Lacks(SM67):
		return lacksUntil(SM67, model, "holds integers, and can be sampled")
	case !u.Unlowered || u.Overload == nil:
		return nil
	case p.Kind.IsTyped() && u.wordsMoved(p.Element) > maxTypedWords:
		return forbids("value", "moves at most four words at once, and %s is larger; split it", u.Overload)
	case !p.Kind.IsTyped() && holds16Bits && model.Lacks(SM62):
		return lacksUntil(SM62, model, "holds 16-bit data")
	}
	return nil
}

// elementSize returns the bytes in the element of a typed resource, or 0 if that is not known.
func (p Properties) elementSize() int64 {
	switch {
	case p.Element == InvalidElement:
		return 0
	case p.Element.is16Bit():
		return 2 * int64(p.Lanes)
	case p.Element.is64Bit():
		return 8 * int64(p.Lanes)
	}
	return 4 * int64(p.Lanes)
}

// CheckPointerType holds what a pointer accesses to the element of a typed resource. The message lacks its subject.
func (p Properties) CheckPointerType(t *ir.Type) *Violation {
	if p.Kind.IsTyped() && p.elementSize() > 0 && int64(t.Lanes()*t.Scalar().Bits) > 8*p.elementSize() {
		return forbids("", "has elements that are smaller than %s; access at most one element", t)
	}
	return nil
}

// CheckPointerOffset judges the constant byte at which a pointer accesses a value of type t: within the element
// of a typed resource, or within a cbuffer. The message lacks its subject.
func (p Properties) CheckPointerOffset(offset int64, t *ir.Type) *Violation {
	size, alignment := p.elementSize(), alignmentOf(t.Scalar())
	switch {
	case p.Kind.IsTyped() && size > 0 && (offset < 0 || offset >= size):
		return violation(OffsetOutOfRange, "", "has elements of %d bytes, and no byte %d; use 0 to %d",
			size, offset, size-1)
	case alignment > 0 && offset%alignment != 0 && (p.Kind.IsTyped() || p.Kind == CBuffer):
		return forbids("", "is accessed at byte %d, across its scalars; use a multiple of %d", offset, alignment)
	}
	return nil
}

// alignmentOf is lenient with integers, as which an optimiser copies neighbours such as two halves.
func alignmentOf(scalar *ir.Type) int64 {
	const halfSize, wordSize = 2, 4
	if scalar.Kind == ir.KindInt {
		return int64(min(scalar.Bits/8, halfSize))
	}
	return int64(min(scalar.Bits/8, wordSize))
}

const maxTypedWords = 4

// wordsMoved counts the lanes of a typed access, in which a 64-bit scalar takes two. Through a pointer, narrow lanes
// are parts of the element's own: an optimiser reads <8 x i16> to get the low half of an int.
func (u *Use) wordsMoved(element ElementType) int {
	lanes, bits := u.Overload.Lanes(), u.Overload.Scalar().Bits
	elementBits := 32
	if element.is16Bit() {
		elementBits = 16
	}
	switch {
	case bits == 64:
		return 2 * lanes
	case u.ByPointer && (bits == 8 || bits == 16):
		return (lanes*bits + elementBits - 1) / elementBits
	}
	return lanes
}

// CheckDimensions judges a getdimensions intrinsic. The message lacks its subject.
func (in *Intrinsic) CheckDimensions(p Properties) *Violation {
	has := p.Dimensions()
	wanted := fields{"width", "second dimension", "third dimension", mipLevels}
	if strings.Contains(in.Name, ".ms.") {
		wanted[levelsField] = samples
	}
	for _, field := range in.DimensionFields() {
		if has[field] == "" || field == levelsField && has[field] != wanted[field] {
			return forbids("handle", "has no %s; it has only: %s", wanted[field], listDimensions(has))
		}
	}
	return nil
}

// CheckDimension judges a read of one field of getDimensions' result. The message lacks its subject.
func (p Properties) CheckDimension(field int) *Violation {
	has := p.Dimensions()
	if has == (fields{}) || field >= len(has) || has[field] != "" {
		return nil
	}
	return forbids("handle", "has no dimension %d; it has only: %s", field, listDimensions(has))
}

func listDimensions(has fields) string {
	return strings.Join(slices.DeleteFunc(has[:], func(name string) bool { return name == "" }), ", ")
}
