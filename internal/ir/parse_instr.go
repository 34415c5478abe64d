package ir

import "slices"

// Instruction = opcode { flag } operands { "," Suffix } .
func (p *parser) instruction() {
	s := p.stmt
	if p.kind != tokWord {
		p.expected("an instruction")
		return
	}
	if s.Op = opByMnemonic[p.text()]; s.Op == Bad {
		p.fail("unknown instruction " + p.describe())
		return
	}
	marksTailCall := s.Op == Call && p.text() != "call"
	if p.next(); marksTailCall {
		p.wantWord("call")
	}
	switch op := s.Op; {
	case op.IsBinary():
		p.keywordsBeforeType(s)
		s.typ = p.operandPair()
	case op.IsCast():
		p.keywordsBeforeType(s)
		p.pushTyped()
		p.wantWord("to")
		s.typ = p.typ()
	case op.IsCall():
		p.call()
	case op.IsTerminator():
		p.terminator()
	case op.IsMemoryOperation():
		p.memoryInstruction()
	case op.IsPad():
		p.pad()
	default:
		p.valueInstruction()
	}
	for p.got(',') {
		p.suffix()
	}
}

// Suffix = "align" Int | AddrSpace | Attachment .
func (p *parser) suffix() {
	switch s := p.stmt; {
	case p.gotWord("align"):
		s.Align = uint32(p.wantInt())
	case s.Op == Alloca && p.isWord("addrspace"):
		s.typ = PointerTo(nil, p.addrSpace())
	case p.kind == tokMetadata && !p.defines:
		p.attachment()
	default:
		p.expected("'align' or a metadata attachment")
	}
}

// gotOperandComma consumes a comma that another operand follows, and leaves one that starts a suffix.
func (p *parser) gotOperandComma() bool {
	if p.kind != ',' {
		return false
	}
	ahead := p.lexer
	ahead.scan()
	isSuffix := ahead.kind == tokMetadata || ahead.text() == "align" || ahead.text() == "addrspace"
	return !isSuffix && p.got(',')
}

// operandPair parses `Type Value "," Value`.
func (p *parser) operandPair() *Type {
	t := p.pushTyped()
	p.want(',')
	p.pushValue(t)
	return t
}

// operands parses count typed operands and returns the type of the first.
func (p *parser) operands(count int) *Type {
	first := p.pushTyped()
	for range count - 1 {
		p.want(',')
		p.pushTyped()
	}
	return first
}

func (p *parser) lastType() *Type { return p.args[len(p.args)-1].Type }

func (p *parser) pushLabel() {
	if !p.isWord("label") {
		p.expected("'label'")
	}
	p.pushTyped()
}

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
	p.pushValue(t)
	p.args[len(p.args)-1].TypeStart = int32(start - p.base)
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
		if p.pushTyped() != LabelType {
			p.want(',')
			p.pushLabel()
			p.want(',')
			p.pushLabel()
		}
	case Switch:
		p.pushTyped()
		p.want(',')
		p.pushLabel()
		for p.want('['); p.kind == tokWord && p.startsType(); p.pushLabel() {
			p.pushTyped()
			p.want(',')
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
	if p.wantWord("unwind"); p.gotWord("to") {
		p.wantWord("caller")
	} else {
		p.pushLabel()
	}
}

func (p *parser) memoryInstruction() {
	s := p.stmt
	if s.Op == Fence {
		p.orderings()
		return
	}
	for s.Op == AtomicRMW && p.kind == tokWord && !p.startsType() && !p.atBoundary() {
		s.Variant = variantOf(p.text())
		p.keyword(s)
	}
	p.keywordsBeforeType(s)
	switch s.Op {
	case Alloca:
		if s.Elem, s.typ = p.typ(), Ptr; p.gotOperandComma() {
			p.pushTyped()
		}
	case Load:
		s.typ = p.typ()
		p.want(',')
		p.pushTyped()
	case Store:
		p.operands(2)
	case GetElementPtr:
		p.getElementPtr()
	case AtomicRMW:
		p.operands(2)
		s.typ = p.lastType()
	case CmpXchg:
		p.operands(3)
		s.typ = StructOf(false, p.lastType(), I1)
	}
	p.orderings()
}

// GetElementPtr = Type "," TypedValue { "," TypedValue } .
func (p *parser) getElementPtr() {
	s := p.stmt
	s.Elem = p.typ()
	p.want(',')
	s.typ = p.pushTyped()
	for p.gotOperandComma() {
		if index := p.pushTyped(); index.Kind == KindVector {
			s.typ = index.WithScalar(s.typ.Scalar())
		}
	}
	if s.typ.Kind == KindPointer && s.typ.Elem != nil {
		s.typ = nil
	}
}

// Orderings = [ "syncscope" "(" String ")" | "singlethread" ] { ordering } .
func (p *parser) orderings() {
	for p.kind == tokWord {
		switch p.text() {
		case "syncscope", "singlethread", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst":
			p.keyword(p.stmt)
		default:
			return
		}
	}
}

func (p *parser) valueInstruction() {
	s := p.stmt
	if s.Op == ICmp || s.Op == FCmp {
		p.predicate()
	}
	p.keywordsBeforeType(s)
	switch s.Op {
	case ICmp, FCmp:
		s.typ = p.operandPair().WithScalar(I1)
	case FNeg, Freeze:
		s.typ = p.pushTyped()
	case Select:
		p.operands(3)
		s.typ = p.args[1].Type
	case Phi:
		s.typ = p.typ()
		for more := p.kind == '['; more; more = p.gotOperandComma() {
			p.want('[')
			p.pushValue(s.typ)
			p.want(',')
			p.pushValue(LabelType)
			p.want(']')
		}
		if len(p.args) == 0 {
			p.expected("'['")
		}
	case ExtractElement:
		s.typ = p.operands(2).Scalar()
	case InsertElement:
		s.typ = p.operands(3)
	case ShuffleVector:
		scalar := p.operands(3).Scalar()
		s.typ = p.lastType().WithScalar(scalar)
	case ExtractValue:
		p.pushTyped()
		s.typ = nil
		p.indices()
	case InsertValue:
		s.typ = p.operands(2)
		p.indices()
	case VAArg:
		p.pushTyped()
		p.want(',')
		s.typ = p.typ()
	}
}

// Predicate = { flag } predicate .
func (p *parser) predicate() {
	s, allowed := p.stmt, Predicates(p.stmt.Op)
	for p.kind == tokWord && !p.startsType() && !p.atBoundary() {
		if word := p.text(); slices.Contains(allowed, word) {
			s.Variant = variantOf(word)
		}
		p.keyword(s)
	}
	if s.Variant == 0 {
		p.expected("a predicate such as '" + allowed[1] + "'")
	}
}

// Indices = "," Int { "," Int } .
func (p *parser) indices() {
	p.want(',')
	for more := true; more; more = p.gotOperandComma() {
		if p.kind != tokInt {
			p.expected("an index")
		}
		p.pushValue(I32)
	}
}

// Pad = Type [ "cleanup" ] { ( "catch" | "filter" ) TypedValue } | "within" Value "[" TypedValues "]" .
func (p *parser) pad() {
	s := p.stmt
	if s.Op == LandingPad {
		s.typ = p.typ()
		for p.gotWord("cleanup"); p.gotWord("catch") || p.gotWord("filter"); {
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
