package ssa

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// Extract returns one lane, element or field.
func (b *Builder) Extract(x *Value, index int) *Value {
	x = x.followForwards()
	if x.Kind == Composite && 0 <= index && index < len(x.Args) {
		return x.Args[index].Resolved()
	}
	op := ir.ExtractValue
	if x.Type.Kind == ir.KindVector {
		op = ir.ExtractElement
	}
	member := b.Module.Source.Member(x.Type, int64(index))
	return b.Add(&Value{Op: op, Type: member, Args: []*Value{x, I32(index)}})
}

// Members returns the lanes, elements or fields of x, or x alone if it is a scalar.
func (b *Builder) Members(x *Value) []*Value {
	if !b.Module.IsCompound(x.Type) {
		return []*Value{x}
	}
	// One walk down a long chain of insertions serves all members.
	inserted := map[int64]*Value{}
	for x = x.followForwards(); x.isLongInsertion(); x = x.Args[0].followForwards() {
		if index := x.Args[2].Resolved().Int; inserted[index] == nil {
			inserted[index] = x.Args[1].Resolved()
		}
	}
	return b.Module.mapMembers(x.Type, func(i int, _ *ir.Type) *Value {
		if member := inserted[int64(i)]; member != nil {
			return member
		}
		return b.Extract(x, i)
	}).Args
}

func (v *Value) isInsertionAtConstant() bool {
	return (v.Is(ir.InsertElement) || v.Is(ir.InsertValue)) && v.Args[2].Resolved().Kind == Int
}

// mapMembers makes a Composite of what member gives for each lane, element or field of a type.
func (m *Module) mapMembers(t *ir.Type, member func(i int, t *ir.Type) *Value) *Value {
	count := m.MemberCount(t)
	if count > MaxMembers || m.depth > ir.MaxNesting {
		failTooLarge(t)
	}
	m.split += int(count)
	checkGrowth(m.split, "with its vectors and aggregates split into scalars")
	m.depth++
	v := &Value{Kind: Composite, Type: t, Args: make([]*Value, count)}
	for i := range v.Args {
		v.Args[i] = member(i, m.Source.Member(t, int64(i)))
	}
	m.depth--
	return v
}

// Lanewise makes each scalar of a result from the matching scalars of the operands. A scalar operand serves all.
func (b *Builder) Lanewise(t *ir.Type, operands []*Value, scalar func(t *ir.Type, args []*Value) *Value) *Value {
	if !b.Module.IsCompound(t) {
		return scalar(t, operands)
	}
	operands = b.withoutInsertions(operands)
	return b.Module.mapMembers(t, func(i int, member *ir.Type) *Value {
		args := make([]*Value, len(operands))
		for j, operand := range operands {
			args[j] = operand
			if b.Module.IsCompound(operand.Type) {
				args[j] = b.Extract(operand, i)
			}
		}
		return b.Lanewise(member, args, scalar)
	})
}

// longVector is the length from which a chain of insertions is walked once, and not once for each lane.
const longVector = 32

func (v *Value) isLongInsertion() bool {
	return v.isInsertionAtConstant() && v.Type.Lanes() >= longVector
}

func (b *Builder) withoutInsertions(operands []*Value) []*Value {
	if !slices.ContainsFunc(operands, (*Value).isLongInsertion) {
		return operands
	}
	operands = slices.Clone(operands)
	for i, operand := range operands {
		if operand.isLongInsertion() {
			operands[i] = Compose(operand.Type, b.Members(operand)...)
		}
	}
	return operands
}

// Pick returns the choice at a run-time index.
func (b *Builder) Pick(choices []*Value, index *Value) *Value {
	picked := choices[0]
	for i := 1; i < len(choices); i++ {
		picked = b.Select(b.isIndex(index, i), choices[i], picked)
	}
	return picked
}

// Put returns the choices with x at a run-time index.
func (b *Builder) Put(choices []*Value, index, x *Value) []*Value {
	choices = slices.Clone(choices)
	for i := range choices {
		choices[i] = b.Select(b.isIndex(index, i), x, choices[i])
	}
	return choices
}

func (b *Builder) isIndex(index *Value, i int) *Value {
	return b.Compare("eq", b.Resize(ir.ZExt, index, ir.I32), I32(i))
}

// A Grain says how far a vector or aggregate is taken apart.
type Grain bool

const (
	Scalars Grain = false
	Vectors Grain = true // a vector stays whole
)

func (m *Module) isLeaf(t *ir.Type, grain Grain) bool {
	return !m.IsCompound(t) || grain == Vectors && t.Kind == ir.KindVector
}

// Gather makes a value of type t from reads of its parts at byte offsets.
func (b *Builder) Gather(t *ir.Type, offset int64, grain Grain, read func(t *ir.Type, offset int64) *Value) *Value {
	m := b.Module
	if m.isLeaf(t, grain) {
		return read(t, offset)
	}
	return m.mapMembers(t, func(i int, member *ir.Type) *Value {
		if m.isPadding(t, int64(i)) {
			return UndefOf(member)
		}
		return b.Gather(member, offset+m.Layout.Offset(t, int64(i)), grain, read)
	})
}

// Scatter is the reverse of Gather.
func (b *Builder) Scatter(x *Value, offset int64, grain Grain, write func(x *Value, offset int64)) {
	m := b.Module
	if m.isLeaf(x.Type, grain) {
		write(x, offset)
		return
	}
	x = b.withoutInsertions([]*Value{x})[0]
	m.mapMembers(x.Type, func(i int, _ *ir.Type) *Value {
		if !m.isPadding(x.Type, int64(i)) {
			b.Scatter(b.Extract(x, i), offset+m.Layout.Offset(x.Type, int64(i)), grain, write)
		}
		return nil
	})
}

// RegroupBits is a bitcast between shapes, in which the first lane holds the lowest bits.
func (b *Builder) RegroupBits(x *Value, to *ir.Type) *Value {
	from, width := x.Type.Scalar().Bits, to.Scalar().Bits
	if from == 0 || width == 0 {
		Fail("a handle or pointer is used as plain data")
	}
	lanes := b.Members(x)
	results := make([]*Value, to.Lanes())
	for i := range results {
		if from == width {
			results[i] = b.Cast(ir.BitCast, lanes[i], to.Scalar())
		} else {
			results[i] = b.Cast(ir.BitCast, b.bitField(lanes, i*width, width), to.Scalar())
		}
	}
	return Compose(to, results...)
}

// bitField returns width bits from lanes that are laid end to end.
func (b *Builder) bitField(lanes []*Value, start, width int) *Value {
	laneWidth := lanes[0].Type.Bits
	field := ZeroOf(ir.IntType(width))
	for lane := start / laneWidth; lane*laneWidth < start+width; lane++ {
		piece := b.AsInteger(lanes[lane])
		if piece.Kind == Undef {
			continue
		}
		shift := int64(lane*laneWidth - start)
		piece = b.Resize(ir.ZExt, b.With(piece, ir.LShr, max(-shift, 0)), field.Type)
		field = b.Binary(ir.Or, field, b.With(piece, ir.Shl, max(shift, 0)))
	}
	return field
}
