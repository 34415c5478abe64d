package ssa

import (
	"strings"

	"dxil-lsp/internal/ir"
)

func isFill(v *Value) bool { return v.Is(ir.Call) && strings.HasPrefix(v.Text, "@llvm.memset") }

func isCopy(v *Value) bool {
	return v.Is(ir.Call) && (strings.HasPrefix(v.Text, "@llvm.memcpy") || strings.HasPrefix(v.Text, "@llvm.memmove"))
}

// ExpandCopies turns memcpy, memmove and memset into loads and stores of the members that they cover.
// pointee gives the type behind a base pointer, or nil. Where neither side has one, the call is
// left for later, or copied word by word if there is no later.
func (f *Func) ExpandCopies(pointee func(base *Value) *ir.Type, isLastChance bool) bool {
	return f.Rewrite(func(b *Builder, v *Value) *Value {
		if !isCopy(v) && !isFill(v) {
			return v
		}
		var leaves []Leaf
		if len(v.Args) < 3 || v.Args[2].Kind != Int || v.Args[0].Type.Kind != ir.KindPointer || isCopy(v) != (v.Args[1].Type.Kind == ir.KindPointer) {
			if isLastChance {
				Fail("only a copy of constant size can be lowered")
			}
			return v
		}
		size := v.Args[2].Int
		for _, pointer := range v.Args[:2] {
			if address := f.Module.AddressOf(pointer); leaves == nil && pointee(address.Base) != nil {
				leaves = f.Module.leavesAt(pointee(address.Base), address.Constant, size)
			}
		}
		switch {
		case leaves != nil || size == 0:
		case !isLastChance:
			return v
		case size%4 != 0:
			Fail("the type of what is copied is not known")
		default:
			leaves = f.Module.leavesAt(ir.ArrayOf(size/4, ir.I32), 0, size)
		}
		values := make([]*Value, len(leaves))
		for i, leaf := range leaves { // all loads come first, so that the ranges may overlap
			if isFill(v) {
				values[i] = b.repeatByte(v.Args[1], leaf.Type)
			} else {
				values[i] = b.Load(leaf.Type, b.Offset(v.Args[1], leaf.Offset))
			}
		}
		for i, leaf := range leaves {
			b.Store(values[i], b.Offset(v.Args[0], leaf.Offset))
		}
		return nil
	})
}

// leavesAt returns the members of a range, counted from its start, if they account for its first and last bytes.
func (m *Module) leavesAt(t *ir.Type, start, size int64) []Leaf {
	leaves := m.Leaves(t, start, start+size, true)
	if len(leaves) == 0 || leaves[0].Offset != start || leaves[0].Type == ir.I8 || start+size > m.Layout.Size(t) {
		return nil
	}
	for i := range leaves {
		leaves[i].Offset -= start
	}
	last := leaves[len(leaves)-1]
	if rest := m.Leaves(t, start+last.Offset+m.Layout.StoreSize(last.Type), start+size+7, false); len(rest) > 0 && rest[0].Offset < start+size {
		return nil
	}
	return leaves
}

func (b *Builder) repeatByte(x *Value, t *ir.Type) *Value {
	if x.IsInt(0) {
		return ZeroOf(t)
	}
	return b.Gather(t, 0, false, func(scalar *ir.Type, _ int64) *Value {
		if scalar.Bits == 0 {
			Fail("a pointer or handle cannot be filled with bytes")
		}
		return b.Cast(ir.BitCast, b.With(b.Resize(ir.ZExt, x, ir.IntType(scalar.Bits)), ir.Mul, 0x0101010101010101), scalar)
	})
}
