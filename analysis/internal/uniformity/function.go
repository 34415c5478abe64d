package uniformity

import (
	"slices"

	"dxil-lsp/internal/cfg"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A function holds what is the same in every context. Each part is found on first use.
type function struct {
	*ir.Function

	allCallers  []caller
	reachedFrom []dxil.Entry

	flow   *flow
	guards map[int]*guard

	soleStores map[*ir.Stmt]*ir.Stmt
	writes     map[*ir.Stmt][]*write // by object, in source order
	histories  map[location]*history
}

func (a *Analysis) function(fn *ir.Function) *function {
	if a.functions[fn] == nil {
		a.functions[fn] = &function{Function: fn, guards: map[int]*guard{}, histories: map[location]*history{}}
	}
	return a.functions[fn]
}

// definition returns the parameter or instruction that an operand names, or nil.
func (f *function) definition(v *ir.Value) *ir.Stmt {
	if v == nil || v.Kind != ir.LocalName {
		return nil
	}
	return f.Lookup(v.Text)
}

// terminator returns the last statement of a block.
func (f *function) terminator(block int) *ir.Stmt {
	stmts := f.Stmts(block)
	return stmts[len(stmts)-1]
}

// A flow is the control flow of a function, with one more block, exit, that every return leads to.
type flow struct {
	graph      *cfg.Graph
	dominators *cfg.Tree
	exit       int
	returns    []int
	rank       []int           // the place of each block in reverse postorder
	loops      []*loop         // the innermost one of each block, or nil
	frontiers  [][]int         // dominance frontiers, found on first use
	exits      map[*loop][]int // likewise
}

// A loop is a natural loop. DXIL allows no other kind.
type loop struct {
	header int
	parent *loop
	top    *loop // a short cut towards the outermost loop found so far
}

func (f *function) controlFlow() *flow {
	if f.flow != nil {
		return f.flow
	}
	graph := f.Graph()
	f.flow = &flow{graph: graph, dominators: graph.Dominators(), exit: graph.Len()}
	f.flow.rank = make([]int, graph.Len()+1)
	f.flow.rank[f.flow.exit] = graph.Len()
	for i, block := range f.flow.dominators.ReversePostorder() {
		f.flow.rank[block] = i
		if len(graph.Succs(block)) == 0 && f.terminator(block).Op == ir.Ret {
			f.flow.returns = append(f.flow.returns, block)
		}
	}
	f.flow.findLoops()
	return f.flow
}

// preds returns the predecessors that the entry reaches.
func (f *flow) preds(block int) []int {
	if block == f.exit {
		return f.returns
	}
	isDead := func(pred int) bool { return !f.dominators.Contains(pred) }
	if preds := f.graph.Preds(block); !slices.ContainsFunc(preds, isDead) {
		return preds
	}
	return slices.DeleteFunc(slices.Clone(f.graph.Preds(block)), isDead)
}

func (f *flow) isBackEdge(from, to int) bool { return to != f.exit && f.dominators.Dominates(to, from) }

// findLoops walks back from the latches of each header, inner loops first.
func (f *flow) findLoops() {
	f.loops = make([]*loop, f.exit+1)
	for _, header := range slices.Backward(f.dominators.ReversePostorder()) {
		var latches []int
		for _, pred := range f.preds(header) {
			if f.isBackEdge(pred, header) {
				latches = append(latches, pred)
			}
		}
		if len(latches) > 0 {
			f.fillLoop(&loop{header: header}, latches)
		}
	}
}

func (f *flow) fillLoop(l *loop, pending []int) {
	f.loops[l.header] = l
	for ; len(pending) > 0; pending = pending[1:] {
		block := pending[0]
		if f.loops[block] == nil {
			f.loops[block] = l
			pending = append(pending, f.preds(block)...)
		} else if inner := f.loops[block].outermost(); inner != l {
			inner.parent, inner.top = l, l
			pending = append(pending, f.preds(inner.header)...)
		}
	}
}

func (l *loop) outermost() *loop {
	for l.top != nil {
		if l.top.top != nil {
			l.top = l.top.top
		}
		l = l.top
	}
	return l
}

// contains reports whether a block is in a loop or in one nested in it.
func (a *Analysis) contains(f *flow, l *loop, block int) bool {
	inner := f.loops[block]
	for inner != nil && f.rank[inner.header] > f.rank[l.header] && a.spend(1) {
		inner = inner.parent
	}
	return inner == l
}

// frontier returns the blocks where the dominance of a block ends, as in Cooper, Harvey and Kennedy,
// "A Simple, Fast Dominance Algorithm".
func (a *Analysis) frontier(f *flow, block int) []int {
	if f.frontiers != nil {
		return f.frontiers[block]
	}
	f.frontiers = make([][]int, f.exit)
	for _, join := range f.dominators.ReversePostorder() {
		for _, runner := range f.preds(join) {
			for runner != f.dominators.Parent(join) && !endsWith(f.frontiers[runner], join) && a.spend(1) {
				f.frontiers[runner] = append(f.frontiers[runner], join)
				runner = f.dominators.Parent(runner)
			}
		}
	}
	return f.frontiers[block]
}

func endsWith(blocks []int, block int) bool { return len(blocks) > 0 && blocks[len(blocks)-1] == block }

// isEdge guards against a phi that names a block which does not lead to it.
func (f *function) isEdge(from, to int) bool { return slices.Contains(f.Graph().Succs(from), to) }
