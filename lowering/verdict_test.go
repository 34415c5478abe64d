package lowering_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/analysis"
	"dxil-lsp/lowering"
)

const (
	buffer = `target("dx.RawBuffer", i32, 1, 0)`
	create = "call " + buffer + " @llvm.dx.resource.handlefrombinding"
)

// A handleGenerator writes a shader that passes handles around, under conditions that may or may not be constant.
type handleGenerator struct {
	generator
	handles []string
}

const handlePrelude = `target triple = "dxil-pc-shadermodel6.MODEL-compute"
@settings = internal global [32 x i32] zeroinitializer
@kept = internal global $H poison
define internal $H @choose(i1 %c, $H %a, $H %b) {
  %h = select i1 %c, $H %a, $H %b
  ret $H %h
}
define internal void @touch($H %h) {
  call void @llvm.dx.resource.store.rawbuffer($H %h, i32 0, i32 0, i32 1)
  ret void
}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
start:
  %slot = alloca $H
  %pair = alloca [2 x $H]
  %id = call i32 @llvm.dx.group.id(i32 0)`

func generateHandles(seed uint64) string {
	g := &handleGenerator{generator: generator{Rand: rand.New(rand.NewPCG(seed, 13)), block: "%start"}}
	g.Line("%s", strings.Replace(handlePrelude, "MODEL", pick(&g.generator, "0", "5", "6"), 1))
	g.handles = []string{
		g.let("%s(i32 0, i32 0, i32 4, i32 %s, ptr null)", create, g.number()),
		g.let("%s(i32 0, i32 0, i32 4, i32 %s, ptr null)", create, g.number()),
		g.let("%s(i32 0, i32 8, i32 1, i32 0, ptr null)", create),
	}
	for range 1 + g.IntN(3) {
		step := pick(&g.generator, g.choose, g.branch, g.throughMemory, g.throughArray)
		g.handles = append(g.handles, step())
	}
	g.access(g.handles[len(g.handles)-1])
	g.Line("  ret void\n}")
	return strings.ReplaceAll(g.String(), "$H", buffer)
}

func (g *handleGenerator) handle() string { return pick(&g.generator, g.handles...) }

// number is 0 or 1.
func (g *handleGenerator) number() string {
	switch g.IntN(5) {
	case 0:
		return g.let("and i32 %%id, 1")
	case 1:
		return g.let("add i32 %s, 1", g.let("mul i32 %%id, 0"))
	case 2:
		return g.let("load i32, ptr @settings")
	case 3:
		g.Line("  store i32 %s, ptr @settings", pick(&g.generator, "0", "1", g.let("and i32 %%id, 1")))
		return g.let("load i32, ptr @settings")
	}
	return fmt.Sprint(g.IntN(2))
}

func (g *handleGenerator) condition() string { return g.let("icmp eq i32 %s, 0", g.number()) }

func (g *handleGenerator) choose() string {
	form := pick(&g.generator, "select i1 %s, $H %s, $H %s", "call $H @choose(i1 %s, $H %s, $H %s)")
	return g.let(form, g.condition(), g.handle(), g.handle())
}

func (g *handleGenerator) branch() string {
	label, before := g.newName("%side"), g.block
	g.Line("  br i1 %s, label %s, label %[2]s.join", g.condition(), label)
	g.Line("%s:\n  br label %%%[1]s.join\n%[1]s.join:", label[1:])
	g.block = label + ".join"
	return g.let("phi $H [ %s, %s ], [ %s, %s ]", g.handle(), before, g.handle(), label)
}

func (g *handleGenerator) throughMemory() string {
	place := pick(&g.generator, "%slot", "@kept")
	if g.IntN(6) > 0 {
		g.Line("  store $H %s, ptr %s", g.handle(), place)
	}
	return g.let("load $H, ptr %s", place)
}

func (g *handleGenerator) throughArray() string {
	element := func(index string) string { return g.let("getelementptr [2 x $H], ptr %%pair, i32 0, i32 %s", index) }
	g.Line("  store $H %s, ptr %s", g.handle(), element("0"))
	g.Line("  store $H %s, ptr %s", g.handle(), element("1"))
	return g.let("load $H, ptr %s", element(g.number()))
}

func (g *handleGenerator) access(handle string) {
	pointer := func() string { return g.let("call ptr @llvm.dx.resource.getpointer($H %s, i32 0)", handle) }
	switch g.IntN(6) {
	case 0:
		g.Line("  call void @touch($H %s)", handle)
	case 1:
		g.let("atomicrmw add ptr %s, %s 1 seq_cst", pointer(), pick(&g.generator, "i32", "i64"))
	case 2:
		g.Line("  store half 1.0, ptr %s", pointer())
	default:
		g.Line("  store i32 1, ptr %s", pointer())
	}
}

func TestCheckAndLowerGiveOneVerdict(t *testing.T) {
	isError := func(d analysis.Diagnostic) bool { return d.Severity == analysis.Error }
	isAmbiguity := func(d analysis.Diagnostic) bool { return d.Code == "ambiguous-handle" }
	isAmbiguous := func(gap lowering.Gap) bool { return strings.Contains(gap.Reason, "needs exactly one") }
	isApproximate := func(access analysis.Access) bool { return access.Approximate }
	verdicts := map[bool]int{}
	for seed := range uint64(400) {
		source := generateHandles(seed)
		result := analyze(t, source)
		output, err := lower(t, source, lowering.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if slices.ContainsFunc(result.Accesses(), isApproximate) { // the analysis gives no verdict
			continue
		}
		isClean := !slices.ContainsFunc(result.Diagnostics(), isError)
		verdicts[isClean]++
		hasAmbiguity := slices.ContainsFunc(result.Diagnostics(), isAmbiguity)
		if hasAmbiguity != slices.ContainsFunc(output.Gaps, isAmbiguous) || output.OK() != isClean {
			t.Fatalf("seed %d: gaps %+v, errors %+v, in:\n%s", seed, output.Gaps, output.Errors, source)
		}
	}
	if verdicts[true] < 100 || verdicts[false] < 100 {
		t.Errorf("the modules are too much alike: %v", verdicts)
	}
}
