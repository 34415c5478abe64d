package ir

import (
	"cmp"
	"hash/maphash"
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
	landmark []int32  // the statements that are Bad or that do not belong in a function body

	filterOnce sync.Once
	filter     *nameFilter
}

func newChunk(stmts []*Stmt) *chunk {
	c := &chunk{stmts: slices.Clone(stmts), starts: make([]extent, len(stmts)+1)}
	for i, s := range stmts {
		c.starts[i+1] = c.starts[i].plus(extent{1, int32(len(s.text)), int32(countLineBreaks(s.text))})
		if s.Op.isLandmark() {
			c.landmark = append(c.landmark, int32(i))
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

// replace returns the text in which stmts stand for the statements from index `from` up to `to`.
func (t text) replace(from, to int, stmts []*Stmt) text {
	first, last := 0, 0
	if len(t.chunks) > 0 {
		// Taking in a neighbour lets chunks that have shrunk merge again.
		first, last = t.chunkOfIndex(max(from-1, 0)), t.chunkOfIndex(min(to, t.count()-1))+1
		stmts = slices.Concat(t.slice(int(t.starts[first].stmts), from), stmts, t.slice(to, int(t.starts[last].stmts)))
	}
	pieces := (len(stmts) + chunkSize - 1) / chunkSize
	chunks := append(make([]*chunk, 0, len(t.chunks)+pieces), t.chunks[:first]...)
	for i := range pieces {
		chunks = append(chunks, newChunk(stmts[i*len(stmts)/pieces:(i+1)*len(stmts)/pieces]))
	}
	chunks = append(chunks, t.chunks[last:]...)
	starts := make([]extent, len(chunks)+1)
	for i, c := range chunks {
		starts[i+1] = starts[i].plus(c.starts[len(c.stmts)])
	}
	return text{chunks, starts}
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

// startOf locates a statement by its order.
func (t text) startOf(s *Stmt) extent {
	if s.IsBorrowed() {
		return extent{}
	}
	n := max(0, sort.Search(len(t.chunks), func(i int) bool { return t.chunks[i].stmts[0].order > s.order })-1)
	c := t.chunks[n]
	i, _ := slices.BinarySearchFunc(c.stmts, s.order, func(other *Stmt, order uint64) int { return cmp.Compare(other.order, order) })
	return t.starts[n].plus(c.starts[i])
}

// before returns the statement that precedes s.
func (t text) before(s *Stmt) *Stmt {
	previous, _ := t.atIndex(int(t.startOf(s).stmts) - 1)
	return previous
}

// slice returns a copy of the statements from index `from` up to `to`.
func (t text) slice(from, to int) []*Stmt { return slices.Concat(t.part(from, to)...) }

// part returns the same statements as slice, in pieces that it does not copy.
func (t text) part(from, to int) (pieces [][]*Stmt) {
	for n := t.chunkOfIndex(from); n < len(t.chunks) && int(t.starts[n].stmts) < to; n++ {
		c, base := t.chunks[n], int(t.starts[n].stmts)
		pieces = append(pieces, c.stmts[max(from-base, 0):min(to-base, len(c.stmts))])
	}
	return pieces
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

// A nameFilter is a Bloom filter of the names that a chunk uses. It stands in for use lists, which could not be shared between versions.
type nameFilter [128]uint64

func filterBits(name string) [2]uint {
	const size = uint(len(nameFilter{}) * 64)
	hash := maphash.String(nameSeed, name)
	return [2]uint{uint(hash) % size, uint(hash>>32) % size}
}

func (c *chunk) mayUse(bits [2]uint) bool {
	c.buildFilter()
	return c.filter[bits[0]/64]>>(bits[0]%64)&1 != 0 && c.filter[bits[1]/64]>>(bits[1]%64)&1 != 0
}

func (c *chunk) buildFilter() {
	c.filterOnce.Do(func() {
		c.filter = new(nameFilter)
		for _, s := range c.stmts {
			for ref := range s.Uses() {
				for _, bit := range filterBits(ref.Name) {
					c.filter[bit/64] |= 1 << (bit % 64)
				}
			}
		}
	})
}

// uses yields each use of a name, either local to f or, if f is nil, of the module.
func (t text) uses(name string, f *Function) iter.Seq2[*Stmt, Ref] {
	return func(yield func(*Stmt, Ref) bool) {
		bits := filterBits(name)
		for _, c := range t.chunks {
			outside := f != nil && (c.stmts[len(c.stmts)-1].order < f.Header.order || c.stmts[0].order > f.Last().order)
			if outside || !c.mayUse(bits) {
				continue
			}
			for _, s := range c.stmts {
				for ref := range s.Uses() {
					isUse := ref.Name == name && ref.Local == (f != nil) && ref.Form != BlockAddress
					if isUse && (f == nil || f.contains(s)) && !yield(s, ref) {
						return
					}
				}
			}
		}
	}
}
