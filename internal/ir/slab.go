package ir

// maxSlab is the most items that a slab allocates at once, unless it is asked for more.
// With the allocator's header, so many statements or values just fill one of its size classes.
const maxSlab = 255

// A slab hands out small slices from larger allocations, which start small because an edit needs little.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) take(n int) []T {
	if n > len(s.free) {
		s.size = min(2*s.size+1, maxSlab)
		s.free = make([]T, max(n, s.size))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slab[T]) clone(items []T) []T {
	if len(items) == 0 {
		return nil
	}
	taken := s.take(len(items))
	copy(taken, items)
	return taken
}
