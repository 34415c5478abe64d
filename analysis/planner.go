package analysis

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
	needsResult      // also how its result varies, so all its operands
)

type planner struct {
	*classifier
	plan    *plan
	stmts   []*ir.Stmt // the parameters, then the body
	needs   []need
	pending []int32
	found   []foundOperand
	storage []step // keeps the steps side by side
	// unread lists, for each variable that nothing needed has read so far, the stores whose values are therefore not needed yet.
	unread map[int32][]int32
	isRead map[int32]bool
	// foldsBranches is set if a condition may turn out constant: where arguments or variables carry constants.
	foldsBranches bool
}

type foundOperand struct{ user, position, definition int32 }

func newPlan(c *classifier, fn *ir.Function) *plan {
	params := fn.Header.Params()
	p := planner{
		classifier: c, plan: &plan{fn: fn}, stmts: slices.Concat(params, fn.Body()),
		foldsBranches: len(params) > 0, unread: map[int32][]int32{}, isRead: map[int32]bool{},
	}
	p.needs = make([]need, len(p.stmts))
	for i, s := range p.stmts {
		if p.foldsBranches = p.foldsBranches || s.Op == ir.Alloca; s.Op == ir.Param || c.isRoot(s) {
			p.demand(int32(i), needsEffect)
		}
		if s.Op.IsCall() && !p.plan.isShader {
			p.plan.isShader = c.calleeOf(s).isShader
		}
	}
	for len(p.pending) > 0 {
		i := p.pending[len(p.pending)-1]
		p.pending = p.pending[:len(p.pending)-1]
		p.demandOperands(i)
	}
	p.layOut(len(params))
	p.plan.orderBlocks()
	return p.plan
}

var dimensionsType = ir.NamedType("%dx.types.Dimensions")

// isRoot reports whether a statement matters whether or not its result is used.
func (c *classifier) isRoot(s *ir.Stmt) bool {
	switch op := s.Op; {
	case op.IsBinary() || op < ir.Ret || op == ir.Br && len(s.Args) == 1: // a block's successors say all that a jump does
		return false
	case op.IsTerminator() || ir.Alloca <= op && op <= ir.CmpXchg:
		return true
	case op.IsCall():
		callee := c.calleeOf(s)
		return callee.role != computes || callee.model() > dxil.SM60 || refersByType(c.m.TypeOf(s))
	case op == ir.ExtractValue && s.Args[0].Type == dimensionsType:
		return true
	}
	return refersByType(c.m.TypeOf(s))
}

func refersByType(t *ir.Type) bool { return t.Kind == ir.KindPointer || dxil.IsHandle(t) }

func (p *planner) demand(i int32, n need) {
	if p.needs[i] < n {
		p.needs[i] = n
		p.pending = append(p.pending, i)
	}
}

func (p *planner) demandOperands(i int32) {
	s := p.stmts[i]
	for position := range s.Args {
		v := &s.Args[position]
		if v.Kind != ir.LocalName || v.Type == ir.LabelType {
			continue
		}
		n := p.needOf(i, position)
		if n == notNeeded || s.Op == ir.Store && position == 0 && p.postponeStore(i) {
			continue
		}
		if definition := p.find(v.Text, i); definition >= 0 {
			p.found = append(p.found, foundOperand{i, int32(position), definition})
			p.demand(definition, n)
			if p.stmts[definition].Op == ir.Alloca && (s.Op != ir.Store || position == 0) &&
				(s.Op != ir.Load || p.needs[i] == needsResult || refersByType(p.m.TypeOf(s))) {
				p.noteRead(definition)
			}
		}
	}
}

// needOf says how much of an operand a statement needs.
func (p *planner) needOf(user int32, position int) need {
	s, own := p.stmts[user], p.needs[user]
	t := s.Args[position].Type
	keeps := s.Op == ir.Ret || s.Op == ir.Store && position == 0 // the operand outlives the statement
	if s.Op.IsCall() {
		role := p.calleeOf(s).role
		keeps = role.creates() || role == marks || role >= copies
	}
	switch {
	case s.Op == ir.Store && position == 0 && p.pointsIntoResource(&s.Args[1], user):
		return notNeeded
	case keeps && t.Scalar().Kind == ir.KindFloat:
		return notNeeded // following floats through memory would pull in the whole shader, for the rare index that is made of one
	case keeps:
		return needsResult
	case refersByType(t) || t == dimensionsType:
		return own
	case s.Op.IsTerminator() && !p.foldsBranches:
		return notNeeded
	case own == needsResult || s.Op.IsTerminator() || s.Op == ir.Select || s.Op == ir.ExtractValue:
		return needsResult
	case s.Op == ir.GetElementPtr && !p.pointsIntoResource(&s.Args[0], user):
		return needsResult
	}
	return notNeeded
}

// pointsIntoResource reports whether a pointer plainly comes from getpointer, so that neither its offset nor what is stored there matters.
func (p *planner) pointsIntoResource(v *ir.Value, user int32) bool {
	for depth := 0; v.Kind == ir.LocalName && depth < 16; depth++ {
		if user = p.find(v.Text, user); user < 0 {
			break
		}
		s := p.stmts[user]
		if s.Op != ir.GetElementPtr {
			return s.Op.IsCall() && p.calleeOf(s).role == forwards && p.calleeOf(s).isShader
		}
		v = &s.Args[0]
	}
	return false
}

