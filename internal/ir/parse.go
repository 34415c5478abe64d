package ir

import (
	"slices"
	"strings"

	"dxil-lsp/internal/parallel"
)

// A share is a stretch of the text with a parser of its own.
type share struct {
	start, end int
	parser     *parser
	chunks     []*chunk
}

// parseAll parses shares of the text side by side, each from a line that looks like the start of a statement.
// A share counts only if the one before it ends exactly there; if not, that one's parser carries on.
func parseAll(src string, count int) text {
	shares := make([]share, count)
	start := 0
	for i := range shares {
		shares[i] = share{start: start, end: definitionAfter(src, max(len(src)*(i+1)/count, start))}
		start = shares[i].end
	}
	parallel.Do(count, func(i int) { shares[i].parse(newParser(src, shares[i].start), i == 0) })
	chunks := shares[0].chunks
	for i := 1; i < count; i++ {
		if previous := shares[i-1].parser; previous.base != shares[i].start {
			shares[i].parse(previous, false)
		}
		chunks = append(chunks, shares[i].chunks...)
	}
	return textOf(chunks)
}

// parse makes each chunk as soon as it is full, while its statements are still in the processor's cache.
func (s *share) parse(p *parser, isFirst bool) {
	var chunks []*chunk
	stmts := make([]*Stmt, 0, chunkSize)
	if isFirst {
		stmts = append(stmts, p.leadingTrivia())
	}
	for p.base < s.end {
		if len(stmts) == chunkSize {
			chunks = append(chunks, newChunk(stmts))
			stmts = stmts[:0]
		}
		stmt := p.statement()
		stmt.place(uint64(p.base) * orderGap) // where it ends, which is known before the other shares are counted
		stmts = append(stmts, stmt)
	}
	s.parser = p
	s.chunks = slices.Concat(chunks, chunksOf(stmts))
}

// definitionAfter returns the start of the next line of the form `name = ...`, or the end of the text.
func definitionAfter(src string, offset int) int {
	for {
		length := strings.IndexByte(src[offset:], '\n')
		if length < 0 {
			return len(src)
		}
		offset += length + 1
		l := lexer{src: src[:lineEnd(src, offset)], end: offset}
		l.scan()
		if l.defines {
			return offset
		}
	}
}
