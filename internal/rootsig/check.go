package rootsig

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"dxil-lsp/internal/dxil"
)

const (
	maxCost            = 64 // in 32-bit words
	firstReservedSpace = uint32(0xFFFFFFF0)
	minMipLODBias      = -16
	maxMipLODBias      = 15.99

	// maxProblems is the most that one signature reports.
	maxProblems = 100
)

// Check returns the rules that the signature breaks. They are those of DXC's RootSignatureVerifier,
// and the runtime's limit on size, which DXC leaves to it.
func (s *Signature) Check() []Problem {
	var c checker
	if !rootFlagSyntax.allows(uint32(s.Flags &^ lowTierLimit)) {
		c.report(s.FlagsAt, "%s has a flag that does not exist", spellFlags(s.Flags))
	}
	for i := range s.Parameters {
		p := &s.Parameters[i]
		c.fields(p.At, parameterName(i), p.element())
		c.heapsApart(i, p)
	}
	slots := s.Slots()
	for _, slot := range slots {
		c.slot(slot)
	}
	c.overlaps(slots)
	c.cost(s)
	slices.SortStableFunc(c.problems, func(a, b Problem) int { return cmp.Compare(a.At.Start, b.At.Start) })
	return c.problems
}

type checker struct{ problems []Problem }

func (c *checker) report(at Span, format string, args ...any) { c.add(problemf(at, format, args...)) }

func (c *checker) add(p *Problem) {
	if len(c.problems) < maxProblems {
		c.problems = append(c.problems, *p)
	}
}

func (c *checker) fields(at Span, owner string, e element) {
	for _, f := range e.fields {
		if !f.syntax.allows(*f.value) {
			c.report(at, "%s: %s cannot be %s", owner, f.name, f.syntax.spell(*f.value))
		}
	}
}

// heapsApart checks that a table points into one heap.
func (c *checker) heapsApart(index int, p *Parameter) {
	for _, r := range p.Ranges {
		if HeapFlag(r.Class) != HeapFlag(p.Ranges[0].Class) {
			c.report(r.At, "%s mixes samplers with views; samplers need a table of their own", parameterName(index))
			return
		}
	}
}

func (c *checker) slot(s Slot) {
	if s.Space >= firstReservedSpace {
		c.report(s.At, "%s names a reserved space: the system owns those from %d on", s, firstReservedSpace)
	}
	if s.Sampler != nil {
		c.sampler(s)
		return
	}
	c.rangeFlags(s)
	if s.Is(Table) {
		c.fields(s.At, s.String(), s.element())
		c.extent(s)
	}
}

func (c *checker) rangeFlags(s Slot) {
	data := s.Flags & dataFlags
	switch {
	case s.Class == dxil.Sampler && data != 0:
		c.report(s.At, "%s has %s, but samplers point to no data", s, data)
	case bits.OnesCount32(uint32(data)) > 1:
		c.report(s.At, "%s has %s, but may have only one DATA flag", s, data)
	case data == dataStatic && s.Flags&descriptorsVolatile != 0:
		c.report(s.At, "%s has %s, which %s rules out; use %s", s, data, descriptorsVolatile, dataStaticWhileSet)
	}
}

// extent checks that a range of a table has a start and an end, among both registers and descriptors.
func (c *checker) extent(s Slot) {
	isBounded := s.Count != Unbounded
	switch {
	case s.Count == 0:
		c.report(s.At, "%s has a range of no descriptors", s)
	case s.TableOffset == afterUnbounded:
		c.report(s.At, "%s follows an unbounded range in its table; move it before that, or give it an offset", s)
	case s.Binding().Upper() > dxil.MaxRegister:
		c.report(s.At, "%s runs past the last register, %d", s, uint32(dxil.MaxRegister))
	case s.TableOffset > math.MaxUint32, isBounded && s.TableOffset+uint64(s.Count)-1 > math.MaxUint32:
		c.report(s.At, "%s runs past the last offset of a table, %d", s, uint32(math.MaxUint32))
	}
}

func (c *checker) sampler(s Slot) {
	sampler := s.Sampler
	c.fields(s.At, s.String(), sampler.element())
	if bias := sampler.MipLODBias.value(); bias < minMipLODBias || bias > maxMipLODBias {
		c.report(s.At, "%s: mipLODBias is %v, but must be from %v to %v", s, bias, minMipLODBias, maxMipLODBias)
	}
	if sampler.MaxAnisotropy > maxAnisotropy {
		c.report(s.At, "%s: maxAnisotropy is %d, but must be at most %d", s, sampler.MaxAnisotropy, maxAnisotropy)
	}
	compares := sampler.Filter&filterReductionMask == filterComparison
	if compares && sampler.Comparison == comparisonNone {
		c.report(s.At, "%s has a comparison filter, but no comparisonFunc", s)
	}
}

// overlaps sweeps the slots in register order, and remembers the one that reaches furthest under each visibility.
func (c *checker) overlaps(slots []Slot) {
	var order []int
	for i, s := range slots {
		if s.Count != 0 && visibilitySyntax.allows(uint32(s.Visibility)) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return compareRanges(slots[i].Range, slots[j].Range) })
	furthest := slices.Repeat([]int{-1}, len(visibilityWords))
	for _, i := range order {
		s := slots[i]
		clash := slices.IndexFunc(furthest, func(j int) bool { return j >= 0 && slots[j].clashesWith(s) })
		if clash >= 0 {
			c.overlap(slots[min(i, furthest[clash])], slots[max(i, furthest[clash])])
		}
		last := furthest[s.Visibility]
		if last < 0 || !slots[last].reaches(s.Range) || s.Binding().Upper() > slots[last].Binding().Upper() {
			furthest[s.Visibility] = i
		}
	}
}

func (c *checker) overlap(earlier, later Slot) {
	seenBy := "every stage"
	if narrower := cmp.Or(earlier.Visibility, later.Visibility); narrower != AllStages {
		seenBy = narrower.String()
	}
	p := problemf(later.At, "%s overlaps %s for %s", later, earlier, seenBy)
	p.Other = earlier.At
	c.add(p)
}

func compareRanges(a, b Range) int {
	return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(a.Space, b.Space), cmp.Compare(a.Register, b.Register))
}

// reaches reports whether r holds the first register of a range that starts no earlier.
func (r Range) reaches(later Range) bool {
	return r.Class == later.Class && r.Space == later.Space && r.Binding().Upper() >= uint64(later.Register)
}

func (s Slot) clashesWith(later Slot) bool {
	shareStage := s.Visibility == later.Visibility || s.Visibility == AllStages || later.Visibility == AllStages
	return shareStage && s.reaches(later.Range)
}

// cost checks the size of a signature. A local one lies in a shader record, and has no such limit.
func (c *checker) cost(s *Signature) {
	var total uint64
	var firstPast *Parameter
	for i := range s.Parameters {
		total += s.Parameters[i].cost()
		if total > maxCost && firstPast == nil {
			firstPast = &s.Parameters[i]
		}
	}
	if firstPast != nil && !s.IsLocal() {
		c.report(firstPast.At, "the root signature takes %d words, but the limit is %d: "+
			"a table takes 1, a root descriptor 2, and each root constant 1", total, maxCost)
	}
}

// IsLocal reports whether the signature describes a shader record, and so adds to a global one.
func (s *Signature) IsLocal() bool { return s.Flags&local != 0 }
