package dxil

import (
	"fmt"
	"testing"

	"dxil-lsp/internal/ir"
)

func TestAThreadGroupHasThreeCounts(t *testing.T) {
	for counts, want := range map[string]bool{"8,4": false, "8,4,2": true, "8,4,2,1": false} {
		m := ir.Parse(`define void @f() "hlsl.shader"="compute" "hlsl.numthreads"="` + counts + `" { ret void }`)
		if got := Entries(m)[0].HasThreads; got != want {
			t.Errorf("%s: HasThreads is %v", counts, got)
		}
	}
}

func TestTheLimitsOfAStageAreInclusive(t *testing.T) {
	const geometryShader = `define void @f() { ret void }
		!dx.shaderModel = !{!0}
		!dx.entryPoints = !{!1}
		!0 = !{!"gs", i32 6, i32 6}
		!1 = !{void ()* @f, !"f", null, null, !2}
		!2 = !{i32 1, !3}
		!3 = !{i32 3, i32 3, i32 1, i32 5, i32 %d}`
	for instances, want := range map[int]string{0: "has 0 instances", 1: "", 32: "", 33: "has 33 instances"} {
		entry := Entries(ir.Parse(fmt.Sprintf(geometryShader, instances)))[0]
		expect(t, instances, entry.Check(SM66, Geometry), want)
	}
}
