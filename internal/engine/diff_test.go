package engine

import (
	"slices"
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
	if _, _, found := firstDisagreement(before, before[:1]); found {
		t.Error("a shorter view of a buffer disagrees with it")
	}
	if x, y, _ := firstDisagreement(before, after); x.Name != "gone" || y.Name != "new" {
		t.Errorf("the first disagreement is between %v and %v", x, y)
	}
}
