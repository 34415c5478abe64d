package cfg

import "slices"

// RetreatingEdges returns the edges that close a cycle in a depth-first search from the entry.
func (g *Graph) RetreatingEdges() (edges []Edge) {
	isPassed := make([]bool, g.Len())
	for _, block := range g.Dominators().ReversePostorder() {
		isPassed[block] = true
		for _, next := range g.Succs(block) {
			if isPassed[next] {
				edges = append(edges, Edge{block, next})
			}
		}
	}
	return edges
}

// IrreducibleEdge returns an edge that closes a cycle with several entries, if there is one.
func (g *Graph) IrreducibleEdge() (Edge, bool) {
	for _, edge := range g.RetreatingEdges() {
		if !g.Dominators().Dominates(edge.To, edge.From) {
			return edge, true
		}
	}
	return Edge{}, false
}

// EndlessLoop returns the header of an outermost natural loop that no edge leaves, if there is one.
func (g *Graph) EndlessLoop() (header int, found bool) {
	outermost := slices.Repeat([]int{None}, g.Len()) // the header of the outermost loop around each block
	for _, header := range g.Dominators().ReversePostorder() {
		if outermost[header] != None {
			continue
		}
		isOutside := func(block int) bool { return outermost[block] != header }
		isExiting := func(block int) bool { return slices.ContainsFunc(g.Succs(block), isOutside) }
		body := g.markLoop(header, outermost)
		if len(body) > 0 && !slices.ContainsFunc(body, isExiting) {
			return header, true
		}
	}
	return None, false
}

// markLoop returns the blocks of the natural loop at a header, if there is one, and records it as theirs.
func (g *Graph) markLoop(header int, loopOf []int) (body []int) {
	addPredecessors := func(block int) {
		for _, pred := range g.Preds(block) {
			if loopOf[pred] == None && g.Dominators().Dominates(header, pred) {
				loopOf[pred] = header
				body = append(body, pred)
			}
		}
	}
	addPredecessors(header)
	for i := 0; i < len(body); i++ {
		addPredecessors(body[i])
	}
	return body
}
