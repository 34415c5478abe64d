package disasm

import (
	"fmt"
	"strings"

	"dxil-lsp/internal/bitcode"
	"dxil-lsp/internal/dxil"
)

const (
	firstIndent  = 3
	indentStep   = 4
	offsetColumn = 53
	noAnnotation = "(type annotation not present)"
)

// A bufferDescriber writes the members of cbuffers, tbuffers and structured buffers, with their offsets.
type bufferDescriber struct {
	*writer
	annotations      map[*bitcode.Type]*bitcode.Metadata // !{size, field...}
	layout           *dataLayout
	usesMinPrecision bool
}

// A member is a field, or a whole buffer, about to be described.
type member struct {
	name   string
	t      *bitcode.Type
	offset uint32
	size   uint32 // shown unless it is zero
	indent int
	// isNatural says that offsets come from the data layout. In a cbuffer they come from the annotations.
	isNatural bool
}

func describeBuffers(w *writer, s *shader) {
	d := &bufferDescriber{
		writer:           w,
		annotations:      structAnnotations(s.module),
		layout:           newDataLayout(w, s.module.DataLayout),
		usesMinPrecision: s.flags&dxil.FlagNativeLowPrecision == 0,
	}
	w.heading("Buffer Definitions:")
	for _, class := range []dxil.Class{dxil.CBV, dxil.SRV, dxil.UAV} {
		for _, node := range s.resources[class] {
			d.buffer(readResource(class, node))
		}
	}
}

func structAnnotations(m *bitcode.Module) map[*bitcode.Type]*bitcode.Metadata {
	const maxLists = 2 // one for structs, and one for functions
	annotations := map[*bitcode.Type]*bitcode.Metadata{}
	lists := m.Named("dx.typeAnnotations")
	for _, list := range lists[:min(len(lists), maxLists)] {
		if list.At(0).Uint() != dxil.TagStructAnnotations {
			continue
		}
		for i := 1; i < len(list.List()); i += 2 {
			if example := list.At(i).Constant(); example != nil {
				annotations[example.Type] = list.At(i + 1)
			}
		}
	}
	return annotations
}

func (d *bufferDescriber) buffer(r resource) {
	whole := member{name: r.Name, t: r.declared, indent: firstIndent}
	switch r.Kind {
	case dxil.CBuffer:
		whole.size = r.Bytes
		d.open("cbuffer", r.Name)
		d.constantBuffer(whole, fmt.Sprintf("[%d x i8] %s", r.Bytes, noAnnotation))
	case dxil.TBuffer:
		whole.size = uint32(d.annotations[r.declared].At(0).Uint())
		d.open("tbuffer", r.Name)
		d.constantBuffer(whole, noAnnotation)
	case dxil.StructuredBuffer:
		d.open("Resource bind info for", r.Name)
		if r.declared != nil && len(r.declared.Fields) > 0 {
			d.structuredBuffer(r.declared)
		}
	default:
		return
	}
	d.commentf(" }")
	d.emptyComment()
}

func (d *bufferDescriber) open(kind, name string) {
	d.commentf(" %s %s", kind, name)
	d.commentf(" {")
	d.emptyComment()
}

func (d *bufferDescriber) constantBuffer(whole member, withoutAnnotation string) {
	if d.annotations[whole.t] == nil {
		d.commentf("   %s", withoutAnnotation)
		d.emptyComment()
		return
	}
	d.structure(whole)
}

// structuredBuffer takes the buffer's own type, a struct whose first field is the element.
func (d *bufferDescriber) structuredBuffer(buffer *bitcode.Type) {
	element := member{name: "$Element", t: buffer.Fields[0], indent: firstIndent, isNatural: isStruct(buffer.Fields[0])}
	annotated := buffer
	if element.isNatural {
		annotated = element.t
	}
	element.size = uint32(d.layout.of(annotated).size)
	annotation := d.annotations[annotated]
	switch {
	case annotation == nil:
		d.commentf("   [%d x i8] %s", element.size, noAnnotation)
	case element.isNatural:
		d.structure(element)
	default:
		d.field(element, annotation.At(1))
	}
	if !element.isNatural {
		d.emptyComment()
	}
}

// isStruct reports whether HLSL knows t as a struct. To LLVM, a matrix is one too.
func isStruct(t *bitcode.Type) bool {
	return t.Kind == bitcode.StructType && !strings.HasPrefix(t.Name, "class.matrix.")
}

