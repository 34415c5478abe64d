package signature

import (
	"fmt"
	"math"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// An Operand is one operand of an element's record.
type Operand struct {
	Kind OperandKind
	Type *ir.Type // of a Number
	Int  int64
	Text string
	List []int64 // a tuple of i32, which is null if it is empty
}

// An OperandKind says which field of an [Operand] holds its value.
type OperandKind uint8

const (
	Number OperandKind = iota
	Text
	List
)

// A field is one property of an element: how it is read from an operand, written to one and described.
type field struct {
	name     string
	kind     OperandKind
	get      func(*Element) Operand
	set      func(*Element, Operand) (ok bool)
	describe func(*Element) string
}

// A column is a field in one dialect's record.
type column struct {
	*field
	integer *ir.Type
}

var (
	idField          = number("ID", func(e *Element) *int { return &e.ID })
	typeField        = number("component type", func(e *Element) *dxil.ElementType { return &e.Type })
	systemValueField = number("system value", func(e *Element) *SystemValue { return &e.SystemValue })
	modeField        = number("interpolation", func(e *Element) *Interpolation { return &e.Interpolation })
	rowsField        = number("rows", func(e *Element) *int { return &e.Rows })
	columnsField     = number("columns", func(e *Element) *int { return &e.Columns })
	startRowField    = position("start row", func(e *Element) *int { return &e.StartRow })
	startColumnField = position("start column", func(e *Element) *int { return &e.StartColumn })
	usedField        = number("used components", func(e *Element) *Mask { return &e.Used })
	indexedField     = number("dynamically indexed components", func(e *Element) *Mask { return &e.Indexed })
	streamField      = number("stream", func(e *Element) *int { return &e.Stream })

	semanticField = &field{
		name: "semantic", kind: Text,
		get:      func(e *Element) Operand { return Operand{Text: e.Semantic} },
		set:      (*Element).setSemantic,
		describe: func(e *Element) string { return e.Semantic },
	}
	indicesField = &field{
		name: "semantic indices", kind: List,
		get: (*Element).indices, set: (*Element).setIndices, describe: (*Element).describeIndices,
	}
	propertiesField = &field{
		name: "properties", kind: List,
		get: (*Element).properties, set: (*Element).setProperties, describe: (*Element).describeProperties,
	}
)

var dxilSchema = []column{
	{idField, ir.I32}, {semanticField, nil}, {typeField, ir.I8}, {systemValueField, ir.I8}, {indicesField, nil},
	{modeField, ir.I8}, {rowsField, ir.I32}, {columnsField, ir.I8}, {startRowField, ir.I32}, {startColumnField, ir.I8},
	{propertiesField, nil},
}

var llvmSchema = []column{
	{idField, ir.I32}, {semanticField, nil}, {typeField, ir.I32}, {systemValueField, ir.I32}, {indicesField, nil},
	{modeField, ir.I32}, {rowsField, ir.I32}, {columnsField, ir.I8}, {startRowField, ir.I32}, {startColumnField, ir.I8},
	{usedField, ir.I8}, {indexedField, ir.I8}, {streamField, ir.I32},
}

// taggedFields are those that DXIL keeps as pairs of tag and value in its last operand, unless they are 0.
var taggedFields = []struct {
	tag int64
	*field
}{{0, streamField}, {2, indexedField}, {3, usedField}}

func number[T ~int | ~uint8](name string, of func(*Element) *T) *field {
	return &field{
		name: name,
		get:  func(e *Element) Operand { return Operand{Int: int64(*of(e))} },
		set: func(e *Element, operand Operand) bool {
			*of(e) = T(operand.Int)
			return int64(*of(e)) == operand.Int && math.MinInt32 <= operand.Int && operand.Int <= math.MaxInt32
		},
		describe: func(e *Element) string { return fmt.Sprint(*of(e)) },
	}
}

func position(name string, of func(*Element) *int) *field {
	f := number(name, of)
	f.describe = func(e *Element) string {
		if *of(e) == Unplaced {
			return "not packed"
		}
		return fmt.Sprint(*of(e))
	}
	return f
}

func (e *Element) setSemantic(operand Operand) bool {
	e.Semantic = operand.Text
	return true
}

func (e *Element) indices() (operand Operand) {
	for _, index := range e.Indices {
		operand.List = append(operand.List, int64(index))
	}
	return operand
}

func (e *Element) setIndices(operand Operand) bool {
	for _, index := range operand.List {
		e.Indices = append(e.Indices, int(uint32(index)))
	}
	return true
}

func (e *Element) describeIndices() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(e.Indices), "[]"), " ", ", ")
}

func (e *Element) properties() (operand Operand) {
	for _, f := range taggedFields {
		if value := f.get(e).Int; value != 0 {
			operand.List = append(operand.List, f.tag, value)
		}
	}
	return operand
}

// setProperties skips the tags that it does not know, as DXC does.
func (e *Element) setProperties(operand Operand) bool {
	pairs := operand.List
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		for _, f := range taggedFields {
			if f.tag == pairs[0] && !f.set(e, Operand{Int: pairs[1]}) {
				return false
			}
		}
	}
	return len(pairs) == 0
}

func (e *Element) describeProperties() string {
	var parts []string
	for _, f := range taggedFields {
		if f.get(e).Int != 0 {
			parts = append(parts, f.name+" "+f.describe(e))
		}
	}
	if len(parts) == 0 {
		return "none"
	}
	return strings.Join(parts, "; ")
}

// Record returns the operands of the element's record in DXIL.
func (e *Element) Record() []Operand {
	operands := make([]Operand, len(dxilSchema))
	for i, c := range dxilSchema {
		operands[i] = c.get(e)
		operands[i].Kind = c.kind
		operands[i].Type = c.integer
	}
	return operands
}

// A Detail says what one operand of a record means. Value may hold text from the source.
type Detail struct{ Name, Value string }

// Details describes each operand of the record that the element was read from, in order.
func (e *Element) Details() []Detail {
	details := make([]Detail, len(e.schema))
	for i, c := range e.schema {
		details[i] = Detail{c.name, c.describe(e)}
	}
	return details
}

// decode fills the element from the operands of its record.
func (e *Element) decode(m *ir.Module, record []ir.Value) error {
	if len(record) != len(e.schema) {
		return fmt.Errorf("a signature element has %d operands, not %d", len(e.schema), len(record))
	}
	for i, c := range e.schema {
		operand, ok := readOperand(m, &record[i], c.kind)
		if !ok || !c.set(e, operand) {
			return fmt.Errorf("operand %d of a signature element cannot be read as its %s", i, c.name)
		}
	}
	return nil
}

func readOperand(m *ir.Module, v *ir.Value, kind OperandKind) (Operand, bool) {
	switch kind {
	case Number:
		n, ok := v.Int()
		return Operand{Int: n}, ok
	case Text:
		return Operand{Text: v.StringText()}, v.Kind == ir.String
	}
	var operand Operand
	items, ok := readList(m, v)
	for i := range items {
		n, isInt := items[i].Int()
		operand.List = append(operand.List, n)
		ok = ok && isInt
	}
	return operand, ok
}
