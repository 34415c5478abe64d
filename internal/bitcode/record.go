package bitcode

import "slices"

// A record is a code and operands, which are taken from the front.
type record struct {
	*stream
	code   uint64
	rest   []uint64
	buffer []uint64
}

func (r *record) more() bool { return len(r.rest) > 0 }

func (r *record) next() uint64 {
	if !r.more() {
		r.failf("a record of code %d has too few operands", r.code)
	}
	n := r.rest[0]
	r.rest = r.rest[1:]
	return n
}

// optional takes an operand that older writers leave out, and that is then zero.
func (r *record) optional() uint64 {
	if !r.more() {
		return 0
	}
	return r.next()
}

// all takes the remaining operands.
func (r *record) all() []uint64 {
	all := slices.Clone(r.rest)
	r.rest = nil
	return all
}

// text takes the remaining operands as bytes.
func (r *record) text() string { return r.textOf(len(r.rest)) }

func (r *record) textOf(length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = byte(r.next())
	}
	return string(text)
}

// terminatedText takes bytes up to a zero.
func (r *record) terminatedText() string {
	length := slices.Index(r.rest, 0)
	if length < 0 {
		r.failf("a string has no end")
	}
	text := r.textOf(length)
	r.next()
	return text
}

// signed takes a number whose lowest bit is its sign.
func (r *record) signed() int64 {
	n := r.next()
	switch {
	case n&1 == 0:
		return int64(n >> 1)
	case n == 1: // "minus zero" stands for the one number without a negation
		return -1 << 63
	}
	return -int64(n >> 1)
}

// alignment decodes a logarithm plus one, in which zero stands for none.
func (s *stream) alignment(encoded uint64) uint64 {
	const maxExponent = 29
	if encoded > maxExponent+1 {
		s.failf("an alignment of 2^%d is too large", encoded-1)
	}
	return 1 << encoded >> 1
}

// lookup returns an entry of a list by an index from the file.
func lookup[T any](s *stream, what string, list []T, index uint64) T {
	if index >= uint64(len(list)) {
		s.failf("%s %d does not exist", what, index)
	}
	return list[index]
}

// lookupOptional is lookup for an index that counts from one, with zero for none.
func lookupOptional[T any](s *stream, what string, list []T, index uint64) (entry T) {
	if index == 0 {
		return entry
	}
	return lookup(s, what, list, index-1)
}

// A table numbers things in the order of their definitions. One that is used earlier gets its address then, and is
// filled in later, so that nothing has to be patched.
type table[T any] struct {
	*stream
	defined []*T
	pending map[uint64]*T
}

func (t *table[T]) len() uint64 { return uint64(len(t.defined)) }

func (t *table[T]) at(id uint64) *T {
	if id < t.len() {
		return t.defined[id]
	}
	if t.pending == nil {
		t.pending = map[uint64]*T{}
	}
	if t.pending[id] == nil {
		t.countRecords(1)
		t.pending[id] = new(T)
	}
	return t.pending[id]
}

func (t *table[T]) define(content T) *T {
	entry := t.pending[t.len()]
	if entry == nil {
		entry = new(T)
	}
	delete(t.pending, t.len())
	*entry = content
	t.defined = append(t.defined, entry)
	return entry
}

func (t *table[T]) checkComplete(what string) {
	if len(t.pending) > 0 {
		t.failf("%s is used and never defined", what)
	}
}
