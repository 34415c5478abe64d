package ssa

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// Scalarize splits every operation on vectors and aggregates, other than calls and returns, into operations on scalars.
func (f *Func) Scalarize() { f.Rewrite((*Builder).scalarize) }

func (b *Builder) scalarize(v *Value) *Value {
	m := b.Module
	switch {
	case v.Op == ir.Store && m.IsCompound(v.Written().Type):
		store := func(x *Value, offset int64) { b.Store(x, b.Offset(v.Pointer(), offset), 0) }
		b.Scatter(v.Written(), 0, Scalars, store)
		return nil
	case v.Op == KeepAlive:
		b.Scatter(v.Args[0], 0, Scalars, func(x *Value, _ int64) { b.Keep(x) })
		return nil
	case v.Op == ir.ExtractElement && v.Args[1].Kind != Int:
		return b.Pick(b.Members(v.Args[0]), v.Args[1])
	case v.Op == ir.ExtractElement || v.Op == ir.ExtractValue:
		return b.fold(v)
	case v.Op == ir.BitCast && (v.Type.Kind == ir.KindVector || v.Args[0].Type.Kind == ir.KindVector):
		return b.RegroupBits(v.Args[0], v.Type)
	case !m.IsCompound(v.Type) || v.Op == ir.Call || v.Op.IsAtomic():
		return v
	case v.isLongInsertion(): // its users walk the chain
		return v
	}
	switch v.Op {
	case ir.Load:
		return b.Gather(v.Type, 0, Scalars, func(t *ir.Type, offset int64) *Value {
			return b.Load(t, b.Offset(v.Pointer(), offset), 0)
		})
	case ir.Phi:
		return b.splitPhi(v, v.Type, (*Value).followForwards)
	case ir.InsertElement, ir.InsertValue:
		return b.insert(v.Args[0], v.Args[1], v.Args[2])
	case ir.ShuffleVector:
		return b.shuffle(v.Type, v.Args[0], v.Args[1], v.Args[2])
	}
	return b.Lanewise(v.Type, v.Args, func(t *ir.Type, args []*Value) *Value { return b.Like(v, t, args...) })
}

// splitPhi makes a phi for each scalar of t. part picks the member of that type from an operand of the whole phi.
func (b *Builder) splitPhi(phi *Value, t *ir.Type, part func(*Value) *Value) *Value {
	if !b.Module.IsCompound(t) {
		return b.PhiLike(phi, t, part)
	}
	return b.Module.mapMembers(t, func(i int, member *ir.Type) *Value {
		return b.splitPhi(phi, member, func(whole *Value) *Value { return b.Extract(part(whole), i) })
	})
}

func (b *Builder) insert(whole, member, index *Value) *Value {
	return b.Module.mapMembers(whole.Type, func(i int, _ *ir.Type) *Value {
		switch {
		case index.Kind != Int:
			return b.Select(b.isIndex(index, i), member, b.Extract(whole, i))
		case index.Bits() == uint64(i):
			return member
		}
		return b.Extract(whole, i)
	})
}

func (b *Builder) shuffle(t *ir.Type, first, second, mask *Value) *Value {
	vectors := b.withoutInsertions([]*Value{first, second})
	width := int64(first.Type.Lanes())
	return b.Module.mapMembers(t, func(i int, lane *ir.Type) *Value {
		index := b.Extract(mask, i)
		if index.Kind != Int || index.Int < 0 || index.Int >= 2*width {
			return UndefOf(lane)
		}
		return b.Extract(vectors[index.Int/width], int(index.Int%width))
	})
}

func (v *Value) needsBuilding() bool { return v.Kind == Composite && !v.IsConstant() }

// Materialize builds, with insertions, each Composite operand that is not a constant.
func (f *Func) Materialize() {
	hasUnbuiltOperand := func(v *Value) bool {
		return v.Op != KeepAlive && slices.ContainsFunc(v.Args, (*Value).needsBuilding)
	}
	if !f.Has(hasUnbuiltOperand) {
		return
	}
	f.Rewrite(func(b *Builder, v *Value) *Value {
		for i, arg := range v.Args {
			if v.Op != KeepAlive && arg.needsBuilding() {
				b.replaceOperand(v, i, func() *Value { return b.build(arg) })
			}
		}
		return v
	})
}

func (b *Builder) build(x *Value) *Value {
	if !x.needsBuilding() {
		return x
	}
	op := ir.InsertValue
	if x.Type.Kind == ir.KindVector {
		op = ir.InsertElement
	}
	whole := UndefOf(x.Type)
	for i, member := range x.Args {
		if member.Kind != Undef {
			whole = b.emit(&Value{Op: op, Type: x.Type, Args: []*Value{whole, b.build(member), I32(i)}})
		}
	}
	whole.Name = x.Name
	return whole
}
