package cli

import (
	"context"
	"fmt"
	"io"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/lowering"
)

func (c *command) lower() error {
	var options lowering.Options
	c.flags.Func("shader-model", "", func(text string) (err error) {
		options.Model, err = dxil.ParseModel(text)
		return err
	})
	stage := c.choice("stage", "dxil", "resources")
	in, err := c.loadOnly()
	if err != nil {
		return err
	}
	options.ResourcesOnly = *stage == "resources"
	output, err := lowering.Lower(context.Background(), in.Result, options)
	if err != nil {
		return fmt.Errorf("%s: %w", in.name, err)
	}
	for _, gap := range output.Gaps {
		if !gap.Reported {
			in.printExcerpt(c.stderr, analysis.Location{Stmt: gap.Stmt, Span: gap.Stmt.Span}, "error: not lowered: "+gap.Reason)
		}
		c.status = exitFindings
	}
	_, err = io.WriteString(c.stdout, output.Text())
	return err
}
