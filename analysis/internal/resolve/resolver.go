// Package resolve finds what every handle of a module refers to, by abstract interpretation of its plans.
//
// Values are sets of targets, addresses and numbers. Memory is flow-sensitive and field-sensitive, and each function
// is run once for each distinct calling context. All that leaves the package is [fact.Facts].
package resolve

import (
	"context"
	"maps"
	"sync"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/layout"
)

// A resolver follows the versions of a module for as long as only function bodies change.
// It keeps the frames of one run for the next.
type resolver struct {
	mu       sync.Mutex // held for a run
	m        *ir.Module
	layout   *ir.Layout
	plans    *plan.Set
	keepsAll bool // see [fact.Resolution.KeepsAll]
	registry

	variables      []*ir.Stmt
	globals        []*ir.Stmt // by objectID: the variables that are not groupshared
	variableCount  int
	initial        []*contents
	addresses      map[string]*value
	cbuffers       []layout.CBuffer
	cbufferHandles map[string]*value

	frames      map[frameKey]*frame
	repairable  map[frameKey]*frame // those whose plans have been patched
	footprints  map[*ir.Stmt][]objectID
	stmtSerials map[*ir.Stmt]int64
	viewSerials map[*resource.Shape]int64
	lastBatch   batch

	runs       int
	firstSize  int  // see [resolver.size]
	isReusable bool // the frames depend on nothing but their plans and contexts: on no limit, and no recursion
	isMidRun   bool // still set if a panic ended the last run
	isMisled   bool // what it kept has made this run differ from a fresh one

	run
}

// run is the state of one resolution.
type run struct {
	ctx          context.Context
	frameLog     []frameKey // the frames made so far
	contextCount map[*plan.Plan]int
	active       map[*plan.Plan]int
	depth        int
	maxContexts  int
	budget       int // steps left to run
	reserve      int // with fewer left, calls tell less
}

func newResolver(m *ir.Module, keepsAll bool) *resolver {
	r := &resolver{
		m: m, layout: dxil.LayoutOf(m), keepsAll: keepsAll, isReusable: true,
		addresses:   map[string]*value{},
		frames:      make(map[frameKey]*frame, len(m.Functions)),
		footprints:  map[*ir.Stmt][]objectID{},
		stmtSerials: map[*ir.Stmt]int64{},
		viewSerials: map[*resource.Shape]int64{},
	}
	r.readGlobals()
	r.startRegistry()
	r.cbuffers = layout.NewTypes(m, r.layout).CBuffers()
	return r
}

// resolve returns nil if ctx ends first, or if what the resolver kept has turned out to be of no use.
func (r *resolver) resolve(ctx context.Context, m *ir.Module, plans *plan.Set) *fact.Facts {
	r.m, r.plans = m, plans
	r.runs++
	r.run = newRun(ctx, m, plans)
	defer func() { r.run, r.repairable = run{}, nil }()

	resolution := fact.Resolution{
		Layout: r.layout, Plans: plans, Variables: r.variables, IsShader: r.isShader(), KeepsAll: r.keepsAll,
	}
	if resolution.IsShader && r.bindCBuffers() {
		r.runAll(&resolution)
	}
	if ctx.Err() != nil || r.isMisled {
		r.isReusable = false
		return nil
	}
	if r.runs == 1 {
		r.firstSize = r.size()
	}
	resolution.Declared, resolution.Symbols = r.declared, r.symbols()
	return fact.New(m, resolution)
}

func newRun(ctx context.Context, m *ir.Module, plans *plan.Set) run {
	steps, calls := 0, 0
	for _, fn := range m.Functions {
		p := plans.Of(fn.Header)
		steps += len(p.Steps)
		calls += p.Calls
	}
	budget := 4_000_000 + 200*steps
	return run{
		ctx: ctx, contextCount: map[*plan.Plan]int{}, active: map[*plan.Plan]int{},
		maxContexts: resource.BaseContexts + 4*calls, budget: budget, reserve: budget / 2,
	}
}

func (r *run) spend(steps int) { r.budget -= steps }

func (r *run) exhausted() bool { return r.budget < 0 || r.ctx.Err() != nil }

func (r *resolver) isShader() bool {
	for _, fn := range r.m.Functions {
		if r.plans.Of(fn.Header).IsShader {
			return true
		}
	}
	return len(r.cbuffers) > 0 || len(r.m.Node("!dx.resources")) > 0
}

// bindCBuffers reports whether the frames that were kept still hold.
func (r *resolver) bindCBuffers() bool {
	handles := r.findCBufferHandles()
	if r.runs > 1 {
		r.isMisled = r.isMisled || !maps.EqualFunc(handles, r.cbufferHandles, (*value).equal)
		return !r.isMisled
	}
	r.cbufferHandles = handles
	for _, cbuffer := range r.cbuffers {
		r.bindCBuffer(cbuffer, handles[cbuffer.Handle])
	}
	return true
}

// symbols returns the globals that stand for a resource.
func (r *resolver) symbols() (symbols map[string]*fact.Value) {
	for _, values := range []map[string]*value{r.addresses, r.cbufferHandles} {
		for name, v := range values {
			if v != nil && len(v.Targets) > 0 {
				put(&symbols, name, &v.Value)
			}
		}
	}
	return symbols
}
