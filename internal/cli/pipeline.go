package cli

import (
	"slices"

	"dxil-lsp/internal/engine"
)

type pipelineCommand struct{ checkCommand }

func (c *pipelineCommand) run(p *process, operands []string) error {
	if len(operands) == 0 {
		return usageErrorf("pipeline needs the files of its stages")
	}
	r, err := p.newReader(c.input)
	if err != nil {
		return err
	}
	var outcomes []outcome[*engine.File]
	var files []*engine.File
	keep := func(f *engine.File) (*engine.File, error) { return f, nil }
	eachFile(p, r, inputsOf(operands), keep, func(o outcome[*engine.File]) {
		outcomes = append(outcomes, o)
		files = append(files, o.value)
	})
	// With a stage missing, its neighbours would be held against each other.
	findingsOf := (*engine.File).Findings
	if !slices.Contains(files, nil) {
		pipeline, err := engine.CheckPipeline(files)
		if err != nil {
			return err
		}
		p.showNotes("dxil-lsp", pipeline.Unchecked)
		findingsOf = pipeline.Findings
	}
	report, err := p.openReport(c.gate)
	if err != nil {
		return err
	}
	report.add(r.rootFindings)
	for _, o := range outcomes {
		if o.err != nil {
			report.addFile(o.path, nil, o.err)
		} else {
			report.addFile(o.path, findingsOf(o.value), nil)
		}
	}
	report.close()
	return nil
}
