package engine

import (
	"strings"
	"unicode/utf8"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/debuginfo"
	"dxil-lsp/internal/printable"
)

// A Finding is a diagnostic as a plain value, which keeps no module alive. Its JSON is what check prints.
type Finding struct {
	Place
	Severity analysis.Severity `json:"severity"`
	Code     string            `json:"code"`
	Message  string            `json:"message"`
	Related  []Note            `json:"related,omitempty"`
	// Fingerprint stands for the code and the text of the line, wherever that line is.
	Fingerprint string `json:"fingerprint"`
}

// A Note is a place that bears on a finding.
type Note struct {
	Place
	Message string `json:"message"`
}

// A Place is a range of a file. Lines and columns count from 1, and columns count characters.
type Place struct {
	File      string  `json:"file"`
	Line      int     `json:"line"`
	Column    int     `json:"column"`
	EndLine   int     `json:"endLine"`
	EndColumn int     `json:"endColumn"`
	Excerpt   Excerpt `json:"-"`

	// These are set if debug info says where in HLSL the place comes from.
	Source *debuginfo.Place `json:"source,omitempty"`
	HLSL   *HLSL            `json:"-"`
	// InListing says that the file is binary, so that the lines are those of its disassembly.
	InListing bool `json:"-"`
}

// An Excerpt is the line on which a place starts, cut short if it is long. It is empty for a file as a whole.
type Excerpt struct{ Before, Marked, After string }

func (e Excerpt) String() string { return e.Before + e.Marked + e.After }

func newFinding(at Place, severity analysis.Severity, code, message string) Finding {
	f := Finding{Place: at, Severity: severity, Code: code, Message: printable.Text(message)}
	f.Fingerprint = fingerprint(f)
	return f
}

// startOf returns the place of a finding about a whole file.
func startOf(file string) Place {
	return Place{File: file, Line: 1, Column: 1, EndLine: 1, EndColumn: 1}
}

// Unreadable returns the finding for a file that could not be loaded.
func Unreadable(file string, err error) Finding {
	return newFinding(startOf(file), analysis.Error, analysis.CodeUnreadable, err.Error())
}

// Empty returns the finding for a file or folder in which there was nothing to check.
func Empty(path, message string) Finding {
	return newFinding(startOf(path), analysis.Warning, CodeEmpty, message)
}

// A text is a file's contents. Offsets and lines count from 0.
type text interface {
	LineOf(offset int) int
	LineStart(line int) int // the length of the text if there is no such line
	Slice(start, end int) string
}

func placeIn(t text, file string, start, end int) Place {
	p := Place{File: file, Excerpt: excerptOf(t, start, end)}
	p.Line, p.Column = positionOf(t, start)
	p.EndLine, p.EndColumn = positionOf(t, end)
	return p
}

func positionOf(t text, offset int) (line, column int) {
	line = t.LineOf(offset)
	before := t.Slice(min(t.LineStart(line), offset), offset)
	return line + 1, utf8.RuneCountInString(before) + 1
}

// excerptWidth is the most characters of a line that an excerpt holds.
const excerptWidth = 160

func excerptOf(t text, start, end int) Excerpt {
	const window = (excerptWidth + 1) * utf8.UTFMax // more than is ever shown, on either side
	line := t.LineOf(start)
	before := t.Slice(min(max(t.LineStart(line), start-window), start), start)
	rest := strings.TrimRight(t.Slice(start, min(t.LineStart(line+1), start+window)), "\r\n")
	return newExcerpt(before, rest, end-start)
}

// newExcerpt cuts a line, which is given in two halves. The first bytes of the second half are marked.
func newExcerpt(before, rest string, markedBytes int) Excerpt {
	const ellipsis = "..."
	head, tail := []rune(before), []rune(rest)
	marked := utf8.RuneCountInString(rest[:min(markedBytes, len(rest))])
	skipped := len(head) - excerptWidth/2
	if skipped > len(ellipsis) && len(head)+len(tail) > excerptWidth {
		head = head[skipped:]
		copy(head, []rune(ellipsis))
	}
	shown := min(len(tail), excerptWidth-len(head))
	marked = min(marked, shown)
	e := Excerpt{string(head), string(tail[:marked]), string(tail[marked:shown])}
	if shown < len(tail) {
		e.After += ellipsis
	}
	return e
}
