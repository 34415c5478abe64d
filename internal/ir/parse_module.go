package ir

// Statement = Label | Instruction | "}" | TypeDef | GlobalVar | Function | AttrGroup | Metadata | Directive .
func (p *parser) statementBody() {
	s := p.stmt
	switch p.kind {
	case tokLabel:
		s.Op, s.typ = Label, LabelType
		s.NameSpan = p.tokenSpan()
		s.NameSpan.End-- // the colon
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
		p.gotWord("distinct")
		if p.kind != '!' && p.kind != tokMetadata {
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
		p.got(tokLabel)
		if !p.got(tokInt) {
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
		s.Op = TypeDef
		s.Elem = Opaque
		if !p.gotWord("opaque") {
			s.Elem = p.typ()
		}
		return
	}
	afterEquals, prevEnd := p.lexer, p.prevEnd
	p.instruction()
	if p.failure != nil || s.typ != Void {
		return
	}
	if afterEquals.startsLine { // "%x =" was left unfinished, and the next line is a statement of its own
		p.lexer, p.prevEnd = afterEquals, prevEnd
		s.Op = Bad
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
		v := Value{Kind: String, Type: MetadataType, Text: p.text(), Span: p.tokenSpan()}
		v.TypeStart = v.Span.Start
		p.args = append(p.args, v)
		p.wantString()
	case "module":
		s.Op = Directive
		p.next()
		p.wantWord("asm")
		p.wantString()
	case "uselistorder", "uselistorder_bb":
		s.Op = DebugRecord // like one, it stands anywhere and does nothing
		p.next()
		for p.hasToken() && !p.startsLine {
			p.next()
		}
	default:
		p.instruction()
	}
}

// GlobalVar = { keyword } ( "global" | "constant" ) Type [ Value ] { "," Property } { Attribute } .
// Alias     = { keyword } ( "alias" | "ifunc" ) Type [ "," ] TypedValue .
func (p *parser) global() {
	s := p.stmt
	space := 0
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
	} else {
		p.variable(space)
	}
	if kind == "constant" {
		s.Flags |= Constant
	}
	for p.got(',') {
		if !p.gotProperty() {
			p.expected("a property such as 'align'")
		}
	}
	p.properties()
}

func (p *parser) variable(addrSpace int) {
	s := p.stmt
	s.Elem = p.typ()
	s.typ = PointerTo(nil, addrSpace)
	if s.Flags&external == 0 {
		p.pushValue(s.Elem)
	}
}

// aliasee reads up to two types before the value: LLVM 3.7 writes one fewer, and a constant expression needs none.
func (p *parser) aliasee() {
	p.stmt.Op, p.stmt.typ = Alias, Unknown
	for p.kind != tokWord || !p.startsValue() {
		p.typ()
		if !p.got(',') {
			break
		}
	}
	p.pushValue(Unknown)
}

// Function = ( "define" | "declare" ) { keyword } Type GlobalName "(" Params ")" { Property } [ "{" ] .
func (p *parser) function(op Op) {
	s := p.stmt
	s.Op = op
	p.next()
	for p.kind == tokMetadata && !p.defines {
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
		variadic = p.got(tokEllipsis)
		if !variadic {
			types = append(types, p.param().typ)
		}
	})
	s.Elem = FunctionOf(result, types, variadic)
	s.typ = Unknown
	p.properties()
	if op == Define {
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
	p.next()
	if p.kind != tokAttrGroup {
		p.expected("a group number such as #0")
		return
	}
	p.defineName(p.stmt)
	p.want('=')
	p.want('{')
	p.properties()
	p.want('}')
}
