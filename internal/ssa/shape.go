package ssa

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// maxMembers is the most scalars that one value, or one copy of memory, is split into.
const maxMembers = 1 << 14

// MemberCount returns the number of lanes, elements or fields of a type, and 0 for a scalar.
func (m *Module) MemberCount(t *ir.Type) int64 {
	switch t = m.Source.Underlying(t); t.Kind {
	case ir.KindVector, ir.KindArray:
		return t.Len
	case ir.KindStruct:
		return int64(len(t.Fields))
	}
	return 0
}

// IsCompound reports whether t is a vector, array or struct.
func (m *Module) IsCompound(t *ir.Type) bool {
	kind := m.Source.Underlying(t).Kind
	return kind == ir.KindVector || kind == ir.KindArray || kind == ir.KindStruct
}

// A Leaf is a scalar within a larger type.
type Leaf struct {
	Type   *ir.Type
	Offset int64
}

// Leaves returns the scalars of t that lie within a range of bytes. Whole vectors count as scalars if keepVectors is set.
func (m *Module) Leaves(t *ir.Type, start, end int64, keepVectors bool) (leaves []Leaf) {
	steps := 0
	var visit func(t *ir.Type, offset int64, depth int)
	visit = func(t *ir.Type, offset int64, depth int) {
		if steps++; steps > 4*maxMembers || depth > ir.MaxNesting {
			Fail("the type is too large to split into scalars")
		}
		last := offset + m.Layout.StoreSize(t)
		if inside := start <= offset && last <= end; !m.IsCompound(t) || keepVectors && t.Kind == ir.KindVector && inside {
			if inside && !m.isPlainTarget(t) {
				leaves = append(leaves, Leaf{t, offset})
			}
			return
		}
		first := int64(0)
		if body := m.Source.Underlying(t); body.Elem != nil {
			first = max(start-offset, 0) / max(m.Layout.Size(body.Elem), 1)
		}
		for i := first; i < m.MemberCount(t) && offset+m.Layout.Offset(t, i) < end; i++ {
			if !m.isPadding(t, i) {
				visit(m.Source.Member(t, i), offset+m.Layout.Offset(t, i), depth+1)
			}
		}
	}
	visit(t, 0, 0)
	return leaves
}

// ScalarAt returns the scalar that holds a byte of t, or of an array of them. Run-time indices step over whole
// elements, so the constant part of an address is enough.
func (m *Module) ScalarAt(t *ir.Type, offset int64) (*ir.Type, bool) {
	size := max(m.Layout.Size(t), 1)
	offset = (offset%size + size) % size
	for _, leaf := range m.Leaves(t, offset-7, offset+8, false) {
		if leaf.Offset <= offset && offset < leaf.Offset+m.Layout.StoreSize(leaf.Type) {
			return leaf.Type, true
		}
	}
	return nil, false
}

// isPlainTarget reports whether t is a target type that describes bytes, as padding does, and is not a handle.
func (m *Module) isPlainTarget(t *ir.Type) bool {
	return t.Kind == ir.KindTarget && m.Layout.Align(t) == 1
}

// isPadding knows the bytes that Clang adds to a struct after vectors of three, where the data layout leaves no room for a fourth lane.
func (m *Module) isPadding(t *ir.Type, field int64) bool {
	fields := m.Source.Underlying(t).Fields
	if field == 0 || field >= int64(len(fields)) || fields[field].Kind != ir.KindArray || fields[field].Elem != ir.I8 {
		return false
	}
	return fields[field-1].Innermost().Lanes() == 3
}

// Contains reports whether t or any part of it satisfies is.
func (m *Module) Contains(t *ir.Type, is func(*ir.Type) bool) bool {
	seen := map[*ir.Type]bool{}
	for pending := []*ir.Type{t}; len(pending) > 0; pending = pending[1:] {
		if t = m.Source.Underlying(pending[0]); is(t) {
			return true
		} else if !seen[t] && (m.IsCompound(t) || m.isPlainTarget(t)) {
			if seen[t], pending = true, append(pending, t.Fields...); t.Elem != nil {
				pending = append(pending, t.Elem)
			}
		}
	}
	return false
}

// checkShape refuses an instruction whose types do not fit together, in the ways that the reader's checks leave alone.
func (b *Builder) checkShape(v *Value) {
	args, fits := v.Args, v.Type != ir.Unknown
	isVector := func(v *Value) bool { return v.Type.Kind == ir.KindVector && !v.Type.Scalable }
	isIndex := func(v *Value) bool { return v.Type.Kind == ir.KindInt }
	switch op := v.Op; {
	case op == ir.BitCast:
		fits = v.Type.Scalar().Bits*v.Type.Lanes() == args[0].Type.Scalar().Bits*args[0].Type.Lanes() &&
			(v.Type.Scalar().Bits > 0 || v.Type.Kind == ir.KindPointer && args[0].Type.Kind == ir.KindPointer)
	case op.IsCast():
		toFloat := op == ir.FPTrunc || op == ir.FPExt || op == ir.UIToFP || op == ir.SIToFP
		fits = v.Type == args[0].Type.WithScalar(v.Type.Scalar()) &&
			(op >= ir.PtrToInt || v.Type.Scalar().Bits > 0 && toFloat == (v.Type.Scalar().Kind == ir.KindFloat))
	case op.IsBinary():
		fits = v.Type == args[0].Type && v.Type == args[1].Type && v.Type.Scalar().Bits > 0
	case op == ir.Select:
		fits = args[1].Type == args[2].Type && (args[0].Type == ir.I1 || args[0].Type == v.Type.WithScalar(ir.I1))
	case op == ir.ExtractElement || op == ir.InsertElement:
		fits = isVector(args[0]) && isIndex(args[len(args)-1])
	case op == ir.ShuffleVector:
		fits = isVector(args[0]) && args[0].Type == args[1].Type && isVector(args[2]) && args[2].IsConstant() && args[2].Type.Elem == ir.I32
	case op == ir.GetElementPtr:
		fits = v.Type.Kind == ir.KindPointer && args[0].Type == v.Type && !slices.ContainsFunc(args[1:], func(v *Value) bool { return !isIndex(v) })
	case op == ir.Switch:
		isBadCase := func(c *Value) bool { return c.Kind != Int || c.Type != args[0].Type }
		fits = isIndex(args[0]) && len(args) == len(v.Targets) && !slices.ContainsFunc(args[1:], isBadCase)
	case op == ir.Br:
		fits = len(v.Targets) == len(args)+1
	case op == ir.Load || op == ir.AtomicRMW || op == ir.CmpXchg:
		fits = len(args) > 0 && args[0].Type.Kind == ir.KindPointer && v.Type != ir.Void
	case op == ir.Store:
		fits = args[1].Type.Kind == ir.KindPointer
	}
	if !fits || v.Type.Lanes() > maxMembers {
		Fail("the types of this %s do not fit together", v.Op)
	}
}

// EachScalar visits the scalars of a constant that are not zero or undefined as part of a larger stretch.
func (m *Module) EachScalar(x *Value, visit func(x *Value, offset int64)) {
	switch x.Kind {
	case Composite:
		for i, member := range x.Args {
			m.EachScalar(member, func(scalar *Value, offset int64) { visit(scalar, offset+m.Layout.Offset(x.Type, int64(i))) })
		}
	case Bytes:
		for i, c := range []byte(x.Text[:min(int64(len(x.Text)), m.Layout.Size(x.Type))]) {
			visit(IntOf(ir.I8, int64(c)), int64(i))
		}
	case Int, Float:
		visit(x, 0)
	case Global:
		Fail("DXIL cannot keep an address in a variable")
	}
}
