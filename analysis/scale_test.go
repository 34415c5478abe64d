package analysis_test

import (
	"fmt"
	"strings"
	"testing"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/sample"
)

func chainedSelects(count int) string {
	var m sample.Text
	m.Line("define void @f(i1 %%c) {\n  %%s0 = %s", sample.Bind(0, 0, 1, "0"))
	for i := 1; i <= count; i++ {
		m.Line("  %%h%d = %s\n  %%s%[1]d = select i1 %%c, %[3]s %%s%[4]d, %[3]s %%h%[1]d", i,
			sample.Bind(0, i, 1, "0"), sample.Buffer, i-1)
	}
	m.Line("  %s\n  ret void\n}", sample.Touch(fmt.Sprintf("%%s%d", count)))
	return m.String()
}

func overlappingBindings(count int) string {
	var m sample.Text
	m.Line("define void @f() {")
	for i := range count {
		m.Line("  %%h%d = %s", i, sample.Bind(0, i, count, "0"))
	}
	m.Line("  ret void\n}")
	return m.String()
}

// doublingCalls passes a handle through memory down functions that each call the next twice, with another constant
// each time.
func doublingCalls(depth int) string {
	var m sample.Text
	for i := range depth {
		m.Line("define internal void @f%d(ptr %%p, i32 %%n) {\n  %%own = alloca %s\n  %%h = load %[2]s, ptr %%p\n"+
			"  store %[2]s %%h, ptr %%own", i, sample.Buffer)
		m.Line("  %%even = shl i32 %%n, 1\n  %%odd = or i32 %%even, 1\n  call void @f%d(ptr %%own, i32 %%even)\n"+
			"  call void @f%[1]d(ptr %%p, i32 %%odd)\n  ret void\n}", i+1)
	}
	m.Line("define internal void @f%d(ptr %%p, i32 %%n) {\n  %%h = load %s, ptr %%p\n  %s\n  ret void\n}", depth,
		sample.Buffer, sample.Touch("%h"))
	m.Line("define void @main() {\n  %%p = alloca %s\n  %%h = %s\n  store %[1]s %%h, ptr %%p\n"+
		"  call void @f0(ptr %%p, i32 1)\n  ret void\n}", sample.Buffer, sample.Bind(0, 3, 1, "0"))
	return m.String()
}

// manyEntries is a library whose entry points each construct all of its 50 resources, as Clang's do.
func manyEntries(count int) string {
	const resources = 50
	var m sample.Text
	m.Line("define internal void @construct() {")
	for i := range resources {
		m.Line("  %%h%d = %s\n  store %s %%h%[1]d, ptr @r%[1]d", i, sample.Bind(0, i, 1, "0"), sample.Buffer)
	}
	m.Line("  ret void\n}\n%s", computeEntry)
	for i := range resources {
		m.Line("@r%d = internal global %s poison", i, sample.Buffer)
	}
	for i := range count {
		m.Line("define void @e%d() #0 {\n  call void @construct()", i)
		m.Line("  %%h = load %s, ptr @r%d\n  %s\n  ret void\n}", sample.Buffer, i%resources, sample.Touch("%h"))
	}
	return m.String()
}

func TestLongChainOfSelects(t *testing.T) {
	found := analyze(t, chainedSelects(20_000)).Diagnostics()
	if len(found) != 2 || !strings.Contains(found[0].Message, "or others") || found[1].Code != analysis.CodeLimit {
		t.Errorf("diagnostics: %+v", found)
	}
}

func TestDiagnosticsStopAtTheLimit(t *testing.T) {
	found := analyze(t, overlappingBindings(10_000)).Diagnostics()
	if last := found[len(found)-1]; len(found) != analysis.MaxDiagnostics+1 || last.Code != analysis.CodeLimit ||
		found[0].Code != "overlapping-binding" {
		t.Errorf("%d diagnostics, the last %+v", len(found), last)
	}
}

func TestDoublingCallsStayExact(t *testing.T) {
	result := analyze(t, doublingCalls(40))
	if accesses := result.Accesses(); len(accesses) != 1 || fmt.Sprint(accesses[0].Strings()) != "[u3,space0]" ||
		len(result.Diagnostics()) > 0 {
		t.Errorf("accesses %+v, diagnostics %+v", accesses, result.Diagnostics())
	}
}

// BenchmarkGrowth runs each hard shape at two sizes, ten times apart. Near-linear time shows as a ratio near ten.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range []struct {
		name string
		size int
		text func(int) string
	}{
		{"selects", 5000, chainedSelects}, {"overlaps", 1000, overlappingBindings}, {"calls", 4, doublingCalls},
		{"unoptimized", 10_000, sample.Unoptimized}, {"call chain", 400, callChain}, {"entries", 200, manyEntries},
		{"arrays", 200, func(count int) string { return filledArrays(count, 4) }},
		{"long array", 50, func(length int) string { return filledArrays(1, length) }},
		{"one line", 2000, func(size int) string { return strings.ReplaceAll(chainedSelects(size), "\n", " ") }},
	} {
		for _, size := range []int{shape.size, 10 * shape.size} {
			text := shape.text(size)
			b.Run(fmt.Sprint(shape.name, "/", size), func(b *testing.B) {
				for b.Loop() {
					analyze(b, text).Diagnostics()
				}
			})
		}
	}
}
