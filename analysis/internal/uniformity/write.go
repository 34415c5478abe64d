package uniformity

import (
	"slices"
	"sort"

	"dxil-lsp/internal/cfg"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A write is a statement that may change some bytes of an object.
type write struct {
	stmt    *ir.Stmt
	block   int
	pointer *ir.Value // nil where a callee writes a static variable
	place   place
	bytes   span     // of the object
	inner   *ir.Stmt // the object as a callee with a body knows it: its parameter, or the same variable
}

// maxCallDepth is how deep the writes of callees are followed.
const maxCallDepth = 256

// findWrites lists the writes of f, and so of all that it calls. A recursive call writes nothing.
func (a *Analysis) findWrites(f *function, depth int) {
	if f.writes != nil {
		return
	}
	f.writes = map[*ir.Stmt][]*write{}
	if depth > maxCallDepth {
		a.spend(maxWork)
	}
	if !a.spend(len(f.Body())) {
		return
	}
	for _, s := range f.Body() {
		switch s.Op {
		case ir.Store:
			a.noteWrite(f, s, &s.Args[1], a.data.StoreSize(s.Args[0].Type))
		case ir.Call:
			a.noteCall(f, s, depth)
		}
	}
}

func (a *Analysis) noteWrite(f *function, s *ir.Stmt, pointer *ir.Value, size int64) {
	p := a.placeOf(f, pointer)
	f.add(write{stmt: s, pointer: pointer, place: p, bytes: p.locate(bytesAt(0, size)).span})
}

func (f *function) add(w write) {
	if object := w.place.object; object != nil {
		w.block = f.BlockOf(w.stmt)
		f.writes[object] = append(f.writes[object], &w)
	}
}

func (a *Analysis) noteCall(f *function, s *ir.Stmt, depth int) {
	if body := a.module.Function(s.Callee()); body != nil {
		if callee := a.function(body); callee != f {
			a.findWrites(callee, depth+1)
			a.noteWritesOf(callee, f, s)
		}
		return
	}
	args := s.CallArgs()
	if !slices.ContainsFunc(args, func(v ir.Value) bool { return v.Type.Kind == ir.KindPointer }) {
		return
	}
	call := dxil.CallOf(s)
	switch {
	case call.Role == dxil.Copies || call.Role == dxil.Fills:
		a.noteWrite(f, s, call.Operand("destination"), lengthOf(call))
	case call.Role != dxil.Hints && !call.Role.Creates():
		for i := range args {
			a.noteWrite(f, s, &args[i], unbounded)
		}
	}
}

func lengthOf(call dxil.Call) int64 {
	if length := call.Operand("length"); length != nil {
		if n, isConstant := length.Uint32(); isConstant {
			return int64(n)
		}
	}
	return unbounded
}

// noteWritesOf makes each write of a callee that outlives it a write of the call.
func (a *Analysis) noteWritesOf(callee, f *function, call *ir.Stmt) {
	for inner, writes := range callee.writes {
		w := write{stmt: call, inner: inner, place: place{object: inner}}
		if !a.spend(1) || inner.Op == ir.Alloca || inner.Flags&ir.ByVal != 0 {
			continue
		}
		if inner.Op == ir.Param {
			w.pointer = caller{stmt: call}.argument(callee, inner)
			w.place = a.placeOf(f, w.pointer)
		}
		seen := map[span]bool{}
		for _, written := range writes {
			if a.spend(1) && !seen[written.bytes] {
				seen[written.bytes] = true
				w.bytes = w.place.locate(written.bytes).span
				f.add(w)
			}
		}
	}
}

// A history is the SSA form of one location: the writes that touch it, and the blocks where their values meet.
type history struct {
	writes []*write // in source order
	merges map[int]bool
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
	h := &history{merges: map[int]bool{}}
	f.histories[l] = h
	var pending []int
	for _, w := range f.writes[l.object] {
		if a.spend(1) && w.bytes.overlaps(l.span) {
			h.writes = append(h.writes, w)
			pending = append(pending, w.block)
		}
	}
	for ; len(pending) > 0 && a.spend(1); pending = pending[1:] {
		for _, block := range a.frontier(f.controlFlow(), pending[0]) {
			if !h.merges[block] {
				h.merges[block] = true
				pending = append(pending, block)
			}
		}
	}
	return h
}

// versionBefore returns the version of a location that a statement sees.
func (a *Analysis) versionBefore(f *function, l location, s *ir.Stmt) version {
	h := a.historyOf(f, l)
	if len(h.writes) == 0 {
		return initial
	}
	block := f.BlockOf(s)
	earlier := sort.Search(len(h.writes), func(i int) bool { return ir.Compare(h.writes[i].stmt, s) >= 0 })
	for block != cfg.None && a.spend(1) {
		if earlier > 0 && h.writes[earlier-1].block == block {
			return version{h.writes[earlier-1], block}
		}
		if h.merges[block] {
			return version{nil, block}
		}
		block = f.controlFlow().dominators.Parent(block)
		earlier = sort.Search(len(h.writes), func(i int) bool { return h.writes[i].block > block })
	}
	return initial
}
