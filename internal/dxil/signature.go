package dxil

import (
	"strings"

	"dxil-lsp/internal/ir"
)

// An overload is the type that T, F or I stands for in one call.
type overload struct{ *ir.Type }

// fits reports whether t is a type that a word of the tables allows. The first T, F or I settles the overload.
func (o *overload) fits(word string, t *ir.Type) bool {
	if word == anyType || t == ir.Unknown {
		return true
	}
	scalar := t.Scalar().Kind
	switch word {
	case "T":
		return o.settle(t)
	case "F":
		return scalar == ir.KindFloat && o.settle(t)
	case "I":
		return scalar == ir.KindInt && o.settle(t)
	case "floats":
		return scalar == ir.KindFloat
	case "reals":
		return t.Scalar() == ir.Float || t.Scalar() == ir.Half
	case "ints":
		return scalar == ir.KindInt
	case "ptr":
		return t.Kind == ir.KindPointer
	case "H": // LLVM renames a type that it meets twice: %dx.types.Handle.0
		return IsHandle(t) || t.Kind == ir.KindNamed && strings.HasPrefix(t.Name, Handle.Name)
	case "void", "i1", "i8", "i16", "i32", "i64", "half", "float", "double":
		return t.String() == word
	}
	return t.Kind == ir.KindNamed || t.Kind == ir.KindStruct
}

func isOverload(word string) bool { return word == "T" || word == "F" || word == "I" }

func (o *overload) settle(t *ir.Type) bool {
	if o.Type == nil {
		o.Type = t
	}
	return o.Type == t
}

// describe says what fits a word.
func (o *overload) describe(word string) string {
	switch {
	case isOverload(word) && o.Type != nil:
		return o.String() + ", like the other operands"
	case word == "F" || word == "floats":
		return "a floating-point scalar or vector"
	case word == "I" || word == "ints":
		return "an integer scalar or vector"
	case word == "reals":
		return "a scalar or vector of float or half"
	case word == "H":
		return "a handle"
	case word[0] < 'a':
		return "a %dx.types." + word
	}
	return word
}

// firstMisfit returns the first argument whose type is wrong, or -1. There must be as many as params.
func (params Params) firstMisfit(typeOf func(argument int) *ir.Type, o *overload) int {
	for i := range params {
		if !o.fits(params[i].Type, typeOf(i)) {
			return i
		}
	}
	return -1
}

// Name returns what messages call the callee: "llvm.dx.resource.sample" or "Sample".
func (c Call) Name() string {
	if c.Intrinsic != nil {
		return "llvm." + c.Intrinsic.Name
	}
	return c.Op.Name
}

// arguments returns the operands that Params describes.
func (c Call) arguments() []ir.Value { return c.Stmt.CallArgs()[c.firstPosition()-1:] }

// CheckSignature judges the callee's name, and the number and types of the operands and the result.
// It says nothing of ordinary functions, nor of LLVM's own intrinsics for which DXIL has no operation.
func (c Call) CheckSignature(m *ir.Module) *Violation {
	if !c.IsKnown() {
		return c.checkUnknown()
	}
	if c.Op == nil && !strings.HasPrefix(c.Intrinsic.Name, "dx.") {
		return nil
	}
	args := c.arguments()
	if len(args) != len(c.Params) {
		return violation(InvalidCall, "", "%s takes %s, and this call passes %d; pass (%s)",
			c.Name(), count(len(c.Params), "operand"), len(args), strings.Join(c.Params.Names(), ", "))
	}
	var o overload
	if i := c.Params.firstMisfit(func(i int) *ir.Type { return args[i].Type }, &o); i >= 0 {
		param := c.Params[i]
		return violation(InvalidCall, param.Common, "%s of %s cannot be %s; it must be %s",
			param.Name, c.Name(), args[i].Type, o.describe(param.Type))
	}
	return c.checkResult(m, &o)
}

func (c Call) checkResult(m *ir.Module, o *overload) *Violation {
	result := m.TypeOf(c.Stmt)
	if c.Intrinsic == nil {
		isLanewise := o.Type != nil && o.Kind == ir.KindVector // countbits of a vector gives a vector of i32
		if o.fits(c.Op.Result, result) || isLanewise && o.fits(c.Op.Result, result.Scalar()) {
			return nil
		}
		return c.wrongResult(result, o.describe(c.Op.Result))
	}
	if strings.HasPrefix(c.Intrinsic.Name, rowIntrinsic) {
		return c.checkRow(m.Underlying(result))
	}
	for _, f := range c.Intrinsic.forms {
		if len(f.params) == len(c.Params) && o.fits(f.result, result) {
			return nil
		}
	}
	return c.wrongResult(result, o.describe(c.Intrinsic.forms[0].result))
}

func (c Call) wrongResult(result *ir.Type, wanted string) *Violation {
	return violation(InvalidCall, "", "%s cannot give %s; its result must be %s", c.Name(), result, wanted)
}

// rowIntrinsic is followed by the number of fields in the result.
const rowIntrinsic = "dx.resource.load.cbufferrow."

func (c Call) checkRow(row *ir.Type) *Violation {
	fieldCount := int(c.Intrinsic.Name[len(rowIntrinsic)] - '0')
	bits := 8 * RowSize / fieldCount
	fits := row.Kind == ir.KindStruct && len(row.Fields) == fieldCount
	for _, field := range row.Fields {
		fits = fits && field == row.Fields[0] && field.Bits == bits
	}
	if fits || row == ir.Unknown {
		return nil
	}
	return violation(InvalidCall, "", "%s cannot give %s; a row is %d bytes, so it gives %d fields of %d bits",
		c.Name(), row, RowSize, fieldCount, bits)
}

func (c Call) checkUnknown() *Violation {
	const consequence = "so its operands are not checked; correct it, unless it is newer than this tool"
	function := c.Stmt.Callee()
	if name := IntrinsicName(function); strings.HasPrefix(name, "dx.") {
		return violation(UnknownCallee, "", "llvm.%s is not a known intrinsic, %s", name, consequence)
	}
	if !IsOpName(function) {
		return nil
	}
	code, isConstant := opcodeOf(c.Stmt)
	op := code.Op()
	switch {
	case !isConstant:
		return violation(InvalidCall, "", "%s has no opcode; its first operand must be an integer constant", function)
	case op == nil:
		return violation(UnknownCallee, "", "%d is not a known opcode, %s", code, consequence)
	}
	return violation(InvalidCall, "", "opcode %d is %s, which is called as @dx.op.%s; correct the opcode or the name",
		code, op.Name, op.Class)
}