func (d *bufferDescriber) structure(m member) {
	d.descend()
	indent := spaces(m.indent)
	d.commentf("%sstruct %s", indent, m.t.Name)
	d.commentf("%s{", indent)
	d.emptyComment()
	if annotation := d.annotations[m.t]; annotation != nil {
		d.fields(m, annotation)
	} else {
		d.commentf("%s/* empty struct */", spaces(m.indent+indentStep))
	}
	d.commentf("%s", indent)
	d.declaration(m, "} "+m.name+";")
	d.emptyComment()
	d.ascend()
}

func (d *bufferDescriber) fields(parent member, annotation *bitcode.Metadata) {
	for i, t := range parent.t.Fields {
		fieldAnnotation := annotation.At(1 + i)
		offset := fieldAnnotation.Tagged(dxil.TagCBufferOffset).Uint()
		if parent.isNatural {
			offset = d.layout.of(parent.t).offsets[i]
		}
		d.field(member{
			name:      fieldAnnotation.Tagged(dxil.TagFieldName).String(),
			t:         t,
			offset:    parent.offset + uint32(offset),
			indent:    parent.indent + indentStep,
			isNatural: parent.isNatural,
		}, fieldAnnotation)
	}
}

func (d *bufferDescriber) field(m member, annotation *bitcode.Metadata) {
	matrix := annotation.Tagged(dxil.TagMatrix)
	if m.t.Kind == bitcode.StructType && matrix == nil {
		m.size = 0
		d.structure(m)
		return
	}
	element, count, levels := flattenArray(m.t)
	if matrix != nil {
		count = matrixCount(matrix, count, levels)
	}
	if levels > 0 && count > 0 {
		m.name += fmt.Sprintf("[%d]", uint32(count))
	}
	if isStruct(element) && matrix == nil {
		m.name += ";" // DXC writes two after an array of structs
		m.t, m.size = element, 0
		d.structure(m)
		return
	}
	d.declaration(m, d.typeName(element, annotation)+" "+m.name+";")
}

// matrixCount returns the length of an array of matrices, or zero for one alone. DXC takes the innermost array for
// the matrix's own rows or columns, even where the matrix is a struct.
func matrixCount(matrix *bitcode.Metadata, vectors uint64, levels int) uint64 {
	if levels == 1 {
		return 0
	}
	switch matrix.At(dxil.MatrixOrientation).Uint() {
	case dxil.RowMajor:
		return vectors / max(matrix.At(dxil.MatrixRows).Uint(), 1)
	case dxil.ColumnMajor:
		return vectors / max(matrix.At(dxil.MatrixColumns).Uint(), 1)
	}
	return vectors
}

var (
	componentNames = []string{
		1: "bool", "int16_t", "uint16_t", "int", "uint", "int64_t", "uint64_t", "half", "float", "double",
		"snorm_half", "unorm_half", "snorm_float", "unorm_float", "snorm_double", "unorm_double",
		"int8_t_packed", "uint8_t_packed",
	}
	minPrecisionNames = map[string]string{
		"int16_t": "min16i", "uint16_t": "min16ui", "half": "min16float",
		"snorm_half": "snorm_min16f", "unorm_half": "unorm_min16f",
	}
	orientations = []string{dxil.RowMajor: "row_major ", dxil.ColumnMajor: "column_major "}
)

func (d *bufferDescriber) typeName(t *bitcode.Type, annotation *bitcode.Metadata) string {
	name := nameIn(componentNames, annotation.Tagged(dxil.TagComponentType).Uint(), "unknown")
	if minimal, ok := minPrecisionNames[name]; ok && d.usesMinPrecision {
		name = minimal
	}
	if matrix := annotation.Tagged(dxil.TagMatrix); matrix != nil {
		orientation := nameIn(orientations, matrix.At(dxil.MatrixOrientation).Uint(), "")
		rows, columns := matrix.At(dxil.MatrixRows).Uint(), matrix.At(dxil.MatrixColumns).Uint()
		return fmt.Sprintf("%s%s%dx%d", orientation, name, rows, columns)
	}
	if t.Kind == bitcode.VectorType {
		return fmt.Sprintf("%s%d", name, t.Length)
	}
	return name
}

func (d *bufferDescriber) declaration(m member, text string) {
	size := ""
	if m.size != 0 {
		size = fmt.Sprintf(" Size: %5d", m.size)
	}
	d.commentf("%s; Offset:%5d%s", padded(spaces(m.indent)+text, offsetColumn), m.offset, size)
}
