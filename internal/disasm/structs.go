package disasm

import (
	"slices"

	"dxil-lsp/internal/bitcode"
)

// A structFinder mirrors LLVM's TypeFinder, whose order of visiting is the order of the struct definitions.
type structFinder struct {
	structs []*bitcode.Type
	seen    map[any]bool // types, constants and metadata
}

// usedStructs returns the identified structs that a module's assembly defines.
func usedStructs(m *bitcode.Module) []*bitcode.Type {
	f := &structFinder{seen: map[any]bool{}}
	for _, v := range m.Variables {
		f.addType(v.Type)
		if v.Initializer != nil {
			f.addValue(v.Initializer)
		}
	}
	for _, function := range m.Functions {
		f.addType(function.Type)
		for _, block := range function.Blocks {
			for _, in := range block.Instructions {
				f.addInstruction(in)
			}
		}
	}
	for _, named := range m.NamedMetadata {
		for _, node := range named.Nodes {
			f.walk(node)
		}
	}
	return f.structs
}

func (f *structFinder) addInstruction(in *bitcode.Instruction) {
	if in.Result != nil {
		f.addType(in.Result.Type)
	}
	for _, operand := range in.Operands {
		f.addValue(operand)
	}
	for _, attachment := range in.Attachments {
		f.walk(attachment.Node)
	}
}

func (f *structFinder) isNew(item any) bool {
	if f.seen[item] {
		return false
	}
	f.seen[item] = true
	return true
}

// addType marks a type as seen when it is queued, not when it is visited, which makes the order not quite depth-first.
func (f *structFinder) addType(root *bitcode.Type) {
	var stack []*bitcode.Type
	push := func(t *bitcode.Type) {
		isComposite := t != nil && (t.Elem != nil || t.Kind == bitcode.StructType)
		if isComposite && f.isNew(t) {
			stack = append(stack, t)
		}
	}
	push(root)
	for len(stack) > 0 {
		t := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if t.IsIdentified {
			f.structs = append(f.structs, t)
		}
		for _, field := range slices.Backward(t.Fields) {
			push(field)
		}
		push(t.Elem)
	}
}

func (f *structFinder) addValue(v *bitcode.Value) {
	if mayHoldStruct(v) {
		f.walk(v)
	}
}

func mayHoldStruct(v *bitcode.Value) bool {
	return v.Kind != bitcode.LocalValue && v.Kind != bitcode.GlobalValue && v.Kind != bitcode.Scalar
}

// walk visits the constants and metadata under either, depth-first.
func (f *structFinder) walk(root any) {
	if f.seen[root] {
		return
	}
	for stack := []any{root}; len(stack) > 0; {
		item := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !f.isNew(item) {
			continue
		}
		switch item := item.(type) {
		case *bitcode.Value:
			stack = f.visitValue(stack, item)
		case *bitcode.Metadata:
			if item.Value != nil {
				stack = append(stack, item.Value)
			}
			stack = pushReversed(stack, item.Operands)
		}
	}
}

func (f *structFinder) visitValue(stack []any, v *bitcode.Value) []any {
	if !mayHoldStruct(v) {
		return stack
	}
	f.addType(v.Type)
	switch v.Kind {
	case bitcode.MetadataValue:
		return append(stack, v.Metadata)
	case bitcode.Expression:
		return pushReversed(stack, v.Operation.Operands)
	}
	return pushReversed(stack, v.Operands)
}

func pushReversed[T any](stack []any, items []*T) []any {
	for _, item := range slices.Backward(items) {
		if item != nil {
			stack = append(stack, item)
		}
	}
	return stack
}
