package resource

import (
	"cmp"
	"slices"

	"dxil-lsp/internal/dxil"
)

// A FreeRange is a run of registers that no resource holds, from Lower to Upper inclusive.
type FreeRange struct{ Lower, Upper uint64 }

// FreeRanges returns the registers of a class and space that none of the resources holds.
func FreeRanges(resources []*Resource, class dxil.Class, space uint32) (free []FreeRange) {
	taken := filter(resources, func(r *Resource) bool { return r.Bound && r.Class == class && r.Space == space })
	slices.SortFunc(taken, compareRanges)
	next := uint64(0)
	for _, r := range taken {
		if uint64(r.Lower) > next {
			free = append(free, FreeRange{next, uint64(r.Lower) - 1})
		}
		next = max(next, r.Upper()+1)
	}
	if next <= dxil.MaxRegister {
		free = append(free, FreeRange{next, dxil.MaxRegister})
	}
	return free
}

func filter(resources []*Resource, keep func(*Resource) bool) (kept []*Resource) {
	for _, r := range resources {
		if keep(r) {
			kept = append(kept, r)
		}
	}
	return kept
}

func compareRanges(a, b *Resource) int {
	return cmp.Or(
		cmp.Compare(a.Class, b.Class), cmp.Compare(a.Space, b.Space),
		cmp.Compare(a.Lower, b.Lower), cmp.Compare(a.Upper(), b.Upper()),
	)
}

// firstFit returns the first free range that is large enough, or -1. An unbounded one must run to the end.
func firstFit(free []FreeRange, size uint32) int {
	return slices.IndexFunc(free, func(f FreeRange) bool {
		if size == dxil.Unbounded {
			return f.Upper == dxil.MaxRegister
		}
		return f.Upper-f.Lower+1 >= uint64(size)
	})
}

// FreeBinding returns the first range of a resource's size that no other holds, in its own space if possible.
func FreeBinding(resources []*Resource, r *Resource) dxil.Binding {
	others := filter(resources, func(other *Resource) bool { return other != r })
	for space := r.Space; ; space++ {
		free := FreeRanges(others, r.Class, space)
		if i := firstFit(free, r.Size); i >= 0 {
			return dxil.Binding{Space: space, Lower: uint32(free[i].Lower), Size: r.Size}
		}
	}
}

// AssignRegisters places implicit resources as LLVM's DXILResourceImplicitBinding does, and returns those that do
// not fit. Unless keepUnused is set, an unused resource neither gets registers nor keeps others from them, as in DXC
// and LLVM 23; if an implicit one then takes its registers, it has no record.
func AssignRegisters(resources []*Resource, keepUnused bool) (unplaced []*Resource) {
	type classSpace struct {
		class dxil.Class
		space uint32
	}
	counts := func(r *Resource) bool { return r.Used || keepUnused }
	implicit := filter(resources, func(r *Resource) bool { return r.Implied && counts(r) })
	if len(implicit) == 0 {
		return nil
	}
	slices.SortStableFunc(implicit, func(a, b *Resource) int { return cmp.Compare(a.Order, b.Order) })
	explicit := filter(resources, func(r *Resource) bool { return !r.Implied && counts(r) })
	freeIn := map[classSpace][]FreeRange{}
	for _, r := range implicit {
		key := classSpace{r.Class, r.Space}
		free, known := freeIn[key]
		if !known {
			free = FreeRanges(explicit, r.Class, r.Space)
		}
		freeIn[key] = r.takeFrom(free)
		if !r.Bound {
			unplaced = append(unplaced, r)
		}
	}
	for _, r := range resources {
		if !counts(r) && r.Record == nil && slices.ContainsFunc(implicit, r.sharesRegister) {
			r.Recorded = false
		}
	}
	return unplaced
}

// takeFrom binds r to the first free range that fits, if there is one, and returns what stays free.
func (r *Resource) takeFrom(free []FreeRange) []FreeRange {
	i := firstFit(free, r.Size)
	if i < 0 {
		return free
	}
	r.Lower, r.Bound = uint32(free[i].Lower), true
	free[i].Lower = r.Upper() + 1
	if free[i].Lower > free[i].Upper {
		return slices.Delete(free, i, i+1)
	}
	return free
}

func (r *Resource) sharesRegister(other *Resource) bool {
	sameSpace := r.Bound && other.Bound && r.Class == other.Class && r.Space == other.Space
	return sameSpace && uint64(other.Lower) <= r.Upper() && uint64(r.Lower) <= other.Upper()
}

// FindOverlaps gives each resource that shares a register one other that it shares it with, in one sweep.
func FindOverlaps(resources []*Resource) {
	hasRecords := slices.ContainsFunc(resources, func(r *Resource) bool { return r.Record != nil })
	stated := filter(resources, func(r *Resource) bool {
		return r.Bound && !r.Implied && (r.Record != nil || !hasRecords)
	})
	slices.SortStableFunc(stated, compareRanges)
	var furthest *Resource // of those so far in this class and space, the one that ends last
	for _, r := range stated {
		if furthest == nil || !r.sharesRegister(furthest) {
			furthest = r
			continue
		}
		r.Overlapped = furthest
		if furthest.Overlapped == nil {
			furthest.Overlapped = r
		}
		if r.Upper() > furthest.Upper() {
			furthest = r
		}
	}
}
