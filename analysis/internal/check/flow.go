package check

import (
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/internal/cfg"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func (r *reporter) invalidLoops(fn *ir.Function) {
	if !r.isForValidator || !r.Plans.Of(fn.Header).HasLoops {
		return
	}
	if _, v := dxil.CheckLoops(fn.Graph()); v == nil {
		return
	}
	r.revisit()
	for _, graph := range r.graphsThatRun(fn) {
		if block, v := dxil.CheckLoops(graph); v != nil {
			stmts := fn.Stmts(block)
			r.reportUnfit(codeInvalidControlFlow, fact.WholeOf(stmts[len(stmts)-1]), "%s", v.Message)
			return
		}
	}
}

// graphsThatRun returns the control flow of a function in each live context, without the edges that constants rule out.
func (r *reporter) graphsThatRun(fn *ir.Function) (graphs []*cfg.Graph) {
	if r.isFinishedDXIL || !r.IsShader && r.isStaticallyLive(fn) {
		return []*cfg.Graph{fn.Graph()}
	}
	for _, c := range r.ContextsOf(fn.Header) {
		if r.IsLiveContext(c) {
			graphs = append(graphs, takenEdges(c))
		}
	}
	return graphs
}

func takenEdges(c *fact.Context) *cfg.Graph {
	var edges []cfg.Edge
	for from, block := range c.Plan.Blocks {
		for _, to := range takenSuccessors(c, block.End-1, int32(from)) {
			if c.Reached[from] && c.Reached[to] {
				edges = append(edges, cfg.Edge{From: from, To: int(to)})
			}
		}
	}
	return cfg.New(len(c.Plan.Blocks), edges)
}

// takenSuccessors is given the last step up to the end of a block, which is its terminator unless that is a plain jump.
func takenSuccessors(c *fact.Context, last, block int32) []int32 {
	const condition = 0
	successors := c.Plan.Blocks[block].Successors
	branch := fact.Site{Context: c, Index: last}
	if len(successors) != 2 || branch.Step().Op != ir.Br {
		return successors
	}
	switch n, isConstant := branch.Constant(condition); {
	case !isConstant:
		return successors
	case n != 0:
		return successors[:1]
	}
	return successors[1:]
}

// A callEdge holds the headers of a function and of one that it calls.
type callEdge struct{ caller, callee *ir.Stmt }

// findRecursiveCalls returns one edge of each cycle in the call graph.
func findRecursiveCalls(facts *fact.Facts) map[callEdge]bool {
	headers := []*ir.Stmt{nil} // node 0 stands for the world, which calls every function
	for _, fn := range facts.Module.Functions {
		headers = append(headers, fn.Header)
	}
	var edges []cfg.Edge
	for caller := 1; caller < len(headers); caller++ {
		edges = append(edges, cfg.Edge{From: 0, To: caller})
		for _, header := range facts.Plans.Of(headers[caller]).Callees {
			if index, found := slices.BinarySearchFunc(headers[1:], header, ir.Compare); found {
				edges = append(edges, cfg.Edge{From: caller, To: 1 + index})
			}
		}
	}
	recursive := map[callEdge]bool{}
	for _, edge := range cfg.New(len(headers), edges).RetreatingEdges() {
		recursive[callEdge{headers[edge.From], headers[edge.To]}] = true
	}
	return recursive
}

func (r *reporter) recursion(c *call) {
	callee := c.Callee.Header
	if !r.isForValidator || callee == nil || !r.isRecursive(callEdge{c.Function.Header, callee}) {
		return
	}
	if r.canRun(c.Function, c.Stmt) {
		r.reportUnfit(codeInvalidControlFlow, fact.HeadOf(c.Stmt),
			"this calls %s while it is still running, and DXIL has no recursion; use a loop", callee.Name)
	}
}
