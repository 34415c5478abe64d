// Command dxil-lsp is a language server and a command line for DirectX shader IR.
package main

import (
	"os"

	"dxil-lsp/internal/cli"
)

func main() { os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
