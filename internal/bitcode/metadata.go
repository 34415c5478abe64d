package bitcode

// A MetadataKind says which fields of a Metadata are set.
type MetadataKind uint8

// The kinds of metadata. The zero kind is that of a node that has been used and not yet defined.
const (
	String       MetadataKind = iota + 1 // Text
	WrappedValue                         // Value
	Tuple                                // Operands
	DebugNode                            // Text, which is the class; Fields; and Operands
)

// Metadata is a node or an operand of one. Its methods take nil, which is null, and give zero for another kind.
type Metadata struct {
	Kind       MetadataKind
	IsDistinct bool
	Text       string
	Value      *Value
	Operands   []*Metadata // in the order in which LLVM numbers them
	Fields     []Field     // those that assembly shows, in its order
}

// NamedMetadata is a list of nodes at the top of a module.
type NamedMetadata struct {
	Name  string
	Nodes []*Metadata
}

// IsNode reports whether m has operands and a number of its own.
func (m *Metadata) IsNode() bool { return m != nil && (m.Kind == Tuple || m.Kind == DebugNode) }

// List returns the operands of a tuple.
func (m *Metadata) List() []*Metadata {
	if m == nil || m.Kind != Tuple {
		return nil
	}
	return m.Operands
}

// At returns an operand of a tuple.
func (m *Metadata) At(i int) *Metadata {
	if list := m.List(); i < len(list) {
		return list[i]
	}
	return nil
}

// Tagged returns what follows a tag in a tuple of tags and values.
func (m *Metadata) Tagged(tag uint64) *Metadata {
	const maxTags = 64 // DXIL's longest list has fewer than half as many
	for i := 0; i < min(len(m.List()), 2*maxTags); i += 2 {
		if m.At(i).Uint() == tag {
			return m.At(i + 1)
		}
	}
	return nil
}

// Constant returns a wrapped value.
func (m *Metadata) Constant() *Value {
	if m == nil {
		return nil
	}
	return m.Value
}

// Uint returns a wrapped integer, zero-extended.
func (m *Metadata) Uint() uint64 {
	v := m.Constant()
	if v == nil || v.Type.Kind != IntegerType {
		return 0
	}
	return v.Bits & (1<<v.Type.Bits - 1)
}

// String returns a string's text.
func (m *Metadata) String() string {
	if m == nil || m.Kind != String {
		return ""
	}
	return m.Text
}

// Field returns a field of a debug node.
func (m *Metadata) Field(name string) Field {
	if m == nil || m.Text == expressionClass {
		return Field{}
	}
	for _, field := range m.Fields {
		if field.Name == name {
			return field
		}
	}
	return Field{}
}

// The records of a metadata block, other than those in debugSchemas.
const (
	metadataStringCode = 1
	metadataValueCode  = 2
	tupleCode          = 3
	metadataNameCode   = 4
	distinctTupleCode  = 5
	metadataKindCode   = 6
	debugLocationCode  = 7
	namedMetadataCode  = 10
	expressionCode     = 29
)

func (d *decoder) readMetadata(b *block) {
	name := ""
	for r := range b.each(nil) {
		switch r.code {
		case metadataNameCode:
			name = r.text()
		case namedMetadataCode:
			named := NamedMetadata{Name: name}
			for r.more() {
				named.Nodes = append(named.Nodes, d.metadata.at(r.next()))
			}
			d.module.NamedMetadata = append(d.module.NamedMetadata, named)
		case metadataKindCode:
			id := r.next()
			d.metadataKinds[id] = r.text()
		case debugLocationCode:
			d.readLocationNode(r)
		default:
			d.metadata.define(d.readNode(r))
		}
	}
}

func (d *decoder) readNode(r *record) Metadata {
	switch r.code {
	case metadataStringCode:
		return Metadata{Kind: String, Text: r.text()}
	case metadataValueCode:
		return Metadata{Kind: WrappedValue, Value: d.typedAbsoluteValue(r)}
	case tupleCode, distinctTupleCode:
		operands := make([]*Metadata, len(r.rest))
		for i := range operands {
			operands[i] = d.metadataOrNull(r.next())
		}
		return Metadata{Kind: Tuple, IsDistinct: r.code == distinctTupleCode, Operands: operands}
	case expressionCode:
		return readDebugExpression(r)
	}
	return d.readDebugNode(r)
}

// metadataOrNull decodes a reference that counts from one.
func (d *decoder) metadataOrNull(id uint64) *Metadata {
	if id == 0 {
		return nil
	}
	return d.metadata.at(id - 1)
}

// A location identifies a DILocation that is not distinct. Instructions spell theirs out, and equal ones are one node.
type location struct {
	line, column     uint64
	scope, inlinedAt *Metadata
}

func (l location) node() Metadata {
	fields := append(make([]Field, 0, 4), Field{Name: "line", Kind: NumberField, Number: l.line})
	if l.column != 0 {
		fields = append(fields, Field{Name: "column", Kind: NumberField, Number: l.column})
	}
	fields = append(fields, Field{Name: "scope", Kind: NodeField, Node: l.scope})
	if l.inlinedAt != nil {
		fields = append(fields, Field{Name: "inlinedAt", Kind: NodeField, Node: l.inlinedAt})
	}
	return Metadata{Kind: DebugNode, Text: "DILocation", Fields: fields, Operands: []*Metadata{l.scope, l.inlinedAt}}
}

// readLocationNode reads [distinct, line, column, scope, inlined at].
func (d *decoder) readLocationNode(r *record) {
	isDistinct := r.next() != 0
	l := location{r.next(), r.next(), d.metadata.at(r.next()), d.metadataOrNull(r.next())}
	node := d.metadata.define(l.node())
	node.IsDistinct = isDistinct
	if !isDistinct {
		d.locations[l] = node
	}
}

// readInstructionLocation reads [line, column, scope, inlined at].
func (d *decoder) readInstructionLocation(r *record) *Metadata {
	l := location{r.next(), r.next(), d.metadataOrNull(r.next()), d.metadataOrNull(r.next())}
	if l.scope == nil {
		return nil
	}
	node := d.locations[l]
	if node == nil {
		node = new(l.node())
		d.locations[l] = node
	}
	return node
}
