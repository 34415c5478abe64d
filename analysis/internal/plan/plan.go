// Package plan cuts each function down to the program slice that can bear on handles.
//
//	%i = add i32 %base, 1                               ; in the slice: it is an index
//	%h = call ... @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 %i, ptr null)
//	%f = fmul float %x, %y                              ; not in the slice
package plan

import (
	"slices"
	"sort"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A Plan is the slice of one function, with names resolved to positions. It is immutable.
// The resolver runs plans and never sees the rest, which in a real shader is most of it.
type Plan struct {
	Steps []*Step // the parameters, then instructions in source order
	*Outline
}

// An Outline is all of a plan that retyping an integer leaves alone.
type Outline struct {
	Header   *ir.Stmt
	Blocks   []Block
	Order    []int32    // the blocks reachable from the entry, in reverse postorder
	Allocas  []int32    // steps
	Handles  []int32    // the steps whose results are handles
	Globals  []string   // that it mentions, sorted
	Callees  []*ir.Stmt // the headers of the functions that it calls, each once
	Calls    int        // of functions with a body
	IsShader bool
	HasLoops bool
	// IsUnlowered is set if it calls an llvm.dx intrinsic, and isSliceUnlowered if a step does.
	IsUnlowered, isSliceUnlowered bool

	operands []int32 // of all steps; see [Step.operands]
	literals []int32 // beside operands: the value of each smallOperand
	identity []int32 // identity[i] is i: the backing of every list of one block
	missing  map[string]bool
	users    func() userLists
}

// A Step is a parameter or an instruction of the slice.
type Step struct {
	Stmt   *ir.Stmt
	Type   *ir.Type
	Callee *Callee // nil unless it is a call
	Block  int32
	// Copied from Stmt, since on a large module the resolver's time goes to cache misses.
	ArgCount int32
	Op       ir.Op

	isPatched bool  // Outline.literals is out of date for it
	operands  int32 // where in Outline.operands those of Stmt.Args start
}

// Call reads a step that is a call by the tables.
func (s *Step) Call() dxil.Call { return s.Callee.Call(s.Stmt) }

// Role returns what the step's callee does. Any other step Computes.
func (s *Step) Role() dxil.Role {
	if s.Callee == nil {
		return dxil.Computes
	}
	return s.Callee.Role
}

// A Block is the steps from Start up to End.
type Block struct {
	Start, End int32
	Successors []int32
	IsHeader   bool // a loop comes back to it
}

// An operand is the position of the step that defines it, or one of these.
const (
	literalOperand = -1
	ignoredOperand = -2 // a value outside the slice
	smallOperand   = -3 // an integer literal of up to 32 bits
	firstBlock     = -4 // and so on downwards
)

func (p *Outline) operand(s *Step, position int) int32 {
	if position >= int(s.ArgCount) {
		return ignoredOperand
	}
	return p.operands[int(s.operands)+position]
}

// Definition returns the step that defines the operand at a position of Args, if it is in the slice.
func (p *Outline) Definition(s *Step, position int) (int32, bool) {
	operand := p.operand(s, position)
	return operand, operand >= 0
}

// IsLiteral reports whether an operand is a constant or a global.
func (p *Outline) IsLiteral(s *Step, position int) bool {
	operand := p.operand(s, position)
	return operand == literalOperand || operand == smallOperand
}

// SmallLiteral returns an integer literal of up to 32 bits, without touching the statement.
func (p *Outline) SmallLiteral(s *Step, position int) (int64, bool) {
	if s.isPatched || p.operand(s, position) != smallOperand {
		return 0, false
	}
	return int64(p.literals[int(s.operands)+position]), true
}

// BlockOperand returns the block that an operand names, or a negative number.
func (p *Outline) BlockOperand(s *Step, position int) int32 {
	return firstBlock - p.operand(s, position)
}

// OnlyBlock returns a list of one block. It allocates nothing, and appending to it copies it.
func (p *Outline) OnlyBlock(b int32) []int32 { return p.identity[b : b+1 : b+1] }

// StepOf returns the position of a statement's step, or -1.
func (p *Plan) StepOf(s *ir.Stmt) int32 {
	i := sort.Search(len(p.Steps), func(i int) bool { return ir.Compare(p.Steps[i].Stmt, s) >= 0 })
	for ; i < len(p.Steps) && ir.Compare(p.Steps[i].Stmt, s) == 0; i++ { // parameters share one order
		if p.Steps[i].Stmt == s {
			return int32(i)
		}
	}
	return -1
}

// userLists holds the users of step i in users[start[i]:start[i+1]].
type userLists struct{ start, users []int32 }

// Users returns the steps that have a step as an operand.
func (p *Outline) Users(definition int32) []int32 {
	lists := p.users()
	return lists.users[lists.start[definition]:lists.start[definition+1]]
}

func (p *Outline) findUsers(steps []Step) userLists {
	start := make([]int32, len(steps)+1)
	for _, operand := range p.operands {
		if operand >= 0 {
			start[operand+1]++
		}
	}
	for i := range steps {
		start[i+1] += start[i]
	}
	users, next := make([]int32, start[len(steps)]), slices.Clone(start)
	for user := range steps {
		for position := range int(steps[user].ArgCount) {
			if definition, ok := p.Definition(&steps[user], position); ok {
				users[next[definition]] = int32(user)
				next[definition]++
			}
		}
	}
	return userLists{start, users}
}

// Refers reports whether a value of type t is a handle or a pointer.
func Refers(t *ir.Type) bool { return t.Kind == ir.KindPointer || dxil.IsHandle(t) }

// Dimensions is the result type of getDimensions.
var Dimensions = ir.NamedType("%dx.types.Dimensions")
