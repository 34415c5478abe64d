package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"dxil-lsp/internal/engine"
	"dxil-lsp/internal/printable"
	"dxil-lsp/internal/rootsig"
	"dxil-lsp/internal/source"
)

type rootSignatureCommand struct {
	derive bool
	macro  string
	input  inputFlags
}

func (c *rootSignatureCommand) declare(flags *pflag.FlagSet) {
	flags.BoolVar(&c.derive, "derive", false, "write a root signature that fits all the given shaders and folders")
	flags.StringVar(&c.macro, "define", "", "print it as a #define of `NAME`, in quoted lines")
	c.input.declareMacro(flags)
	c.input.declare(flags)
}

func (c *rootSignatureCommand) run(p *process, operands []string) error {
	if len(operands) == 0 {
		return usageErrorf("root-signature needs a file or a folder")
	}
	if c.derive {
		return c.deriveFrom(p, operands)
	}
	inputs := inputsOf(operands)
	found := 0
	for _, in := range inputs {
		root, err := c.rootOf(p, in)
		hasNone := errors.Is(err, engine.ErrNoRoot) || errors.Is(err, source.ErrNoShader)
		if in.folder != "" && (hasNone || in.isPDB) {
			continue
		}
		found++
		if err != nil {
			p.fail(err)
			continue
		}
		p.showErrors(root.Findings)
		if root.Signature == nil {
			continue
		}
		if len(inputs) > 1 {
			fmt.Fprintln(p.stdout, "//", printable.Text(nameOf(in.path)))
		}
		c.print(p, root.Signature)
	}
	if found == 0 {
		return errors.New("none of these shaders embeds a root signature")
	}
	return nil
}

func (c *rootSignatureCommand) rootOf(p *process, in input) (*engine.Root, error) {
	if in.err != nil {
		return nil, inFile(in.path, in.err)
	}
	return p.readRoot(in.path, c.input.rootMacro)
}

func (c *rootSignatureCommand) print(p *process, signature *rootsig.Signature) {
	if c.macro == "" {
		fmt.Fprintln(p.stdout, signature)
	} else {
		fmt.Fprintf(p.stdout, "%s", signature.Define(c.macro))
	}
}

func needsOf(file *engine.File) (*rootsig.Needs, error) {
	shader, err := file.OnlyShader()
	if err != nil {
		return nil, err
	}
	return shader.Needs(), nil
}

func (c *rootSignatureCommand) deriveFrom(p *process, operands []string) error {
	r, err := p.newReader(c.input)
	if err != nil {
		return err
	}
	var needs rootsig.Needs
	eachFile(p, r, inputsOf(operands), needsOf, func(o outcome[*rootsig.Needs]) {
		if o.err != nil {
			p.fail(inFile(o.path, o.err))
		} else {
			needs.Add(o.value)
		}
	})
	if p.status == exitTrouble {
		return errors.New("no root signature was derived, since it might not fit what could not be read")
	}
	signature := needs.Derive()
	for _, problem := range signature.Check() {
		fmt.Fprintln(p.stderr, "dxil-lsp: no valid root signature fits these shaders:", problem.Message)
		p.raise(exitFindings)
	}
	c.print(p, signature)
	return nil
}
