package ir

// cast applies LLVM's CastInst::castIsValid, where both types are plain enough to tell.
func (c *checker) cast() {
	operand := &c.s.Args[0]
	from, to := operand.Type, c.s.typ
	hasAggregate := c.isAggregate(from) || c.isAggregate(to)
	if hasAggregate || isPlain(from) && isPlain(to) && !canCast(c.s.Op, from, to) {
		c.mismatch(operand, "%s cannot turn %s into %s", c.s.Op, from, to)
	}
}

func (c *checker) isAggregate(t *Type) bool {
	kind := c.m.Underlying(t).Kind
	return kind == KindStruct || kind == KindArray
}

func isPlain(t *Type) bool { return isNumeric(t) || t.Scalar().Kind == KindPointer }

func isNumeric(t *Type) bool { return t.Scalar().Kind == KindInt || t.Scalar().Kind == KindFloat }

func canCast(op Op, from, to *Type) bool {
	a, b := from.Scalar(), to.Scalar()
	if op == BitCast {
		return a.Kind == KindPointer == (b.Kind == KindPointer) && a.Bits*from.Lanes() == b.Bits*to.Lanes()
	}
	converts := func(fromKind, toKind TypeKind) bool {
		return a.Kind == fromKind && b.Kind == toKind && from.Len == to.Len
	}
	switch op {
	case Trunc:
		return converts(KindInt, KindInt) && a.Bits > b.Bits
	case ZExt, SExt:
		return converts(KindInt, KindInt) && a.Bits < b.Bits
	case FPTrunc:
		return converts(KindFloat, KindFloat) && a.Bits > b.Bits
	case FPExt:
		return converts(KindFloat, KindFloat) && a.Bits < b.Bits
	case FPToUI, FPToSI:
		return converts(KindFloat, KindInt)
	case UIToFP, SIToFP:
		return converts(KindInt, KindFloat)
	case PtrToInt, PtrToAddr:
		return converts(KindPointer, KindInt)
	case IntToPtr:
		return converts(KindInt, KindPointer)
	}
	return converts(KindPointer, KindPointer)
}
