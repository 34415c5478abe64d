package cli

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/sample"
	"dxil-lsp/lowering"
)

// testdata/README.md describes the markers.
var markerStart = regexp.MustCompile(`(?:^| ); (error|warning|says|resolves|key|accesses|member|declares|fix|lowers|output|lacks): `)

type marker struct {
	line       int // from 0
	kind, text string
}

func markersIn(text string) (markers []marker) {
	for n, line := range strings.Split(text, "\n") {
		found := markerStart.FindAllStringSubmatchIndex(line, -1)
		for i, at := range found {
			end := len(line)
			if i+1 < len(found) {
				end = found[i+1][0]
			}
			markers = append(markers, marker{n, line[at[2]:at[3]], line[at[1]:end]})
		}
	}
	return markers
}

type markedFile struct {
	*testing.T
	*analysis.Result
	keys map[string]string // by label
}

func analyzed(t *testing.T, text string) markedFile {
	result, err := analysis.Analyze(t.Context(), ir.Parse(text))
	if err != nil {
		t.Fatal(err)
	}
	return markedFile{t, result, map[string]string{}}
}

func TestMarkers(t *testing.T) {
	for name, text := range sample.Files(t) {
		t.Run(name, func(t *testing.T) {
			f, want := analyzed(t, text), []string{}
			for _, m := range markersIn(text) {
				if m.kind == "error" || m.kind == "warning" {
					want = append(want, fmt.Sprintf("%d: %s %s", m.line+1, m.kind, m.text))
				} else if got := f.candidates(m); !m.holds(got) {
					t.Errorf("line %d: %s: %s\ngot:\n%s", m.line+1, m.kind, m.text, strings.Join(got, "\n"))
				}
			}
			if got := f.summary(); !slices.Equal(got, want) {
				t.Errorf("diagnostics:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
			if strings.HasPrefix(name, "lower/") {
				f.checkRoundTrip(lowering.Options{})
				f.checkRoundTrip(lowering.Options{ResourcesOnly: true})
			}
		})
	}
}

func (m marker) holds(got []string) bool {
	contains := slices.ContainsFunc(got, func(s string) bool { return strings.Contains(s, m.text) })
	switch m.kind {
	case "says", "lowers", "output":
		return contains
	case "lacks":
		return !contains && len(got) > 0
	case "accesses":
		return slices.Contains(got, m.text) || m.text == "nothing" && got == nil
	}
	return slices.Contains(got, m.text)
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
func (f markedFile) candidates(m marker) (got []string) {
	isHere := func(s *ir.Stmt) bool { return s != nil && f.Module.StmtLine(s) == m.line }
	stmt, _ := f.Module.StmtAt(f.Module.LineStart(m.line))
	switch m.kind {
	case "says", "fix":
		return f.findings(m, stmt)
	case "resolves", "key":
		for _, h := range f.Handles() {
			if value, label, _ := strings.Cut(m.text, " = "); isHere(h.Stmt) && m.kind == "resolves" {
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
	default:
		for _, line := range f.lower(lowering.Options{}).Lines {
			if m.kind != "lowers" || isHere(line.Source) {
				got = append(got, line.Text)
			}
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

func (f markedFile) findings(m marker, stmt *ir.Stmt) (got []string) {
	fixes := f.Refactorings(stmt)
	for _, d := range f.Diagnostics() {
		if f.lineOf(d.Location) == m.line {
			got, fixes = append(got, d.Message), append(fixes, f.Fixes(d)...)
		}
	}
	for _, fix := range fixes {
		if got = append(got, fix.Title); fix.Title == m.text {
			f.checkFix(fix, m)
		}
	}
	return got
}

func (f markedFile) checkFix(fix analysis.Fix, m marker) {
	text := f.Module.Slice(0, f.Module.Len())
	start := func(e analysis.Edit) int { return f.Module.Offset(e.Stmt) + int(e.Span.Start) }
	slices.SortFunc(fix.Edits, func(a, b analysis.Edit) int { return start(b) - start(a) })
	for _, e := range fix.Edits {
		text = text[:start(e)] + e.Text + text[start(e)+int(e.Span.End-e.Span.Start):]
	}
	after := analyzed(f.T, text)
	fixed := markersIn(text)[slices.Index(markersIn(f.Module.Slice(0, f.Module.Len())), m)]
	for _, d := range after.Diagnostics() {
		isNew := !slices.ContainsFunc(f.Diagnostics(), func(old analysis.Diagnostic) bool { return old.Code == d.Code })
		if isNew || after.lineOf(d.Location) == fixed.line || len(after.Diagnostics()) > len(f.Diagnostics()) {
			f.Errorf("after %q: %s", fix.Title, d.Message)
		}
	}
}

func (f markedFile) lower(options lowering.Options) *lowering.Output {
	output, err := lowering.Lower(f.Context(), f.Result, options)
	if err != nil {
		f.Fatal(err)
	}
	return output
}

func (f markedFile) registers() (list []string) {
	for _, r := range f.Resources() {
		first, second := r.Words()
		list = append(list, fmt.Sprint(r.Name, r.Registers(), first&^0xF00, second))
	}
	return list
}

func (f markedFile) checkRoundTrip(options lowering.Options) {
	output := f.lower(options)
	back := analyzed(f.T, output.Text())
	if len(output.Gaps) > 0 || len(back.Diagnostics()) > 0 || strings.Contains(output.Text(), "llvm.dx.resource") {
		f.Errorf("%+v: gaps %v, diagnostics %v in:\n%s", options, output.Gaps, back.summary(), output.Text())
	}
	if !slices.Equal(back.registers(), f.registers()) {
		f.Errorf("%+v: the output binds %v, the source %v", options, back.registers(), f.registers())
	}
	if f.lower(options).Text() != output.Text() {
		f.Errorf("%+v: two runs differ", options)
	}
}
