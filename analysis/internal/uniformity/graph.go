package uniformity

// A node is something that may differ between lanes: part of a value, part of an object at some point, or a
// decision. It varies if it is a source, or if its inputs do. A nil node never varies.
type node struct {
	site
	step   Step
	expand func(*node) // finds its inputs; nil once that is done
	inputs []*node
	users  []*node

	needsAll bool // it varies only if all its inputs do, and not as soon as one does
	varies   bool
	cause    *node // the input that made it vary

	isMarked     bool // nonuniformindex is among what it is computed from
	joinsCallers bool // its inputs are alternatives, one for each caller, so a mark on one does not cover another

	isProbe       bool  // it asks whether another node changes from trip to trip
	carriedBy     *loop // the loop at whose header it merges
	readsAllLanes bool  // it depends on which lanes are active
}

func (n *node) isControl() bool { return n.step.Kind == Branch || n.step.Kind == LoopExit }

// A graph grows by work lists, so that nothing recurses along a chain of values.
type graph struct {
	nodes      map[any]*node
	unexpanded []*node
	changed    []*node // nodes that began to vary or became marked, and whose users have not heard of it
}

// nodeCost is the work of making a node.
const nodeCost = 16

// shared returns the one node of a key. Its inputs are found later.
func (a *Analysis) shared(key any, at site, expand func(*node)) *node {
	n := a.nodes[key]
	if n == nil && a.spend(nodeCost) {
		n = &node{site: at, expand: expand}
		a.nodes[key] = n
		a.unexpanded = append(a.unexpanded, n)
	}
	return n
}

// anyOf returns a node that varies if one of inputs does.
func (a *Analysis) anyOf(at site, step Step, inputs ...*node) *node {
	var n *node
	for _, input := range inputs {
		if n == nil && input != nil && a.spend(nodeCost) {
			n = &node{site: at, step: step}
		}
		if n != nil {
			a.link(n, input)
		}
	}
	return n
}

// bothOf returns a node that varies if first and second do. The chain of causes goes through first.
func (a *Analysis) bothOf(at site, first, second *node) *node {
	if first == nil || second == nil || !a.spend(nodeCost) {
		return nil
	}
	n := &node{site: at, needsAll: true, inputs: []*node{first, second}}
	first.users = append(first.users, n)
	second.users = append(second.users, n)
	a.update(n, first)
	return n
}

func (a *Analysis) link(n *node, inputs ...*node) {
	for _, input := range inputs {
		if input != nil {
			n.inputs = append(n.inputs, input)
			input.users = append(input.users, n)
			a.update(n, input)
		}
	}
}

func (a *Analysis) setVarying(n, cause *node) {
	n.varies, n.cause = true, cause
	a.changed = append(a.changed, n)
}

func (a *Analysis) setMarked(n *node) {
	n.isMarked = true
	a.changed = append(a.changed, n)
}

// update tells n the present state of one of its inputs.
func (a *Analysis) update(n, input *node) {
	if input.isMarked && !n.isMarked && !n.isControl() && !n.joinsCallers && !n.isProbe {
		a.setMarked(n)
	}
	switch {
	case n.varies || !input.varies:
	case !n.needsAll:
		a.setVarying(n, input)
	case n.inputs[0].varies && n.inputs[1].varies:
		a.setVarying(n, n.inputs[0])
	}
}

func (n *node) ensureExpanded() {
	if expand := n.expand; expand != nil {
		n.expand = nil
		expand(n)
	}
}

// solve completes the graph, and then spreads divergence breadth first, which keeps chains short.
func (a *Analysis) solve() {
	for i := 0; i < len(a.unexpanded); i++ {
		a.unexpanded[i].ensureExpanded()
	}
	for i := 0; i < len(a.changed); i++ {
		for _, user := range a.changed[i].users {
			a.update(user, a.changed[i])
		}
	}
	a.unexpanded, a.changed = nil, nil
}
