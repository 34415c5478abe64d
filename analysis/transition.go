package analysis

import (
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
)

// Printable is [printable.Text].
//
// Deprecated: use that.
func Printable(text string) string { return printable.Text(text) }

// Gaps is [FreeRanges].
//
// Deprecated: use that.
func Gaps(resources []*Resource, class dxil.Class, space uint32) []FreeRange {
	return FreeRanges(resources, class, space)
}

// A Request is what a creation call in LLVM IR asks for.
//
// Deprecated: use [Context].
type Request struct {
	Type    *ir.Type
	Name    string
	Implied bool
	Order   uint32
	dxil.Binding
}

// NewRequest reads the first three operands of a creation call.
func NewRequest(t *ir.Type, name string, implied bool, first, second, size uint32) Request {
	request := Request{Type: t, Name: name, Binding: dxil.Binding{Space: first, Lower: second, Size: dxil.RangeSize(size)}}
	if implied {
		request.Implied, request.Order, request.Space, request.Lower = true, first, second, 0
	}
	return request
}

// ResourceFor returns the resource that a creation call asks for, or nil.
func (a *Result) ResourceFor(q Request) *Resource {
	p, _ := dxil.PropertiesOf(q.Type, a.Module, a.Layout())
	for _, r := range a.Resources() {
		sameOrder := q.Implied && r.Implied && r.Order == q.Order && r.Class == p.Class
		if sameOrder || !q.Implied && !r.Implied && r.Binding == q.Binding && r.Type == q.Type && r.Name == q.Name {
			return r
		}
	}
	return nil
}

// NameIn returns the resource name that a string global holds, or "".
func NameIn(global *ir.Stmt) string {
	if global == nil || global.Op != ir.GlobalVar || len(global.Args) == 0 {
		return ""
	}
	return strings.TrimSuffix(global.Args[0].StringText(), "\x00")
}

// A CBufferMember is a global that Clang makes for one member of a cbuffer.
type CBufferMember struct {
	Global string
	Handle string // the global that holds the cbuffer's handle
	Offset int64
	Type   *ir.Type
}

// CBufferMembers reads !hlsl.cbs: each entry is a handle global, then one global or null for each member that is not padding.
func CBufferMembers(m *ir.Module, layout *ir.Layout) (members []CBufferMember) {
	for _, entry := range m.Node("!hlsl.cbs") {
		globals := m.Tuple(&entry)
		if len(globals) == 0 {
			continue
		}
		handle := m.Lookup(globals[0].Global())
		if handle == nil || handle.Op != ir.GlobalVar || len(handle.Elem.Fields) != 1 {
			continue
		}
		for i, field := range FieldsOf(m, layout, handle.Elem.Fields[0]) {
			if i+1 < len(globals) && globals[i+1].Global() != "" {
				members = append(members, CBufferMember{globals[i+1].Global(), handle.Name, field.Offset, field.Type})
			}
		}
	}
	return members
}

// A Field is a member of a struct.
type Field struct {
	Type   *ir.Type
	Offset int64
}

// FieldsOf returns the members of a struct or dx.Layout, without padding.
func FieldsOf(m *ir.Module, layout *ir.Layout, t *ir.Type) (fields []Field) {
	if dxil.IsLayout(t) {
		for i, field := range m.Underlying(t.Fields[0]).Fields {
			if i+1 < len(t.Ints) {
				fields = append(fields, Field{field, t.Ints[i+1]})
			}
		}
		return fields
	}
	for i, field := range m.Underlying(t).Fields {
		if m.Underlying(t).Kind == ir.KindStruct && !dxil.IsPadding(field) {
			fields = append(fields, Field{field, layout.Offset(t, int64(i))})
		}
	}
	return fields
}
