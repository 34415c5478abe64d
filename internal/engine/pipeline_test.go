package engine

import (
	"fmt"
	"strings"
	"testing"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/signature"
)

// An element is one row of a signature in a test's listing.
type element struct {
	semantic          string
	value             signature.SystemValue
	scalar            dxil.ElementType
	index, row, width int
}

func uv(index, row int) element {
	return element{"TEXCOORD", signature.Arbitrary, dxil.F32, index, row, 2}
}

// listing spells a module whose elements start on line 4: first the inputs, then the outputs, then the patch constants.
func listing(profile string, inputs, outputs, patch []element) string {
	var records strings.Builder
	var lists []string
	next := 10
	for _, side := range [][]element{inputs, outputs, patch} {
		var names []string
		for id, e := range side {
			fmt.Fprintf(&records,
				"!%d = !{i32 %d, !%q, i8 %d, i8 %d, !{i32 %d}, i8 0, i32 1, i8 %d, i32 %d, i8 0, null}\n",
				next, id, e.semantic, e.scalar, e.value, e.index, e.width, e.row)
			names = append(names, fmt.Sprint("!", next))
			next++
		}
		lists = append(lists, "!{"+strings.Join(names, ", ")+"}")
	}
	return fmt.Sprintf("define void @main() {\n  ret void\n}\n%s!dx.shaderModel = !{!0}\n!0 = !{!%q, i32 6, i32 6}\n"+
		"!dx.entryPoints = !{!1}\n!1 = !{void ()* @main, !\"main\", !2, null, null}\n!2 = !{%s}\n",
		&records, profile, strings.Join(lists, ", "))
}

