package cli

import (
	"github.com/spf13/pflag"

	"dxil-lsp/internal/engine"
)

type resourcesCommand struct {
	format  format
	members bool
	uses    *engine.Query
	input   inputFlags
}

func (c *resourcesCommand) declare(flags *pflag.FlagSet) {
	c.format.declare(flags)
	flags.BoolVar(&c.members, "members", false, "give each buffer's layout, and which members are used")
	flags.Func("uses", "keep only the resources at a `REGISTER|NAME`, such as t10, t10,space1 or Albedo", c.setUses)
	c.input.declareRoot(flags)
	c.input.declare(flags)
}

func (c *resourcesCommand) setUses(text string) (err error) {
	c.uses, err = engine.ParseQuery(text)
	return err
}

// A fileTables is what resources takes from one file.
type fileTables struct {
	tables   []engine.Table
	findings []engine.Finding
}

func (c *resourcesCommand) run(p *process, operands []string) error {
	if len(operands) == 0 {
		return usageErrorf("resources needs a file or a folder")
	}
	r, err := p.newReader(c.input)
	if err != nil {
		return err
	}
	p.showErrors(r.rootFindings)
	printer := c.newPrinter(p, len(operands) > 1 || isFolder(operands[0]))
	matches := 0
	var unreadable []engine.Finding
	eachFile(p, r, inputsOf(operands), c.extract, func(o outcome[fileTables]) {
		if o.err != nil {
			p.fail(inFile(o.path, o.err))
			unreadable = append(unreadable, engine.Unreadable(nameOf(o.path), o.err))
		}
		p.showErrors(o.value.findings)
		for _, t := range o.value.tables {
			matches += len(t.Resources)
			printer.print(t)
		}
	})
	printer.close(unreadable)
	if c.uses == nil || matches > 0 {
		return nil
	}
	if err := c.uses.Misspelling(); err != nil {
		return usageErrorf("--uses: %w", err)
	}
	p.flush()
	p.showNotes("dxil-lsp", []string{"no shader has a resource at or named " + c.uses.String()})
	return nil
}

func (c *resourcesCommand) extract(file *engine.File) (fileTables, error) {
	extracted := fileTables{findings: file.Findings()}
	for _, u := range file.Units {
		extracted.tables = append(extracted.tables, u.Table(engine.TableOptions{Members: c.members, Only: c.uses}))
	}
	return extracted, nil
}

func (c *resourcesCommand) newPrinter(p *process, manyFiles bool) tablePrinter {
	switch {
	case c.format == formatJSON:
		return newJSONTables(p.stdout)
	case c.uses != nil:
		return &usesTable{w: p.stdout}
	default:
		return &textTables{w: p.stdout, manyFiles: manyFiles}
	}
}
