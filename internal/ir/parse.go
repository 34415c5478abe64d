package ir

import (
	"runtime"
	"slices"
	"strings"
	"sync"
)

// minShare is the least text, in bytes, that is worth a goroutine.
const minShare = 256 << 10

func sharesOf(size int) int { return max(min(runtime.GOMAXPROCS(0), size/minShare), 1) }

// inParallel runs work for each share, and passes a panic on to the caller.
func inParallel(shares int, work func(share int)) {
	var group sync.WaitGroup
	faults := make([]any, shares)
	for share := range shares {
		group.Go(func() {
			defer func() { faults[share] = recover() }()
			work(share)
		})
	}
	group.Wait()
	for _, fault := range faults {
		if fault != nil {
			panic(fault)
		}
	}
}

// parseAll parses shares of the text side by side, each from a line that looks like the start of a statement.
// A share counts only if the one before it ends exactly there; if not, that one's parser carries on.
func parseAll(src string, shares int) []*Stmt {
	starts := make([]int, shares+1)
	for i := 1; i <= shares; i++ {
		starts[i] = definitionAfter(src, max(len(src)*i/shares, starts[i-1]))
	}
	parsers, parts := make([]*parser, shares), make([][]*Stmt, shares)
	parseShare := func(p *parser, i int) {
		part := parts[i] // appending in place would make the cores fight over one cache line
		for p.base < starts[i+1] {
			part = append(part, p.statement())
		}
		parts[i] = part
	}
	inParallel(shares, func(i int) {
		parsers[i], parts[i] = newParser(src, starts[i]), make([]*Stmt, 0, countLineBreaks(src[starts[i]:starts[i+1]])+2)
		if i == 0 {
			parts[i] = append(parts[i], parsers[i].leadingTrivia())
		}
		parseShare(parsers[i], i)
	})
	for i, end := 1, starts[1]; i < shares; i, end = i+1, starts[i+1] {
		if previous := parsers[i-1]; previous.base != end {
			parsers[i], parts[i] = previous, nil
			parseShare(previous, i)
		}
	}
	return slices.Concat(parts...)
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
		if l.scan(); l.defines {
			return offset
		}
	}
}
