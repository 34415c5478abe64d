package server

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"dxil-lsp/internal/ir"
)

// A mapper converts between byte offsets and the client's positions.
type mapper struct {
	m    *ir.Module
	utf8 bool // the client counts bytes, and not UTF-16 units
}

// offset moves a position past the end of a line or of the text back to that end, as LSP says.
func (mp mapper) offset(p protocol.Position) int {
	if int64(p.Line) >= int64(mp.m.LineCount()) {
		return mp.m.Len()
	}
	start, line := mp.m.LineStart(int(p.Line)), mp.m.Line(int(p.Line))
	units := uint32(0)
	for i, r := range line {
		width := utf16.RuneLen(r)
		if mp.utf8 {
			_, width = utf8.DecodeRuneInString(line[i:])
		}
		if units += uint32(width); units > p.Character {
			return start + i
		}
	}
	return start + len(line)
}

func (mp mapper) position(offset int) protocol.Position {
	line := mp.m.LineOf(offset)
	return protocol.Position{Line: uint32(line), Character: mp.width(mp.m.Slice(min(mp.m.LineStart(line), offset), offset))}
}

func (mp mapper) width(text string) (units uint32) {
	if mp.utf8 {
		return uint32(len(text))
	}
	for _, r := range text {
		units += uint32(utf16.RuneLen(r))
	}
	return units
}

func (mp mapper) rangeOf(s *ir.Stmt, span ir.Span) protocol.Range {
	offset, text := mp.m.Offset(s), s.Source(span)
	start := mp.position(offset + int(span.Start))
	if strings.ContainsAny(text, "\r\n") {
		return protocol.Range{Start: start, End: mp.position(offset + int(span.End))}
	}
	return protocol.Range{Start: start, End: protocol.Position{Line: start.Line, Character: start.Character + mp.width(text)}}
}

// nameSpan returns where s writes its name or, if it writes none, where it starts.
func nameSpan(s *ir.Stmt) ir.Span {
	if s.Name == "" {
		return ir.Span{Start: s.Span.Start, End: s.Span.Start}
	}
	return s.NameSpan
}
