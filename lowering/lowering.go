// Package lowering turns LLVM IR with llvm.dx intrinsics into DXIL text, with a map back to the source.
//
// If [Output.OK] holds after a lowering with the zero [Options], or with only a model, the text is valid DXIL that
// computes what the source computes. Otherwise its header says why not. The passes are listed in passes.go.
package lowering

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/asm"
	"dxil-lsp/lowering/internal/legalize"
	"dxil-lsp/lowering/internal/module"
)

// Options choose what is made. The last three ask for a view of the code, which need not be a whole shader.
type Options struct {
	Model         dxil.Model // zero for the module's own
	KeepAll       bool       // keep every function, and every operation whose result is unused
	ResourcesOnly bool       // lower resource operations, and leave the rest as close to the source as possible
	PrintAfter    string     // one of [PassNames]: stop after that pass, and print the IR as it stands
}

// An Output is a lowered module.
type Output struct {
	Model  dxil.Model
	Lines  []Line
	Gaps   []Gap
	Errors []Error
}

// A Line is one line of output. Text has no line break. Source is the statement that it was made from, or nil.
// InBody is set for an instruction or a label.
type Line = asm.Line

// A Gap is a statement that was not lowered. The output has a comment in its place.
type Gap struct {
	Stmt     *ir.Stmt
	Reason   string
	Reported bool // the analysis has an error at the same statement
}

// An Error is a rule of DXIL that the output breaks, even where it is lowered. The header lists it.
type Error struct {
	Stmt     *ir.Stmt
	Message  string
	Reported bool // it is one of the analysis's diagnostics
}

// OK reports whether the output has neither gaps nor errors.
func (o *Output) OK() bool { return len(o.Gaps) == 0 && len(o.Errors) == 0 }

// Text returns the output as a file.
func (o *Output) Text() string {
	size := 0
	for _, line := range o.Lines {
		size += len(line.Text) + len("\n")
	}
	var text strings.Builder
	text.Grow(size)
	_ = o.Write(&text) // a Builder never fails
	return text.String()
}

// Write writes what Text returns, without holding it all in memory.
func (o *Output) Write(w io.Writer) error {
	const bufferSize = 64 << 10
	buffer := bufio.NewWriterSize(w, bufferSize)
	for _, line := range o.Lines {
		_, _ = buffer.WriteString(line.Text) // Flush reports the first failure
		_ = buffer.WriteByte('\n')
	}
	return buffer.Flush()
}

// ModelFor returns the shader model that a module is lowered for. chosen is [Options.Model].
func ModelFor(m *ir.Module, chosen dxil.Model) dxil.Model { return module.TargetFor(m, chosen).Model }

// Lower lowers an analysed module. Faults in it become gaps and errors of the output. Lower itself fails only if
// nothing can be made: the module is not for DirectX, it grows past a limit, or ctx is cancelled.
func Lower(ctx context.Context, result *analysis.Result, options Options) (*Output, error) {
	if options.PrintAfter != "" && !slices.Contains(PassNames(), options.PrintAfter) {
		names := strings.Join(PassNames(), ", ")
		return nil, fmt.Errorf("no pass is named %q; the passes are %s", options.PrintAfter, names)
	}
	return lowerWith(ctx, result, options, choosePasses(options))
}

func lowerWith(ctx context.Context, result *analysis.Result, options Options, passes []pass) (*Output, error) {
	switch {
	case result.CanLower():
	case result.IsDXIL():
		return nil, errors.New("this is DXIL already")
	default:
		return nil, errors.New("this is not a DirectX module: it has no dxil triple and calls no llvm.dx intrinsic")
	}
	m, err := module.New(ctx, result, module.Options(options))
	if err != nil {
		return nil, err
	}
	var output *Output
	err = ssa.Run(func() {
		printer := asm.NewPrinter(m)
		run(m, withPrinting(passes, printer))
		output = outputOf(m, printer.Lines())
	})
	return output, err
}

// withPrinting adds a pass that prints each function as soon as nothing more will change it.
func withPrinting(passes []pass, printer *asm.Printer) []pass {
	printing := pass{onFunction: func(f *module.Function) {
		if f.Module.Options.PrintAfter != "" {
			legalize.Materialize(f)
		}
		legalize.Finish(f)
		printer.Add(f)
		f.Release()
	}}
	position := len(passes)
	for position > 0 && passes[position-1].needsNoCode {
		position--
	}
	return slices.Insert(passes, position, printing)
}

func outputOf(m *module.Module, lines []Line) *Output {
	output := &Output{Model: m.Model, Lines: lines}
	for _, gap := range m.Gaps {
		output.Gaps = append(output.Gaps, Gap{gap.Stmt, gap.Message, gap.IsReported})
	}
	for _, fault := range m.Errors {
		output.Errors = append(output.Errors, Error{fault.Stmt, fault.Message, fault.IsReported})
	}
	return output
}
