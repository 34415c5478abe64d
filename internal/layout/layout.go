// Package layout says where the members of a cbuffer, a tbuffer or a structured buffer's element lie.
//
// A [Type] comes from the leading comment of a DXC listing ([Listing]) or from LLVM types ([Types]).
// [Type.Locate] names the member at an offset.
package layout

import (
	"fmt"
	"strconv"

	"dxil-lsp/internal/dxil"
)

// A Kind says which fields of a [Type] are valid.
type Kind uint8

const (
	Opaque Kind = iota // its inside is not known
	Scalar             // float: Name
	Vector             // float3: Elem, Len, Stride
	Matrix             // float4x3: Len vectors of type Elem, Stride apart, which are rows if RowMajor and else columns
	Array              // float[3]: Elem, Len, Stride
	Struct             // Name, Fields
)

// A Type is an HLSL type as it lies in one buffer. It is immutable.
type Type struct {
	Kind     Kind
	RowMajor bool
	Name     string
	Size     int64 // up to the end of its last scalar, since a neighbour may lie in the padding after that
	Elem     *Type
	Len      int64
	Stride   int64
	Fields   []Field

	// Packed is set inside a dx.Layout. LLVM 21 addresses the inside of a cbuffer's member as if it had no
	// padding, and Packed is the type so seen: the same elements and fields, at other offsets.
	Packed *Type

	align int64 // the size of its widest scalar
}

// A Field is a member of a struct.
type Field struct {
	Name   string // "" if the compiler gave none, as for the word that holds bit fields
	Offset int64  // from the start of the struct
	Type   *Type
}

// maxSize is far above what Direct3D allows, and keeps arithmetic on sizes from overflowing.
const maxSize = 1 << 30

// String spells the type in HLSL: "float3", "row_major float4x3", "Light[2][4]".
func (t *Type) String() string {
	dimensions := ""
	for ; t.Kind == Array; t = t.Elem {
		dimensions += fmt.Sprintf("[%d]", t.Len)
	}
	switch {
	case t.Kind == Vector:
		return t.Elem.Name + strconv.FormatInt(t.Len, 10) + dimensions
	case t.Kind == Matrix && t.RowMajor:
		return fmt.Sprintf("row_major %s%dx%d%s", t.Elem.Elem.Name, t.Len, t.Elem.Len, dimensions)
	case t.Kind == Matrix:
		return fmt.Sprintf("%s%dx%d%s", t.Elem.Elem.Name, t.Elem.Len, t.Len, dimensions)
	}
	return t.Name + dimensions
}

// Innermost returns the element of an array of any rank, and any other type unchanged.
func (t *Type) Innermost() *Type {
	for t.Kind == Array {
		t = t.Elem
	}
	return t
}

// FieldAt returns the field that starts at an offset and is not empty.
func (t *Type) FieldAt(offset int64) (Field, bool) {
	for _, field := range t.Fields {
		if field.Offset == offset && field.Type.Size > 0 {
			return field, true
		}
	}
	return Field{}, false
}

func scalarOf(name string, size int64) *Type {
	return &Type{Kind: Scalar, Name: name, Size: clamp(size), align: clamp(size)}
}

// sequenceOf makes a vector, a matrix or an array.
func sequenceOf(kind Kind, elem *Type, length, stride int64) *Type {
	t := &Type{Kind: kind, Elem: elem, Len: clamp(length), Stride: clamp(stride), align: elem.align}
	if t.Len > 0 {
		t.Size = clamp((t.Len-1)*t.Stride + elem.Size)
	}
	return t
}

func structOf(name string, fields []Field) *Type {
	t := &Type{Kind: Struct, Name: name, Fields: fields}
	for _, field := range fields {
		if field.Type.Size > 0 {
			t.Size = max(t.Size, clamp(field.Offset+field.Type.Size))
			t.align = max(t.align, field.Type.align)
		}
	}
	return t
}

// structuredStride returns the distance between elements of a type in one of DXC's structured buffers.
func structuredStride(t *Type) int64 { return alignUp(t.Size, max(t.align, 1)) }

// rowStride returns the distance between elements of a type in a cbuffer, where each starts a row.
func rowStride(t *Type) int64 { return alignUp(t.Size, dxil.RowSize) }

func clamp(size int64) int64 { return min(max(size, 0), maxSize) }

func alignUp(n, align int64) int64 { return (n + align - 1) / align * align }
