package analysis_test

import (
	"strings"
	"testing"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/sample"
)

const benchLines = 100_000

var shapes = []struct {
	name, arithmetic, binding string // the last two start the lines that the edits replace
	text                      func() string
}{
	{"optimized", " = mul nsw i32", "handlefrombinding(i32 ", func() string { return sample.Optimized(benchLines, 1) }},
	{"functions", " = mul nsw i32", "handlefrombinding(i32 ",
		func() string { return sample.Optimized(benchLines, 500) }},
	{"helper", " = mul nsw i32", "@make(i32 ", func() string { return sample.ThroughHelper(benchLines) }},
	{"listing", " = fmul fast float", "i8 1, i32 0, i32 ", func() string { return sample.Listing(benchLines) }},
	{"unoptimized", " = add i32", "@at(ptr %tmp2600, i32 ", func() string { return sample.Unoptimized(benchLines) }},
	{"debuginfo", " = mul nsw i32", "handlefrombinding(i32 ",
		func() string { return sample.WithDebugInfo(benchLines) }},
}

func edit(tb testing.TB, before *analysis.Result, start, end int, text string) *analysis.Result {
	m, change := before.Module.Edit(start, end, text)
	after, err := before.Update(tb.Context(), m, []ir.Change{change})
	if err != nil {
		tb.Fatal(err)
	}
	after.Diagnostics()
	return after
}

func analyze(tb testing.TB, text string) *analysis.Result {
	result, err := analysis.Analyze(tb.Context(), ir.Parse(text))
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

// BenchmarkDiagnostics times everything from text or edit to diagnostics. Read each edit as a ratio to the cold run
// of its shape.
func BenchmarkDiagnostics(b *testing.B) {
	for _, shape := range shapes {
		text := shape.text()
		after := func(marker string) int {
			return len(text)/3 + strings.Index(text[len(text)/3:], marker) +
				len(marker)
		}
		b.Run(shape.name+"/cold", func(b *testing.B) {
			for b.Loop() {
				if found := analyze(b, text).Diagnostics(); len(found) > 0 {
					b.Fatal(found[0].Message)
				}
			}
		})
		b.Run(shape.name+"/binding", func(b *testing.B) {
			result, at := analyze(b, text), after(shape.binding)
			for i := 0; b.Loop(); i++ {
				result = edit(b, result, at, at+1, "12"[i%2:][:1])
			}
		})
		// A whole instruction is typed, one character and one broken state at a time, and then deleted.
		b.Run(shape.name+"/typing", func(b *testing.B) {
			const typed = "\n  %new = fadd fast float 1.0, 2.0"
			result, at := analyze(b, text), after(shape.arithmetic)
			at += strings.IndexByte(text[at:], '\n')
			for i := 0; b.Loop(); i = (i + 1) % (len(typed) + 1) {
				if i < len(typed) {
					result = edit(b, result, at+i, at+i, typed[i:i+1])
				} else {
					result = edit(b, result, at, at+len(typed), "")
				}
			}
		})
	}
}
