package cli

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"dxil-lsp/internal/engine"
	"dxil-lsp/internal/printable"
)

// A findingsPrinter prints findings in one format, a file at a time.
type findingsPrinter interface {
	print(findings []engine.Finding)
	close(summary engine.Summary)
}

func newFindingsPrinter(w io.Writer, f format) findingsPrinter {
	switch f {
	case formatJSON:
		return jsonPrinter{openList(w, newCheckReport(engine.Summary{}), "diagnostics")}
	case formatSARIF:
		return newSARIFPrinter(w)
	default:
		return textPrinter{w}
	}
}

// A checkReport is the JSON of check and pipeline. Users store it as a baseline.
type checkReport struct {
	Version     int              `json:"version"`
	Diagnostics []engine.Finding `json:"diagnostics"`
	Summary     engine.Summary   `json:"summary"`
}

func newCheckReport(summary engine.Summary) checkReport {
	return checkReport{engine.ReportVersion, []engine.Finding{}, summary}
}

type jsonPrinter struct{ list *jsonList }

func (p jsonPrinter) print(findings []engine.Finding) {
	for _, f := range findings {
		p.list.add(f)
	}
}

func (p jsonPrinter) close(summary engine.Summary) { p.list.close(newCheckReport(summary)) }

type textPrinter struct{ w io.Writer }

func (p textPrinter) print(findings []engine.Finding) {
	for _, f := range findings {
		printFinding(p.w, f)
	}
}

func (textPrinter) close(engine.Summary) {}

func printFinding(w io.Writer, f engine.Finding) {
	printWithHLSL(w, f.Place, fmt.Sprintf("%s: %s [%s]", f.Severity, f.Message, f.Code))
	for _, note := range f.Related {
		printAt(w, bestPlace(note.Place), "note: "+note.Message)
	}
}

// bestPlace returns the place that a user can open: that in HLSL, if the other lies in a binary file's listing.
func bestPlace(at engine.Place) engine.Place {
	if at.InListing && at.HLSL != nil {
		return at.HLSL.Place
	}
	return at
}

func printWithHLSL(w io.Writer, at engine.Place, message string) {
	printAt(w, bestPlace(at), message)
	if at.HLSL == nil {
		return
	}
	if !at.InListing {
		printAt(w, at.HLSL.Place, "note: compiled from here")
	}
	for _, call := range at.HLSL.InlinedAt {
		printAt(w, call, "note: "+inlinedNote)
	}
	if at.InListing {
		at.Excerpt = engine.Excerpt{}
		printAt(w, at, "note: "+compiledNote)
	}
	if at.HLSL.IsChanged {
		printAt(w, engine.Place{File: at.HLSL.File, Line: at.HLSL.Line}, "note: "+changedNote)
	}
}

const (
	inlinedNote  = "called from here"
	compiledNote = "in this compiled shader"
	changedNote  = "the source has changed since it was compiled, so its lines may have moved"
)

// printAt prints a message as compilers do, with the line that it is about and a caret.
func printAt(w io.Writer, at engine.Place, message string) {
	position := fmt.Sprintf("%s:%d", printable.Text(at.File), at.Line)
	if at.Column > 0 {
		position += fmt.Sprintf(":%d", at.Column)
	}
	fmt.Fprintf(w, "%s: %s\n", position, message)
	if at.Excerpt == (engine.Excerpt{}) {
		return
	}
	underline := strings.Repeat("~", max(utf8.RuneCountInString(at.Excerpt.Marked)-1, 0))
	fmt.Fprintln(w, strings.Map(harmless, at.Excerpt.String()))
	fmt.Fprintln(w, strings.Map(blank, at.Excerpt.Before)+"^"+underline)
}

// harmless replaces a character that a terminal would obey, by one of the same width.
func harmless(r rune) rune {
	if r == '\t' || unicode.IsPrint(r) {
		return r
	}
	return unicode.ReplacementChar
}

func blank(r rune) rune {
	if r == '\t' {
		return r
	}
	return ' '
}
