package ssa

import (
	"math"
	"slices"

	"dxil-lsp/internal/ir"
)

// fold returns a simpler value that equals v, or v.
func (b *Builder) fold(v *Value) *Value {
	switch {
	case v.Op.IsIntArithmetic() && v.Type.Kind == ir.KindInt:
		return foldArithmetic(v, v.Args[0], v.Args[1])
	case v.Op.IsCast():
		return b.foldCast(v, v.Args[0])
	case v.Op == ir.ICmp && v.Type == ir.I1:
		return b.foldCompare(v, v.Args[0], v.Args[1])
	case v.Op == ir.Select:
		return foldSelect(v, v.Args[0], v.Args[1], v.Args[2])
	case v.Op == ir.ExtractElement || v.Op == ir.ExtractValue:
		return b.foldExtract(v, v.Args[0], v.Args[1])
	case v.Op == ir.Phi:
		return foldPhi(v)
	case v.Op == ir.Load:
		return b.foldLoad(v)
	}
	return v
}

func (v *Value) known() ir.Known { return ir.Known{N: v.Int, IsConstant: v.Kind == Int} }

func foldArithmetic(v, left, right *Value) *Value {
	outcome, n := ir.SimplifyBinary(v.Op, v.Type.Bits, left.known(), right.known())
	switch outcome {
	case ir.IsConstant:
		return IntOf(v.Type, n)
	case ir.IsLeft:
		return left
	case ir.IsRight:
		return right
	}
	return v
}

func foldSelect(v, condition, ifTrue, ifFalse *Value) *Value {
	switch {
	case condition.IsInt(0) || ifTrue.isUnusedPointer():
		return ifFalse
	case condition.Kind == Int || Same(ifTrue, ifFalse) || ifFalse.isUnusedPointer():
		return ifTrue
	}
	return v
}

func (b *Builder) foldCast(v, x *Value) *Value {
	isExtension := x.Is(ir.ZExt) || x.Is(ir.SExt)
	switch {
	case x.Type == v.Type:
		return x
	case x.Kind == Undef && (v.Op == ir.BitCast || v.Op == ir.Trunc):
		return UndefOf(v.Type)
	case v.Op == ir.BitCast && x.Is(ir.BitCast):
		return b.Cast(ir.BitCast, x.Args[0], v.Type)
	case v.Op == ir.Trunc && isExtension && x.Args[0].Type == v.Type:
		return x.Args[0].Resolved()
	case (x.Kind == Int || x.Kind == Float) && isMachineNumber(x.Type) && isMachineNumber(v.Type):
		return foldConstantCast(v, x)
	}
	return v
}

func isMachineNumber(t *ir.Type) bool {
	return t.Kind == ir.KindInt && t.Bits <= 64 || t == ir.Half || t == ir.Float || t == ir.Double
}

func foldConstantCast(v, x *Value) *Value {
	isExactAsDouble := x.Kind == Int && x.Type.Bits <= 32
	switch {
	case v.Op == ir.BitCast:
		result := FromBits(v.Type, x.Bits())
		if result.Kind == Int || !math.IsNaN(result.Float()) { // a NaN might lose its payload
			return result
		}
	case v.Op == ir.SIToFP && isExactAsDouble:
		return FloatOf(v.Type, float64(x.Int))
	case v.Op == ir.UIToFP && isExactAsDouble:
		return FloatOf(v.Type, float64(x.Bits()))
	case x.Kind == Float && (v.Op == ir.FPExt || v.Op == ir.FPTrunc):
		return FloatOf(v.Type, x.Float())
	case x.Kind == Int:
		if n, ok := ir.FoldCast(v.Op, x.Type, v.Type, x.Int); ok {
			return IntOf(v.Type, n)
		}
	}
	return v
}

func (b *Builder) foldCompare(v, x, y *Value) *Value {
	isBoolFromMemory := v.Text == "ne" && y.IsInt(0) && x.Is(ir.ZExt) && x.Args[0].Type == ir.I1
	switch {
	case x.Kind == Int && y.Kind == Int:
		return Bool(ir.FoldCompare(v.Text, x.Int, y.Int))
	case isBoolFromMemory:
		return x.Args[0].Resolved()
	case x.Type.Kind == ir.KindPointer:
		p, q := b.Module.AddressOf(x), b.Module.AddressOf(y)
		if p.Base == q.Base && p.IsConstant() && q.IsConstant() {
			return Bool(ir.FoldCompare(v.Text, p.Constant, q.Constant))
		}
	}
	return v
}

func (b *Builder) foldExtract(v, x, index *Value) *Value {
	if index.Kind != Int || !b.Module.IsCompound(x.Type) { // the latter is a struct that the client has made up
		return v
	}
	i := index.Int
	if i < 0 || i >= b.Module.MemberCount(x.Type) {
		return UndefOf(v.Type)
	}
	for ; x.isInsertionAtConstant(); x = x.Args[0].followForwards() {
		if x.Args[2].Resolved().Int == i {
			return x.Args[1].Resolved()
		}
	}
	switch {
	case x.Kind == Composite:
		return x.Args[i].Resolved()
	case x.Kind == Zero:
		return ZeroOf(v.Type)
	case x.Kind == Undef:
		return UndefOf(v.Type)
	case x.Kind == Bytes && i < int64(len(x.Text)):
		return IntOf(v.Type, int64(x.Text[i]))
	}
	return v
}

// isComplete reports whether a phi has all its operands, which one from [Builder.PhiLike] gets late.
func (v *Value) isComplete() bool { return len(v.Args) > 0 && len(v.Args) == len(v.Targets) }

// foldPhi sees through a web of phis that only ever passes one value around, as nested loops and swaps make.
func foldPhi(phi *Value) *Value {
	const maxWeb = 32
	if !phi.isComplete() {
		return phi
	}
	if direct := onlyOperand(phi); direct != nil {
		return direct
	}
	var only *Value
	web := []*Value{phi}
	for i := 0; i < len(web); i++ {
		for _, arg := range web[i].Args {
			arg = arg.Resolved()
			switch {
			case slices.Contains(web, arg):
			case arg.Is(ir.Phi) && arg.isComplete() && len(web) < maxWeb:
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

// onlyOperand returns the one value, other than itself, among a phi's operands, or nil.
func onlyOperand(phi *Value) (only *Value) {
	for _, arg := range phi.Args {
		switch {
		case arg == phi:
		case only != nil && !Same(only, arg):
			return nil
		default:
			only = arg
		}
	}
	return only
}

// foldLoad reads from a constant table.
func (b *Builder) foldLoad(v *Value) *Value {
	m := b.Module
	address := m.AddressOf(v.Pointer())
	table := address.Base
	isTable := table.Kind == Global && table.Flags&ir.Constant != 0 && len(table.Args) > 0
	if !isTable || !address.IsConstant() {
		return v
	}
	x, offset := table.Args[0], address.Constant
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
