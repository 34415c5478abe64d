package ssa

import (
	"cmp"
	"maps"
	"slices"

	"dxil-lsp/internal/ir"
)

// Promote turns the entry block's variables into SSA values, unless they escape or are indexed at run time. It uses
// the method of Braun et al., "Simple and Efficient Construction of Static Single Assignment Form".
func (f *Func) Promote() (changed bool) {
	p := promoter{variables: f.variables(), values: map[slotInBlock]slotValues{}, newPhis: map[*Block][]*Value{}}
	maps.DeleteFunc(p.variables, func(_ *Value, x *variable) bool { return x.escapes || x.isIndexed })
	if len(p.variables) == 0 {
		return false
	}
	for _, x := range p.variables {
		x.makeSlots(f.Module)
	}
	f.Rewrite(p.visit)
	p.completePhis(f.Module)
	for block, phis := range p.newPhis {
		block.Values = append(phis, block.Values...)
	}
	f.Simplify()
	return true
}

type promoter struct {
	variables map[*Value]*variable
	values    map[slotInBlock]slotValues
	newPhis   map[*Block][]*Value
	pending   []pendingPhi
}

type slotInBlock struct {
	slot  *slot
	block *Block
}

// slotValues are what a slot holds as a block starts, and what the block last stored. Either may be nil.
type slotValues struct{ atStart, stored *Value }

type pendingPhi struct {
	phi  *Value
	slot *slot
}

func (p *promoter) visit(b *Builder, v *Value) *Value {
	if !v.isLoadOrStore() {
		return v
	}
	address := b.Module.AddressOf(v.Pointer())
	x := p.variables[address.Base]
	switch {
	case x == nil:
		return v
	case v.Op == ir.Load:
		read := func(t *ir.Type, offset int64) *Value { return p.read(b, x, t, offset) }
		return b.Gather(v.Type, address.Constant, Scalars, read)
	}
	write := func(scalar *Value, offset int64) { p.write(b, x, scalar, offset) }
	b.Scatter(v.Written(), address.Constant, Scalars, write)
	return nil
}

// piecesType returns the vector with one integer for each of some equal slots.
func piecesType(slots []*slot) *ir.Type {
	return ir.VectorOf(int64(len(slots)), ir.IntType(int(slots[0].size)*8))
}

func (p *promoter) read(b *Builder, x *variable, t *ir.Type, offset int64) *Value {
	slots := x.slotsOf(offset, b.Module.Layout.StoreSize(t))
	switch len(slots) {
	case 0:
		return UndefOf(t)
	case 1:
		return b.Reinterpret(p.current(slots[0], b.block, b.Source), t)
	}
	vector := piecesType(slots)
	pieces := make([]*Value, len(slots))
	for i, s := range slots {
		pieces[i] = b.Reinterpret(p.current(s, b.block, b.Source), vector.Elem)
	}
	return b.Reinterpret(Compose(vector, pieces...), t)
}

func (p *promoter) write(b *Builder, x *variable, scalar *Value, offset int64) {
	slots := x.slotsOf(offset, b.Module.Layout.StoreSize(scalar.Type))
	pieces := []*Value{scalar}
	if len(slots) > 1 {
		pieces = b.Members(b.Reinterpret(scalar, piecesType(slots)))
	}
	for i, s := range slots {
		key := slotInBlock{s, b.block}
		p.values[key] = slotValues{p.values[key].atStart, b.Reinterpret(pieces[i], s.Type)}
	}
}

func (p *promoter) known(s *slot, block *Block) *Value {
	values := p.values[slotInBlock{s, block}]
	return cmp.Or(values.stored, values.atStart)
}

