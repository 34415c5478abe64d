package ir

import "strings"

// Attachments and the fields of specialised nodes are many and seldom needed, so they are read again on demand.

// Attachment returns the metadata that s carries under a kind such as "!dbg" or "!llvm.loop".
// [Module.Tuple] and [Module.Specialized] read it.
func (s *Stmt) Attachment(kind string) (Value, bool) {
	if s.Op == Bad || s.Op == Metadata || !strings.Contains(s.text, kind) {
		return Value{}, false
	}
	l := lexer{src: s.text[:s.Span.End]}
	for l.scan(); l.kind != tokEOF; l.scan() {
		if l.kind == tokMetadata && l.text() == kind {
			p := newPhraseParser(l.src, l.end)
			return p.metadata(), p.failure == nil
		}
	}
	return Value{}, false
}

// HasAttachment reports whether s carries metadata of a kind such as "!dbg".
func (s *Stmt) HasAttachment(kind string) bool {
	_, ok := s.Attachment(kind)
	return ok
}

// A SpecializedNode is metadata such as !DILocation(line: 12, column: 9, scope: !7).
type SpecializedNode struct {
	Kind   string // "DILocation"; empty if there is no such node
	Fields []Field
}

// A Field is an operand of a specialised node. A number is an IntLiteral of type i64, and a string is a String.
// Words such as DW_TAG_member, `true` or `DIFlagA | DIFlagB` are the Text of an OtherValue.
type Field struct {
	Name  string // empty for an operand without a label, as in !DIExpression
	Value Value  // its spans mean nothing
}

// Specialized returns the specialised node that v is or names.
func (m *Module) Specialized(v Value) SpecializedNode {
	if v.Kind == MetadataName {
		s := m.Lookup(v.Text)
		if s == nil || s.Op != Metadata {
			return SpecializedNode{}
		}
		v = s.Args[0]
	}
	if v.Kind != OtherValue || !strings.HasPrefix(v.Text, "!") {
		return SpecializedNode{}
	}
	p := newPhraseParser(v.Text, 0)
	node := SpecializedNode{Kind: NameText(p.text())}
	p.next()
	p.want('(')
	p.list(')', func() { node.Fields = append(node.Fields, p.field()) })
	return node
}

// Field returns the value of a field, or the zero Value if the node has none of that name.
func (n SpecializedNode) Field(name string) Value {
	for _, field := range n.Fields {
		if field.Name == name {
			return field.Value
		}
	}
	return Value{}
}

// Int returns the number in a field, or 0.
func (n SpecializedNode) Int(name string) int64 {
	v := n.Field(name)
	if v.Kind != IntLiteral {
		return 0
	}
	number, _ := v.Int()
	return number
}

// Text returns the string in a field, or "".
func (n SpecializedNode) Text(name string) string {
	v := n.Field(name)
	return v.StringText()
}
