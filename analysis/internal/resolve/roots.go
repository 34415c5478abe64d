package resolve

import (
	"cmp"
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A driver stands for the world outside the module, which calls its functions.
type driver struct {
	*frame
	resolution *fact.Resolution
	isCalled   map[*ir.Stmt]bool // by header: another function calls it
	isReached  map[*ir.Stmt]bool // by header: it has a context
	isSeen     map[*fact.Context]bool
	lastSeen   map[objectID]*contents // by withoutChanges
}

// runAll runs the constructors, then each root, then whatever none of them reached.
func (r *resolver) runAll(resolution *fact.Resolution) {
	d := driver{
		frame:      &frame{r: r, plan: &plan.Plan{Outline: &plan.Outline{}}},
		resolution: resolution,
		isCalled:   r.calledFunctions(),
		isReached:  make(map[*ir.Stmt]bool, len(r.m.Functions)),
		isSeen:     make(map[*fact.Context]bool, len(r.m.Functions)),
	}
	constructors := Constructors(r.m)
	for _, fn := range constructors {
		resolution.Constructors = append(resolution.Constructors, d.accept(d.start(fn)))
	}
	afterAny := d.runRoots(d.rootsBesides(constructors))
	for _, isCalled := range []bool{false, true} { // callers first, so that their callees get real arguments
		for _, fn := range r.m.Functions {
			if !d.isReached[fn.Header] && d.isCalled[fn.Header] == isCalled {
				d.memory = afterAny
				resolution.Others = append(resolution.Others, d.accept(d.start(fn)))
			}
		}
	}
	for id, targets := range d.stored {
		put(&resolution.Held, r.globals[id].Name, targets)
	}
}

func (r *resolver) calledFunctions() map[*ir.Stmt]bool {
	isCalled := map[*ir.Stmt]bool{}
	for _, fn := range r.m.Functions {
		for _, callee := range r.plans.Of(fn.Header).Callees {
			isCalled[callee] = isCalled[callee] || callee != fn.Header
		}
	}
	return isCalled
}

type root struct {
	*ir.Function
	isEntry bool
}

func (d *driver) rootsBesides(constructors []*ir.Function) (roots []root) {
	m := d.r.m
	isEntry := map[*ir.Function]bool{}
	for _, entry := range dxil.Entries(m) {
		isEntry[entry.Function] = true
	}
	for _, fn := range m.Functions {
		isVisible := fact.IsExported(fn.Header) || m.IsFragment() || d.r.keepsAll
		if isEntry[fn] || isVisible && !d.isCalled[fn.Header] && !slices.Contains(constructors, fn) {
			roots = append(roots, root{fn, isEntry[fn]})
		}
	}
	return roots
}

// runRoots returns the memory that holds after the constructors and any of the roots.
// An exported function may run after any other, so it cannot rely on a variable that one of them changes.
func (d *driver) runRoots(roots []root) *memory {
	constructed, afterAny := d.memory, d.memory
	frames := make([]*frame, len(roots))
	for i, root := range roots {
		d.memory = constructed
		frames[i] = d.start(root.Function)
		afterAny = d.withoutChanges(afterAny, constructed, d.r.footprintOf(frames[i].plan))
	}
	for i, root := range roots {
		if !root.isEntry && afterAny != constructed {
			d.memory = afterAny
			frames[i] = d.start(root.Function)
		}
		d.resolution.Roots = append(d.resolution.Roots, d.accept(frames[i]))
		if result := frames[i].result; result != nil {
			d.noteEscaped(result)
		}
	}
	return afterAny
}

func (d *driver) start(fn *ir.Function) *frame {
	args := slices.Repeat([]*value{opaque}, len(fn.Header.Params()))
	made, _ := d.enter(d.r.plans.Of(fn.Header), args, 0)
	return made.frame
}

// accept makes facts of a frame and of all that it calls. Frames of earlier rounds are never accepted.
func (d *driver) accept(f *frame) *fact.Context {
	root := freeze(f)
	for pending := []*fact.Context{root}; len(pending) > 0; pending = pending[1:] {
		if c := pending[0]; !d.isSeen[c] {
			d.isSeen[c], d.isReached[c.Plan.Header] = true, true
			pending = append(pending, c.Callees()...)
		}
	}
	return root
}

func (d *driver) noteEscaped(v *value) {
	for _, t := range v.allTargets() {
		d.resolution.Escaped = append(d.resolution.Escaped, t.Resource)
	}
}

// withoutChanges returns m with every cell unknown in which the driver's memory has come to differ from before.
func (d *driver) withoutChanges(m, before *memory, variables []objectID) *memory {
	keepIfSame := func(a, b *value) *value {
		if a.equal(b) {
			return a
		}
		return opaqueFrom(resource.Number{Limit: max(a.Number.Limit, b.Number.Limit)})
	}
	batch := d.r.newBatch()
	for _, id := range variables {
		after := d.memory.get(id)
		if after == before.get(id) || after == d.lastSeen[id] {
			continue
		}
		put(&d.lastSeen, id, after)
		d.noteEscaped(after.asValue())
		m = m.setIn(batch, id, combine(d.orInitial(m.get(id), id), after, keepIfSame))
	}
	return m
}

// Constructors returns the functions of @llvm.global_ctors, in the order in which they run.
func Constructors(m *ir.Module) (functions []*ir.Function) {
	const priority, function = 0, 1 // the fields of an entry
	list := m.Lookup("@llvm.global_ctors")
	if list == nil || list.Op != ir.GlobalVar || len(list.Args) == 0 {
		return nil
	}
	isMalformed := func(entry ir.Value) bool { return len(entry.Elems()) <= function }
	entries := slices.DeleteFunc(slices.Clone(list.Args[0].Elems()), isMalformed)
	slices.SortStableFunc(entries, func(a, b ir.Value) int {
		x, _ := a.Elems()[priority].Uint32()
		y, _ := b.Elems()[priority].Uint32()
		return cmp.Compare(x, y)
	})
	for _, entry := range entries {
		if fn := m.Function(entry.Elems()[function].Global()); fn != nil {
			functions = append(functions, fn)
		}
	}
	return functions
}
