package resolve

import (
	"slices"
	"sort"

	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/ir"
)

// contents are the bytes of an object or aggregate, as cells that tile them from offset 0. They are immutable.
type contents struct{ cells []cell }

// A cell holds one scalar exactly, or is a stretch that is all undefined, all zero or all unknown.
type cell struct {
	start, end int64
	value      *value     // never an aggregate
	writers    []*ir.Stmt // some of the stores that may have put a handle here
}

// maxWriters bounds the stores that a cell remembers. They serve only for explanations.
const maxWriters = 4

func filled(size int64, v *value) *contents { return &contents{[]cell{{end: max(size, 1), value: v}}} }

func (c *contents) length() int64 {
	if c == nil {
		return 0
	}
	return c.cells[len(c.cells)-1].end
}

func (c *contents) refers() bool {
	return slices.ContainsFunc(c.cells, func(c cell) bool { return c.value.refers() })
}

func (c *contents) equal(other *contents) bool {
	if c == other || c == nil || other == nil {
		return c == other
	}
	return slices.EqualFunc(c.cells, other.cells, func(a, b cell) bool {
		return a.end == b.end && a.value.equal(b.value) && slices.Equal(a.writers, b.writers)
	})
}

// part returns the bytes from start to end of a cell. Part of a scalar is no longer that scalar.
func (c cell) part(start, end int64) cell {
	isWhole := start == c.start && end == c.end
	isUniform := c.value == undefined || c.value == zero
	if !isWhole && !isUniform {
		c.writers = nil
		if c.value.Number.Kind != resource.NoNumber || c.value.refers() {
			c.value = opaqueFrom(c.value.Number)
		}
	}
	c.start, c.end = start, end
	return c
}

// appendRange appends the cells between two offsets, moved by shift. Bytes outside the object are unknown.
func (c *contents) appendRange(cells []cell, start, end, shift int64) []cell {
	if start < 0 && start < end {
		cells = append(cells, cell{start + shift, min(end, 0) + shift, opaque, nil})
		start = 0
	}
	i := sort.Search(len(c.cells), func(i int) bool { return c.cells[i].end > start })
	for ; start < end; i++ {
		piece := cell{start, end, opaque, nil}
		if i < len(c.cells) {
			piece = c.cells[i].part(start, min(end, c.cells[i].end))
		}
		start = piece.end
		piece.start, piece.end = piece.start+shift, piece.end+shift
		cells = append(cells, piece)
	}
	return cells
}

// slice returns size bytes at an offset.
func (c *contents) slice(offset, size int64) *contents {
	return &contents{c.appendRange(nil, offset, offset+max(size, 1), -offset)}
}

// splice returns c with data at an offset.
func (c *contents) splice(offset int64, data *contents) *contents {
	start, end := max(offset, 0), min(offset+data.length(), c.length())
	if start >= end {
		return c
	}
	cells := c.appendRange(make([]cell, 0, len(c.cells)+len(data.cells)+1), 0, start, 0)
	cells = data.appendRange(cells, start-offset, end-offset, offset)
	return compacted(c.appendRange(cells, end, c.length(), 0))
}

// compacted forgets the plain data of a large object, and the later handles of a huge one.
func compacted(cells []cell) *contents {
	if len(cells) <= resource.MaxCells {
		return &contents{cells}
	}
	kept := cells[:0]
	for _, c := range cells {
		if c.value.refers() && len(kept) < resource.MaxCells/2 {
			kept = append(kept, c)
			continue
		}
		lost := c.value.Number.Blend(resource.Number{Limit: resource.CellLimit})
		if last := len(kept) - 1; last >= 0 && !kept[last].value.refers() {
			kept[last].end = c.end
			kept[last].value = opaqueFrom(kept[last].value.Number.Blend(lost))
		} else {
			kept = append(kept, cell{c.start, c.end, opaqueFrom(lost), nil})
		}
	}
	return &contents{kept}
}

// asValue returns the contents as one value.
func (c *contents) asValue() *value {
	if len(c.cells) == 1 {
		return c.cells[0].value
	}
	return &value{fields: c}
}

