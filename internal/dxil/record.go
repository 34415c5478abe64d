package dxil

import (
	"fmt"
	"math"
	"slices"

	"dxil-lsp/internal/ir"
)

// A Record is one resource in !dx.resources:
//
//	!4 = !{i32 0, %class.Buffer* undef, !"In", i32 0, i32 3, i32 1, i32 10, i32 0, !5}
type Record struct {
	ID   uint32
	Name string
	Binding
	Properties
	Atomic64 bool // it is the target of a 64-bit atomic operation

	Node   *ir.Stmt  // of a record that was read
	Symbol *ir.Value // of a record that was read
}

// The tags of a resource record's last field.
const (
	TagElementType     = 0
	TagStride          = 1
	TagFeedbackType    = 2
	TagAtomic64        = 3
	TagReorderCoherent = 4
)

// A recordField is one place of a record, with the way in and the way out.
type recordField struct {
	name  string
	read  func(r *Record, m *ir.Module, v *ir.Value)
	write func(r *Record) Field
}

func integer[T ~uint8 | ~uint32](name string, place func(*Record) *T) recordField {
	read := func(r *Record, _ *ir.Module, v *ir.Value) {
		n, _ := v.Uint32()
		*place(r) = T(min(n, uint32(^T(0)))) // kind 258 must not become kind 2
	}
	return recordField{name, read, func(r *Record) Field { return wordField(name, *place(r)) }}
}

func boolean(name string, place func(*Record) *bool) recordField {
	read := func(r *Record, _ *ir.Module, v *ir.Value) {
		n, _ := v.Uint32()
		*place(r) = n != 0
	}
	return recordField{name, read, func(r *Record) Field { return Field{Type: ir.I1, Int: int64(bit(*place(r)))} }}
}

// explained adds a meaning to what a field writes.
func (f recordField) explained(meaning func(*Record) string) recordField {
	write := f.write
	f.write = func(r *Record) Field { return write(r).meaning(meaning(r)) }
	return f
}

var (
	symbolField = recordField{
		name:  "symbol",
		read:  func(r *Record, _ *ir.Module, v *ir.Value) { r.Symbol = v },
		write: func(*Record) Field { return Field{Kind: SymbolField} },
	}
	nameField = recordField{
		name:  "name",
		read:  func(r *Record, _ *ir.Module, v *ir.Value) { r.Name = v.StringText() },
		write: func(r *Record) Field { return Field{Kind: TextField, Text: r.Name} },
	}
	lowerField = integer("lower bound", func(r *Record) *uint32 { return &r.Lower }).explained((*Record).lowerMeaning)
	sizeField  = recordField{"size", (*Record).readSize, (*Record).writeSize}
	kindField  = integer("kind", func(r *Record) *Kind { return &r.Kind }).explained((*Record).kindMeaning)
	tagsField  = recordField{"tags", (*Record).readTags, (*Record).writeTags}
)

var commonFields = []recordField{
	integer("ID", func(r *Record) *uint32 { return &r.ID }),
	symbolField,
	nameField,
	integer("space", func(r *Record) *uint32 { return &r.Space }),
	lowerField,
	sizeField,
}

var recordFields = [ClassCount][]recordField{
	SRV: withCommonFields(
		kindField,
		integer("sample count", func(r *Record) *uint8 { return &r.Samples }),
	),
	UAV: withCommonFields(
		kindField,
		boolean("globally coherent", func(r *Record) *bool { return &r.GloballyCoherent }),
		boolean("has a counter", func(r *Record) *bool { return &r.Counter }),
		boolean("rasterizer-ordered", func(r *Record) *bool { return &r.ROV }),
	),
	CBV:     withCommonFields(integer("size in bytes", func(r *Record) *uint32 { return &r.Bytes })),
	Sampler: withCommonFields(integer("sampler type", func(r *Record) *uint8 { return &r.Mode })),
}

func withCommonFields(own ...recordField) []recordField {
	return slices.Concat(commonFields, own, []recordField{tagsField})
}

// Records reads !dx.resources, class by class. It leaves out what is too short to be a record.
func Records(m *ir.Module) (records []Record) {
	top := m.Node("!dx.resources")
	if len(top) == 0 {
		return nil
	}
	lists := m.Tuple(&top[0])
	for class := range min(len(lists), int(ClassCount)) {
		for _, ref := range m.Tuple(&lists[class]) {
			if ref.Kind == ir.MetadataName && len(m.Tuple(&ref)) > len(commonFields) {
				records = append(records, ReadRecord(m, Class(class), m.Lookup(ref.Text)))
			}
		}
	}
	return records
}

// ReadRecord reads a metadata node as a record of a class.
func ReadRecord(m *ir.Module, class Class, node *ir.Stmt) Record {
	r := Record{Node: node, Properties: Properties{Class: class}}
	switch class {
	case CBV:
		r.Kind = CBuffer
	case Sampler:
		r.Kind = SamplerKind
	}
	values, fields := m.Node(node.Name), recordFields[class]
	for i := range min(len(values), len(fields)) {
		fields[i].read(&r, m, &values[i])
	}
	return r
}

// Fields returns the operands of the record's tuple, in order.
func (r *Record) Fields() []Field {
	fields := make([]Field, len(recordFields[r.Class]))
	for i, field := range recordFields[r.Class] {
		fields[i] = field.write(r)
		fields[i].Name = field.name
	}
	return fields
}

// IsBound is false where a library leaves the register to the linker, by writing -1.
func (r *Record) IsBound() bool { return r.Lower != MaxRegister && r.Space != MaxRegister }

func (r *Record) kindMeaning() string { return r.Kind.String() }

func (r *Record) lowerMeaning() string {
	if r.IsBound() {
		return ""
	}
	return "left to the linker"
}

func (r *Record) readSize(_ *ir.Module, v *ir.Value) {
	n, _ := v.Uint32()
	r.Size = RangeSize(n)
}

func (r *Record) writeSize() Field {
	if r.Size == Unbounded {
		return wordField("", uint32(math.MaxUint32)).meaning("unbounded")
	}
	return wordField("", r.Size)
}

func (r *Record) readTags(m *ir.Module, list *ir.Value) {
	if r.Class != SRV && r.Class != UAV {
		return
	}
	for tag, v := range tagsIn(m.Tuple(list)) {
		n, _ := v.Uint32()
		switch tag {
		case TagElementType:
			r.Element = ElementType(min(n, math.MaxUint8))
		case TagStride:
			r.Bytes = n
		case TagFeedbackType:
			r.Mode = uint8(min(n, math.MaxUint8))
		case TagAtomic64:
			r.Atomic64 = n != 0
		case TagReorderCoherent:
			r.ReorderCoherent = n != 0
		}
	}
}

func (r *Record) writeTags() Field {
	tags := Field{Kind: ListField}
	add := func(tag int, value Field) { tags.List = append(tags.List, wordField("tag", tag), value) }
	switch {
	case r.Kind.IsTyped():
		add(TagElementType, wordField("element type", r.Element.Stored()))
		tags.Meaning = "element type " + r.Element.String()
	case r.Kind == StructuredBuffer:
		add(TagStride, wordField("stride", r.Bytes))
		tags.Meaning = fmt.Sprintf("stride %d", r.Bytes)
	case r.Kind.IsFeedback():
		add(TagFeedbackType, wordField("feedback type", r.Mode))
	}
	if r.Atomic64 {
		add(TagAtomic64, wordField("64-bit atomics", 1))
	}
	if r.ReorderCoherent {
		add(TagReorderCoherent, Field{Name: "reorder coherent", Type: ir.I1, Int: 1})
	}
	return tags
}
