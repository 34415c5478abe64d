package ir

import (
	"runtime"
	"slices"
	"strings"

	"dxil-lsp/internal/parallel"
)

// minShare is the least text, in bytes, that is worth a goroutine.
const minShare = 256 << 10

func sharesOf(size int) int { return max(min(runtime.GOMAXPROCS(0), size/minShare), 1) }

// A share is a stretch of the text with a parser of its own.
type share struct {
	start, end int
	parser     *parser
	stmts      []*Stmt
}

// parseAll parses shares of the text side by side, each from a line that looks like the start of a statement.
// A share counts only if the one before it ends exactly there; if not, that one's parser carries on.
func parseAll(src string, count int) []*Stmt {
	shares := make([]share, count)
	start := 0
	for i := range shares {
		shares[i] = share{start: start, end: definitionAfter(src, max(len(src)*(i+1)/count, start))}
		start = shares[i].end
	}
	parallel.Do(count, func(i int) { shares[i].parse(newParser(src, shares[i].start), i == 0) })
	lists := [][]*Stmt{shares[0].stmts}
	for i := 1; i < count; i++ {
		if previous := shares[i-1].parser; previous.base != shares[i].start {
			shares[i].parse(previous, false)
		}
		lists = append(lists, shares[i].stmts)
	}
	return slices.Concat(lists...)
}

func (s *share) parse(p *parser, isFirst bool) {
	// Appending to s.stmts in place would make the cores fight over one cache line.
	stmts := make([]*Stmt, 0, countLineBreaks(p.src[s.start:s.end])+2)
	if isFirst {
		stmts = append(stmts, p.leadingTrivia())
	}
	for p.base < s.end {
		stmts = append(stmts, p.statement())
	}
	s.parser = p
	s.stmts = stmts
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
