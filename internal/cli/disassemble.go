package cli

import (
	"errors"
	"io"

	"github.com/spf13/pflag"

	"dxil-lsp/internal/source"
)

type disassembleCommand struct{ input inputFlags }

func (c *disassembleCommand) declare(flags *pflag.FlagSet) { c.input.declare(flags) }

var errAlreadyText = errors.New("there is nothing to disassemble: this is no container, PDB, bitcode or -Fh header")

func (c *disassembleCommand) run(p *process, operands []string) error {
	path, err := onlyOperand("disassemble", operands)
	if err != nil {
		return err
	}
	r, err := p.newReader(c.input)
	if err != nil {
		return err
	}
	// Unless it is asked to look for a PDB, this prints what dxc -dumpbin does, which knows of none.
	r.loader.Beside = len(c.input.pdbFolders) > 0
	file, err := r.load(path)
	if err != nil {
		return inFile(path, err)
	}
	if file.Kind == source.Text {
		return inFile(path, errAlreadyText)
	}
	p.showNotes(nameOf(path), file.Notes)
	_, err = io.WriteString(p.stdout, file.Text)
	return err
}
