package ssa

import (
	"fmt"
	"slices"

	"dxil-lsp/internal/ir"
)

// An Inliner replaces calls by the bodies of their [Value.Callee].
//
// Small functions are inlined into their callers first, and tidied there, since they mostly fold away. A large one
// is copied only once, straight into the root. That keeps a long chain of calls linear, and tells the final size
// before anything large is built.
type Inliner struct {
	Load   func(*Func)       // imports a function, and sets the Callee of its calls
	Tidy   func(*Func)       // simplifies a function after inlining
	IsHeld func(*Func) bool  // picks the functions whose calls are left to the client
	active map[*ir.Stmt]bool // the headers of the functions whose callees are being prepared
	loaded int               // instructions
}

const (
	smallFunction = 256     // the most instructions that are inlined early
	maxCallDepth  = 1 << 16 // bounds the inliner's own stack
	whyInlined    = "with every call inlined"
)

// Inline loads a function, and inlines all that it calls.
func (in *Inliner) Inline(f *Func) {
	in.prepare(f)
	inlined := f.InlineCalls(func(callee *Func) bool { return !in.IsHeld(callee) })
	if inlined {
		in.Tidy(f)
	}
}

// prepare loads a function and its callees, once each, and inlines the small ones.
func (in *Inliner) prepare(f *Func) {
	if f.inlinedSize > 0 {
		return
	}
	if in.active == nil {
		in.active = map[*ir.Stmt]bool{}
	}
	if len(in.active) > maxCallDepth {
		panic(abort{fmt.Errorf("calls are nested more than %d deep, which is the limit", maxCallDepth)})
	}
	in.Load(f)
	in.loaded += f.Size()
	checkGrowth(in.loaded, whyInlined)
	in.active[f.Header] = true
	in.dropBadCalls(f)
	for callee := range in.calleesOf(f) {
		in.prepare(callee)
	}
	delete(in.active, f.Header)
	f.InlineCalls(func(callee *Func) bool { return !in.IsHeld(callee) && callee.inlinedSize <= smallFunction })
	in.Tidy(f)
	f.inlinedSize = f.Size()
	for callee := range in.calleesOf(f) {
		f.inlinedSize += callee.inlinedSize
		checkGrowth(f.inlinedSize, whyInlined)
	}
}

func (in *Inliner) calleesOf(f *Func) func(func(*Func) bool) {
	return func(yield func(*Func) bool) {
		for v := range f.Instructions {
			if v.Callee != nil && !in.IsHeld(v.Callee) && !yield(v.Callee) {
				return
			}
		}
	}
}

func hasCallee(v *Value) bool { return v.Callee != nil }

func (in *Inliner) dropBadCalls(f *Func) {
	if !f.Has(hasCallee) {
		return
	}
	f.Rewrite(func(_ *Builder, v *Value) *Value {
		switch {
		case v.Callee == nil:
		case in.active[v.Callee.Header]:
			f.Module.refuse("recursion, and this calls @" + v.Callee.Name + " again")
		case !v.matchesCallee():
			Fail("the call does not match the definition of @%s", v.Callee.Name)
		}
		return v
	})
}

func (v *Value) matchesCallee() bool {
	matches := func(arg *Value, param *ir.Stmt) bool {
		return arg.Type == opaquePointer(v.Callee.Module.Source.TypeOf(param))
	}
	return v.Type == v.Callee.Result && slices.EqualFunc(v.Args, v.Callee.Header.Params(), matches)
}

// InlineCalls inlines the callees that isWanted picks, and those of theirs. They must have been through an [Inliner].
func (f *Func) InlineCalls(isWanted func(callee *Func) bool) (changed bool) {
	e := expansion{isWanted: isWanted}
	changed = f.Has(e.expands)
	if changed {
		f.rebuild(e.place)
	}
	f.hoistAllocas()
	return changed
}

// An expansion places the instructions of one body.
type expansion struct {
	isWanted func(callee *Func) bool
	// caller is set within a linkonce function. A reader looks for the line of the user's own code,
	// not for one in the helpers of the standard library.
	caller *ir.Stmt
}

