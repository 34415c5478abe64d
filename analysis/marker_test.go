package analysis_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/sample"
)

// testdata/README.md describes the markers.
var markerKinds = []string{"error", "warning", "info", "says", "resolves", "key", "accesses", "member", "declares",
	"fix"}

func markersIn(text string) []sample.Marker { return sample.Markers(text, markerKinds...) }

type markedFile struct {
	*testing.T
	*analysis.Result
	keys map[string]string // by label
}

func analyzed(t *testing.T, text string) markedFile {
	return markedFile{t, analyze(t, text), map[string]string{}}
}

func TestMarkers(t *testing.T) {
	for name, text := range sample.Files(t) {
		t.Run(name, func(t *testing.T) {
			f, want := analyzed(t, text), []string{}
			for _, m := range markersIn(text) {
				if m.Kind == "error" || m.Kind == "warning" || m.Kind == "info" {
					want = append(want, fmt.Sprintf("%d: %s %s", m.Line+1, m.Kind, m.Text))
				} else if got := f.candidates(m); !holds(m, got) {
					t.Errorf("line %d: %s: %s\ngot:\n%s", m.Line+1, m.Kind, m.Text, strings.Join(got, "\n"))
				}
			}
			if got := f.summary(); !slices.Equal(got, want) {
				t.Errorf("diagnostics:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		})
	}
}

func holds(m sample.Marker, got []string) bool {
	switch m.Kind {
	case "says":
		return slices.ContainsFunc(got, func(s string) bool { return strings.Contains(s, m.Text) })
	case "accesses":
		return slices.Contains(got, m.Text) || m.Text == "nothing" && got == nil
	}
	return slices.Contains(got, m.Text)
}

func (f markedFile) lineOf(at analysis.Location) int {
	return f.Module.LineOf(f.Module.Offset(at.Stmt) + int(at.Span.Start))
}

func (f markedFile) summary() []string {
	summary := []string{}
	for _, d := range f.Diagnostics() {
		summary = append(summary, fmt.Sprintf("%d: %s %s", f.lineOf(d.Location)+1, d.Severity, d.Code))
	}
	return slices.Compact(summary)
}

// candidates returns what the product says of a marker's line, in the marker's form.
func (f markedFile) candidates(m sample.Marker) (got []string) {
	isHere := func(s *ir.Stmt) bool { return s != nil && f.Module.StmtLine(s) == m.Line }
	stmt, _ := f.Module.StmtAt(f.Module.LineStart(m.Line))
	switch m.Kind {
	case "says", "fix":
		return f.findings(m, stmt)
	case "resolves", "key":
		for _, h := range f.Handles() {
			if value, label, _ := strings.Cut(m.Text, " = "); isHere(h.Stmt) && m.Kind == "resolves" {
				got = append(got, h.Stmt.Name+" = "+strings.Join(h.Strings(), " | "))
			} else if isHere(h.Stmt) && h.Stmt.Name == value {
				got = append(got, value+" = "+f.labelOf(h.Key, label))
			}
		}
	case "accesses":
		for _, access := range f.Accesses() {
			if isHere(access.Stmt) {
				got = append(got, strings.Join(access.Strings(), " | "))
			}
		}
	case "member":
		got = []string{f.MemberOf(stmt)}
	case "declares":
		for _, r := range f.Resources() {
			got = append(got, r.Declaration())
		}
	}
	return got
}

// labelOf returns the label that a key stands for, pairing the two if both are new.
func (f markedFile) labelOf(key, proposed string) string {
	for label, known := range f.keys {
		if known == key {
			return label
		}
	}
	if _, taken := f.keys[proposed]; key == "" || taken {
		return cmp.Or(key, "none")
	}
	f.keys[proposed] = key
	return proposed
}

func (f markedFile) findings(m sample.Marker, stmt *ir.Stmt) (got []string) {
	fixes := f.Refactorings(stmt)
	for _, d := range f.Diagnostics() {
		if f.lineOf(d.Location) == m.Line {
			got, fixes = append(got, d.Message), append(fixes, f.Fixes(d)...)
		}
	}
	for _, fix := range fixes {
		if got = append(got, fix.Title); fix.Title == m.Text {
			f.checkFix(fix, m)
		}
	}
	return got
}

func (f markedFile) checkFix(fix analysis.Fix, m sample.Marker) {
	text := analysis.Applied(f.Module, fix.Edits)
	after := analyzed(f.T, text)
	fixed := markersIn(text)[slices.Index(markersIn(f.Module.Slice(0, f.Module.Len())), m)]
	for _, d := range after.Diagnostics() {
		isNew := !slices.ContainsFunc(f.Diagnostics(), func(old analysis.Diagnostic) bool { return old.Code == d.Code })
		if isNew || after.lineOf(d.Location) == fixed.Line || len(after.Diagnostics()) > len(f.Diagnostics()) {
			f.Errorf("after %q: %s", fix.Title, d.Message)
		}
	}
}
