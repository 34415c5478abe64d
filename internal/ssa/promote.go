package ssa

import (
	"cmp"
	"slices"

	"dxil-lsp/internal/ir"
)

// A variable is an alloca whose address goes only to loads and stores.
type variable struct {
	alloca  *Value
	escapes bool
	indexed bool   // some access is at a run-time offset
	touched []Leaf // the scalars of all accesses
	slots   []*slot
}

// A slot is the part of a variable that becomes one SSA value.
type slot struct {
	Leaf
	size    int64
	name    string
	atEnd   map[*Block]*Value
	atStart map[*Block]*Value
}

// PointerOperand returns the position of the address that v accesses, or -1.
func (v *Value) PointerOperand() int {
	switch {
	case v.Is(ir.Store):
		return 1
	case v.Is(ir.Load) || v.Is(ir.AtomicRMW) || v.Is(ir.CmpXchg):
		return 0
	}
	return -1
}

// AccessedType returns the type that a load, store or atomic instruction moves.
func (v *Value) AccessedType() *ir.Type {
	if v.Op == ir.Load {
		return v.Type
	}
	return v.Args[1-v.PointerOperand()].Type
}

func (f *Func) variables() map[*Value]*variable {
	variables := map[*Value]*variable{}
	for _, v := range f.Blocks[0].Values {
		if v.Op == ir.Alloca {
			variables[v] = &variable{alloca: v}
		}
	}
	var noteUse func(user, operand *Value, position int)
	noteUse = func(user, operand *Value, position int) {
		for i := 0; operand.Kind == Composite && i < len(operand.Args); i++ {
			noteUse(operand, operand.Args[i], i)
		}
		if operand.Type.Kind != ir.KindPointer {
			return
		}
		address := f.Module.AddressOf(operand)
		switch x := variables[address.Base]; {
		case x == nil || user.DerivesPointer() && len(address.Terms) < maxChain:
		case position != user.PointerOperand() || user.Op > ir.Store || f.Module.Layout.Size(user.AccessedType()) > maxMembers:
			x.escapes = true
		case !address.IsConstant():
			x.indexed = true
		default:
			x.escapes = !succeeds(func() {
				for _, leaf := range f.Module.Leaves(user.AccessedType(), 0, maxMembers, false) {
					x.touched = append(x.touched, Leaf{leaf.Type, leaf.Offset + address.Constant})
				}
			}) || x.escapes
		}
	}
	for v := range f.Instructions {
		for i := 0; len(variables) > 0 && i < len(v.Args); i++ {
			noteUse(v, v.Args[i], i)
		}
	}
	return variables
}

func succeeds(work func()) bool { return (&Builder{block: new(Block)}).Attempt(work) }

// divide makes a slot of each run of overlapping accesses, or several equal slots if those differ in extent.
func (x *variable) divide(layout *ir.Layout) {
	slices.SortStableFunc(x.touched, func(a, b Leaf) int { return cmp.Compare(a.Offset, b.Offset) })
	for rest := x.touched; len(rest) > 0; {
		start, end, unit, count := rest[0].Offset, rest[0].Offset, int64(0), 0
		for ; count < len(rest) && (count == 0 || rest[count].Offset < end); count++ {
			size := max(layout.StoreSize(rest[count].Type), 1)
			end, unit = max(end, rest[count].Offset+size), ir.GCD(ir.GCD(unit, size), rest[count].Offset-start)
		}
		for offset := start; offset < end; offset += unit {
			s := &slot{Leaf: Leaf{ir.IntType(int(unit) * 8), offset}, size: unit, atEnd: map[*Block]*Value{}, atStart: map[*Block]*Value{}}
			for _, leaf := range slices.Backward(rest[:count]) {
				// A handle or pointer that is copied as an integer stays a handle or pointer.
				if leaf.Offset == offset && layout.StoreSize(leaf.Type) == unit && s.Type.Bits != 0 && leaf.Type.Bits%8 == 0 ||
					leaf.Type == ir.I1 && count == countOf(rest[:count], leaf) {
					s.Type = leaf.Type
				}
			}
			s.name, x.slots = x.alloca.Name, append(x.slots, s)
		}
		rest = rest[count:]
	}
}

