package lowering

import (
	"slices"
	"strconv"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

func effectOf(op *dxil.Op) ssa.Effect {
	switch {
	case op.Memory == "none" || op.Code == dxil.OpCreateHandle || op.Code == dxil.OpCreateHandleForLib || op.Code == dxil.OpCBufferLoadLegacy:
		return ssa.Pure // what those three read never changes
	case op.Memory == "read":
		return ssa.Reads
	}
	return ssa.Writes
}

// call emits a DXIL operation. A nil or missing operand is unused. overload is ignored if the operation has none.
func (l *lowerer) call(b *ssa.Builder, code dxil.Opcode, overload *ir.Type, operands ...*ssa.Value) *ssa.Value {
	op := code.Op()
	if op.Model > l.Model {
		ssa.Fail("%s needs shader model %s, not %s", op.Name, op.Model, l.Model)
	} else if len(operands) > len(op.Params) {
		ssa.Fail("%s takes only %d operands", op.Name, len(op.Params))
	}
	name := "dx.op." + op.Class
	if op.IsOverloaded() {
		if !op.HasOverload(overload) {
			ssa.Fail("DXIL has no %s for %s", op.Name, overload)
		}
		name += "." + suffixOf(overload)
	}
	args := []*ssa.Value{ssa.I32(int(code))}
	for i, param := range op.Params {
		t := l.opType(param.Type, overload)
		if i >= len(operands) || operands[i] == nil {
			args = append(args, &ssa.Value{Kind: ssa.Unused, Type: t})
		} else {
			args = append(args, coerce(b, operands[i], t, param.Type != "T"))
		}
	}
	return b.Add(&ssa.Value{
		Op: ir.Call, Type: l.opType(op.Result, overload), Text: ir.MakeName('@', name), Args: args, Effect: effectOf(op), Aux: op,
	})
}

// coerce lets an index or coordinate be of another width than DXIL's.
func coerce(b *ssa.Builder, v *ssa.Value, t *ir.Type, mayConvert bool) *ssa.Value {
	switch {
	case v.Type == t || t == dxil.Handle && dxil.IsHandle(v.Type):
		return v
	case mayConvert && v.Type.Kind == ir.KindInt && t.Kind == ir.KindInt:
		return b.Resize(ir.ZExt, v, t)
	case mayConvert && v.Type == ir.Half && t == ir.Float:
		return b.Cast(ir.FPExt, v, t)
	}
	ssa.Fail("an operand of type %s stands where DXIL needs %s", v.Type, t)
	return nil
}

func suffixOf(t *ir.Type) string {
	switch t.Kind {
	case ir.KindFloat:
		return "f" + strconv.Itoa(t.Bits)
	case ir.KindNamed:
		return ir.NameText(t.Name)
	}
	return t.String()
}

var scalarTypes = map[string]*ir.Type{
	"void": ir.Void, "i1": ir.I1, "i8": ir.I8, "i16": ir.I16, "i32": ir.I32, "i64": ir.I64, "half": ir.Half, "float": ir.Float, "double": ir.Double,
}

// opType returns the type that a word of the operation table stands for.
func (l *lowerer) opType(word string, overload *ir.Type) *ir.Type {
	repeated := func(t *ir.Type, count int) []*ir.Type { return slices.Repeat([]*ir.Type{t}, count) }
	var fields []*ir.Type
	switch word {
	case "T":
		return overload
	case "H":
		word, fields = "Handle", []*ir.Type{ir.PointerTo(ir.I8, 0)}
	case "ResRet":
		word, fields = word+"."+suffixOf(overload), append(repeated(overload, 4), ir.I32)
	case "CBufRet":
		if word, fields = word+"."+suffixOf(overload), repeated(overload, 128/overload.Bits); overload.Bits == 16 {
			word += ".8"
		}
	case "ResBind":
		fields = append(repeated(ir.I32, 3), ir.I8)
	case "Dimensions", "fouri32":
		fields = repeated(ir.I32, 4)
	case "ResourceProperties", "twoi32", "splitdouble":
		fields = repeated(ir.I32, 2)
	default:
		return scalarTypes[word]
	}
	t := ir.NamedType("%dx.types." + word)
	if l.types[t] == nil {
		l.types[t] = ir.StructOf(false, fields...)
	}
	return t
}

// field extracts from the struct that an operation returns.
func (l *lowerer) field(b *ssa.Builder, v *ssa.Value, index int) *ssa.Value {
	return b.Add(&ssa.Value{Op: ir.ExtractValue, Type: l.types[v.Type].Fields[index], Args: []*ssa.Value{v, ssa.I32(index)}})
}

func (l *lowerer) fields(b *ssa.Builder, v *ssa.Value, count int) []*ssa.Value {
	if count > len(l.types[v.Type].Fields) {
		ssa.Fail("%s has fewer than %d fields", v.Type, count)
	}
	fields := make([]*ssa.Value, count)
	for i := range fields {
		fields[i] = l.field(b, v, i)
	}
	return fields
}

// compose is ssa.Compose for a type that the user wrote, which may not fit.
func (l *lowerer) compose(t *ir.Type, parts ...*ssa.Value) *ssa.Value {
	fits := len(parts) == 1 && parts[0].Type == t
	if !fits && int64(len(parts)) == l.module.MemberCount(t) {
		fits = true
		for i, part := range parts {
			fits = fits && part.Type == l.source.Member(t, int64(i))
		}
	}
	if !fits {
		ssa.Fail("the operation cannot give a %s", t)
	}
	return ssa.Compose(t, parts...)
}

// padded fills a list with unused operands up to the length that an operation takes.
func padded(values []*ssa.Value, length int) []*ssa.Value {
	if len(values) > length {
		ssa.Fail("%d components stand where DXIL takes %d", len(values), length)
	}
	return append(slices.Clip(values), make([]*ssa.Value, length-len(values))...)
}

func needOperands(v *ssa.Value, count int) {
	if len(v.Args) < count {
		ssa.Fail("the call needs %d operands, and has %d", count, len(v.Args))
	}
}

func opOf(v *ssa.Value) *dxil.Op {
	op, _ := v.Aux.(*dxil.Op)
	return op
}
