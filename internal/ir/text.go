package ir

import (
	"iter"
	"slices"
	"sort"
	"strings"
	"sync"
)

// chunkSize is the most statements in a chunk. An edit rebuilds the chunks it touches, and the list of chunks.
const chunkSize = 256

// A text is the sequence of a module's statements, which together hold every byte of the source.
// Positions are not stored in statements: they are sums over chunks, so an edit moves nothing.
type text struct {
	chunks []*chunk
	starts []extent // of each chunk, and then the end
}

// An extent is an amount of text, or the position after it.
type extent struct{ stmts, bytes, lines int32 }

func (a extent) plus(b extent) extent {
	return extent{a.stmts + b.stmts, a.bytes + b.bytes, a.lines + b.lines}
}

type chunk struct {
	stmts    []*Stmt
	starts   []extent // of each statement within the chunk, and then the end
	landmark []int32  // the statements that are neither labels nor instructions
	hasBad   bool

	filterOnce sync.Once
	filter     *nameFilter
}

func newChunk(stmts []*Stmt) *chunk {
	c := &chunk{stmts: slices.Clone(stmts), starts: make([]extent, len(stmts)+1)}
	for i, s := range stmts {
		c.starts[i+1] = c.starts[i].plus(extent{1, int32(len(s.text)), int32(countLineBreaks(s.text))})
		if s.Op.isLandmark() {
			c.landmark = append(c.landmark, int32(i))
			c.hasBad = c.hasBad || s.Op == Bad
		}
	}
	return c
}

// countLineBreaks counts LF, CRLF and a lone CR, as editors do.
func countLineBreaks(s string) int {
	n := strings.Count(s, "\n")
	if strings.IndexByte(s, '\r') >= 0 {
		n += strings.Count(s, "\r") - strings.Count(s, "\r\n")
	}
	return n
}

// chunksOf divides statements evenly among chunks.
func chunksOf(stmts []*Stmt) []*chunk {
	count := (len(stmts) + chunkSize - 1) / chunkSize
	chunks := make([]*chunk, count)
	for i := range chunks {
		chunks[i] = newChunk(stmts[i*len(stmts)/count : (i+1)*len(stmts)/count])
	}
	return chunks
}

func textOf(chunks []*chunk) text {
	starts := make([]extent, len(chunks)+1)
	for i, c := range chunks {
		starts[i+1] = starts[i].plus(c.starts[len(c.stmts)])
	}
	return text{chunks, starts}
}

// replace returns the text in which stmts stand for the statements from index `from` up to `to`.
func (t text) replace(from, to int, stmts []*Stmt) text {
	// Taking in a neighbour lets chunks that have shrunk merge again.
	first := t.chunkOfIndex(max(from-1, 0))
	end := t.chunkOfIndex(min(to, t.count()-1)) + 1
	head := t.chunks[first].stmts[:from-int(t.starts[first].stmts)]
	tail := t.chunks[end-1].stmts[to-int(t.starts[end-1].stmts):]
	return textOf(slices.Concat(t.chunks[:first], chunksOf(slices.Concat(head, stmts, tail)), t.chunks[end:]))
}

func (t text) end() extent { return t.starts[len(t.chunks)] }
func (t text) count() int  { return int(t.end().stmts) }

// lastWhere finds the last statement whose start satisfies a condition that holds for a prefix of them.
func (t text) lastWhere(holds func(extent) bool) (*Stmt, extent) {
	n := max(0, sort.Search(len(t.chunks), func(i int) bool { return !holds(t.starts[i]) })-1)
	c, base := t.chunks[n], t.starts[n]
	i := max(0, sort.Search(len(c.stmts), func(i int) bool { return !holds(base.plus(c.starts[i])) })-1)
	return c.stmts[i], base.plus(c.starts[i])
}

func (t text) atOffset(offset int) (*Stmt, extent) {
	return t.lastWhere(func(e extent) bool { return int(e.bytes) <= offset })
}

func (t text) atIndex(index int) (*Stmt, extent) {
	return t.lastWhere(func(e extent) bool { return int(e.stmts) <= index })
}

func (t text) chunkOfIndex(index int) int {
	return sort.Search(len(t.chunks), func(i int) bool { return int(t.starts[i+1].stmts) > index })
}

// chunkOf returns the index of the chunk that holds s.
func (t text) chunkOf(s *Stmt) int {
	return max(0, sort.Search(len(t.chunks), func(i int) bool { return t.chunks[i].stmts[0].order > s.order })-1)
}

// startOf locates a statement by its order.
func (t text) startOf(s *Stmt) extent {
	if s.IsBorrowed() {
		return extent{}
	}
	n := t.chunkOf(s)
	i, _ := slices.BinarySearchFunc(t.chunks[n].stmts, s, Compare)
	return t.starts[n].plus(t.chunks[n].starts[i])
}

func (t text) indexOf(s *Stmt) int { return int(t.startOf(s).stmts) }

// before returns the statement that precedes s.
func (t text) before(s *Stmt) *Stmt {
	previous, _ := t.atIndex(t.indexOf(s) - 1)
	return previous
}

// slice returns a copy of the statements from index `from` up to `to`.
func (t text) slice(from, to int) []*Stmt { return t.excerpt(from, to).stmts() }

// An excerpt is a run of statements that have not been copied yet.
// It has only its own chunks, or each version that keeps one would keep the whole text of its time alive.
type excerpt struct {
	chunks       []*chunk
	skip, length int
}

func (t text) excerpt(from, to int) excerpt {
	if from == to {
		return excerpt{}
	}
	first, last := t.chunkOfIndex(from), t.chunkOfIndex(to-1)
	return excerpt{slices.Clone(t.chunks[first : last+1]), from - int(t.starts[first].stmts), to - from}
}

func (e excerpt) stmts() []*Stmt {
	stmts := make([]*Stmt, e.length)
	rest, skip := stmts, e.skip
	for _, c := range e.chunks {
		rest = rest[copy(rest, c.stmts[skip:]):]
		skip = 0
	}
	return stmts
}

// from yields statements from an index on.
func (t text) from(index int) iter.Seq[*Stmt] {
	return func(yield func(*Stmt) bool) {
		for n := t.chunkOfIndex(index); n < len(t.chunks); n++ {
			for _, s := range t.chunks[n].stmts[max(index-int(t.starts[n].stmts), 0):] {
				if !yield(s) {
					return
				}
			}
		}
	}
}

// landmarks yields the statements that give a module its outline, with their indices, without touching the rest.
func (t text) landmarks() iter.Seq2[int, *Stmt] {
	return func(yield func(int, *Stmt) bool) {
		for n, c := range t.chunks {
			for _, i := range c.landmark {
				if !yield(int(t.starts[n].stmts+i), c.stmts[i]) {
					return
				}
			}
		}
	}
}

// badStmts yields the statements that have syntax errors.
func (t text) badStmts() iter.Seq[*Stmt] {
	return func(yield func(*Stmt) bool) {
		for _, c := range t.chunks {
			if !c.hasBad {
				continue
			}
			for _, s := range c.stmts {
				if s.Op == Bad && !yield(s) {
					return
				}
			}
		}
	}
}
