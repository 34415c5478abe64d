package layout

import (
	"iter"
	"regexp"
	"strconv"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// An entry is a member as the comment of a listing gives it.
type entry struct {
	typeName string // "row_major float3x4", or "struct.Light"
	name     string
	count    int64 // the product of its array dimensions, or 0
	offset   int64 // from the start of the buffer, with every enclosing array at element 0
	size     int64 // stated only for a whole buffer
	isStruct bool
	fields   []*entry
}

var (
	// cbuffer Frame   or   Resource bind info for Out
	headingLine = regexp.MustCompile(`^(cbuffer|tbuffer|Resource bind info for) ([^\s\[]+)`)
	// row_major float3x4 bones[2];          ; Offset:   16   or   } Frame;          ; Offset:    0 Size:  72
	memberLine = regexp.MustCompile(`^(.*\S) (\S*?)(?:\[(\d+)\])?;+\s*; Offset:\s*(\d+)(?:\s+Size:\s*(\d+))?`)
	// column_major float4x3, uint16_t2, min16float
	listedType = regexp.MustCompile(`^(row_major |column_major )?(\w*?[a-z])(?:(\d+)|(\d)x(\d))?$`)
)

var headingKinds = map[string]dxil.Kind{
	"cbuffer": dxil.CBuffer, "tbuffer": dxil.TBuffer, "Resource bind info for": dxil.StructuredBuffer,
}

func commentLines(comments string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.FieldsFuncSeq(comments, func(r rune) bool { return r == '\n' || r == '\r' }) {
			if !yield(strings.Trim(line, "\uFEFF; \t")) {
				return
			}
		}
	}
}

// readDefinitions returns the definitions under each heading, in order. One that cannot be read is nil.
func readDefinitions(comments string) map[heading][]*entry {
	definitions := map[heading][]*entry{}
	var current heading
	var open []*entry // the definition's own braces, then each struct that is being read
	for line := range commentLines(comments) {
		title := headingLine.FindStringSubmatch(line)
		switch {
		case title != nil:
			current = heading{name: title[2], kind: headingKinds[title[1]]}
			definitions[current] = append(definitions[current], nil)
			open = []*entry{{}}
		case len(open) == 0:
		case line == "}":
			if len(open) == 1 && len(open[0].fields) == 1 {
				definitions[current][len(definitions[current])-1] = open[0].fields[0]
			}
			open = nil
		default:
			open = readLine(open, line)
		}
	}
	return definitions
}

// readLine reads a line inside a definition, and returns the structs that are then open: none if it is malformed.
func readLine(open []*entry, line string) []*entry {
	if name, opens := strings.CutPrefix(line, "struct "); opens {
		if len(open) > ir.MaxNesting {
			return nil
		}
		return append(open, &entry{typeName: name, isStruct: true})
	}
	columns := memberLine.FindStringSubmatch(line)
	if columns == nil {
		return open
	}
	e := &entry{typeName: columns[1]}
	if e.typeName == "}" {
		e = open[len(open)-1]
		open = open[:len(open)-1]
	}
	e.name = columns[2]
	e.count = number(columns[3])
	e.offset = number(columns[4])
	e.size = number(columns[5])
	if len(open) > 0 {
		parent := open[len(open)-1]
		parent.fields = append(parent.fields, e)
	}
	return open
}

func number(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64)
	return clamp(n)
}

// listedTypes makes types from entries. The comment flattens an array's dimensions, and miscounts arrays of
// matrices, so dimensions come from the IR type that is declared for the same member.
type listedTypes struct {
	module *ir.Module
	stride func(element *Type) int64
}

func (l listedTypes) typeOf(e *entry, declared *ir.Type) *Type {
	var t *Type
	if e.isStruct {
		t = l.structType(e, declared.Innermost())
	} else {
		t = l.numericType(e.typeName)
	}
	dimensions := dimensionsOf(e, t, declared)
	for i := len(dimensions) - 1; i >= 0; i-- {
		t = sequenceOf(Array, t, dimensions[i], l.stride(t))
	}
	return t
}

func dimensionsOf(e *entry, element *Type, declared *ir.Type) (dimensions []int64) {
	if declared == ir.Unknown && e.count > 0 {
		return []int64{e.count}
	}
	for ; declared.Kind == ir.KindArray; declared = declared.Elem {
		dimensions = append(dimensions, declared.Len)
	}
	// In a hostlayout struct a matrix is itself an array of vectors, unless it has only one.
	if element.Kind == Matrix && element.Len > 1 && !isMatrixClass(declared) && len(dimensions) > 0 {
		return dimensions[:len(dimensions)-1]
	}
	return dimensions
}

func (l listedTypes) structType(e *entry, declared *ir.Type) *Type {
	if len(l.module.Underlying(declared).Fields) != len(e.fields) {
		declared = ir.Unknown
	}
	fields := make([]Field, len(e.fields))
	for i, field := range e.fields {
		fields[i] = Field{field.name, field.offset - e.offset, l.typeOf(field, l.module.Member(declared, int64(i)))}
	}
	return structOf(dxil.TypeInHLSL(ir.NamedType(ir.MakeName('%', e.typeName))), fields)
}

func (l listedTypes) numericType(name string) *Type {
	parts := listedType.FindStringSubmatch(name)
	if parts == nil {
		return &Type{Name: name}
	}
	isRowMajor, scalar := parts[1] == "row_major ", listedScalar(parts[2])
	lanes, rows, columns := number(parts[3]), number(parts[4]), number(parts[5])
	if lanes > 0 {
		return sequenceOf(Vector, scalar, lanes, scalar.Size)
	}
	if rows == 0 {
		return scalar
	}
	lanes, vectors := rows, columns
	if isRowMajor {
		lanes, vectors = columns, rows
	}
	vector := sequenceOf(Vector, scalar, lanes, scalar.Size)
	matrix := sequenceOf(Matrix, vector, vectors, l.stride(vector))
	matrix.RowMajor = isRowMajor
	return matrix
}

// abbreviations restores the names of HLSL.
var abbreviations = strings.NewReplacer("min16ui", "min16uint", "min16i", "min16int", "norm_min16f", "norm min16float",
	"norm_", "norm ")

// listedScalar gives a minimum-precision type the four bytes that it takes in a buffer.
func listedScalar(name string) *Type {
	size := int64(4)
	switch {
	case strings.HasSuffix(name, "double") || strings.HasSuffix(name, "64_t"):
		size = 8
	case strings.HasSuffix(name, "half") || strings.HasSuffix(name, "16_t"):
		size = 2
	case name == "unknown": // a resource inside a struct, which takes no room
		size = 0
	}
	return scalarOf(abbreviations.Replace(name), size)
}
