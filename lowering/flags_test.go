package lowering_test

import (
	"fmt"
	"testing"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// The flags follow from the stage and from the validator that the module names.
func TestFlagsOfAnArrayOfUAVs(t *testing.T) {
	const format = `target triple = "dxil-pc-shadermodel6.%d-%s"
		define void @main() %s {
		%%h = $CREATE(i32 0, i32 0, i32 9, i32 0, ptr null)
		call void @llvm.dx.resource.store.rawbuffer($H %%h, i32 0, i32 0, i32 1)
		ret void
		}
		!dx.valver = !{!0}
		!0 = !{i32 1, i32 %d}`
	attributes := map[string]string{"compute": "$ENTRY", "vertex": `"hlsl.shader"="vertex"`}
	for _, c := range []struct {
		stage            string
		minor, validator int
		want             dxil.ShaderFlags
	}{
		{"compute", 5, 5, 0},
		{"compute", 5, 6, dxil.FlagManyUAVs},
		{"compute", 7, 7, dxil.FlagManyUAVs | dxil.FlagUAVsDoNotAlias},
		{"vertex", 5, 8, dxil.FlagManyUAVs | dxil.FlagUAVsAtEveryStage},
		{"library", 5, 7, dxil.FlagManyUAVs | dxil.FlagUAVsAtEveryStage},
		{"library", 5, 8, dxil.FlagManyUAVs},
	} {
		source := expandShorthand(fmt.Sprintf(format, c.minor, c.stage, attributes[c.stage], c.validator))
		got := dxil.EntryRecords(ir.Parse(lowerFully(t, source)))[0].Flags
		if got != c.want|dxil.FlagRawBuffers {
			t.Errorf("%+v: the flags are %v", c, got.Names())
		}
	}
}

func TestAnUnboundedArrayCountsAsManyUAVsWhereverItStarts(t *testing.T) {
	text := lowerFully(t, shader("%h = $CREATE(i32 0, i32 -2, i32 0, i32 0, ptr null)\n"+storeID, ""))
	if got := dxil.EntryRecords(ir.Parse(text))[0].Flags; got&dxil.FlagManyUAVs == 0 {
		t.Errorf("the flags are %v", got.Names())
	}
}
