package dxil

import "dxil-lsp/internal/ir"

// A Field is one operand of a metadata tuple or of a constant struct, ready to be written or explained.
type Field struct {
	Name    string
	Kind    FieldKind
	Type    *ir.Type // of an IntField
	Int     int64    // of an IntField, sign-extended as LLVM prints it; true is 1
	Text    string   // of a TextField
	List    []Field  // of a ListField
	Meaning string   // what the value stands for, where that is not plain
}

// A FieldKind says which parts of a [Field] are valid.
type FieldKind uint8

const (
	IntField    FieldKind = iota
	TextField             // !"name"
	ListField             // a tuple, or null if it is empty
	SymbolField           // a resource's global or an entry's function, which the writer supplies
)

func wordField[T ~uint8 | ~uint32 | ~int](name string, n T) Field {
	return Field{Name: name, Type: ir.I32, Int: int64(int32(n))}
}

func (f Field) meaning(text string) Field {
	f.Meaning = text
	return f
}

// wordAt returns an integer of a tuple, or 0.
func wordAt(tuple []ir.Value, index int) uint32 {
	if index >= len(tuple) {
		return 0
	}
	n, _ := tuple[index].Uint32()
	return n
}

// tagsIn yields the pairs of a list such as !{i32 0, i64 16, i32 4, !7}.
func tagsIn(list []ir.Value) func(func(uint32, *ir.Value) bool) {
	return func(yield func(uint32, *ir.Value) bool) {
		for i := 0; i+1 < len(list); i += 2 {
			tag, isInt := list[i].Uint32()
			if isInt && !yield(tag, &list[i+1]) {
				return
			}
		}
	}
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
