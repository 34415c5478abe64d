package check_test

import (
	"fmt"
	"strings"
	"testing"
)

// element returns the record of a float element that starts the first row.
func element(semantic string, value, interpolation, rows, columns int) string {
	var indices []string
	for i := range rows {
		indices = append(indices, fmt.Sprint("i32 ", i))
	}
	const format = `!{i32 0, !"%s", i8 9, i8 %d, !{%s}, i8 %d, i32 %d, i8 %d, i32 0, i8 0, null}`
	return fmt.Sprintf(format, semantic, value, strings.Join(indices, ", "), interpolation, rows, columns)
}

type stageCase struct{ profile, state, inputs, outputs, patch, call string }

func (c stageCase) source() string {
	body, declaration := "", ""
	if c.call != "" {
		head, operands, _ := strings.Cut(strings.TrimSuffix(c.call, ")"), "(")
		var types []string
		for operand := range strings.SplitSeq(operands, ", ") {
			types = append(types, strings.Fields(operand)[0])
		}
		body, declaration = "call "+c.call, fmt.Sprintf("declare %s(%s)", head, strings.Join(types, ", "))
	}
	return fmt.Sprintf(`define void @main() {
		%s
		ret void
		}
		%s
		!dx.shaderModel = !{!0}
		!dx.entryPoints = !{!1}
		!0 = !{!"%s", i32 6, i32 6}
		!1 = !{void ()* @main, !"main", !{!{%s}, !{%s}, !{%s}}, null, !{%s}}`,
		body, declaration, c.profile, c.inputs, c.outputs, c.patch, c.state)
}

func TestStagesAreHeldToTheirState(t *testing.T) {
	const (
		geometry = "i32 1, !{i32 %d, i32 %d, i32 %d, i32 %d, i32 1}"
		domain   = "i32 2, !{i32 3, i32 4}"
		hull     = "i32 3, !{void ()* @main, i32 %d, i32 3, i32 %d, i32 1, i32 %d, float %s}"
		mesh     = "i32 9, !{!{i32 1, i32 1, i32 1}, i32 256, i32 1, i32 2, i32 %d}"
	)
	state := fmt.Sprintf
	data, wide := element("A", 0, 2, 1, 4), element("A", 0, 2, 8, 4)
	flat, position := element("A", 0, 1, 1, 4), element("SV_Position", 3, 4, 1, 4)
	tall := element("A", 0, 2, 32, 1)
	edges := element("SV_TessFactor", 25, 0, 3, 1)
	inSecondStream := strings.Replace(data, "null", "!{i32 0, i32 1}", 1)
	for says, c := range map[string]stageCase{
		"input primitive that does": {profile: "gs", state: state(geometry, 4, 3, 1, 5)},
		"has no output stream":      {profile: "gs", state: state(geometry, 3, 3, 0, 5)},
		"output topology 4":         {profile: "gs", state: state(geometry, 3, 3, 1, 4)},
		"may emit 1028 scalars":     {profile: "gs", state: state(geometry, 3, 257, 1, 5), outputs: data},
		"only points allow":         {profile: "gs", state: state(geometry, 3, 3, 3, 5), outputs: inSecondStream},
		"has no stream 1": {
			profile: "gs", state: state(geometry, 0, 3, 1, 5), call: "void @dx.op.emitStream(i32 97, i8 1)",
		},
		"greatest tessellation factor": {profile: "hs", state: state(hull, 3, 2, 3, "128.0")},
		"tri domain cannot give":       {profile: "hs", state: state(hull, 3, 2, 2, "8.0")},
		"isoline domain cannot give":   {profile: "hs", state: state(hull, 3, 1, 3, "8.0")},
		"no input control points":      {profile: "hs", state: state(hull, 0, 2, 3, "8.0"), inputs: data},
		"lacks SV_TessFactor":          {profile: "hs", state: state(hull, 3, 2, 3, "8.0"), inputs: data},
		"lacks SV_InsideTessFactor":    {profile: "hs", state: state(hull, 3, 2, 3, "8.0"), patch: edges},
		"quad domain has 4":            {profile: "ds", state: domain, patch: edges},
		"quad domain has no z": {
			profile: "ds", state: domain, call: "float @dx.op.domainLocation.f32(i32 105, i8 2)",
		},
		"bytes of output, and":  {profile: "ms", state: state(mesh, 0), outputs: wide, patch: flat},
		"of output and payload": {profile: "ms", state: state(mesh, 16384), outputs: wide},
		"has 33 rows":           {profile: "ms", state: state(mesh, 0), outputs: tall, patch: flat},
		"is not interpolated": {
			profile: "ps", inputs: flat, call: "float @dx.op.evalCentroid.f32(i32 89, i32 0, i32 0, i8 0)",
		},
		"cannot be interpolated anew": {
			profile: "ps", inputs: position, call: "float @dx.op.evalCentroid.f32(i32 89, i32 0, i32 0, i8 0)",
		},
		"declare it nointerpolation": {
			profile: "ps", inputs: data, call: "float @dx.op.attributeAtVertex.f32(i32 137, i32 0, i32 0, i8 0, i8 1)",
		},
		"has one vertex": {
			profile: "ps", inputs: data, call: "float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 0)",
		},
		"its record has no signatures": {
			profile: "ps", call: "float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)",
		},
	} {
		var messages []string
		for _, d := range diagnose(t, c.source()) {
			messages = append(messages, d.Message)
		}
		if all := strings.Join(messages, "\n"); !strings.Contains(all, says) {
			t.Errorf("want %q among:\n%s\nfor:\n%s", says, all, c.source())
		}
	}
}

func TestSoundStagesPass(t *testing.T) {
	data := element("A", 0, 2, 1, 4)
	const thirdVertex = "float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 2)"
	location := func(domain, component int) stageCase {
		return stageCase{
			profile: "ds", state: fmt.Sprintf("i32 2, !{i32 %d, i32 4}", domain),
			call: fmt.Sprintf("float @dx.op.domainLocation.f32(i32 105, i8 %d)", component),
		}
	}
	invalidOutput := stageCase{profile: "ps", outputs: element("SV_Depth", 17, 0, 1, 1)}
	for name, source := range map[string]string{
		"y in a quad":     location(3, 1).source(),
		"z in a triangle": location(2, 2).source(),
		"no stated count": stageCase{profile: "gs", inputs: data, call: thirdVertex}.source(),
		"high-level IR":   invalidOutput.source() + "\n!dx.fnprops = !{}",
	} {
		for _, d := range diagnose(t, source) {
			t.Errorf("%s: %s", name, d.Message)
		}
	}
}
