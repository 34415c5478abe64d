package signature

import (
	"fmt"
	"strings"
	"testing"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// declare makes an entry of elements such as "float 2x3 linear A1 @4,0": type, rows and columns, mode, semantic, place.
func declare(t *testing.T, stage string, side Side, declarations string) (*Entry, Signature) {
	t.Helper()
	types := map[string]dxil.ElementType{
		"float": dxil.F32, "half": dxil.F16, "uint": dxil.U32, "int": dxil.I32, "double": dxil.F64,
	}
	modes := map[string]Interpolation{"-": Undefined, "flat": Constant, "linear": Linear, "screen": NoPerspective}
	entry := &Entry{Stage: dxil.StageNamed(stage)}
	var s Signature
	for declaration := range strings.SplitSeq(declarations, ";") {
		e := &Element{ID: len(s), Point: Point{entry.Stage, side}}
		var scalar, mode, name string
		_, err := fmt.Sscanf(strings.TrimSpace(declaration)+" @-1,-1", "%s %dx%d %s %s @%d,%d",
			&scalar, &e.Rows, &e.Columns, &mode, &name, &e.StartRow, &e.StartColumn)
		if err != nil {
			t.Fatalf("%q: %v", declaration, err)
		}
		e.Type = types[scalar]
		e.Interpolation = modes[mode]
		e.Semantic = strings.TrimRight(name, "0123456789")
		e.SystemValue, _ = systemValueNamed(e.Key())
		first := 0
		if name != e.Semantic {
			first = int(name[len(name)-1] - '0')
		}
		for i := range e.Rows {
			e.Indices = append(e.Indices, first+i)
		}
		s = append(s, e)
	}
	*[]*Signature{&entry.Input, &entry.Output, &entry.Patch}[side] = s
	return entry, s
}

func TestPack(t *testing.T) {
	for _, test := range []struct {
		name, stage    string
		side           Side
		elements, want string
	}{
		{"a row for each vertex input", "vertex", Input,
			"float 1x1 - A; float 2x3 - B; uint 1x1 - SV_VertexID", "0,0 1,0 3,0"},
		{"targets by index", "pixel", Output,
			"float 1x4 - SV_Target3; float 1x1 - SV_Depth; int 1x2 - SV_Target", "3,0 -1,-1 0,0"},
		{"first fit", "vertex", Output,
			"float 3x3 linear A; float 2x1 linear B; float 1x2 linear C; float 1x1 linear D", "0,0 0,3 3,0 2,3"},
		{"one mode a row", "pixel", Input, "float 1x1 linear A; uint 1x1 flat B; float 1x1 flat C", "0,0 1,0 1,1"},
		{"one width a row", "pixel", Input, "half 1x1 linear A; float 1x1 linear B; half 1x1 linear C", "0,0 1,0 0,1"},
		{"order within a row", "pixel", Input,
			"uint 1x1 flat SV_PrimitiveID; uint 1x1 flat A; uint 1x1 flat SV_ViewportArrayIndex", "0,0 1,0 1,1"},
		{"no system value beside an array", "pixel", Input, "uint 2x1 flat A; uint 1x1 flat SV_IsFrontFace", "0,0 2,0"},
		{"distances keep to themselves", "vertex", Output,
			"float 1x2 linear SV_ClipDistance; float 1x1 linear A; float 1x1 linear SV_CullDistance; " +
				"float 1x2 linear SV_ClipDistance1", "0,0 1,0 0,2 2,0"},
		{"an array of distances", "vertex", Output,
			"float 1x1 linear SV_CullDistance; float 2x1 linear SV_ClipDistance; float 1x1 linear A", "0,0 0,1 2,0"},
		{"factors to the right", "hull", Patch,
			"float 3x1 - SV_TessFactor; float 1x1 - SV_InsideTessFactor; float 1x3 - A", "0,3 3,0 0,0"},
		{"given places stay", "pixel", Input, "float 1x4 linear A; float 1x1 linear B @0,2", "1,0 0,2"},
	} {
		entry, s := declare(t, test.stage, test.side, test.elements)
		if problems := append(entry.Check(dxil.SM68), s.Pack(true)...); len(problems) > 0 {
			t.Errorf("%s: %v", test.name, problems)
		}
		var places []string
		for _, e := range s {
			places = append(places, fmt.Sprintf("%d,%d", e.StartRow, e.StartColumn))
		}
		if got := strings.Join(places, " "); got != test.want {
			t.Errorf("%s: packed at %s, want %s", test.name, got, test.want)
		}
	}
}

func TestProblems(t *testing.T) {
	for _, test := range []struct {
		side           Side
		elements, want string
	}{
		{Input, "double 1x1 flat A", "no signature can hold"},
		{Input, "float 1x5 linear A", "has 5 columns"},
		{Input, "float 0x1 linear A", "has 0 rows"},
		{Input, "float 1x1 linear SV_Colour", "not a system value"},
		{Input, "uint 1x1 flat SV_VertexID", `the pixel shader input "SV_VertexID" has a semantic`},
		{Input, "uint 1x1 flat SV_ShadingRate", "needs shader model 6.4, not 6.2"},
		{Input, "float 1x3 screen SV_Position", "must be a float4, not float3"},
		{Input, "int 1x1 linear A", "cannot be interpolated"},
		{Input, "float 1x3 flat SV_Barycentrics", "must be interpolated"},
		{Input, "float 1x3 linear SV_Barycentrics; float 1x3 linear SV_Barycentrics1", "together with"},
		{Input, "float 2x1 linear A; float 1x1 linear a1", "together with linear float[2] : A"},
		{Input, "float 32x4 linear A; float 1x1 linear B", "does not fit in the signature's 32 rows"},
		{Input, "float 3x1 linear SV_ClipDistance", "clip and cull"},
		{Input, "float 1x1 linear SV_CullDistance; float 1x1 linear A; float 2x1 linear SV_ClipDistance", "clip and"},
		{Input, "float 2x1 linear SV_CullDistance @0,0; float 1x1 linear SV_ClipDistance @2,0", "clip and cull"},
		{Input, "float 1x2 linear A @0,0; float 1x2 linear B @0,1", "overlaps"},
		{Input, "float 1x2 linear A @0,3", "lies outside"},
		{Input, "float 1x2 linear A @-1,0", "lies outside"},
		{Input, "uint 1x1 flat SV_SampleIndex @0,0", "cannot have a start row"},
		{Output, "float 1x4 - A", "not allowed there"},
		{Output, "float 1x4 - SV_Target8", "index above 7"},
		{Output, "float 1x4 linear SV_Target", "cannot have an interpolation mode"},
		{Output, "float 1x4 - SV_Target1 @0,0", "row of its semantic index"},
		{Output, "float 1x1 - SV_Depth; float 1x1 - SV_DepthLessEqual", "together with"},
	} {
		entry, s := declare(t, "pixel", test.side, test.elements)
		problems := entry.Check(dxil.SM62)
		if len(problems) == 0 {
			problems = s.Pack(false)
		}
		if len(problems) != 1 || !strings.Contains(problems[0].Message, test.want) {
			t.Errorf("%s: got %v, want %q", test.elements, problems, test.want)
		}
	}
}

func TestConservativeDepthNeedsCentroid(t *testing.T) {
	entry, input := declare(t, "pixel", Input, "float 1x4 screen SV_Position")
	_, entry.Output = declare(t, "pixel", Output, "float 1x1 - SV_DepthLessEqual")
	for mode, want := range map[Interpolation]int{NoPerspective: 1, NoPerspectiveCentroid: 0, NoPerspectiveSample: 0} {
		input[0].Interpolation = mode
		if got := entry.Check(dxil.SM60); len(got) != want {
			t.Errorf("%s: got %v", mode, got)
		}
	}
}

func TestRoomForViewID(t *testing.T) {
	for elements, want := range map[string]bool{"float 31x4 linear A": true, "float 32x1 linear A": false} {
		_, s := declare(t, "pixel", Input, elements+" @0,0")
		if s.HasRoomForViewID(false) != want {
			t.Errorf("%s: want %t", elements, want)
		}
	}
}

const llvmModule = `
define void @main() "hlsl.shader"="geometry" { ret void }
!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, null, !{!1}}
!1 = !{i32 0, !"UV", i32 9, i32 0, !{i32 3, i32 4}, i32 4, i32 2, i8 2, i32 1, i8 2, i8 3, i8 1, i32 2}
`

const dxilModule = `
!dx.shaderModel = !{!{!"lib", i32 6, i32 6}}
!dx.entryPoints = !{!{null, !"", null, null, null}, !0}
!0 = !{void ()* @main, !"main", !{null, !{!1}, null}, null, !{i32 8, i32 2}}
!1 = !{i32 0, !"UV", i8 9, i8 0, !{i32 3, i32 4}, i8 4, i32 2, i8 2, i32 1, i8 2, !2}
!2 = !{i32 0, i32 2, i32 2, i32 1, i32 3, i32 3}
`

func TestDialectsAgree(t *testing.T) {
	const common = "ID 0, semantic UV, component type 9 f32, system value 0 arbitrary, semantic indices " +
		"[index 3, index 4] 3, 4, interpolation 4 noperspective, rows 2, columns 2, start row 1, start column 2, "
	const record = common + "properties [tag 0 stream, stream 2, tag 2 dynamically indexed components, " +
		"dynamically indexed components 1 x, tag 3 used components, used components 3 xy]"
	for source, fields := range map[string]string{
		llvmModule: common + "used components 3 xy, dynamically indexed components 1 x, stream 2",
		dxilModule: record,
	} {
		m := ir.Parse(source)
		elements := ElementsAt(m, m.Lookup("!1"))
		if len(elements) != 1 || len(Entries(m)) != 1 {
			t.Fatalf("read %v from %s", elements, source)
		}
		e := elements[0]
		const summary = "geometry shader output: noperspective float2[2] : UV3 in rows 1 to 2, zw"
		if got := fmt.Sprintf("%s: %s in %s", e.Point, e, e.Place()); got != summary {
			t.Errorf("got %s", got)
		}
		if got := spell(e.Fields()); got != fields {
			t.Errorf("read %s", got)
		}
		if got := spell(e.Record()); got != record {
			t.Errorf("wrote %s", got)
		}
	}
}

func spell(fields []dxil.Field) string {
	var words []string
	for _, f := range fields {
		values := []string{
			dxil.IntField: fmt.Sprint(f.Int), dxil.TextField: f.Text, dxil.ListField: "[" + spell(f.List) + "]",
		}
		words = append(words, strings.TrimSpace(f.Name+" "+values[f.Kind]+" "+f.Meaning))
	}
	return strings.Join(words, ", ")
}

func TestDamagedRecords(t *testing.T) {
	for _, test := range []struct{ old, new, want string }{
		{", i32 2}", "}", "has 13 operands, not 12"},
		{"i32 9", "i32 265", "its component type"},
		{`!"UV"`, "i32 0", "its semantic"},
		{"!{i32 3, i32 4}", "!9", "its semantic indices"},
		{"!{i32 3, i32 4}", "!{i32 3}", "semantic index for each"},
		{"null", "i32 1", "neither a list nor null"},
		{"ptr @main, null", "null", "a function, its inputs and its outputs"},
		{`i32 0, !"UV"`, `i32 1, !"UV"`, "has the ID 1"},
		{"i32 9, i32 0", "i32 9, i32 3", "is marked as the system value SV_Position"},
		{"geometry", "vertex", "cannot be in stream 2"},
	} {
		problems := Entries(ir.Parse(strings.Replace(llvmModule, test.old, test.new, 1)))[0].Check(dxil.SM66)
		if len(problems) != 1 || problems[0].Stmt == nil || !strings.Contains(problems[0].Message, test.want) {
			t.Errorf("%s: got %v, want %q", test.new, problems, test.want)
		}
	}
}
