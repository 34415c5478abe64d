package lowering

import (
	"maps"
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// A mathBuilder emits the scalar code for one intrinsic call.
type mathBuilder struct {
	*lowerer
	*ssa.Builder
	flags ir.Flags // of the call
}

// lowerIntrinsics turns every remaining intrinsic into DXIL operations, by the table of intrinsics or by an expansion.
func (l *lowerer) lowerIntrinsics(f *ssa.Func) {
	f.Rewrite(func(b *ssa.Builder, v *ssa.Value) *ssa.Value {
		name := l.intrinsicOf(v)
		if name == "" {
			return v
		}
		m, in := mathBuilder{l, b, v.Flags & ir.Fast}, dxil.IntrinsicOf(v.Text)
		if in != nil {
			needOperands(v, len(in.Params))
		}
		var result *ssa.Value
		switch operation, isReduction := strings.CutPrefix(name, "vector.reduce."); {
		case expansions[name] != nil:
			result = expansions[name](m, v)
		case isReduction:
			result = m.reduce(v, operation)
		case in != nil && in.Op != nil:
			result = m.Lanewise(v.Type, v.Args, func(t *ir.Type, args []*ssa.Value) *ssa.Value { return m.direct(in, t, args) })
		default:
			ssa.Fail("DXIL has no operation for llvm.%s", name)
		}
		if v.Type != ir.Void && result.Type != v.Type {
			ssa.Fail("llvm.%s cannot give a %s", name, v.Type)
		}
		return result
	})
}

func (m mathBuilder) direct(in *dxil.Intrinsic, result *ir.Type, args []*ssa.Value) *ssa.Value {
	args = slices.Clone(args)
	for _, n := range in.Constants {
		args = append(args, ssa.I32(n))
	}
	if len(args) != len(in.Op.Params) {
		ssa.Fail("llvm.%s takes %d operands", in.Name, len(in.Params))
	}
	var v *ssa.Value
	if slices.ContainsFunc(in.Op.Params, func(p dxil.Param) bool { return p.Type == "T" }) {
		v = m.op(in.Op.Code, args...)
	} else {
		v = m.call(m.Builder, in.Op.Code, result, args...)
	}
	if v.Type.Kind == ir.KindInt && result.Kind == ir.KindInt { // ctpop counts in its own width
		return m.Resize(ir.ZExt, v, result)
	}
	return v
}

// op calls an operation overloaded on the type of its first operand, by way of a wider integer if DXIL lacks that one.
func (m mathBuilder) op(code dxil.Opcode, args ...*ssa.Value) *ssa.Value {
	t := args[0].Type
	wide := m.legalInteger(t)
	if t == ir.I1 && !code.Op().HasOverload(t) {
		wide = ir.I32
	}
	if wide == t {
		return m.call(m.Builder, code, t, args...)
	}
	extend := ir.ZExt
	if code == dxil.OpIMax || code == dxil.OpIMin {
		extend = ir.SExt
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if arg.Type == t {
			args[i] = m.Cast(extend, arg, wide)
		}
	}
	v := m.call(m.Builder, code, wide, args...)
	switch {
	case code == dxil.OpBfrev:
		v = m.With(v, ir.LShr, int64(wide.Bits-t.Bits))
	case code == dxil.OpFirstbitHi:
		return m.Select(m.Compare("eq", v, ssa.I32(-1)), v, m.With(v, ir.Sub, int64(wide.Bits-t.Bits)))
	case code.Op().Result != "T":
		return v
	}
	return m.Cast(ir.Trunc, v, t)
}

// arithmetic is Binary, with the call's fast-math flag.
func (m mathBuilder) arithmetic(op ir.Op, x, y *ssa.Value) *ssa.Value {
	v := m.Binary(op, x, y)
	if op.IsFloatArithmetic() {
		v.Flags = m.flags
	}
	return v
}

// An expansion replaces an intrinsic that DXIL has no single operation for.
type expansion func(m mathBuilder, call *ssa.Value) *ssa.Value

// perLane makes an expansion of a function on the scalars of the first count operands, which must be of one type.
func perLane(count int, kind ir.TypeKind, scalar func(m mathBuilder, x ...*ssa.Value) *ssa.Value) expansion {
	return func(m mathBuilder, call *ssa.Value) *ssa.Value {
		needOperands(call, count)
		return m.Lanewise(call.Type, call.Args[:count], func(t *ir.Type, args []*ssa.Value) *ssa.Value {
			for _, arg := range args {
				if arg.Type != args[0].Type || arg.Type.Bits == 0 || kind != ir.KindOther && arg.Type.Kind != kind {
					ssa.Fail("the call cannot take a %s", arg.Type)
				}
			}
			v := scalar(m, args...)
			if v.Type.Kind == ir.KindInt && t.Kind == ir.KindInt {
				v = m.Resize(ir.SExt, v, t)
			}
			return m.compose(t, v)
		})
	}
}

var expansions = map[string]expansion{}

func init() {
	for _, table := range []map[string]expansion{floatExpansions, integerExpansions, vectorExpansions} {
		maps.Copy(expansions, table)
	}
}
