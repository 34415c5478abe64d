package analysis

import (
	"dxil-lsp/analysis/internal/query"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

type (
	// A Resource is a row of the binding table, or a descriptor heap.
	Resource = resource.Resource
	// A Shape is what kind of thing a resource is.
	Shape = resource.Shape
	// A Target is one element of a resource.
	Target = resource.Target
	// A Reach is all that a handle, or a pointer into a resource, may refer to.
	Reach = resource.Reach
	// A FreeRange is a run of registers that no resource holds.
	FreeRange = resource.FreeRange
	// A Handle is a value that is a handle or a pointer into a resource.
	Handle = query.Handle
	// An Access is one handle operand of an instruction that reads, writes, samples or queries a resource.
	Access = query.Access
	// A Passing is what one call makes of a handle inside a function that it leads to.
	Passing = query.Passing
	// An AliasList is the first few of some handles.
	AliasList = query.AliasList
)

// Resources returns the binding table in record order.
func (a *Result) Resources() []*Resource { return a.resolved.Resources }

// DeclaringCall returns where a resource is bound: its record, or the user's call that states its registers or order.
func (a *Result) DeclaringCall(r *Resource) *ir.Stmt { return a.resolved.BindingOf(r) }

// PlaceOf returns the call in the user's code that creates a target, or nil.
func (a *Result) PlaceOf(t Target) *ir.Stmt { return a.resolved.PlaceOf(t) }

// FreeRanges returns the registers of a class and space that none of the resources holds.
func FreeRanges(resources []*Resource, class dxil.Class, space uint32) []FreeRange {
	return resource.FreeRanges(resources, class, space)
}

// Handles returns every handle in source order.
func (a *Result) Handles() []Handle { return query.Handles(a.resolved.Facts) }

// Accesses returns the accesses of reachable code in source order.
func (a *Result) Accesses() []Access { return query.Accesses(a.resolved.Facts) }

// ReachOf returns what the value that s defines refers to, if it is a handle or a pointer into a resource.
func (a *Result) ReachOf(s *ir.Stmt) (Reach, bool) { return query.ReachOf(a.resolved.Facts, s) }

// ReachOfOperand returns what the operand at a position of s.Args refers to.
func (a *Result) ReachOfOperand(s *ir.Stmt, position int) Reach {
	return query.ReachOfOperand(a.resolved.Facts, s, position)
}

// HeldBy returns every handle that is ever stored in the variable, or is inside the aggregate, that s defines.
func (a *Result) HeldBy(s *ir.Stmt) Reach { return query.HeldBy(a.resolved.Facts, s) }

// AccessBy returns the first resource that a load, store or call touches, whether or not it is reachable.
func (a *Result) AccessBy(s *ir.Stmt) (Access, bool) { return query.AccessBy(a.resolved.Facts, s) }

// Passings splits the reach of the handle that s defines by the calls that lead to its function, in source order.
func (a *Result) Passings(s *ir.Stmt) []Passing { return query.Passings(a.resolved.Facts, s) }

// ViewOf returns what later annotations say of a handle that has no properties yet, or nil.
func (a *Result) ViewOf(t Target) *Shape { return query.ViewOf(a.resolved.Facts, t) }

// Trace returns the statements by which a target comes to the handle that s defines, from s back to its creation.
func (a *Result) Trace(s *ir.Stmt, t Target) []*ir.Stmt { return query.Trace(a.resolved.Facts, s, t) }

// CreationsOf returns the calls in the user's code that create the handle that s defines, in source order.
func (a *Result) CreationsOf(s *ir.Stmt) []*ir.Stmt { return query.CreationsOf(a.resolved.Facts, s) }

// Aliases returns the other handles of s's function that are provably the same resource as s, and those that may be.
// Each list holds at most limit, nearest the top first; the counts say how many there are.
func (a *Result) Aliases(s *ir.Stmt, limit int) (same, maybe AliasList) {
	return query.Aliases(a.resolved.Facts, s, limit)
}
