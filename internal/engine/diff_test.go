package engine

import (
	"slices"
	"strings"
	"testing"
)

func spelt(changes []Change) (lines []string) {
	for _, c := range changes {
		lines = append(lines, c.String())
	}
	return lines
}

func TestDiff(t *testing.T) {
	a := declared{"A", floatUAV, 0, 1, 0}
	for _, c := range []struct {
		after []declared
		want  []string
	}{
		{[]declared{a}, nil},
		{[]declared{{"", floatUAV, 0, 1, 0}}, nil},
		{nil, []string{"removed A: u0,space0"}},
		{[]declared{a, {"", floatUAV, 4, 1, 0}}, []string{"added u4,space0: u4,space0"}},
		{[]declared{{"B", floatUAV, 0, 1, 0}}, []string{"removed A: u0,space0", "added B: u0,space0"}},
		{[]declared{{"A", floatUAV, 0, 1, 2}}, []string{"moved A: u0,space0 -> u0,space2"}},
		{[]declared{{"B", floatUAV, 0, 1, 0}, {"A", floatUAV, 1, 1, 0}},
			[]string{"moved A: u0,space0 -> u1,space0", "added B: u0,space0"}},
		{[]declared{{"A", intUAV, 0, 1, 0}},
			[]string{"retyped A: RWStructuredBuffer<float> -> RWStructuredBuffer<int>"}},
		{[]declared{{"A", floatUAV, 0, 3, 0}},
			[]string{"retyped A: RWStructuredBuffer<float> -> RWStructuredBuffer<float>[3]"}},
		{[]declared{{"A", typedSRV, 0, 1, 0}},
			[]string{"moved A: u0,space0 -> t0,space0", "retyped A: RWStructuredBuffer<float> -> Buffer<float>"}},
	} {
		before := analyzed(t, shaderText("compute", a), "").Units[0]
		after := analyzed(t, shaderText("compute", c.after...), "").Units[0]
		if got := spelt(Diff(before.Shader, after.Shader)); !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestDiffSeesTheRootSignature(t *testing.T) {
	text := shaderText("compute", declared{"A", rawUAV, 0, 1, 0})
	under := func(root string) *Shader { return analyzed(t, text, root).Units[0].Shader }
	got := spelt(Diff(under("UAV(u0)"), under("DescriptorTable(UAV(u0))")))
	const want = "moved A: root parameter 0 (root descriptor) -> root parameter 0, offset 0"
	if !slices.Equal(got, []string{want}) {
		t.Errorf("got %q", got)
	}
}

func TestDiffOfMembers(t *testing.T) {
	scalar := func(name, kind string, offset int64) Member {
		return Member{Name: name, Type: kind, Offset: offset, Size: 4}
	}
	light := func(offset int64, fields ...Member) Member {
		return Member{Name: "light", Type: "Light", Offset: offset, Size: 8, Members: fields}
	}
	before := []Member{scalar("gone", "float", 0), light(16, scalar("a", "float", 16), scalar("b", "float", 20))}
	after := []Member{scalar("new", "float", 0), light(32, scalar("a", "float", 32), scalar("b", "uint", 36))}
	want := []string{
		"layout .gone: float at 0 (4 bytes) -> absent",
		"layout .light: Light at 16 (8 bytes) -> Light at 32 (8 bytes)",
		"layout .light.b: float at 20 (4 bytes) -> uint at 36 (4 bytes)",
		"layout .new: absent -> float at 0 (4 bytes)",
	}
	if got := spelt(diffMembers(before, after)); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestStagesMayNameMembersDifferently(t *testing.T) {
	view := func(declarations string) (members []Member) {
		for i, declaration := range strings.Split(declarations, ", ") {
			kind, name, _ := strings.Cut(declaration, " ")
			members = append(members, Member{Name: name, Type: kind, Offset: int64(4 * i), Size: 4})
		}
		return members
	}
	for other, want := range map[string]string{
		"float near":                    "",
		"float zNear, float far, int n": "",
		"float far, float near":         "near far",
		"float near, uint count":        "far count",
	} {
		x, y, _ := firstDisagreement(view("float near, float far"), view(other))
		if got := strings.TrimSpace(x.Name + " " + y.Name); got != want {
			t.Errorf("%s: got %q, want %q", other, got, want)
		}
	}
}

func TestStrippingReflectionIsNoChange(t *testing.T) {
	const stripped = `%Light = type { float, i32 }
%"class.StructuredBuffer<Light>" = type { %Light }
!dx.shaderModel = !{!0}
!0 = !{!"cs", i32 6, i32 0}
!dx.resources = !{!1}
!1 = !{!2, null, null, null}
!2 = !{!3}
!3 = !{i32 0, %"class.StructuredBuffer<Light>"* undef, !"", i32 0, i32 0, i32 1, i32 12, i32 0, !4}
!4 = !{i32 1, i32 8}
`
	const reflection = `; Buffer Definitions:
;
; Resource bind info for Lights
; {
;
;   struct Light
;   {
;
;       float range;                                  ; Offset:    0
;       uint kind;                                    ; Offset:    4
;
;   } $Element;                                       ; Offset:    0 Size:     8
;
; }
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Lights                            texture  struct         r/o      T0             t0     1
;
`
	whole := analyzed(t, reflection+stripped, "").Units[0]
	if members := whole.Table(TableOptions{Members: true}).Resources[0].Members; members[1].Name != "kind" {
		t.Fatalf("the members are %v", members)
	}
	if changes := Diff(whole.Shader, analyzed(t, stripped, "").Units[0].Shader); changes != nil {
		t.Errorf("got %v", changes)
	}
}

func TestWhatRetypesAResource(t *testing.T) {
	for _, types := range [][2]string{
		{typedUAV, `target("dx.TypedBuffer", float, 1, 1, 0)`},
		{typedUAV, `target("dx.TypedBuffer", <2 x float>, 1, 0, 0)`},
		{typedUAV, `target("dx.TypedBuffer", i32, 1, 0, 1)`},
		{`target("dx.Sampler", 0)`, `target("dx.Sampler", 1)`},
	} {
		with := func(handleType string) *Shader {
			return analyzed(t, shaderText("pixel", declared{"A", handleType, 0, 1, 0}), "").Units[0].Shader
		}
		changes := Diff(with(types[0]), with(types[1]))
		if len(changes) != 1 || changes[0].Kind != Retyped || changes[0].Before == changes[0].After {
			t.Errorf("%s: got %v", types, changes)
		}
	}
}

func TestCountersAndHeapsAreChanges(t *testing.T) {
	text := shaderText("compute", declared{"A", intUAV, 0, 1, 0})
	more := strings.Replace(text, "  ret void", strings.ReplaceAll(`
  %heap = call T @llvm.dx.resource.handlefromheap(i32 5)
  %x = call i32 @llvm.dx.resource.updatecounter(T %heap, i8 1)
  %y = call i32 @llvm.dx.resource.updatecounter(T %h0, i8 1)
  ret void`, "T ", intUAV+" "), 1)
	changes := Diff(analyzed(t, text, "").Units[0].Shader, analyzed(t, more, "").Units[0].Shader)
	if len(changes) != 2 || !strings.Contains(changes[0].After, "counter") ||
		changes[1].String() != "added the resource heap: indexed directly" {
		t.Errorf("got %v", changes)
	}
}
