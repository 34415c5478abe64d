package workspace

import (
	"cmp"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"dxil-lsp/internal/ir"
)

// A Position is a place in a document as the editor counts: both from 0, and Character in units of its [Encoding].
type Position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// Compare orders positions as they stand in the document.
func (p Position) Compare(other Position) int {
	return cmp.Or(cmp.Compare(p.Line, other.Line), cmp.Compare(p.Character, other.Character))
}

// A Range is the text from Start up to End.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// LastLine returns the last line that r has text on. A range of whole lines ends at the start of the next.
func (r Range) LastLine() int {
	if r.End.Character == 0 && r.End.Line > r.Start.Line {
		return r.End.Line - 1
	}
	return r.End.Line
}

// An Encoding is what the editor counts along a line.
type Encoding uint8

// The encodings.
const (
	UTF16 Encoding = iota
	UTF8
)

// Width returns the length of text in the encoding's units.
func (e Encoding) Width(text string) int {
	if e == UTF8 {
		return len(text)
	}
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// column returns how many bytes of line come before a character. One past the end means the end.
func (e Encoding) column(line string, character int) int {
	units := 0
	for i := 0; i < len(line); {
		_, size := utf8.DecodeRuneInString(line[i:])
		units += e.Width(line[i : i+size])
		if units > character {
			return i
		}
		i += size
	}
	return len(line)
}

// Offset returns the byte of the part's module at a position, or the nearest that there is.
func (p *Part) Offset(at Position) int {
	line := at.Line - p.Line
	switch {
	case line < 0:
		return 0
	case line >= p.Module.LineCount():
		return p.Module.Len()
	}
	return p.Module.LineStart(line) + p.encoding.column(p.Module.Line(line), at.Character)
}

// Position returns where a byte of the part's module is in the document.
func (p *Part) Position(offset int) Position {
	line := p.Module.LineOf(offset)
	start := min(p.Module.LineStart(line), offset)
	return Position{p.Line + line, p.width(start, offset)}
}

// RangeOf returns where a span of a statement is in the document.
func (p *Part) RangeOf(s *ir.Stmt, span ir.Span) Range {
	text := s.Source(span)
	p, s = p.home(s)
	offset := p.Module.Offset(s)
	start := p.Position(offset + int(span.Start))
	if strings.ContainsAny(text, "\r\n") {
		return Range{start, p.Position(offset + int(span.End))}
	}
	return Range{start, Position{start.Line, start.Character + p.encoding.Width(text)}}
}

// Range returns the part's place in the document, up to the end of its last line.
func (p *Part) Range() Range {
	last := p.Module.LineOf(max(p.Module.Len()-1, 0))
	end := p.Module.LineStart(last) + len(p.Module.Line(last))
	return Range{Position{Line: p.Line}, p.Position(end)}
}

// LineBreak returns what the part's lines end in.
func (p *Part) LineBreak() string {
	if strings.HasSuffix(p.Module.Slice(0, p.Module.LineStart(1)), "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// StmtLine returns the line of the document on which a statement starts.
func (p *Part) StmtLine(s *ir.Stmt) int {
	p, s = p.home(s)
	return p.Line + p.Module.StmtLine(s)
}

// StmtEndLine returns the line of the document on which a statement ends.
func (p *Part) StmtEndLine(s *ir.Stmt) int {
	p, s = p.home(s)
	return p.Line + p.Module.StmtEndLine(s)
}

// longLine is the length past which measuring a line anew for each position in it would be quadratic work.
const longLine = 4096

func (p *Part) width(start, end int) int {
	switch {
	case p.encoding == UTF8:
		return end - start
	case end-start < longLine:
		return p.encoding.Width(p.Module.Slice(start, end))
	}
	wide := p.shared.wideRunes()
	return wide.unitsBefore(end) - wide.unitsBefore(start)
}

// wideRunes lists the runes of a text that take more bytes than UTF-16 units.
type wideRunes []wideRune

type wideRune struct {
	end     int32 // the offset after it
	surplus int32 // bytes less units, of all the text up to end
}

func findWideRunes(m *ir.Module) wideRunes {
	var found wideRunes
	surplus := 0
	text := m.Slice(0, m.Len())
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		i += size
		if size > 1 {
			surplus += size - utf16.RuneLen(r)
			found = append(found, wideRune{int32(i), int32(surplus)})
		}
	}
	return found
}

func (w wideRunes) unitsBefore(offset int) int {
	count := sort.Search(len(w), func(i int) bool { return int(w[i].end) > offset })
	if count == 0 {
		return offset
	}
	return offset - int(w[count-1].surplus)
}
