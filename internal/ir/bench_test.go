package ir

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
)

const benchmarkLines = 100_000

var shapes = []struct {
	name string
	text func() string
}{
	{"one function", func() string { return sample.Optimized(benchmarkLines, 1) }},
	{"500 functions", func() string { return sample.Optimized(benchmarkLines, 500) }},
	{"listing", func() string { return sample.Listing(benchmarkLines) }},
	{"debug info", func() string { return sample.WithDebugInfo(benchmarkLines) }},
	{"one line", func() string { return strings.ReplaceAll(sample.Optimized(benchmarkLines, 1), "\n", " ") }},
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func BenchmarkParseAndCheck(b *testing.B) {
	for _, shape := range shapes {
		b.Run(shape.name, func(b *testing.B) {
			text := shape.text()
			before := liveBytes()
			var m *Module
			b.ReportAllocs()
			for b.Loop() {
				m = Parse(text)
				m.Problems()
			}
			b.ReportMetric((liveBytes()-before)/benchmarkLines, "live-B/line")
			runtime.KeepAlive(m)
		})
	}
}

// BenchmarkEdit inserts text in the middle of a module and takes it out again, with the problems after each.
func BenchmarkEdit(b *testing.B) {
	for _, shape := range shapes[:len(shapes)-1] {
		text := shape.text()
		m := Parse(text)
		m.Problems()
		m.IndexUses()
		line := m.LineStart(m.LineOf(len(text)/4+strings.Index(text[len(text)/4:], "mul ")) + 1)
		for _, inserted := range []string{" ", "  %extra = add i32 0, 1\n", "  %extra = ad\n"} {
			b.Run(fmt.Sprintf("%s/%q", shape.name, inserted), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					edited, _ := m.Edit(line, line, inserted)
					edited.Problems()
					edited, _ = edited.Edit(line, line+len(inserted), "")
					edited.Problems()
				}
			})
		}
	}
}
