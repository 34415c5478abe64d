package uniformity

import (
	"slices"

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
