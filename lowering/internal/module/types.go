package module

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// Words of the operation table that stand for types.
const (
	Overloaded = "T"
	HandleType = "H"
)

var scalarTypes = map[string]*ir.Type{
	"void": ir.Void, "i1": ir.I1, "i8": ir.I8, "i16": ir.I16, "i32": ir.I32, "i64": ir.I64,
	"half": ir.Half, "float": ir.Float, "double": ir.Double,
}

type opTypeKey struct {
	word     string
	overload *ir.Type
}

// OpType returns the type that a word of the operation table stands for.
func (m *Module) OpType(word string, overload *ir.Type) *ir.Type {
	if word == Overloaded {
		return overload
	}
	key := opTypeKey{word, overload}
	if m.opTypes[key] == nil {
		m.opTypes[key] = m.makeOpType(word, overload)
	}
	return m.opTypes[key]
}

func (m *Module) makeOpType(word string, overload *ir.Type) *ir.Type {
	if scalar := scalarTypes[word]; scalar != nil {
		return scalar
	}
	name, fields := opStruct(word, overload)
	t := ir.NamedType("%dx.types." + name)
	m.bodies[t] = ir.StructOf(false, fields...)
	return t
}

func opStruct(word string, overload *ir.Type) (name string, fields []*ir.Type) {
	repeated := func(t *ir.Type, count int) []*ir.Type { return slices.Repeat([]*ir.Type{t}, count) }
	switch word {
	case HandleType:
		return "Handle", []*ir.Type{ir.PointerTo(ir.I8, 0)}
	case "ResRet":
		return "ResRet." + suffixOf(overload), append(repeated(overload, 4), ir.I32)
	case "CBufRet":
		name = "CBufRet." + suffixOf(overload)
		if overload.Bits == 16 {
			name += ".8"
		}
		return name, repeated(overload, 8*dxil.RowSize/overload.Bits)
	case "ResBind":
		return word, append(repeated(ir.I32, 3), ir.I8)
	case "Dimensions", "fouri32":
		return word, repeated(ir.I32, 4)
	case "ResourceProperties", "twoi32", "splitdouble":
		return word, repeated(ir.I32, 2)
	case "i32c":
		return word, []*ir.Type{ir.I32, ir.I1}
	}
	ssa.Fail("we do not lower operations on a %s yet", word)
	return "", nil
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

// BodyOf returns the definition of a named type, whether the source has it or lowering has made it.
func (m *Module) BodyOf(t *ir.Type) *ir.Type {
	if body := m.bodies[t]; body != nil {
		return body
	}
	return m.Source.Underlying(t)
}

// defineStruct names a struct type. The name gets a suffix if it stands for another.
func (m *Module) defineStruct(name string, fields []*ir.Type) *ir.Type {
	body := ir.StructOf(false, fields...)
	t := ir.NamedType(ir.MakeName('%', name))
	for n := 1; m.Source.Lookup(t.Name) != nil || m.bodies[t] != nil && m.bodies[t] != body; n++ {
		t = ir.NamedType(ir.MakeName('%', fmt.Sprintf("%s.%d", name, n)))
	}
	m.bodies[t] = body
	return t
}

// LegalInteger returns the narrowest integer of DXIL that holds t, and any other type unchanged.
func (m *Module) LegalInteger(t *ir.Type) *ir.Type {
	switch {
	case t.Kind != ir.KindInt || t == ir.I1 || t == ir.I16 && m.Native16:
		return t
	case t.Bits <= 32:
		return ir.I32
	case t.Bits > 64:
		ssa.Fail("DXIL has no integers wider than 64 bits")
	}
	return ir.I64
}

// OutputType replaces what LLVM 3.7 cannot spell: opaque pointers and target types. It keeps named types.
func (m *Module) OutputType(t *ir.Type) *ir.Type { return m.outputType(t, 0) }

func (m *Module) outputType(t *ir.Type, depth int) *ir.Type {
	part := func(t *ir.Type) *ir.Type { return m.outputType(t, depth+1) }
	isMalformed := t == ir.Unknown || t == ir.Token || t == ir.Void && depth > 0
	switch {
	case isMalformed || depth > 4*ir.MaxNesting:
		return ir.I32
	case dxil.IsHandle(t):
		return m.OpType(HandleType, nil)
	case dxil.IsPadding(t) || dxil.IsLayout(t):
		return ir.ArrayOf(m.Layout.Size(t)/2, ir.I16)
	case t.Kind == ir.KindTarget: // of another backend, and laid out as a pointer
		return ir.PointerTo(ir.I8, 0)
	case t.Kind == ir.KindPointer && (t.Elem != nil || !m.IsPartlyLowered()):
		return ir.PointerTo(part(cmp.Or(t.Elem, ir.I8)), t.AddrSpace)
	case t.Kind == ir.KindArray:
		return ir.ArrayOf(t.Len, part(t.Elem))
	case t.Kind == ir.KindStruct:
		fields := make([]*ir.Type, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = part(field)
		}
		return ir.StructOf(t.Packed, fields...)
	}
	return t
}

// HoldsHandle reports whether a type is a handle, or has one inside.
func (m *Module) HoldsHandle(t *ir.Type) bool { return m.Contains(t, dxil.IsHandle) }