func (e expansion) expands(v *Value) bool { return v.Callee != nil && e.isWanted(v.Callee) }

func (e expansion) place(b *Builder, v *Value) {
	if e.caller != nil && v.Op != Comment {
		v.Source = e.caller
		v.Name = ""
		b.block.Source = e.caller
	}
	if e.expands(v) {
		v.ReplaceWith(e.expand(b, v))
	} else {
		b.emit(v)
	}
}

// expand appends a copy of a call's callee, and leaves the builder in the block that follows it.
func (e expansion) expand(b *Builder, call *Value) *Value {
	m, callee := b.Module, call.Callee
	m.copied += callee.Size()
	checkGrowth(m.copied, whyInlined)
	if callee.Header.Flags&ir.LinkOnce != 0 {
		e.caller = call.Source
	}
	body := m.cloneBlocks(callee.Blocks, b.passArguments(call), everything)
	after := &Block{Source: call.Source}
	result := &Value{Op: ir.Phi, Type: call.Type, Source: call.Source}
	for _, block := range body {
		if exit := block.Terminator(); exit.Op == ir.Ret {
			result.Args = append(result.Args, exit.Args...)
			result.Targets = append(result.Targets, block)
			*exit = Value{Op: ir.Br, Type: ir.Void, Targets: []*Block{after}, Source: exit.Source}
		}
	}
	b.jump(body[0])
	b.refill(body, e.place)
	b.start(after)
	if call.Type == ir.Void || !result.isComplete() {
		return UndefOf(call.Type)
	}
	return b.emit(result)
}

// passArguments maps the callee's parameters to the call's arguments, and copies those that are passed byval.
func (b *Builder) passArguments(call *Value) map[*Value]*Value {
	arguments := make(map[*Value]*Value, call.Callee.Size())
	for i, param := range call.Callee.Params {
		arguments[param] = call.Args[i]
		if param.isByVal() {
			local, copying := b.Module.localCopy(param, call.Args[i])
			arguments[param] = b.emit(local)
			b.emit(copying)
		}
	}
	return arguments
}

func (v *Value) isByVal() bool {
	return v.Flags&ir.ByVal != 0 && v.Elem != nil && v.Type.Kind == ir.KindPointer
}

// localCopy returns a variable for a byval parameter, and the call that fills it from an argument.
func (m *Module) localCopy(param, argument *Value) (local, copying *Value) {
	local = &Value{Op: ir.Alloca, Type: param.Type, Elem: param.Elem, Name: param.Name}
	args := []*Value{local, argument, I32(m.Layout.Size(param.Elem))}
	return local, &Value{Op: ir.Call, Type: ir.Void, Text: "@llvm.memcpy", Effect: Copies, Args: args}
}

// CopyByValParams makes a function work on copies of the byval parameters that it may change, so that it can be
// given plain pointers.
func (f *Func) CopyByValParams() {
	for _, param := range f.Params {
		if !param.isByVal() || !f.Has(func(v *Value) bool { return f.Module.mayChange(v, param) }) {
			continue
		}
		local, copying := f.Module.localCopy(param, param)
		local.Source = f.Header
		copying.Source = f.Header
		f.Substitute(map[*Value]*Value{param: local})
		f.Prepend(local, copying)
	}
}

// mayChange reports whether an instruction does more with a variable than read it, or compute an address in it.
func (m *Module) mayChange(v, variable *Value) bool {
	pointsInto := func(arg *Value) bool { return arg.Type.Kind == ir.KindPointer && m.AddressOf(arg).Base == variable }
	return v.Op != ir.Load && !v.DerivesPointer() && slices.ContainsFunc(v.Args, pointsInto)
}

func (f *Func) hoistAllocas() {
	var allocas []*Value
	f.Remove(func(v *Value) bool {
		if v.Op == ir.Alloca {
			allocas = append(allocas, v)
		}
		return v.Op == ir.Alloca
	})
	f.Prepend(allocas...)
}
