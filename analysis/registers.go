package analysis

import (
	"cmp"
	"slices"

	"dxil-lsp/internal/dxil"
)

// A Gap is a run of free registers, from Lower to Upper inclusive.
type Gap struct{ Lower, Upper uint64 }

// Gaps returns the registers of a class and space that none of the resources holds.
func Gaps(resources []*Resource, class dxil.Class, space uint32) (gaps []Gap) {
	taken := slices.DeleteFunc(slices.Clone(resources), func(r *Resource) bool { return !r.Bound || r.Class != class || r.Space != space })
	slices.SortFunc(taken, compareRanges)
	next := uint64(0)
	for _, r := range taken {
		if uint64(r.Lower) > next {
			gaps = append(gaps, Gap{next, uint64(r.Lower) - 1})
		}
		next = max(next, r.Upper()+1)
	}
	if next <= dxil.MaxRegister {
		gaps = append(gaps, Gap{next, dxil.MaxRegister})
	}
	return gaps
}

// firstFit returns the first gap that holds a range, or -1. An unbounded range needs the gap that runs to the end.
func firstFit(gaps []Gap, size uint32) int {
	return slices.IndexFunc(gaps, func(g Gap) bool {
		if size == dxil.Unbounded {
			return g.Upper == dxil.MaxRegister
		}
		return g.Upper-g.Lower+1 >= uint64(size)
	})
}

// assignRegisters places implicit resources as LLVM's DXILResourceImplicitBinding does, and returns those that do not fit.
// Unused resources neither get registers nor keep others from them, as in DXC and LLVM 23.
func assignRegisters(resources []*Resource) (unplaced []*Resource) {
	type classSpace struct {
		class dxil.Class
		space uint32
	}
	explicit := map[classSpace][]*Resource{}
	var implicit []*Resource
	for _, r := range resources {
		if key := (classSpace{r.Class, r.Space}); r.Used && r.Implied {
			implicit = append(implicit, r)
		} else if r.Used {
			explicit[key] = append(explicit[key], r)
		}
	}
	slices.SortStableFunc(implicit, func(a, b *Resource) int { return cmp.Compare(a.Order, b.Order) })
	free := map[classSpace][]Gap{}
	for _, r := range implicit {
		key := classSpace{r.Class, r.Space}
		gaps, ok := free[key]
		if !ok {
			gaps = Gaps(explicit[key], r.Class, r.Space)
		}
		if i := firstFit(gaps, r.Size); i < 0 {
			unplaced = append(unplaced, r)
		} else {
			r.Lower, r.Bound = uint32(gaps[i].Lower), true
			if gaps[i].Lower = r.Upper() + 1; gaps[i].Lower > gaps[i].Upper {
				gaps = slices.Delete(gaps, i, i+1)
			}
		}
		free[key] = gaps
	}
	return unplaced
}

// findOverlaps gives each resource that shares a register one other that it shares it with, in one sweep.
func findOverlaps(resources []*Resource) {
	hasRecords := slices.ContainsFunc(resources, func(r *Resource) bool { return r.Record != nil })
	stated := slices.DeleteFunc(slices.Clone(resources), func(r *Resource) bool { return !r.Bound || r.Implied || hasRecords && r.Record == nil })
	slices.SortStableFunc(stated, compareRanges)
	var furthest *Resource // of those so far in this class and space, the one that ends last
	for _, r := range stated {
		if furthest != nil && (furthest.Class != r.Class || furthest.Space != r.Space) {
			furthest = nil
		}
		if furthest != nil && uint64(r.Lower) <= furthest.Upper() {
			if r.overlaps = furthest; furthest.overlaps == nil {
				furthest.overlaps = r
			}
		}
		if furthest == nil || r.Upper() > furthest.Upper() {
			furthest = r
		}
	}
}
