package resolve

import (
	"slices"

	"dxil-lsp/analysis/internal/resource"
)

// A memory maps objects to their contents. It is a persistent trie, so that every block can keep its own,
// and a join costs only as much as the two differ. An object without an entry holds its initial contents.
type memory struct {
	contents *contents
	children [4]*memory
	batch    batch // that made this node
}

func (m *memory) get(id objectID) *contents {
	for ; m != nil && id != 0; id = (id - 1) / 4 {
		m = m.children[(id-1)%4]
	}
	if m == nil {
		return nil
	}
	return m.contents
}

// A batch is a run of changes to a memory of which only the last state is kept. It copies each node once.
type batch uint64

const noBatch batch = 0

func (r *resolver) newBatch() batch {
	r.lastBatch++
	return r.lastBatch
}

func (m *memory) set(id objectID, c *contents) *memory { return m.setIn(noBatch, id, c) }

func (m *memory) setIn(b batch, id objectID, c *contents) *memory {
	if m == nil || b == noBatch || m.batch != b {
		m = new(*m.orEmpty())
		m.batch = b
	}
	if id == 0 {
		m.contents = c
	} else {
		child := &m.children[(id-1)%4]
		*child = (*child).setIn(b, (id-1)/4, c)
	}
	return m
}

var emptyMemory memory

// joinMemory returns a memory that may be a or b. It returns a itself if b adds nothing.
func (f *frame) joinMemory(a, b *memory) *memory { return f.joinSubtrees(a, b, 0, 1) }

func (f *frame) joinSubtrees(a, b *memory, id, scale objectID) *memory {
	if a == b {
		return a
	}
	x, y := a.orEmpty(), b.orEmpty()
	joined := *x
	if x.contents != y.contents {
		left := f.orInitial(x.contents, id)
		if c := joinContents(left, f.orInitial(y.contents, id)); c != left {
			joined.contents = c
		}
	}
	for i := range joined.children {
		joined.children[i] = f.joinSubtrees(x.children[i], y.children[i], id+objectID(i+1)*scale, scale*4)
	}
	if joined == *x {
		return a
	}
	return new(joined)
}

func (m *memory) orEmpty() *memory {
	if m == nil {
		return &emptyMemory
	}
	return m
}

func (m *memory) equal(other *memory) bool {
	if m == other {
		return true
	}
	m, other = m.orEmpty(), other.orEmpty()
	for i := range m.children {
		if !m.children[i].equal(other.children[i]) {
			return false
		}
	}
	return m.contents.equal(other.contents)
}

func (f *frame) orInitial(c *contents, id objectID) *contents {
	switch {
	case c != nil:
		return c
	case f.r.isGlobal(id):
		return f.r.initialContents(id)
	}
	return f.allocaContents(id)
}

func (f *frame) contentsOf(id objectID) *contents { return f.orInitial(f.memory.get(id), id) }

// read returns what size bytes behind a pointer may hold.
func (f *frame) read(pointer *value, size int64) *contents {
	var found *contents
	for _, p := range pointer.places {
		found = joinContents(found, f.contentsOf(p.object).read(p, size))
	}
	if found == nil || pointer.Unknown || len(pointer.Targets) > 0 {
		found = joinContents(found, filled(size, cutBy(pointer.Number.Limit)))
	}
	if !pointer.Approximate {
		return found
	}
	return found.mapValues(func(v *value) *value {
		v = new(*v)
		v.Approximate = true
		return v
	})
}

// write stores data behind a pointer. What is stored where the resolver cannot see has left the module.
func (f *frame) write(pointer *value, data *contents) {
	if len(pointer.places) == 0 || pointer.Unknown {
		f.forget(data.asValue())
	}
	for _, p := range pointer.places {
		c := f.contentsOf(p.object)
		switch {
		case p.stride != 0:
			c = c.writeSomewhere(p, data)
		case len(pointer.places) > 1 || pointer.Unknown || len(pointer.Targets) > 0:
			c = c.splice(p.offset, joinContents(c.slice(p.offset, data.length()), data))
		default:
			c = c.splice(p.offset, data)
		}
		f.memory = f.memory.set(p.object, c)
		f.noteStored(p.object, data)
	}
}

// noteStored remembers every handle that a variable is given, for those who ask about the variable itself.
func (f *frame) noteStored(id objectID, data *contents) {
	isOwn := id >= f.firstAlloca // the driver's are the globals
	if !isOwn {
		return // the caller notes what is left there
	}
	for _, piece := range data.cells {
		for _, t := range piece.value.Targets {
			known := f.stored[id]
			if len(known) < resource.MaxCandidates && !slices.ContainsFunc(known, t.SameElement) {
				put(&f.stored, id, append(known, t))
			}
		}
	}
}

// forget makes unknown every variable that v leads to, after v has been handed to code that the resolver cannot see.
func (f *frame) forget(v *value) { f.replaceReachable(v, opaque) }

func (f *frame) replaceReachable(v, replacement *value) {
	if !v.refers() {
		return
	}
	seen := map[objectID]bool{}
	for pending := []*value{v}; len(pending) > 0; pending = pending[1:] {
		v := pending[0]
		for _, t := range v.Targets {
			put(&f.escaped, t.Resource, true)
		}
		for i := 0; v.fields != nil && i < len(v.fields.cells); i++ {
			pending = append(pending, v.fields.cells[i].value)
		}
		for _, p := range v.places {
			if seen[p.object] || f.r.isConstant(p.object) {
				continue
			}
			seen[p.object] = true
			c := f.contentsOf(p.object)
			pending = append(pending, c.asValue())
			f.memory = f.memory.set(p.object, filled(c.length(), replacement))
		}
	}
}

// mapValues returns c with each value replaced, or c itself if none is.
func (c *contents) mapValues(replace func(*value) *value) *contents {
	mapped := c
	for i, piece := range c.cells {
		if v := replace(piece.value); v != piece.value {
			if mapped == c {
				mapped = &contents{slices.Clone(c.cells)}
			}
			mapped.cells[i].value = v
		}
	}
	return mapped
}
