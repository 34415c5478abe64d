package debuginfo

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/source"
)

const clangModule = `@Table = global i32 0, !dbg !20
define void @main() !dbg !3 {
  %plain = add i32 1, 1, !dbg !10
  %inlined = add i32 1, 2, !dbg !11
  %merged = add i32 1, 3, !dbg !12
  %nowhere = add i32 1, 4, !dbg !13
  %circular = add i32 1, 5, !dbg !14
  %dangling = add i32 1, 6, !dbg !99
  %bare = add i32 1, 7
  ret void
}
!1 = !DIFile(filename: "main.hlsl", directory: "/src")
!2 = !DIFile(filename: "inc\5Cmath.hlsli", directory: "/src", source: "one\0D\0Atwo\0A")
!3 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 7)
!4 = distinct !DISubprogram(name: "helper", scope: !2, file: !2, line: 1)
!5 = distinct !DILexicalBlock(scope: !4, line: 1, column: 3)
!6 = distinct !DILexicalBlock(scope: !6)
!10 = !DILocation(line: 8, column: 3, scope: !3)
!11 = !DILocation(line: 2, column: 5, scope: !5, inlinedAt: !12)
!12 = !DILocation(line: 0, scope: !4, inlinedAt: !10)
!13 = !DILocation(line: 0, scope: !3)
!14 = distinct !DILocation(line: 1, scope: !6, inlinedAt: !14)
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "Table", scope: !1, file: !1, line: 4)
`

// placeOn returns the place of the first statement that holds some text.
func placeOn(t *testing.T, m *ir.Module, text string) *Place {
	t.Helper()
	offset := strings.Index(m.Slice(0, m.Len()), text)
	if offset < 0 {
		t.Fatalf("the module has no %q", text)
	}
	s, _ := m.StmtAt(offset)
	return NewIndex(m).PlaceOf(s)
}

func checkPlaces(t *testing.T, m *ir.Module, want map[string]string) {
	t.Helper()
	for text, want := range want {
		got := ""
		if place := placeOn(t, m, text); place != nil {
			got = fmt.Sprint(place.Position, place.InlinedAt)
		}
		if got != want {
			t.Errorf("%s is at %q, want %q", text, got, want)
		}
	}
}

func TestPlacesFromClang(t *testing.T) {
	checkPlaces(t, ir.Parse(clangModule), map[string]string{
		"@Table":    "main.hlsl:4 []",
		"define":    "main.hlsl:7 []",
		"%plain":    "main.hlsl:8:3 []",
		"%inlined":  `inc\math.hlsli:2:5 [main.hlsl:8:3]`,
		"%merged":   "main.hlsl:8:3 []",
		"%nowhere":  "",
		"%circular": "",
		"%dangling": "",
		"%bare":     "",
	})
}

func loadExample(t *testing.T) *ir.Module {
	t.Helper()
	file, err := new(source.Loader).Open("../../examples/lighting.cso")
	if err != nil {
		t.Fatal(err)
	}
	return ir.Parse(file.Text)
}

func TestPlacesFromDXC(t *testing.T) {
	checkPlaces(t, loadExample(t), map[string]string{
		"define void @main":       "lighting.hlsl:17 []",
		"@dx.op.sample.f32(i32 6": "lighting.hlsl:20:10 []",
		`undef, !"Albedo"`:        "lighting.hlsl:14 []",
		`undef, !"Scene"`:         "", // DXC describes a cbuffer's members, and not the cbuffer
	})
}

func TestPlaceAsJSON(t *testing.T) {
	got, err := json.Marshal(placeOn(t, ir.Parse(clangModule), "%plain"))
	if want := `{"file":"main.hlsl","line":8,"column":3,"inlinedAt":[]}`; string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
