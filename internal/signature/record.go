package signature

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A property is one fact about an element, and the way in which a record holds it.
type property struct {
	name string
	kind dxil.FieldKind
	get  func(*Element) dxil.Field // gives the value and its meaning
	set  func(*Element, dxil.Field) (ok bool)
}

// A slot is an operand of a record.
type slot struct {
	*property
	integer *ir.Type // nil unless it is one
}

var (
	id            = number("ID", func(e *Element) *int { return &e.ID })
	componentType = number("component type", func(e *Element) *dxil.ElementType { return &e.Type })
	systemValue   = number("system value", func(e *Element) *SystemValue { return &e.SystemValue })
	interpolation = number("interpolation", func(e *Element) *Interpolation { return &e.Interpolation })
	rowCount      = number("rows", func(e *Element) *int { return &e.Rows })
	columnCount   = number("columns", func(e *Element) *int { return &e.Columns })
	startRow      = coordinate("start row", func(e *Element) *int { return &e.StartRow })
	startColumn   = coordinate("start column", func(e *Element) *int { return &e.StartColumn })
	usedMask      = number("used components", func(e *Element) *Mask { return &e.Used })
	indexedMask   = number("dynamically indexed components", func(e *Element) *Mask { return &e.Indexed })
	outputStream  = number("stream", func(e *Element) *int { return &e.Stream })

	semantic = &property{"semantic", dxil.TextField, (*Element).semantic, (*Element).setSemantic}
	indices  = &property{"semantic indices", dxil.ListField, (*Element).indices, (*Element).setIndices}
	tagList  = &property{"properties", dxil.ListField, (*Element).tags, (*Element).setTags}
)

var dxilSchema = []slot{
	{id, ir.I32}, {semantic, nil}, {componentType, ir.I8}, {systemValue, ir.I8}, {indices, nil},
	{interpolation, ir.I8}, {rowCount, ir.I32}, {columnCount, ir.I8}, {startRow, ir.I32}, {startColumn, ir.I8},
	{tagList, nil},
}

var llvmSchema = []slot{
	{id, ir.I32}, {semantic, nil}, {componentType, ir.I32}, {systemValue, ir.I32}, {indices, nil},
	{interpolation, ir.I32}, {rowCount, ir.I32}, {columnCount, ir.I8}, {startRow, ir.I32}, {startColumn, ir.I8},
	{usedMask, ir.I8}, {indexedMask, ir.I8}, {outputStream, ir.I32},
}

// tagged lists what DXIL keeps as pairs of tag and value, unless the value is 0.
var tagged = []struct {
	tag int64
	*property
}{{0, outputStream}, {2, indexedMask}, {3, usedMask}}

// Record returns the operands of the element's record in DXIL.
func (e *Element) Record() []dxil.Field { return e.fieldsBy(dxilSchema) }

// Fields returns the operands of the record that the element was read from, in either dialect.
func (e *Element) Fields() []dxil.Field { return e.fieldsBy(e.schema) }

func (e *Element) fieldsBy(schema []slot) []dxil.Field {
	fields := make([]dxil.Field, len(schema))
	for i, s := range schema {
		fields[i] = s.fieldOf(e)
	}
	return fields
}

func (s slot) fieldOf(e *Element) dxil.Field {
	f := s.get(e)
	f.Name = s.name
	f.Kind = s.kind
	f.Type = s.integer
	return f
}

// decode fills the element from the operands of its record.
func (e *Element) decode(m *ir.Module, record []ir.Value) error {
	if len(record) != len(e.schema) {
		return fmt.Errorf("a signature element has %d operands, not %d", len(e.schema), len(record))
	}
	for i, s := range e.schema {
		f, ok := readField(m, &record[i], s.kind)
		if !ok || !s.set(e, f) {
			return fmt.Errorf("operand %d of a signature element cannot be read as its %s", i, s.name)
		}
	}
	return nil
}

func readField(m *ir.Module, v *ir.Value, kind dxil.FieldKind) (f dxil.Field, ok bool) {
	switch kind {
	case dxil.IntField:
		f.Int, ok = v.Int()
		return f, ok
	case dxil.TextField:
		return dxil.Field{Text: v.StringText()}, v.Kind == ir.String
	}
	items, ok := readList(m, v)
	for i := range items {
		n, isInt := items[i].Int()
		f.List = append(f.List, dxil.Field{Int: n})
		ok = ok && isInt
	}
	return f, ok
}

func number[T ~int | ~uint8](name string, of func(*Element) *T) *property {
	get := func(e *Element) dxil.Field {
		f := dxil.Field{Int: int64(*of(e))}
		if named, ok := any(*of(e)).(fmt.Stringer); ok {
			f.Meaning = named.String()
		}
		return f
	}
	set := func(e *Element, f dxil.Field) bool {
		*of(e) = T(f.Int)
		return int64(*of(e)) == f.Int && math.MinInt32 <= f.Int && f.Int <= math.MaxInt32
	}
	return &property{name, dxil.IntField, get, set}
}

func coordinate(name string, of func(*Element) *int) *property {
	p := number(name, of)
	p.get = func(e *Element) dxil.Field {
		if *of(e) == Unplaced {
			return dxil.Field{Int: Unplaced, Meaning: "not packed"}
		}
		return dxil.Field{Int: int64(*of(e))}
	}
	return p
}

func (e *Element) semantic() dxil.Field { return dxil.Field{Text: e.Semantic} }

func (e *Element) setSemantic(f dxil.Field) bool {
	e.Semantic = f.Text
	return true
}

func (e *Element) indices() (f dxil.Field) {
	var words []string
	for _, index := range e.Indices {
		f.List = append(f.List, dxil.Field{Name: "index", Type: ir.I32, Int: int64(int32(index))})
		words = append(words, fmt.Sprint(index))
	}
	f.Meaning = strings.Join(words, ", ")
	return f
}

func (e *Element) setIndices(f dxil.Field) bool {
	for _, index := range f.List {
		e.Indices = append(e.Indices, int(uint32(index.Int)))
	}
	return true
}

func (e *Element) tags() (f dxil.Field) {
	for _, t := range tagged {
		if value := (slot{t.property, ir.I32}).fieldOf(e); value.Int != 0 {
			f.List = append(f.List, dxil.Field{Name: "tag", Type: ir.I32, Int: t.tag, Meaning: t.name}, value)
		}
	}
	return f
}

// setTags skips the tags that it does not know, as DXC does.
func (e *Element) setTags(f dxil.Field) bool {
	if len(f.List)%2 != 0 {
		return false
	}
	for pair := range slices.Chunk(f.List, 2) {
		for _, t := range tagged {
			if t.tag == pair[0].Int && !t.set(e, pair[1]) {
				return false
			}
		}
	}
	return true
}
