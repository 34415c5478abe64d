package feature

import (
	"fmt"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func (h *hover) describeTargetType(t *ir.Type) {
	switch {
	case dxil.IsPadding(t) && len(t.Ints) > 0:
		h.add("%s of padding in a constant buffer.", plural(int(t.Ints[0]), "byte"))
	case dxil.IsLayout(t) && len(t.Ints) > 0:
		size, offsets := t.Ints[0], strings.Trim(fmt.Sprint(t.Ints[1:]), "[]")
		h.add("The layout of %s in a constant buffer: %d bytes, with members at offsets %s.",
			h.code(t.Fields[0].String()), size, h.code(offsets))
	case dxil.IsHandle(t):
		h.describeHandleType(t)
	}
}

func (h *hover) describeHandleType(t *ir.Type) {
	properties, err := dxil.PropertiesOf(t, h.m, h.Layout())
	if err != nil {
		h.add("Malformed handle type: %s", h.code(err.Error()))
		return
	}
	shape := &analysis.Shape{Properties: properties, Type: t}
	h.fence("hlsl", shape.TypeName())
	h.facts(append([]string{properties.Class.String()}, shape.Traits()...)...)
	form := dxil.FormOf(t)
	var items []string
	for i, name := range form.Types {
		items = append(items, name+": "+h.code(t.Fields[i].String()))
	}
	for i, name := range form.Ints {
		items = append(items, fmt.Sprintf("%s: %d (%s)", name, t.Ints[i], h.parameterMeaning(shape, name, t.Ints[i])))
	}
	h.list(items)
}

func (h *hover) parameterMeaning(shape *analysis.Shape, name string, value int64) string {
	switch {
	case name == "kind":
		return shape.Kind.String()
	case name == "sampler type" || name == "feedback type":
		return h.code(shape.TypeName())
	case name == "samples" && value == 0:
		return "not stated"
	case name == "samples":
		return "per texel"
	case value == 0:
		return "no"
	}
	return "yes"
}
