package feature

import (
	"cmp"
	"fmt"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// operationAt returns the callee or opcode under the cursor, in a call that our tables know.
func operationAt(c cursor) (ir.Span, bool) {
	call := dxil.CallOf(c.stmt)
	if !call.IsKnown() {
		return ir.Span{}, false
	}
	naming := []ir.Value{c.stmt.Args[0]}
	if call.Intrinsic == nil {
		naming = append(naming, c.stmt.CallArgs()[0])
	}
	for _, v := range naming {
		if v.Span.Contains(c.offset) {
			return v.Span, true
		}
	}
	return ir.Span{}, false
}

func (h *hover) describeCall(s *ir.Stmt) {
	call := dxil.CallOf(s)
	h.describeCallee(call)
	if access, isAccess := h.AccessBy(s); isAccess {
		text := "On " + h.code(summarize(access.Reach))
		if member := h.MemberOf(s); member != "" {
			text += ", at " + h.code(member)
		}
		h.add("%s", text)
	}
	h.describeRow(s)
	h.describeDimensions(s)
	h.describeElementOf(call)
}

// describeRow lists what lies in the row that a cbuffer load reads, whether or not the code uses it.
func (h *hover) describeRow(load *ir.Stmt) {
	var members []string
	for _, member := range h.MembersInRow(load) {
		members = append(members, h.code(member))
	}
	if len(members) > 0 {
		h.add("The row holds %s.", strings.Join(members, ", "))
	}
}

func (h *hover) describeCallee(call dxil.Call) {
	if call.Intrinsic != nil {
		h.describeIntrinsic(call.Intrinsic, call.Params.Names())
		return
	}
	op := call.Op
	h.fence("c", signatureText(op.Name, op.Params.Names()))
	h.add("%s", h.prose(op.Summary))
	h.add("Opcode %d · shader model %s or later", op.Code, op.Model)
	for _, rule := range rulesOf(op) {
		h.rules = append(h.rules, h.prose(rule))
	}
}

// rulesOf lists what the validator asks of an operation and of its operands. Those with one rule share its line.
func rulesOf(op *dxil.Op) []string {
	var requirements []string
	operands := map[string][]string{}
	for _, param := range op.Params {
		requirement := op.Requirement(param.Common)
		if requirement != "" && operands[requirement] == nil {
			requirements = append(requirements, requirement)
		}
		operands[requirement] = append(operands[requirement], param.Name)
	}
	rules := op.Requirements()
	for _, requirement := range requirements {
		rules = append(rules, strings.Join(operands[requirement], ", ")+": "+requirement)
	}
	return rules
}

func (h *hover) describeIntrinsic(in *dxil.Intrinsic, params []string) {
	h.fence("c", signatureText("llvm."+in.Name, params))
	h.add("%s", h.prose(in.Summary))
	if in.Op != nil {
		h.add("Becomes %s (opcode %d) · shader model %s or later", h.code(in.Op.Name), in.Op.Code, in.Model())
	} else {
		h.add("Shader model %s or later", in.Model())
	}
}

// A decoding is a constant operand that packs a binding or a resource's properties, put into words.
type decoding struct {
	span ir.Span
	text string
}

// decodeConstant decodes the ResBind or ResourceProperties of a call, if it has one.
func decodeConstant(call dxil.Call) (decoding, bool) {
	if v := call.Operand("range"); v != nil {
		bind, isConstant := dxil.ReadResBind(v)
		return decoding{v.Span, bind.Describe(bind.Class)}, isConstant
	}
	if v := call.Operand("properties"); v != nil && call.Role == dxil.Annotates {
		properties, isConstant := dxil.ReadProperties(v)
		return decoding{v.Span, spellProperties(properties)}, isConstant
	}
	return decoding{}, false
}

func spellProperties(properties dxil.Properties) string {
	shape := analysis.Shape{Properties: properties}
	return strings.Join(append([]string{shape.TypeName()}, shape.Traits()...), ", ")
}

// describeDimensions says what each result of a dimensions query means.
func (h *hover) describeDimensions(query *ir.Stmt) {
	target, meanings := h.dimensionsOf(query)
	if meanings == nil {
		return
	}
	var items []string
	for i, meaning := range meanings {
		items = append(items, fmt.Sprintf("field %d: %s", i, meaning))
	}
	h.add("For a %s:", h.code(target.Shape().TypeName()))
	h.list(items)
}

// describeDimension says the same of the one result that an extraction picks.
func (h *hover) describeDimension(s *ir.Stmt) {
	if s.Op != ir.ExtractValue && s.Op != ir.ExtractElement {
		h.describeDimensions(s)
		return
	}
	aggregate, index := &s.Args[0], &s.Args[1]
	picked, isConstant := index.Uint32()
	query := h.m.Resolve(s, ir.Ref{Name: aggregate.Text, Local: true})
	if !isConstant || aggregate.Kind != ir.LocalName || query == nil {
		return
	}
	target, meanings := h.dimensionsOf(query)
	if int64(picked) < int64(len(meanings)) {
		name, typ := h.code(target.Label()), h.code(target.Shape().TypeName())
		h.add("Of %s, a %s: %s", name, typ, h.bold("%s", meanings[picked]))
	}
}

// dimensionsOf returns no meanings unless s queries the dimensions of one known resource.
func (h *hover) dimensionsOf(s *ir.Stmt) (target analysis.Target, meanings []string) {
	var fields []int
	call := dxil.CallOf(s)
	switch {
	case call.Intrinsic != nil:
		fields = call.Intrinsic.DimensionFields()
	case call.Op != nil && call.Op.Code == dxil.OpGetDimensions:
		fields = []int{0, 1, 2, 3}
	}
	if fields == nil {
		return target, nil
	}
	access, _ := h.AccessBy(s)
	target, isOne := access.OnlyResource()
	if !isOne || target.Shape().Kind == dxil.InvalidKind {
		return target, nil
	}
	for _, field := range fields {
		meanings = append(meanings, cmp.Or(target.Shape().Dimensions()[field], "nothing: this kind lacks it"))
	}
	return target, meanings
}
