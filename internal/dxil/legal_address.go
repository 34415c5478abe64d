package dxil

import (
	"cmp"
	"slices"
)

// checkAddress judges the operands that locate the data in a resource that fits the operation.
func (u *Use) checkAddress(p Properties) *Violation {
	switch u.Op.rules.address {
	case byRow:
		return checkCBufferBounds("row", u.Operand("row"), RowSize, p)
	case byByte:
		return checkCBufferBounds("offset", u.Operand("offset"), 1, p)
	case byElement:
		return cmp.Or(u.checkTypedMask(p), u.checkElementOffset(p), u.checkAlignment(p))
	case byTexel:
		return cmp.Or(u.checkTypedMask(p), u.checkTexel(p))
	case byFilter, byGather:
		return cmp.Or(u.checkCoordinates(p.Kind.Coordinates()), u.checkOffsetCount(p))
	case byAxes:
		return u.checkCoordinates(p.Kind.facts().axes)
	case byMip:
		if p.Kind.IsBuffer() && u.Operand("mip").isPresent() {
			return forbids("mip", "has no mip levels; pass undef as the level")
		}
	}
	return nil
}

func checkCBufferBounds(name string, o Operand, unit int64, p Properties) *Violation {
	last := (int64(p.Bytes) - 1) / unit
	if o.Kind != Constant || p.Kind != CBuffer || p.Bytes == 0 || o.Int <= last {
		return nil
	}
	return violation(OffsetOutOfRange, name, "has %d bytes, so %s %d is outside it; use 0 to %d",
		p.Bytes, name, o.Int, last)
}

func (u *Use) checkTypedMask(p Properties) *Violation {
	if mask := u.Operand("mask"); p.Kind.IsTyped() && mask.Kind == Constant && mask.Int != fullMask {
		return forbids("mask", "must be written in all four components; use mask 15, and repeat a value if need be")
	}
	return nil
}

func (u *Use) checkElementOffset(p Properties) *Violation {
	offset := u.Operand("offset")
	isStructured := p.Kind == StructuredBuffer
	switch {
	case !isStructured && offset.isPresent() && !u.Unlowered: // lowering adds it to the index
		return forbids("offset", "takes its whole address in the index; pass undef as the element offset")
	case isStructured && offset.Kind == Undefined:
		return forbids("offset", "needs a byte offset in the element; pass one in place of undef")
	case isStructured && offset.Kind == Constant && p.Bytes != 0 && uint32(offset.Int) >= p.Bytes:
		return violation(OffsetOutOfRange, "offset", "has elements of %d bytes, so offset %d is outside them; "+
			"use 0 to %d", p.Bytes, offset.Int, p.Bytes-1)
	}
	return nil
}

// checkAlignment looks at constant addresses in a byte-address buffer.
func (u *Use) checkAlignment(p Properties) *Violation {
	index, offset := u.Operand("index"), u.Operand("offset")
	if p.Kind != RawBuffer || index.Kind != Constant || offset.isPresent() && offset.Kind != Constant {
		return nil
	}
	alignment := u.Operand("alignment").Int
	if u.Unlowered && u.Overload != nil {
		alignment = min(int64(u.Overload.Scalar().Bits/8), 4)
	}
	address := int64(uint32(index.Int + offset.Int))
	if alignment <= 0 || address%alignment == 0 {
		return nil
	}
	return violation(Misaligned, "index", "is accessed at byte %d with an alignment of %d; use a multiple of %[2]d",
		address, alignment)
}

func (u *Use) checkTexel(p Properties) *Violation {
	if u.Unlowered {
		return cmp.Or(u.checkCoordinates(p.Kind.Coordinates()), u.checkOffsetCount(p))
	}
	mip := u.Operand("mip")
	switch {
	case p.Kind.IsMultisampled() && mip.Kind == Undefined:
		return forbids("mip", "needs the index of a sample; pass one in place of undef")
	case p.Class == UAV && !p.Kind.IsMultisampled() && mip.isPresent():
		return forbids("mip", "has no mip levels; pass undef as the level")
	case p.Class == UAV && slices.ContainsFunc(u.run("offset0"), Operand.isPresent):
		return forbids("offset0", "takes no texel offsets; pass undef, and add them to the coordinates")
	}
	return u.checkOffsetCount(p)
}

var coordinateNames = [...]string{"coord0", "coord1", "coord2", "coord3"}

func (u *Use) checkCoordinates(wanted int) *Violation {
	for i, coordinate := range u.run("coord0") {
		isMissing := i < wanted && coordinate.Kind == Undefined
		isExtra := i >= wanted && coordinate.isPresent()
		name := coordinateNames[i]
		switch {
		case !isMissing && !isExtra:
		case u.Unlowered:
			return forbids("coord", "takes %s here; pass that many", count(wanted, "coordinate"))
		case isMissing:
			return forbids(name, "takes %s; pass a value for %s", count(wanted, "coordinate"), name)
		default:
			return forbids(name, "takes %s; pass undef for %s", count(wanted, "coordinate"), name)
		}
	}
	return nil
}

// checkOffsetCount demands all of a texture's offsets or none. As in DXC, the first one decides which, and only a
// gather forbids it on a cube.
func (u *Use) checkOffsetCount(p Properties) *Violation {
	offsets, wanted := u.run("offset0"), p.Kind.Offsets()
	for i, offset := range offsets {
		name := offsetNames[i]
		switch {
		case i == 0 && u.Op.rules.address != byGather:
		case i < wanted && offset.Kind == Undefined && offsets[0].isPresent():
			return forbids(name, "takes %s or none; pass a value for %s", count(wanted, "texel offset"), name)
		case i >= wanted && offset.isPresent() && !u.Unlowered: // lowering drops it
			return forbids(name, "takes %s; pass undef for %s", count(wanted, "texel offset"), name)
		}
	}
	return nil
}
