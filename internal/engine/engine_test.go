package engine

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/rootsig"
	"dxil-lsp/internal/sample"
	"dxil-lsp/internal/source"
)

// The handle types of the resources that tests declare.
const (
	rawUAV     = `target("dx.RawBuffer", i8, 1, 0)`
	floatUAV   = `target("dx.RawBuffer", float, 1, 0)`
	intUAV     = `target("dx.RawBuffer", i32, 1, 0)`
	typedUAV   = `target("dx.TypedBuffer", float, 1, 0, 0)`
	typedSRV   = `target("dx.TypedBuffer", float, 0, 0, 0)`
	textureSRV = `target("dx.Texture", float, 0, 0, 0, 2)`
)

// A declared is a resource that a test's shader creates and queries.
type declared struct {
	name, handleType   string
	lower, size, space int
}

// shaderText spells a module in which the creation call of resource n is on line 3+2n.
func shaderText(stage string, resources ...declared) string {
	var body, names strings.Builder
	for i, r := range resources {
		fmt.Fprintf(&body,
			"  %%h%d = call %s @llvm.dx.resource.handlefrombinding(i32 %d, i32 %d, i32 %d, i32 0, ptr @n%[1]d)\n",
			i, r.handleType, r.space, r.lower, r.size)
		fmt.Fprintf(&body, "  call void @use%d(%s %%h%[1]d)\n", i, r.handleType)
		fmt.Fprintf(&names, "declare void @use%d(%s)\n", i, r.handleType)
		fmt.Fprintf(&names, "@n%d = constant [%d x i8] c\"%s\\00\"\n", i, len(r.name)+1, r.name)
	}
	return fmt.Sprintf("target triple = \"dxil-pc-shadermodel6.6-%s\"\ndefine void @main() #0 {\n%s  ret void\n}\n%s"+
		"attributes #0 = { \"hlsl.shader\"=%[1]q \"hlsl.numthreads\"=\"1,1,1\" }\n", stage, &body, &names)
}

