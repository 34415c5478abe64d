package ssa

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// fold returns a simpler value that equals v, or v.
func (b *Builder) fold(v *Value) *Value {
	switch op := v.Op; {
	case op.IsBinary() && v.Type.Kind == ir.KindInt:
		return foldArithmetic(v, v.Args[0], v.Args[1])
	case op.IsCast():
		return b.foldCast(v, v.Args[0])
	case op == ir.ICmp && v.Type == ir.I1:
		return b.foldCompare(v, v.Args[0], v.Args[1])
	case op == ir.Select:
		if condition := v.Args[0]; condition.IsInt(0) || v.Args[1].isUnusedPointer() {
			return v.Args[2]
		} else if condition.Kind == Int || Same(v.Args[1], v.Args[2]) || v.Args[2].isUnusedPointer() {
			return v.Args[1]
		}
	case (op == ir.ExtractElement || op == ir.ExtractValue) && v.Args[1].Kind == Int:
		return b.foldExtract(v, v.Args[0], v.Args[1].Int)
	case op == ir.Phi:
		return foldPhi(v)
	case op == ir.Load:
		return b.foldLoad(v)
	}
	return v
}

func foldArithmetic(v, x, y *Value) *Value {
	op := v.Op
	if x.Kind == Int && y.Kind == Int {
		if n, ok := ir.FoldBinary(op, v.Type.Bits, x.Int, y.Int); ok {
			return IntOf(v.Type, n)
		}
	}
	if x.Kind == Int && (op == ir.Add || op == ir.Mul || op >= ir.And) {
		x, y = y, x
	}
	switch {
	case y.IsInt(0) && (op == ir.Mul || op == ir.And):
		return y
	case y.IsInt(0) && (op <= ir.Sub || op >= ir.Shl), y.IsInt(1) && ir.Mul <= op && op <= ir.SDiv, y.IsInt(-1) && op == ir.And:
		return x
	}
	return v
}

func (b *Builder) foldCast(v, x *Value) *Value {
	isBits := func(t *ir.Type) bool { return (t.Kind == ir.KindInt || t.Kind == ir.KindFloat) && t.Bits <= 64 }
	switch op := v.Op; {
	case x.Type == v.Type:
		return x
	case x.Kind == Undef && (op == ir.BitCast || op == ir.Trunc):
		return UndefOf(v.Type)
	case op == ir.BitCast && x.Is(ir.BitCast):
		return b.Cast(op, x.Args[0].Resolved(), v.Type)
	case op == ir.Trunc && (x.Is(ir.ZExt) || x.Is(ir.SExt)) && x.Args[0].Type == v.Type:
		return x.Args[0].Resolved()
	case !isBits(v.Type) || !isBits(x.Type):
	case x.Kind == Int && op == ir.BitCast:
		f := FloatOf(v.Type, ir.FloatFromBits(ir.ZeroExtend(x.Int, x.Type.Bits), v.Type.Bits))
		if f.Float == f.Float { // a NaN might lose its payload
			return f
		}
	case x.Kind == Float && op == ir.BitCast:
		return IntOf(v.Type, int64(FloatBits(x.Float, x.Type.Bits)))
	case x.Kind == Int && x.Type.Bits <= 32 && op == ir.SIToFP:
		return FloatOf(v.Type, float64(x.Int))
	case x.Kind == Int && x.Type.Bits <= 32 && op == ir.UIToFP:
		return FloatOf(v.Type, float64(ir.ZeroExtend(x.Int, x.Type.Bits)))
	case x.Kind == Float && (op == ir.FPExt || op == ir.FPTrunc):
		return FloatOf(v.Type, x.Float)
	case x.Kind == Int:
		if n, ok := ir.FoldCast(op, x.Type, v.Type, x.Int); ok {
			return IntOf(v.Type, n)
		}
	}
	return v
}

