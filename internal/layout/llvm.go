package layout

import (
	"strconv"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// Types makes layouts from the types of one module. IR types have no field names, so fields are named by
// position: field0, field1. It is not safe for concurrent use.
type Types struct {
	module *ir.Module
	data   *ir.Layout
	made   map[typeKey]*Type
}

type typeKey struct {
	t       *ir.Type
	packing packing
}

// A packing is a set of rules by which members are placed.
type packing uint8

const (
	asWritten packing = iota // by the data layout, with dx.Padding for gaps
	inRows                   // inside a dx.Layout, where each array element starts a row
	gapless                  // inside a dx.Layout, as code addresses it
	byScalar                 // in DXC's structured buffers, where everything aligns as its widest scalar
)

// NewTypes returns the layouts of a module whose data layout is data.
func NewTypes(m *ir.Module, data *ir.Layout) *Types {
	return &Types{module: m, data: data, made: map[typeKey]*Type{}}
}

// Of returns the layout of the type parameter of a dx.CBuffer or dx.RawBuffer.
func (ts *Types) Of(t *ir.Type) *Type { return ts.layOut(t, asWritten, 0) }

// OfElement returns the layout of a DXIL structured buffer's element, or nil if the type does not fit the stride.
func (ts *Types) OfElement(t *ir.Type, stride int64) *Type {
	element := ts.layOut(t, byScalar, 0)
	if structuredStride(element) != stride {
		return nil
	}
	return element
}

func (ts *Types) layOut(t *ir.Type, p packing, depth int) *Type {
	if p == asWritten && dxil.IsLayout(t) {
		p = inRows
	}
	key := typeKey{t, p}
	if made := ts.made[key]; made != nil {
		return made
	}
	ts.made[key] = &Type{Name: "?"} // what a type that contains itself meets
	if depth >= ir.MaxNesting {
		return ts.made[key]
	}
	made := ts.build(t, p, depth+1)
	if p == inRows {
		made.Packed = ts.layOut(t, gapless, depth)
	}
	ts.made[key] = made
	return made
}

func (ts *Types) build(t *ir.Type, p packing, depth int) *Type {
	if element, length, ok := paddedArray(t); ok {
		return sequenceOf(Array, ts.layOut(element, p, depth), length, ts.data.Size(t.Fields[0].Elem))
	}
	body := ts.module.Underlying(t)
	switch {
	case dxil.IsLayout(t):
		return ts.statedStruct(t, p, depth)
	case body.Kind == ir.KindVector:
		return sequenceOf(Vector, ts.layOut(body.Elem, p, depth), body.Len, ts.data.Size(body.Elem))
	case body.Kind == ir.KindArray:
		element := ts.layOut(body.Elem, p, depth)
		return sequenceOf(Array, element, body.Len, ts.stride(body.Elem, element, p))
	case body.Kind == ir.KindStruct && isMatrixClass(t):
		fields := ts.plainStruct(t, p, depth) // the type does not say whether rows or columns lie together
		return &Type{Name: fields.Name, Size: fields.Size, align: fields.align}
	case body.Kind == ir.KindStruct && (p == asWritten || p == byScalar):
		return ts.plainStruct(t, p, depth)
	case body.Bits > 0:
		return scalarOf(dxil.TypeInHLSL(body), ts.data.Size(body))
	}
	return &Type{Name: dxil.TypeInHLSL(t), Size: clamp(ts.data.Size(t))}
}

func (ts *Types) stride(t *ir.Type, element *Type, p packing) int64 {
	switch {
	case p == inRows:
		return rowStride(element)
	case p == byScalar:
		return structuredStride(element)
	case p == gapless && (dxil.IsLayout(t) || t.Kind == ir.KindArray):
		return element.Size
	}
	return ts.data.Size(t)
}

func (ts *Types) plainStruct(t *ir.Type, p packing, depth int) *Type {
	var fields []Field
	var end int64
	for i, member := range ts.module.Underlying(t).Fields {
		field := Field{Name: positionalName(len(fields)), Type: ts.layOut(member, p, depth)}
		if p == byScalar {
			field.Offset = alignUp(end, max(field.Type.align, 1))
			end = clamp(field.Offset + structuredStride(field.Type))
		} else {
			field.Offset = clamp(ts.data.Offset(t, int64(i)))
		}
		if !isPadding(member) {
			fields = append(fields, field)
		}
	}
	return structOf(structName(t), fields)
}

// statedStruct reads target("dx.Layout", struct, size, offsets...).
func (ts *Types) statedStruct(t *ir.Type, p packing, depth int) *Type {
	var fields []Field
	var end int64
	for i, member := range ts.module.Underlying(t.Fields[0]).Fields {
		if i+1 >= len(t.Ints) {
			break
		}
		field := Field{Name: positionalName(i), Offset: clamp(t.Ints[i+1]), Type: ts.layOut(member, p, depth)}
		if p == gapless {
			field.Offset = end
			end = clamp(end + ts.stride(member, field.Type, p))
		}
		fields = append(fields, field)
	}
	made := structOf(structName(t.Fields[0]), fields)
	if p != gapless {
		return made
	}
	if hasHiddenFields(t) {
		return &Type{Name: made.Name, Size: end}
	}
	made.Size = end
	return made
}

// paddedArray recognises a cbuffer's array, whose last element has no padding: <{ [N-1 x <{ T, padding }>], T }>.
func paddedArray(t *ir.Type) (element *ir.Type, length int64, ok bool) {
	if t.Kind != ir.KindStruct || len(t.Fields) != 2 || t.Fields[0].Kind != ir.KindArray {
		return nil, 0, false
	}
	leading, last := t.Fields[0], t.Fields[1]
	padded := leading.Elem.Fields
	return last, leading.Len + 1, len(padded) == 2 && padded[0] == last && dxil.IsPadding(padded[1])
}

// isPadding also knows the bytes that Clang puts between fields. HLSL has no 8-bit type.
func isPadding(t *ir.Type) bool { return dxil.IsPadding(t) || t.Innermost() == ir.I8 }

// isMatrixClass recognises DXC's %class.matrix.float.4.3.
func isMatrixClass(t *ir.Type) bool { return strings.HasPrefix(ir.NameText(t.Name), "class.matrix.") }

// hasHiddenFields knows the name that Clang gives a struct whose resources it has left out, though code still
// counts their bytes.
func hasHiddenFields(stated *ir.Type) bool {
	return strings.HasPrefix(ir.NameText(stated.Fields[0].Name), "__cblayout_")
}

func structName(t *ir.Type) string {
	if t.Kind != ir.KindNamed {
		return "struct"
	}
	return dxil.TypeInHLSL(t)
}

func positionalName(position int) string { return "field" + strconv.Itoa(position) }
