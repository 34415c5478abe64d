// Package module is the DXIL module under construction, which all passes share: its target, functions, resource
// records, types and metadata, and what has to be said about it. It also emits and reads calls of DXIL operations.
package module

import (
	"context"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/layout"
	"dxil-lsp/internal/ssa"
)

// Options are those of package lowering.
type Options struct {
	Model         dxil.Model
	KeepAll       bool
	ResourcesOnly bool
	PrintAfter    string
}

// A Module is a source module on its way to DXIL.
type Module struct {
	*ssa.Module
	Target
	Report
	Options  Options
	Analysis *analysis.Result
	Buffers  *layout.Types

	Native16  bool // half and i16 are 16 bits wide, and not merely of minimum precision
	Functions []*Function
	Records   []*Record // in the order of their IDs within each class

	Named  []NamedMetadata
	Tuples []*ssa.Tuple // those that Named leads to, each after its operands

	records    map[*analysis.Resource]*Record
	nextID     [dxil.ClassCount]uint32
	creations  []Creation
	bodies     map[*ir.Type]*ir.Type // of the named types that lowering makes
	opTypes    map[opTypeKey]*ir.Type
	intrinsics intrinsics
	handles    *Handles
	signatures map[string][]*ir.Type // of each callee: its result, then its parameters
}

// A Function is a root of the output, with everything that it calls inlined.
type Function struct {
	*ssa.Func
	Module *Module
	Entry  dxil.Entry // its Stage is NoStage unless the function is an entry point
}

// IsEntry reports whether the function is a shader, and not an export.
func (f *Function) IsEntry() bool { return f.Entry.Stage != dxil.NoStage }

// New returns a module with no functions yet. Its passes stop when ctx is cancelled.
func New(ctx context.Context, result *analysis.Result, options Options) (*Module, error) {
	source, diagnostics := result.Module, result.Diagnostics()
	if options.KeepAll {
		kept, err := result.KeepingAll(ctx)
		if err != nil {
			return nil, err
		}
		result = kept
	}
	m := &Module{
		Target:     TargetFor(source, options.Model),
		Options:    options,
		Analysis:   result,
		Buffers:    layout.NewTypes(source, result.Layout()),
		records:    map[*analysis.Resource]*Record{},
		bodies:     map[*ir.Type]*ir.Type{},
		opTypes:    map[opTypeKey]*ir.Type{},
		intrinsics: intrinsics{},
		signatures: map[string][]*ir.Type{},
	}
	m.Module = ssa.NewModule(ctx, source, result.Layout(), dialect{m.intrinsics})
	m.Notes = m.assumptions
	m.adoptFaults(diagnostics)
	m.makeRecords()
	return m, nil
}

// IsLibrary reports whether the module is for a linker.
func (m *Module) IsLibrary() bool { return m.Stage == dxil.Library }

// IsPartlyLowered reports whether the output is meant to be still LLVM IR in part.
func (m *Module) IsPartlyLowered() bool { return m.Options.ResourcesOnly || m.Options.PrintAfter != "" }

// EntryPoints returns the functions that are shaders.
func (m *Module) EntryPoints() (entries []*Function) {
	for _, f := range m.Functions {
		if f.IsEntry() {
			entries = append(entries, f)
		}
	}
	return entries
}

// HasFlag reports whether !llvm.module.flags sets a flag such as "dx.nativelowprec".
func (m *Module) HasFlag(name string) bool {
	for _, flag := range m.Source.Node("!llvm.module.flags") {
		fields := m.Source.Tuple(&flag)
		if len(fields) != 3 {
			continue
		}
		key, value := &fields[1], &fields[2]
		if n, _ := value.Int(); key.StringText() == name && n != 0 {
			return true
		}
	}
	return false
}

// A dialect tells package ssa what is particular to DirectX and to Clang's HLSL.
type dialect struct{ intrinsics intrinsics }

func (d dialect) EffectOf(callee string) ssa.Effect { return d.intrinsics.named(callee).effect }
func (dialect) IsOpaque(t *ir.Type) bool            { return t == dxil.Handle }
func (dialect) Refusal(construct string) string     { return "DXIL has no " + construct }

// IsPadding knows the bytes that Clang adds after a vector of three, where the data layout leaves no room for a
// fourth lane: <{ <3 x float>, [4 x i8] }>.
func (dialect) IsPadding(fields []*ir.Type, index int) bool {
	isBytes := fields[index].Kind == ir.KindArray && fields[index].Elem == ir.I8
	return isBytes && index > 0 && fields[index-1].Innermost().Lanes() == 3
}