// asContents returns the bytes that a store of v writes.
func (v *value) asContents(size int64, writer *ir.Stmt) *contents {
	c := filled(size, v)
	if v.fields != nil {
		if writer == nil && v.fields.length() == size {
			return v.fields
		}
		c = v.fields.slice(0, size)
	}
	for i := range c.cells {
		if writer != nil && len(c.cells[i].value.Targets) > 0 {
			c.cells[i].writers = []*ir.Stmt{writer}
		}
	}
	return c
}

// joinContents returns contents that may be a or b. It returns a itself if b adds nothing.
func joinContents(a, b *contents) *contents { return combine(a, b, join) }

func combine(a, b *contents, merge func(a, b *value) *value) *contents {
	if a == nil || a == b {
		return b
	}
	cells := make([]cell, 0, max(len(a.cells), len(b.cells)))
	for i, j, at := 0, 0, int64(0); i < len(a.cells) && j < len(b.cells); {
		end := min(a.cells[i].end, b.cells[j].end)
		x, y := a.cells[i].part(at, end), b.cells[j].part(at, end)
		x.value = merge(x.value, y.value)
		for _, writer := range y.writers {
			if len(x.writers) < maxWriters && !slices.Contains(x.writers, writer) {
				x.writers = append(slices.Clip(x.writers), writer)
			}
		}
		cells = append(cells, x)
		at = end
		if a.cells[i].end == end {
			i++
		}
		if b.cells[j].end == end {
			j++
		}
	}
	if combined := compacted(cells); !combined.equal(a) {
		return combined
	}
	return a
}

// read returns what size bytes at a place may hold.
func (c *contents) read(p place, size int64) *contents {
	if p.stride == 0 {
		return c.slice(p.offset, size)
	}
	// Addresses within one stretch read alike, so it is enough to try those around the start of each cell.
	var found *contents
	next, last := p.offset, min(p.last, c.length()-size)
	for _, piece := range c.cells {
		near := p.offset + max(piece.start-p.offset, 0)/p.stride*p.stride
		for next = max(next, near); next <= min(near+p.stride, last); next += p.stride {
			if next >= 0 {
				found = combine(found, c.slice(next, size), joinElements)
			}
		}
	}
	if found == nil {
		return filled(size, opaque)
	}
	return found
}

// joinElements joins the elements of an array. A run-time index is assumed to avoid those that were never set.
func joinElements(a, b *value) *value {
	joined := join(a, b)
	if joined.Undefined && joined.refers() && (!a.Undefined || !b.Undefined) {
		joined = new(*joined)
		joined.Undefined = false
	}
	return joined
}

// writeSomewhere returns c after data is written at one of the addresses of a strided place.
func (c *contents) writeSomewhere(p place, data *contents) *contents {
	size := data.length()
	start, end := max(p.offset, 0), min(p.last+size, c.length())
	if start >= end {
		return c
	}
	affected := c.slice(start, end-start)
	derived := affected.asValue().taint().Blend(data.asValue().taint())
	isPlain := !data.refers() && !affected.refers()
	isTooLong := (end-start)/p.stride > resource.MaxCells/2
	if isTooLong && !isPlain {
		derived.Limit = resource.CellLimit
	}
	if isTooLong || isPlain && p.stride == size {
		return c.splice(start, filled(end-start, opaqueFrom(derived)))
	}
	for at := start; at+size <= end; at += p.stride {
		c = c.splice(at, combine(c.slice(at, size), data, overwriteElement))
	}
	return c
}

// overwriteElement is the effect on one element of a store at a run-time index. A loop that copies an array
// stores each of its handles somewhere, and which goes where is lost.
func overwriteElement(old, stored *value) *value {
	joined := joinElements(old, stored)
	fillsEmptySlot := stored.refers() && (old.Undefined || !old.refers())
	if len(stored.Targets) > 1 || fillsEmptySlot {
		joined = new(*joined)
		joined.Approximate = true
	}
	return joined
}
