package analysis

import (
	"cmp"
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// facts are what the fixed point comes to. Checks and features read these, whatever the dialect.
type facts struct {
	isShader       bool
	roots          []*ir.Function
	called         map[*ir.Stmt]bool
	cbufferMembers []CBufferMember

	listedFrames []*frame
	framesOf     map[*ir.Stmt][]*frame // by header; only live ones, if it has any
	resources    []*Resource           // in record order
	unplaced     []*Resource           // implicit ones for which there was no room

	creations   []event
	annotations []event
	uses        []use   // in reachable code
	handOffs    []use   // handles passed to functions without bodies
	newerCalls  []event // of operations that the module's shader model lacks
	fieldReads  []event // of %dx.types.Dimensions
}

// An event is a step in one calling context.
type event struct {
	frame *frame
	index int32
}

func (e event) step() *step    { return e.frame.plan.steps[e.index] }
func (e event) stmt() *ir.Stmt { return e.step().stmt }
func (e event) value() *value  { return e.frame.values[e.index] }
func (e event) live() bool     { return e.frame.live && e.frame.reached(e.step()) }

// A use is one handle operand of an access.
type use struct {
	frame    *frame
	handle   *value
	index    int32
	position int16
	access   dxil.Access
}

func (u use) event() event { return event{u.frame, u.index} }

// list records a frame and all that it calls as final. Frames of earlier rounds are never listed.
func (r *resolver) list(root *frame, live bool) {
	for pending := []*frame{root}; len(pending) > 0; pending = pending[1:] {
		f := pending[0]
		if f.listed {
			continue
		}
		header := f.plan.fn.Header
		f.listed, f.live, r.listedFrames = true, live, append(r.listedFrames, f)
		if known := r.framesOf[header]; len(known) == 0 || known[0].live == live {
			put(&r.framesOf, header, append(known, f))
		}
		for i := 0; len(f.calls) > 0 && i < len(f.plan.steps); i++ {
			if site := f.calls[int32(i)]; site != nil {
				if pending = append(pending, site.callee); live || !site.callee.live {
					site.callee.callers = append(site.callee.callers, site)
				}
			}
		}
	}
}

func (r *resolver) gather() {
	steps, handles := 0, 0
	for _, f := range r.listedFrames {
		steps, handles = steps+len(f.plan.steps), handles+len(f.plan.handles)
	}
	r.uses, r.creations = make([]use, 0, min(steps/2, 1<<16)), make([]event, 0, min(handles, 1<<16))
	for _, f := range r.listedFrames {
		for i := range f.plan.steps {
			r.gatherStep(event{f, int32(i)})
		}
		for resource := range f.escaped {
			resource.Used = resource.Used || f.live
		}
	}
	for _, u := range r.uses {
		direction := u.counterDirection()
		for _, t := range u.handle.targets {
			resource := t.Resource
			resource.Used, resource.Increments, resource.Decrements = true, resource.Increments || direction > 0, resource.Decrements || direction < 0
		}
	}
	r.tabulate()
}

func (r *resolver) gatherStep(e event) {
	s := e.step()
	switch op := s.op; {
	case op == ir.Load:
		r.notePointer(e, 0, dxil.Read)
	case op == ir.Store:
		r.notePointer(e, 1, dxil.Write)
	case op == ir.AtomicRMW || op == ir.CmpXchg:
		r.notePointer(e, 0, dxil.Atomic)
	case op == ir.ExtractValue && s.stmt.Args[0].Type == dimensionsType:
		r.fieldReads = append(r.fieldReads, e)
	case s.callee != nil:
		r.gatherCall(e)
	}
}

func (r *resolver) gatherCall(e event) {
	c := e.step().callee
	if r.model != 0 && c.model() > max(r.model, dxil.SM60) {
		r.newerCalls = append(r.newerCalls, e)
	}
	switch {
	case c.role.creates():
		r.creations = append(r.creations, e)
		for _, t := range e.value().targets {
			if first := t.Resource.Creation; first == nil || first != e.stmt() && ir.Compare(e.stmt(), first) < 0 {
				t.Resource.Creation = e.stmt()
			}
		}
	case c.role == annotates:
		r.annotations = append(r.annotations, e)
		for _, t := range e.value().targets {
			if resource := t.Resource; t.view != nil && !resource.Heap && resource.Kind == dxil.InvalidKind && t.view.Class == resource.Class {
				resource.Shape = *t.view
			}
		}
	case c.role == copies:
		r.notePointer(e, 1, dxil.Write)
		r.notePointer(e, 2, dxil.Read)
	case c.role == fills:
		r.notePointer(e, 1, dxil.Write)
	case (c.role == accesses || c.role == isExternal) && e.live():
		r.noteHandles(e)
	}
}

func (r *resolver) notePointer(e event, position int, access dxil.Access) {
	if !e.live() {
		return
	}
	pointer := e.frame.operand(e.step(), position)
	if len(pointer.targets) > 0 && pointer.targets[0].Resource.Symbol == "" || pointer.intoResource {
		r.uses = append(r.uses, use{e.frame, pointer, e.index, int16(position), access})
	}
}

func (r *resolver) noteHandles(e event) {
	s, access := e.step(), dxil.Query
	if s.callee.op != nil {
		access = s.callee.op.Access
	}
	for position, arg := range s.stmt.Args {
		if !refersByType(arg.Type) {
			continue
		}
		v := e.frame.operand(s, position)
		if arg.Type.Kind == ir.KindPointer && len(v.targets) == 0 {
			continue
		}
		if u := (use{e.frame, v, e.index, int16(position), access}); s.callee.role == isExternal {
			r.handOffs = append(r.handOffs, u)
		} else {
			r.uses = append(r.uses, u)
		}
		if access.Modifies() { // only the first handle is written, as in writeSamplerFeedback
			access = dxil.Sample
		}
	}
}

// counterDirection returns the sign of a counter update's step, or zero.
func (u use) counterDirection() int64 {
	if u.access != dxil.CounterUpdate {
		return 0
	}
	if n := u.frame.number(u.event().step(), int(u.position)+1); n.kind == constant {
		return n.n
	}
	return 0
}

// tabulate completes the binding table: registers for implicit resources, record order, IDs and overlaps.
func (r *resolver) tabulate() {
	for _, resource := range r.all {
		if !resource.Heap && resource.Definition() != nil {
			if resource.Record == nil && resource.Kind == dxil.StructuredBuffer && (resource.Increments || resource.Decrements) {
				resource.Counter = true
			}
			r.resources = append(r.resources, resource)
		}
	}
	r.unplaced = assignRegisters(r.resources)
	slices.SortStableFunc(r.resources, compareRecords)
	var next [dxil.ClassCount]int
	for _, resource := range r.resources {
		if resource.Record == nil {
			resource.ID = next[resource.Class]
		}
		next[resource.Class] = resource.ID + 1
	}
	findOverlaps(r.resources)
}

// compareRecords keeps DXIL's own order, and otherwise sorts as LLVM's DXILResourceMap does.
func compareRecords(a, b *Resource) int {
	if order := cmp.Or(cmp.Compare(a.Class, b.Class), int(bitsOf(a.Record == nil)-bitsOf(b.Record == nil))); order != 0 || a.Record != nil {
		return cmp.Or(order, a.ID-b.ID)
	}
	return cmp.Or(int(bitsOf(!a.Bound)-bitsOf(!b.Bound)), compareRanges(a, b), cmp.Compare(a.Kind, b.Kind), ir.Compare(a.Creation, b.Creation))
}

func compareRanges(a, b *Resource) int {
	return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(a.Space, b.Space), cmp.Compare(a.Lower, b.Lower), cmp.Compare(a.Upper(), b.Upper()))
}
