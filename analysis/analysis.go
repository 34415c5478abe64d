// Package analysis finds the resources of a shader module, what each handle refers to, and what is wrong with them.
// It reads both LLVM IR with llvm.dx intrinsics and DXIL, and knows nothing of editors.
package analysis

import (
	"context"
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A Result is the analysis of one version of a module. It is immutable.
type Result struct {
	Module *ir.Module

	r        *resolver    // perhaps of an earlier version, whose edits since then cannot bear on it
	findings []Diagnostic // of the checks on r
}

// Analyze resolves and checks a module. It fails only if ctx is cancelled.
func Analyze(ctx context.Context, m *ir.Module) (*Result, error) {
	go func() { // the module checks itself on first use, which can go on beside the resolver
		defer func() { _ = recover() }() // a panic is raised again for whoever needs the result
		m.Problems()
	}()
	return analyze(ctx, m, nil)
}

func analyze(ctx context.Context, m *ir.Module, reusable map[*ir.Stmt]*plan) (*Result, error) {
	r := resolve(ctx, m, reusable)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return &Result{Module: m, r: r, findings: runChecks(r)}, nil
}

// Resources returns the binding table in record order.
func (a *Result) Resources() []*Resource { return a.r.resources }

// ResourceFor returns the resource that a creation call in LLVM IR asks for, or nil.
func (a *Result) ResourceFor(request Request) *Resource {
	if shape := a.r.shapes[request.Type]; shape != nil {
		return a.r.requests[request.key(shape.Class)]
	}
	return nil
}

// Layout returns the module's data layout.
func (a *Result) Layout() *ir.Layout { return a.r.layout }

// Roots returns the entry points and exported functions.
func (a *Result) Roots() []*ir.Function {
	if !a.r.isShader {
		return slices.DeleteFunc(slices.Clone(a.Module.Functions), func(fn *ir.Function) bool {
			return !IsEntryPoint(a.Module, fn) && !IsExported(fn)
		})
	}
	roots := make([]*ir.Function, len(a.r.roots))
	for i, fn := range a.r.roots {
		roots[i] = a.Module.FunctionOf(fn.Header)
	}
	return roots
}

// IsDXIL reports whether the module is a DXIL listing.
func (a *Result) IsDXIL() bool {
	return a.Module.Lookup("!dx.shaderModel") != nil || a.Module.Triple() == "dxil-ms-dx" ||
		len(a.r.creations) > 0 && a.r.creations[0].step().callee.intrinsic == nil
}

// CanLower reports whether the module is LLVM IR for DirectX.
func (a *Result) CanLower() bool {
	_, stage := dxil.TargetOf(a.Module)
	return !a.IsDXIL() && (a.r.isShader || stage != dxil.NoStage || strings.HasPrefix(a.Module.Triple(), "dxil"))
}
