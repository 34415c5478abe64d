package ir

import "slices"

// Instruction = opcode { flag } operands { "," Suffix } .
func (p *parser) instruction() {
	if p.kind != tokWord {
		p.expected("an instruction")
		return
	}
	if !p.gotRecentBinary() {
		p.operation()
	}
	for p.got(',') {
		p.suffix()
	}
}

// operation parses an instruction without its suffixes.
func (p *parser) operation() {
	s, start, slot := p.stmt, p.start, p.headFor()
	s.Op = opOf(p.text())
	if s.Op == Bad {
		p.fail("unknown instruction " + p.describe())
		return
	}
	marksTailCall := s.Op == Call && p.text() != "call"
	p.next()
	if marksTailCall {
		p.wantWord("call")
	}
	switch op := s.Op; {
	case op.IsBinary():
		p.binary(start, slot)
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
		s.Elem = p.typ()
		s.typ = Ptr
		if p.gotOperandComma() {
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
		index := p.pushTyped()
		if index.Kind == KindVector {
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
		p.pushTyped()
		p.want(',')
		s.typ = p.operands(2)
	case Phi:
		s.typ = p.typ()
		p.incoming()
		for p.gotOperandComma() {
			p.incoming()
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

// Incoming = "[" Value "," LocalName "]" .
func (p *parser) incoming() {
	p.want('[')
	p.pushValue(p.stmt.typ)
	p.want(',')
	p.pushValue(LabelType)
	p.want(']')
}

// Predicate = { flag } predicate .
func (p *parser) predicate() {
	s := p.stmt
	allowed := predicatesOf(s.Op)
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
	for {
		if p.kind != tokInt {
			p.expected("an index")
		}
		p.pushValue(I32)
		if !p.gotOperandComma() {
			return
		}
	}
}
