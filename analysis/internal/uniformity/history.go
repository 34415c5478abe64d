package uniformity

import (
	"sort"

	"dxil-lsp/internal/cfg"
	"dxil-lsp/internal/ir"
)

// A history is the SSA form of one location: the writes that touch it, and the blocks where their values meet.
type history struct {
	writes []*write // in source order
	merges map[int]bool
	atEnd  map[int]version // of each block with a write or a merge
}

// A version is what a location holds after a write or, if that is nil, at the start of a block.
type version struct {
	write *write
	block int
}

// initial is the version that a function starts with.
var initial = version{}

func (a *Analysis) historyOf(f *function, l location) *history {
	if h := f.histories[l]; h != nil {
		return h
	}
	a.findWrites(f, 0)
	h := &history{merges: map[int]bool{}, atEnd: map[int]version{}}
	f.histories[l] = h
	var pending []int
	for _, w := range f.writes[l.object] {
		if a.spend(1) && w.bytes.overlaps(l.span) {
			h.writes = append(h.writes, w)
			h.atEnd[w.block] = version{w, w.block}
			pending = append(pending, w.block)
		}
	}
	for ; len(pending) > 0 && a.spend(1); pending = pending[1:] {
		for _, block := range a.frontier(f.controlFlow(), pending[0]) {
			h.merges[block] = true
			if _, isKnown := h.atEnd[block]; !isKnown {
				h.atEnd[block] = version{nil, block}
				pending = append(pending, block)
			}
		}
	}
	return h
}

// versionBefore returns the version of a location that a statement sees.
func (a *Analysis) versionBefore(f *function, l location, s *ir.Stmt) version {
	h, block := a.historyOf(f, l), f.BlockOf(s)
	earlier := sort.Search(len(h.writes), func(i int) bool { return ir.Compare(h.writes[i].stmt, s) >= 0 })
	switch {
	case len(h.writes) == 0:
		return initial
	case earlier > 0 && h.writes[earlier-1].block == block:
		return version{h.writes[earlier-1], block}
	case h.merges[block]:
		return version{nil, block}
	}
	return a.versionAbove(f.controlFlow(), h, block)
}

// versionAbove returns the version of the nearest block that strictly dominates another. It climbs the tree only for
// as long as that is cheaper than trying every block that has a version.
func (a *Analysis) versionAbove(f *flow, h *history, block int) version {
	above := block
	for range len(h.atEnd) {
		above = f.dominators.Parent(above)
		if above == cfg.None || !a.spend(1) {
			return initial
		}
		if v, ok := h.atEnd[above]; ok {
			return v
		}
	}
	nearest := initial
	for candidate, v := range h.atEnd {
		if f.dominators.Dominates(candidate, above) && f.rank[candidate] >= f.rank[nearest.block] {
			nearest = v
		}
	}
	return nearest
}
