package analysis_test

import (
	"fmt"
	"strings"
	"testing"

	"dxil-lsp/analysis"
)

const lampModule = `%Lamp = type <{ <2 x float>, float }>
%Frame = type <{ float, target("dx.Padding", 12), <{ [1 x <{ %Lamp, target("dx.Padding", 4) }>], %Lamp }> }>
@Frame.cb = global target("dx.CBuffer", %Frame) poison
@gain = external addrspace(2) global float
@lamps = external addrspace(2) global i8
declare void @elsewhere(target("dx.CBuffer", %Frame))

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call target("dx.CBuffer", %Frame) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %Frame) %h, ptr @Frame.cb
  %row = call { float, float, float, float } @llvm.dx.resource.load.cbufferrow.4(target("dx.CBuffer", %Frame) %h, i32 2)
  %power = extractvalue { float, float, float, float } %row, 2
  ret void
}
!hlsl.cbs = !{!0}
!0 = !{ptr @Frame.cb, ptr addrspace(2) @gain, ptr addrspace(2) @lamps}
`

func TestMembers(t *testing.T) {
	result, err := analysis.AnalyzeText(t.Context(), lampModule)
	if err != nil {
		t.Fatal(err)
	}
	const handOff = `  call void @elsewhere(target("dx.CBuffer", %Frame) %h)`
	handedOff := strings.Replace(lampModule, "  ret", handOff+"\n  ret", 1)
	escaped, err := analysis.AnalyzeText(t.Context(), handedOff)
	if err != nil {
		t.Fatal(err)
	}
	access := result.Accesses()[0]
	for _, test := range []struct {
		got  any
		want string
	}{
		{result.MembersTouched(access), "[lamps[1].field1]"},
		{result.MembersInRow(access.Stmt), "[lamps[1].field0.x lamps[1].field0.y lamps[1].field1]"},
		{result.Members(result.Resources()[0]), "[{gain float 0 4 false []} " +
			"{lamps Lamp[2] 16 28 true [{field0 float2 16 8 false []} {field1 float 24 4 true []}]}]"},
		{escaped.Members(escaped.Resources()[0]), "[{gain float 0 4 true []} " +
			"{lamps Lamp[2] 16 28 true [{field0 float2 16 8 true []} {field1 float 24 4 true []}]}]"},
	} {
		if got := fmt.Sprint(test.got); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}
