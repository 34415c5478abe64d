package lowering_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"dxil-lsp/lowering"
)

// faults each make %r of %id in a way that DXIL forbids.
var faults = []string{
	"%r = udiv i32 %id, 0",
	"%w = zext i32 %id to i128\n%p = mul i128 %w, %w\n%s = lshr i128 %p, 64\n%r = trunc i128 %s to i32",
	"%f = sitofp i32 %id to fp128\n%r = fptosi fp128 %f to i32",
	"%p = inttoptr i32 %id to ptr\n%r = load i32, ptr %p",
	"%r = load i32, ptr null",
	"%r = load i32, ptr addrspace(5) @foreign",
	"%r = load i32, ptr @elsewhere",
	"%r = load i32, ptr addrspace(3) @seeded",
	"%p = getelementptr i32, ptr addrspace(3) @shared, i32 4\n%r = load i32, ptr addrspace(3) %p",
}

// effects are faults whether or not %r is used.
var effects = []string{
	"fence seq_cst\n%r = add i32 %id, 1",
	"%r = call i32 @bodiless(i32 %id)",
	"%r = call i32 @recursive(i32 %id)",
	"%r = call i32 @endless(i32 %id)",
	"%r = call i32 @irreducible(i32 %id)",
	"%p = getelementptr i32, ptr @private, i32 %id\n%r = atomicrmw add ptr %p, i32 1 monotonic",
}

const refusalModule = `target triple = "dxil-pc-shadermodel6.6-compute"
@shared = internal addrspace(3) global [4 x i32] undef
@seeded = internal addrspace(3) global i32 7
@foreign = internal addrspace(5) global i32 undef
@private = internal global [4 x i32] zeroinitializer
@elsewhere = external global i32
declare i32 @bodiless(i32)
define internal i32 @recursive(i32 %n) {
  %r = call i32 @recursive(i32 %n)
  ret i32 %r
}
define internal i32 @endless(i32 %n) {
  br label %again
again:
  store i32 %n, ptr addrspace(3) @shared
  br label %again
}
define internal i32 @irreducible(i32 %n) {
  %c = icmp eq i32 %n, 0
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr addrspace(3) @shared
  br i1 %c, label %b, label %done
b:
  store i32 2, ptr addrspace(3) @shared
  br label %a
done:
  ret i32 %n
}
define internal void @helper(i32 %id, i1 %runs) {
  br i1 %runs, label %body, label %done
body:
  FAULT
  USE
  br label %done
done:
  ret void
}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %sometimes = icmp ult i32 %id, 4
  CALL
  ret void
}`

// Each fault stands in code that runs or does not, with a result that is used or is not.
func TestCheckSaysWhatLowerRefuses(t *testing.T) {
	const use = "store i32 %r, ptr addrspace(3) @shared"
	g := &generator{Rand: rand.New(rand.NewPCG(1, 17))}
	verdicts := map[bool]int{}
	for range 200 {
		source := strings.NewReplacer(
			"FAULT", pick(g, pick(g, faults...), pick(g, effects...)),
			"USE", pick(g, use, use, ""),
			"CALL", pick(g, "", "call void @helper(i32 %id, i1 "+pick(g, "true", "false", "%sometimes")+")"),
		).Replace(refusalModule)
		diagnostics := analyze(t, source).Diagnostics()
		// As a lit test, the module has no errors to hand on, and lowering must find each fault by itself.
		output, err := lower(t, "; RUN: llc %s\n"+source, lowering.Options{})
		if err != nil {
			t.Fatal(err)
		}
		verdicts[output.OK()]++
		if output.OK() != (len(diagnostics) == 0) {
			t.Fatalf("diagnostics %+v, gaps %+v, errors %+v, in:\n%s", diagnostics, output.Gaps, output.Errors, source)
		}
	}
	if verdicts[true] < 40 || verdicts[false] < 40 {
		t.Errorf("the modules are too much alike: %v", verdicts)
	}
}
