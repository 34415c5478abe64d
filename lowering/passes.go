package lowering

import (
	"slices"

	"dxil-lsp/lowering/internal/describe"
	"dxil-lsp/lowering/internal/intrinsics"
	"dxil-lsp/lowering/internal/legalize"
	"dxil-lsp/lowering/internal/module"
	"dxil-lsp/lowering/internal/prepare"
	"dxil-lsp/lowering/internal/resources"
	"dxil-lsp/lowering/internal/validate"
)

// newPasses lists the passes in order. Some share state, so each module needs a list of its own.
func newPasses() []pass {
	var (
		memory  legalize.Memory
		shaders describe.Shaders
	)
	return []pass{
		// Afterwards each root stands alone, and its handles are SSA values.
		{name: "inline", onModule: prepare.Inline},
		{name: "statics", onModule: prepare.LocalizeStatics},
		{name: "promote", onFunction: prepare.Promote},
		{name: "split-accesses", onFunction: prepare.SplitAccesses},
		{name: "whole-words", onFunction: prepare.AccessWholeWords},
		{name: "split-integers", onFunction: prepare.SplitWideIntegers, fullOnly: true},

		// What all functions must agree on is decided before any is lowered.
		{name: "omissions", onModule: prepare.NoteOmissions},
		{name: "precision", onModule: prepare.ChoosePrecision},
		{name: "plan-memory", onModule: memory.Plan, fullOnly: true},

		// Afterwards no intrinsic is left.
		{name: "resources", onFunction: resources.Lower},
		{name: "signatures", onFunction: shaders.LowerAccesses, fullOnly: true},
		{name: "intrinsics", onFunction: intrinsics.Lower, fullOnly: true},

		// Afterwards there is nothing that LLVM 3.7 or DXIL lacks.
		{name: "scalarize", onFunction: legalize.Scalarize, fullOnly: true},
		{name: "flatten", onFunction: memory.Flatten, fullOnly: true},
		{name: "widen-integers", onFunction: legalize.WidenIntegers, fullOnly: true},
		{name: "legalize", onFunction: legalize.Instructions, fullOnly: true},
		{name: "share", onFunction: legalize.ShareCommonWork},
		{name: "materialize", onFunction: legalize.Materialize},

		// These leave the code alone.
		{name: "validate", onFunction: validate.Function, fullOnly: true},
		{name: "flags", onFunction: shaders.Collect},
		{name: "validate-module", onModule: validate.Module, needsNoCode: true},
		{name: "metadata", onModule: shaders.Describe, needsNoCode: true},
	}
}

// A pass works either on each function in turn, or on the whole module.
type pass struct {
	name        string
	onFunction  func(*module.Function)
	onModule    func(*module.Module)
	fullOnly    bool // it does not run for [Options.ResourcesOnly]
	needsNoCode bool // it can run after the functions are printed and released
}

func (p pass) isOnModule() bool { return p.onModule != nil }

// PassNames lists the values of [Options.PrintAfter], in the order in which the passes run.
func PassNames() (names []string) {
	for _, p := range newPasses() {
		names = append(names, p.name)
	}
	return names
}

// choosePasses returns the passes that the options ask for.
func choosePasses(options Options) []pass {
	passes := newPasses()
	if options.PrintAfter != "" {
		passes = passes[:slices.Index(PassNames(), options.PrintAfter)+1]
	}
	return slices.DeleteFunc(passes, func(p pass) bool { return p.fullOnly && options.ResourcesOnly })
}

// run runs passes in order. Each function goes through a whole stretch of function passes before the next one
// starts, so that a last pass that prints can release it, and only one is ever in memory in its long, scalar form.
func run(m *module.Module, passes []pass) {
	for len(passes) > 0 {
		if passes[0].isOnModule() {
			passes[0].onModule(m)
			passes = passes[1:]
			continue
		}
		length := slices.IndexFunc(passes, pass.isOnModule)
		if length < 0 {
			length = len(passes)
		}
		for _, f := range m.Functions {
			for _, p := range passes[:length] {
				p.onFunction(f)
			}
		}
		passes = passes[length:]
	}
}
