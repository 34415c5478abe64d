package lowering_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/lowering"
)

func Example() {
	ctx := context.Background()
	result, err := analysis.AnalyzeText(ctx, `target triple = "dxil-pc-shadermodel6.3-library"
define float @length(<2 x float> %v) {
  %square = call float @llvm.dx.fdot.v2f32(<2 x float> %v, <2 x float> %v)
  %root = call float @llvm.sqrt.f32(float %square)
  ret float %root
}`)
	if err != nil {
		log.Fatal(err)
	}
	output, err := lowering.Lower(ctx, result, lowering.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("valid:", output.OK())
	for _, line := range output.Lines {
		if line.InBody && strings.Contains(line.Text, "@dx.op.") {
			code, _, _ := strings.Cut(line.Text, "  ;")
			fmt.Printf("line %d:%s\n", result.Module.StmtLine(line.Source)+1, code)
		}
	}
	// Output:
	// valid: true
	// line 3:  %square = call float @dx.op.dot2.f32(i32 54, float %1, float %2, float %1, float %2)
	// line 4:  %root = call float @dx.op.unary.f32(i32 24, float %square)
}
