// Package prepare makes one self-contained function of each entry point and export, in which handles are SSA values
// and every access reaches one variable, or only resources.
package prepare

import (
	"slices"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/intrinsics"
	"dxil-lsp/lowering/internal/module"
)

// An inliner imports each function once for each context in which the analysis has seen it.
type inliner struct {
	*module.Module
	ssa.Inliner
	constructors []*ir.Function
	roots        map[*ssa.Func]*module.Function
	instances    map[instance]*ssa.Func
	instanceOf   map[*ssa.Func]instance
	isLoaded     map[*ir.Function]bool
	hints        hints
}

// An instance is one copy of a source function.
type instance struct {
	source  *ir.Function
	context analysis.Context
	// isInitializer marks a function that a root calls before it starts. It stays a call until [LocalizeStatics]
	// knows which of the variables that it sets are of any use to that root.
	isInitializer bool
}

// Inline imports the roots, and inlines all calls except those of initializers.
func Inline(m *module.Module) {
	in := &inliner{
		Module:       m,
		constructors: analysis.Constructors(m.Source),
		roots:        map[*ssa.Func]*module.Function{},
		instances:    map[instance]*ssa.Func{},
		instanceOf:   map[*ssa.Func]instance{},
		isLoaded:     map[*ir.Function]bool{},
		hints:        hints{Module: m, made: map[hintKey]*ssa.Tuple{}},
	}
	in.Load = in.load
	in.Tidy = func(f *ssa.Func) { tidy(m, f) }
	in.IsHeld = func(f *ssa.Func) bool { return in.instanceOf[f].isInitializer }
	in.findRoots()
	watchRemovals(m)
	isInlined := map[*ssa.Func]bool{}
	for _, f := range m.Functions {
		in.Inline(f.Func)
		for _, call := range initializerCalls(f) {
			if !isInlined[call.Callee] {
				isInlined[call.Callee] = true
				in.Inline(call.Callee)
			}
		}
	}
	noteUnreachedFunctions(m, in.isLoaded)
}

func (in *inliner) findRoots() {
	isRoot := map[*ir.Function]bool{}
	for _, source := range in.Analysis.Roots() {
		isRoot[source] = true
	}
	for _, source := range in.Source.Functions {
		isExport := in.IsLibrary() && analysis.IsExported(source) && !slices.Contains(in.constructors, source)
		if source.Header.Op != ir.Define || !isRoot[source] && !isExport && !in.Options.KeepAll {
			continue
		}
		entry, _ := dxil.EntryOf(in.Source, source)
		f := &module.Function{Func: in.Declare(source), Module: in.Module, Entry: entry}
		in.instanceOf[f.Func] = instance{source: source, context: in.Analysis.ContextOf(source)}
		in.roots[f.Func] = f
		in.Functions = append(in.Functions, f)
	}
}

func (in *inliner) funcOf(key instance) *ssa.Func {
	if in.instances[key] == nil {
		f := in.Declare(key.source)
		in.instances[key] = f
		in.instanceOf[f] = key
	}
	return in.instances[key]
}

func (in *inliner) load(f *ssa.Func) {
	self := in.instanceOf[f]
	in.isLoaded[self.source] = true
	f.Import()
	f.Rewrite(func(b *ssa.Builder, v *ssa.Value) *ssa.Value {
		return in.adopt(facts{module.Builder{Builder: b, Module: in.Module}, self.context}, v)
	})
	if root := in.roots[f]; root != nil && !slices.Contains(in.constructors, self.source) {
		in.holdInitializers(root)
	}
	if in.Options.KeepAll {
		f.KeepResults(func(v *ssa.Value) bool { return isOperation(in.CallOf(v)) })
	}
}

// adopt returns what stands for a freshly imported instruction.
func (in *inliner) adopt(f facts, v *ssa.Value) *ssa.Value {
	if replacement := f.apply(v); replacement != v {
		return replacement
	}
	if !v.Is(ir.Call) {
		in.hints.carryOver(v)
		return unpackBits(f.Builder, v)
	}
	if v.Text == module.CreateHandle {
		ssa.Fail("the name %s is reserved", v.Text)
	}
	if source := in.Source.Function(v.Text); source != nil && source.Header.Op == ir.Define {
		v.Callee = in.funcOf(instance{source: source, context: f.context.Callee(v.Source)})
		return v
	}
	return canonicalize(in.CallOf(v))
}

// canonicalize removes the intrinsics that only inform an optimiser, and spells an atomic as LLVM's instruction.
func canonicalize(call module.Call) *ssa.Value {
	v := call.Value
	if intrinsics.HasExpansion(call.IntrinsicName) && call.Intrinsic == nil {
		v.Effect = ssa.Pure
	}
	switch call.Role {
	case dxil.Hints:
		return nil
	case dxil.PassesThrough:
		if value := call.Operand("value"); value != nil && value.Type == v.Type {
			return value
		}
	case dxil.Interlocks:
		call.NeedOperands(len(call.Params))
		pointer, value := call.Operand("pointer"), call.Operand("value")
		if pointer.Type.Kind != ir.KindPointer || v.Type != value.Type && v.Type != ir.Void {
			ssa.Fail("the call needs a pointer and a value")
		}
		v.Op = ir.AtomicRMW
		v.Text = call.IntrinsicName[len("dx.interlocked."):]
		v.Type = value.Type
		v.Args = []*ssa.Value{pointer, value}
	}
	return v
}

// holdInitializers makes a root call every constructor, and keeps those calls from being inlined for now. Where
// several roots start by calling a function, that is taken for an initializer too.
func (in *inliner) holdInitializers(f *module.Function) {
	isCalled := map[*ir.Function]bool{}
	isFirst := len(in.roots) > 1
	for v := range f.Instructions {
		if v.Callee != nil {
			source := in.instanceOf[v.Callee].source
			takesNothing := v.Type == ir.Void && len(v.Args) == 0
			if takesNothing && (isFirst || slices.Contains(in.constructors, source)) {
				key := in.instanceOf[v.Callee]
				key.isInitializer = true
				v.Callee = in.funcOf(key)
				isCalled[source] = true
			}
		}
		isFirst = isFirst && v.Op == ir.Br && !v.IsConditionalBranch()
	}
	for _, source := range slices.Backward(in.constructors) {
		if !isCalled[source] && source.Header.Op == ir.Define {
			callee := in.funcOf(instance{source, in.Analysis.ContextOf(source), true})
			f.Prepend(&ssa.Value{Op: ir.Call, Type: ir.Void, Text: source.Name(), Callee: callee, Source: f.Header})
		}
	}
}

// initializerCalls returns the calls that [Inline] has left.
func initializerCalls(f *module.Function) (calls []*ssa.Value) {
	for v := range f.Instructions {
		if v.Callee != nil {
			calls = append(calls, v)
		}
	}
	return calls
}
