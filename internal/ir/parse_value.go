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
	v := p.typedValue()
	p.args = append(p.args, v)
	return v.Type
}

func (p *parser) pushValue(t *Type) {
	v := p.value(t)
	p.args = append(p.args, v)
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
	switch {
	case t == MetadataType:
		v = p.metadataOperand()
	case p.defines:
		p.expected("a value")
	case p.kind == tokLocal:
		v.Kind, v.Text = LocalName, canonicalName(p.text())
		p.next()
	case p.kind == tokGlobal:
		v.Kind, v.Text = GlobalName, canonicalName(p.text())
		p.next()
	case p.kind == tokInt:
		v.Kind, v.Text = IntLiteral, p.text()
		p.next()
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
		return isFloatWord(word) || opByMnemonic[word].startsExpression()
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
		v.Kind, v.Expr = Expression, p.nested(func(e *Stmt) { p.expression(e, opByMnemonic[word]) })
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
