package feature

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/signature"
)

// describeElementRecord decodes a node that is the record of a signature element, in either dialect.
func (h *hover) describeElementRecord(node *ir.Stmt) {
	elements := signature.ElementsAt(h.m, node)
	if len(elements) == 0 {
		return
	}
	element := elements[0]
	h.fence("hlsl", element.String())
	var uses []string // metadata is shared, so one record may be both an input and an output
	for _, e := range firstOf(elements, maxListed) {
		use := e.Point.String() + ": " + e.Role().String()
		if !slices.Contains(uses, use) {
			uses = append(uses, use)
		}
	}
	h.facts(append(uses, element.Place())...)
	h.listFields(node, element.Fields())
}

// describeElementOf names the signature element that a call reads or writes.
func (h *hover) describeElementOf(call dxil.Call) {
	side, operand := sideOf(call)
	fn := h.m.FunctionOf(call.Stmt)
	if operand == nil || fn == nil {
		return
	}
	id, isConstant := operand.Int()
	entries := signature.Entries(h.m)
	index := slices.IndexFunc(entries, func(e *signature.Entry) bool { return e.Function == fn.Name() })
	if !isConstant || index < 0 {
		return
	}
	if element := entries[index].Sides()[side].WithID(id); element != nil {
		h.add("On %s, the %s of %s", h.code(element.String()), element.Point, h.lineLink(element.Stmt))
	}
}

// sideOf returns the signature that a call uses and the operand that is its element's ID, or nil.
func sideOf(call dxil.Call) (signature.Side, *ir.Value) {
	if call.Op == nil || len(call.Params) == 0 {
		return 0, nil
	}
	id := call.Operand(call.Params[0].Common)
	switch call.Op.Name {
	case "LoadInput", "EvalSnapped", "EvalSampleIndex", "EvalCentroid", "AttributeAtVertex":
		return signature.Input, id
	case "StoreOutput", "StoreVertexOutput":
		return signature.Output, id
	case "LoadPatchConstant", "StorePatchConstant", "StorePrimitiveOutput":
		return signature.Patch, id
	}
	return 0, nil
}
