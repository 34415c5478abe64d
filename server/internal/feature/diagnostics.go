package feature

import (
	"context"
	"fmt"
	"slices"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/printable"
	"dxil-lsp/server/internal/workspace"
)

// A Diagnostic is one problem of a document.
type Diagnostic struct {
	URI      workspace.URI // the document's own, or that of another file that bears on it
	Range    Range
	Severity analysis.Severity
	Code     string
	Message  string
	Related  []Note
}

// A Note is another place that bears on a diagnostic.
type Note struct {
	URI     workspace.URI
	Range   Range
	Message string
}

// Diagnostics returns the problems of all parts of a document. Those of a preview are reported in its source.
func Diagnostics(ctx context.Context, doc *Document) ([]Diagnostic, error) {
	if doc.Recipe.IsPreview() {
		return nil, nil
	}
	if message, isRefused := refusalOf(doc); isRefused {
		return []Diagnostic{aboutWhole(doc, analysis.CodeUnreadable, message)}, nil
	}
	views, err := analyzeAll(ctx, doc, doc.Parts)
	if err != nil {
		return nil, err
	}
	all := rootDiagnostics(doc)
	for _, v := range views {
		if len(all) >= analysis.MaxDiagnostics {
			return append(all, v.limitReached()), nil
		}
		files := doc.HLSL(v.part)
		for _, d := range v.reported(files) {
			all = append(all, v.withHLSL(files, d.Stmt, v.diagnostic(d))...)
		}
	}
	return all, nil
}

func refusalOf(doc *Document) (message string, isRefused bool) {
	if doc.Refusal == nil {
		return "", false
	}
	return doc.Refusal.Error(), true
}

// limitReached keeps a fault that is in each of a dump's hundreds of parts from being sent after every key.
func (sc scope) limitReached() Diagnostic {
	const format = "the parts before this have %d problems or more, which is the limit; no more are shown"
	top := Position{Line: sc.part.Line}
	return Diagnostic{
		URI: sc.doc.URI, Range: Range{Start: top, End: top},
		Severity: analysis.Info, Code: analysis.CodeLimit, Message: fmt.Sprintf(format, analysis.MaxDiagnostics),
	}
}

func aboutWhole(doc *Document, code, message string) Diagnostic {
	return Diagnostic{URI: doc.URI, Severity: analysis.Error, Code: code, Message: printable.Text(message)}
}

// reported returns the part's diagnostics, but for those that a comment silences.
func (v view) reported(files *workspace.HLSLFiles) []analysis.Diagnostic {
	isIgnored := func(d analysis.Diagnostic) bool {
		line := v.part.RangeOf(d.Stmt, emptyAt(d.Span.Start)).Start.Line
		return v.doc.Ignores(d.Code, line) || isIgnoredInHLSL(files, d)
	}
	return slices.DeleteFunc(slices.Clone(v.Diagnostics()), isIgnored)
}

func (sc scope) diagnostic(d analysis.Diagnostic) Diagnostic {
	placed := Diagnostic{
		URI: sc.doc.URI, Range: sc.part.RangeOf(d.Stmt, d.Span),
		Severity: d.Severity, Code: d.Code, Message: d.Message,
	}
	for _, note := range d.Related {
		placed.Related = append(placed.Related, Note{sc.doc.URI, sc.part.RangeOf(note.Stmt, note.Span), note.Message})
	}
	return placed
}
