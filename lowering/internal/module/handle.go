package module

import (
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// A Handles reads back from finished code what its handles are.
type Handles struct {
	byID     map[recordID]*Record
	byRange  map[rangeWords]*Record
	byGlobal map[*ssa.Value]*Record
}

// rangeWords are the fields of a %dx.types.ResBind.
type rangeWords [4]uint32

type recordID struct {
	class dxil.Class
	id    uint32
}

// Handles returns the index of the module's records.
func (m *Module) Handles() *Handles {
	if m.handles == nil {
		m.handles = &Handles{map[recordID]*Record{}, map[rangeWords]*Record{}, map[*ssa.Value]*Record{}}
		for _, r := range m.Records {
			m.handles.byID[recordID{r.Class, r.ID}] = r
			m.handles.byRange[rangeOf(m.RangeOf(r))] = r
			m.handles.byGlobal[r.Global] = r
		}
	}
	return m.handles
}

// PropertiesOf returns what a handle's annotation says, or else its record. Its Kind is invalid if neither exists.
func (h *Handles) PropertiesOf(handle *ssa.Value) dxil.Properties {
	if call := OpCall(handle); call.Role == dxil.Annotates {
		return Annotation(call)
	}
	if r := h.RecordOf(handle); r != nil {
		return r.Properties
	}
	return dxil.Properties{}
}

// RecordOf returns the record from which a handle is created, or nil.
func (h *Handles) RecordOf(handle *ssa.Value) *Record {
	call := creationOf(handle)
	switch call.Role {
	case dxil.IndexesRecord:
		return h.byID[recordID{dxil.Class(call.Operand("class").Int), uint32(call.Operand("rangeID").Int)}]
	case dxil.IndexesRange:
		return h.byRange[rangeOf(call.Operand("range"))]
	case dxil.WrapsGlobal:
		if load := call.Operand("global"); load.Is(ir.Load) {
			return h.byGlobal[baseOf(load.Pointer())]
		}
	}
	return nil
}

// creationOf returns the operation that makes a handle, looking through an annotation.
func creationOf(handle *ssa.Value) Call {
	call := OpCall(handle)
	if call.Role == dxil.Annotates {
		return OpCall(call.Operand("handle"))
	}
	return call
}

func baseOf(pointer *ssa.Value) *ssa.Value {
	if pointer.Op == ir.GetElementPtr {
		return pointer.Args[0]
	}
	return pointer
}

// wordOf returns a field of a constant struct.
func wordOf(constant *ssa.Value, index int) uint32 {
	if constant.Kind != ssa.Composite || index >= len(constant.Args) {
		return 0
	}
	return uint32(constant.Args[index].Int)
}

// Annotation decodes the properties of an annotateHandle call.
func Annotation(call Call) dxil.Properties {
	words := call.Operand("properties")
	return dxil.DecodeProperties(wordOf(words, 0), wordOf(words, 1))
}

// RangeOf returns the operand of createHandleFromBinding that stands for a record.
func (m *Module) RangeOf(r *Record) *ssa.Value {
	return m.Constant("ResBind", dxil.ResBind{Class: r.Class, Binding: r.Binding}.Fields())
}

func rangeOf(constant *ssa.Value) (words rangeWords) {
	for i := range words {
		words[i] = wordOf(constant, i)
	}
	return words
}

// IsFixedResourceElement reports whether v is the address of one element of a library's resource array.
func IsFixedResourceElement(v *ssa.Value) bool {
	if !v.Is(ir.GetElementPtr) || v.Args[len(v.Args)-1].Kind != ssa.Int {
		return false
	}
	array := v.Args[0]
	return array.Kind == ssa.Global && len(array.Args) == 0 && array.Type.Elem != nil
}
