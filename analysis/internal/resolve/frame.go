package resolve

import (
	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/ir"
)

// A frame is one function in one calling context: the fixed point of its plan for given arguments and memory.
// Calls that pass the same things share a frame. It names objects and symbols relative to itself, so that many do.
type frame struct {
	r    *resolver
	plan *plan.Plan

	values  []*value // by step
	exits   []int32  // by block: where control may go from it
	calls   []*call  // by step; nil if the plan has no calls
	writers map[int32][]*ir.Stmt
	stored  map[objectID][]resource.Target
	escaped map[*resource.Resource]bool
	symbols map[fact.Derivation]int64

	entry, exit *memory
	memory      *memory // at the step being run
	firstAlloca objectID
	allocas     map[objectID]*contents
	result      *value // nil if it never returns

	limit     resource.Limit // see [fact.Context.Limit]
	limitStep int32

	isRunning, isReentered bool

	// For repair.go.
	isUnstable  map[int32]bool // the steps whose values changed on the way to the fixed point
	countsTrips bool
	revised     []int32 // the steps that were run again since previous

	context, previous *fact.Context // what has been handed over, if anything
}

// A call is one call of a function with a body, from one frame.
type call struct {
	fact.Call
	frame *frame
}

// What frame.exits holds, besides the one block that a constant condition selects.
const (
	notReached = -1
	anyExit    = -2
	noExit     = -3 // a call in the block never returns
)

// derive returns the identity of a run-time number that no single step defines.
// Symbols are negative for what the caller passed, then one for each step, then derived.
func (f *frame) derive(d fact.Derivation) int64 {
	id, ok := f.symbols[d]
	if !ok {
		id = int64(len(f.plan.Steps) + len(f.symbols))
		put(&f.symbols, d, id)
	}
	return id
}

// put makes a map on its first use, since most frames need few of theirs.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

func (f *frame) reached(s *plan.Step) bool { return s.Op == ir.Param || f.exits[s.Block] != notReached }

func (f *frame) noteLimit(limit resource.Limit, step int32) {
	f.limit, f.limitStep = limit, step
	f.r.isReusable = false
}

// chosenExit follows a branch on a constant, so that a flag passed to a helper picks one resource.
func (f *frame) chosenExit(b int32) int32 {
	block := &f.plan.Blocks[b]
	if len(block.Successors) < 2 {
		return anyExit
	}
	s := f.plan.Steps[block.End-1]
	condition := f.number(s, 0)
	if !condition.IsConstant() || s.Op != ir.Br && s.Op != ir.Switch {
		return anyExit
	}
	// A br has its labels side by side. A switch has a constant before each but the first.
	args := s.Stmt.Args
	label := ir.TakenLabel(s.Op, condition.N, len(args)/2-1, func(i int) ir.Known {
		n, isConstant := args[2+2*i].Int()
		return ir.Known{N: n, IsConstant: isConstant}
	})
	position := 1 + label
	if s.Op == ir.Switch {
		position = 1 + 2*label
	}
	if exit := f.plan.BlockOperand(s, position); exit >= 0 {
		return exit
	}
	return anyExit
}
