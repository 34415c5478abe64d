package ssa

import (
	"errors"
	"fmt"
	"slices"

	"dxil-lsp/internal/ir"
)

// MaxInstructions bounds the growth of a module through inlining, unrolling and splitting.
const MaxInstructions = 4_000_000

// ErrTooLarge is the refusal to grow past [MaxInstructions].
var ErrTooLarge = fmt.Errorf("with every call inlined, the module would have more than %d instructions, which is the limit", MaxInstructions)

// An Inliner replaces every call of a function with a body by that body. Callees are finished first, and once.
type Inliner struct {
	Tidy     func(*Func) error // runs on each function once its calls are inlined
	finished map[*Func]bool    // false while its callees are being finished
}

// maxInlineDepth bounds the inliner's own stack.
const maxInlineDepth = 4096

// Inline finishes a function.
func (in *Inliner) Inline(f *Func) error { return in.inline(f, 0) }

func (in *Inliner) inline(f *Func, depth int) error {
	if in.finished == nil {
		in.finished = map[*Func]bool{}
	}
	if depth > maxInlineDepth {
		return errors.New("calls are nested too deeply to inline")
	}
	in.finished[f] = false
	for v := range f.Instructions {
		callee := f.calleeOf(v)
		if _, started := in.finished[callee]; callee != nil && !started {
			if err := in.inline(callee, depth+1); err != nil {
				return err
			}
		}
		for i := 0; in.finished[callee] && i < len(callee.Blocks); i++ {
			f.Module.size += len(callee.Blocks[i].Values)
		}
		if f.Module.size > MaxInstructions {
			return ErrTooLarge
		}
	}
	in.expandCalls(f)
	in.finished[f] = true
	return in.Tidy(f)
}

func (f *Func) calleeOf(v *Value) *Func {
	if v.Op != ir.Call {
		return nil
	}
	return f.Module.Func(v.Text)
}

func (in *Inliner) expandCalls(f *Func) {
	f.rebuild(func(b *Builder, v *Value) {
		if callee := f.calleeOf(v); callee == nil {
			b.emit(v)
		} else if !b.Attempt(func() { v.ReplaceWith(b.expand(v, callee, in.finished[callee])) }) {
			v.ReplaceWith(UndefOf(v.Type))
		}
	})
	f.hoistAllocas()
}

// expand appends a copy of callee, and leaves the builder in the block that follows it.
func (b *Builder) expand(call *Value, callee *Func, isFinished bool) *Value {
	if !isFinished {
		Fail("DXIL has no recursion, and this calls @%s again", callee.Name)
	}
	matches := func(arg, param *Value) bool { return arg.Type == param.Type }
	if !slices.EqualFunc(call.Args, callee.Params, matches) || call.Type != opaquePointers(callee.Result) {
		Fail("the call does not match the definition of @%s", callee.Name)
	}
	copies := map[*Value]*Value{}
	for i, param := range callee.Params {
		if copies[param] = call.Args[i]; param.Flags&ir.ByVal != 0 && param.Elem != nil && param.Type.Kind == ir.KindPointer {
			copies[param] = b.emit(&Value{Op: ir.Alloca, Type: param.Type, Elem: param.Elem, Name: param.Name})
			b.emit(&Value{
				Op: ir.Call, Type: ir.Void, Text: "@llvm.memcpy", Args: []*Value{copies[param], call.Args[i], I32(b.Module.Layout.Size(param.Elem))},
			})
		}
	}
	body := cloneBlocks(callee.Blocks, copies)
	after, result := &Block{Source: call.Source}, &Value{Op: ir.Phi, Type: call.Type}
	for _, block := range body {
		// A reader looks for the line of the user's own code, not for one in the helpers of the standard library.
		for i := 0; callee.Header.Flags&ir.LinkOnce != 0 && i < len(block.Values); i++ {
			if v := block.Values[i]; v.Op != Comment {
				block.Source, v.Source, v.Name = call.Source, call.Source, ""
			}
		}
		if last := block.Terminator(); last.Op == ir.Ret {
			result.Args, result.Targets = append(result.Args, last.Args...), append(result.Targets, block)
			last.Op, last.Args, last.Targets = ir.Br, nil, []*Block{after}
		}
	}
	b.emit(&Value{Op: ir.Br, Type: ir.Void, Targets: []*Block{body[0]}})
	b.block, b.Blocks = after, append(append(b.Blocks, body...), after)
	if call.Type == ir.Void || len(result.Args) != len(result.Targets) {
		return UndefOf(call.Type)
	}
	return b.emit(result)
}

// cloneBlocks copies blocks. Operands are mapped through copies, which gains the new instructions.
func cloneBlocks(blocks []*Block, copies map[*Value]*Value) []*Block {
	clones, cloneOf := make([]*Block, len(blocks)), map[*Block]*Block{}
	for i, block := range blocks {
		clones[i] = &Block{Name: block.Name, Source: block.Source}
		cloneOf[block] = clones[i]
		for _, v := range block.Values {
			copies[v] = new(*v)
			clones[i].Values = append(clones[i].Values, copies[v])
		}
	}
	for _, clone := range clones {
		for _, v := range clone.Values {
			v.Args, v.Targets = mapOperands(v.Args, copies), slices.Clone(v.Targets)
			for i, target := range v.Targets {
				if cloneOf[target] != nil {
					v.Targets[i] = cloneOf[target]
				}
			}
		}
	}
	return clones
}

func mapOperands(args []*Value, copies map[*Value]*Value) []*Value {
	args = slices.Clone(args)
	for i, arg := range args {
		if copied := copies[arg]; copied != nil {
			args[i] = copied
		} else if arg.Kind == Composite {
			args[i] = &Value{Kind: Composite, Type: arg.Type, Name: arg.Name, Args: mapOperands(arg.Args, copies)}
		}
	}
	return args
}

func (f *Func) hoistAllocas() {
	var allocas []*Value
	for _, block := range f.Blocks {
		block.Values = slices.DeleteFunc(block.Values, func(v *Value) bool {
			if v.Op == ir.Alloca {
				allocas = append(allocas, v)
			}
			return v.Op == ir.Alloca
		})
	}
	f.Prepend(allocas...)
}

// Prepend puts instructions at the start of the function.
func (f *Func) Prepend(values ...*Value) {
	f.Blocks[0].Values = slices.Concat(values, f.Blocks[0].Values)
}

// Substitute replaces values in this function only, which matters for globals.
func (f *Func) Substitute(replacements map[*Value]*Value) {
	for v := range f.Instructions {
		v.Args = mapOperands(v.Args, replacements)
	}
}
