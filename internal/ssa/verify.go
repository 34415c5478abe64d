package ssa

import (
	"errors"
	"fmt"
	"slices"

	"dxil-lsp/internal/ir"
)

// Verify checks the invariants that every pass must keep.
func (f *Func) Verify() error {
	places := map[*Value]place{}
	for _, block := range f.Blocks {
		for i, v := range block.Values {
			if _, isRepeated := places[v]; isRepeated {
				return fmt.Errorf("@%s: a %s stands in two places", f.Name, v.Op)
			}
			places[v] = place{block, i}
		}
	}
	for _, block := range f.Blocks {
		if len(block.Values) == 0 {
			return fmt.Errorf("@%s: block %q is empty", f.Name, block.Name)
		}
		for i, v := range block.Values {
			if err := f.verifyInstruction(v, place{block, i}, places); err != nil {
				return fmt.Errorf("@%s: %s %q in block %q: %w", f.Name, v.Op, v.Name, block.Name, err)
			}
		}
	}
	return nil
}

// A place is a position in a block.
type place struct {
	block *Block
	index int
}

func (f *Func) verifyInstruction(v *Value, at place, places map[*Value]place) error {
	values := at.block.Values
	lacksEdge := func(next *Block) bool { return !slices.Contains(next.Preds, at.block) }
	switch {
	case v.Kind != Instruction || v.forward != nil:
		return errors.New("it is not an instruction, or has been replaced")
	case v.Op.IsTerminator() != (at.index == len(values)-1):
		return errors.New("a block ends with its one terminator")
	case v.Op.IsTerminator() && slices.ContainsFunc(v.Targets, lacksEdge):
		return errors.New("a successor does not know of the edge")
	case v.Op == ir.Phi && at.index > 0 && values[at.index-1].Op != ir.Phi:
		return errors.New("phis come first")
	case v.Op == ir.Phi && (len(v.Args) != len(v.Targets) || !slices.Equal(v.Targets, at.block.Preds)):
		return errors.New("it does not match the predecessors")
	case !hasShape(v):
		return errors.New("its types do not fit together")
	}
	for i, arg := range v.Args {
		use := at
		if v.Op == ir.Phi {
			use = place{v.Targets[i], len(v.Targets[i].Values)}
		}
		if !f.isDefinedAt(arg, use, places) {
			return fmt.Errorf("operand %d is not defined here", i)
		}
	}
	return nil
}

func (f *Func) isDefinedAt(v *Value, use place, places map[*Value]place) bool {
	switch v.Kind {
	case Param:
		return slices.Contains(f.Params, v)
	case Composite:
		return !slices.ContainsFunc(v.Args, func(part *Value) bool { return !f.isDefinedAt(part, use, places) })
	case Instruction:
		definition, isPlaced := places[v]
		if definition.block == use.block {
			return definition.index < use.index
		}
		return isPlaced && f.dominates(definition.block, use.block)
	}
	return true
}

// checkShape refuses an instruction whose types do not fit together, in the ways that the reader's checks leave alone.
func checkShape(v *Value) {
	if v.Type.Lanes() > MaxMembers {
		failTooLarge(v.Type)
	}
	if !hasShape(v) {
		Fail("the types of this %s do not fit together", v.Op)
	}
}

func hasShape(v *Value) bool {
	args := v.Args
	switch {
	case v.Type == ir.Unknown:
		return false
	case v.Op.IsCast():
		return canCast(v.Op, args[0].Type, v.Type)
	case v.Op.IsBinary():
		return v.Type == args[0].Type && v.Type == args[1].Type && v.Type.Scalar().Bits > 0
	case v.Op.IsMemoryAccess():
		return len(args) > 0 && v.Pointer().Type.Kind == ir.KindPointer && v.AccessedType() != ir.Void
	}
	switch v.Op {
	case ir.Select:
		condition, choices := args[0].Type, v.Choices()
		return choices[0].Type == choices[1].Type && (condition == ir.I1 || condition == v.Type.WithScalar(ir.I1))
	case ir.ExtractElement, ir.InsertElement:
		return isVector(args[0]) && isInteger(last(args))
	case ir.ShuffleVector:
		mask := last(args)
		isMask := isVector(mask) && mask.IsConstant() && mask.Type.Elem == ir.I32
		return isVector(args[0]) && args[0].Type == args[1].Type && isMask
	case ir.GetElementPtr:
		isPointer := v.Type.Kind == ir.KindPointer && args[0].Type.Kind == ir.KindPointer
		return isPointer && !slices.ContainsFunc(args[1:], func(index *Value) bool { return !isInteger(index) })
	case ir.Switch:
		isBadCase := func(c *Value) bool { return c.Kind != Int || c.Type != args[0].Type }
		return isInteger(args[0]) && len(args) == len(v.Targets) && !slices.ContainsFunc(args[1:], isBadCase)
	case ir.Br:
		return len(v.Targets) == len(args)+1
	}
	return true
}

func isVector(v *Value) bool  { return v.Type.Kind == ir.KindVector && !v.Type.Scalable }
func isInteger(v *Value) bool { return v.Type.Kind == ir.KindInt }

func canCast(op ir.Op, from, to *ir.Type) bool {
	if op == ir.BitCast {
		// Promotion passes a handle or pointer through an integer, if the source copies it as one.
		fromBits, toBits := from.Scalar().Bits*from.Lanes(), to.Scalar().Bits*to.Lanes()
		return fromBits == toBits || fromBits == 0 || toBits == 0
	}
	hasSameLanes := to.Kind == ir.KindVector == (from.Kind == ir.KindVector) && to.Lanes() == from.Lanes()
	if !op.IsNumericCast() {
		return hasSameLanes
	}
	givesFloat := op == ir.FPTrunc || op == ir.FPExt || op == ir.UIToFP || op == ir.SIToFP
	return hasSameLanes && to.Scalar().Bits > 0 && givesFloat == (to.Scalar().Kind == ir.KindFloat)
}
