package ssa

import (
	"sort"

	"dxil-lsp/internal/ir"
)

// MaxMembers is the most scalars that one value, or one copy of memory, is split into.
const MaxMembers = 1 << 14

func failTooLarge(t *ir.Type) {
	const format = "%s is too large to split into scalars: the limit is %d of them, nested %d deep"
	Fail(format, t, MaxMembers, ir.MaxNesting)
}

// bodyOf returns the definition of a named type, unless the target takes that for a scalar.
func (m *Module) bodyOf(t *ir.Type) *ir.Type {
	if t.Kind != ir.KindNamed || m.target.IsOpaque(t) {
		return t
	}
	return m.Source.Underlying(t)
}

// MemberCount returns the number of lanes, elements or fields of a type, and 0 for a scalar.
func (m *Module) MemberCount(t *ir.Type) int64 {
	body := m.bodyOf(t)
	switch body.Kind {
	case ir.KindVector, ir.KindArray:
		return body.Len
	case ir.KindStruct:
		return int64(len(body.Fields))
	}
	return 0
}

// IsCompound reports whether t is a vector, array or struct.
func (m *Module) IsCompound(t *ir.Type) bool {
	kind := m.bodyOf(t).Kind
	return kind == ir.KindVector || kind == ir.KindArray || kind == ir.KindStruct
}

// ElementOf returns the type of the members of a vector or array, or nil.
func (m *Module) ElementOf(t *ir.Type) *ir.Type {
	if !m.IsCompound(t) {
		return nil
	}
	return m.bodyOf(t).Elem
}

func (m *Module) isPadding(t *ir.Type, member int64) bool {
	fields := m.bodyOf(t).Fields
	return member < int64(len(fields)) && m.target.IsPadding(fields, int(member))
}

// MemberAt returns the lane, element or field that holds a byte.
func (m *Module) MemberAt(t *ir.Type, offset int64) (index int64, ok bool) {
	count := m.MemberCount(t)
	if element := m.ElementOf(t); element != nil {
		index = offset / max(m.Layout.Size(element), 1)
	} else {
		startsLater := func(i int) bool { return m.Layout.Offset(t, int64(i)) > offset }
		index = int64(max(sort.Search(int(count), startsLater)-1, 0))
	}
	return index, offset >= 0 && index < count
}

// A Leaf is a scalar, or a whole vector, within a larger type.
type Leaf struct {
	Type   *ir.Type
	Offset int64
}

// LeavesOf returns all scalars of a type.
func (m *Module) LeavesOf(t *ir.Type) []Leaf {
	return m.leavesWithin(t, 0, max(m.Layout.Size(t), m.Layout.StoreSize(t)), Scalars)
}

// leavesWithin returns the leaves of a type that lie within a range of bytes.
func (m *Module) leavesWithin(whole *ir.Type, start, end int64, grain Grain) (leaves []Leaf) {
	steps := 0
	var visit func(t *ir.Type, offset int64, depth int)
	visit = func(t *ir.Type, offset int64, depth int) {
		steps++
		if steps > 4*MaxMembers || depth > ir.MaxNesting {
			failTooLarge(whole)
		}
		isInside := start <= offset && offset+m.Layout.StoreSize(t) <= end
		if isInside && m.isLeaf(t, grain) {
			if !m.isPlainTarget(t) {
				leaves = append(leaves, Leaf{t, offset})
			}
			return
		}
		first := int64(0)
		if element := m.ElementOf(t); element != nil {
			first = max(start-offset, 0) / max(m.Layout.Size(element), 1)
		}
		for i := first; i < m.MemberCount(t) && offset+m.Layout.Offset(t, i) < end; i++ {
			if !m.isPadding(t, i) {
				visit(m.Source.Member(t, i), offset+m.Layout.Offset(t, i), depth+1)
			}
		}
	}
	visit(whole, 0, 0)
	return leaves
}

// ScalarAt returns the scalar that holds a byte of t, or of an array of them. Run-time indices step over whole
// elements, so the constant part of an address is enough.
func (m *Module) ScalarAt(t *ir.Type, offset int64) (*ir.Type, bool) {
	offset = Modulo(offset, max(m.Layout.Size(t), 1))
	for range ir.MaxNesting {
		if !m.IsCompound(t) {
			return t, offset < m.Layout.StoreSize(t) && !m.isPlainTarget(t)
		}
		index, ok := m.MemberAt(t, offset)
		if !ok || m.isPadding(t, index) {
			break
		}
		offset -= m.Layout.Offset(t, index)
		t = m.Source.Member(t, index)
	}
	return nil, false
}

// isPlainTarget reports whether t is a target type that describes bytes, as padding does, and is not a handle.
func (m *Module) isPlainTarget(t *ir.Type) bool {
	return t.Kind == ir.KindTarget && m.Layout.Align(t) == 1
}

// Contains reports whether t or any part of it satisfies is.
func (m *Module) Contains(t *ir.Type, is func(*ir.Type) bool) bool {
	if t.Scalar().Bits > 0 {
		return is(t) || is(t.Scalar())
	}
	seen := map[*ir.Type]bool{}
	for pending := []*ir.Type{t}; len(pending) > 0; pending = pending[1:] {
		body := m.bodyOf(pending[0])
		if is(body) {
			return true
		}
		if seen[body] || !m.IsCompound(body) && !m.isPlainTarget(body) {
			continue
		}
		seen[body] = true
		pending = append(pending, body.Fields...)
		if body.Elem != nil {
			pending = append(pending, body.Elem)
		}
	}
	return false
}

// EachScalar visits the numbers and addresses in a constant, other than in stretches that are zero or undefined.
func (m *Module) EachScalar(x *Value, offset int64, visit func(x *Value, offset int64)) {
	switch x.Kind {
	case Composite:
		for i, member := range x.Args {
			m.EachScalar(member, offset+m.Layout.Offset(x.Type, int64(i)), visit)
		}
	case Bytes:
		for i := range min(int64(len(x.Text)), m.MemberCount(x.Type)) {
			visit(IntOf(ir.I8, int64(x.Text[i])), offset+m.Layout.Offset(x.Type, i))
		}
	case Int, Float, Global:
		visit(x, offset)
	}
}
