package ir

import "strings"

func (c *checker) constant(v *Value) {
	t := c.m.Underlying(v.Type)
	fits := true
	switch v.Kind {
	case IntLiteral:
		fits = t.Kind == KindInt || t.Kind == KindOther && t.Bits > 0
	case FloatLiteral:
		fits = t.Kind == KindFloat
	case GlobalName:
		fits = t.Kind == KindPointer
	case Zero:
		fits = v.Text != "null" || t.Kind == KindPointer || t.Kind == KindTarget
	case String:
		if t != MetadataType && t.Kind == KindArray && t.Len != int64(len(v.StringText())) {
			c.mismatch(v, "the string has %d bytes, but its type is %s", len(v.StringText()), t)
		}
	case Aggregate:
		c.aggregate(v, t)
	}
	if !fits && t != Unknown {
		c.mismatch(v, "%s is not a value of type %s", v.Text, v.Type)
	}
}

func (c *checker) aggregate(v *Value, t *Type) {
	elems := v.Elems()
	typed := t != MetadataType && t != Unknown
	if want := t.Len + int64(len(t.Fields)); typed && want != int64(len(elems)) {
		c.mismatch(v, "%s needs %d elements, but %d are given", v.Type, want, len(elems))
		return
	}
	for i := range elems {
		c.constant(&elems[i])
		if typed {
			c.require(&elems[i], c.m.Member(t, int64(i)), "this element")
		}
	}
}

func (c *checker) require(v *Value, want *Type, role string) {
	if !c.m.Compatible(v.Type, want) {
		c.mismatch(v, "%s must have type %s, not %s", role, want, v.Type)
	}
}

func (c *checker) requireKind(v *Value, kind TypeKind, description string) {
	if t := v.Type.Scalar(); t.Kind != kind && t.Kind != KindNamed {
		c.mismatch(v, "%s needs %s here, not %s", c.s.Op, description, v.Type)
	}
}

func (c *checker) instruction() {
	args := c.s.Args
	switch op := c.s.Op; {
	case op.IsCast():
		c.cast()
	case op.IsFloatArithmetic() || op == FCmp:
		c.requireKind(&args[0], KindFloat, "a floating-point type")
	case op.IsIntArithmetic():
		c.requireKind(&args[0], KindInt, "an integer type")
	case op.IsMemoryAccess() || op == GetElementPtr:
		c.requireKind(c.s.Pointer(), KindPointer, "a pointer")
	case op == Br && args[0].Type != LabelType:
		c.require(&args[0], I1, "the condition")
	case op == Select:
		condition, ifTrue, ifFalse := &args[0], &args[1], &args[2]
		c.require(condition, condition.Type.WithScalar(I1), "the condition")
		c.require(ifFalse, ifTrue.Type, "the second choice")
	case op == InsertElement:
		vector, element := &args[0], &args[1]
		c.require(element, c.m.Member(vector.Type, 0), "the element")
	case op == InsertValue:
		aggregate, member, indices := &args[0], &args[1], args[2:]
		c.require(member, c.m.memberAt(aggregate.Type, indices), "the member")
	case op == ExtractValue:
		aggregate, index := &args[0], &args[1]
		if c.m.Underlying(aggregate.Type) != Unknown && c.m.Member(aggregate.Type, low64(index.Text, 10)) == Unknown {
			c.mismatch(index, "%s has no member %s", aggregate.Type, index.Text)
		}
	case op == Switch:
		c.cases()
	case op == Phi:
		c.phi()
	case op == Ret:
		c.ret()
	case op == Call:
		c.call()
	}
}

// cases requires different constants, of the type of the value that is switched on.
func (c *checker) cases() {
	const firstCase = 2 // after the value and the default label
	args := c.s.Args
	c.requireKind(&args[0], KindInt, "an integer type")
	isTaken := map[int64]bool{}
	for i := firstCase; i < len(args); i += 2 {
		constant := &args[i]
		c.require(constant, args[0].Type, "this case")
		n, isInt := constant.Int()
		if isInt && isTaken[n] && constant.Type.Bits <= 64 {
			c.invalid(constant.Span, nil, "the switch has the case %d twice; remove one", n)
		}
		isTaken[n] = isTaken[n] || isInt
	}
}

func (c *checker) ret() {
	if c.f.Header.Op != Define {
		return
	}
	if want := c.f.Header.Elem.Elem; len(c.s.Args) > 0 {
		c.require(&c.s.Args[0], want, "the result of "+c.f.Name())
	} else if want != Void {
		c.mismatch(&Value{TypeStart: c.s.Span.Start, Span: c.s.Span}, "%s must return %s", c.f.Name(), want)
	}
}

func isIntegerIntrinsic(function string) bool {
	name, isIntrinsic := strings.CutPrefix(function, "@llvm.")
	name, _, _ = strings.Cut(name, ".")
	switch name {
	case "abs", "bitreverse", "bswap", "ctlz", "ctpop", "cttz", "fshl", "fshr", "smax", "smin", "umax", "umin",
		"sadd", "uadd", "ssub", "usub":
		return isIntrinsic
	}
	return false
}

// call compares a call with its callee. With opaque pointers they may differ, except for intrinsics.
func (c *checker) call() {
	name := c.s.Callee()
	if result := c.s.typ.Scalar(); result.Kind == KindFloat && isIntegerIntrinsic(name) {
		c.mismatch(&c.s.Args[0], "%s works on integers, not on %s", name, c.s.typ)
	}
	if !c.m.TypedPointers && !strings.HasPrefix(name, "@llvm.") {
		return
	}
	callee := c.m.Lookup(name)
	if callee == nil || callee.IsBorrowed() || callee.Op != Declare && callee.Op != Define {
		return
	}
	want, args := callee.Elem, c.s.CallArgs()
	switch {
	case len(args) < len(want.Fields) || len(args) > len(want.Fields) && !want.Variadic:
		c.mismatch(&c.s.Args[0], "%s is declared with %d parameters, but is given %d arguments",
			name, len(want.Fields), len(args))
	case !c.m.Compatible(c.s.typ, want.Elem):
		c.mismatch(&c.s.Args[0], "%s is declared to return %s, not %s", name, want.Elem, c.s.typ)
	default:
		for i, t := range want.Fields {
			c.require(&args[i], t, "this argument")
		}
	}
}
