package layout

import "slices"

// An Offset is a number of bytes: Constant, plus a run-time multiple of each of Strides.
type Offset struct {
	Constant int64
	Strides  []int64
}

// Moved returns the offset that lies a number of bytes further on.
func (o Offset) Moved(bytes int64) Offset { return Offset{o.Constant + bytes, o.Strides} }

// IsConstant reports whether the offset has no run-time part.
func (o Offset) IsConstant() bool { return len(o.Strides) == 0 }

// Locate returns the members that size bytes at an offset may be, or be a part of. The member is certain if there
// is exactly one. There is none if the bytes lie in padding or across members.
//
// A run-time offset can fit several arrays, since compilers fold a[i+1] into the start of a. An array that starts
// at the constant part wins, and if none does, all that are within reach are returned.
func (t *Type) Locate(at Offset, size int64) []Path {
	s := search{size: size, budget: maxSearch}
	s.visit(t, at, true)
	switch {
	case s.budget < 0:
		return nil
	case len(s.exact) > 0:
		return s.exact
	}
	return s.displaced
}

// maxSearch bounds the work of one search among members that overlap or nest without measure.
const maxSearch = 1 << 12

type search struct {
	size   int64
	budget int
	path   Path

	exact     []Path // each run-time index is used as it is, as in a[i]
	displaced []Path // one is not, as in a[i+1] or a[3-i]
}

func (s *search) visit(t *Type, at Offset, isExact bool) {
	if !s.isWithinReach(t, at) {
		return
	}
	s.budget--
	switch {
	case s.budget < 0:
	case at.IsConstant() && s.endsAt(t, at.Constant):
		s.record(s.path, isExact)
	case t.Kind == Struct:
		for i, field := range t.Fields {
			s.descend(Step{From: t, Index: int64(i)}, field.Type, at.Moved(-field.Offset), isExact)
		}
	case t.Stride > 0:
		s.visitElements(t, at, isExact)
	}
}

// isWithinReach lets a run-time offset start up to one length before an array, as a[i-1] does, or just after it.
func (s *search) isWithinReach(t *Type, at Offset) bool {
	if at.IsConstant() {
		return at.Constant >= 0 && at.Constant+s.size <= t.Size
	}
	return -t.Size <= at.Constant && at.Constant <= t.Size+t.Stride
}

// endsAt reports whether bytes that lie within t name t itself and no part of it.
func (s *search) endsAt(t *Type, offset int64) bool {
	switch t.Kind {
	case Scalar, Opaque:
		return true
	case Vector:
		return s.size == t.Size && t.Len > 1
	}
	holdsSeveral := len(t.Fields) > 1 || t.Len > 1
	return offset == 0 && s.size == t.Size && holdsSeveral && t.Size > t.align
}

func (s *search) visitElements(t *Type, at Offset, isExact bool) {
	inner, isIndexed, isDescending := divideStrides(at.Strides, t.Stride)
	nearest := floorDiv(at.Constant, t.Stride)
	first, last := nearest, nearest
	if len(inner) > 0 { // an inner index may be displaced past either end of its element
		first, last = nearest-1, nearest+1
	}
	for index := first; index <= last; index++ {
		step, within := Step{From: t, Index: index}, Offset{at.Constant - index*t.Stride, inner}
		fits := 0 <= index && index < t.Len
		if isIndexed {
			step.Index = RunTime
			fits = fits || isDescending && index == t.Len || !isDescending && -t.Len < index && index < 0
		}
		isPlain := !isIndexed || index == 0 && !isDescending && !overshoots(at.Strides, t)
		if fits {
			s.visitElement(step, within, isExact && isPlain)
		}
	}
}

func (s *search) visitElement(step Step, within Offset, isExact bool) {
	t := step.From
	if t.Kind != Vector {
		s.descend(step, t.Elem, within, isExact)
		return
	}
	step.Lanes = (within.Constant + s.size + t.Stride - 1) / t.Stride
	if within.IsConstant() && (step.Index != RunTime || step.Lanes == 1) {
		s.record(append(s.path, step), isExact)
	}
}

func (s *search) descend(step Step, t *Type, at Offset, isExact bool) {
	s.path = append(s.path, step)
	s.visit(t, at, isExact)
	s.path = s.path[:len(s.path)-1]
}

func (s *search) record(path Path, isExact bool) {
	list := &s.displaced
	if isExact {
		list = &s.exact
	}
	if !slices.ContainsFunc(*list, func(p Path) bool { return slices.Equal(p, path) }) {
		*list = append(*list, slices.Clone(path))
	}
}

// divideStrides takes whole elements out of each stride. What remains must move within an element: in a[i][i],
// one stride does both.
func divideStrides(strides []int64, element int64) (inner []int64, isIndexed, isDescending bool) {
	for _, stride := range strides {
		elements := stride / element
		isIndexed = isIndexed || elements != 0
		isDescending = isDescending || elements < 0
		if rest := stride % element; rest != 0 {
			inner = append(inner, rest)
		}
	}
	return inner, isIndexed, isDescending
}

// overshoots reports whether one step of some index leaves an array, which is then unlikely to be the one meant.
func overshoots(strides []int64, t *Type) bool {
	return slices.ContainsFunc(strides, func(stride int64) bool { return stride/t.Stride >= max(t.Len, 1) })
}

func floorDiv(a, b int64) int64 {
	if a < 0 {
		return (a - b + 1) / b
	}
	return a / b
}

// GCD returns the greatest stride of which two strides are multiples. Zero is a multiple of all.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
