package server

import (
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// describeMetadata decodes a resource record, an entry point or an entry point's properties.
func (h *hover) describeMetadata(node *ir.Stmt) bool {
	if i := slices.IndexFunc(h.Resources(), func(r *analysis.Resource) bool { return r.Record == node }); i >= 0 {
		h.describeRecord(h.Resources()[i])
		return true
	}
	for _, entry := range h.m.Node("!dx.entryPoints") {
		fields := h.m.Tuple(&entry)
		if len(fields) < 5 || entry.Text != node.Name && fields[4].Text != node.Name {
			continue
		}
		if name := fields[1].StringText(); name == "" {
			h.add("**The library as a whole**")
		} else {
			h.add("**Entry point** %s", code(name))
		}
		h.list(h.entryProperties(h.m.Tuple(&fields[4])))
		return true
	}
	return false
}

var recordFields = [dxil.ClassCount][]string{
	dxil.SRV:     {"kind", "sample count", "tags"},
	dxil.UAV:     {"kind", "globally coherent", "has a counter", "rasterizer-ordered", "tags"},
	dxil.CBV:     {"size in bytes", "tags"},
	dxil.Sampler: {"sampler type", "tags"},
}

func (h *hover) describeRecord(r *analysis.Resource) {
	h.fence("hlsl", r.Declaration())
	h.add("%s record %s%d · %s", r.Class, r.Class.IDPrefix(), r.ID, strings.Join(append([]string{r.Registers()}, r.Traits()...), " · "))
	names := append([]string{"ID", "symbol", "name", "space", "lower bound", "size"}, recordFields[r.Class]...)
	var items []string
	for i, field := range r.Record.Args[0].Elems() {
		if i >= len(names) || names[i] == "symbol" {
			continue
		}
		item := names[i] + ": " + code(r.Record.Source(field.Span))
		switch {
		case names[i] == "kind":
			item += " (" + r.Kind.String() + ")"
		case names[i] == "size" && r.Size == dxil.Unbounded:
			item += " (unbounded)"
		case names[i] == "lower bound" && !r.Bound:
			item += " (left to the linker)"
		case names[i] == "tags" && r.Kind.IsTyped():
			item += " (element type " + code(r.Element.String()) + ")"
		case names[i] == "tags" && r.Kind == dxil.StructuredBuffer:
			item += fmt.Sprintf(" (stride %d)", r.Bytes)
		}
		items = append(items, item)
	}
	h.list(items)
}

func (h *hover) entryProperties(properties []ir.Value) (items []string) {
	for i := 0; i+1 < len(properties); i += 2 {
		tag, _ := properties[i].Uint32()
		v := &properties[i+1]
		n, isInt := v.Int()
		var meaning string
		switch {
		case isInt && tag == dxil.TagShaderFlags:
			meaning = fmt.Sprintf("%#x", uint64(n))
			for _, name := range dxil.ShaderFlags(n).Names() {
				meaning += "\n  - " + name
			}
		case isInt && tag == dxil.TagShaderKind:
			meaning = dxil.Stage(n).String()
		case isInt:
			meaning = fmt.Sprint(n)
		default:
			var parts []string
			for _, element := range h.m.Tuple(v) {
				parts = append(parts, element.Text)
			}
			meaning = code(strings.Join(parts, ", "))
		}
		items = append(items, dxil.EntryTagName(uint8(tag))+": "+meaning)
	}
	return items
}
