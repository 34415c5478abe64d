package bitcode

import (
	"slices"
	"strings"
)

// A FieldKind says how a field of a debug node is written.
type FieldKind uint8

// The kinds of field. All but the first two have a Number.
const (
	NodeField FieldKind = iota
	StringField
	NumberField
	SignedField
	BoolField
	FlagsField
	TagField
	EncodingField
	LanguageField
	VirtualityField
	OperatorField // of an expression
)

// A Field is one "name: value" of a debug node. Those of an expression have no names.
type Field struct {
	Name   string
	Kind   FieldKind
	Number uint64
	Node   *Metadata
}

// fieldKinds has the kind of each field that is not a node. A name means the same in every class.
var fieldKinds = map[string]FieldKind{
	"name": StringField, "linkageName": StringField, "filename": StringField, "directory": StringField,
	"identifier": StringField, "producer": StringField, "options": StringField, "splitDebugFilename": StringField,

	"line": NumberField, "column": NumberField, "scopeLine": NumberField, "size": NumberField, "align": NumberField,
	"offset": NumberField, "arg": NumberField, "runtimeVersion": NumberField, "emissionKind": NumberField,
	"dwoId": NumberField, "virtualIndex": NumberField, "discriminator": NumberField,

	"count": SignedField, "lowerBound": SignedField, "constant": SignedField,
	"isLocal": BoolField, "isDefinition": BoolField, "isOptimized": BoolField,
	"flags": FlagsField, "tag": TagField, "encoding": EncodingField, "virtuality": VirtualityField,
	"language": LanguageField, "runtimeLang": LanguageField,
}

// shownAs has the fields that assembly calls by the name of a field of another kind.
var shownAs = map[string]string{"options": "flags", "constant": "value"}

// A debugSchema describes a class of debug node, whose fields come in three orders.
type debugSchema struct {
	class      string
	fields     []fieldSchema // as assembly shows them
	operands   []int         // the places in the record of the fields that LLVM numbers, in that order
	length     int
	impliedTag uint64
}

type fieldSchema struct {
	name         string
	kind         FieldKind
	place        int // in the record
	isRequired   bool
	isSignFolded bool // the lowest bit says that the rest is inverted
}

// schema takes the fields in the order of the record, of assembly and of numbering.
// In the second, "!" marks those that are shown even when they are zero.
func schema(class, stored, shown, numbered string) debugSchema {
	places := strings.Fields(stored)
	s := debugSchema{class: class, length: len(places)}
	for word := range strings.FieldsSeq(shown) {
		name, isRequired := strings.CutSuffix(word, "!")
		field := fieldSchema{name: name, kind: fieldKinds[name], place: slices.Index(places, name)}
		field.isRequired = isRequired
		field.isSignFolded = name == "lowerBound" || name == "constant"
		if alias, ok := shownAs[name]; ok {
			field.name = alias
		}
		s.fields = append(s.fields, field)
	}
	for name := range strings.FieldsSeq(numbered) {
		s.operands = append(s.operands, slices.Index(places, name))
	}
	return s
}

func (s debugSchema) withImpliedTag(tag uint64) debugSchema {
	s.impliedTag = tag
	return s
}

// The DWARF tags that change how a node is shown.
const (
	baseTypeTag      = 0x24
	templateValueTag = 0x30
	argumentTag      = 0x101
)