func (b *Builder) foldCompare(v, x, y *Value) *Value {
	switch {
	case x.Kind == Int && y.Kind == Int:
		return Bool(ir.FoldCompare(v.Text, x.Int, y.Int))
	case v.Text == "ne" && y.IsInt(0) && x.Is(ir.ZExt) && x.Args[0].Type == ir.I1: // a bool that went through memory
		return x.Args[0].Resolved()
	case x.Type.Kind == ir.KindPointer:
		if p, q := b.Module.AddressOf(x), b.Module.AddressOf(y); p.Base == q.Base && p.IsConstant() && q.IsConstant() {
			return Bool(ir.FoldCompare(v.Text, p.Constant, q.Constant))
		}
	}
	return v
}

func (b *Builder) foldExtract(v, x *Value, index int64) *Value {
	if !b.Module.IsCompound(x.Type) { // a struct that the client has made up
		return v
	}
	for index >= 0 && index < b.Module.MemberCount(x.Type) {
		switch {
		case x.Kind == Composite:
			return x.Args[index].Resolved()
		case x.Kind == Zero:
			return ZeroOf(v.Type)
		case x.Kind == Undef:
			return UndefOf(v.Type)
		case x.Kind == Bytes && index < int64(len(x.Text)):
			return IntOf(v.Type, int64(x.Text[index]))
		case (x.Is(ir.InsertElement) || x.Is(ir.InsertValue)) && x.Args[2].Resolved().IsInt(index):
			return x.Args[1].Resolved()
		case (x.Is(ir.InsertElement) || x.Is(ir.InsertValue)) && x.Args[2].Resolved().Kind == Int:
			x = x.Args[0].Resolved()
		default:
			return v
		}
	}
	return UndefOf(v.Type)
}

// foldPhi sees through a web of phis that only ever passes one value around, as nested loops and swaps make.
func foldPhi(phi *Value) *Value {
	const maxWeb = 32
	var only *Value
	web := []*Value{phi}
	if len(phi.Args) == 0 || len(phi.Args) < len(phi.Targets) {
		return phi
	}
	if direct := onlyOperand(phi); direct != nil {
		return direct
	}
	for i := 0; i < len(web); i++ {
		for _, arg := range web[i].Args {
			switch arg = arg.Resolved(); {
			case slices.Contains(web, arg):
			case arg.Is(ir.Phi) && len(web) < maxWeb && len(arg.Args) == len(arg.Targets):
				web = append(web, arg)
			case only == nil:
				only = arg
			case !Same(only, arg):
				return phi
			}
		}
	}
	if only == nil {
		return UndefOf(phi.Type)
	}
	return only
}

func onlyOperand(phi *Value) (only *Value) {
	for _, arg := range phi.Args {
		if arg != phi && only != nil && !Same(only, arg) {
			return nil
		} else if arg != phi {
			only = arg
		}
	}
	return only
}

// foldLoad reads a scalar from a constant table.
func (b *Builder) foldLoad(v *Value) *Value {
	m := b.Module
	address := m.AddressOf(v.Args[0])
	if base := address.Base; base.Kind != Global || base.Flags&ir.Constant == 0 || len(base.Args) == 0 || !address.IsConstant() {
		return v
	}
	x, offset := address.Base.Args[0], address.Constant
	for depth := 0; x.Type != v.Type || offset != 0; depth++ {
		index, ok := m.MemberAt(x.Type, offset)
		if !ok || depth > ir.MaxNesting {
			return v
		}
		offset -= m.Layout.Offset(x.Type, index)
		x = b.Extract(x, int(index))
	}
	return x
}

// MemberAt returns the lane, element or field that holds a byte.
func (m *Module) MemberAt(t *ir.Type, offset int64) (index int64, ok bool) {
	if body := m.Source.Underlying(t); m.IsCompound(t) && body.Elem != nil {
		index = offset / max(m.Layout.Size(body.Elem), 1)
	} else {
		for index+1 < m.MemberCount(t) && m.Layout.Offset(t, index+1) <= offset {
			index++
		}
	}
	return index, offset >= 0 && index < m.MemberCount(t)
}
