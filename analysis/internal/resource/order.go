package resource

import (
	"cmp"
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// NumberRecords sorts resources into record order, and gives an ID to each that DXIL has not given one.
// Those that get no record are numbered last, so that an ID is the same before and after lowering.
func NumberRecords(resources []*Resource) {
	slices.SortStableFunc(resources, compareRecords)
	var next [dxil.ClassCount]int
	for _, recorded := range []bool{true, false} {
		for _, r := range resources {
			if r.Recorded != recorded {
				continue
			}
			if !r.hasOwnID() {
				r.ID = next[r.Class]
			}
			next[r.Class] = r.ID + 1
		}
	}
}

func (r *Resource) hasOwnID() bool { return r.Record != nil || r.LacksRecord }

// compareRecords keeps DXIL's own order, and otherwise sorts as LLVM's DXILResourceMap does.
func compareRecords(a, b *Resource) int {
	if order := cmp.Or(cmp.Compare(a.Class, b.Class), trueFirst(a.hasOwnID(), b.hasOwnID())); order != 0 {
		return order
	}
	if a.hasOwnID() {
		return cmp.Compare(a.ID, b.ID)
	}
	if order := cmp.Or(trueFirst(a.Bound, b.Bound), compareRanges(a, b)); order != 0 {
		return order
	}
	return cmp.Or(
		cmp.Compare(a.Kind, b.Kind), ir.Compare(a.Creation, b.Creation),
		cmp.Compare(a.Order, b.Order), cmp.Compare(a.Name, b.Name),
	)
}
