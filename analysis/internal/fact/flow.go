package fact

import (
	"slices"

	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/ir"
)

// A Node of the flow graph is the result of a step, or one of its operands, in one calling context.
// The graph is not stored: its edges follow from operands, calls and the stores that feed each load.
type Node struct {
	Site
	Position int // in Args, or OwnResult
}

// OwnResult is the Position of a step's result.
const OwnResult = -1

// ResultNode returns the node of the step's result.
func (s Site) ResultNode() Node { return Node{s, OwnResult} }

// Held returns the targets of the node's value, and of the handles inside it.
func (n Node) Held() []resource.Target {
	site := n.Site
	if n.Position != OwnResult {
		definition, ok := n.Definition(n.Position)
		if !ok {
			return n.Operand(n.Position).Targets
		}
		site = definition
	}
	if inside := site.Context.Held[site.Index]; inside != nil && site.Step().Op != ir.Alloca {
		return inside
	}
	return site.Result().Targets
}

// Sources returns the nodes whose values flow directly into n.
func (f *Facts) Sources(n Node) (sources []Node) {
	if n.Position != OwnResult {
		return appendDefinition(nil, n.Site, n.Position)
	}
	if n.Step().Op == ir.Param {
		return f.arguments(n.Site)
	}
	if call := n.Callee(); call != nil {
		return returnedValues(call.Callee)
	}
	writers := n.Context.Writers[n.Index]
	for _, store := range writers {
		for site := range f.Sites(store) {
			sources = append(sources, Node{site, storedValue})
		}
	}
	for position := 0; writers == nil && position < int(n.Step().ArgCount); position++ {
		sources = appendDefinition(sources, n.Site, position)
	}
	return sources
}

const storedValue = 0 // the position in the Args of a store

func appendDefinition(nodes []Node, site Site, position int) []Node {
	if definition, ok := site.Definition(position); ok {
		return append(nodes, definition.ResultNode())
	}
	return nodes
}

// arguments returns what each caller passes for a parameter.
func (f *Facts) arguments(param Site) (nodes []Node) {
	position := int(param.Index) + 1 // after the callee
	for _, call := range f.Callers(param.Context) {
		if position < int(call.Step().ArgCount) {
			nodes = append(nodes, Node{call, position})
		}
	}
	return nodes
}

func returnedValues(c *Context) (nodes []Node) {
	for _, block := range c.Plan.Blocks {
		last := Site{c, block.End - 1}
		if block.Start < block.End && last.Step().Op == ir.Ret && last.Step().ArgCount > 0 {
			nodes = append(nodes, Node{last, 0})
		}
	}
	return nodes
}

// maxTraced bounds one search of the flow graph.
const maxTraced = 1 << 17

// A Search is a walk back through the flow graph, from handles to the calls that create them.
type Search struct {
	Creations []Node // nearest first
	cameFrom  map[Node]Node
}

// SearchBack walks from the starts through nodes that hold a wanted target, until it has found enough creation calls.
func (f *Facts) SearchBack(starts []Node, wanted func(resource.Target) bool, enough int) Search {
	search := Search{cameFrom: map[Node]Node{}}
	var queue []Node
	visit := func(n, from Node) {
		if _, seen := search.cameFrom[n]; !seen && slices.ContainsFunc(n.Held(), wanted) {
			search.cameFrom[n] = from
			queue = append(queue, n)
		}
	}
	for _, n := range starts {
		visit(n, Node{})
	}
	for ; len(queue) > 0 && len(search.cameFrom) < maxTraced && len(search.Creations) < enough; queue = queue[1:] {
		n := queue[0]
		if n.Position == OwnResult && n.Step().Role().Creates() {
			search.Creations = append(search.Creations, n)
			continue
		}
		for _, source := range f.Sources(n) {
			visit(source, n)
		}
	}
	return search
}

// PathTo returns the nodes from a start to one that the search has met.
func (s Search) PathTo(last Node) (path []Node) {
	for n := last; n.Context != nil; n = s.cameFrom[n] {
		path = append(path, n)
	}
	slices.Reverse(path)
	return path
}

// MergeBefore returns the nearest statement at which different resources come together on their way to n.
func (f *Facts) MergeBefore(n Node) *ir.Stmt {
	const maxSteps = 256
	visited := map[Node]bool{}
	for range maxSteps {
		visited[n] = true
		sources := f.Sources(n)
		i := slices.IndexFunc(sources, func(source Node) bool {
			return !visited[source] && holdsAll(source.Held(), n.Held())
		})
		if i < 0 || len(n.Held()) == 0 {
			break
		}
		n = sources[i]
	}
	if n.Step().Op == ir.Load && IsHelper(n.Context.Plan.Header) {
		return f.mergeOutsideHelper(n.Site)
	}
	return n.Stmt()
}

func holdsAll(targets, wanted []resource.Target) bool {
	isMissing := func(t resource.Target) bool { return !slices.ContainsFunc(targets, t.SameElement) }
	return !slices.ContainsFunc(wanted, isMissing)
}

// mergeOutsideHelper explains a load in a helper by the user's call, or by the choice of pointers that it passes:
//
//	%cond = select i1 %c, ptr @A, ptr @B
//	call void @copyConstructor(ptr %h, ptr %cond)
func (f *Facts) mergeOutsideHelper(load Site) *ir.Stmt {
	call := f.UserCalls(load)[0]
	for position := range int(call.Step().ArgCount) {
		argument, ok := call.Definition(position)
		if ok && choosesPointer(argument.Step()) {
			return argument.Stmt()
		}
	}
	return call.Stmt()
}

func choosesPointer(s *plan.Step) bool {
	return s.Type.Kind == ir.KindPointer && (s.Op == ir.Select || s.Op == ir.Phi)
}
