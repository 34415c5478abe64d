// Package lowering turns LLVM IR with llvm.dx intrinsics into DXIL text, with a map back to the source.
package lowering

import (
	"context"
	"errors"
	"strings"

	"dxil-lsp/internal/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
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

// Lower lowers an analysed module.
func Lower(context.Context, *analysis.Result, Options) (*Output, error) {
	return nil, errors.New("lowering is not built yet")
}
