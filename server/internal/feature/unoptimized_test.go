package feature

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
	"dxil-lsp/server/internal/marked"
)

// unoptimized creates every handle in one helper, as Clang does, and keeps them in variables.
var unoptimized = strings.ReplaceAll(lines(
	`target triple = "dxil-pc-shadermodel6.6-compute"`,
	"@A = internal global { HANDLE } poison",
	"define linkonce_odr hidden void @_ZN4hlsl6create(ptr %out, i32 %register, i32 %size, i32 %index) {",
	"  %made = call HANDLE @llvm.dx.resource.handlefrombinding(i32 0, i32 %register, i32 %size, i32 %index, ptr null)",
	"  store HANDLE %made, ptr %out",
	"  ret void",
	"}",
	"define internal void @touch(ptr %object) {",
	"  %given = load HANDLE, ptr %object",
	"  "+sample.Touch("%given"),
	"  ret void",
	"}",
	`define void @main(i1 %c) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {`,
	"  %first = alloca { HANDLE }",
	"  %second = alloca { HANDLE }",
	"  call void @_ZN4hlsl6create(ptr @A, i32 0, i32 1, i32 0)",      // line 16
	"  call void @_ZN4hlsl6create(ptr %first, i32 4, i32 2, i32 0)",  // 17
	"  call void @_ZN4hlsl6create(ptr %second, i32 4, i32 2, i32 1)", // 18
	"  call void @touch(ptr @A)",
	"  call void @touch(ptr %first)",
	"  %a = load HANDLE, ptr @A",
	"  %element = load HANDLE, ptr %second",
	"  %either = select i1 %c, HANDLE %a, HANDLE %element", // 23
	"  %late = freeze HANDLE %either",
	"  ret void",
	"}",
), "HANDLE", sample.Buffer)

func TestPlacesAreTheUsersCalls(t *testing.T) {
	f := open(t, unoptimized)
	if got := f.creations("%^a = load"); !slices.Equal(got, []int{16}) {
		t.Errorf("the creations are on lines %v", got)
	}
	marked.Expect(t, f.hover("%^element ="), "Created on [line 18]", "bound on [line 17]", "not [line 4]")
	marked.Expect(t, f.hover("%^late"), "Ambiguous", "[line 16]", "[line 18]", "meet at [`%either`]", "not [line 4]")
	marked.Expect(t, f.hover("%^given ="), "Depends on the caller", "not Ambiguous", "not meet")
	marked.Expect(t, f.outline(), "Resources 16-17")
	lenses, _ := Lenses(t.Context(), f.doc)
	if len(lenses) != 2 || lenses[0].Range.Start.Line+1 != 16 || lenses[1].Range.Start.Line+1 != 17 {
		t.Errorf("%+v", lenses)
	}
}

func TestVariablesShowWhatTheyHold(t *testing.T) {
	f := open(t, unoptimized)
	marked.Expect(t, f.hover("@^A ="), "register(u0, space0)`, [line 16]")
	marked.Expect(t, f.hover("%^second ="), "element 1: u5, space0", "not u0")
}

func TestHoverNamesTheLimitThatWasReached(t *testing.T) {
	var text sample.Text
	text.Line("define void @f(i1 %%c) {\n  %%m0 = %s", sample.Bind(0, 0, 1, "0"))
	for i := 1; i <= 70; i++ {
		text.Line("  %%h%d = %s", i, sample.Bind(0, i, 1, "0"))
		text.Line("  %%m%d = select i1 %%c, %s %%m%d, %[2]s %%h%[1]d", i, sample.Buffer, i-1)
	}
	text.Line("  %s\n  ret void\n}", sample.Touch("%m70"))
	marked.Expect(t, open(t, text.String()).hover("%^m70 ="), "reached a limit", "candidates", "not outside the module")
}

func TestHandleWithoutARecord(t *testing.T) {
	f := open(t, lines(
		"%dx.types.Handle = type { ptr }",
		"define void @f() {",
		"  %u = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 2, i32 6, i1 false)",
		"  ret void",
		"}",
	))
	marked.Expect(t, f.hover("%^u ="), "**u6**", "UAV, range U2", "not linker")
	hints, _ := Hints(t.Context(), f.doc, f.whole())
	marked.Expect(t, fmt.Sprint(hints), "u6,space?")
}
