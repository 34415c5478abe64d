package feature

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
	"dxil-lsp/server/internal/marked"
	"dxil-lsp/server/internal/workspace"
)

type want = []string

// A file is an open document, with what a test needs to ask about it.
type file struct {
	*testing.T
	text string
	doc  *Document
}

// idle is the client of a workspace that does nothing in the background.
type idle struct{}

func (idle) Go(string, func() error)                      {}
func (idle) Diagnose(context.Context, *Document) error    { return nil }
func (idle) Refresh(context.Context, workspace.URI) error { return nil }

func open(t *testing.T, text string) file {
	const uri = "file:///a.ll"
	w := workspace.New(t.Context(), idle{}, workspace.Options{})
	w.Open(uri, 1, text)
	doc, err := w.Snapshot().Document(uri)
	if err != nil {
		t.Fatal(err)
	}
	return file{t, text, doc}
}

func lines(each ...string) string { return strings.Join(each, "\n") + "\n" }

func (f file) find(pattern string) Position { return marked.Find(f.text, pattern) }

func (f file) whole() Range { return Range{End: marked.PositionOf(f.text, len(f.text))} }

// edited applies edits to a text in ASCII.
func (f file) edited(edits []Edit) string {
	starts := []int{0}
	for line := range strings.Lines(f.text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	offset := func(p Position) int { return starts[p.Line] + p.Character }
	slices.SortFunc(edits, func(a, b Edit) int { return b.Range.Start.Compare(a.Range.Start) })
	text := f.text
	for _, edit := range edits {
		text = text[:offset(edit.Range.Start)] + edit.Text + text[offset(edit.Range.End):]
	}
	return text
}

func (f file) diagnostics() []Diagnostic {
	found, err := Diagnostics(f.Context(), f.doc)
	if err != nil {
		f.Fatal(err)
	}
	return found
}

// startLines counts from 1.
func startLines(ranges []Range) []int {
	var found []int
	for _, r := range ranges {
		found = append(found, r.Start.Line+1)
	}
	return found
}

func readExample(t *testing.T, name string) string {
	text, err := os.ReadFile(sample.Path("examples/" + name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
