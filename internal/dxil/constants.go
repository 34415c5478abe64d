package dxil

import "dxil-lsp/internal/ir"

// A ResBind is the range operand of createHandleFromBinding:
//
//	%dx.types.ResBind { i32 3, i32 6, i32 0, i8 1 } ; u3-u6, space0
type ResBind struct {
	Class Class
	Binding
}

// ReadResBind decodes a constant. It fails for any other value, an unknown class, and a range that runs backwards.
func ReadResBind(v *ir.Value) (ResBind, bool) {
	var lower, upper, space, class uint32
	ok := readWords(v, &lower, &upper, &space, &class)
	bind := ResBind{Class(class), Binding{Space: space, Lower: lower, Size: upper - lower + 1}}
	if upper == MaxRegister {
		bind.Size = Unbounded
	}
	return bind, ok && class < uint32(ClassCount) && lower <= upper
}

// Fields returns the members of the constant, in order.
func (b ResBind) Fields() []Field {
	return []Field{
		wordField("lower bound", b.Lower),
		wordField("upper bound", uint32(b.Upper())),
		wordField("space", b.Space),
		{Name: "class", Type: ir.I8, Int: int64(b.Class), Meaning: b.Class.String()},
	}
}

// ReadProperties decodes the properties operand of annotateHandle, which may be nil:
//
//	%dx.types.ResourceProperties { i32 4108, i32 4 } ; RWStructuredBuffer<stride=4>
func ReadProperties(v *ir.Value) (Properties, bool) {
	var first, second uint32
	ok := readWords(v, &first, &second)
	return DecodeProperties(first, second), ok
}

// ConstantFields returns the members of the %dx.types.ResourceProperties constant, in order.
func (p Properties) ConstantFields() []Field {
	first, second := p.Words()
	return []Field{wordField("kind and flags", first), wordField("element", second)}
}

// readWords reads a struct of exactly that many integer constants.
func readWords(v *ir.Value, words ...*uint32) bool {
	if v == nil {
		return false
	}
	members := v.Elems()
	if len(members) != len(words) {
		return v.Kind == ir.Zero
	}
	for i := range members {
		n, isInt := members[i].Uint32()
		if !isInt {
			return false
		}
		*words[i] = n
	}
	return true
}
