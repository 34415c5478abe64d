package ir

import (
	"hash/maphash"
	"iter"
)

// A nameFilter is a Bloom filter of the names that a chunk uses.
// It stands in for use lists, which could not be shared between versions.
type nameFilter [128]uint64

// A fingerprint is the bits of a filter that a name sets.
type fingerprint [2]uint

func fingerprintOf(name string) fingerprint {
	const size = uint(len(nameFilter{}) * 64)
	hash := maphash.String(nameSeed, name)
	return fingerprint{uint(hash) % size, uint(hash>>32) % size}
}

func (f *nameFilter) add(name fingerprint) {
	for _, bit := range name {
		f[bit/64] |= 1 << (bit % 64)
	}
}

func (f *nameFilter) mayHold(name fingerprint) bool {
	for _, bit := range name {
		if f[bit/64]&(1<<(bit%64)) == 0 {
			return false
		}
	}
	return true
}

// usedNames returns the chunk's filter, which is built on first use.
func (c *chunk) usedNames() *nameFilter {
	c.filterOnce.Do(func() {
		c.filter = new(nameFilter)
		for _, s := range c.stmts {
			for ref := range s.Uses() {
				c.filter.add(fingerprintOf(ref.Name))
			}
		}
	})
	return c.filter
}

// IndexUses does now the work that the first edit or search for uses would otherwise wait for.
func (m *Module) IndexUses() {
	for _, c := range m.text.chunks {
		c.usedNames()
	}
}

// uses yields each use of a name, either inside and local to f or, if f is nil, of the module.
func (t text) uses(name string, f *Function) iter.Seq2[*Stmt, Ref] {
	isUse := func(s *Stmt, ref Ref) bool {
		if f == nil {
			return !ref.Local
		}
		return ref.Local && ref.Form != BlockAddress && f.contains(s)
	}
	return func(yield func(*Stmt, Ref) bool) {
		chunks := t.chunks
		if f != nil {
			chunks = chunks[t.chunkOf(f.Header) : t.chunkOf(f.Last())+1]
		}
		wanted := fingerprintOf(name)
		for _, c := range chunks {
			if !c.usedNames().mayHold(wanted) {
				continue
			}
			for _, s := range c.stmts {
				for ref := range s.Uses() {
					if ref.Name == name && isUse(s, ref) && !yield(s, ref) {
						return
					}
				}
			}
		}
	}
}
