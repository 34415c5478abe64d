package fact

import (
	"slices"

	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// In unoptimised IR, all resources of a type share one creation call, inside a helper of Clang's:
//
//	call void @createFromBinding(ptr @Out, i32 3, ...)      ; the place that the user wrote
//	%h = call ... @llvm.dx.resource.handlefrombinding(i32 %space, i32 %register, ...)
//
// This file leads from the second to the first.

// IsHelper reports whether a function is the compiler's, and not the user's.
func IsHelper(header *ir.Stmt) bool { return header.Flags&ir.LinkOnce != 0 }

// UserCalls returns the site itself or, if it is in a helper, the calls in the user's code that lead to it.
func (f *Facts) UserCalls(site Site) (calls []Site) {
	for _, route := range f.RoutesTo(site) {
		calls = append(calls, route.UserCall())
	}
	return calls
}

// Suppliers returns where an integer operand is really written: in the calls of a function that only passes it on.
func (f *Facts) Suppliers(operand Node) (suppliers []Node) {
	seen := map[Node]bool{}
	for pending := []Node{operand}; len(pending) > 0; pending = pending[1:] {
		n := pending[0]
		if seen[n] {
			continue
		}
		seen[n] = true
		param, ok := parameterBehind(n.Context.Plan, n.Step(), n.Position)
		if ok && len(f.Callers(n.Context)) > 0 {
			pending = append(pending, f.arguments(Site{n.Context, param})...)
		} else {
			suppliers = append(suppliers, n)
		}
	}
	return suppliers
}

// parameterBehind returns the parameter that an operand is, directly or by way of the variable that Clang spills it to.
func parameterBehind(p *plan.Plan, s *plan.Step, position int) (int32, bool) {
	definition, ok := p.Definition(s, position)
	if ok && p.Steps[definition].Op == ir.Load {
		definition, ok = onlyValueStored(p, p.Steps[definition])
	}
	return definition, ok && p.Steps[definition].Op == ir.Param
}

// onlyValueStored returns what a load reads, if exactly one store writes to its address.
func onlyValueStored(p *plan.Plan, load *plan.Step) (int32, bool) {
	variable, ok := p.Definition(load, loadAddress)
	if !ok {
		return 0, false
	}
	stores := slices.DeleteFunc(slices.Clone(p.Users(variable)), func(user int32) bool {
		address, _ := p.Definition(p.Steps[user], storeAddress)
		return p.Steps[user].Op != ir.Store || address != variable
	})
	if len(stores) != 1 {
		return 0, false
	}
	return p.Definition(p.Steps[stores[0]], storedValue)
}

// BindingOf returns where a resource is bound: its record, or the first call that states its registers or order.
// It returns nil for a heap.
func (f *Facts) BindingOf(r *resource.Resource) *ir.Stmt {
	creation, ok := f.FirstCreation(r)
	if !ok || r.Record != nil || r.Heap {
		return r.Definition()
	}
	operand := "lowerBound"
	if creation.Step().Role() == dxil.BindsImplicitly {
		operand = "space"
	}
	if suppliers := f.Suppliers(Node{creation, creation.Call().Position(operand)}); len(suppliers) > 0 {
		creation = suppliers[0].Site
	}
	return f.UserCalls(creation)[0].Stmt()
}

// PlaceOf returns the call in the user's code that creates a target. It may be nil.
func (f *Facts) PlaceOf(t resource.Target) *ir.Stmt {
	if t.Creation == nil {
		return f.BindingOf(t.Resource)
	}
	if !IsHelper(f.Module.FunctionOf(t.Creation).Header) {
		return t.Creation
	}
	for site := range f.Sites(t.Creation) {
		if slices.ContainsFunc(site.Result().Targets, t.SameElement) {
			return f.UserCalls(site)[0].Stmt()
		}
	}
	return t.Creation
}
