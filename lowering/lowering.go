// Package lowering turns LLVM IR with llvm.dx intrinsics into DXIL text, with a map back to the source.
package lowering

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// Options choose what is made.
type Options struct {
	Model         dxil.Model // zero for the module's own
	ResourcesOnly bool       // lower resource operations, and leave the rest as close to the source as possible
}

// An Output is a lowered module.
type Output struct {
	Model dxil.Model
	Lines []Line
	Gaps  []Gap
}

// A Line is one line of output.
type Line struct {
	Text   string
	Source *ir.Stmt // what it was made from, or nil
	InBody bool     // it is an instruction or a label
}

// A Gap is a statement that was not lowered. The output has a comment in its place.
type Gap struct {
	Stmt     *ir.Stmt
	Reason   string
	Reported bool // a diagnostic of the source says the same
}

// Text returns the output as a file.
func (o *Output) Text() string {
	var text strings.Builder
	for _, line := range o.Lines {
		text.WriteString(line.Text)
		text.WriteByte('\n')
	}
	return text.String()
}

// ModelFor returns the shader model that a module is lowered for.
func ModelFor(m *ir.Module, chosen dxil.Model) dxil.Model {
	if stated, _ := dxil.TargetOf(m); chosen == 0 && stated != 0 {
		return stated
	} else if chosen == 0 {
		return dxil.DefaultModel
	}
	return chosen
}

// A lowerer holds what the passes share.
type lowerer struct {
	Options
	analysis *analysis.Result
	source   *ir.Module
	module   *ssa.Module
	layout   *ir.Layout
	stage    dxil.Stage
	native16 bool // half and i16 are 16 bits wide, and not merely of minimum precision

	constructors []*ir.Function
	functions    []*function
	records      map[*analysis.Resource]*record
	table        []*record
	types        map[*ir.Type]*ir.Type // the bodies of the named types that lowering makes
	intrinsics   map[string]string
	errors       []analysis.Diagnostic
	caveats      []string         // for the header
	flags        dxil.ShaderFlags // those that cannot be read off the finished code
}

// A function is a root of the output, with everything that it calls inlined.
type function struct {
	*ssa.Func
	stage dxil.Stage // NoStage unless it is an entry point
}

// Lower lowers an analysed module. Faults in it become gaps; an error means that nothing could be made.
func Lower(ctx context.Context, result *analysis.Result, options Options) (*Output, error) {
	l, err := newLowerer(result, options)
	if err != nil {
		return nil, err
	}
	if err := l.inlineRoots(ctx); err != nil {
		return nil, err
	}
	l.native16 = l.Model >= dxil.SM62 && l.wantsNative16()
	passes := []func(){l.each(l.lowerResources), l.numberRecords}
	if !l.ResourcesOnly {
		passes = append(passes, l.each(l.lowerIntrinsics), l.each(l.scalarize), l.flattenMemory, l.each(l.legalizeIntegers), l.each(l.legalize))
	}
	for _, pass := range append(passes, l.each(l.finish)) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		pass()
	}
	return l.print(), nil
}

func newLowerer(result *analysis.Result, options Options) (*lowerer, error) {
	if result.IsDXIL() {
		return nil, errors.New("this is DXIL already")
	} else if !result.CanLower() {
		return nil, errors.New("this is not a DirectX module: it has no dxil triple and calls no llvm.dx intrinsic")
	}
	l := &lowerer{
		Options: options, analysis: result, source: result.Module, layout: result.Layout(),
		records: map[*analysis.Resource]*record{}, types: map[*ir.Type]*ir.Type{}, intrinsics: map[string]string{},
	}
	l.Model, l.constructors = ModelFor(l.source, options.Model), analysis.Constructors(l.source)
	if _, l.stage = dxil.TargetOf(l.source); l.stage.Profile() == "lib" {
		l.stage = dxil.Library
	}
	if l.stage == dxil.Library && l.Model < dxil.SM63 {
		return nil, fmt.Errorf("a library needs shader model %s or later, not %s", dxil.SM63, l.Model)
	}
	l.module = &ssa.Module{Source: l.source, Layout: l.layout, Remarks: map[*ir.Stmt]string{}, Broken: map[*ir.Stmt]bool{}, EffectOf: l.effectOf}
	l.errors = slices.DeleteFunc(result.Diagnostics(), func(d analysis.Diagnostic) bool { return d.Severity != analysis.Error })
	for _, d := range l.errors {
		if !isFoundAgain(d) {
			l.module.Remarks[d.Stmt] = d.Message
		}
	}
	for _, problem := range l.source.Problems() { // all of them, though diagnostics stop at a limit
		l.module.Remarks[problem.Stmt] = problem.Message
		l.module.Broken[problem.Stmt] = l.module.Broken[problem.Stmt] || problem.Code == ir.TypeMismatch || problem.Code == ir.UndefinedName
	}
	return l, nil
}

// isFoundAgain reports whether lowering meets a fault by itself, and in just the calling contexts that have it.
func isFoundAgain(d analysis.Diagnostic) bool {
	return slices.Contains([]string{"ambiguous-handle", "uninitialized-handle", "shader-model"}, d.Code)
}

func (l *lowerer) each(pass func(*ssa.Func)) func() {
	return func() {
		for _, f := range l.functions {
			pass(f.Func)
		}
	}
}

func (l *lowerer) scalarize(f *ssa.Func) {
	l.inferPointees(f)
	f.Scalarize()
	f.Simplify()
}

func (l *lowerer) finish(f *ssa.Func) {
	f.RemoveDeadCode()
	f.ShareCommonWork()
	f.Materialize()
	f.RemoveDeadCode()
}

// intrinsicOf returns the name of the intrinsic that v calls, without "llvm." and overload suffixes, or "".
func (l *lowerer) intrinsicOf(v *ssa.Value) string {
	if !v.Is(ir.Call) {
		return ""
	}
	return l.intrinsicNamed(v.Text)
}

func (l *lowerer) intrinsicNamed(function string) string {
	name, known := l.intrinsics[function]
	if !known {
		name = dxil.IntrinsicName(function)
		if in := dxil.IntrinsicOf(function); in != nil {
			name = in.Name
		}
		l.intrinsics[function] = name
	}
	return name
}
