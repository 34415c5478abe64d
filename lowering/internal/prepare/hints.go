package prepare

import (
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// hints translates [branch], [flatten], [loop] and [unroll] into the forms that the validator accepts.
type hints struct {
	*module.Module
	made map[hintKey]*ssa.Tuple
}

// A hintKey is a node of the source. Branches that share one share its translation, as the latches of a loop must.
type hintKey struct {
	name string
	at   *ir.Stmt // only for a node that is written in place
}

func (h hints) carryOver(v *ssa.Value) {
	if !v.Is(ir.Br) && !v.Is(ir.Switch) || v.Source.Op != v.Op {
		return
	}
	if v.IsConditionalBranch() {
		h.attach(v, "!hlsl.controlflow.hint", "!dx.controlflow.hints", branchHint)
		h.attach(v, "!dx.controlflow.hints", "!dx.controlflow.hints", branchHint)
	}
	h.attach(v, "!llvm.loop", "!llvm.loop", h.loopHint)
}

func (h hints) attach(v *ssa.Value, from, to string, translate func([]ir.Value) []ssa.Metadata) {
	node, isAttached := v.Source.Attachment(from)
	if !isAttached {
		return
	}
	key := hintKey{name: node.Text}
	if node.Kind != ir.MetadataName {
		key.at = v.Source
	}
	if h.made[key] == nil {
		operands := translate(h.Source.Tuple(&node))
		if operands == nil {
			return
		}
		h.made[key] = &ssa.Tuple{Operands: operands, IsDistinct: true, Source: v.Source}
	}
	v.Attach(to, h.made[key])
}

// branchHint reads !{!"hlsl.controlflow.hint", i32 1}.
func branchHint(operands []ir.Value) []ssa.Metadata {
	const branch, flatten = 1, 2
	if len(operands) == 0 {
		return nil
	}
	hint, _ := operands[len(operands)-1].Int()
	if hint != branch && hint != flatten {
		return nil
	}
	return []ssa.Metadata{ssa.String("dx.controlflow.hints"), ssa.I32(hint)}
}

// loopHint keeps the one property that DXIL knows of a loop: how to unroll it.
func (h hints) loopHint(properties []ir.Value) []ssa.Metadata {
	for i := range properties {
		if unrolling := unrollHint(h.Source.Tuple(&properties[i])); unrolling != nil {
			return []ssa.Metadata{&ssa.Tuple{Operands: unrolling}}
		}
	}
	return nil
}

func unrollHint(property []ir.Value) []ssa.Metadata {
	if len(property) == 0 {
		return nil
	}
	name := property[0].StringText()
	count, hasCount := property[len(property)-1].Uint32()
	switch {
	case name == "llvm.loop.unroll.disable":
		return []ssa.Metadata{ssa.String(name)}
	case name == "llvm.loop.unroll.full" || name == "llvm.loop.unroll.enable":
		return []ssa.Metadata{ssa.String("llvm.loop.unroll.full")}
	case name == "llvm.loop.unroll.count" && hasCount:
		return []ssa.Metadata{ssa.String(name), ssa.I32(count)}
	}
	return nil
}
