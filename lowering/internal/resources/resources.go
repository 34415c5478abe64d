// Package resources turns handles, and the accesses through them, into DXIL operations.
package resources

import (
	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/layout"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// A reference is a lowered handle, or a pointer into its resource.
type reference struct {
	origin
	shape  analysis.Shape
	index  *ssa.Value // within the range or heap
	handle *ssa.Value

	coordinates []*ssa.Value // of the element that a pointer is in
	offset      ssa.Linear   // within that element

	// In a cbuffer with a dx.Layout, offset counts from a member.
	memberStart ssa.Linear
	memberType  *layout.Type // nil if it is not known
}

// A lowerer lowers the handles and accesses of one function.
type lowerer struct {
	module.Builder
	origins    *origins
	references map[*ssa.Value]*reference
	isCounted  map[*ir.Type]bool // the handle types of heap descriptors whose counters are used
}

// Lower lowers all that concerns resources in a function whose handles are SSA values.
func Lower(f *module.Function) {
	l := &lowerer{origins: findOrigins(f), references: map[*ssa.Value]*reference{}, isCounted: map[*ir.Type]bool{}}
	for v := range f.Instructions {
		call := f.Module.CallOf(v)
		if call.Operation == nil || call.Operation.Access != dxil.CounterUpdate {
			continue
		}
		if handle := call.Operand("handle"); l.origins.of[handle].inHeap {
			l.isCounted[handle.Type] = true
		}
	}
	f.Rewrite(func(b module.Builder, v *ssa.Value) *ssa.Value {
		l.Builder = b
		return l.visit(f.Module.CallOf(v))
	})
	f.Simplify()
	dropLeftovers(f)
}

func dropLeftovers(f *module.Function) {
	isLeft := func(v *ssa.Value) bool { return v.Op == ir.Call && f.Module.CallOf(v).IsResourceIntrinsic() }
	if !f.Has(isLeft) {
		return
	}
	f.Rewrite(func(_ module.Builder, v *ssa.Value) *ssa.Value {
		if isLeft(v) {
			ssa.Fail("a pointer into a resource can only be loaded from and stored to")
		}
		return v
	})
	f.RemoveDeadCode()
}

func (l *lowerer) visit(call module.Call) *ssa.Value {
	v := call.Value
	if o, isTraced := l.originOf(v); isTraced {
		return l.defineOrStandIn(call, o)
	}
	switch {
	case call.Role == dxil.Marks:
		call.NeedOperands(1)
		return l.Compose(v.Type, call.Operand("index"))
	case call.IsResourceIntrinsic():
		return l.accessByIntrinsic(call)
	case v.Pointer() != nil && l.isTraced(v.Pointer()):
		return l.accessByPointer(v, l.referenceTo(v.Pointer()))
	}
	for _, arg := range v.Args {
		if o, _ := l.originOf(arg); o.problem != "" && dxil.IsHandle(arg.Type) {
			ssa.Fail("%s", o.problem)
		}
	}
	return v
}

func (l *lowerer) originOf(v *ssa.Value) (origin, bool) {
	if v.Type.Scalar().Bits > 0 {
		return origin{}, false
	}
	o, ok := l.origins.of[v]
	return o, ok
}

func (l *lowerer) isTraced(v *ssa.Value) bool {
	_, ok := l.originOf(v)
	return ok
}

// referenceTo fails the instruction at hand if its handle or pointer could not be lowered.
func (l *lowerer) referenceTo(v *ssa.Value) *reference {
	v = v.Resolved()
	if r := l.references[v]; r != nil {
		return r
	}
	o, isTraced := l.origins.ofOperand(v)
	switch {
	case o.problem != "":
		ssa.Fail("%s", o.problem)
	case !isTraced || v.Kind != ssa.Param:
		ssa.Fail("the handle or pointer is not known to refer to one resource")
	}
	return l.annotated(&reference{origin: o, handle: v})
}

func (l *lowerer) defineOrStandIn(call module.Call, o origin) (defined *ssa.Value) {
	switch {
	case o.problem != "" && module.IsCreation(call.Value):
		return l.standIn(call.Type, o)
	case o.problem != "": // its accesses will report that
		return call.Value
	}
	ok := l.Attempt(func() { defined = l.define(call, o) })
	if !ok {
		return l.standIn(call.Type, origin{problem: "it depends on a handle or pointer that was not lowered"})
	}
	return defined
}

// standIn takes the place of a value that was not lowered, and tells its uses why.
func (l *lowerer) standIn(t *ir.Type, o origin) *ssa.Value {
	v := ssa.UnusedOf(t)
	l.origins.of[v] = o
	return v
}

// define lowers a value that is a handle or a pointer.
func (l *lowerer) define(call module.Call, o origin) *ssa.Value {
	r := l.referenceFor(call, o)
	if call.Type.Kind == ir.KindPointer {
		l.references[call.Value] = r
		return call.Value // dead once its accesses are lowered
	}
	l.references[r.handle] = r
	return r.handle
}

func (l *lowerer) referenceFor(call module.Call, o origin) *reference {
	v := call.Value
	switch {
	case o.isFinished && call.Role == dxil.Forwards:
		return l.annotated(&reference{origin: o, handle: l.referenceTo(firstOperand(call)).handle})
	case o.isFinished && dxil.IsHandle(v.Type):
		return l.annotated(&reference{origin: o, handle: l.Add(new(*v))})
	case module.IsCreation(v):
		_, index := l.Module.CreationBy(v)
		return l.create(o, l.Resize(ir.ZExt, index, ir.I32))
	case v.IsMerge():
		return l.merge(v, o)
	case v.DerivesPointer():
		return l.advance(l.referenceTo(v.Args[0]), v)
	case call.Role == dxil.Points:
		return l.pointInto(l.referenceTo(call.Operand("handle")), call.Operand("index"))
	case call.IntrinsicName == dxil.AnnotateCoherence:
		ssa.Fail("we do not lower coherence annotations yet")
	case passesOn(call):
		return l.referenceTo(firstOperand(call))
	}
	return l.annotated(&reference{origin: o, handle: l.Add(new(*v))})
}

func (l *lowerer) advance(from *reference, gep *ssa.Value) *reference {
	if len(gep.Args) > 2 && l.Module.Contains(gep.Elem, dxil.IsLayout) {
		ssa.Fail("we do not lower getelementptr into a dx.Layout yet")
	}
	r := new(*from)
	r.offset = l.Module.Advance(r.offset, gep)
	return r
}

// pointInto lowers getpointer or, if index is nil, getbasepointer.
func (l *lowerer) pointInto(handle *reference, index *ssa.Value) *reference {
	r := new(*handle)
	if index != nil {
		for _, lane := range l.Members(index) {
			r.coordinates = append(r.coordinates, l.Resize(ir.ZExt, lane, ir.I32))
		}
	}
	if r.shape.Kind == dxil.CBuffer && len(r.coordinates) == 1 { // its index is a byte offset
		r.offset = r.offset.Plus(r.coordinates[0], 1)
		r.coordinates = nil
	}
	if r.hasLayout() && index != nil { // an offset from getbasepointer may cross members
		l.enterMember(r)
	}
	if wanted := coordinateCount(r.shape.Kind); len(r.coordinates) != wanted {
		ssa.Fail("a %s takes %d coordinates, not %d", r.shape.TypeName(), wanted, len(r.coordinates))
	}
	return r
}

// coordinateCount returns the number of indices in a pointer into a resource.
func coordinateCount(kind dxil.Kind) int {
	switch {
	case kind == dxil.CBuffer:
		return 0
	case kind.IsTexture():
		return kind.Coordinates()
	}
	return 1
}

// merge turns a choice of handles or pointers into a choice of indices, and one creation after it.
func (l *lowerer) merge(v *ssa.Value, o origin) *reference {
	choose := func(part func(*reference) *ssa.Value) *ssa.Value {
		return l.MergeLike(v, ir.I32, func(input *ssa.Value) *ssa.Value {
			if input.Kind == ssa.Unused && !l.isTraced(input) { // on that path another case of a split access runs
				return ssa.I32(0)
			}
			return part(l.referenceTo(input))
		})
	}
	r := l.create(o, choose(func(input *reference) *ssa.Value { return input.index }))
	switch {
	case v.Type.Kind != ir.KindPointer:
	case r.hasLayout():
		start := choose(func(input *reference) *ssa.Value {
			return l.Quotient(l.placeOf(input, input.offset).Linear, 1)
		})
		r.memberStart = r.memberStart.Plus(start, 1)
	default:
		for i := range coordinateCount(r.shape.Kind) {
			chosen := choose(func(input *reference) *ssa.Value { return input.coordinate(i) })
			r.coordinates = append(r.coordinates, chosen)
		}
		r.offset = r.offset.Plus(choose(func(input *reference) *ssa.Value { return l.Quotient(input.offset, 1) }), 1)
	}
	return r
}

func (r *reference) coordinate(i int) *ssa.Value {
	if i >= len(r.coordinates) {
		ssa.Fail("the pointers are into resources of different kinds")
	}
	return r.coordinates[i]
}
