package ssa

import (
	"hash/maphash"
	"slices"

	"dxil-lsp/internal/ir"
)

// ShareCommonWork replaces each pure instruction that the user did not name by an equal one that dominates it.
func (f *Func) ShareCommonWork() {
	h := hasher{maphash.MakeSeed()}
	known := make(map[uint64]*Value, f.Size())
	f.Rewrite(func(b *Builder, v *Value) *Value {
		if !v.isShareable() {
			return v
		}
		hash := h.instruction(v)
		earlier := known[hash]
		isAvailable := earlier != nil && f.dominates(f.rpo[earlier.number], b.block) && computeTheSame(earlier, v)
		switch {
		case !isAvailable:
			v.number = int32(b.block.order)
			known[hash] = v
		case v.Name == "" || v.Name == earlier.Name || v.Source == earlier.Source:
			return earlier
		}
		return v
	})
}

func (v *Value) isShareable() bool {
	const maxOperands = 6 // a call with more is rarely repeated
	switch v.Op {
	case ir.Call, ir.Load:
		return v.Effect == Pure && len(v.Args) <= maxOperands
	case ir.GetElementPtr, ir.ExtractValue, ir.ExtractElement:
		return true
	}
	return v.Op.IsLanewise()
}

func computeTheSame(a, b *Value) bool {
	isSameOperation := a.Op == b.Op && a.Flags == b.Flags && a.Text == b.Text && a.Type == b.Type && a.Elem == b.Elem
	return isSameOperation && a.Attached == b.Attached && slices.EqualFunc(a.Args, b.Args, isSameOperand)
}

func isSameOperand(a, b *Value) bool {
	return Same(a, b) || a.isSmallConstant() && b.isSmallConstant() && slices.EqualFunc(a.Args, b.Args, Same)
}

// isSmallConstant recognises a few integers in a struct or vector, such as { i32 4108, i32 4 }.
func (v *Value) isSmallConstant() bool {
	const maxParts = 4
	isNotInt := func(part *Value) bool { return part.Kind != Int }
	return v.Kind == Composite && len(v.Args) <= maxParts && !slices.ContainsFunc(v.Args, isNotInt)
}

type hasher struct{ seed maphash.Seed }

func mix(hash, word uint64) uint64 {
	const oddConstant = 0x9E3779B97F4A7C15
	hash = (hash ^ word) * oddConstant
	return hash ^ hash>>32
}

func (h hasher) instruction(v *Value) uint64 {
	type operation struct {
		result, element *ir.Type
		attached        *Attachment
	}
	hash := maphash.Comparable(h.seed, operation{v.Type, v.Elem, v.Attached})
	hash = mix(mix(hash, uint64(v.Op)), uint64(v.Flags))
	if v.Text != "" {
		hash = mix(hash, maphash.String(h.seed, v.Text))
	}
	return h.operands(hash, v.Args)
}

func (h hasher) operands(hash uint64, operands []*Value) uint64 {
	for _, operand := range operands {
		switch {
		case operand.isLiteral():
			hash = mix(mix(hash, uint64(operand.Kind)), uint64(operand.Int))
		case operand.isSmallConstant():
			hash = h.operands(hash, operand.Args)
		default:
			hash = mix(hash, maphash.Comparable(h.seed, operand))
		}
	}
	return hash
}
