package query

import (
	"math"
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/ir"
)

func resultsOf(f *fact.Facts, s *ir.Stmt) (nodes []fact.Node) {
	for site := range f.Sites(s) {
		nodes = append(nodes, site.ResultNode())
	}
	return nodes
}

// Trace returns the statements by which a target comes to the handle that s defines,
// from s back to the call in the user's code that creates it.
func Trace(f *fact.Facts, s *ir.Stmt, t resource.Target) (path []*ir.Stmt) {
	search := f.SearchBack(resultsOf(f, s), t.SameElement, 1)
	if len(search.Creations) == 0 { // as for a cbuffer member, which no instruction ties to its handle
		if created := f.PlaceOf(t); created != nil && t.Creation != nil {
			return slices.Compact([]*ir.Stmt{s, created})
		}
		return nil
	}
	creation := search.Creations[0]
	for _, n := range search.PathTo(creation) {
		path = append(path, n.Stmt())
	}
	if created := nearestBefore(f, s, f.UserCalls(creation.Site)); created != creation.Stmt() {
		isInHelper := func(step *ir.Stmt) bool { return step != s && fact.IsHelper(f.Module.FunctionOf(step).Header) }
		path = append(slices.DeleteFunc(path, isInHelper), created)
	}
	return slices.Compact(path)
}

// nearestBefore picks, among calls that make one and the same element, the last before s in its function.
func nearestBefore(f *fact.Facts, s *ir.Stmt, calls []fact.Site) *ir.Stmt {
	nearest, fn := calls[0].Stmt(), f.Module.FunctionOf(s)
	isBefore := func(call *ir.Stmt) bool { return ir.Compare(call, s) <= 0 && f.Module.FunctionOf(call) == fn }
	for _, site := range calls {
		if call := site.Stmt(); isBefore(call) && (!isBefore(nearest) || ir.Compare(call, nearest) > 0) {
			nearest = call
		}
	}
	return nearest
}

// CreationsOf returns the calls in the user's code that create the handle that s defines, in source order.
func CreationsOf(f *fact.Facts, s *ir.Stmt) (calls []*ir.Stmt) {
	reach, isHandle := ReachOf(f, s)
	if !isHandle {
		reach = HeldBy(f, s)
	}
	isWanted := func(t resource.Target) bool { return slices.ContainsFunc(reach.Targets, t.SameElement) }
	var found []resource.Target
	for _, creation := range f.SearchBack(resultsOf(f, s), isWanted, math.MaxInt).Creations {
		calls = append(calls, nearestBefore(f, s, f.UserCalls(creation.Site)))
		found = append(found, creation.Held()...)
	}
	for _, t := range reach.Targets {
		if slices.ContainsFunc(found, t.SameElement) {
			continue
		}
		if created := f.PlaceOf(t); created != nil {
			calls = append(calls, created)
		}
	}
	slices.SortFunc(calls, ir.Compare)
	return slices.Compact(calls)
}
