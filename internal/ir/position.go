package ir

import (
	"iter"
	"strings"
)

// Len returns the size of the source in bytes.
func (m *Module) Len() int { return int(m.text.end().bytes) }

// LineCount returns the number of lines, counting the one after a final line break.
func (m *Module) LineCount() int { return int(m.text.end().lines) + 1 }

// Offset returns where the text of s starts. The spans of s count from there.
func (m *Module) Offset(s *Stmt) int { return int(m.text.startOf(s).bytes) }

// StmtAt returns the statement whose text holds offset, and the offset within that text.
func (m *Module) StmtAt(offset int) (*Stmt, int) {
	s, start := m.text.atOffset(offset)
	return s, offset - int(start.bytes)
}

// StmtsBetween yields the statements whose text overlaps a range of offsets.
func (m *Module) StmtsBetween(start, end int) iter.Seq[*Stmt] {
	return func(yield func(*Stmt) bool) {
		_, first := m.text.atOffset(start)
		offset := int(first.bytes)
		for s := range m.text.from(int(first.stmts)) {
			if offset > end || !yield(s) {
				return
			}
			offset += len(s.text)
		}
	}
}

// Slice returns the source between two offsets.
func (m *Module) Slice(start, end int) string {
	first, within := m.StmtAt(start)
	if within+end-start <= len(first.text) {
		return first.text[within : within+end-start]
	}
	var b strings.Builder
	b.Grow(within + end - start)
	for s := range m.StmtsBetween(start, end-1) {
		b.WriteString(s.text[:min(len(s.text), within+end-start-b.Len())])
	}
	return b.String()[within:]
}

// LineOf returns the line that holds offset, counting from 0.
func (m *Module) LineOf(offset int) int {
	s, start := m.text.atOffset(offset)
	return int(start.lines) + countLineBreaks(s.text[:min(offset-int(start.bytes), len(s.text))])
}

// StmtLine returns the line on which s starts, counting from 0.
func (m *Module) StmtLine(s *Stmt) int { return m.lineWithin(s, s.Span.Start) }

// StmtEndLine returns the line on which s ends, counting from 0.
func (m *Module) StmtEndLine(s *Stmt) int { return m.lineWithin(s, s.Span.End) }

func (m *Module) lineWithin(s *Stmt, offset int32) int {
	if s.IsBorrowed() {
		return 0
	}
	return int(m.text.startOf(s).lines) + countLineBreaks(s.text[:offset])
}

// LineStart returns the offset of a line, or the end of the source if there is no such line.
func (m *Module) LineStart(line int) int {
	if line >= m.LineCount() {
		return m.Len()
	}
	s, start := m.text.lastWhere(func(e extent) bool { return int(e.lines) < line })
	i := 0
	for range line - int(start.lines) {
		i = lineEnd(s.text, i) + 1
		if strings.HasPrefix(s.text[i-1:], "\r\n") {
			i++
		}
	}
	return int(start.bytes) + i
}

// Line returns the text of a line without its line break.
func (m *Module) Line(line int) string {
	return strings.TrimRight(m.Slice(m.LineStart(line), m.LineStart(line+1)), "\r\n")
}
