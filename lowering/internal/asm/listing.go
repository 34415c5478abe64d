package asm

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// A listing collects the lines of all functions. They are most of the output, so they are kept in chunks that share
// one string, which spares an allocation and a string header for each.
type listing struct {
	writer
	open   []lineEnd // the lines in the writer's buffer
	chunks []chunk
	count  int
}

type chunk struct {
	text  string
	lines []lineEnd
}

type lineEnd struct {
	source *ir.Stmt
	end    int32 // in its chunk's text
	inBody bool
}

const chunkSize = 64 << 10

func (l *listing) endLine(source *ir.Stmt, inBody bool) {
	l.open = append(l.open, lineEnd{source, int32(len(l.buffer)), inBody})
	l.count++
	if len(l.buffer) >= chunkSize {
		l.closeChunk()
	}
}

func (l *listing) closeChunk() {
	l.chunks = append(l.chunks, chunk{string(l.buffer), slices.Clone(l.open)})
	l.buffer = l.buffer[:0]
	l.open = l.open[:0]
}

// appendTo adds the lines to a list.
func (l *listing) appendTo(lines []Line) []Line {
	l.closeChunk()
	for _, c := range l.chunks {
		start := int32(0)
		for _, line := range c.lines {
			lines = append(lines, Line{c.text[start:line.end], line.source, line.inBody})
			start = line.end
		}
	}
	return lines
}