func countOf(leaves []Leaf, leaf Leaf) (n int) {
	for _, other := range leaves {
		if other == leaf {
			n++
		}
	}
	return n
}

// slotsOf returns the slots that a scalar covers.
func (x *variable) slotsOf(offset, size int64) []*slot {
	first, found := slices.BinarySearchFunc(x.slots, offset, func(s *slot, offset int64) int { return cmp.Compare(s.Offset, offset) })
	if !found {
		return nil // padding
	}
	return x.slots[first:min(first+int(max(size/x.slots[first].size, 1)), len(x.slots))]
}

// Promote turns the entry block's variables into SSA values, by the method of Braun et al., "Simple and Efficient Construction of
// Static Single Assignment Form". A variable with run-time indices is promoted, through selects, only if mustPromote says so.
func (f *Func) Promote(mustPromote func(*ir.Type) bool) (changed bool) {
	variables := f.variables()
	if f.expandIndexing(variables, mustPromote) {
		return true
	}
	for alloca, x := range variables {
		if x.escapes || x.indexed {
			delete(variables, alloca)
		} else {
			x.divide(f.Module.Layout)
		}
	}
	if len(variables) == 0 {
		return false
	}
	p := promoter{newPhis: map[*Block][]*Value{}}
	f.Rewrite(func(b *Builder, v *Value) *Value {
		if v.Op != ir.Load && v.Op != ir.Store {
			return v
		}
		address := f.Module.AddressOf(v.Args[v.PointerOperand()])
		x := variables[address.Base]
		if x == nil {
			return v
		} else if v.Op == ir.Load {
			return b.Gather(v.Type, address.Constant, false, func(t *ir.Type, offset int64) *Value { return p.read(b, x, t, offset) })
		}
		b.Scatter(v.Args[0], address.Constant, false, func(scalar *Value, offset int64) { p.write(b, x, scalar, offset) })
		return nil
	})
	p.completePhis()
	for _, block := range f.Blocks {
		block.Values = append(p.newPhis[block], block.Values...)
	}
	f.Simplify()
	return true
}

type promoter struct {
	newPhis map[*Block][]*Value
	pending []pendingPhi
}

type pendingPhi struct {
	phi  *Value
	slot *slot
}

func (p *promoter) read(b *Builder, x *variable, t *ir.Type, offset int64) *Value {
	slots := x.slotsOf(offset, b.Module.Layout.StoreSize(t))
	var pieces []*Value
	for _, s := range slots {
		pieces = append(pieces, p.current(s, b.block, b.Source))
	}
	switch len(pieces) {
	case 0:
		return UndefOf(t)
	case 1:
		return b.Reinterpret(pieces[0], t)
	}
	piece := ir.IntType(int(slots[0].size) * 8)
	for i := range pieces {
		pieces[i] = b.Reinterpret(pieces[i], piece)
	}
	return b.Reinterpret(Compose(ir.VectorOf(int64(len(pieces)), piece), pieces...), t)
}

func (p *promoter) write(b *Builder, x *variable, scalar *Value, offset int64) {
	slots := x.slotsOf(offset, b.Module.Layout.StoreSize(scalar.Type))
	pieces := []*Value{scalar}
	if len(slots) > 1 {
		pieces = b.Members(b.Reinterpret(scalar, ir.VectorOf(int64(len(slots)), ir.IntType(int(slots[0].size)*8))))
	}
	for i, s := range slots {
		s.atEnd[b.block] = b.Reinterpret(pieces[i], s.Type)
	}
}

// Reinterpret gives the bytes of x another type of the same size in memory. An integer need not fill its bytes.
func (b *Builder) Reinterpret(x *Value, t *ir.Type) *Value {
	inBytes := func(t *ir.Type) *ir.Type {
		if t.Kind == ir.KindInt {
			return ir.IntType((t.Bits + 7) / 8 * 8)
		}
		return t
	}
	if x.Type == t {
		return x
	}
	return b.Cast(ir.Trunc, b.Cast(ir.BitCast, b.Cast(ir.ZExt, x, inBytes(x.Type)), inBytes(t)), t)
}

