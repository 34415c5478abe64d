package server

import (
	"fmt"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// describeCall describes the operation or intrinsic that s calls, if it is one.
func (h *hover) describeCall(s *ir.Stmt) bool {
	if op := dxil.OpOf(s); op != nil {
		h.fence("c", fmt.Sprintf("%s(%s)", op.Name, strings.Join(op.ParamNames(), ", ")))
		h.add("%s", escapeOwnText(op.Summary))
		h.add("Opcode %d · shader model %s or later", op.Code, op.Model)
	} else if in := dxil.IntrinsicOf(s.Callee()); in != nil {
		h.describeIntrinsic(in, in.ParamNames(s.CallArgs()))
	} else {
		return false
	}
	if access, ok := h.AccessBy(s); ok {
		text := "On " + code(summarize(access.Reach))
		if member := h.MemberOf(s); member != "" {
			text += ", member " + code(member)
		}
		h.add("%s", text)
	}
	h.describeDimensions(s)
	return true
}

var escapeOwnText = strings.NewReplacer("*", `\*`, "_", `\_`).Replace

func (h *hover) describeIntrinsic(in *dxil.Intrinsic, params []string) {
	h.fence("c", fmt.Sprintf("llvm.%s(%s)", in.Name, strings.Join(params, ", ")))
	h.add("%s", escapeOwnText(in.Summary))
	if in.Op != nil {
		h.add("Becomes %s (opcode %d) · shader model %s or later", code(in.Op.Name), in.Op.Code, in.Model())
	} else {
		h.add("Shader model %s or later", in.Model())
	}
}

// describeDimensions says what the results of a dimensions query mean, on the query or on an extraction from it.
func (h *hover) describeDimensions(s *ir.Stmt) {
	query, picked := s, int64(-1)
	if s.Op == ir.ExtractValue || s.Op == ir.ExtractElement {
		var isConstant bool
		if picked, isConstant = s.Args[1].Int(); !isConstant || s.Args[0].Kind != ir.LocalName {
			return
		}
		query = h.m.Resolve(s, ir.Ref{Name: s.Args[0].Text, Local: true})
	}
	fields := dimensionFields(query)
	if fields == nil {
		return
	}
	access, _ := h.AccessBy(query)
	t, isOne := access.OnlyResource()
	if !isOne || t.Shape().Kind == dxil.InvalidKind {
		return
	}
	var items []string
	for i, field := range fields {
		meaning := t.Shape().Dimensions()[field]
		if meaning == "" {
			meaning = "*nothing: this kind lacks it*"
		}
		if items = append(items, fmt.Sprintf("field %d: %s", i, meaning)); int64(i) == picked {
			h.add("Of %s, a %s: **%s**", code(t.Label()), code(t.Shape().TypeName()), meaning)
		}
	}
	if picked < 0 {
		h.add("For a %s:", code(t.Shape().TypeName()))
		h.list(items)
	}
}

func dimensionFields(query *ir.Stmt) []int {
	if query == nil {
		return nil
	}
	if op := dxil.OpOf(query); op != nil && op.Code == dxil.OpGetDimensions {
		return []int{0, 1, 2, 3}
	}
	if in := dxil.IntrinsicOf(query.Callee()); in != nil {
		return in.DimensionFields()
	}
	return nil
}

// decodeConstant spells a ResBind or ResourceProperties operand, and returns "" for any other.
func decodeConstant(s *ir.Stmt, position int) string {
	switch op := dxil.OpOf(s); {
	case op == nil:
	case op.Code == dxil.OpCreateHandleFromBinding && position == 2:
		if class, binding, ok := analysis.RangeOf(&s.Args[position]); ok {
			return binding.Describe(class)
		}
	case op.Code == dxil.OpAnnotateHandle && position == 3:
		if properties, ok := analysis.AnnotationOf(s); ok {
			shape := analysis.Shape{Properties: properties}
			return strings.Join(append([]string{shape.TypeName()}, shape.Traits()...), ", ")
		}
	}
	return ""
}

func (h *hover) describeTargetType(t *ir.Type) {
	switch {
	case dxil.IsPadding(t) && len(t.Ints) > 0:
		h.add("%s of padding in a constant buffer.", plural(int(t.Ints[0]), "byte"))
	case dxil.IsLayout(t) && len(t.Ints) > 0:
		h.add("The layout of %s in a constant buffer: %d bytes, with members at offsets %s.",
			code(t.Fields[0].String()), t.Ints[0], code(strings.Trim(fmt.Sprint(t.Ints[1:]), "[]")))
	case dxil.IsHandle(t):
		properties, err := dxil.PropertiesOf(t, h.m, h.Layout())
		if err != nil {
			h.add("Malformed handle type: %s", code(err.Error()))
			return
		}
		shape := analysis.Shape{Properties: properties, Type: t}
		h.fence("hlsl", shape.TypeName())
		h.add("%s", strings.Join(append([]string{properties.Class.String()}, shape.Traits()...), " · "))
		h.list(typeParameters(t, shape))
	}
}

func typeParameters(t *ir.Type, shape analysis.Shape) (items []string) {
	form := dxil.FormOf(t)
	for i, name := range form.Types {
		items = append(items, name+": "+code(t.Fields[i].String()))
	}
	for i, name := range form.Ints {
		meaning := map[bool]string{true: "yes", false: "no"}[t.Ints[i] != 0]
		switch name {
		case "kind":
			meaning = shape.Kind.String()
		case "samples":
			meaning = map[bool]string{true: "per texel", false: "not stated"}[t.Ints[i] != 0]
		case "sampler type", "feedback type":
			meaning = code(shape.TypeName())
		}
		items = append(items, fmt.Sprintf("%s: %d (%s)", name, t.Ints[i], meaning))
	}
	return items
}
