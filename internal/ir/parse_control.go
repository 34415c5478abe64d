package ir

// Call = { keyword } Type Value "(" Arguments ")" { Attribute } [ "[" Bundles "]" ] [ "to" Labels ] .
func (p *parser) call() {
	s := p.stmt
	p.keywordsBeforeType(s)
	s.typ = p.typ()
	if t := s.typ; t.Kind == KindPointer && t.Elem != nil && t.Elem.Kind == KindFunction && t.Elem.Variadic {
		s.typ = t.Elem // LLVM 3.6 writes the pointer
	}
	if s.typ.Kind == KindFunction {
		s.Elem, s.typ = s.typ, s.typ.Elem
	}
	p.pushValue(Unknown)
	p.want('(')
	p.list(')', p.argument)
	p.properties()
	if p.got('[') {
		p.list(']', p.bundle)
	}
	if s.Op == Call {
		return
	}
	p.wantWord("to")
	p.pushLabel()
	if s.Op == Invoke {
		p.wantWord("unwind")
		p.pushLabel()
	} else {
		p.want('[')
		p.list(']', p.pushLabel)
	}
}

// Argument = Type { Attribute } Value | "..." .
func (p *parser) argument() {
	if p.got(tokEllipsis) {
		return
	}
	start := p.start
	t := p.typ()
	if t != MetadataType {
		p.keywordsBeforeValue(p.stmt)
	}
	p.pushValue(t).TypeStart = int32(start - p.base)
}

// Bundle = String "(" TypedValues ")" .
func (p *parser) bundle() {
	p.wantString()
	p.want('(')
	p.list(')', func() { p.noteName(p.typedValue()) })
}

func (p *parser) terminator() {
	switch s := p.stmt; s.Op {
	case Ret:
		if !p.gotWord("void") {
			p.pushTyped()
		} else if p.kind == '(' { // ret void ()* @f
			p.functionPointerResult()
		}
	case Br:
		isConditional := p.pushTyped() != LabelType
		if isConditional {
			p.want(',')
			p.pushLabel()
			p.want(',')
			p.pushLabel()
		}
	case Switch:
		p.pushTyped()
		p.want(',')
		p.pushLabel()
		p.want('[')
		for p.kind == tokWord && p.startsType() {
			p.pushTyped()
			p.want(',')
			p.pushLabel()
		}
		p.want(']')
	case IndirectBr:
		p.pushTyped()
		p.want(',')
		p.want('[')
		p.list(']', p.pushLabel)
	case Resume:
		p.pushTyped()
	case CatchSwitch:
		s.typ = Token
		p.wantWord("within")
		p.pushValue(Token)
		p.want('[')
		p.list(']', p.pushLabel)
		p.unwindDestination()
	case CatchRet:
		p.wantWord("from")
		p.pushValue(Token)
		p.wantWord("to")
		p.pushLabel()
	case CleanupRet:
		p.wantWord("from")
		p.pushValue(Token)
		p.unwindDestination()
	}
}

func (p *parser) functionPointerResult() {
	p.skipParenthesized()
	for p.got('*') {
	}
	p.pushValue(Unknown)
}

// UnwindDestination = "unwind" ( "to" "caller" | Label ) .
func (p *parser) unwindDestination() {
	p.wantWord("unwind")
	if p.gotWord("to") {
		p.wantWord("caller")
	} else {
		p.pushLabel()
	}
}

// Pad = Type [ "cleanup" ] { ( "catch" | "filter" ) TypedValue } | "within" Value "[" TypedValues "]" .
func (p *parser) pad() {
	s := p.stmt
	if s.Op == LandingPad {
		s.typ = p.typ()
		p.gotWord("cleanup")
		for p.gotWord("catch") || p.gotWord("filter") {
			p.pushTyped()
		}
		return
	}
	s.typ = Token
	p.wantWord("within")
	p.pushValue(Token)
	p.want('[')
	p.list(']', func() { p.pushTyped() })
}
