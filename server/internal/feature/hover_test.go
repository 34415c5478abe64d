package feature

import (
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
	"dxil-lsp/server/internal/marked"
)

func (f file) hover(pattern string) string {
	f.Helper()
	tooltip, err := Hover(f.Context(), f.doc, f.find(pattern), Markdown)
	if tooltip == nil {
		f.Fatalf("no hover at %q: %v", pattern, err)
	}
	return tooltip.Text
}

func TestHover(t *testing.T) {
	files := sample.Files(t)
	for _, c := range []struct {
		file, at string
		want     want
	}{
		{"resolve/calls.ll", "%^in = call", want{
			"```hlsl\nRWStructuredBuffer<int> In[4] : register(u0, space2)\n```",
			"element 1: u1, space2",
			"[`%h`](file:///a.ll#L10,3)",
			"Same resource as [`%deep`]",
		}},
		{"resolve/calls.ll", "%^out = call", want{
			"a run-time element of **u4-u7, space2**, not marked",
			"May be the same as [`%once`]",
		}},
		{"resolve/calls.ll", "%^once = call", want{"space2**, marked non-uniform"}},
		{"resolve/calls.ll", "%^h = call", want{"Depends on the caller", "By caller (3)", "`In[1] u1,space2`"}},
		{"resolve/memory.ll", "%^copied =", want{
			"**u0, space0**",
			"[`%copied`]",
			"← [`store`]",
			"← [`%half`]",
			"← [`%a`]",
		}},
		{"resolve/exports.ll", "%^given", want{"Unknown resource"}},
		{"checks/accesses.ll", "%^either, i32 0)", want{
			"Ambiguous",
			"A : register(u0, space0)`, [line 9](file:///a.ll#L9,3)",
			"B : register(u1, space0)`, [line 10]",
		}},
		{"checks/accesses.ll", "%^maybe =", want{"**uninitialised**"}},
		{"checks/accesses.ll", "%^odd =", want{"i1 %odd"}},
		{"checks/listing.ll", "%^14 =", want{"Texture2D<float4> = SamplerDescriptorHeap[3]", "**slot 3**"}},
		{"checks/listing.ll", "%^7 =", want{"float %7", "`lamps[1].power`"}},
		{"checks/listing.ll", "i32 ^59", want{
			"CBufferLoadLegacy(handle, regIndex)",
			"16-byte row",
			"shader model 6.0",
			"On `Frame b0`",
		}},
		{"checks/listing.ll", "{ i32 ^2, i32 1033", want{"Texture2D<float4>"}},
		{"checks/listing.ll", "@dx.op.^getDimensions", want{
			"field 1: height",
			"field 2: nothing",
			"field 3: mip levels",
		}},
		{"checks/listing.ll", "%^18 =", want{"**mip levels**"}},
		{"checks/listing.ll", "!^4 = ", want{
			"Texture2D<float4> Extra[2]",
			"lower bound: `5`",
			"kind: `2` (Texture2D)",
		}},
		{"checks/listing.ll", "!^9 = ", want{"Entry point** `main`", "- sampler heap indexing"}},
		{"lower/textures.ll", `target("dx.^MSTexture"`, want{
			"Texture2DMS<float4, 4>",
			"samples: 4",
			"kind: 3 (Texture2DMS)",
		}},
		{"lower/textures.ll", "%^levels = extractvalue {", want{"`Texture2DArray<float>`: **mip levels**"}},
		{"lower/textures.ll", "resource.^samplebias", want{
			"(handle, sampler, coord, bias, offset)",
			"`SampleBias` (opcode 61)",
		}},
		{"lower/buffers.ll", "@^gain =", want{"cbuffer : register(b2, space0)"}},
	} {
		marked.Expect(t, open(t, files[c.file]).hover(c.at), c.want...)
	}
}

