package dxil

import (
	"fmt"
	"strings"
	"testing"

	"dxil-lsp/internal/ir"
)

// spell writes fields as the operands of a tuple, with nested tuples in place.
func spell(fields []Field) string {
	var texts []string
	for _, f := range fields {
		switch {
		case f.Kind == SymbolField:
			texts = append(texts, "i8* undef")
		case f.Kind == TextField:
			texts = append(texts, "!"+ir.Quote(f.Text))
		case f.Kind == ListField && len(f.List) == 0:
			texts = append(texts, "null")
		case f.Kind == ListField:
			texts = append(texts, "!{"+spell(f.List)+"}")
		default:
			texts = append(texts, fmt.Sprint(f.Type, " ", f.Int))
		}
	}
	return strings.Join(texts, ", ")
}

func TestRecordsReadAndWrite(t *testing.T) {
	const common = `i32 1, i8* undef, !"R", i32 2, i32 3, i32 -1, `
	for fields, p := range map[string]Properties{
		"i32 3, i32 4, !{i32 0, i32 9}":             {Class: SRV, Kind: Texture2DMS, Samples: 4, Element: F32},
		"i32 11, i1 1, i1 0, i1 0, null":            {Class: UAV, Kind: RawBuffer, GloballyCoherent: true},
		"i32 11, i1 0, i1 0, i1 1, null":            {Class: UAV, Kind: RawBuffer, ROV: true},
		"i32 11, i1 0, i1 0, i1 0, !{i32 4, i1 1}":  {Class: UAV, Kind: RawBuffer, ReorderCoherent: true},
		"i32 12, i1 0, i1 1, i1 0, !{i32 1, i32 8}": {Class: UAV, Kind: StructuredBuffer, Counter: true, Bytes: 8},
		"i32 17, i1 0, i1 0, i1 0, !{i32 2, i32 1}": {Class: UAV, Kind: FeedbackTexture2D, Mode: 1},
		"i32 48, null": {Class: CBV, Kind: CBuffer, Bytes: 48},
		"i32 1, null":  {Class: Sampler, Kind: SamplerKind, Mode: ComparisonSampler},
	} {
		want := Record{ID: 1, Name: "R", Binding: Binding{Space: 2, Lower: 3, Size: Unbounded}, Properties: p}
		if got := spell(want.Fields()); got != common+fields {
			t.Errorf("%s is written as %s", p, got)
		}
		lists := []string{"null", "null", "null", "null"}
		lists[p.Class] = "!{!1}"
		const module = "!dx.resources = !{!0}\n!0 = !{%s}\n!1 = !{%s}"
		m := ir.Parse(fmt.Sprintf(module, strings.Join(lists, ", "), common+fields))
		want.Node, want.Symbol = m.Lookup("!1"), &m.Node("!1")[1]
		if got := Records(m); len(got) != 1 || got[0] != want {
			t.Errorf("%s is read as %+v", fields, got)
		}
	}
}

func parseConstant(fields []Field) *ir.Value {
	return &ir.Parse("@g = global %T { " + spell(fields) + " }").Lookup("@g").Args[0]
}

func TestConstantsReadAndWrite(t *testing.T) {
	for want, bind := range map[string]ResBind{
		"i32 3, i32 6, i32 2, i8 1":  {UAV, Binding{Space: 2, Lower: 3, Size: 4}},
		"i32 5, i32 -1, i32 0, i8 0": {SRV, Binding{Lower: 5, Size: Unbounded}},
	} {
		got, ok := ReadResBind(parseConstant(bind.Fields()))
		if spell(bind.Fields()) != want || !ok || got != bind {
			t.Errorf("%v is written as %s and read as %v", bind, spell(bind.Fields()), got)
		}
	}
	for want, p := range map[string]Properties{
		"i32 12298, i32 265": {Class: UAV, Kind: TypedBuffer, ROV: true, Element: F32, Lanes: 1},
		"i32 20491, i32 0":   {Class: UAV, Kind: RawBuffer, GloballyCoherent: true},
		"i32 37388, i32 4":   {Class: UAV, Kind: StructuredBuffer, Counter: true, AlignLog2: 2, Bytes: 4},
		"i32 3, i32 525321":  {Kind: Texture2DMS, Element: F32, Lanes: 4, Samples: 8},
		"i32 32782, i32 0":   {Class: Sampler, Kind: SamplerKind, Mode: ComparisonSampler},
		"i32 13, i32 16":     {Class: CBV, Kind: CBuffer, Bytes: 16},
	} {
		got, ok := ReadProperties(parseConstant(p.ConstantFields()))
		if spell(p.ConstantFields()) != want || !ok || got != p {
			t.Errorf("%v is written as %s and read as %v", p, spell(p.ConstantFields()), got)
		}
	}
}

func TestEntriesAgreeAcrossDialects(t *testing.T) {
	source := ir.Parse(`define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,4,2" ` +
		`"hlsl.wavesize"="16,64,32" { ret void }`)
	entry := Entries(source)[0]
	properties := spell(entry.PropertyFields(SM68, Library))
	if want := "i32 8, i32 5, i32 4, !{i32 8, i32 4, i32 2}, i32 23, !{i32 16, i32 64, i32 32}"; properties != want {
		t.Fatalf("the properties are %s, want %s", properties, want)
	}
	lowered := ir.Parse("define void @main() { ret void }\n!dx.entryPoints = !{!0}\n" +
		`!0 = !{void ()* @main, !"main", null, null, !{` + properties + "}}")
	got := Entries(lowered)[0]
	if got.Name != "main" || got.Stage != Compute || got.Threads != entry.Threads || got.WaveSize != entry.WaveSize {
		t.Errorf("the record is read as %+v", got)
	}
	if explained := fmt.Sprint(got.Properties(lowered)[:2]); explained !=
		"[{shader kind compute []} {thread group size 8, 4, 2 []}]" {
		t.Errorf("the record is explained as %s", explained)
	}
}

func TestHandleTypes(t *testing.T) {
	for parameters, want := range map[string]string{
		`"dx.TypedBuffer", <4 x i32>, 1, 1, 0`: "RasterizerOrderedBuffer<uint4> ROVTypedBuffer<4xU32>",
		`"dx.RawBuffer", i8, 1, 1`:             "RasterizerOrderedByteAddressBuffer ROVByteAddressBuffer",
		`"dx.RawBuffer", { float, i32 }, 0, 1`: "StructuredBuffer StructuredBuffer<stride=8>",
		`"dx.MSTexture", i32, 0, 4, 1, 8`:      "Texture2DMSArray<int, 4> Texture2DMSArray<I32>",
		`"dx.FeedbackTexture", 0, 17`:          "FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> FeedbackTexture2D<MinMip>",
		`"dx.Sampler", 1`:                      "SamplerComparisonState SamplerComparisonState",
		`"dx.Sampler", 3`:                      "has a sampler type that",
		`"dx.FeedbackTexture", 2, 17`:          "has a feedback type that",
		`"dx.Texture", float, 0, 0, 0, 3`:      "has a kind that",
		`"dx.Texture", float, 0, 0, 0, 258`:    "has a kind that",
		`"dx.TypedBuffer", float, 1`:           "takes the parameters element, writeable",
	} {
		m := ir.Parse("@h = external global target(" + parameters + ")")
		p, err := PropertiesOf(m.Lookup("@h").Elem, m, LayoutOf(m))
		got := p.HLSL("") + " " + p.String()
		if got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s is %q (%v), want %q", parameters, got, err, want)
		}
	}
}
