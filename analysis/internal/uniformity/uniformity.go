// Package uniformity finds out whether a value can differ between the lanes of a wave, and why.
//
// A question builds the graph of what its value depends on, backwards and only as far as it reaches: operands,
// stores, arguments, and the branches that choose between values. Divergence then spreads forwards from the
// sources in that graph. Later questions share it. What is not known, such as a parameter of a function without
// callers, counts as uniform, so that every answer has a chain of causes to show.
package uniformity

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// An Analysis answers questions about one module. It is not safe for concurrent use.
type Analysis struct {
	module *ir.Module
	data   *ir.Layout
	work   int // counts up to maxWork

	functions   map[*ir.Function]*function
	contexts    map[contextKey]*context
	numbers     map[any]valueNumber // by partKey, versionKey, or the spelling of a constant or an expression
	settlements map[valueNumber]valueNumber
	entries     map[*ir.Function][]dxil.Entry
	graph
}

// maxWork bounds an analysis, in units of about one look at a block or a store.
const maxWork = 1 << 23

// New returns the analysis of a module whose data layout is data. It does no work until it is asked.
func New(m *ir.Module, data *ir.Layout) *Analysis {
	return &Analysis{
		module:      m,
		data:        data,
		functions:   map[*ir.Function]*function{},
		contexts:    map[contextKey]*context{},
		numbers:     map[any]valueNumber{},
		settlements: map[valueNumber]valueNumber{},
		graph:       graph{nodes: map[any]*node{}},
	}
}

// Divergence returns why an operand of s can differ between lanes, from the source on, or nil if it cannot.
// A value that LLVM sees as marked with nonuniformindex has no divergence to report.
//
// calls narrows the question to one way of reaching s: the call of its function, then the call of that call's
// function, and so on. Beyond those, every caller counts.
func (a *Analysis) Divergence(s *ir.Stmt, operand *ir.Value, calls ...*ir.Stmt) []Step {
	c := a.contextOf(s, calls)
	if c == nil {
		return nil
	}
	n := a.use(c.at(s), operand, whole)
	a.solve()
	if n == nil || !n.varies || n.isCoveredByMark() || a.runsAlone(c.at(s)) {
		return nil
	}
	return n.chain()
}

// GaveUp reports whether the work limit was reached. Divergence that was found is real, but some may be missed.
func (a *Analysis) GaveUp() bool { return a.work > maxWork }

// spend charges for some work, and reports whether it may be done.
func (a *Analysis) spend(work int) bool {
	a.work += work
	return !a.GaveUp()
}

// A Step is one link in the chain from a source of divergence to a value.
type Step struct {
	Kind StepKind
	Stmt *ir.Stmt
}

// A StepKind says how a statement passes divergence on.
type StepKind uint8

const (
	Source   StepKind = iota + 1 // it gives each lane its own value, or is a parameter that points to one
	Load                         // it reads through an address that varies
	Store                        // it writes a varying value, or through an address that varies
	Argument                     // it passes a varying value to a function
	Branch                       // lanes part here, and bring different values to where they meet
	LoopExit                     // lanes leave a loop here on different trips
)

// maxSteps is the length at which a chain loses its middle.
const maxSteps = 8

func (n *node) chain() (steps []Step) {
	for ; n != nil; n = n.cause {
		if n.step.Kind != 0 {
			steps = append(steps, n.step)
		}
	}
	slices.Reverse(steps)
	if len(steps) > maxSteps {
		steps = slices.Delete(steps, maxSteps/2, len(steps)-maxSteps/2)
	}
	return steps
}

// isCoveredByMark mirrors LLVM's DXILOpLowering, for which one mark anywhere among an index's operands is enough.
//
//	%i = add i32 %marked, %thread
func (n *node) isCoveredByMark() bool {
	for ; n != nil && !n.isControl(); n = n.cause {
		if n.isMarked {
			return true
		}
	}
	return false
}
