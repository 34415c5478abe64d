package analysis

import (
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/internal/ir"
)

// A Context is one function in one calling context, with what is known of its values there.
// Calls that pass the same things have equal contexts. The zero Context knows nothing.
type Context struct {
	facts   *fact.Facts
	context *fact.Context
}

// ContextOf returns the context in which a root or a constructor starts. For any other function it returns
// one in which nothing is known of the arguments if there is such a one, and else the zero Context.
func (a *Result) ContextOf(fn *ir.Function) Context {
	f := a.resolved.Facts
	for _, c := range f.ContextsOf(fn.Header) {
		isStart := slices.Contains(f.Roots, c) || slices.Contains(f.Constructors, c) || slices.Contains(f.Others, c)
		if isStart {
			return Context{f, c}
		}
	}
	return Context{}
}

func (c Context) siteOf(s *ir.Stmt) (fact.Site, bool) {
	if c.context == nil {
		return fact.Site{}, false
	}
	index := c.context.Plan.StepOf(s)
	return fact.Site{Context: c.context, Index: index}, index >= 0
}

// Callee returns the context of the function that a call leads to.
// It is the zero Context if the call cannot run, or was not followed.
func (c Context) Callee(call *ir.Stmt) Context {
	if site, ok := c.siteOf(call); ok && site.Callee() != nil {
		return Context{c.facts, site.Callee().Callee}
	}
	return Context{}
}

// ReachOf returns what the value that s defines refers to, if it is a handle or a pointer into a resource.
func (c Context) ReachOf(s *ir.Stmt) (Reach, bool) {
	site, ok := c.siteOf(s)
	if !ok || !site.IsHandle() {
		return Reach{}, false
	}
	return c.facts.ReachOf(site.Result()), true
}

// ReachOfOperand returns what the operand at a position of s.Args refers to.
func (c Context) ReachOfOperand(s *ir.Stmt, position int) Reach {
	site, ok := c.siteOf(s)
	if !ok {
		return Reach{Unknown: true}
	}
	return c.facts.ReachOf(site.Operand(position))
}

// ConstantOperand returns the operand at a position of s.Args, if it is one integer here.
// The operands of creation calls are followed, and so are the conditions that may choose between handles.
func (c Context) ConstantOperand(s *ir.Stmt, position int) (int64, bool) {
	site, ok := c.siteOf(s)
	if !ok || !site.Reached() {
		return 0, false
	}
	return site.Constant(position)
}

// Resources returns the resources that the function, or anything that it calls, creates or accesses.
func (c Context) Resources() []*Resource {
	if c.context == nil {
		return nil
	}
	return c.facts.ResourcesUnder(c.context)
}
