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
func (s *Shader) demand() demand { return demand{s.toBind(s.Resources()), s.heapTargets()} }

// demandOf returns the demand of one entry point. Of the heaps it has those that the entry itself indexes.
func (s *Shader) demandOf(entry *ir.Function) demand {
	if s.hasOneRoot() {
		return s.demand()
	}
	d := demand{resources: s.toBind(s.ContextOf(entry).Resources())}
	for _, t := range s.heapTargets() {
		if s.Module.FunctionOf(s.PlaceOf(t)) == entry {
			d.heaps = append(d.heaps, t)
		}
	}
	return d
}

func (s *Shader) toBind(resources []*analysis.Resource) []*analysis.Resource {
	return slices.DeleteFunc(slices.Clone(resources), func(r *analysis.Resource) bool { return !s.needsBinding(r) })
}

// findHeapTargets returns the heap entries that are accessed, once for each call that creates one and each type.
func findHeapTargets(result *analysis.Result) (targets []analysis.Target) {
	type key struct {
		creation    *ir.Stmt
		declaration string
	}
	seen := map[key]bool{}
	for _, access := range result.Accesses() {
		for _, t := range access.Targets {
			if !t.Resource.Heap {
				continue
			}
			k := key{t.Creation, t.Declaration()}
			if !seen[k] {
				seen[k] = true
				targets = append(targets, t)
			}
		}
	}
	return targets
}

// Heaps returns the descriptors that the code takes straight from a heap, once for each index and type.
func (s *Shader) Heaps() (heaps []analysis.Target) {
	seen := map[string]bool{}
	for _, t := range s.heapTargets() {
		if !seen[t.Declaration()] {
			seen[t.Declaration()] = true
			heaps = append(heaps, t)
		}
	}
	return heaps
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
