package lowering_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering"
)

const storeID = "call void @llvm.dx.resource.store.rawbuffer($H %h, i32 0, i32 0, i32 %id)"

func callChain(length int) string {
	var helpers sample.Text
	for i := range length {
		helpers.Line("define internal void @f%d($H %%h, i32 %%id) {\n%s", i, storeID)
		helpers.Line("call void @f%d($H %%h, i32 %%id)\nret void\n}", i+1)
	}
	helpers.Line("define internal void @f%d($H %%h, i32 %%id) {\nret void\n}", length)
	return shader("%h = $CREATE(i32 0, i32 0, i32 1, i32 0, ptr null)\ncall void @f0($H %h, i32 %id)", helpers.String())
}

func doublingCalls(depth int) string {
	var helpers sample.Text
	for i := range depth {
		helpers.Line("define internal void @f%d() {\ncall void @f%d()\ncall void @f%[2]d()\nret void\n}", i, i+1)
	}
	helpers.Line("define internal void @f%d() {\nstore i32 1, ptr addrspace(3) @shared\nret void\n}", depth)
	return shader("call void @f0()", helpers.String())
}

// manyEntries has entry points that each use one of the 100 resources that their constructor creates.
func manyEntries(count int) string {
	const resources = 100
	var m sample.Text
	m.Line("define internal void @construct() {")
	for i := range resources {
		m.Line("%%h%d = $CREATE(i32 0, i32 %[1]d, i32 1, i32 0, ptr null)\nstore $H %%h%[1]d, ptr @r%[1]d", i)
	}
	m.Line("ret void\n}%s", constructors)
	for i := range resources {
		m.Line("@r%d = internal global $H poison", i)
	}
	for i := range count {
		m.Line("define void @e%d() $ENTRY {\n%%id = add i32 0, %[1]d\n%%h = load $H, ptr @r%d", i, i%resources)
		m.Line("%s\nret void\n}", storeID)
	}
	return library(m.String())
}

func longVector(lanes int) string {
	var body sample.Text
	t := fmt.Sprintf("<%d x i32>", lanes)
	body.Line("%%v0 = freeze %s zeroinitializer", t)
	for i := range lanes {
		body.Line("%%v%d = insertelement %s %%v%d, i32 %%id, i32 %[3]d", i+1, t, i)
	}
	body.Line("%%w = mul %s %%v%d, %%v%[2]d\n%%x = extractelement %[1]s %%w, i32 %%id", t, lanes)
	return shader(body.String()+"store i32 %x, ptr addrspace(3) @shared", "")
}

func largeSwitch(cases int) string {
	var labels, blocks, edges sample.Text
	for i := range cases {
		labels.Line("i32 %d, label %%c%[1]d", i)
		blocks.Line("c%d:\nbr label %%join", i)
		edges.Line(", [ %d, %%c%[1]d ]", i)
	}
	return shader("switch i32 %id, label %join [\n"+labels.String()+"]\n"+blocks.String()+
		"join:\n%x = phi i32 [ 0, %start ]"+edges.String()+"store i32 %x, ptr addrspace(3) @shared", "")
}

// filledArrays has local arrays of handles that loops fill.
func filledArrays(count, length int) string {
	const fill = `%aN = alloca [LENGTH x $H]
		br label %beforeN
		beforeN: br label %loopN
		loopN: %iN = phi i32 [ 0, %beforeN ], [ %nextN, %loopN ]
		%madeN = $CREATE(i32 0, i32 0, i32 LENGTH, i32 %iN, ptr null)
		%slotN = getelementptr $H, ptr %aN, i32 %iN
		store $H %madeN, ptr %slotN
		%nextN = add i32 %iN, 1
		%moreN = icmp ult i32 %nextN, LENGTH
		br i1 %moreN, label %loopN, label %afterN
		afterN: %hN = load $H, ptr %aN
		call void @llvm.dx.resource.store.rawbuffer($H %hN, i32 0, i32 0, i32 %id)
		`
	var body strings.Builder
	for i := range count {
		body.WriteString(strings.NewReplacer("LENGTH", fmt.Sprint(length), "N", fmt.Sprint(i)).Replace(fill))
	}
	return shader(body.String(), "")
}

func choiceOfVariables(count int) string {
	var body, globals sample.Text
	chosen := "@shared"
	for i := 1; i < count; i++ {
		globals.Line("@v%d = internal addrspace(3) global i32 undef", i)
		body.Line("%%c%d = icmp eq i32 %%id, %[1]d", i)
		body.Line("%%p%d = select i1 %%c%[1]d, ptr addrspace(3) @v%[1]d, ptr addrspace(3) %s", i, chosen)
		chosen = fmt.Sprintf("%%p%d", i)
	}
	return shader(body.String()+"store i32 1, ptr addrspace(3) "+chosen, globals.String())
}

var shapes = []struct {
	name   string
	size   int
	source func(size int) string
}{
	{"calls", 300, callChain},
	{"entries", 100, manyEntries},
	{"lanes", 500, longVector},
	{"cases", 1000, largeSwitch},
	{"arrays", 20, func(count int) string { return filledArrays(count, 4) }},
	{"elements", 25, func(length int) string { return filledArrays(1, length) }},
	{"optimized", 10_000, func(lines int) string { return sample.Optimized(lines, 1) }},
	{"unoptimized", 10_000, sample.Unoptimized},
}

// BenchmarkGrowth lowers each shape at two sizes. The larger should take about ten times as long.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range shapes {
		for _, size := range []int{shape.size, 10 * shape.size} {
			b.Run(fmt.Sprint(shape.name, "/", size), func(b *testing.B) {
				result := analyze(b, shape.source(size))
				b.ReportAllocs()
				for b.Loop() {
					output, err := lowering.Lower(b.Context(), result, lowering.Options{})
					if err != nil || !output.OK() {
						b.Fatal("it is not lowered in full: ", err)
					}
				}
			})
		}
	}
}

func TestAwkwardShapesLower(t *testing.T) {
	for _, shape := range shapes {
		lowerFully(t, shape.source(shape.size/2))
	}
}

func TestExponentialInliningIsRefusedBeforeItIsBuilt(t *testing.T) {
	result := analyze(t, doublingCalls(40))
	allocations := testing.AllocsPerRun(1, func() {
		if _, err := lowering.Lower(t.Context(), result, lowering.Options{}); !errors.Is(err, ssa.ErrTooLarge) {
			t.Errorf("the error is %v", err)
		}
	})
	if allocations > 100_000 {
		t.Errorf("the refusal takes %.0f allocations", allocations)
	}
}

// A countdown is a context that is cancelled once it has been asked often enough.
type countdown struct {
	context.Context
	asked, limit int
}

func (c *countdown) Err() error {
	c.asked++
	if c.asked > c.limit {
		return context.Canceled
	}
	return nil
}

func TestCancellationStopsEveryPass(t *testing.T) {
	result := analyze(t, sample.Optimized(2000, 1))
	whole := &countdown{Context: t.Context(), limit: 1 << 30}
	if _, err := lowering.Lower(whole, result, lowering.Options{}); err != nil || whole.asked < 50 {
		t.Fatalf("error %v, and the context was asked %d times", err, whole.asked)
	}
	for limit := 0; limit < whole.asked; limit += whole.asked / 10 {
		ctx := &countdown{Context: t.Context(), limit: limit}
		_, err := lowering.Lower(ctx, result, lowering.Options{})
		if !errors.Is(err, context.Canceled) || ctx.asked != limit+1 {
			t.Errorf("cancelled after %d: error %v, and asked %d times", limit, err, ctx.asked)
		}
	}
}
