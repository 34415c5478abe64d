package plan

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// How much of a statement the resolver needs.
type need uint8

const (
	notNeeded   need = iota
	needsEffect      // what it refers to and does, so only its handle and pointer operands
	needsResult      // also the number that it computes, so all its operands
)

// A planner finds a slice by following operands back from the statements that matter in themselves.
type planner struct {
	*Classifier
	fn      *ir.Function
	outline *Outline
	stmts   []*ir.Stmt // the parameters, then the body
	needs   []need
	callees []*Callee // see [planner.calleeAt]
	pending []int32
	found   []foundOperand
	// postponed lists, for each variable that the slice has not read so far, the stores whose values can wait.
	postponed map[int32][]int32
	isRead    map[int32]bool
	// needsConditions is set where a constant condition is likely, or would choose between handles.
	needsConditions bool
}

type foundOperand struct{ user, position, definition int32 }

// New returns the plan of a function.
func New(c *Classifier, fn *ir.Function) *Plan {
	p := planner{
		Classifier: c,
		fn:         fn,
		outline:    &Outline{Header: fn.Header, missing: map[string]bool{}},
		stmts:      slices.Concat(fn.Header.Params(), fn.Body()),
		postponed:  map[int32][]int32{},
		isRead:     map[int32]bool{},
	}
	p.needs, p.callees = make([]need, len(p.stmts)), make([]*Callee, len(p.stmts))
	var terminators []int32
	for i, s := range p.stmts {
		position := int32(i)
		if callee := p.calleeAt(position); callee != nil {
			p.outline.IsShader = p.outline.IsShader || callee.IsShader
			p.outline.IsUnlowered = p.outline.IsUnlowered || callee.IsUnlowered
		}
		switch {
		case s.Op != ir.Param && !c.mattersItself(s):
		case s.Op.IsTerminator(): // it must wait until needsConditions is known
			terminators = append(terminators, position)
		default:
			p.needsConditions = p.needsConditions || s.Op == ir.Param || s.Op == ir.Alloca || s.Op == ir.Phi
			p.include(position)
		}
	}
	for _, position := range terminators {
		p.include(position)
	}
	return p.layOut()
}

// calleeAt returns the callee of a statement, or nil if it is no call.
func (p *planner) calleeAt(i int32) *Callee {
	if p.stmts[i].Op.IsCall() && p.callees[i] == nil {
		p.callees[i] = p.CalleeOf(p.stmts[i])
	}
	return p.callees[i]
}

// include adds a statement with all that it needs. Doing so at once finds most operands in the processor's cache.
func (p *planner) include(i int32) {
	p.demand(i, needsEffect)
	for len(p.pending) > 0 {
		last := len(p.pending) - 1
		user := p.pending[last]
		p.pending = p.pending[:last]
		p.demandOperands(user)
	}
}

// mattersItself reports whether a statement is in the slice whether or not its result is used.
func (c *Classifier) mattersItself(s *ir.Stmt) bool {
	op := s.Op
	isJump := op == ir.Br && len(s.Args) == 1 // a block's successors say all that it does
	switch {
	case op.IsBinary() || !op.IsInstruction() || isJump:
		return false
	case op.IsTerminator() || op.IsMemoryAccess() || op == ir.Alloca || op == ir.GetElementPtr:
		return true
	case op.IsCall() && c.CalleeOf(s).mattersItself(s):
		return true
	case op == ir.ExtractValue && s.Args[0].Type == Dimensions:
		return true
	}
	return Refers(c.m.TypeOf(s))
}

func (c *Callee) mattersItself(call *ir.Stmt) bool {
	onlyGivesResult := c.Role == dxil.Computes || c.Role == dxil.Hints || c.Role == dxil.PassesThrough
	return c.IsFunction() || !onlyGivesResult || c.WritesThroughPointers(call)
}

func (p *planner) demand(i int32, n need) {
	if p.needs[i] < n {
		p.needs[i] = n
		p.pending = append(p.pending, i)
	}
}

func (p *planner) demandOperands(user int32) {
	s := p.stmts[user]
	for position := range s.Args {
		v := &s.Args[position]
		if v.Kind != ir.LocalName || v.Type == ir.LabelType {
			continue
		}
		n := p.needOf(user, position)
		if n == notNeeded {
			continue
		}
		if variable, ok := p.unreadVariable(user, position); ok {
			p.postponed[variable] = append(p.postponed[variable], user)
			continue
		}
		definition := p.find(v.Text, user)
		if definition < 0 {
			continue
		}
		p.found = append(p.found, foundOperand{user, int32(position), definition})
		p.demand(definition, n)
		if p.stmts[definition].Op == ir.Alloca && p.mayRead(user, position) {
			p.noteRead(definition)
		}
	}
}