func checked(t *testing.T, files ...*File) *Pipeline {
	t.Helper()
	p, err := CheckPipeline(files)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestLinks(t *testing.T) {
	frontFace := element{"SV_IsFrontFace", signature.IsFrontFace, dxil.U32, 0, 5, 1}
	for _, c := range []struct {
		producer string
		input    element
		want     []string
	}{
		{"vs", uv(1, 1), nil},
		{"vs", element{"texcoord", signature.Arbitrary, dxil.F32, 0, 0, 1}, nil},
		{"vs", frontFace, nil},
		{"ms", uv(1, 0), nil},
		{"vs", uv(1, 0), []string{"4: error: puts it in row 1, xy, not in row 0, xy"}},
		{"gs", uv(2, 1), []string{"4: error: the geometry shader has no output TEXCOORD2"}},
		{"vs", element{"TEXCOORD", signature.Arbitrary, dxil.F32, 0, 0, 3}, []string{"4: error: gives it as float2"}},
		{"ms", element{"TEXCOORD", signature.Arbitrary, dxil.U32, 0, 0, 2}, []string{"4: error: gives it as float2"}},
	} {
		producer := analyzed(t, listing(c.producer, nil, []element{uv(0, 0), uv(1, 1)}, nil), "")
		pixel := analyzed(t, listing("ps", []element{c.input}, nil, nil), "")
		expect(t, checked(t, pixel, producer).Findings(pixel), CodeSignatureMismatch, c.want...)
	}
}

func TestLinksGoByRowAndColumn(t *testing.T) {
	vertex := listing("vs", nil, []element{uv(0, 0)}, nil)
	array := strings.Replace(vertex, "!{i32 0}, i8 0, i32 1,", "!{i32 0, i32 1}, i8 0, i32 2,", 1)
	pixel := analyzed(t, listing("ps", []element{uv(1, 1)}, nil, nil), "")
	expect(t, checked(t, analyzed(t, array, ""), pixel).Findings(pixel), CodeSignatureMismatch)

	shifted := strings.Replace(vertex, "i32 0, i8 0, null}", "i32 0, i8 2, null}", 1)
	pixel = analyzed(t, listing("ps", []element{uv(0, 0)}, nil, nil), "")
	expect(t, checked(t, analyzed(t, shifted, ""), pixel).Findings(pixel), CodeSignatureMismatch, "4: error: row 0, zw")
}

func TestLLVMSignaturesArePackedFirst(t *testing.T) {
	const records = `!dx.semantic.signatures = !{!0}
!1 = !{i32 0, !"A", i32 9, i32 0, !{i32 0}, i32 2, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 1, !"B", i32 9, i32 0, !{i32 0}, i32 2, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!3 = !{i32 0, !"B", i32 9, i32 0, !{i32 0}, i32 2, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0}
`
	vertex := analyzed(t, records+"!0 = !{ptr @main, null, !{!1, !2}}\n"+shaderText("vertex"), "")
	pixel := analyzed(t, records+"!0 = !{ptr @main, !{!3}, null}\n"+shaderText("pixel"), "")
	expect(t, checked(t, vertex, pixel).Findings(pixel), CodeSignatureMismatch, "4: error: puts it in row 1")
}

func TestTessellationLinks(t *testing.T) {
	one := []element{uv(0, 0)}
	vertex := analyzed(t, listing("vs", nil, one, nil), "")
	hull := analyzed(t, listing("hs", one, []element{uv(1, 0)}, []element{uv(2, 0)}), "")
	domain := analyzed(t, listing("ds", []element{uv(1, 0)}, nil, []element{uv(3, 0)}), "")
	p := checked(t, domain, vertex, hull)
	expect(t, p.Findings(hull), CodeSignatureMismatch)
	expect(t, p.Findings(domain), CodeSignatureMismatch, "5: error: the hull shader has no output TEXCOORD3")

	p = checked(t, vertex, domain)
	expect(t, p.Findings(domain), CodeSignatureMismatch)
	if len(p.Unchecked) != 1 || !strings.Contains(p.Unchecked[0], "the hull shader is missing") {
		t.Errorf("unchecked: %q", p.Unchecked)
	}
}

func TestStagesThatMakeNoPipeline(t *testing.T) {
	for profiles, want := range map[string]string{
		"vs vs": "both vertex shaders", "vs ms": "no pipeline has", "cs ps": "no pipeline has", "lib": "a library",
	} {
		var files []*File
		for profile := range strings.FieldsSeq(profiles) {
			files = append(files, analyzed(t, listing(profile, nil, nil, nil), ""))
		}
		if _, err := CheckPipeline(files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", profiles, err, want)
		}
	}
}

func TestStageConflicts(t *testing.T) {
	const (
		shared = "DescriptorTable(SRV(t0, numDescriptors = 4))"
		apart  = "DescriptorTable(SRV(t0, numDescriptors = 4), visibility = SHADER_VISIBILITY_VERTEX), " +
			"DescriptorTable(SRV(t0, numDescriptors = 4), visibility = SHADER_VISIBILITY_PIXEL)"
	)
	for _, c := range []struct {
		inPixel   declared
		root      string
		conflicts bool
	}{
		{declared{"B", textureSRV, 1, 1, 0}, "", true},
		{declared{"B", textureSRV, 1, 1, 0}, shared, true},
		{declared{"B", textureSRV, 1, 1, 0}, apart, false},
		{declared{"B", textureSRV, 2, 1, 0}, "", false},
		{declared{"B", textureSRV, 1, 1, 1}, "", false},
		{declared{"B", typedSRV, 1, 1, 0}, "", false},
	} {
		vertex := analyzed(t, shaderText("vertex", declared{"A", typedSRV, 0, 2, 0}), c.root)
		pixel := analyzed(t, shaderText("pixel", c.inPixel), c.root)
		var want []string
		if c.conflicts {
			want = []string{"3: warning: is Texture2D<float> in the pixel shader"}
		}
		p := checked(t, vertex, pixel)
		expect(t, p.Findings(vertex), CodeStageConflict, want...)
		expect(t, p.Findings(pixel), CodeStageConflict, want...)
	}
}

func TestStagesMustAgreeOnAStride(t *testing.T) {
	with := func(stage, fields string) *File {
		return analyzed(t, shaderText(stage, declared{"A", `target("dx.RawBuffer", {` + fields + `}, 0, 0)`, 0, 1, 0}),
			"")
	}
	pixel := with("pixel", "float, float")
	expect(t, checked(t, with("vertex", "float"), pixel).Findings(pixel), CodeStageConflict, "3: warning: has stride 8")
}

func TestStagesShareOneRootSignature(t *testing.T) {
	vertex := analyzed(t, shaderText("vertex"), "CBV(b0)")
	pixel := analyzed(t, shaderText("pixel", declared{"A", rawUAV, 0, 1, 0}), "")
	expect(t, checked(t, vertex, pixel).Findings(pixel), CodeRootMismatch, "3: error: binds no u register")

	other := analyzed(t, shaderText("pixel"), "CBV(b1)")
	expect(t, checked(t, vertex, other).Findings(other), CodeRootMismatch,
		"1: error: it has CBV(b1) where that has CBV(b0)")
}
