package cli

import (
	"fmt"
	"text/tabwriter"
)

const (
	helpHead = `dxil-lsp finds the resource behind every handle in DirectX shader IR (LLVM IR and DXIL).
It reads .ll files, compiled containers, PDBs and -Fh headers. A PATH may be a folder of them.

Usage:`
	helpFoot = `
Run 'dxil-lsp COMMAND --help' for a command's flags. A FILE of - is standard input.
Exit status: 0; 1 if the input has errors, or diff finds a change; 2 for wrong usage or an unreadable file.`
	helpWidth = 110
)

// help describes the command that the first topic names, or else the whole program.
func (p *process) help(topics []string) error {
	if len(topics) > 0 {
		if c, err := commandNamed(topics[0]); err == nil {
			fmt.Fprintf(p.stdout, "dxil-lsp %s: %s\n\n", c.name, c.summary)
			fmt.Fprintf(p.stdout, "Usage:\n  dxil-lsp %s [flags] %s\n\n", c.name, c.operands)
			fmt.Fprintf(p.stdout, "Flags:\n%s", c.flags().FlagUsagesWrapped(helpWidth))
			return nil
		}
	}
	page := tabwriter.NewWriter(p.stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintln(page, helpHead)
	for _, c := range commands() {
		fmt.Fprintf(page, "  dxil-lsp %s %s\t%s\n", c.name, c.operands, c.summary)
	}
	fmt.Fprintln(page, "  dxil-lsp --version\tprint the version")
	fmt.Fprintln(page, helpFoot)
	return page.Flush()
}