// debugSchemas has the classes by the codes of their records.
var debugSchemas = map[uint64]debugSchema{
	13: schema("DISubrange", "count lowerBound", "count! lowerBound", ""),
	14: schema("DIEnumerator", "constant name", "name! constant!", ""),
	15: schema("DIBasicType", "tag name size align encoding", "tag name size align encoding", "").
		withImpliedTag(baseTypeTag),
	16: schema("DIFile", "filename directory", "filename! directory!", ""),
	17: schema("DIDerivedType",
		"tag name file line scope baseType size align offset flags extraData",
		"tag name scope file line baseType! size align offset flags extraData",
		"file scope baseType extraData"),
	18: schema("DICompositeType",
		"tag name file line scope baseType size align offset flags elements runtimeLang vtableHolder "+
			"templateParams identifier",
		"tag name scope file line baseType size align offset flags elements runtimeLang vtableHolder "+
			"templateParams identifier",
		"file scope baseType elements vtableHolder templateParams"),
	19: schema("DISubroutineType", "flags types", "flags types!", "types"),
	20: schema("DICompileUnit",
		"language file producer isOptimized options runtimeVersion splitDebugFilename emissionKind enums "+
			"retainedTypes subprograms globals imports dwoId",
		"language file! producer isOptimized! options runtimeVersion! splitDebugFilename emissionKind! enums "+
			"retainedTypes subprograms globals imports dwoId",
		"file enums retainedTypes subprograms globals imports"),
	21: schema("DISubprogram",
		"scope name linkageName file line type isLocal isDefinition scopeLine containingType virtuality "+
			"virtualIndex flags isOptimized function templateParams declaration variables",
		"name linkageName scope! file line type isLocal! isDefinition! scopeLine containingType virtuality "+
			"virtualIndex flags isOptimized! function templateParams declaration variables",
		"file scope type containingType function templateParams declaration variables"),
	22: schema("DILexicalBlock", "scope file line column", "scope! file line column", "file scope"),
	23: schema("DILexicalBlockFile", "scope file discriminator", "scope! file discriminator!", "file scope"),
	24: schema("DINamespace", "scope file name line", "name scope! file line", "file scope"),
	25: schema("DITemplateTypeParameter", "name type", "name type!", "type"),
	26: schema("DITemplateValueParameter", "tag name type value", "tag name type value!", "type value").
		withImpliedTag(templateValueTag),
	27: schema("DIGlobalVariable",
		"scope name linkageName file line type isLocal isDefinition variable declaration",
		"name linkageName scope! file line type isLocal! isDefinition! variable declaration",
		"scope file type variable declaration"),
	28: schema("DILocalVariable",
		"tag scope name file line type arg flags",
		"tag name arg scope! file line type flags",
		"scope file type"),
	31: schema("DIImportedEntity", "tag scope entity line name", "tag name scope! entity line", "scope entity"),
}

// readDebugNode reads [distinct, field...].
func (d *decoder) readDebugNode(r *record) Metadata {
	s, ok := debugSchemas[r.code]
	if !ok {
		d.failf("metadata code %d is not one of DXIL's", r.code)
	}
	node := Metadata{Kind: DebugNode, Text: s.class, IsDistinct: r.next() != 0}
	stored := r.rest
	if len(stored) < s.length {
		d.failf("a %s has %d fields, and should have %d", s.class, len(stored), s.length)
	}
	node.Fields = make([]Field, 0, len(s.fields))
	for _, field := range s.fields {
		n := stored[field.place]
		if s.shows(field, n, &node) {
			node.Fields = append(node.Fields, d.decodeField(field, n))
		}
	}
	for _, place := range s.operands {
		node.Operands = append(node.Operands, d.metadataOrNull(stored[place]))
	}
	return node
}

// shows reports whether assembly writes a field of value n, in a node that has the fields before it.
func (s debugSchema) shows(field fieldSchema, n uint64, node *Metadata) bool {
	switch {
	case field.kind == TagField:
		return n != s.impliedTag
	case field.name == "arg" && node.Field("tag").Number == argumentTag:
		return true
	}
	return n != 0 || field.isRequired
}

func (d *decoder) decodeField(s fieldSchema, n uint64) Field {
	field := Field{Name: s.name, Kind: s.kind}
	switch {
	case s.kind == NodeField, s.kind == StringField:
		field.Node = d.metadataOrNull(n)
	case s.isSignFolded:
		field.Number = n>>1 ^ -(n & 1)
	default:
		field.Number = n
	}
	return field
}

const expressionClass = "DIExpression"

// operatorArities has the number of operands of each DWARF operator that LLVM 3.7 allows.
var operatorArities = map[uint64]int{
	0x06: 0, // deref
	0x22: 1, // plus
	0x9d: 2, // bit_piece
}

// readDebugExpression reads [distinct, (operator, operand...)...].
func readDebugExpression(r *record) Metadata {
	node := Metadata{Kind: DebugNode, Text: expressionClass, IsDistinct: r.next() != 0}
	operandsLeft := 0
	for r.more() {
		r.countRecords(1)
		field := Field{Kind: NumberField, Number: r.next()}
		if arity, ok := operatorArities[field.Number]; ok && operandsLeft == 0 {
			field.Kind, operandsLeft = OperatorField, arity
		} else {
			operandsLeft = max(operandsLeft-1, 0)
		}
		node.Fields = append(node.Fields, field)
	}
	return node
}