// current returns a slot's value after what has been visited of a block. All that dominates the block has been visited whole.
func (p *promoter) current(s *slot, block *Block, source *ir.Stmt) *Value {
	var passed []*Block
	for s.atEnd[block] == nil && s.atStart[block] == nil && len(block.Preds) == 1 {
		passed, block = append(passed, block), block.Preds[0]
	}
	v := cmp.Or(s.atEnd[block], s.atStart[block])
	if v == nil && len(block.Preds) == 0 {
		v = UndefOf(s.Type)
	} else if v == nil {
		v = &Value{Op: ir.Phi, Type: s.Type, Targets: slices.Clone(block.Preds), Name: s.name, Source: source}
		s.atStart[block], p.newPhis[block], p.pending = v, append(p.newPhis[block], v), append(p.pending, pendingPhi{v, s})
	}
	for _, block := range passed {
		s.atStart[block] = v
	}
	return v
}

func (p *promoter) completePhis() {
	for i := 0; i < len(p.pending); i++ {
		phi, s := p.pending[i].phi, p.pending[i].slot
		for _, from := range phi.Targets {
			phi.Args = append(phi.Args, p.current(s, from, phi.Source))
		}
	}
}

// maxChoices is the most elements that a run-time index is expanded over.
const maxChoices = 256

// expandIndexing turns an access at a run-time offset into a choice among accesses at constant ones.
func (f *Func) expandIndexing(variables map[*Value]*variable, mustPromote func(*ir.Type) bool) bool {
	wanted := map[*Value]bool{}
	for alloca, x := range variables {
		if x.indexed && !x.escapes && mustPromote(alloca.Elem) {
			wanted[alloca] = true
		}
	}
	return len(wanted) > 0 && f.Rewrite(func(b *Builder, v *Value) *Value {
		if v.Op != ir.Load && v.Op != ir.Store {
			return v
		}
		address := f.Module.AddressOf(v.Args[v.PointerOperand()])
		if !wanted[address.Base] || address.IsConstant() {
			return v
		}
		offsets := f.Module.reachableOffsets(v.Args[v.PointerOperand()], address, v.AccessedType())
		var result *Value
		for _, offset := range offsets {
			pointer := b.Offset(address.Base, offset)
			isHere, old := b.Compare("eq", b.Quotient(address.Linear, 1), I32(offset)), b.Load(v.AccessedType(), pointer)
			if v.Op == ir.Store {
				b.Store(b.Select(isHere, v.Args[0], old), pointer)
			} else {
				result = b.Select(isHere, old, cmp.Or(result, old))
			}
		}
		return result
	})
}

// reachableOffsets lists the offsets that an indexed pointer may have within its variable.
func (m *Module) reachableOffsets(pointer *Value, address Address, accessed *ir.Type) (offsets []int64) {
	stride, start, end := int64(0), int64(0), m.Layout.Size(address.Base.Elem)
	for _, term := range address.Terms {
		stride = ir.GCD(stride, term.Stride)
	}
	// An index into an array inside a struct stays inside that array.
	for ; pointer.DerivesPointer(); pointer = pointer.Args[0].Resolved() {
		outer := m.AddressOf(pointer.Args[0])
		if outer.IsConstant() && len(pointer.Args) > 2 && pointer.Args[1].IsInt(0) {
			start, end = outer.Constant, min(end, outer.Constant+m.Layout.Size(pointer.Elem))
			break
		}
	}
	for offset := start + ((address.Constant-start)%stride+stride)%stride; offset+m.Layout.StoreSize(accessed) <= end; offset += stride {
		if offsets = append(offsets, offset); len(offsets) > maxChoices {
			Fail("a local array of handles with more than %d elements is indexed at run time", maxChoices)
		}
	}
	return offsets
}
