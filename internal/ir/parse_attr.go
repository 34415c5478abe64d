package ir

import "strings"

// Keywords, flags and attributes are read by their shape alone: a word that a newer LLVM adds is no error.

// Keyword = word [ "(" ... ")" ] | ( "align" | "cc" ) Int .
func (p *parser) keyword(s *Stmt) {
	word := p.text()
	s.Flags |= flagOf(word)
	p.next()
	switch word {
	case "align", "cc":
		if p.kind == tokInt {
			p.next()
			return
		}
	case "byval", "sret", "byref", "inalloca", "preallocated", "elementtype":
		var t *Type // LLVM 3.7 writes none
		if p.got('(') {
			t = p.typ()
			p.want(')')
		}
		if s.Op == Param {
			s.Elem = t
		}
		return
	}
	if p.kind == '(' {
		p.skipParenthesized()
	}
}

func (p *parser) keywordsBeforeType(s *Stmt) {
	p.keywordsUntil(s, (*parser).startsType)
}

func (p *parser) keywordsBeforeValue(s *Stmt) {
	p.keywordsUntil(s, (*parser).startsValue)
}

func (p *parser) keywordsUntil(s *Stmt, stops func(*parser) bool) {
	for {
		switch {
		case p.kind == tokString:
			p.stringAttribute()
		case p.kind == tokWord && !stops(p) && !p.atBoundary():
			p.keyword(s)
		default:
			return
		}
	}
}

// StringAttribute = String [ "=" String ] .
func (p *parser) stringAttribute() Attr {
	attr := Attr{Key: p.wantString()}
	if p.got('=') {
		attr.Value = p.wantString()
	}
	return attr
}

// properties parses what follows the parameters of a function or the arguments of a call.
// A word that starts a line is more likely a statement being typed, unless a brace has yet to come.
func (p *parser) properties() {
	bracePending := p.stmt.Op == Define || p.stmt.Op == AttrGroup
	for {
		mayBeStatement := p.kind == tokWord && p.startsLine && !isCommonAttribute(p.text())
		if mayBeStatement && !bracePending || !p.gotProperty() {
			return
		}
	}
}

// noteImplicitComdat records that "comdat", with no name after it, means the comdat that is named like the global.
func (p *parser) noteImplicitComdat() {
	if !p.isWord("comdat") || !strings.HasPrefix(p.stmt.Name, "@") {
		return
	}
	ahead := p.lexer
	ahead.scan()
	if ahead.kind != '(' {
		p.refs = append(p.refs, Ref{Name: "$" + p.stmt.Name[1:], Span: p.tokenSpan(), Form: ImplicitComdat})
	}
}

func isCommonAttribute(word string) bool {
	switch word {
	case "nounwind", "readnone", "readonly", "memory", "convergent", "noinline", "alwaysinline", "noreturn",
		"willreturn", "nocallback", "nofree", "nosync", "speculatable", "unnamed_addr", "local_unnamed_addr":
		return true
	}
	return false
}

// Property = "#" Int | StringAttribute | Attachment | ( "prefix" | "prologue" | "personality" ) TypedValue
//
//	| "align" Int | Keyword [ "=" Int ] .
func (p *parser) gotProperty() bool {
	s := p.stmt
	var attr Attr
	switch {
	case p.kind == tokAttrGroup:
		attr.Key = p.text()
		p.noteRef()
		p.next()
	case p.kind == tokString:
		attr = p.stringAttribute()
	case p.kind == tokMetadata && !p.defines && !s.Op.IsInstruction():
		p.attachment()
		return true
	case p.kind != tokWord || p.startsStatement() || p.isWord("to") && s.Op != Call:
		return false
	case p.gotWord("prefix") || p.gotWord("prologue") || p.gotWord("personality"):
		p.noteName(p.typedValue())
		return true
	case s.Op == GlobalVar && p.gotWord("align"):
		s.Align = uint32(p.wantInt())
		return true
	default:
		attr.Key = p.text()
		p.noteImplicitComdat()
		p.keyword(s)
		if p.got('=') {
			p.wantInt()
		} else if s.Op == GlobalVar || s.Op == Alias {
			p.got(tokString) // section "name"
		}
	}
	if !s.Op.IsInstruction() {
		p.header().attrs = append(p.header().attrs, attr)
	}
	return true
}
