package uniformity

import "dxil-lsp/internal/ir"

type valueKey struct {
	context *context
	stmt    *ir.Stmt
	part    span
}

// use returns the node of part of an operand, as an instruction at a site sees it.
func (a *Analysis) use(at site, v *ir.Value, part span) *node {
	if at.definition(v) == nil {
		return nil
	}
	return a.guardedUse(at, v, part, maxGuardedDepth)
}

// unguardedUse is use without what the branches on the way have established.
func (a *Analysis) unguardedUse(at site, v *ir.Value, part span) *node {
	s := at.definition(v)
	if s == nil || s.Op == ir.Label || s.Op == ir.Alloca {
		return nil
	}
	part = a.normalised(v.Type, part)
	n := a.shared(valueKey{at.context, s, part}, at.at(s), func(n *node) { a.expandValue(n, s, part) })
	return a.seenFrom(at, n)
}

// normalised gives one spelling to the parts that are all of a value.
func (a *Analysis) normalised(t *ir.Type, part span) span {
	if part == whole || part.stride != 0 || t.Bits > 0 || part.start <= 0 && part.end >= a.data.Size(t) {
		return whole
	}
	return part
}

func (a *Analysis) expandValue(n *node, s *ir.Stmt, part span) {
	switch s.Op {
	case ir.Param:
		a.expandParam(n, s, part)
	case ir.Phi:
		a.expandPhi(n, s, part)
	case ir.Call:
		a.expandCall(n, s, part)
	case ir.Load:
		a.link(n, a.read(n.site, s, &s.Args[0], part.within(a.data.StoreSize(a.module.TypeOf(s)))))
	case ir.AtomicRMW, ir.CmpXchg:
		a.makeSource(n, s)
	case ir.ExtractElement, ir.ExtractValue:
		a.expandExtraction(n, s, part)
	case ir.InsertElement, ir.InsertValue:
		a.expandInsertion(n, s, part)
	case ir.ShuffleVector:
		a.expandShuffle(n, s, part)
	default:
		if !a.isWaveNumber(n.context, s) {
			a.followOperands(n, s, part)
		}
	}
}

// followOperands keeps the lanes of a vector apart where an operation works on each by itself.
func (a *Analysis) followOperands(n *node, s *ir.Stmt, part span) {
	result := a.module.TypeOf(s)
	lane, isOneLane := a.laneAt(result, part)
	for i := range s.Args {
		v, operandPart := &s.Args[i], whole
		if isOneLane && s.Op.IsLanewise() && v.Type.Lanes() == result.Lanes() {
			operandPart = a.memberSpan(v.Type, lane)
		}
		a.link(n, a.use(n.site, v, operandPart))
	}
}

func (a *Analysis) expandParam(n *node, param *ir.Stmt, part span) {
	n.joinsCallers = n.call == nil
	for _, from := range a.callers(n.context) {
		at := from.at(from.stmt)
		a.link(n, a.anyOf(at, Step{Argument, from.stmt}, a.use(at, from.argument(n.function, param), part)))
	}
}

func (a *Analysis) expandPhi(n *node, phi *ir.Stmt, part span) {
	var arrivals []arrival
	for i := 0; i+1 < len(phi.Args); i += 2 {
		value, from := &phi.Args[i], n.BlockNamed(&phi.Args[i+1])
		if from >= 0 && n.controlFlow().dominators.Contains(from) && n.isEdge(from, n.block) {
			arrivals = append(arrivals, a.arrivalOf(n.site, from, operand{phi, value, part}))
		}
	}
	a.merge(n, arrivals)
}

func (a *Analysis) arrivalOf(merge site, from int, o operand) arrival {
	return arrival{from, a.outcomeOfValue(merge.function, o), a.use(merge, o.value, o.part)}
}

// expandReturn makes n part of what the function of its context returns.
func (a *Analysis) expandReturn(n *node, part span) {
	var arrivals []arrival
	for _, block := range n.controlFlow().returns {
		if ret := n.terminator(block); len(ret.Args) > 0 {
			arrivals = append(arrivals, a.arrivalOf(n.site, block, operand{ret, &ret.Args[0], part}))
		}
	}
	a.merge(n, arrivals)
}

func (a *Analysis) expandExtraction(n *node, s *ir.Stmt, part span) {
	member, isConstant := a.indexedSpan(s.Args[0].Type, s.Args[1:])
	if !isConstant {
		a.followOperands(n, s, whole)
		return
	}
	a.link(n, a.use(n.site, &s.Args[0], part.within(member.size).moved(member.start)))
}

func (a *Analysis) expandInsertion(n *node, s *ir.Stmt, part span) {
	into, inserted, indices := &s.Args[0], &s.Args[1], s.Args[2:]
	member, isConstant := a.indexedSpan(into.Type, indices)
	if !isConstant {
		a.followOperands(n, s, whole)
		return
	}
	part = part.within(a.data.Size(into.Type))
	if part.overlaps(member) {
		a.link(n, a.use(n.site, inserted, part.moved(-member.start).within(member.size)))
	}
	for _, rest := range part.without(member) {
		a.link(n, a.use(n.site, into, rest))
	}
}

func (a *Analysis) expandShuffle(n *node, s *ir.Stmt, part span) {
	left, right, mask := &s.Args[0], &s.Args[1], &s.Args[2]
	picks := mask.Elems()
	if mask.Kind == ir.Zero {
		a.link(n, a.use(n.site, left, a.memberSpan(left.Type, 0)))
	}
	for i := range picks {
		lane, isDefined := picks[i].Int()
		if !isDefined || mask.Kind != ir.Splat && !part.overlaps(a.memberSpan(a.module.TypeOf(s), int64(i))) {
			continue
		}
		from := left
		if lane >= left.Type.Len {
			from, lane = right, lane-left.Type.Len
		}
		a.link(n, a.use(n.site, from, a.memberSpan(from.Type, lane)))
	}
}

// indexedSpan returns the bytes of the member of t that constant indices lead to.
func (a *Analysis) indexedSpan(t *ir.Type, indices []ir.Value) (span, bool) {
	member := whole
	for i := range indices {
		index, isConstant := indices[i].Int()
		if !isConstant {
			return whole, false
		}
		member = a.memberSpan(t, index).moved(member.start)
		t = a.module.Member(t, index)
	}
	return member, true
}

func (a *Analysis) memberSpan(t *ir.Type, index int64) span {
	return bytesAt(a.data.Offset(t, index), a.data.Size(a.module.Member(t, index)))
}

// laneAt returns the one lane of a vector that holds a part.
func (a *Analysis) laneAt(t *ir.Type, part span) (int64, bool) {
	if t.Kind != ir.KindVector || part == whole {
		return 0, false
	}
	size := max(a.data.Size(t.Elem), 1)
	return part.start / size, part.start/size == (part.end-1)/size
}
