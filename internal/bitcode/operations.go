package bitcode

// The keywords that instructions and constant expressions encode as numbers.
var (
	integerOpcodes = []string{
		"add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor",
	}
	floatOpcodes = []string{0: "fadd", 1: "fsub", 2: "fmul", 4: "fdiv", 6: "frem"}
	castOpcodes  = []string{
		"trunc", "zext", "sext", "fptoui", "fptosi", "uitofp", "sitofp", "fptrunc", "fpext", "ptrtoint", "inttoptr",
		"bitcast", "addrspacecast",
	}
	predicates = []string{
		" false", " oeq", " ogt", " oge", " olt", " ole", " one", " ord",
		" uno", " ueq", " ugt", " uge", " ult", " ule", " une", " true",
		32: " eq", " ne", " ugt", " uge", " ult", " ule", " sgt", " sge", " slt", " sle",
	}
	wrapFlags     = []string{" nuw", " nsw"}
	exactFlags    = []string{" exact"}
	fastMathFlags = []string{" fast", " nnan", " ninf", " nsz", " arcp"}
)

// keyword looks a code up in a list that may have gaps.
func (d *decoder) keyword(what string, list []string, code uint64) string {
	word := lookup(d.stream, what, list, code)
	if word == "" {
		d.failf("%s %d does not exist", what, code)
	}
	return word
}

// flagKeywords joins the keywords of the bits that are set.
func flagKeywords(keywords []string, flags uint64) (text string) {
	for bit, keyword := range keywords {
		if flags>>bit&1 != 0 {
			text += keyword
		}
	}
	return text
}

func fastMathKeywords(flags uint64) string {
	const fast = 1 // which implies the others
	if flags&fast != 0 {
		flags = fast
	}
	return flagKeywords(fastMathFlags, flags)
}

func keywordIf(condition bool, keyword string) string {
	if condition {
		return keyword
	}
	return ""
}

func (d *decoder) binaryOperation(code, flags uint64, t *Type, operands []*Value) Operation {
	operation := Operation{Form: BinaryForm, Operands: operands}
	if t.scalar().Kind == FloatType {
		operation.Opcode = d.keyword("floating-point operator", floatOpcodes, code)
		operation.Keywords = fastMathKeywords(flags)
		return operation
	}
	operation.Opcode = d.keyword("integer operator", integerOpcodes, code)
	switch operation.Opcode {
	case "add", "sub", "mul", "shl":
		operation.Keywords = flagKeywords(wrapFlags, flags)
	case "udiv", "sdiv", "lshr", "ashr":
		operation.Keywords = flagKeywords(exactFlags, flags)
	}
	return operation
}

func (d *decoder) castOperation(code uint64, value *Value) Operation {
	return Operation{Opcode: d.keyword("cast", castOpcodes, code), Form: CastForm, Operands: []*Value{value}}
}

// readComparison reads [predicate, fast-math flags].
func (d *decoder) readComparison(r *record, left, right *Value) Operation {
	predicate := d.keyword("predicate", predicates, r.next())
	comparison := Operation{Opcode: "icmp", Form: BinaryForm, Keywords: predicate, Operands: []*Value{left, right}}
	if left.Type.scalar().Kind == FloatType {
		comparison.Opcode = "fcmp"
		comparison.Keywords = fastMathKeywords(r.optional()) + predicate
	}
	return comparison
}

func (d *decoder) addressOperation(isInbounds bool, operands []*Value) Operation {
	return Operation{
		Opcode:   "getelementptr",
		Keywords: keywordIf(isInbounds, " inbounds"),
		Operands: operands,
		Element:  d.elementOf(operands[0].Type.scalar()),
	}
}

// addressType returns the type of a getelementptr's result.
func (d *decoder) addressType(address *Operation) *Type {
	base, indices := address.Operands[0].Type, address.Operands[1:]
	t := address.Element
	for _, index := range indices[min(1, len(indices)):] {
		t = d.memberOf(t, index.Bits)
	}
	return pointerTo(t, base.scalar().AddressSpace).shapedLike(base)
}
