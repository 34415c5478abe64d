package plan

import (
	"slices"
	"sync"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// layOut turns the needed statements into steps and blocks.
func (p *planner) layOut() *Plan {
	outline := p.outline
	stepOf := make([]int32, len(p.stmts)+1) // how many steps come before each statement
	operandCount := 0
	for i, n := range p.needs {
		stepOf[i+1] = stepOf[i]
		if n != notNeeded {
			stepOf[i+1]++
			operandCount += len(p.stmts[i].Args)
		}
	}
	steps := make([]Step, 0, stepOf[len(p.stmts)]) // side by side, for the cache
	outline.operands = make([]int32, 0, operandCount)
	outline.literals = make([]int32, 0, operandCount)
	addSteps := func(first, end, block int) {
		for i := first; i < end; i++ {
			if p.needs[i] != notNeeded {
				steps = append(steps, p.stepFor(p.stmts[i], p.callees[i], stepOf[i], block))
			}
		}
	}

	blocks, paramCount := p.fn.Blocks(), len(p.fn.Header.Params())
	outline.Blocks, outline.identity = make([]Block, len(blocks)), make([]int32, len(blocks))
	for b := range outline.identity {
		outline.identity[b] = int32(b)
	}
	addSteps(0, paramCount, 0)
	for b, block := range blocks {
		first, end := paramCount+block.Start, paramCount+block.End
		addSteps(first, end, b)
		outline.Blocks[b] = Block{Start: stepOf[first], End: stepOf[end], Successors: p.successors(b, p.stmts[end-1])}
	}
	for _, f := range p.found {
		outline.operands[steps[stepOf[f.user]].operands+f.position] = stepOf[f.definition]
	}
	return outline.finish(steps)
}

func (p *Outline) finish(steps []Step) *Plan {
	slices.Sort(p.Globals)
	p.Globals = slices.Compact(p.Globals)
	p.Calls = len(p.Callees)
	slices.SortFunc(p.Callees, ir.Compare)
	p.Callees = slices.Compact(p.Callees)
	p.users = sync.OnceValue(func() userLists { return p.findUsers(steps) })
	p.orderBlocks()
	plan := &Plan{Steps: make([]*Step, len(steps)), Outline: p}
	for i := range steps {
		plan.Steps[i] = &steps[i]
	}
	return plan
}

// stepFor makes the step of a statement, and notes in the outline what it mentions.
func (p *planner) stepFor(s *ir.Stmt, callee *Callee, index int32, block int) Step {
	outline := p.outline
	step := Step{
		Stmt: s, Type: p.m.TypeOf(s), Block: int32(block), ArgCount: int32(len(s.Args)), Op: s.Op,
		operands: int32(len(outline.operands)),
	}
	if dxil.IsHandle(step.Type) {
		outline.IsShader = true
		outline.Handles = append(outline.Handles, index)
	}
	if s.Op == ir.Alloca {
		outline.Allocas = append(outline.Allocas, index)
	}
	if callee != nil {
		step.Callee = callee
		outline.isSliceUnlowered = outline.isSliceUnlowered || step.Callee.IsUnlowered
		if step.Callee.Header != nil {
			outline.Callees = append(outline.Callees, step.Callee.Header)
		}
	}
	for i := range s.Args {
		p.addOperand(&s.Args[i], block, i == 0 && step.Callee != nil)
	}
	return step
}

func (p *planner) addOperand(v *ir.Value, block int, isCallee bool) {
	outline := p.outline
	operand := int32(literalOperand)
	literal, isInt := v.Int()
	switch {
	case isInt && v.Type.Bits <= 32:
		operand = smallOperand
	case v.Type == ir.LabelType:
		operand = firstBlock - p.blockNamed(v, block)
	case v.Kind == ir.LocalName:
		operand = ignoredOperand
	case (v.Kind == ir.GlobalName || v.Kind == ir.Expression) && !isCallee:
		outline.Globals = append(outline.Globals, v.Global())
	}
	outline.operands = append(outline.operands, operand)
	outline.literals = append(outline.literals, int32(literal))
}

// blockNamed tries the next block first, which is where most branches go.
func (p *planner) blockNamed(v *ir.Value, from int) int32 {
	blocks, next := p.fn.Blocks(), from+1
	if next < len(blocks) && v.Kind == ir.LocalName && blocks[next].Label.Name == v.Text && !p.fn.HasDuplicates() {
		return int32(next)
	}
	return int32(p.fn.BlockNamed(v))
}

// successors lets a block whose terminator is missing or broken fall through,
// so that the rest stays reachable while it is typed.
func (p *planner) successors(block int, last *ir.Stmt) (successors []int32) {
	if !last.Op.IsTerminator() {
		if block+1 < len(p.outline.Blocks) && last.Intended() != ir.Ret {
			return p.outline.OnlyBlock(int32(block + 1))
		}
		return nil
	}
	for i := range last.Args {
		if last.Args[i].Type != ir.LabelType {
			continue
		}
		next := p.blockNamed(&last.Args[i], block)
		if next >= 0 && successors == nil {
			successors = p.outline.OnlyBlock(next)
		} else if next >= 0 {
			successors = append(successors, next)
		}
	}
	return successors
}

// orderBlocks finds the reverse postorder and the loop headers, in one depth-first search.
func (p *Outline) orderBlocks() {
	if len(p.Blocks) == 0 {
		return
	}
	const unseen, open, closed = 0, 1, 2
	type visit struct{ block, next int32 }
	state := make([]uint8, len(p.Blocks))
	state[0] = open
	for stack := []visit{{}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		successors := p.Blocks[top.block].Successors
		if int(top.next) == len(successors) {
			state[top.block] = closed
			p.Order = append(p.Order, top.block)
			stack = stack[:len(stack)-1]
			continue
		}
		next := successors[top.next]
		top.next++
		switch state[next] {
		case unseen:
			state[next] = open
			stack = append(stack, visit{block: next})
		case open:
			p.Blocks[next].IsHeader = true
			p.HasLoops = true
		}
	}
	slices.Reverse(p.Order)
}
