package engine

import (
	"slices"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/rootsig"
)

// A demand is what some code needs a root signature to provide.
type demand struct {
	resources []*analysis.Resource
	heaps     []analysis.Target
}

// needsBinding reports whether the runtime looks for a resource in the root signature. It does for every record of a
// compiled shader, whether the code uses it or not.
func (s *Shader) needsBinding(r *analysis.Resource) bool {
	return r.Bound && (r.Used || r.Record != nil && s.Stage != dxil.Library)
}

// demand returns the demand of the whole module.
func (s *Shader) demand() demand {
	d := demand{heaps: s.Heaps()}
	for _, r := range s.Resources() {
		if s.needsBinding(r) {
			d.resources = append(d.resources, r)
		}
	}
	return d
}

// Heaps returns the descriptors that the code takes straight from a heap, once for each index and type.
func (s *Shader) Heaps() (heaps []analysis.Target) {
	seen := map[string]bool{}
	for _, access := range s.Accesses() {
		for _, t := range access.Targets {
			if t.Resource.Heap && !seen[t.Declaration()] {
				seen[t.Declaration()] = true
				heaps = append(heaps, t)
			}
		}
	}
	return heaps
}

// demandOf returns the demand of one entry point.
func (s *Shader) demandOf(entry *ir.Function) demand {
	if len(s.Roots()) <= 1 {
		return s.demand()
	}
	var d demand
	called := calledBy(s.Module, entry)
	for _, access := range s.Accesses() {
		function := s.Module.FunctionOf(access.Stmt)
		_, isCertain := access.OnlyResource() // a helper's other targets may be another entry point's
		if function == entry || called[function] && isCertain {
			d.add(access.Reach)
		}
	}
	for _, call := range entry.Body() {
		if s.Module.Function(call.Callee()) == nil {
			continue
		}
		for position := range call.Args {
			d.add(s.ReachOfOperand(call, position))
		}
	}
	return d
}

func (d *demand) add(reach analysis.Reach) {
	for _, t := range reach.Targets {
		r := t.Resource
		if r.Heap {
			d.heaps = append(d.heaps, t)
		} else if r.Bound && r.Used && !slices.Contains(d.resources, r) {
			d.resources = append(d.resources, r)
		}
	}
}

// calledBy returns a function and all that it calls, directly or not.
func calledBy(m *ir.Module, entry *ir.Function) map[*ir.Function]bool {
	called := map[*ir.Function]bool{entry: true}
	for pending := []*ir.Function{entry}; len(pending) > 0; pending = pending[1:] {
		for _, s := range pending[0].Body() {
			if callee := m.Function(s.Callee()); callee != nil && !called[callee] {
				called[callee] = true
				pending = append(pending, callee)
			}
		}
	}
	return called
}

// Needs returns what a root signature must provide for the shader.
func (s *Shader) Needs() *rootsig.Needs {
	needs := &rootsig.Needs{}
	needs.AddStage(s.Stage)
	d := s.demand()
	for _, r := range d.resources {
		needs.AddRange(s.Stage, r.Class, r.Binding)
	}
	for _, t := range d.heaps {
		needs.AddHeap(t.Resource.Class)
	}
	return needs
}
