package server

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
)

func liveMegabytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// BenchmarkMemory reports the live heap after 10,000 edits of a 100,000-line file, and after closing it,
// as ratios to that after opening it.
func BenchmarkMemory(b *testing.B) {
	text, r := sample.Optimized(100_000, 1), rand.New(rand.NewPCG(1, 11))
	lines := strings.Split(text, "\n")
	for b.Loop() {
		c := start(b, nil)
		idle := liveMegabytes()
		c.open(testURI, text)
		c.diagnostics(testURI)
		opened := liveMegabytes() - idle
		for i := range 10_000 {
			n := 3 + r.IntN(len(lines)-8)
			whole := object{"start": object{"line": n, "character": 0}, "end": object{"line": n + 1, "character": 0}}
			c.change(testURI, object{"range": whole, "text": fmt.Sprintf("%s ; %d\n", lines[n], i)})
			c.diagnostics(testURI)
		}
		b.ReportMetric(opened, "MB-opened")
		b.ReportMetric((liveMegabytes()-idle)/opened, "edited/opened")
		c.close(testURI)
		c.errorCode("textDocument/hover", at(testURI, origin))
		b.ReportMetric((liveMegabytes()-idle)/opened, "closed/opened")
	}
}

// BenchmarkEdit times a key in a 100,000-line file, from the change to its diagnostics.
func BenchmarkEdit(b *testing.B) {
	c, text := start(b, nil), sample.Optimized(100_000, 1)
	c.open(testURI, text)
	c.diagnostics(testURI)
	indent := find(text, "\n^  %v2500.3 =")
	b.ReportAllocs()
	for b.Loop() {
		c.change(testURI, object{"range": object{"start": indent, "end": indent}, "text": " "})
		c.diagnostics(testURI)
	}
}

// BenchmarkHover times the hover of a handle in the middle of the same file.
func BenchmarkHover(b *testing.B) {
	c, text := start(b, everyCapability), sample.Optimized(100_000, 1)
	c.open(testURI, text)
	c.diagnostics(testURI)
	handle := find(text, "%^h2500 =")
	b.ReportAllocs()
	for b.Loop() {
		c.hover(testURI, handle)
	}
}

// BenchmarkOneLine times the hints and outline of a module that is all on one line, at two sizes.
func BenchmarkOneLine(b *testing.B) {
	for _, lines := range []int{2_000, 20_000} {
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			c := start(b, everyCapability)
			c.open(testURI, strings.ReplaceAll(sample.Optimized(lines, 1), "\n", " "))
			for b.Loop() {
				c.call("textDocument/inlayHint", within(origin, object{"line": 1}))
				c.call("textDocument/documentSymbol", about(testURI))
			}
		})
	}
}
