package uniformity

import "dxil-lsp/internal/layout"

// A span is some bytes of a value or an object: size bytes at start and, if an index is not constant, again every
// stride bytes until end. That keeps apart the fields of an array of structs.
type span struct{ start, end, size, stride int64 }

// unbounded is beyond the end of every object.
const unbounded = 1 << 48

var whole = bytesAt(0, unbounded)

func bytesAt(start, size int64) span { return span{start: start, end: start + size, size: size} }

func (s span) moved(by int64) span { return span{s.start + by, s.end + by, s.size, s.stride} }

// within returns what lies of s in the first size bytes.
func (s span) within(size int64) span {
	if s.stride == 0 {
		start := max(s.start, 0)
		return bytesAt(start, max(min(s.end, size)-start, 0))
	}
	if s.start+s.size <= 0 {
		s.start = modulo(s.start, s.stride)
	}
	s.end = min(s.end, size)
	return s
}

func (s span) overlaps(t span) bool {
	if s.start >= t.end || t.start >= s.end {
		return false
	}
	period := layout.GCD(s.stride, t.stride)
	if period == 0 {
		return true
	}
	distance := modulo(t.start-s.start, period)
	return distance < s.size || period-distance < t.size
}

// without returns what is left of s when t is taken out. Of a span with a stride, nothing is certain to be.
func (s span) without(t span) (rest []span) {
	if s.stride != 0 || t.stride != 0 || !s.overlaps(t) {
		return []span{s}
	}
	if s.start < t.start {
		rest = append(rest, bytesAt(s.start, t.start-s.start))
	}
	if t.end < s.end {
		rest = append(rest, bytesAt(t.end, s.end-t.end))
	}
	return rest
}

func modulo(n, m int64) int64 { return (n%m + m) % m }