// analyzed reads a module, with a root signature if that is not empty.
func analyzed(t *testing.T, text, root string) *File {
	t.Helper()
	var options Options
	if root != "" {
		var problem *rootsig.Problem
		options.Root, problem = rootsig.Parse(root, "")
		if problem != nil {
			t.Fatal(problem.Message)
		}
	}
	file, err := Analyze(t.Context(), "a.ll", &source.File{Kind: source.Text, Text: text}, options)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// expect compares the findings of one code with "line: severity: part of the message".
func expect(t *testing.T, findings []Finding, code string, want ...string) {
	t.Helper()
	var got []string
	for _, f := range findings {
		if f.Code == code {
			got = append(got, fmt.Sprintf("%d: %s: %s", f.Line, f.Severity, f.Message))
		}
	}
	holds := func(got, want string) bool {
		fields := strings.SplitN(want, ": ", 3)
		return strings.HasPrefix(got, fields[0]+": "+fields[1]) && strings.Contains(got, fields[2])
	}
	if !slices.EqualFunc(got, want, holds) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestFit(t *testing.T) {
	const forHull = "visibility = SHADER_VISIBILITY_HULL"
	single := declared{"A", rawUAV, 3, 1, 0}
	array := declared{"A", rawUAV, 3, 4, 0}
	unbounded := declared{"A", rawUAV, 3, -1, 0}
	for _, c := range []struct {
		stage    string
		resource declared
		root     string
		place    string
		fault    string
	}{
		{"compute", single, "CBV(b3), UAV(u3)", "root parameter 1", ""},
		{"hull", single, "UAV(u3, " + forHull + ")", "root parameter 0", ""},
		{"pixel", array, "DescriptorTable(SRV(t0, numDescriptors = 5), UAV(u1, numDescriptors = 6))",
			"root parameter 0, offset 7", ""},
		{"pixel", unbounded, "DescriptorTable(SRV(t0), UAV(u3, offset = 9))", "root parameter 0, offset 9", ""},
		{"compute", single, "RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS), UAV(u3)", "root parameter 0", ""},

		{"pixel", single, "SRV(t3)", "", "error: which binds no u register"},
		{"pixel", single, "UAV(u9), UAV(u4), UAV(u0)", "", "error: the nearest range is root parameter 1 (u4, space0)"},
		{"pixel", single, "UAV(u4), UAV(u3, space = 1)", "", "error: (u3, space1) has its register in another space"},
		{"pixel", single, "UAV(u4), UAV(u3, " + forHull + ")", "", "error: not bound for the pixel stage"},
		{"compute", single, "UAV(u3, " + forHull + ")", "", "error: has SHADER_VISIBILITY_HULL"},
		{"pixel", array, "DescriptorTable(UAV(u3), UAV(u4, numDescriptors = 3))", "", "error: only partly"},
		{"pixel", single, "RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS), UAV(u3)", "", "error: out of reach"},
		{"pixel", declared{"A", typedUAV, 3, 1, 0}, "UAV(u3)", "root parameter 0", "error: is a typed buffer"},
		{"pixel", declared{"A", textureSRV, 3, 1, 0}, "SRV(t3)", "root parameter 0", "error: is a texture"},
		{"library", single, "UAV(u0)", "", "warning: other root signature"},
	} {
		t.Run(c.stage+" "+c.root, func(t *testing.T) {
			file := analyzed(t, shaderText(c.stage, c.resource), c.root)
			var want []string
			if c.fault != "" {
				want = []string{"3: " + c.fault}
			}
			expect(t, file.Findings(), CodeRootMismatch, want...)
			slot, isHeld := file.Units[0].SlotOf(file.Units[0].Resources()[0])
			if isHeld != (c.place != "") || isHeld && slot.Place() != c.place {
				t.Errorf("the place is %q (%v), want %q", slot.Place(), isHeld, c.place)
			}
		})
	}
}

func TestCountersAndHeapsNeedMore(t *testing.T) {
	text := `target triple = "dxil-pc-shadermodel6.6-compute"
define void @main() {
  %a = call T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %idle = call T @llvm.dx.resource.handlefrombinding(i32 0, i32 9, i32 1, i32 0, ptr null)
  %b = call T @llvm.dx.resource.handlefromheap(i32 5)
  %x = call i32 @llvm.dx.resource.updatecounter(T %a, i8 1)
  %y = call i32 @llvm.dx.resource.updatecounter(T %b, i8 1)
  ret void
}`
	text = strings.ReplaceAll(text, "T ", intUAV+" ")
	expect(t, analyzed(t, text, "RootFlags(SAMPLER_HEAP_DIRECTLY_INDEXED), UAV(u0)").Findings(), CodeRootMismatch,
		"3: error: a buffer with a counter", "5: error: lacks the flag CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED")

	derived := analyzed(t, text, "").Units[0].Needs().Derive().String()
	if derived != "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED), DescriptorTable(UAV(u0))" {
		t.Errorf("derived %s", derived)
	}
	expect(t, analyzed(t, text, derived).Findings(), CodeRootMismatch)

	heaps := analyzed(t, text, "").Units[0].Table(TableOptions{}).Heaps
	if len(heaps) != 1 || heaps[0].Target != "heap[5]" || heaps[0].Declaration != "RWStructuredBuffer<int>" {
		t.Errorf("the heaps are %+v", heaps)
	}
}

func TestEachEntryPointHasItsOwnEmbeddedSignature(t *testing.T) {
	text := strings.ReplaceAll(`target triple = "dxil-pc-shadermodel6.6-library"
define void @f() "hlsl.shader"="pixel" {
  %a = call T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  call void @touch(T %a)
  ret void
}
define void @g() "hlsl.shader"="vertex" {
  %b = call T @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  call void @touch(T %b)
  ret void
}
define internal void @touch(T %h) {
  call void @llvm.dx.resource.store.rawbuffer(T %h, i32 0, i32 0, i32 1)
  ret void
}
!dx.rootsignatures = !{!0, !1}
!0 = !{ptr @f, !{!2}, i32 2}
!1 = !{ptr @g, !{!3}, i32 2}
!2 = !{!"RootUAV", i32 5, i32 0, i32 0, i32 0}
!3 = !{!"RootUAV", i32 5, i32 1, i32 0, i32 10}
`, "T ", intUAV+" ")
	findings := analyzed(t, text, "").Findings()
	expect(t, findings, CodeRootMismatch, "8: error: not bound for the vertex stage")
	expect(t, findings, CodeInvalidRoot, "20: error: only one DATA flag")
	expect(t, analyzed(t, text, "UAV(u0), UAV(u1)").Findings(), CodeRootMismatch)

	shared := strings.NewReplacer("(i32 0, i32 1, i32 1,", "(i32 0, i32 0, i32 1,", "!{!3}", "!{!4, !2}", `"vertex"`,
		`"pixel"`).
		Replace(text) + `!4 = !{!"RootCBV", i32 0, i32 0, i32 0, i32 0}`
	unit := analyzed(t, shared, "").Units[0]
	if slot, isHeld := unit.SlotOf(unit.Resources()[0]); isHeld {
		t.Errorf("the entry points disagree, but the place is given as %s", slot.Place())
	}

	description, _ := analyzed(t, text, "").Units[0].DescribeRootSignature(strings.Index(text, "!0 ="))
	if description.HLSL != "RootFlags(0), UAV(u0, visibility = SHADER_VISIBILITY_PIXEL)" {
		t.Errorf("the entry is described as %+v", description)
	}
}

func TestRootFindingsLieInTheirOwnFile(t *testing.T) {
	for _, lineBreak := range []string{"\n", "\r\n", "\r"} {
		text := strings.ReplaceAll("\uFEFF// é\n#define RS \"CBV(b0), \" \\\n\t\"CBV(b0)\"\n", "\n", lineBreak)
		root, err := ReadRoot("rs.hlsli", strings.NewReader(text), "")
		if err != nil || len(root.Findings) != 1 {
			t.Fatalf("got %+v, %v", root, err)
		}
		want := Place{File: "rs.hlsli", Line: 3, Column: 3, EndLine: 3, EndColumn: 10}
		want.Excerpt = Excerpt{"\t\"", "CBV(b0)", `"`}
		if f := root.Findings[0]; f.Place != want || f.Related[0].Line != 2 {
			t.Errorf("got %+v", f)
		}
	}
}

func TestIgnoreComments(t *testing.T) {
	text := shaderText("compute", declared{"A", rawUAV, 0, 1, 0}, declared{"B", rawUAV, 1, 1, 0})
	const a, b = "3: error: A", "5: error: B"
	for comment, want := range map[string][]string{
		"; dxil-lsp: ignore root-signature-mismatch":                     {b},
		";dxil-lsp:ignore shader-model, root-signature-mismatch (known)": {b},
		"; bound later. dxil-lsp: ignore-file root-signature-mismatch":   {},
		"; dxil-lsp: ignore root-signature":                              {a, b},
		"; dxil-lsp: ignore-file shader-model":                           {a, b},
	} {
		expect(t, analyzed(t, strings.Replace(text, "@n0)", "@n0) "+comment, 1), "CBV(b0)").Findings(),
			CodeRootMismatch, want...)
	}
	inString := text + `!0 = !{!"; dxil-lsp: ignore-file root-signature-mismatch"}`
	expect(t, analyzed(t, inString, "CBV(b0)").Findings(), CodeRootMismatch, a, b)
	farAway := text + strings.Repeat("\n", 5000) + "; dxil-lsp: ignore-file root-signature-mismatch"
	expect(t, analyzed(t, farAway, "CBV(b0)").Findings(), CodeRootMismatch)
}

func TestFindingsKeepTheLinesOfTheWholeFile(t *testing.T) {
	part := shaderText("compute", declared{"A", rawUAV, 0, 1, 0})
	second := strings.Count(part, "\n") + 6
	findings := analyzed(t, "; RUN: split-file %s %t\n;--- a.ll\n"+part+";--- b.ll\n"+part, "CBV(b0)").Findings()
	expect(t, findings, CodeRootMismatch, "5: error: A", fmt.Sprint(second, ": error: A"))
}

func TestLongLinesAreCut(t *testing.T) {
	e := newExcerpt(strings.Repeat("é", 500), "word"+strings.Repeat("x", 500), len("word"))
	if e.Before != "..."+strings.Repeat("é", 77) || e.Marked != "word" || e.After != strings.Repeat("x", 76)+"..." {
		t.Errorf("got %+v", e)
	}
}

func TestQuery(t *testing.T) {
	unit := analyzed(t, shaderText("compute",
		declared{"Array", typedSRV, 8, 4, 0}, declared{"Far", typedSRV, 10, 1, 1},
		declared{"Rest", typedSRV, 20, -1, 0}, declared{"x9", typedUAV, 10, 1, 0}), "").Units[0]
	for query, want := range map[string]string{
		"t10": "Array", "T11": "Array", "t12": "", "t10,space1": "Far", "t10, space0": "Array", "t4294967295": "Rest",
		"u10": "x9", "x9": "x9", "Far": "Far", "far": "",
	} {
		q, err := ParseQuery(query)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, r := range unit.Table(TableOptions{Only: q}).Resources {
			got += r.Name
		}
		if got != want {
			t.Errorf("%s found %q, want %q", query, got, want)
		}
	}
	for _, query := range []string{"", "t4294967296", "t1,space", "t1,2", "x1,space0"} {
		if _, err := ParseQuery(query); err == nil {
			t.Errorf("%q is accepted", query)
		}
	}
}

func TestQueryCountsOnlyAccessesToItsRegister(t *testing.T) {
	text := fmt.Sprintf("define void @f() {\n  %%h = %s\n  %s\n  ret void\n}", sample.Bind(0, 4, 2, "1"),
		sample.Touch("%h"))
	for query, want := range map[string][]string{"u4": nil, "u5": {"write"}} {
		q, _ := ParseQuery(query)
		got := analyzed(t, text, "").Units[0].Table(TableOptions{Only: q}).Resources[0].Accesses
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
}

func TestUnusedRecordsMustBeBound(t *testing.T) {
	const records = `!dx.resources = !{!3}
!3 = !{null, null, !4, null}
!4 = !{!5}
!5 = !{i32 0, i8* undef, !"Frame", i32 0, i32 0, i32 1, i32 16, null}
`
	expect(t, analyzed(t, records+listing("ps", nil, nil, nil), "SRV(t0)").Findings(), CodeRootMismatch,
		"4: error: Frame")
	expect(t, analyzed(t, records+listing("lib", nil, nil, nil), "SRV(t0)").Findings(), CodeRootMismatch)
}

func TestTableRow(t *testing.T) {
	ordered := declared{"A", `target("dx.TypedBuffer", <2 x float>, 1, 1, 0)`, 3, -1, 2}
	row, err := json.Marshal(analyzed(t, shaderText("pixel", ordered), "").Units[0].Table(TableOptions{}).Resources[0])
	const want = `"name":"A","class":"UAV","kind":"TypedBuffer","id":0,"space":2,"lowerBound":3,"size":null,` +
		`"elementCount":2,"elementType":"f32","rov":true,"declaration"`
	if err != nil || !strings.Contains(string(row), want) {
		t.Errorf("got %s, %v", row, err)
	}
}

func TestEveryCodeIsDocumented(t *testing.T) {
	for _, code := range []string{CodeInvalidRoot, CodeRootMismatch, CodeSignatureMismatch, CodeStageConflict,
		CodeEmpty} {
		if !slices.ContainsFunc(analysis.Checks(), func(c analysis.Check) bool { return c.Code == code }) {
			t.Errorf("the table of checks lacks %s", code)
		}
	}
}

func TestFragmentsLeaveTheRootSignatureToTheirModule(t *testing.T) {
	module := "; *** IR Dump After A on [module] ***\n" + shaderText("compute") + `!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!1}, i32 2}
!1 = !{!"RootFlags", i32 4096}
`
	file := analyzed(t, module+"; *** IR Dump After B on main ***\ndefine void @main() #0 {\n  ret void\n}\n", "")
	if len(file.Units) != 2 {
		t.Fatalf("the dump has %d modules", len(file.Units))
	}
	expect(t, file.Findings(), CodeInvalidRoot, "9: error: does not exist")
}
