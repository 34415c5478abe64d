package ir

// Statement = Label | Instruction | "}" | TypeDef | GlobalVar | Function | AttrGroup | Metadata | Directive .
func (p *parser) statementBody() {
	s := p.stmt
	switch p.kind {
	case tokLabel:
		s.Op, s.typ, s.NameSpan = Label, LabelType, p.tokenSpan()
		s.NameSpan.End--
		s.Name = canonicalName("%" + p.src[p.start:p.end-1])
		p.next()
	case '}':
		s.Op = End
		p.next()
	case tokLocal:
		p.localDefinition()
	case tokGlobal:
		p.definition(GlobalVar)
		p.global()
	case tokMetadata:
		p.definition(Metadata)
		if p.gotWord("distinct"); p.kind != '!' && p.kind != tokMetadata {
			p.expected("a metadata node")
		}
		p.pushMetadata()
	case tokComdat:
		p.definition(ComdatDef)
		p.wantWord("comdat")
		if p.startsLine || !p.got(tokWord) {
			p.expected("a selection kind")
		}
	case tokSummary:
		p.definition(Directive)
		if p.got(tokLabel); !p.got(tokInt) {
			p.skipParenthesized()
		}
	case tokRecord:
		s.Op = DebugRecord
		p.next()
		p.want('(')
		p.list(')', func() { p.metadataOperand() })
	case tokWord:
		p.keywordStatement()
	default:
		p.expected("an instruction or a definition")
	}
}

// definition consumes `name =`. A stray name is left to the function that it stands in.
func (p *parser) definition(op Op) {
	if p.defines {
		p.stmt.Op = op
	}
	p.defineName(p.stmt)
	p.want('=')
	if p.failure == nil {
		p.stmt.Op = op
	} else if p.stmt.Op == Bad {
		p.stmt.Name = ""
	}
}

// LocalDefinition = LocalName "=" ( "type" ( "opaque" | Type ) | Instruction ) .
func (p *parser) localDefinition() {
	s := p.stmt
	p.defineName(s)
	p.want('=')
	if p.gotWord("type") {
		if s.Op, s.Elem = TypeDef, Opaque; !p.gotWord("opaque") {
			s.Elem = p.typ()
		}
		return
	}
	afterEquals, prevEnd := p.lexer, p.prevEnd
	if p.instruction(); p.failure != nil || s.typ != Void {
		return
	}
	if afterEquals.startsLine { // "%x =" was left unfinished, and the next line is a statement of its own
		p.lexer, p.prevEnd, s.Op = afterEquals, prevEnd, Bad
		p.expected("an instruction")
	} else {
		p.failAt(s.NameSpan, "this "+s.Op.String()+" has no result to name")
	}
}

func (p *parser) keywordStatement() {
	s := p.stmt
	switch word := p.text(); word {
	case "define":
		p.function(Define)
	case "declare":
		p.function(Declare)
	case "global", "constant", "internal", "private", "external": // LLVM 3.7 lets a global go without a name
		s.Op = GlobalVar
		p.global()
	case "attributes":
		p.attributeGroup()
	case "target", "source_filename":
		s.Op = Directive
		if p.gotWord("target") && !p.isWord("triple") && !p.isWord("datalayout") {
			p.expected("'triple' or 'datalayout'")
			return
		}
		p.defineName(s)
		p.want('=')
		p.args = append(p.args, Value{Kind: String, Type: MetadataType, Text: p.text(), Span: p.tokenSpan(), TypeStart: p.tokenSpan().Start})
		p.wantString()
	case "module":
		s.Op = Directive
		p.next()
		p.wantWord("asm")
		p.wantString()
	case "uselistorder", "uselistorder_bb":
		s.Op = DebugRecord // like one, it stands anywhere and does nothing
		for p.next(); p.kind > tokInvalid && !p.startsLine; {
			p.next()
		}
	default:
		p.instruction()
	}
}

// GlobalVar = { keyword } ( "global" | "constant" ) Type [ Value ] { "," Property } { Attribute } .
// Alias     = { keyword } ( "alias" | "ifunc" ) Type [ "," ] TypedValue .
func (p *parser) global() {
	s, space := p.stmt, 0
	for !p.isWord("global") && !p.isWord("constant") && !p.isWord("alias") && !p.isWord("ifunc") {
		switch {
		case p.isWord("addrspace"):
			space = p.addrSpace()
		case p.kind != tokWord || p.atBoundary() || p.startsType():
			p.expected("'global' or 'constant'")
			return
		default:
			p.keyword(s)
		}
	}
	kind := p.text()
	p.next()
	if kind == "alias" || kind == "ifunc" {
		p.aliasee()
	} else if s.Elem, s.typ = p.typ(), PointerTo(nil, space); s.Flags&external == 0 {
		p.pushValue(s.Elem)
	}
	if kind == "constant" {
		s.Flags |= Constant
	}
	for p.got(',') {
		if !p.property() {
			p.expected("a property such as 'align'")
		}
	}
	p.properties()
}

// aliasee reads up to two types before the value: LLVM 3.7 writes one fewer, and a constant expression needs none.
func (p *parser) aliasee() {
	p.stmt.Op, p.stmt.typ = Alias, Unknown
	for more := true; more && (p.kind != tokWord || !p.startsValue()); more = p.got(',') {
		p.typ()
	}
	p.pushValue(Unknown)
}

// Function = ( "define" | "declare" ) { keyword } Type GlobalName "(" Params ")" { Property } [ "{" ] .
func (p *parser) function(op Op) {
	s := p.stmt
	s.Op = op
	for p.next(); p.kind == tokMetadata && !p.defines; {
		p.attachment()
	}
	p.keywordsBeforeType(s)
	result := p.typ()
	if p.kind != tokGlobal || p.defines {
		p.expected("a function name")
		return
	}
	p.defineName(s)
	var types []*Type
	variadic := false
	p.want('(')
	p.list(')', func() {
		if variadic = p.got(tokEllipsis); !variadic {
			types = append(types, p.param().typ)
		}
	})
	s.Elem, s.typ = FunctionOf(result, types, variadic), Unknown
	if p.properties(); op == Define {
		p.want('{')
	}
}

// Param = Type { Attribute } [ LocalName ] .
func (p *parser) param() *Stmt {
	start := p.start
	param := &Stmt{Op: Param, typ: p.typ()}
	p.keywordsBeforeValue(param)
	if p.kind == tokLocal && !p.defines {
		p.defineName(param)
	}
	param.Span = p.spanFrom(start)
	p.header().params = append(p.header().params, param)
	return param
}

// AttrGroup = "attributes" "#" Int "=" "{" { Attribute } "}" .
func (p *parser) attributeGroup() {
	p.stmt.Op = AttrGroup
	if p.next(); p.kind != tokAttrGroup {
		p.expected("a group number such as #0")
		return
	}
	p.defineName(p.stmt)
	p.want('=')
	p.want('{')
	p.properties()
	p.want('}')
}
