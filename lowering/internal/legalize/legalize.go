// Package legalize replaces what LLVM 3.7 or DXIL's validator does not know: vectors, opaque pointers, variables
// that are not flat arrays, odd integers, and the newer instructions.
package legalize

import (
	"cmp"
	"math"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// Scalarize splits vectors and aggregates.
func Scalarize(f *module.Function) {
	f.Scalarize()
	f.Simplify()
}

// Instructions replaces the instructions that DXIL lacks, and undefined operands, which the validator allows only in
// a phi or an unused slot.
func Instructions(f *module.Function) {
	changed := f.Rewrite(func(b module.Builder, v *ssa.Value) *ssa.Value {
		replacement := legalInstruction(b, v)
		if replacement == v && v.Op != ir.Phi && !isFinishedOperation(v) {
			for i, arg := range v.Args {
				v.Args[i] = arg.OrZero()
			}
		}
		return replacement
	})
	if changed {
		f.RemoveDeadCode()
	}
}

// isFinishedOperation recognises a call of dx.op.* in the source, whose undefined operands are meant.
func isFinishedOperation(v *ssa.Value) bool {
	return v.Op == ir.Call && dxil.IsOpName(v.Text) && v.Source != nil && v.Source.Callee() == v.Text
}

func legalInstruction(b module.Builder, v *ssa.Value) *ssa.Value {
	module.Require(dxil.CheckInstruction(v.Op, v.Type))
	comparesPointers := v.Op == ir.ICmp && v.Args[0].Type.Kind == ir.KindPointer
	if comparesPointers || v.Op == ir.AddrSpaceCast {
		ssa.Fail("DXIL cannot compute with addresses")
	}
	switch v.Op {
	case ir.Freeze:
		return v.Args[0].OrZero()
	case ir.FNeg:
		v.Op = ir.FSub
		v.Args = []*ssa.Value{ssa.FloatOf(v.Type, math.Copysign(0, -1)), v.Args[0]}
	case ir.Store:
		if v.Written().Kind == ssa.Undef {
			return nil
		}
	case ir.Unreachable:
		v.Op = ir.Ret
		if b.Result != ir.Void {
			v.Args = []*ssa.Value{ssa.ZeroOf(b.Result)}
		}
	case ir.BitCast:
		return legalBitCast(b, v)
	}
	return v
}

// legalBitCast goes through words between double and i64, for which DXIL has no bitcast.
func legalBitCast(b module.Builder, v *ssa.Value) *ssa.Value {
	x := v.Args[0]
	switch {
	case v.Type.Bits == 0 || x.Type.Bits == 0:
		ssa.Fail("a handle or pointer is used as plain data")
	case v.Type.Bits == 64:
		return b.JoinWide(b.SplitWide(x.OrZero()), v.Type)
	}
	return v
}

// ShareCommonWork merges what lowering has repeated, such as the loads of one cbuffer row.
func ShareCommonWork(f *module.Function) { f.ShareCommonWork() }

// Materialize builds the vectors that are still needed whole, as by a library's calls and returns.
func Materialize(f *module.Function) { f.Materialize() }

// Finish makes a function fit to be printed, after whichever pass, and counts its gaps.
func Finish(f *module.Function) {
	var previous *ssa.Value
	f.Remove(func(v *ssa.Value) bool {
		isRepeated := v.Op == ssa.Comment && previous != nil && v.Source == previous.Source && v.Text == previous.Text
		switch {
		case isRepeated: // the lanes of one statement have failed alike
			return true
		case v.Op == ssa.Comment:
			previous = new(*v)
			v.Text = printable.Text(v.Text)
			v.Source = cmp.Or(v.Source, f.Header)
			f.Module.Gap(v.Source, v.Text)
		case module.IsFixedResourceElement(v):
			// As an instruction, an element of an unbounded array, [0 x T], is out of bounds to the validator.
			v.Kind = ssa.Expression
		}
		return v.Kind == ssa.Expression || v.Op == ssa.KeepAlive
	})
	f.NameValues()
}
