package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/engine"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
	"dxil-lsp/lowering"
)

type lowerCommand struct {
	options lowering.Options
	stage   string
	input   inputFlags
}

func (c *lowerCommand) declare(flags *pflag.FlagSet) {
	flags.Func("shader-model", "lower for shader model `6.N`, and not for the module's own", c.setModel)
	enumVar(flags, &c.stage, "stage", "lower everything, or only resource operations", "dxil", "resources")
	flags.BoolVar(&c.options.KeepAll, "keep-all", false, "keep every function and every unused result")
	flags.Func("print-after", "print the IR as `PASS` leaves it: "+passList(), c.setLastPass)
	c.input.declare(flags)
}

func (c *lowerCommand) setModel(text string) (err error) {
	c.options.Model, err = dxil.ParseModel(text)
	return err
}

func passList() string { return strings.Join(lowering.PassNames(), ", ") }

func (c *lowerCommand) setLastPass(name string) error {
	if !slices.Contains(lowering.PassNames(), name) {
		return fmt.Errorf("the passes are %s", passList())
	}
	c.options.PrintAfter = name
	return nil
}

func (c *lowerCommand) run(p *process, operands []string) error {
	file, err := p.readOnly("lower", c.input, operands)
	if err != nil {
		return err
	}
	restore := setGCPercent(lowerGCPercent)
	defer restore()
	c.options.ResourcesOnly = c.stage == "resources"
	if len(file.Units) == 1 {
		return inFile(file.Name, c.lower(p, file.Units[0]))
	}
	for _, u := range file.Units {
		// This is split-file's separator, so the output divides as the input does.
		fmt.Fprintf(p.stdout, ";--- %s\n", printable.Text(u.Title()))
		if err := c.lower(p, u); err != nil {
			p.showNotes(fmt.Sprintf("%s:%d", file.Name, u.Part.Line+1), []string{"not lowered: " + err.Error()})
			p.raise(exitFindings)
		}
	}
	return nil
}

func (c *lowerCommand) lower(p *process, u *engine.Unit) error {
	output, err := lowering.Lower(context.Background(), u.Result, c.options)
	if err != nil {
		return err
	}
	showError := func(s *ir.Stmt, message string) {
		printWithHLSL(p.stderr, u.Locate(analysis.Location{Stmt: s, Span: s.Span}), "error: "+printable.Text(message))
	}
	for _, gap := range output.Gaps {
		if !gap.Reported {
			showError(gap.Stmt, "not lowered: "+gap.Reason)
		}
	}
	for _, e := range output.Errors {
		if !e.Reported {
			showError(e.Stmt, e.Message)
		}
	}
	if !output.OK() {
		p.raise(exitFindings)
	}
	noteRootSignatureErrors(p.stdout, u)
	return output.Write(p.stdout)
}

// noteRootSignatureErrors starts the header with the errors that lowering, which leaves the signature out, cannot know.
func noteRootSignatureErrors(w io.Writer, u *engine.Unit) {
	for _, d := range u.Diagnostics() {
		isAboutRoot := d.Code == engine.CodeInvalidRoot || d.Code == engine.CodeRootMismatch
		if isAboutRoot && d.Severity == analysis.Error {
			fmt.Fprintf(w, "; Root signature error, line %d: %s\n", u.LineOf(d.Stmt), printable.Text(d.Message))
		}
	}
}
