package dxil

import (
	"math"

	"dxil-lsp/internal/ir"
)

// The tag of the structs' list in !dx.typeAnnotations, and the tags of a field's annotation.
const (
	TagStructAnnotations = 0

	TagMatrix        = 2
	TagCBufferOffset = 3
	TagFieldName     = 6
	TagComponentType = 7
)

// The fields of a matrix annotation.
const (
	MatrixRows = iota
	MatrixColumns
	MatrixOrientation
)

// The orientations of a matrix annotation.
const (
	RowMajor    = 1
	ColumnMajor = 2
)

// A StructAnnotation says where the fields of a struct lie in a cbuffer:
//
//	!5 = !{i32 0, %Light undef, !6}
//	!6 = !{i32 28, !7, !8}
//	!7 = !{i32 6, !"color", i32 3, i32 0, i32 7, i32 9}
type StructAnnotation struct {
	Node   *ir.Stmt
	Size   int64
	Fields []FieldAnnotation
}

// A FieldAnnotation places one field.
type FieldAnnotation struct {
	Node      *ir.Stmt // that of the struct, if the field has none of its own
	Name      string
	Offset    int64 // noOffset if it is not stated
	Type      *ir.Type
	Component ElementType
	// A matrix is so many rows or columns, each of so many lanes. Both are 0 for anything else.
	Vectors, Lanes int64
}

const noOffset = math.MaxUint32

// StructAnnotations reads !dx.typeAnnotations. It leaves out what does not match its type.
func StructAnnotations(m *ir.Module) map[*ir.Type]*StructAnnotation {
	annotations := map[*ir.Type]*StructAnnotation{}
	for _, ref := range m.Node("!dx.typeAnnotations") {
		list := m.Tuple(&ref)
		if wordAt(list, 0) != TagStructAnnotations {
			continue
		}
		for i := 1; i+1 < len(list); i += 2 {
			t := list[i].Type
			if annotation := readStructAnnotation(m, t, &list[i+1]); annotation != nil {
				annotations[t] = annotation
			}
		}
	}
	return annotations
}

func readStructAnnotation(m *ir.Module, t *ir.Type, ref *ir.Value) *StructAnnotation {
	if t == nil || ref.Kind != ir.MetadataName {
		return nil
	}
	body, tuple := m.Underlying(t), m.Tuple(ref)
	if body.Kind != ir.KindStruct || len(tuple) <= len(body.Fields) {
		return nil
	}
	annotation := &StructAnnotation{Node: m.Lookup(ref.Text), Size: int64(wordAt(tuple, 0))}
	for i, fieldType := range body.Fields {
		field, fieldRef := FieldAnnotation{Node: annotation.Node, Type: fieldType, Offset: noOffset}, &tuple[1+i]
		tags := m.Tuple(fieldRef)
		if len(tags) == 0 {
			return nil
		}
		if fieldRef.Kind == ir.MetadataName {
			field.Node = m.Lookup(fieldRef.Text)
		}
		for tag, v := range tagsIn(tags) {
			field.read(m, tag, v)
		}
		annotation.Fields = append(annotation.Fields, field)
	}
	return annotation
}

func (f *FieldAnnotation) read(m *ir.Module, tag uint32, v *ir.Value) {
	n, _ := v.Uint32()
	switch tag {
	case TagFieldName:
		f.Name = v.StringText()
	case TagCBufferOffset:
		f.Offset = int64(n)
	case TagComponentType:
		f.Component = ElementType(min(n, math.MaxUint8))
	case TagMatrix:
		matrix := m.Tuple(v)
		f.Vectors, f.Lanes = int64(wordAt(matrix, MatrixRows)), int64(wordAt(matrix, MatrixColumns))
		if wordAt(matrix, MatrixOrientation) == ColumnMajor {
			f.Vectors, f.Lanes = f.Lanes, f.Vectors
		}
	}
}
