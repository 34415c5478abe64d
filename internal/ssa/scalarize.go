package ssa

import "dxil-lsp/internal/ir"

// Scalarize splits every operation on vectors and aggregates, other than calls and returns, into operations on scalars.
func (f *Func) Scalarize() {
	f.Rewrite(func(b *Builder, v *Value) *Value {
		switch op := v.Op; {
		case op == ir.Store && f.Module.IsCompound(v.Args[0].Type):
			b.Scatter(v.Args[0], 0, false, func(x *Value, offset int64) { b.Store(x, b.Offset(v.Args[1], offset)) })
			return nil
		case op == ir.ExtractElement && v.Args[1].Kind != Int:
			return b.Pick(b.Members(v.Args[0]), v.Args[1])
		case op == ir.ExtractElement || op == ir.ExtractValue:
			return b.fold(v)
		case op == ir.BitCast && (v.Type.Kind == ir.KindVector || v.Args[0].Type.Kind == ir.KindVector):
			return b.RegroupBits(v.Args[0], v.Type)
		case !f.Module.IsCompound(v.Type) || op == ir.Call || op == ir.CmpXchg:
			return v
		case op == ir.Load:
			return b.Gather(v.Type, 0, false, func(t *ir.Type, offset int64) *Value { return b.Load(t, b.Offset(v.Args[0], offset)) })
		case op == ir.Phi:
			return b.splitPhi(v, v.Type, (*Value).Resolved)
		case op == ir.InsertElement || op == ir.InsertValue:
			return b.insert(v.Args[0], v.Args[1], v.Args[2])
		case op == ir.ShuffleVector:
			return b.shuffle(v)
		}
		return b.Lanewise(v.Type, v.Args, func(t *ir.Type, args []*Value) *Value { return b.Like(v, t, args...) })
	})
}

// Lanewise makes each scalar of a result from the matching scalars of the operands. A scalar operand serves all.
func (b *Builder) Lanewise(t *ir.Type, operands []*Value, scalar func(t *ir.Type, args []*Value) *Value) *Value {
	if !b.Module.IsCompound(t) {
		return scalar(t, operands)
	}
	return b.Module.mapMembers(t, func(i int, member *ir.Type) *Value {
		args := make([]*Value, len(operands))
		for j, operand := range operands {
			if args[j] = operand; b.Module.IsCompound(operand.Type) {
				args[j] = b.Extract(operand, i)
			}
		}
		return b.Lanewise(member, args, scalar)
	})
}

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
		if index.Kind == Int && index.Int == int64(i) {
			return member
		} else if index.Kind == Int {
			return b.Extract(whole, i)
		}
		return b.Select(b.isIndex(index, i), member, b.Extract(whole, i))
	})
}

func (b *Builder) shuffle(v *Value) *Value {
	width := v.Args[0].Type.Lanes()
	return b.Module.mapMembers(v.Type, func(i int, t *ir.Type) *Value {
		index := b.Extract(v.Args[2], i)
		if index.Kind != Int || index.Int < 0 || index.Int >= int64(2*width) {
			return UndefOf(t)
		}
		return b.Extract(v.Args[int(index.Int)/width], int(index.Int)%width)
	})
}

// RegroupBits is a bitcast between shapes, in which the first lane holds the lowest bits.
func (b *Builder) RegroupBits(x *Value, to *ir.Type) *Value {
	from, width, lanes := x.Type.Scalar().Bits, to.Scalar().Bits, b.Members(x)
	if from == 0 || width == 0 {
		Fail("a handle or pointer is used as plain data")
	}
	results, integer := make([]*Value, to.Lanes()), ir.IntType(width)
	for i := range results {
		if from == width {
			results[i] = b.Cast(ir.BitCast, lanes[i], to.Scalar())
			continue
		}
		bits := IntOf(integer, 0)
		for lane := i * width / from; lane*from < (i+1)*width; lane++ {
			piece, shift := b.Cast(ir.BitCast, lanes[lane], ir.IntType(from)), int64(lane*from-i*width)
			if piece.Kind != Undef {
				piece = b.Resize(ir.ZExt, b.With(piece, ir.LShr, max(-shift, 0)), integer)
				bits = b.Binary(ir.Or, bits, b.With(piece, ir.Shl, max(shift, 0)))
			}
		}
		results[i] = b.Cast(ir.BitCast, bits, to.Scalar())
	}
	return Compose(to, results...)
}

// Materialize builds, with insertions, each Composite operand that is not a constant.
func (f *Func) Materialize() {
	f.Rewrite(func(b *Builder, v *Value) *Value {
		for i, arg := range v.Args {
			switch {
			case arg.Kind != Composite || arg.IsConstant():
			case v.Op == ir.Phi:
				b.deferred = append(b.deferred, func() { b.atEndOf(v.Targets[i], func() { v.Args[i] = b.build(arg) }) })
			default:
				v.Args[i] = b.build(arg)
			}
		}
		return v
	})
}

func (b *Builder) build(x *Value) *Value {
	if x.Kind != Composite || x.IsConstant() {
		return x
	}
	op, whole := ir.InsertValue, UndefOf(x.Type)
	if x.Type.Kind == ir.KindVector {
		op = ir.InsertElement
	}
	for i, member := range x.Args {
		if member.Kind != Undef {
			whole = b.emit(&Value{Op: op, Type: x.Type, Args: []*Value{whole, b.build(member), I32(i)}})
		}
	}
	whole.Name = x.Name
	return whole
}
