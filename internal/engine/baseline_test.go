package engine

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"dxil-lsp/analysis"
)

func warning(file string, line int, message, text string) Finding {
	return newFinding(Place{File: file, Line: line, Excerpt: Excerpt{Marked: text}}, analysis.Warning, "code", message)
}

func TestBaselineExcusesEachFindingOnce(t *testing.T) {
	folder := t.TempDir()
	stored, err := json.Marshal(map[string]any{"diagnostics": []Finding{
		warning(`.\a\b.ll`, 1, "same", "%5 = first"),
		warning("a/b.ll", 2, "same", "second"),
		warning("a/b.ll", 3, "%12 and %h.i3 on line 7 use t1", "old text"),
		warning("a/b.ll", 4, "t2 is wrong", ""),
		warning("a/b.ll", 5, "old wording", "kept line"),
		warning("a/b.ll", 6, "t4 is wrong; do this", "a"),
		warning("a/b.ll", 7, "A (t5, space0) is wrong", "common line"),
		warning("other.ll", 5, "elsewhere", ""),
	}})
	if err != nil {
		t.Fatal(err)
	}
	baseline, err := ReadBaseline(bytes.NewReader(stored), folder)
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(folder, "a", "b.ll")
	expect(t, baseline.Excuse([]Finding{
		warning(file, 11, "same", "inserted"),
		warning(file, 12, "same", "  %8 =  first"),
		warning(file, 13, "same", "second"),
		warning(file, 14, "%147 and %h.i25 on line 90 use t1", "new text"),
		warning(file, 15, "t3 is wrong", ""),
		warning(file, 16, "elsewhere", ""),
		warning(file, 17, "new wording", "kept line"),
		warning(file, 18, "t4 is wrong; do that", "b"),
		warning(file, 19, "B (t6, space0) is wrong", "common line"),
	}), "code", "11: warning: same", "15: warning: t3", "16: warning: elsewhere", "19: warning: B")
}

func TestWhatIsNoBaseline(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "--format json",
		"a.ll:1:1: error":                      "--format json",
		`{"version": "2.1.0", "runs": []}`:     "--format json",
		"{\n\n,}":                              "line 3: ",
		`{"resources": []}`:                    `no "diagnostics"`,
		`{"diagnostics": [{"line": 1}]}`:       "diagnostic 1 lacks",
		`{"version": 2, "diagnostics": "new"}`: "has version 2",
	} {
		if _, err := ReadBaseline(strings.NewReader(text), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
