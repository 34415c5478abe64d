package check_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/analysis/internal/check"
	"dxil-lsp/analysis/internal/resolve"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/sample"
)

func summarize(diagnostics []check.Diagnostic) (lines []string) {
	for _, d := range diagnostics {
		lines = append(lines, fmt.Sprintf("%s: %s: %s", d.Text(), d.Code, d.Message))
	}
	return lines
}

var integerOperand = regexp.MustCompile(`\bi(?:8|32) (-?\d+)`)

// Retyping an integer is the edit that reuses the most, and the one on which most rules turn.
func TestRetypingAnyIntegerEqualsAFreshCheck(t *testing.T) {
	for name, text := range sample.Files(t) {
		if !strings.HasSuffix(name, "-rules.ll") {
			continue
		}
		for _, match := range integerOperand.FindAllStringSubmatchIndex(text, -1) {
			for _, replacement := range []string{"0", "66", "undef"} {
				start, end := match[2], match[3]
				got := diagnoseEdited(t, text, start, end, replacement)
				want := summarize(diagnose(t, text[:start]+replacement+text[end:]))
				if !slices.Equal(got, want) {
					t.Fatalf("%s with %s at byte %d:\nupdated %q\nfresh   %q", name, replacement, start, got, want)
				}
			}
		}
	}
}

func diagnoseEdited(t *testing.T, text string, start, end int, replacement string) []string {
	t.Helper()
	before, err := resolve.Resolve(t.Context(), ir.Parse(text))
	if err != nil {
		t.Fatal(err)
	}
	report := check.Run(before.Facts)
	m, change := before.Module.Edit(start, end, replacement)
	after, err := before.Update(t.Context(), m, []ir.Change{change})
	if err != nil {
		t.Fatal(err)
	}
	if after.IsFresh {
		return summarize(check.Run(after.Facts).Diagnostics())
	}
	return summarize(report.Update(after.Facts, []ir.Change{change}).Diagnostics())
}
