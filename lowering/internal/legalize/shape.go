package legalize

import (
	"cmp"
	"slices"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// A shape says in which array, and where there, each accessed byte of an object is kept. No byte is kept twice, so
// accesses of any widths see each other, and the arrays together are no larger than the object.
//
// The bytes repeat with a period, and each period is divided into cells. Cells of one size share an array:
//
//	[8 x <4 x float>]        period 4, one cell        [32 x float]
//	[8 x { float, double }]  period 16, cells 0 and 8  [8 x float] and [8 x double]
type shape struct {
	period int64
	count  int64  // of periods
	cells  []cell // by offset
}

type cell struct {
	offset int64
	rank   int64 // among the cells of its array
	array  *array
}

type array struct {
	unit      int64 // the size of an element in the object
	perPeriod int64
	value     *ssa.Value // nil until it is needed
}

func (o *object) findShape(m *module.Module) *shape {
	size := max(m.Layout.Size(o.base.Elem), 1)
	var unit, period int64
	for _, p := range o.pieces {
		unit = ir.GCD(ir.GCD(unit, p.size), ir.GCD(p.offset, p.step))
		period = ir.GCD(period, p.step)
	}
	period = cmp.Or(period, size)
	isUnit := func(p piece) bool { return p.size == unit }
	isOfNoCell := func(p piece) bool { return p.isLoose || ssa.Modulo(p.offset, period)+p.size > period }
	hasOneSize := !slices.ContainsFunc(o.pieces, func(p piece) bool { return !isUnit(p) })
	if hasOneSize || slices.ContainsFunc(o.pieces, isOfNoCell) {
		unit = max(unit, 1)
		return newShape(size, unit, []ssa.Cluster{{End: unit, Unit: unit}})
	}
	return newShape(size, period, m.Clusters(o.leaves(period)))
}

func newShape(size, period int64, clusters []ssa.Cluster) *shape {
	s := &shape{period: period, count: (size + period - 1) / period}
	arrays := map[int64]*array{}
	for _, c := range clusters {
		if arrays[c.Unit] == nil {
			arrays[c.Unit] = &array{unit: c.Unit}
		}
		a := arrays[c.Unit]
		for offset := c.Start; offset < c.End; offset += c.Unit {
			s.cells = append(s.cells, cell{offset: offset, rank: a.perPeriod, array: a})
			a.perPeriod++
		}
	}
	return s
}

// cellAt returns the cell that holds a byte, and the place of the byte within it.
func (s *shape) cellAt(offset int64) (c cell, skipped int64, ok bool) {
	offset = ssa.Modulo(offset, s.period)
	byOffset := func(c cell, offset int64) int { return cmp.Compare(c.offset, offset) }
	i, isStart := slices.BinarySearchFunc(s.cells, offset, byOffset)
	if !isStart {
		i--
	}
	if i < 0 {
		return c, 0, false
	}
	c = s.cells[i]
	return c, offset - c.offset, offset-c.offset < c.array.unit
}

// indexOf returns the element of its array that a cell is, in the period that holds an address.
func (s *shape) indexOf(b module.Builder, c cell, address ssa.Linear) *ssa.Value {
	first := b.With(b.Quotient(address, s.period), ir.Mul, c.array.perPeriod)
	return b.With(first, ir.Add, c.rank)
}

// contents returns the elements of an array, from the initializer of the object.
func (s *shape) contents(m *module.Module, initializer *ssa.Value, a *array, element *ir.Type) []*ssa.Value {
	words := make([]uint64, s.count*a.perPeriod)
	m.EachScalar(initializer, 0, func(x *ssa.Value, offset int64) {
		if x.Kind == ssa.Global {
			ssa.Fail("DXIL cannot keep an address in a variable")
		}
		for i := range m.Layout.StoreSize(x.Type) {
			c, skipped, ok := s.cellAt(offset + i)
			index := (offset+i)/s.period*a.perPeriod + c.rank
			if ok && c.array == a && index < int64(len(words)) {
				words[index] |= byteOf(x, i) << (8 * skipped)
			}
		}
	})
	elements := make([]*ssa.Value, len(words))
	for i, word := range words {
		elements[i] = ssa.FromBits(element, word)
	}
	return elements
}

// byteOf returns a byte of a constant. An integer of more than 64 bits goes on with its sign.
func byteOf(x *ssa.Value, index int64) uint64 {
	if index >= 8 {
		return uint64(x.Int>>63) & 0xFF
	}
	return x.Bits() >> (8 * index) & 0xFF
}
