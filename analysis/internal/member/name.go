package member

import (
	"slices"

	"dxil-lsp/internal/layout"
)

// An address is where a transfer starts.
type address struct {
	buffer *layout.Type // nil if its layout is not known
	field  int          // the field of buffer that offset counts from and stays within, or wholeBuffer
	offset layout.Offset
}

const wholeBuffer = -1

// candidates returns the members that some bytes after the address may be.
func (a address) candidates(offset, size int64) []layout.Path {
	at := a.offset.Moved(offset)
	if a.buffer == nil {
		return nil
	}
	if a.field == wholeBuffer {
		return a.buffer.Locate(at, size)
	}
	t := a.buffer.Fields[a.field].Type
	if t.Packed != nil {
		t = t.Packed
	}
	paths := t.Locate(at, size)
	for i := range paths {
		paths[i] = slices.Insert(paths[i], 0, layout.Step{From: a.buffer, Index: int64(a.field)})
	}
	return paths
}

// inBuffer returns the constant part of the offset of some bytes after the address.
func (a address) inBuffer(offset int64) (int64, bool) {
	offset += a.offset.Constant
	if a.field == wholeBuffer {
		return offset, true
	}
	field := a.buffer.Fields[a.field]
	isDisplaced := field.Type.Packed != nil && field.Type.Kind != layout.Vector && offset != 0
	return field.Offset + offset, !isDisplaced
}

// part names some of a transfer's bytes, if all its addresses lead to one member or to elements of one array.
func (t transfer) part(offset, size int64) Part {
	part := Part{Size: size}
	if len(t.addresses) == 0 {
		return part
	}
	part.Offset, part.HasOffset = t.addresses[0].inBuffer(offset)
	part.HasOffset = part.HasOffset && len(t.addresses) == 1
	part.IsIndexed = !t.addresses[0].offset.IsConstant() || len(t.addresses) > 1
	var path layout.Path
	for i, a := range t.addresses {
		paths := a.candidates(offset, size)
		if len(paths) != 1 {
			return part
		}
		if i == 0 {
			path = paths[0]
		}
		merged, agrees := path.Merge(paths[0])
		if !agrees {
			return part
		}
		path = merged
	}
	part.Path, part.IsNamed = path, path.IsNamed()
	return part
}

// maxScalars bounds the lanes of one piece that are looked at: a whole cbuffer of 32-bit members.
const maxScalars = 1 << 14

// The sizes of a lane that can be named.
const (
	narrowest = 2
	widest    = 16
)

// scalarsIn returns the named scalars in a piece.
func (t transfer) scalarsIn(p piece) (parts []Part) {
	for lane := range min(p.size/p.laneSize, maxScalars) {
		parts = append(parts, t.scalarsAt(p.offset+lane*p.laneSize, p.laneSize)...)
	}
	if len(parts) == 0 || !parts[0].IsIndexed {
		return parts
	}
	// With a run-time index, a lane that is padding in the true array could pass for one of its neighbour.
	member := parts[0].Path[0]
	isStray := func(part Part) bool { return member.From.Kind == layout.Struct && part.Path[0] != member }
	return slices.DeleteFunc(parts, isStray)
}

// scalarsAt halves a lane that holds several members, as when an optimiser reads two floats as one i64.
func (t transfer) scalarsAt(offset, size int64) []Part {
	part := t.part(offset, size)
	switch {
	case part.IsNamed && part.Path.IsScalar():
		return []Part{part}
	case size <= narrowest || size > widest:
		return nil
	}
	return append(t.scalarsAt(offset, size/2), t.scalarsAt(offset+size/2, size/2)...)
}
