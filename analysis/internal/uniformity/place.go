package uniformity

import (
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/layout"
)

// A place is where a pointer points within an object of which each lane has its own: an alloca, a static variable,
// or what a parameter points to. Other memory is shared, so lanes that read one address of it get one value.
type place struct {
	object *ir.Stmt // nil in shared memory, or if it is not known
	offset int64
	stride int64 // not 0 if an index is not constant
	end    int64 // of the array that such an index moves in
}

func (p place) isFixed() bool { return p.object != nil && p.stride == 0 }

// A location is some bytes of an object.
type location struct {
	object *ir.Stmt
	span
}

// locate turns bytes that are counted from a place into bytes of its object.
func (p place) locate(part span) location {
	part = part.moved(p.offset)
	if p.stride != 0 {
		part.stride, part.end = layout.GCD(part.stride, p.stride), p.end
	}
	return location{p.object, part}
}

// partOf is the inverse of locate, for an access of size bytes at the place.
func (p place) partOf(bytes span, size int64) span {
	switch {
	case p.stride == 0:
		return bytes.moved(-p.offset).within(size)
	case bytes.stride%p.stride == 0 && bytes.size <= p.stride:
		return bytesAt(modulo(bytes.start-p.offset, p.stride), bytes.size).within(size)
	}
	return bytesAt(0, size)
}

func (a *Analysis) placeOf(f *function, pointer *ir.Value) place {
	var steps []*ir.Stmt
	for range ir.MaxNesting {
		s := a.pointerSource(f, pointer)
		switch {
		case s == nil:
			return place{}
		case s.Op == ir.Alloca || s.Op == ir.Param || a.isStaticVariable(s):
			return a.follow(place{object: s, end: unbounded}, steps)
		case s.Op == ir.Load:
			pointer = f.soleValue(s)
		case s.Op == ir.GetElementPtr:
			steps = append(steps, s)
			pointer = &s.Args[0]
		case s.Op == ir.BitCast || s.Op == ir.AddrSpaceCast:
			pointer = &s.Args[0]
		default:
			return place{}
		}
	}
	return place{}
}

func (a *Analysis) pointerSource(f *function, pointer *ir.Value) *ir.Stmt {
	switch {
	case pointer == nil || pointer.Type.Kind != ir.KindPointer:
		return nil
	case pointer.Kind == ir.GlobalName:
		return a.module.Lookup(pointer.Text)
	case pointer.Kind == ir.Expression:
		return pointer.Expr
	}
	return f.definition(pointer)
}

func (a *Analysis) isStaticVariable(s *ir.Stmt) bool {
	return s.Op == ir.GlobalVar && s.Flags&ir.Constant == 0 && a.module.TypeOf(s).AddrSpace == 0
}

// follow applies getelementptrs, last first.
func (a *Analysis) follow(p place, steps []*ir.Stmt) place {
	for i := len(steps) - 1; i >= 0; i-- {
		container, extent := ir.ArrayOf(0, steps[i].Elem), int64(0)
		for j := range steps[i].Args[1:] {
			index, isConstant := steps[i].Args[1+j].Int()
			member := a.module.Member(container, index)
			if isConstant {
				p.offset += a.data.Offset(container, index)
			} else {
				p = p.indexed(a.data.Size(member), extent)
			}
			container, extent = member, a.data.Size(member)
		}
	}
	return p
}

// indexed returns the place of any element of the array at p, whose extent is 0 if not known.
func (p place) indexed(stride, extent int64) place {
	if p.stride == 0 && extent > 0 {
		p.end = p.offset + extent
	}
	p.stride = layout.GCD(p.stride, stride)
	return p
}

// soleValue returns what a load gives if it reads a variable that is assigned once, and otherwise nil.
// That is how unoptimised code holds its parameters:
//
//	store ptr %out, ptr %out.addr
//	%0 = load ptr, ptr %out.addr
func (f *function) soleValue(load *ir.Stmt) *ir.Value {
	if f.soleStores == nil {
		f.findSoleStores()
	}
	if store := f.soleStores[f.definition(&load.Args[0])]; store != nil {
		return &store.Args[0]
	}
	return nil
}

func (f *function) findSoleStores() {
	f.soleStores = map[*ir.Stmt]*ir.Stmt{}
	for _, s := range f.Body() {
		for i := 0; s.Op != ir.Load && i < len(s.Args); i++ {
			if s.Args[i].Type.Kind == ir.KindPointer {
				f.noteUse(s, &s.Args[i])
			}
		}
	}
}

// noteUse rules out a variable that is stored to twice, or whose address is taken.
func (f *function) noteUse(s *ir.Stmt, pointer *ir.Value) {
	variable := f.definition(pointer)
	if variable == nil || variable.Op != ir.Alloca || dxil.CallOf(s).Role == dxil.Hints {
		return
	}
	_, isSeen := f.soleStores[variable]
	f.soleStores[variable] = nil
	if !isSeen && s.Op == ir.Store && pointer == &s.Args[1] {
		f.soleStores[variable] = s
	}
}
