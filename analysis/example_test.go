package analysis_test

import (
	"context"
	"fmt"
	"log"

	"dxil-lsp/analysis"
)

func Example() {
	const module = `
define void @main() {
  %array = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 1, ptr null)
  %single = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  ret void
}`
	result, err := analysis.AnalyzeText(context.Background(), module)
	if err != nil {
		log.Fatal(err)
	}
	for _, handle := range result.Handles() {
		fmt.Println(handle.Stmt.Name, "is", handle.Strings())
	}
	for _, diagnostic := range result.Diagnostics() {
		fmt.Println(diagnostic.Code+":", result.Fixes(diagnostic)[0].Title)
	}
	// Output:
	// %array is [u1,space0]
	// %single is [u2,space0]
	// overlapping-binding: Move RWStructuredBuffer<float> to u3-u6, space0
	// overlapping-binding: Move RWByteAddressBuffer to u4, space0
}
