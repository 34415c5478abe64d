package module

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// A Builder adds DXIL operations as well as instructions.
type Builder struct {
	*ssa.Builder
	Module *Module
}

// Rewrite is [ssa.Func.Rewrite] with a Builder of this package.
func (f *Function) Rewrite(visit func(b Builder, v *ssa.Value) *ssa.Value) (changed bool) {
	return f.Func.Rewrite(func(b *ssa.Builder, v *ssa.Value) *ssa.Value { return visit(Builder{b, f.Module}, v) })
}

// Op calls a DXIL operation. A nil or missing operand is unused. overload is ignored if the operation has none.
func (b Builder) Op(code dxil.Opcode, overload *ir.Type, operands ...*ssa.Value) *ssa.Value {
	m, op := b.Module, code.Op()
	use := dxil.Use{Op: op}
	name := "dx.op." + op.Class
	if op.IsOverloaded() {
		use.Overload = overload
		name += "." + suffixOf(overload)
	}
	Require(use.CheckOperands(m.Model))
	if len(operands) > len(op.Params) {
		ssa.Fail("%s takes only %d operands", op.Name, len(op.Params))
	}
	args := make([]*ssa.Value, 0, 1+len(op.Params))
	args = append(args, ssa.I32(int(code)))
	for i, param := range op.Params {
		t := m.OpType(param.Type, overload)
		switch {
		case i >= len(operands) || operands[i] == nil:
			args = append(args, ssa.UnusedOf(t))
		case param.Type == Overloaded:
			args = append(args, exactly(operands[i].OrZero(), t))
		default:
			args = append(args, b.convert(operands[i], t))
		}
	}
	result := m.OpType(op.Result, overload)
	return b.Add(&ssa.Value{Op: ir.Call, Type: result, Text: ir.MakeName('@', name), Args: args, Effect: effectOf(op)})
}

// Require fails the instruction at hand if there is a violation.
func Require(v *dxil.Violation) {
	if v != nil {
		ssa.Fail("%s", v.Message)
	}
}

// convert lets an index or coordinate be of another width than DXIL's.
func (b Builder) convert(v *ssa.Value, t *ir.Type) *ssa.Value {
	switch {
	case v.Type.Kind == ir.KindInt && t.Kind == ir.KindInt:
		return b.Resize(ir.ZExt, v, t)
	case v.Type == ir.Half && t == ir.Float:
		return b.Cast(ir.FPExt, v, t)
	}
	return exactly(v, t)
}

func exactly(v *ssa.Value, t *ir.Type) *ssa.Value {
	if isHandle := t == dxil.Handle && dxil.IsHandle(v.Type); v.Type != t && !isHandle {
		ssa.Fail("an operand of type %s stands where DXIL needs %s", v.Type, t)
	}
	return v
}

// Field extracts from the struct that an operation returns.
func (b Builder) Field(v *ssa.Value, index int) *ssa.Value {
	fields := b.Module.BodyOf(v.Type).Fields
	if index >= len(fields) {
		ssa.Fail("%s has fewer than %d fields", v.Type, index+1)
	}
	return b.Add(&ssa.Value{Op: ir.ExtractValue, Type: fields[index], Args: []*ssa.Value{v, ssa.I32(index)}})
}

// Fields extracts the first count fields.
func (b Builder) Fields(v *ssa.Value, count int) (fields []*ssa.Value) {
	for i := range count {
		fields = append(fields, b.Field(v, i))
	}
	return fields
}

// Compose is [ssa.Compose] for a type that the user wrote, which may not fit.
func (b Builder) Compose(t *ir.Type, parts ...*ssa.Value) *ssa.Value {
	if len(parts) == 1 && parts[0].Type == t {
		return parts[0]
	}
	fits := int64(len(parts)) == b.Module.MemberCount(t)
	for i, part := range parts {
		fits = fits && part.Type == b.Module.Source.Member(t, int64(i))
	}
	if !fits {
		ssa.Fail("the operation cannot give a %s", t)
	}
	return ssa.Compose(t, parts...)
}

// SplitWide returns the two words of a double or i64, the low one first.
func (b Builder) SplitWide(x *ssa.Value) []*ssa.Value {
	if x.Type == ir.Double {
		return b.Fields(b.Op(dxil.OpSplitDouble, ir.Double, x), 2)
	}
	low := b.Resize(ir.ZExt, x, ir.I32)
	return []*ssa.Value{low, b.Resize(ir.ZExt, b.With(x, ir.LShr, 32), ir.I32)}
}

// JoinWide is the reverse of SplitWide.
func (b Builder) JoinWide(words []*ssa.Value, t *ir.Type) *ssa.Value {
	if t == ir.Double {
		return b.Op(dxil.OpMakeDouble, ir.Double, words...)
	}
	low := b.Cast(ir.ZExt, words[0], ir.I64)
	return b.Binary(ir.Or, low, b.With(b.Cast(ir.ZExt, words[1], ir.I64), ir.Shl, 32))
}

// Padded fills a list with unused operands up to the length that an operation takes.
func Padded(values []*ssa.Value, length int) []*ssa.Value {
	if len(values) > length {
		ssa.Fail("%d components stand where DXIL takes %d", len(values), length)
	}
	return append(slices.Clip(values), make([]*ssa.Value, length-len(values))...)
}

// Constant makes a struct of package dxil's, such as a ResBind, from its fields.
func (m *Module) Constant(typeName string, fields []dxil.Field) *ssa.Value {
	parts := make([]*ssa.Value, len(fields))
	for i, field := range fields {
		parts[i] = ssa.IntOf(field.Type, field.Int)
	}
	return ssa.Compose(m.OpType(typeName, nil), parts...)
}
