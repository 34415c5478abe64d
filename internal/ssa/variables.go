package ssa

import (
	"cmp"
	"slices"

	"dxil-lsp/internal/ir"
)

// A variable is an alloca of the entry block, and what is done with it.
type variable struct {
	alloca    *Value
	escapes   bool   // its address goes to something other than a load or store
	isIndexed bool   // some access is at a run-time offset
	touched   []Leaf // the scalars of the accesses at constant offsets
	slots     []*slot
}

// A slot is the part of a variable that becomes one SSA value.
type slot struct {
	Leaf
	size int64
	name string
}

func (f *Func) variables() map[*Value]*variable {
	variables := map[*Value]*variable{}
	for _, v := range f.Blocks[0].Values {
		if v.Op == ir.Alloca {
			variables[v] = &variable{alloca: v}
		}
	}
	if len(variables) == 0 {
		return nil
	}
	for v := range f.Instructions {
		f.Module.noteUses(v, variables)
	}
	return variables
}

func (m *Module) noteUses(user *Value, variables map[*Value]*variable) {
	for position, operand := range user.Args {
		if operand.Kind == Composite {
			m.noteUses(operand, variables)
		}
		if operand.Type.Kind != ir.KindPointer {
			continue
		}
		address := m.AddressOf(operand)
		x := variables[address.Base]
		isAccess := user.isLoadOrStore() && position == user.PointerPosition()
		switch {
		case x == nil:
		case user.DerivesPointer() && m.AddressOf(user).Base == address.Base: // judged by its own users
		case !isAccess || m.Layout.Size(user.AccessedType()) > MaxMembers:
			x.escapes = true
		case !address.IsConstant():
			x.isIndexed = true
		default:
			x.touch(m, user.AccessedType(), address.Constant)
		}
	}
}

func (x *variable) touch(m *Module, t *ir.Type, offset int64) {
	_, ok := m.Try(func() {
		for _, leaf := range m.LeavesOf(t) {
			x.touched = append(x.touched, Leaf{leaf.Type, leaf.Offset + offset})
		}
	})
	if !ok {
		x.escapes = true
	}
}

// A Cluster is a run of leaves that overlap. All of them start and end at multiples of Unit from Start.
//
//	store i64 at 0, load i32 at 4, load float at 8: clusters 0-8 and 8-12, both with a unit of 4
type Cluster struct {
	Start, End, Unit int64
	Leaves           []Leaf
}

// Clusters sorts leaves by offset, and groups those that overlap.
func (m *Module) Clusters(leaves []Leaf) (clusters []Cluster) {
	slices.SortStableFunc(leaves, func(a, b Leaf) int { return cmp.Compare(a.Offset, b.Offset) })
	first := 0
	for i, leaf := range leaves {
		if i == 0 || leaf.Offset >= clusters[len(clusters)-1].End {
			clusters = append(clusters, Cluster{Start: leaf.Offset, End: leaf.Offset})
			first = i
		}
		c := &clusters[len(clusters)-1]
		size := max(m.Layout.StoreSize(leaf.Type), 1)
		c.End = max(c.End, leaf.Offset+size)
		c.Unit = ir.GCD(ir.GCD(c.Unit, size), leaf.Offset-c.Start)
		c.Leaves = leaves[first : i+1]
	}
	return clusters
}

// makeSlots gives each unit of each cluster a slot.
func (x *variable) makeSlots(m *Module) {
	for _, c := range m.Clusters(x.touched) {
		for offset := c.Start; offset < c.End; offset += c.Unit {
			x.slots = append(x.slots, &slot{Leaf{c.typeAt(offset, m.Layout), offset}, c.Unit, x.alloca.Name})
		}
	}
}

// typeAt returns the type in which to keep one unit: that of the first leaf that fills it exactly, or an integer.
// A handle or pointer that is also copied as an integer stays a handle or pointer.
func (c Cluster) typeAt(offset int64, layout *ir.Layout) *ir.Type {
	isNotBool := func(leaf Leaf) bool { return leaf.Type != ir.I1 }
	if !slices.ContainsFunc(c.Leaves, isNotBool) {
		return ir.I1
	}
	var chosen *ir.Type
	for _, leaf := range slices.Backward(c.Leaves) {
		fillsUnit := leaf.Offset == offset && layout.StoreSize(leaf.Type) == c.Unit && leaf.Type.Bits%8 == 0
		if fillsUnit && (chosen == nil || chosen.Bits != 0) {
			chosen = leaf.Type
		}
	}
	if chosen == nil {
		return ir.IntType(int(c.Unit) * 8)
	}
	return chosen
}

// slotsOf returns the slots that a scalar covers, or none for padding.
func (x *variable) slotsOf(offset, size int64) []*slot {
	byOffset := func(s *slot, offset int64) int { return cmp.Compare(s.Offset, offset) }
	first, found := slices.BinarySearchFunc(x.slots, offset, byOffset)
	if !found {
		return nil
	}
	count := int(max(size/x.slots[first].size, 1))
	return x.slots[first:min(first+count, len(x.slots))]
}