// The positions of operands in Args.
const (
	storedValue  = 0
	storeAddress = 1
	basePointer  = 0 // of a getelementptr
)

func isStoredValue(s *ir.Stmt, position int) bool { return s.Op == ir.Store && position == storedValue }

// mayRead reports whether a use of a variable's address can bring its contents into the slice.
func (p *planner) mayRead(user int32, position int) bool {
	switch s := p.stmts[user]; s.Op {
	case ir.Store:
		return position == storedValue // the address escapes
	case ir.Load:
		return p.needs[user] == needsResult || Refers(p.m.TypeOf(s))
	}
	return true
}

// needOf says how much of an operand a statement needs.
func (p *planner) needOf(user int32, position int) need {
	s, own := p.stmts[user], p.needs[user]
	t := s.Args[position].Type
	outlives := p.outlives(user, position)
	switch {
	case isStoredValue(s, position) && p.pointsIntoResource(&s.Args[storeAddress], user):
		return notNeeded
	case outlives && t.Scalar().Kind == ir.KindFloat:
		return notNeeded // following floats through memory would pull in the whole shader, for a rare index
	case outlives:
		return needsResult
	case Refers(t) || t == Dimensions:
		return own
	case s.Op.IsTerminator() && !p.needsConditions:
		return notNeeded
	case own == needsResult || s.Op.IsTerminator() || s.Op == ir.Select || s.Op == ir.ExtractValue:
		return needsResult
	case s.Op == ir.GetElementPtr && !p.pointsIntoResource(&s.Args[basePointer], user):
		return needsResult
	}
	return notNeeded
}

// outlives reports whether an operand lives on after the statement: in memory, in another function or in a handle.
func (p *planner) outlives(user int32, position int) bool {
	s, callee := p.stmts[user], p.calleeAt(user)
	if callee == nil {
		return s.Op == ir.Ret || isStoredValue(s, position)
	}
	return callee.Role.Creates() || callee.Role == dxil.Marks || callee.ReachesMemory()
}

// pointsIntoResource reports whether a pointer plainly comes from getpointer.
// Then neither its offset nor what is stored there matters.
func (p *planner) pointsIntoResource(v *ir.Value, user int32) bool {
	const maxChain = 16
	for depth := 0; v.Kind == ir.LocalName && depth < maxChain; depth++ {
		user = p.find(v.Text, user)
		if user < 0 {
			break
		}
		s := p.stmts[user]
		if s.Op != ir.GetElementPtr {
			return s.Op.IsCall() && p.calleeAt(user).Role == dxil.Points
		}
		v = &s.Args[basePointer]
	}
	return false
}

// unreadVariable returns the variable to which an integer operand is stored, if the slice has not read it so far.
// That keeps the arithmetic of unoptimised code out, as long as it only passes through variables that no index reads.
func (p *planner) unreadVariable(user int32, position int) (int32, bool) {
	s := p.stmts[user]
	storesInteger := isStoredValue(s, position) && s.Args[position].Type.Kind == ir.KindInt
	if !storesInteger || s.Args[storeAddress].Kind != ir.LocalName {
		return 0, false
	}
	variable := p.find(s.Args[storeAddress].Text, user)
	return variable, variable >= 0 && p.stmts[variable].Op == ir.Alloca && !p.isRead[variable]
}

func (p *planner) noteRead(variable int32) {
	p.isRead[variable] = true
	p.pending = append(p.pending, p.postponed[variable]...)
	delete(p.postponed, variable)
}

// find returns the position of a name's definition, or -1. It is mostly just before its use.
func (p *planner) find(name string, user int32) int32 {
	const nearby = 24
	for i := user - 1; i >= max(user-nearby, 0) && !p.fn.HasDuplicates(); i-- {
		if s := p.stmts[i]; s.Name == name && s.Op != ir.Label {
			return i
		}
	}
	s := p.fn.Lookup(name)
	if s == nil || s.Op == ir.Label {
		p.outline.missing[name] = true
		return -1
	}
	i, _ := slices.BinarySearchFunc(p.stmts, s, ir.Compare)
	return int32(i + slices.Index(p.stmts[i:], s)) // parameters share one order
}
