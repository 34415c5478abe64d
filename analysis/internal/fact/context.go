// Package fact holds what the resolver finds out, as immutable values. Checks and editor features read only these.
package fact

import (
	"cmp"
	"slices"

	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A Value is what is known of a run-time value. Its targets name resources as they were declared;
// [Facts.ReachOf] gives them as rows of the binding table.
type Value struct {
	Number  resource.Number
	Targets []resource.Target // as a handle, or a pointer into a resource

	Undefined   bool
	Unknown     bool
	Approximate bool
	// IntoResource marks a result of getpointer that has no targets to tell it by: its handle is undefined or unknown.
	IntoResource bool
}

var (
	unknown   = &Value{Number: resource.Number{Kind: resource.AnyNumber}, Unknown: true}
	undefined = &Value{Undefined: true}
)

// A Context is one function in one calling context. Calls that pass the same things share one,
// and so do the versions of a module, for as long as no edit bears on it.
type Context struct {
	Plan    *plan.Plan
	Results []*Value // by step
	Reached []bool   // by block
	// Globals holds the operands that are constants and yet refer to a resource, such as a cbuffer's member.
	Globals map[Operand]*Value
	Held    map[int32][]resource.Target // by step: the handles inside an aggregate, or ever stored in a variable
	Calls   []*Call                     // by rising step
	Writers map[int32][]*ir.Stmt        // by load: stores that may feed it
	Symbols map[int64]Derivation        // the numbers that no single step defines
	Escaped []*resource.Resource        // handed to code that cannot be seen

	// Limit is set if a budget kept the function, or its call at step LimitStep, from being followed at all.
	Limit     resource.Limit
	LimitStep int32

	// ID tells contexts apart. If Revises is not 0, this is that context again, but for the steps in Revised.
	ID, Revises uint64
	Revised     []int32

	summary
}

// Callees returns the contexts that c calls, each once.
func (c *Context) Callees() []*Context { return c.callees }

// An Operand is a position in the Args of a step.
type Operand struct{ Step, Position int32 }

// A Call is a call of a function with a body.
type Call struct {
	Step    int32
	Callee  *Context
	Symbols []int64 // the caller's names for the callee's symbols -1, -2, ...
}

// A Derivation says how a symbol came about: in a callee, or as Sum + Term*Scale.
type Derivation struct {
	Call      int32 // the step in whose callee it is born, or -1
	Ordinal   int   // among those born there
	Sum, Term resource.Number
	Scale     int64
}

// A Site is one step in one calling context.
type Site struct {
	Context *Context
	Index   int32
}

// Step returns the step of the plan.
func (s Site) Step() *plan.Step { return s.Context.Plan.Steps[s.Index] }

// Stmt returns the instruction or parameter.
func (s Site) Stmt() *ir.Stmt { return s.Step().Stmt }

// Call reads the instruction by the tables. It is of no known callee unless it is a call.
func (s Site) Call() dxil.Call {
	step := s.Step()
	if step.Callee == nil {
		return dxil.Call{Stmt: step.Stmt}
	}
	return step.Call()
}

// Result returns the value that the step defines.
func (s Site) Result() *Value { return s.Context.Results[s.Index] }

// Reached reports whether control can come to the step in this context.
func (s Site) Reached() bool {
	step := s.Step()
	return step.Op == ir.Param || s.Context.Reached[step.Block]
}

// Definition returns the site that defines the operand at a position of Args, if the slice has it.
func (s Site) Definition(position int) (Site, bool) {
	index, ok := s.Context.Plan.Definition(s.Step(), position)
	return Site{s.Context, index}, ok
}

// Operand returns the value at a position of Args, as a handle or pointer.
func (s Site) Operand(position int) *Value {
	if definition, ok := s.Definition(position); ok {
		return definition.Result()
	}
	if v := s.Context.Globals[Operand{s.Index, int32(position)}]; v != nil {
		return v
	}
	if args := s.Stmt().Args; position < len(args) && isUndefOrNull(&args[position]) {
		return undefined
	}
	return unknown
}

func isUndefOrNull(v *ir.Value) bool { return v.Kind == ir.Undef || v.Kind == ir.Zero }

// Constant returns the operand at a position of Args, if it is one integer in this context.
// The slice follows the operands of creation calls and conditions; of others, only literals are known.
func (s Site) Constant(position int) (int64, bool) {
	if definition, ok := s.Definition(position); ok {
		n := definition.Result().Number
		return n.N, n.IsConstant()
	}
	if args := s.Stmt().Args; position < len(args) {
		return args[position].Int()
	}
	return 0, false
}

// Callee returns the call that the step makes of a function with a body, or nil.
func (s Site) Callee() *Call {
	calls := s.Context.Calls
	byStep := func(c *Call, step int32) int { return cmp.Compare(c.Step, step) }
	i, found := slices.BinarySearchFunc(calls, s.Index, byStep)
	if !found {
		return nil
	}
	return calls[i]
}

// IsHandle reports whether the result is a handle or a pointer into a resource.
func (s Site) IsHandle() bool {
	t, v := s.Step().Type, s.Result()
	return dxil.IsHandle(t) || v.IntoResource || len(v.Targets) > 0 && t.Kind != ir.KindInt
}
