// Package intrinsics turns the intrinsics that compute into DXIL operations: by the table of package dxil where one
// operation does the job, and else by an expansion.
package intrinsics

import (
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// A builder emits the scalar code for one intrinsic call.
type builder struct {
	module.Builder
	flags ir.Flags // of the call
}

// An expansion replaces an intrinsic that DXIL has no single operation for.
type expansion func(b builder, call module.Call) *ssa.Value

// Lower replaces every intrinsic that is left.
func Lower(f *module.Function) {
	isIntrinsic := func(v *ssa.Value) bool { return v.Op == ir.Call && f.Module.CallOf(v).IntrinsicName != "" }
	if !f.Has(isIntrinsic) {
		return
	}
	f.Rewrite(func(b module.Builder, v *ssa.Value) *ssa.Value {
		if !isIntrinsic(v) {
			return v
		}
		call := f.Module.CallOf(v)
		call.NeedOperands(len(call.Params))
		result := expansionOf(call)(builder{b, v.Flags & ir.Fast}, call)
		if v.Type != ir.Void && result.Type != v.Type {
			ssa.Fail("llvm.%s cannot give a %s", call.IntrinsicName, v.Type)
		}
		return result
	})
}

// HasExpansion reports whether an intrinsic, named without "llvm." and suffixes, is one that this package expands.
// All of those only compute.
func HasExpansion(name string) bool { return expansionNamed(name) != nil }

func expansionNamed(name string) expansion {
	for _, table := range []map[string]expansion{floatExpansions, integerExpansions, vectorExpansions} {
		if table[name] != nil {
			return table[name]
		}
	}
	if operation, isReduction := strings.CutPrefix(name, "vector.reduce."); isReduction {
		return reduction(operation)
	}
	return nil
}

func expansionOf(call module.Call) expansion {
	if expand := expansionNamed(call.IntrinsicName); expand != nil {
		return expand
	}
	if call.Operation == nil {
		ssa.Fail("we do not lower llvm.%s yet", call.IntrinsicName)
	}
	return builder.direct
}

// direct calls the table's operation for each lane.
func (b builder) direct(call module.Call) *ssa.Value {
	in, op := call.Intrinsic, call.Operation
	if len(call.Args)+len(in.Constants) != len(op.Params) {
		ssa.Fail("llvm.%s takes %d operands", in.Name, len(op.Params)-len(in.Constants))
	}
	return b.Lanewise(call.Type, call.Args, func(result *ir.Type, args []*ssa.Value) *ssa.Value {
		args = slices.Clone(args)
		for _, n := range in.Constants {
			args = append(args, ssa.I32(n))
		}
		var v *ssa.Value
		if slices.ContainsFunc(op.Params, isOverloaded) {
			v = b.op(op.Code, args...)
		} else {
			v = b.Op(op.Code, result, args...)
		}
		if v.Type.Kind == ir.KindInt && result.Kind == ir.KindInt { // ctpop counts in its own width
			return b.Resize(extensionOfResult(op), v, result)
		}
		return v
	})
}

func isOverloaded(param dxil.Param) bool { return param.Type == module.Overloaded }

// extensionOfResult keeps the -1 by which a search for a bit says that there is none.
func extensionOfResult(op *dxil.Op) ir.Op {
	if op.Code == dxil.OpFirstbitLo || countsFromTop(op.Code) {
		return ir.SExt
	}
	return ir.ZExt
}

func countsFromTop(code dxil.Opcode) bool {
	return code == dxil.OpFirstbitHi || code == dxil.OpFirstbitSHi
}

// op calls an operation overloaded on the type of its first operand, by way of a wider integer if DXIL lacks that one.
func (b builder) op(code dxil.Opcode, args ...*ssa.Value) *ssa.Value {
	op, t := code.Op(), args[0].Type
	wide := b.Module.LegalInteger(t)
	if t == ir.I1 && !op.HasOverload(t) {
		wide = ir.I32
	}
	if wide == t {
		return b.Op(code, t, args...)
	}
	extend := extensionOfOperands(op, args)
	args = slices.Clone(args)
	for i, arg := range args {
		if arg.Type == t && i < len(op.Params) && isOverloaded(op.Params[i]) {
			args[i] = b.Cast(extend, arg, wide)
		}
	}
	v, added := b.Op(code, wide, args...), int64(wide.Bits-t.Bits)
	switch {
	case code == dxil.OpBfrev:
		v = b.With(v, ir.LShr, added)
	case countsFromTop(code):
		return b.Select(b.Compare("eq", v, ssa.I32(-1)), v, b.With(v, ir.Sub, added))
	case op.Result != module.Overloaded:
		return v
	}
	return b.Cast(ir.Trunc, v, t)
}

// extensionOfOperands returns SExt if the operation reads its operands as signed.
func extensionOfOperands(op *dxil.Op, args []*ssa.Value) ir.Op {
	const signed = 0
	signedness := op.Params.Index("sop")
	isSignedReduction := signedness >= 0 && args[signedness].IsInt(signed)
	if isSignedReduction || op.Code == dxil.OpIMax || op.Code == dxil.OpIMin || op.Code == dxil.OpFirstbitSHi {
		return ir.SExt
	}
	return ir.ZExt
}

// arithmetic is Binary, with the call's fast-math flag.
func (b builder) arithmetic(op ir.Op, x, y *ssa.Value) *ssa.Value {
	v := b.Binary(op, x, y)
	if op.IsFloatArithmetic() {
		v.Flags = b.flags
	}
	return v
}

// A scalarFunction computes one lane of a result from the same lane of each operand.
type scalarFunction func(b builder, x ...*ssa.Value) *ssa.Value

// anyNumber lets [perLane] take integers and floats alike.
const anyNumber = ir.KindOther

// perLane makes an expansion of a function on the scalars of the first count operands, which must be of one type.
func perLane(count int, kind ir.TypeKind, scalar scalarFunction) expansion {
	return func(b builder, call module.Call) *ssa.Value {
		call.NeedOperands(count)
		return b.Lanewise(call.Type, call.Args[:count], func(t *ir.Type, args []*ssa.Value) *ssa.Value {
			for _, arg := range args {
				isOfKind := arg.Type.Kind == kind || kind == anyNumber && arg.Type.Bits > 0
				if arg.Type != args[0].Type || !isOfKind {
					ssa.Fail("the call cannot take a %s", arg.Type)
				}
			}
			v := scalar(b, args...)
			if v.Type.Kind == ir.KindInt && t.Kind == ir.KindInt {
				v = b.Resize(ir.SExt, v, t)
			}
			return b.Compose(t, v)
		})
	}
}
