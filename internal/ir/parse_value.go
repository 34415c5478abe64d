package ir

// TypedValue = Type Value .
func (p *parser) typedValue() Value {
	start := p.start
	v := p.value(p.typ())
	v.TypeStart = int32(start - p.base)
	return v
}

// pushTyped parses a typed operand onto the current list and returns its type.
func (p *parser) pushTyped() *Type {
	start := p.start
	t := p.typ()
	p.pushValue(t).TypeStart = int32(start - p.base)
	return t
}

// pushValue parses an operand onto the current list. The result is valid until the next push.
func (p *parser) pushValue(t *Type) *Value {
	kind, isOneToken := p.oneTokenValue()
	if !isOneToken || t == MetadataType {
		v := p.value(t)
		p.args = append(p.args, v)
		return &p.args[len(p.args)-1]
	}
	// Nearly every operand comes this way, and filling it in place is a tenth of parsing faster than copying it.
	p.args = append(p.args, Value{})
	v := &p.args[len(p.args)-1]
	p.fillFromToken(v, kind, t)
	return v
}

// oneTokenValue reports whether the current token is a whole value: a name or an integer.
func (p *parser) oneTokenValue() (ValueKind, bool) {
	switch p.kind {
	case tokLocal:
		return LocalName, !p.defines
	case tokGlobal:
		return GlobalName, !p.defines
	}
	return IntLiteral, p.kind == tokInt
}

func (p *parser) fillFromToken(v *Value, kind ValueKind, t *Type) {
	span := p.tokenSpan()
	v.Kind, v.Type, v.Text = kind, t, canonicalName(p.text())
	v.TypeStart, v.Span = span.Start, span
	p.next()
}

// noteName records a name that is not a direct operand, as in a bundle or in metadata.
func (p *parser) noteName(v Value) {
	if v.isName() {
		p.refs = append(p.refs, v.ref())
	}
}

// Value = Name | Literal | AggregateConstant | ConstantExpression | Metadata .
func (p *parser) value(t *Type) Value {
	start := p.start
	v := Value{Type: t, TypeStart: int32(start - p.base)}
	kind, isOneToken := p.oneTokenValue()
	switch {
	case t == MetadataType:
		v = p.metadataOperand()
	case isOneToken:
		p.fillFromToken(&v, kind, t)
	case p.defines:
		p.expected("a value")
	case p.kind == tokFloat || p.kind == tokWord && isFloatWord(p.text()):
		v.Kind, v.Text = FloatLiteral, p.text()
		p.next()
		if p.kind == '(' { // the payload of a NaN
			p.skipParenthesized()
		}
	case p.kind == tokWord && p.startsValue():
		p.keywordValue(&v)
	case p.kind == '{' || p.kind == '[' || p.kind == '<':
		v.Kind, v.Expr = Aggregate, p.nested(p.aggregate)
	default:
		p.expected("a value")
	}
	v.Span = p.spanFrom(start)
	return v
}

// startsValue reports whether the current word begins a value, and so is no attribute.
func (p *parser) startsValue() bool {
	switch word := p.text(); word {
	case "true", "false", "null", "zeroinitializer", "undef", "poison", "none", "splat", "c",
		"asm", "blockaddress", "dso_local_equivalent", "no_cfi", "ptrauth":
		return true
	default:
		return isFloatWord(word) || opOf(word).startsExpression()
	}
}

func (p *parser) keywordValue(v *Value) {
	word := p.text()
	p.next()
	switch word {
	case "true", "false":
		v.Kind, v.Text = IntLiteral, word
	case "null", "zeroinitializer":
		v.Kind, v.Text = Zero, word
	case "undef", "poison":
		v.Kind, v.Text = Undef, word
	case "none":
	case "c":
		v.Kind, v.Text = String, p.text()
		p.wantString()
	case "splat":
		v.Kind, v.Expr = Splat, p.nested(func(*Stmt) {
			p.want('(')
			p.pushTyped()
			p.want(')')
		})
	case "asm":
		for p.kind == tokWord && !p.atBoundary() {
			p.next()
		}
		p.wantString()
		p.want(',')
		p.wantString()
	case "blockaddress":
		p.blockAddress()
	case "ptrauth":
		p.skipParenthesized()
	case "dso_local_equivalent", "no_cfi":
		p.wantRef(tokGlobal, "a function")
	default:
		v.Kind, v.Expr = Expression, p.nested(func(e *Stmt) { p.expression(e, opOf(word)) })
		v.Expr.typ = v.Type
	}
}

// BlockAddress = "blockaddress" "(" GlobalName "," LocalName ")" .
func (p *parser) blockAddress() {
	p.want('(')
	p.wantRef(tokGlobal, "a function")
	p.want(',')
	p.wantRef(tokLocal, "a label")
	if p.failure == nil {
		label := &p.refs[len(p.refs)-1]
		label.Local, label.Form = true, BlockAddress
	}
	p.want(')')
}

// nested collects the operands that parse pushes into a statement of their own.
func (p *parser) nested(parse func(*Stmt)) *Stmt {
	p.nest()
	mark := len(p.args)
	e := &p.stmts.take(1)[0]
	parse(e)
	e.Args = p.values.clone(p.args[mark:])
	p.args = p.args[:mark]
	for _, v := range e.Args {
		p.noteName(v)
	}
	p.depth--
	return e
}

// AggregateConstant = "{" TypedValues "}" | "<{" TypedValues "}>" | "[" TypedValues "]" | "<" TypedValues ">" .
func (p *parser) aggregate(*Stmt) {
	element := func() { p.pushTyped() }
	switch {
	case p.got('{'):
		p.list('}', element)
	case p.got('['):
		p.list(']', element)
	case p.got('<') && p.got('{'):
		p.list('}', element)
		p.want('>')
	default:
		p.list('>', element)
	}
}

// ConstantExpression = opcode { flag } "(" [ Type "," ] TypedValue { "," TypedValue } [ "to" Type ] ")" .
func (p *parser) expression(e *Stmt, op Op) {
	e.Op = op
	for p.kind == tokWord && !p.atBoundary() && !p.startsType() {
		word := p.text()
		e.Flags |= flagOf(word)
		e.Variant = variantOf(word)
		p.next()
		if word == "inrange" {
			p.skipParenthesized()
		}
	}
	p.want('(')
	if op == GetElementPtr {
		e.Elem = p.typ()
		p.want(',')
	}
	p.pushTyped()
	if op.IsCast() {
		p.wantWord("to")
		p.typ()
	}
	for p.got(',') {
		p.gotWord("inrange")
		if p.kind == tokInt {
			p.pushValue(I32)
		} else {
			p.pushTyped()
		}
	}
	p.want(')')
}
