package layout

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// A CBuffer is an entry of !hlsl.cbs: Clang makes a global for the handle, and one for each member.
type CBuffer struct {
	Handle  string // the global that holds the handle
	Type    *Type  // a struct whose fields are named after their globals
	Members []Global
}

// A Global is the global that stands for one member of a cbuffer.
type Global struct {
	Name  string // with its sigil
	Index int    // among the fields
	Field
}

// CBuffers reads !hlsl.cbs. Each entry is the handle's global, then a global or null for each field.
//
//	!0 = !{ptr @Frame.cb, ptr addrspace(2) @tint, null, ptr addrspace(2) @gain}
func (ts *Types) CBuffers() (buffers []CBuffer) {
	for _, entry := range ts.module.Node("!hlsl.cbs") {
		globals := ts.module.Tuple(&entry)
		if len(globals) == 0 {
			continue
		}
		handle := ts.module.Lookup(globals[0].Global())
		if handle != nil && handle.Op == ir.GlobalVar && len(handle.Elem.Fields) == 1 {
			buffers = append(buffers, ts.cbuffer(handle, globals[1:]))
		}
	}
	return buffers
}

func (ts *Types) cbuffer(handle *ir.Stmt, globals []ir.Value) CBuffer {
	named := *ts.Of(handle.Elem.Fields[0])
	named.Fields = slices.Clone(named.Fields)
	buffer := CBuffer{Handle: handle.Name, Type: &named}
	for i := range min(len(globals), len(named.Fields)) {
		if name := globals[i].Global(); name != "" {
			named.Fields[i].Name = ir.NameText(name)
			buffer.Members = append(buffer.Members, Global{name, i, named.Fields[i]})
		}
	}
	return buffer
}
