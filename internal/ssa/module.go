package ssa

import (
	"context"
	"iter"

	"dxil-lsp/internal/cfg"
	"dxil-lsp/internal/ir"
)

// A Module is what the functions that are imported from one source module share.
type Module struct {
	Source *ir.Module
	Layout *ir.Layout
	// Broken holds the statements that cannot be imported, with the reason.
	Broken map[*ir.Stmt]string
	// OnRemoval, if set, is told of each call that is removed because nothing uses its result.
	OnRemoval func(call *Value)

	ctx     context.Context
	target  Target
	globals map[string]*Value
	steps   uint // counts work, for a look at ctx now and then
	copied  int  // the instructions made by inlining and unrolling
	split   int  // the parts into which vectors and aggregates have been split
	depth   int  // of the type being split
}

// A Target answers what LLVM IR alone does not say.
type Target interface {
	// EffectOf classifies a function by its name.
	EffectOf(callee string) Effect
	// IsOpaque reports whether a struct type is a scalar to the target, which must never be split.
	IsOpaque(t *ir.Type) bool
	// IsPadding reports whether a field of a struct holds nothing.
	IsPadding(fields []*ir.Type, index int) bool
	// Refusal words the failure to import a construct that this form does not have, such as "indirect calls".
	Refusal(construct string) string
}

// NewModule returns a module with nothing imported yet. Its passes stop when ctx is cancelled: see [Run].
func NewModule(ctx context.Context, source *ir.Module, layout *ir.Layout, target Target) *Module {
	return &Module{
		Source: source, Layout: layout, Broken: map[*ir.Stmt]string{},
		ctx: ctx, target: target, globals: map[string]*Value{},
	}
}

// A Func is a function with a body.
type Func struct {
	Module *Module
	Name   string
	Result *ir.Type
	Params []*Value
	Blocks []*Block // in the order of the source; the first is the entry. None until [Func.Import]
	Header *ir.Stmt

	rpo         []*Block  // in reverse postorder
	dominators  *cfg.Tree // over positions in rpo; nil until it is needed
	inlinedSize int       // its instructions once every call is inlined; 0 until the inliner has been through it
}

// A Block is a list of instructions whose last is a terminator.
type Block struct {
	Name   string
	Source *ir.Stmt
	Values []*Value
	Preds  []*Block // one for each edge; valid after [Func.CleanCFG]

	order  int    // its position in reverse postorder
	number int32  // see [Func.NameValues]
	heir   *Block // the block that has taken over its terminator, until CleanCFG has told the phis
}

// Terminator returns the block's last instruction.
func (b *Block) Terminator() *Value { return b.Values[len(b.Values)-1] }

// Successors returns the blocks to which b branches, one for each edge.
func (b *Block) Successors() []*Block { return b.Terminator().Targets }

// Instructions yields every instruction of f.
func (f *Func) Instructions(yield func(*Value) bool) { f.instructionsOf(f.Blocks)(yield) }

// InOrder yields every instruction of f, each after those that dominate it.
func (f *Func) InOrder(yield func(*Value) bool) { f.instructionsOf(f.rpo)(yield) }

func (f *Func) instructionsOf(blocks []*Block) iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for _, block := range blocks {
			for _, v := range block.Values {
				f.Module.Poll()
				if !yield(v) {
					return
				}
			}
		}
	}
}

// Has reports whether some instruction satisfies is.
func (f *Func) Has(is func(*Value) bool) bool {
	for v := range f.Instructions {
		if is(v) {
			return true
		}
	}
	return false
}

// Size returns the number of instructions.
func (f *Func) Size() int { return sizeOf(f.Blocks) }

func sizeOf(blocks []*Block) (size int) {
	for _, block := range blocks {
		size += len(block.Values)
	}
	return size
}

// Prepend puts instructions at the start of the function.
func (f *Func) Prepend(values ...*Value) {
	if entry := f.Blocks[0]; len(values) > 0 {
		entry.Values = append(values[:len(values):len(values)], entry.Values...)
	}
}

// Release gives up the body, and keeps the signature.
func (f *Func) Release() { f.Blocks, f.rpo, f.dominators = nil, nil, nil }

// Globals returns the globals that f mentions, in order of first use.
func (f *Func) Globals() (globals []*Value) {
	seen := map[*Value]bool{}
	var visit func(user *Value)
	visit = func(user *Value) {
		for _, arg := range user.Args {
			switch {
			case arg.Kind == Composite || arg.Kind == Expression:
				visit(arg)
			case arg.Kind == Global && !seen[arg]:
				seen[arg] = true
				globals = append(globals, arg)
				visit(arg)
			}
		}
	}
	for v := range f.Instructions {
		visit(v)
	}
	return globals
}
