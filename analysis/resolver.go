package analysis

import (
	"context"
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A resolver finds what every handle of a module refers to, by abstract interpretation of its plans.
// Once resolve returns, it is only read.
type resolver struct {
	m      *ir.Module
	layout *ir.Layout
	model  dxil.Model
	plans  map[*ir.Stmt]*plan // by header
	ctx    context.Context

	globals       []*ir.Stmt // by objectID
	variableCount int
	initial       []*contents
	addresses     map[string]*value

	all        []*Resource
	heaps      [2]*Resource
	requests   map[requestKey]*Resource
	bySpelling map[spelling]*Resource
	recordByID map[[2]number]*Resource
	byRange    map[classRange][]*Resource
	shapes     map[*ir.Type]*checkedShape
	views      map[dxil.Properties]*Shape

	frames       map[frameKey]*frame
	frameLog     []frameKey
	footprints   map[*plan][]objectID
	serials      map[any]int64
	contextCount map[*plan]int
	active       map[*plan]int
	depth        int
	maxContexts  int
	budget       int // steps left to run
	reserve      int // with fewer left, calls tell less
	gaveUp       bool

	facts
}

type checkedShape struct {
	Shape
	err error
}

func resolve(ctx context.Context, m *ir.Module, reusable map[*ir.Stmt]*plan) *resolver {
	r := &resolver{
		m: m, layout: dxil.LayoutOf(m), plans: make(map[*ir.Stmt]*plan, len(m.Functions)), ctx: ctx,
		addresses: map[string]*value{}, requests: map[requestKey]*Resource{}, bySpelling: map[spelling]*Resource{}, recordByID: map[[2]number]*Resource{},
		byRange: map[classRange][]*Resource{}, shapes: map[*ir.Type]*checkedShape{}, views: map[dxil.Properties]*Shape{},
		frames: make(map[frameKey]*frame, len(m.Functions)), footprints: map[*plan][]objectID{}, serials: map[any]int64{},
		contextCount: make(map[*plan]int, len(m.Functions)), active: make(map[*plan]int, len(m.Functions)),
	}
	r.model, _ = dxil.TargetOf(m)
	r.makePlans(reusable)
	sampler := Shape{Properties: dxil.Properties{Class: dxil.Sampler}}
	r.heaps = [2]*Resource{r.register(&Resource{Heap: true}), r.register(&Resource{Heap: true, Shape: sampler})}
	r.readGlobals()
	r.readRecords()
	if r.isShader {
		r.readCBuffers()
		r.runAll()
	}
	r.gather()
	r.ctx, r.frames, r.frameLog, r.serials, r.bySpelling = nil, nil, nil, nil, nil
	return r
}

func (r *resolver) makePlans(reusable map[*ir.Stmt]*plan) {
	classifier, steps, calls := newClassifier(r.m), 0, 0
	for _, fn := range r.m.Functions {
		p := reusable[fn.Header]
		if p == nil {
			p = newPlan(classifier, fn)
		} else if p.fn != fn {
			p = new(*p)
			p.fn, p.isPatched = fn, false
		}
		r.plans[fn.Header], r.isShader = p, r.isShader || p.isShader
		steps, calls = steps+len(p.steps), calls+len(p.callees)
	}
	r.maxContexts, r.budget = 256+4*calls, 4_000_000+200*steps
	r.reserve = r.budget / 2
}

func (r *resolver) spend(steps int) { r.budget -= steps }

func (r *resolver) exhausted() bool { return r.budget < 0 || r.ctx.Err() != nil }

func (r *resolver) register(resource *Resource) *Resource {
	resource.serial, r.all = len(r.all), append(r.all, resource)
	return resource
}

func (r *resolver) shapeOf(t *ir.Type) *checkedShape {
	if r.shapes[t] == nil {
		properties, err := dxil.PropertiesOf(t, r.m, r.layout)
		r.shapes[t] = &checkedShape{Shape{properties, t}, err}
	}
	return r.shapes[t]
}

// runAll runs the constructors, then each root, then whatever none of them reached.
func (r *resolver) runAll() {
	outside := &frame{r: r, plan: &plan{}}
	start := func(fn *ir.Function) *frame {
		site, _ := outside.enter(r.plans[fn.Header], slices.Repeat([]*value{opaque}, len(fn.Header.Params())), 0)
		return site.callee
	}
	for _, fn := range Constructors(r.m) {
		r.list(start(fn), true)
	}
	roots, constructed := r.rootFunctions(), outside.memory
	// An exported function may run after any other, so it cannot rely on a variable that one of them changes.
	afterAny, frames := constructed, make([]*frame, len(roots))
	for i, fn := range roots {
		outside.memory = constructed
		frames[i] = start(fn)
		afterAny = outside.withoutChanges(afterAny, constructed, r.footprintOf(frames[i].plan))
	}
	for i, fn := range roots {
		if outside.memory = afterAny; !IsEntryPoint(r.m, fn) && afterAny != constructed {
			frames[i] = start(fn)
		}
		r.list(frames[i], true)
		if frames[i].result != nil {
			frames[i].result.eachTarget(markUsed)
		}
	}
	for _, wanted := range []func(*ir.Function) bool{r.isUncalled, func(*ir.Function) bool { return true }} {
		for _, fn := range r.m.Functions {
			if outside.memory = afterAny; len(r.framesOf[fn.Header]) == 0 && wanted(fn) {
				r.list(start(fn), false)
			}
		}
	}
}

// withoutChanges returns m with every cell unknown in which f's memory has come to differ from before.
func (f *frame) withoutChanges(m, before *memory, variables []objectID) *memory {
	for _, id := range variables {
		if after := f.memory.get(id); after != before.get(id) {
			after.asValue().eachTarget(markUsed)
			m = m.set(id, combine(f.orInitial(m.get(id), id), after, func(a, b *value) *value {
				if a.equal(b) {
					return a
				}
				return opaque
			}))
		}
	}
	return m
}

func (r *resolver) isUncalled(fn *ir.Function) bool { return !r.called[fn.Header] }

func (r *resolver) rootFunctions() (roots []*ir.Function) {
	r.called = map[*ir.Stmt]bool{}
	for header, p := range r.plans {
		for _, callee := range p.callees {
			r.called[callee] = r.called[callee] || callee != header
		}
	}
	constructors, entries := Constructors(r.m), dxilEntries(r.m)
	for _, fn := range r.m.Functions {
		if IsEntryPoint(r.m, fn) || entries[fn.Name()] || IsExported(fn) && r.isUncalled(fn) && !slices.Contains(constructors, fn) {
			roots = append(roots, fn)
		}
	}
	r.roots = roots
	return roots
}

// IsExported reports whether other modules may call a function.
// That leaves out hidden ones, which is how Clang leaves helpers behind after inlining them.
func IsExported(fn *ir.Function) bool {
	return fn.Header.Flags&(ir.Internal|ir.LinkOnce|ir.Hidden) == 0
}

// IsEntryPoint reports whether a function of LLVM IR is a shader's entry.
func IsEntryPoint(m *ir.Module, fn *ir.Function) bool {
	_, ok := m.Attribute(fn.Header, "hlsl.shader")
	return ok
}

func dxilEntries(m *ir.Module) map[string]bool {
	entries := map[string]bool{}
	for _, entry := range m.Node("!dx.entryPoints") {
		if fields := m.Tuple(&entry); len(fields) > 0 {
			entries[fields[0].Global()] = true
		}
	}
	return entries
}

// Constructors returns the functions of @llvm.global_ctors, in the order in which they run.
func Constructors(m *ir.Module) (functions []*ir.Function) {
	list := m.Lookup("@llvm.global_ctors")
	if list == nil || list.Op != ir.GlobalVar || len(list.Args) == 0 {
		return nil
	}
	entries := slices.DeleteFunc(slices.Clone(list.Args[0].Elems()), func(v ir.Value) bool { return len(v.Elems()) < 2 })
	slices.SortStableFunc(entries, func(a, b ir.Value) int {
		x, _ := a.Elems()[0].Uint32()
		y, _ := b.Elems()[0].Uint32()
		return int(x) - int(y)
	})
	for _, entry := range entries {
		if fn := m.Function(entry.Elems()[1].Global()); fn != nil {
			functions = append(functions, fn)
		}
	}
	return functions
}
