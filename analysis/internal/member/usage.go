package member

import (
	"slices"

	"dxil-lsp/internal/layout"
)

// A Usage says which fields of a struct the code may use. The elements of an array share one.
type Usage struct {
	all    bool
	fields map[int]*Usage
}

// Field returns the usage of a field, or nil if it is certainly not used.
func (u *Usage) Field(index int) *Usage {
	if u == nil || u.all {
		return u
	}
	return u.fields[index]
}

// Everything is the usage of a buffer whose accesses are not all known.
func Everything() *Usage { return &Usage{all: true} }

// UsageBy returns what some accesses to one buffer may use. Where an offset fits several members, all count.
func (r *Reader) UsageBy(accesses []Access) *Usage {
	usage := &Usage{}
	for _, access := range accesses {
		t, ok := r.transferOf(access)
		if !ok || len(t.addresses) == 0 {
			return Everything()
		}
		for _, used := range r.usedPieces(t) {
			for _, a := range t.addresses {
				usage.addPiece(a, used)
			}
		}
	}
	return usage
}

func (u *Usage) addPiece(a address, p piece) {
	isFound := false
	for half := range min(p.size/narrowest, 2*maxScalars) {
		for _, path := range a.candidates(p.offset+half*narrowest, narrowest) {
			u.add(path)
			isFound = true
		}
	}
	switch {
	case isFound || a.offset.IsConstant():
	case a.field == wholeBuffer:
		u.all = true
	default:
		u.add(layout.Path{{From: a.buffer, Index: int64(a.field)}})
	}
}

func (u *Usage) add(path layout.Path) {
	isInSequence := func(step layout.Step) bool { return step.From.Kind != layout.Struct }
	for _, step := range slices.DeleteFunc(path, isInSequence) {
		if u.fields == nil {
			u.fields = map[int]*Usage{}
		}
		if u.fields[int(step.Index)] == nil {
			u.fields[int(step.Index)] = &Usage{}
		}
		u = u.fields[int(step.Index)]
	}
	u.all = true
}