func TestPlainHoverHasNoMarkup(t *testing.T) {
	f := open(t, sample.Files(t)["resolve/calls.ll"])
	tooltip, _ := Hover(t.Context(), f.doc, f.find("%^in = call"), PlainText)
	marked.Expect(t, tooltip.Text, "element 1: u1, space2", "Created on line 10", "not `", "not *", "not ](")
}

func TestHostileNamesStayText(t *testing.T) {
	const (
		name  = "``` [run](command:quit) <img src=x> \\1B[2J\\0A# big"
		shown = "RWStructuredBuffer<int> ``` [run](command:quit) <img src=x> \\x1b[2J\\n# big : register(u0, space0)"
		value = "%\"](x)`\""
	)
	f := open(t, lines(
		`@n = constant [46 x i8] c"`+name+`"`,
		"define void @f(i1 %c) {",
		"  "+value+" = "+strings.Replace(sample.Bind(0, 0, 1, "0"), "null", "@n", 1),
		"  %b = "+sample.Bind(0, 1, 1, "0"),
		"  %s = select i1 %c, "+sample.Buffer+" "+value+", "+sample.Buffer+" %b",
		"  %same = freeze "+sample.Buffer+" "+value,
		"  ret void",
		"}",
	))
	marked.Expect(t, f.hover("%^same"), "````hlsl\n"+shown+"\n````\n", "not \x1b", "[`%\"\\5D(x)\\60\"`](file:///a.ll#")
	marked.Expect(t, f.hover("%^s ="), "- ```` "+shown+" ````, [line 3]")
}

func TestHoverOnSignaturesAndRules(t *testing.T) {
	f := open(t, readExample(t, "lighting.dxil.ll"))
	marked.Expect(t, f.hover(`= ^!{i32 1, !"TEXCOORD"`), "float2 : TEXCOORD", "pixel shader input", "- ")
	marked.Expect(t, f.hover("@dx.op.^loadInput.f32(i32 4, i32 1"), "On `", "TEXCOORD")
	marked.Expect(t, f.hover("@dx.op.^sample.f32"), "a sampler that does not compare", "offset0, offset1, offset2: ")
	_, afterResource, _ := strings.Cut(f.hover("@dx.op.^sample.f32"), "On `Albedo t3`")
	marked.Expect(t, afterResource, "\n- sampler: ")
	if rule := SignatureAt(f.doc, f.find("sample.f32(i32 60,^")).Rules["sampler"]; !strings.Contains(rule, "compare") {
		t.Errorf("signature help says %q of the sampler", rule)
	}
}

func TestHoverListsTheRowOfACBufferLoad(t *testing.T) {
	f := open(t, readExample(t, "lighting.dxil.ll"))
	marked.Expect(t, f.hover("@dx.op.^cbufferLoadLegacy.i32"), "The row holds `Ambient`, `LightIndex`.")
	marked.Expect(t, f.hover("^ = call %dx.types.CBufRet.i32"), "The row holds `Ambient`, `LightIndex`.")
}

func TestHoverOnRootSignatureNodes(t *testing.T) {
	f := open(t, lines(
		`target triple = "dxil-pc-shadermodel6.6-compute"`,
		`define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {`,
		"  %h = "+sample.Bind(0, 2, 4, "1"),
		"  "+sample.Touch("%h"),
		"  ret void",
		"}",
		"!dx.rootsignatures = !{!0}",
		"!0 = !{ptr @main, !1, i32 2}",
		"!1 = !{!2, !3}",
		`!2 = !{!"RootCBV", i32 0, i32 7, i32 0, i32 4}`,
		`!3 = !{!"DescriptorTable", i32 0, !4}`,
		`!4 = !{!"UAV", i32 8, i32 0, i32 0, i32 -1, i32 2}`,
	))
	marked.Expect(t, f.hover("!^0 = "), "root signature, version 1.1")
	marked.Expect(t, f.hover(`"Root^CBV"`), "CBV(b7", "root parameter 0")
	marked.Expect(t, f.hover("%^h ="), "**root parameter 1, offset 3**")
}
