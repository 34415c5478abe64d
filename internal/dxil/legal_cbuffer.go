package dxil

import (
	"cmp"
	"slices"

	"dxil-lsp/internal/ir"
)

// A CBufferChecker judges the places that a module's annotations give to the members of its cbuffers.
// It measures as the validator does, which takes some matrices for smaller than they are.
type CBufferChecker struct {
	module      *ir.Module
	profile     Profile
	annotations map[*ir.Type]*StructAnnotation
	verdicts    map[*StructAnnotation]verdict
}

// A DeclarationFault is what is wrong with the type of a record's symbol. The message lacks its subject, the resource.
type DeclarationFault struct {
	*Violation
	Member *FieldAnnotation // the one that cannot lie where it says, or nil
	Other  *FieldAnnotation // the member that it overlaps, or nil
}

// A verdict is the bytes that a struct's members take, in order, or else its first fault.
type verdict struct {
	extents []extent
	fault   *DeclarationFault
}

// An extent is a run of bytes that belongs to one member.
type extent struct {
	start, end int64
	owner      *FieldAnnotation
}

// NewCBufferChecker reads a module's annotations.
func NewCBufferChecker(m *ir.Module, profile Profile) *CBufferChecker {
	return &CBufferChecker{m, profile, StructAnnotations(m), map[*StructAnnotation]verdict{}}
}

// Check returns the first fault in the type of a cbuffer's symbol, or nil.
func (c *CBufferChecker) Check(t *ir.Type) *DeclarationFault {
	if body := c.module.Underlying(t); body != ir.Unknown && body.Kind != ir.KindStruct {
		v := cannotExist("is declared as %s, and a cbuffer holds a struct; wrap the type in one", t)
		return &DeclarationFault{Violation: v}
	}
	return c.verdictOn(c.annotations[t]).fault
}

func (c *CBufferChecker) verdictOn(s *StructAnnotation) verdict {
	if s == nil || s.Size > maxCBufferSize { // the second is a fault of the record
		return verdict{}
	}
	if _, known := c.verdicts[s]; !known {
		c.verdicts[s] = verdict{} // in case it contains itself
		c.verdicts[s] = c.judge(s)
	}
	return c.verdicts[s]
}

func (c *CBufferChecker) judge(s *StructAnnotation) verdict {
	var extents []extent
	for i := range s.Fields {
		member := c.place(&s.Fields[i], s.Size)
		if member.fault != nil {
			return member
		}
		extents = append(extents, member.extents...)
		if int64(len(extents)) > s.Size { // some overlap already
			break
		}
	}
	slices.SortStableFunc(extents, func(a, b extent) int { return cmp.Compare(a.start, b.start) })
	for i := 1; i < len(extents); i++ {
		if before, after := extents[i-1], extents[i]; after.start < before.end {
			v := cannotExist("has both %s and %s at byte %d; move one of them",
				before.owner.label(), after.owner.label(), after.start)
			return verdict{fault: &DeclarationFault{v, after.owner, before.owner}}
		}
	}
	return verdict{extents: extents}
}

// place lays out one field of a struct that has so many bytes.
func (c *CBufferChecker) place(f *FieldAnnotation, room int64) verdict {
	element, length := flatten(f.Type)
	size := c.elementSize(f, element)
	stride := (size + RowSize - 1) / RowSize * RowSize
	end := f.Offset + (length-1)*stride + size
	var v *Violation
	switch {
	case f.Offset == noOffset:
		return verdict{}
	case f.Type.Kind == ir.KindArray && f.Offset%RowSize != 0:
		v = cannotExist("has the array %s at byte %d, and an array starts a row; use a multiple of %d",
			f.label(), f.Offset, RowSize)
	case length == 0:
		return verdict{}
	case end > room:
		v = cannotExist("has %s at byte %d, past the end of a struct of %d bytes; move it, or correct the size",
			f.label(), f.Offset, room)
	case size == 0:
		return verdict{}
	case c.annotations[element] == nil:
		return verdict{extents: []extent{{f.Offset, end, f}}}
	default:
		return c.verdictOn(c.annotations[element]).repeated(f, length, stride)
	}
	return verdict{fault: &DeclarationFault{Violation: v, Member: f}}
}

// repeated places the elements of an array of structs. Other members may lie in the gaps that they leave.
func (element verdict) repeated(f *FieldAnnotation, length, stride int64) verdict {
	array := verdict{fault: element.fault}
	for i := range length {
		base := f.Offset + i*stride
		for _, e := range element.extents {
			array.extents = append(array.extents, extent{base + e.start, base + e.end, f})
		}
	}
	return array
}

// flatten returns the element of an array of any rank, and how many there are, up to more than any cbuffer holds.
func flatten(t *ir.Type) (element *ir.Type, length int64) {
	for length = 1; t.Kind == ir.KindArray; t = t.Elem {
		length = min(length*min(t.Len, maxCBufferSize), maxCBufferSize)
	}
	return t, length
}

func (c *CBufferChecker) elementSize(f *FieldAnnotation, element *ir.Type) int64 {
	const word = 4
	body := c.module.Underlying(element)
	lanes := min(int64(element.Lanes()), maxCBufferSize)
	switch {
	case c.annotations[element] != nil:
		return c.annotations[element].Size
	case body.Kind == ir.KindStruct && f.Vectors > 0:
		return (f.Vectors-1)*RowSize + f.Lanes*word
	case body.Kind == ir.KindStruct || body == ir.Unknown:
		return 0
	case f.Component.is64Bit():
		return lanes * 2 * word
	case f.Component.is16Bit() && !c.profile.Words:
		return lanes * word / 2
	}
	return lanes * word
}

func (f *FieldAnnotation) label() string { return cmp.Or(f.Name, "an unnamed member") }
