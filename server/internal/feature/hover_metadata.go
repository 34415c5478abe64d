package feature

import (
	"fmt"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// describeMetadata decodes a node if it has a meaning to DirectX.
func (h *hover) describeMetadata(node *ir.Stmt) {
	for _, describe := range []func(*ir.Stmt){
		h.describeRecord, h.describeEntry, h.describeElementRecord, h.describeRootNode,
	} {
		describe(node)
		if len(h.paragraphs) > 0 {
			return
		}
	}
}

func (h *hover) describeRecord(node *ir.Stmt) {
	for _, r := range h.Resources() {
		if r.Record != node {
			continue
		}
		h.fence("hlsl", r.Declaration())
		identity := fmt.Sprintf("%s record %s%d", r.Class, r.Class.IDPrefix(), r.ID)
		h.facts(append([]string{identity, r.Registers()}, r.Traits()...)...)
		record := dxil.ReadRecord(h.m, r.Class, node)
		h.listFields(node, record.Fields())
		return
	}
}

// listFields gives each operand of a node as it is written, between its name and its meaning.
func (h *hover) listFields(node *ir.Stmt, fields []dxil.Field) {
	written := h.m.Node(node.Name)
	if len(written) != len(fields) { // the record is cut short, or is written inside another node
		return
	}
	var items []string
	for i, field := range fields {
		if field.Kind == dxil.SymbolField {
			continue
		}
		item := field.Name + ": " + h.code(node.Source(written[i].Span))
		if field.Meaning != "" {
			item += " (" + h.prose(field.Meaning) + ")"
		}
		items = append(items, item)
	}
	h.list(items)
}

// describeEntry decodes an entry point's record, or the list of properties that it names.
func (h *hover) describeEntry(node *ir.Stmt) {
	for _, entry := range dxil.EntryRecords(h.m) {
		properties := entry.Field(dxil.EntryProperties)
		if entry.Record != node && (properties == nil || properties.Text != node.Name) {
			continue
		}
		if entry.Name == "" {
			h.add("%s", h.bold("The library as a whole"))
		} else {
			h.add("%s %s", h.bold("Entry point"), h.code(entry.Name))
		}
		var items []string
		for _, property := range entry.Properties(h.m) {
			heading := property.Name + ": " + h.code(property.Value)
			items = append(items, strings.Join(append([]string{heading}, property.Details...), "\n  - "))
		}
		h.list(items)
		return
	}
}

// describeRootNode decodes the node that attaches a root signature, or one of its elements.
func (h *hover) describeRootNode(node *ir.Stmt) {
	if node.IsBorrowed() {
		return
	}
	lastByte := h.m.Offset(node) + int(node.Span.End) - 1
	if description, found := h.DescribeRootSignature(lastByte); found {
		h.fence("hlsl", description.HLSL)
		h.add("%s", description.Role)
	}
}
