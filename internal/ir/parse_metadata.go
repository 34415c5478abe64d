package ir

import "strings"

// Metadata = "!" Int | "!" String | "!" "{" Metadatas "}" | SpecializedNode | "null" | TypedValue .
func (p *parser) metadata() Value {
	start := p.start
	v := Value{Type: MetadataType, TypeStart: int32(start - p.base)}
	switch {
	case p.defines:
		p.expected("metadata")
	case p.kind == tokMetadata && IsNumbered(p.text()):
		v.Kind, v.Text = MetadataName, p.text()
		p.noteRef()
		p.next()
	case p.kind == tokMetadata:
		p.specializedNode()
		v.Text = p.textFrom(start)
	case p.got('!'):
		if p.kind == tokString {
			v.Kind, v.Text = String, p.text()
			p.next()
			break
		}
		v.Kind, v.Expr = Aggregate, p.nested(func(*Stmt) {
			p.want('{')
			p.list('}', p.pushMetadata)
		})
	case p.gotWord("null"):
		v.Kind = Zero
	default:
		return p.typedValue()
	}
	v.Span = p.spanFrom(start)
	return v
}

func (p *parser) pushMetadata() {
	v := p.metadata()
	p.args = append(p.args, v)
}

// metadataOperand parses an operand of type metadata. A value wrapped in it is a mention, and not an operand.
func (p *parser) metadataOperand() Value {
	v := p.mentionedMetadata()
	if v.Type == MetadataType {
		return v
	}
	return Value{Type: MetadataType, TypeStart: v.TypeStart, Span: v.Span}
}

// mentionedMetadata parses metadata that will not be among the statement's Args.
func (p *parser) mentionedMetadata() Value {
	p.nest()
	v := p.metadata()
	p.depth--
	p.noteName(v)
	return v
}

// SpecializedNode = "!" Word "(" [ Field { "," Field } ] ")" .
//
// Fields are read by their shape alone, since every LLVM release adds some.
func (p *parser) specializedNode() {
	p.nest()
	p.next()
	p.want('(')
	p.list(')', func() { p.field() })
	p.depth--
}

// Field = [ label ] ( Metadata | "{" Fields "}" | Scalar { "|" Scalar } ) .
func (p *parser) field() (field Field) {
	if p.kind == tokLabel {
		field.Name = strings.TrimSuffix(p.text(), ":")
		p.next()
	}
	switch {
	case p.kind == tokString || p.kind == tokInt || p.kind == tokWord && !p.startsType() && !p.atBoundary():
		field.Value = p.scalars()
	case p.got('{'):
		p.nest()
		p.list('}', func() { p.field() })
		p.depth--
	default:
		field.Value = p.mentionedMetadata()
	}
	return field
}

func (p *parser) scalars() Value {
	start := p.start
	v := Value{Type: MetadataType}
	switch p.kind {
	case tokInt:
		v.Kind, v.Type = IntLiteral, I64
	case tokString:
		v.Kind = String
	}
	p.next()
	for p.got('|') {
		v.Kind = OtherValue
		if !p.got(tokWord) {
			p.wantInt()
		}
	}
	v.Text = p.textFrom(start)
	return v
}

// Attachment = "!" Word Metadata .
func (p *parser) attachment() {
	p.next()
	if p.kind != tokMetadata && p.kind != '!' {
		p.expected("metadata")
	}
	p.metadata()
}
