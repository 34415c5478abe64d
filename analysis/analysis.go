// Package analysis finds the resources of a shader module, what each handle refers to, and what is wrong with them.
// It reads both LLVM IR with llvm.dx intrinsics and DXIL, and knows nothing of editors.
package analysis

import (
	"context"
	"slices"
	"strings"

	"dxil-lsp/analysis/internal/check"
	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resolve"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A Result is the analysis of one version of a module. It is immutable, and safe for concurrent use.
type Result struct {
	Module *ir.Module

	resolved *resolve.Result
	report   *check.Report
	members  memberCache
}

// AnalyzeText parses and analyses the text of one module. Faults in it become diagnostics.
func AnalyzeText(ctx context.Context, text string) (*Result, error) {
	return Analyze(ctx, ir.Parse(text))
}

// Analyze resolves and checks a module. It fails only if ctx is cancelled.
func Analyze(ctx context.Context, m *ir.Module) (*Result, error) {
	resolved, err := resolve.Resolve(ctx, m)
	if err != nil {
		return nil, err
	}
	return &Result{Module: m, resolved: resolved, report: check.Run(resolved.Facts)}, nil
}

// Update analyses the module that the changes have made of a.Module. It redoes only what depends on them.
func (a *Result) Update(ctx context.Context, m *ir.Module, changes []ir.Change) (*Result, error) {
	resolved, err := a.resolved.Update(ctx, m, changes)
	if err != nil {
		return nil, err
	}
	if resolved.IsFresh {
		return &Result{Module: m, resolved: resolved, report: check.Run(resolved.Facts)}, nil
	}
	return &Result{Module: m, resolved: resolved, report: a.report.Update(resolved.Facts, changes)}, nil
}

// KeepingAll analyses the same module as if nothing were ever removed from it, as in a test of one LLVM pass:
// every function that no other calls is a root, and unused implicit resources get registers.
func (a *Result) KeepingAll(ctx context.Context) (*Result, error) {
	resolved, err := a.resolved.KeepingAll(ctx)
	if err != nil {
		return nil, err
	}
	return &Result{Module: a.Module, resolved: resolved, report: check.Run(resolved.Facts)}, nil
}

// Layout returns the module's data layout.
func (a *Result) Layout() *ir.Layout { return a.resolved.Layout }

// IsDXIL reports whether the module is a DXIL listing. Half-lowered IR, which still calls llvm.dx intrinsics, is not.
func (a *Result) IsDXIL() bool {
	m := a.Module
	isUnlowered := func(fn *ir.Function) bool { return a.resolved.Plans.Of(fn.Header).IsUnlowered }
	if slices.ContainsFunc(m.Functions, isUnlowered) {
		return false
	}
	for range a.resolved.HandlesBy(dxil.Role.Creates) {
		return true
	}
	return m.Lookup("!dx.shaderModel") != nil || m.Triple() == "dxil-ms-dx"
}

// CanLower reports whether the module is LLVM IR for DirectX.
func (a *Result) CanLower() bool {
	targetsDirectX := a.resolved.Stage != dxil.NoStage || strings.HasPrefix(a.Module.Triple(), "dxil")
	return (targetsDirectX || a.resolved.IsShader) && !a.IsDXIL()
}

// Roots returns the entry points, and the exported functions that no other calls.
func (a *Result) Roots() (roots []*ir.Function) {
	if !a.resolved.IsShader {
		return slices.DeleteFunc(slices.Clone(a.Module.Functions), func(fn *ir.Function) bool {
			_, isEntry := dxil.EntryOf(a.Module, fn)
			return !isEntry && !fact.IsExported(fn.Header) && !a.resolved.KeepsAll
		})
	}
	for _, root := range a.resolved.Roots {
		roots = append(roots, a.Module.FunctionOf(root.Plan.Header))
	}
	return roots
}

// Constructors returns the functions of @llvm.global_ctors, in the order in which they run.
func Constructors(m *ir.Module) []*ir.Function { return resolve.Constructors(m) }

// IsExported reports whether other modules may call a function.
func IsExported(fn *ir.Function) bool { return fact.IsExported(fn.Header) }
