package cli

import (
	"github.com/spf13/pflag"

	"dxil-lsp/internal/engine"
)

type checkCommand struct {
	gate  gateFlags
	input inputFlags
}

func (c *checkCommand) declare(flags *pflag.FlagSet) {
	c.gate.declare(flags)
	c.input.declareRoot(flags)
	c.input.declare(flags)
}

func (c *checkCommand) run(p *process, operands []string) error {
	if len(operands) == 0 {
		return usageErrorf("check needs a file or a folder")
	}
	r, err := p.newReader(c.input)
	if err != nil {
		return err
	}
	report, err := p.openReport(c.gate)
	if err != nil {
		return err
	}
	report.add(r.rootFindings)
	findingsOf := func(f *engine.File) ([]engine.Finding, error) { return f.Findings(), nil }
	eachFile(p, r, inputsOf(operands), findingsOf, func(o outcome[[]engine.Finding]) {
		report.addFile(o.path, o.value, o.err)
	})
	report.close()
	return nil
}