// postponeStore keeps the arithmetic of unoptimised code out of the plan, as long as it only passes through variables that no index reads.
func (p *planner) postponeStore(store int32) bool {
	s := p.stmts[store]
	if s.Args[1].Kind != ir.LocalName || s.Args[0].Type.Kind != ir.KindInt {
		return false
	}
	variable := p.find(s.Args[1].Text, store)
	if variable < 0 || p.stmts[variable].Op != ir.Alloca || p.isRead[variable] {
		return false
	}
	p.unread[variable] = append(p.unread[variable], store)
	return true
}

func (p *planner) noteRead(variable int32) {
	p.isRead[variable], p.pending = true, append(p.pending, p.unread[variable]...)
	delete(p.unread, variable)
}

// find returns the position of a name's definition, which is mostly just before its use.
func (p *planner) find(name string, user int32) int32 {
	for i := user - 1; i >= max(user-24, 0) && !p.plan.fn.HasDuplicates(); i-- {
		if s := p.stmts[i]; s.Name == name && s.Op != ir.Label {
			return i
		}
	}
	s := p.plan.fn.Lookup(name)
	if s == nil || s.Op == ir.Label {
		put(&p.plan.missing, name, true)
		return -1
	}
	i, _ := slices.BinarySearchFunc(p.stmts, s, ir.Compare)
	return int32(i + slices.Index(p.stmts[i:], s)) // parameters share one order
}

// layOut turns the needed statements into steps.
func (p *planner) layOut(paramCount int) {
	plan, fn := p.plan, p.plan.fn
	stepOf := make([]int32, len(p.stmts)+1)
	operandCount := 0
	for i, n := range p.needs {
		if stepOf[i+1] = stepOf[i]; n != notNeeded {
			stepOf[i+1]++
			operandCount += len(p.stmts[i].Args)
		}
	}
	stepCount := stepOf[len(p.stmts)]
	p.storage = make([]step, stepCount)
	plan.steps, plan.operands = make([]*step, 0, stepCount), make([]int32, 0, operandCount)
	plan.literals = make([]int32, 0, operandCount)
	for _, s := range p.stmts[:paramCount] {
		p.addStep(s, 0)
	}
	plan.blocks, plan.identity = make([]planBlock, len(fn.Blocks())), make([]int32, len(fn.Blocks()))
	for b := range plan.identity {
		plan.identity[b] = int32(b)
	}
	for b, block := range fn.Blocks() {
		first, end := paramCount+block.Start, paramCount+block.End
		for i := first; i < end; i++ {
			if p.needs[i] != notNeeded {
				p.addStep(p.stmts[i], b)
			}
		}
		plan.blocks[b] = planBlock{start: stepOf[first], end: stepOf[end], successors: p.successors(b, p.stmts[end-1])}
	}
	for _, f := range p.found {
		plan.operands[plan.steps[stepOf[f.user]].operands+f.position] = stepOf[f.definition]
	}
	slices.Sort(plan.globals)
	plan.globals = slices.Compact(plan.globals)
}

func (p *planner) addStep(s *ir.Stmt, block int) {
	plan := p.plan
	added := &p.storage[len(plan.steps)]
	*added = step{stmt: s, typ: p.m.TypeOf(s), operands: int32(len(plan.operands)), block: int32(block), argCount: int32(len(s.Args)), op: s.Op}
	if dxil.IsHandle(added.typ) {
		plan.isShader, plan.handles = true, append(plan.handles, int32(len(plan.steps)))
	}
	if s.Op.IsCall() {
		if added.callee = p.calleeOf(s); added.callee.role == hasBody {
			plan.callees = append(plan.callees, added.callee.header)
		} else if added.callee.role.creates() {
			last := &s.Args[len(s.Args)-1]
			added.flag, added.isNamed = uint8(added.callee.flagOperand(s)), last.Type.Kind == ir.KindPointer && last.Kind != ir.Zero
		}
	} else if s.Op == ir.Alloca {
		plan.allocas = append(plan.allocas, int32(len(plan.steps)))
	}
	for i := range s.Args {
		v, operand := &s.Args[i], int32(literalOperand)
		literal, isSmall := smallLiteral(v)
		switch {
		case isSmall:
			operand = smallOperand
		case v.Type == ir.LabelType:
			operand = firstBlock - p.blockNamed(v, block)
		case v.Kind == ir.LocalName:
			operand = ignoredOperand
		case (v.Kind == ir.GlobalName || v.Kind == ir.Expression) && (i > 0 || added.callee == nil):
			plan.globals = append(plan.globals, v.Global())
		}
		plan.operands, plan.literals = append(plan.operands, operand), append(plan.literals, literal)
	}
	plan.steps = append(plan.steps, added)
}

func (p *planner) blockNamed(v *ir.Value, from int) int32 {
	fn := p.plan.fn
	if next := from + 1; next < len(fn.Blocks()) && v.Kind == ir.LocalName && fn.Blocks()[next].Label.Name == v.Text && !fn.HasDuplicates() {
		return int32(next)
	}
	return int32(fn.BlockNamed(v))
}

// successors lets a block whose terminator is missing or broken fall through, so that the rest stays reachable while it is typed.
func (p *planner) successors(block int, last *ir.Stmt) (successors []int32) {
	if !last.Op.IsTerminator() {
		if block+1 < len(p.plan.blocks) && last.Intended() != ir.Ret {
			return []int32{int32(block + 1)}
		}
		return nil
	}
	for i := range last.Args {
		if last.Args[i].Type != ir.LabelType {
			continue
		}
		if next := p.blockNamed(&last.Args[i], block); next >= 0 && successors == nil {
			successors = p.plan.identity[next : next+1 : next+1]
		} else if next >= 0 {
			successors = append(successors, next)
		}
	}
	return successors
}
