package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/lowering"
)

type lowerCommand struct {
	options lowering.Options
	stage   string
}

func (c *lowerCommand) declare(flags *pflag.FlagSet) {
	flags.Func("shader-model", "lower for shader model `6.N`, and not for the module's own", func(text string) (err error) {
		c.options.Model, err = dxil.ParseModel(text)
		return err
	})
	enumVar(flags, &c.stage, "stage", "lower everything, or only resource operations", "dxil", "resources")
}

func (c *lowerCommand) run(p *process, operands []string) error {
	in, err := p.loadOnly("lower", operands)
	if err != nil {
		return err
	}
	c.options.ResourcesOnly = c.stage == "resources"
	output, err := lowering.Lower(context.Background(), in.Result, c.options)
	if err != nil {
		return fmt.Errorf("%s: %w", in.name, err)
	}
	for _, gap := range output.Gaps {
		if !gap.Reported {
			at := analysis.Location{Stmt: gap.Stmt, Span: gap.Stmt.Span}
			in.printExcerpt(p.stderr, at, "error: not lowered: "+gap.Reason)
		}
		p.raise(exitFindings)
	}
	_, err = io.WriteString(p.stdout, output.Text())
	return err
}
