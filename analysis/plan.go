package analysis

import (
	"slices"
	"sort"

	"dxil-lsp/internal/ir"
)

// A plan is the slice of a function that can bear on handles, with names resolved to positions.
// The resolver runs plans and never sees the rest, which in a real shader is most of it.
type plan struct {
	fn        *ir.Function
	steps     []*step // the parameters, then instructions in source order. A patch replaces one, and shares the rest
	operands  []int32
	literals  []int32
	blocks    []planBlock
	order     []int32 // the blocks reachable from the entry, in reverse postorder
	identity  []int32 // identity[i] is i: the backing of every list of one block
	allocas   []int32
	handles   []int32    // the steps whose results are handles
	globals   []string   // that it mentions
	callees   []*ir.Stmt // the headers of the functions that it calls
	missing   map[string]bool
	isShader  bool
	isPatched bool // some step is no longer the statement that fn has
}

type step struct {
	stmt     *ir.Stmt
	typ      *ir.Type
	callee   *callee // nil unless it is a call
	operands int32   // where in plan.operands those of stmt.Args start
	block    int32
	// Copied from stmt, since on a large module the resolver's time goes to cache misses.
	argCount  int32
	op        ir.Op
	flag      uint8 // of a creation call: see [callee.flagOperand]
	isNamed   bool  // a creation call ends in a pointer to a name
	isPatched bool  // plan.literals is out of date for it
}

// An operand is the position of the step that defines it, or one of these.
const (
	literalOperand = -1
	ignoredOperand = -2
	smallOperand   = -3 // a 32-bit literal, which plan.literals holds at the same position
	firstBlock     = -4 // and so on downwards
)

type planBlock struct {
	start, end int32 // of its steps
	successors []int32
	isHeader   bool // a loop comes back to it
}

func (p *plan) orderBlocks() {
	if len(p.blocks) == 0 {
		return
	}
	const unseen, open, closed = 0, 1, 2
	type visit struct{ block, next int32 }
	state := make([]uint8, len(p.blocks))
	state[0] = open
	for stack := []visit{{}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		successors := p.blocks[top.block].successors
		if int(top.next) == len(successors) {
			state[top.block], p.order, stack = closed, append(p.order, top.block), stack[:len(stack)-1]
			continue
		}
		next := successors[top.next]
		if top.next++; state[next] == unseen {
			state[next], stack = open, append(stack, visit{block: next})
		} else if state[next] == open {
			p.blocks[next].isHeader = true
		}
	}
	slices.Reverse(p.order)
}

// operand returns what stands at a position of a step's Args.
func (p *plan) operand(s *step, position int) int32 { return p.operands[int(s.operands)+position] }

// smallLiteral reads an operand that the plan can hold itself.
func smallLiteral(v *ir.Value) (int32, bool) {
	n, ok := v.Int()
	return int32(n), ok && v.Type.Bits <= 32
}

// blockOperand returns the block that an operand names, or a negative number.
func (p *plan) blockOperand(s *step, position int) int32 { return firstBlock - p.operand(s, position) }

// stepOf returns the position of a statement's step, or -1.
func (p *plan) stepOf(s *ir.Stmt) int32 {
	i := sort.Search(len(p.steps), func(i int) bool { return ir.Compare(p.steps[i].stmt, s) >= 0 })
	for ; i < len(p.steps) && ir.Compare(p.steps[i].stmt, s) == 0; i++ {
		if p.steps[i].stmt == s {
			return int32(i)
		}
	}
	return -1
}
