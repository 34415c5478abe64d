package ssa

import (
	"math"
	"slices"

	"dxil-lsp/internal/ir"
)

// Simplify folds constants and branches, joins blocks and removes dead code, until nothing changes.
func (f *Func) Simplify() {
	for changed := true; changed; {
		branches := false
		changed = f.Rewrite(func(b *Builder, v *Value) *Value {
			branches = foldBranch(v) || branches
			return b.fold(v)
		})
		if branches {
			f.CleanCFG()
		}
		changed = f.mergeBlocks() || changed || branches
	}
	f.RemoveDeadCode()
}

func foldBranch(v *Value) bool {
	if v.Op != ir.Br && v.Op != ir.Switch || len(v.Args) == 0 || v.Args[0].Kind != Int {
		return false
	}
	target := v.Targets[0]
	if v.Op == ir.Br && v.Args[0].IsInt(0) {
		target = v.Targets[1]
	}
	for i := 1; i < len(v.Args); i++ {
		if v.Args[i].Int == v.Args[0].Int {
			target = v.Targets[i]
		}
	}
	v.Op, v.Args, v.Targets = ir.Br, nil, []*Block{target}
	return true
}

func (v *Value) hasEffect() bool {
	switch v.Op {
	case ir.Store, ir.AtomicRMW, ir.CmpXchg, Comment:
		return true
	case ir.Call:
		return v.Effect == Writes
	}
	return v.Op.IsTerminator()
}

// RemoveDeadCode keeps only what has an effect, and what that needs.
func (f *Func) RemoveDeadCode() {
	var pending []*Value
	for v := range f.Instructions {
		if v.live = v.hasEffect(); v.live {
			pending = append(pending, v)
		}
	}
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, arg := range v.Args {
			if arg.Kind == Composite || arg.Kind == Instruction && !arg.live {
				arg.live, pending = true, append(pending, arg)
			}
		}
	}
	for _, block := range f.Blocks {
		block.Values = slices.DeleteFunc(block.Values, func(v *Value) bool { return !v.live })
	}
}

// An expression identifies what a pure instruction computes.
type expression struct {
	op       ir.Op
	flags    ir.Flags
	typ      *ir.Type
	elem     *ir.Type
	text     string
	aux      any
	operands [6]operandKey
}

type operandKey struct {
	value *Value
	typ   *ir.Type
	kind  Kind
	bits  [2]uint64
}

func keyOf(v *Value) operandKey {
	key := operandKey{typ: v.Type, kind: v.Kind}
	switch {
	case Int <= v.Kind && v.Kind <= Zero:
		key.bits = [2]uint64{uint64(v.Int), math.Float64bits(v.Float)}
	case v.Kind == Composite && len(v.Args) <= 4 && !slices.ContainsFunc(v.Args, func(e *Value) bool { return e.Kind != Int || e.Type.Bits > 32 }):
		for i, e := range v.Args {
			key.bits[i/2] |= uint64(uint32(e.Int)) << (i % 2 * 32)
		}
	default:
		key.value = v
	}
	return key
}

// ShareCommonWork replaces each pure instruction that the user did not name by an equal one that dominates it.
func (f *Func) ShareCommonWork() {
	type definition struct {
		value *Value
		block *Block
	}
	known := map[expression]definition{}
	f.Rewrite(func(b *Builder, v *Value) *Value {
		isPure := v.Op == ir.Call && v.Effect == Pure || v.Op == ir.Load && v.Effect == Pure ||
			ir.Add <= v.Op && v.Op <= ir.Select || v.Op == ir.GetElementPtr || v.Op == ir.ExtractValue || v.Op == ir.ExtractElement
		key := expression{op: v.Op, flags: v.Flags, typ: v.Type, elem: v.Elem, text: v.Text, aux: v.Aux}
		if !isPure || len(v.Args) > len(key.operands) {
			return v
		}
		for i, arg := range v.Args {
			key.operands[i] = keyOf(arg)
		}
		earlier, ok := known[key]
		if ok && earlier.block.dominates(b.block) && (v.Name == "" || v.Source == earlier.value.Source || v.Name == earlier.value.Name) {
			return earlier.value
		}
		if !ok || !earlier.block.dominates(b.block) {
			known[key] = definition{v, b.block}
		}
		return v
	})
}