// current returns a slot's value after what has been visited of a block.
// All that dominates the block has been visited whole.
func (p *promoter) current(s *slot, block *Block, source *ir.Stmt) *Value {
	var passed []*Block
	v := p.known(s, block)
	for v == nil && len(block.Preds) == 1 {
		passed = append(passed, block)
		block = block.Preds[0]
		v = p.known(s, block)
	}
	switch {
	case v != nil:
	case len(block.Preds) == 0:
		v = UndefOf(s.Type)
	default:
		v = &Value{Op: ir.Phi, Type: s.Type, Targets: slices.Clone(block.Preds), Name: s.name, Source: source}
		p.newPhis[block] = append(p.newPhis[block], v)
		p.pending = append(p.pending, pendingPhi{v, s})
		passed = append(passed, block)
	}
	for _, block := range passed {
		p.values[slotInBlock{s, block}] = slotValues{atStart: v}
	}
	return v
}

func (p *promoter) completePhis(m *Module) {
	for i := 0; i < len(p.pending); i++ { // the list grows meanwhile
		m.Poll()
		checkGrowth(i, "with its variables in registers")
		phi, s := p.pending[i].phi, p.pending[i].slot
		for _, from := range phi.Targets {
			phi.Args = append(phi.Args, p.current(s, from, phi.Source))
		}
	}
}

// maxChoices is the most elements that a run-time index is expanded over.
const maxChoices = 256

// ExpandIndexing readies the variables of a wanted type for Promote: an access at a run-time offset becomes a choice
// among accesses at constant ones.
func (f *Func) ExpandIndexing(isWanted func(*ir.Type) bool) (changed bool) {
	variables := f.variables()
	maps.DeleteFunc(variables, func(alloca *Value, x *variable) bool {
		return !x.isIndexed || x.escapes || !isWanted(alloca.Elem)
	})
	return len(variables) > 0 && f.Rewrite(func(b *Builder, v *Value) *Value {
		if !v.isLoadOrStore() {
			return v
		}
		address := f.Module.AddressOf(v.Pointer())
		if variables[address.Base] == nil || address.IsConstant() {
			return v
		}
		return b.accessEachElement(v, address)
	})
}

func (b *Builder) accessEachElement(access *Value, address Address) (result *Value) {
	for _, offset := range b.Module.reachableOffsets(access, address) {
		pointer := b.Offset(address.Base, offset)
		isHere := b.Compare("eq", b.Quotient(address.Linear, 1), I32(offset))
		held := b.Load(access.AccessedType(), pointer, 0)
		if access.Op == ir.Store {
			b.Store(b.Select(isHere, access.Written(), held), pointer, 0)
		} else {
			result = b.Select(isHere, held, cmp.Or(result, held))
		}
	}
	return result
}

// reachableOffsets lists the offsets that an indexed access may have within its variable.
func (m *Module) reachableOffsets(access *Value, address Address) (offsets []int64) {
	start, end := m.indexedRange(access.Pointer(), address.Base)
	step, size := address.Step(), m.Layout.StoreSize(access.AccessedType())
	for offset := start + Modulo(address.Constant-start, step); offset+size <= end; offset += step {
		if len(offsets) == maxChoices {
			const format = "a local array that must be kept in registers is indexed at run time, " +
				"and has more than %d elements, which is the limit"
			Fail(format, maxChoices)
		}
		offsets = append(offsets, offset)
	}
	return offsets
}

// indexedRange returns the bytes of a variable that a pointer stays in. An index into an array inside a struct stays
// inside that array:
//
//	getelementptr [4 x i32], ptr %field, i32 0, i32 %i
func (m *Module) indexedRange(pointer, variable *Value) (start, end int64) {
	end = m.Layout.Size(variable.Elem)
	for ; pointer.DerivesPointer(); pointer = pointer.Args[0].Resolved() {
		outer, indices := m.AddressOf(pointer.Args[0]), pointer.Args[1:]
		if outer.IsConstant() && len(indices) > 1 && indices[0].IsInt(0) {
			return outer.Constant, min(end, outer.Constant+m.Layout.Size(pointer.Elem))
		}
	}
	return 0, end
}
