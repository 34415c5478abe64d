package cli

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"dxil-lsp/analysis"
)

// A place is a range of a file. Lines and columns count from 1, and columns count characters.
type place struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
}

type note struct {
	place
	Message string `json:"message"`
}

type diagnostic struct {
	place
	Severity analysis.Severity `json:"severity"`
	Code     string            `json:"code"`
	Message  string            `json:"message"`
	Related  []note            `json:"related,omitempty"`
}

type checkCommand struct{ format format }

func (c *checkCommand) declare(flags *pflag.FlagSet) { c.format.declare(flags, formatSARIF) }

func (c *checkCommand) run(p *process, roots []string) error {
	if len(roots) == 0 {
		return usageErrorf("check needs a file or a folder")
	}
	found := []diagnostic{}
	for _, root := range roots {
		paths, err := filesUnder(root)
		if err != nil {
			p.fail(err)
		}
		for _, path := range paths {
			in, err := p.load(path)
			if err != nil {
				p.fail(err)
				continue
			}
			for _, d := range in.diagnostics {
				if c.format == formatText {
					in.printDiagnostic(p.stdout, d)
				} else {
					found = append(found, in.describe(d))
				}
			}
		}
	}
	switch c.format {
	case formatJSON:
		return printJSON(p.stdout, checkReport{found})
	case formatSARIF:
		return printJSON(p.stdout, newSARIFLog(found))
	}
	return nil
}

type checkReport struct {
	Diagnostics []diagnostic `json:"diagnostics"`
}

func (in *input) position(offset int) (line, column int) {
	m := in.Module
	line = m.LineOf(offset)
	return line + 1, utf8.RuneCountInString(m.Slice(min(m.LineStart(line), offset), offset)) + 1
}

func (in *input) placeOf(at analysis.Location) place {
	p, offset := place{File: in.name}, in.Module.Offset(at.Stmt)
	p.Line, p.Column = in.position(offset + int(at.Span.Start))
	p.EndLine, p.EndColumn = in.position(offset + int(at.Span.End))
	return p
}

func (in *input) describe(d analysis.Diagnostic) diagnostic {
	described := diagnostic{place: in.placeOf(d.Location), Severity: d.Severity, Code: d.Code, Message: d.Message}
	for _, related := range d.Related {
		described.Related = append(described.Related, note{in.placeOf(related.Location), related.Message})
	}
	return described
}

func (in *input) printDiagnostic(w io.Writer, d analysis.Diagnostic) {
	in.printExcerpt(w, d.Location, fmt.Sprintf("%s: %s [%s]", d.Severity, d.Message, d.Code))
	for _, related := range d.Related {
		in.printExcerpt(w, related.Location, "note: "+related.Message)
	}
}

// excerptWidth is the most characters of a source line that are shown.
const excerptWidth = 160

// printExcerpt prints a message as compilers do, with the source line and a caret.
func (in *input) printExcerpt(w io.Writer, at analysis.Location, message string) {
	p := in.placeOf(at)
	line := []rune(in.Module.Line(p.Line - 1))
	start, end := min(p.Column-1, len(line)), len(line)
	if p.EndLine == p.Line {
		end = min(p.EndColumn-1, end)
	}
	if skipped := start - excerptWidth/2; skipped > 3 && len(line) > excerptWidth {
		line, start, end = line[skipped:], start-skipped, end-skipped
		copy(line, []rune("..."))
	}
	if len(line) > excerptWidth {
		line, end = append(line[:excerptWidth], []rune("...")...), min(end, excerptWidth)
	}
	var margin strings.Builder
	for i, r := range line {
		if r != '\t' && !unicode.IsPrint(r) { // a terminal would obey it
			line[i] = unicode.ReplacementChar
		}
		if i < start && r == '\t' {
			margin.WriteByte('\t')
		} else if i < start {
			margin.WriteByte(' ')
		}
	}
	fmt.Fprintf(w, "%s:%d:%d: %s\n%s\n%s^%s\n",
		analysis.Printable(p.File), p.Line, p.Column, message, string(line), &margin, strings.Repeat("~", max(end-start-1, 0)))
}
