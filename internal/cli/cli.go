// Package cli is the command line of dxil-lsp.
package cli

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"dxil-lsp/analysis"
)

// Version is the release of dxil-lsp.
const Version = "0.1.0"

const usage = `dxil-lsp finds the resource behind every handle in DirectX shader IR (LLVM IR and DXIL listings).

Usage:
  dxil-lsp [serve] [--stdio] [--log-file PATH]            serve LSP on standard input and output
  dxil-lsp check     [--format text|json|sarif] PATH...   report faults; a folder stands for its .ll files
  dxil-lsp resources [--format text|json] FILE            print the binding table
  dxil-lsp handles   [--format text|json] FILE            print what each handle and access resolves to
  dxil-lsp lower     [--shader-model 6.N] [--stage dxil|resources] FILE
                                                          print the module as DXIL
  dxil-lsp --version | --help

A FILE of - is standard input.
Exit status: 0; 1 if the input has errors; 2 for wrong usage or an unreadable file.
`

const (
	exitOK       = 0
	exitFindings = 1
	exitTrouble  = 2
)

// A command is one run of the program.
type command struct {
	flags  *flag.FlagSet
	args   []string
	stdin  io.Reader
	stdout io.Writer
	stderr io.Writer
	status int
}

// A usageError is a fault of the command line, and not of a file.
type usageError struct{ error }

// Run runs the program and returns its exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	name := "serve"
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		name, args = args[0], args[1:]
	}
	buffered := bufio.NewWriterSize(stdout, 64<<10)
	c := &command{flags: flag.NewFlagSet(name, flag.ContinueOnError), args: args, stdin: stdin, stdout: buffered, stderr: stderr}
	c.flags.SetOutput(io.Discard)
	var err error
	switch name {
	case "serve":
		c.stdout = stdout
		err = c.serve()
	case "check":
		err = c.check()
	case "resources":
		err = c.resources()
	case "handles":
		err = c.handles()
	case "lower":
		err = c.lower()
	case "help":
		err = flag.ErrHelp
	default:
		err = usageError{fmt.Errorf("unknown command %q", name)}
	}
	if errors.Is(err, flag.ErrHelp) {
		_, err = buffered.WriteString(usage)
	}
	if err = errors.Join(err, buffered.Flush()); err != nil {
		c.fail(err)
	}
	return c.status
}

func (c *command) fail(err error) {
	c.status = exitTrouble
	fmt.Fprintln(c.stderr, "dxil-lsp:", analysis.Printable(err.Error()))
	if errors.As(err, &usageError{}) {
		fmt.Fprintln(c.stderr, "Run 'dxil-lsp --help' for usage.")
	}
}

// parseArgs returns the operands. Flags may stand before or after them.
func (c *command) parseArgs() (operands []string, err error) {
	for args := c.args; len(args) > 0; {
		if err := c.flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			return nil, usageError{err}
		}
		rest := c.flags.Args()
		if parsed := len(args) - len(rest); len(rest) == 0 || parsed > 0 && args[parsed-1] == "--" {
			return append(operands, rest...), nil
		}
		operands, args = append(operands, rest[0]), rest[1:]
	}
	return operands, nil
}

// choice defines a flag that takes one of some words, the first by default.
func (c *command) choice(name string, words ...string) *string {
	chosen := words[0]
	c.flags.Func(name, "", func(word string) error {
		if chosen = word; !slices.Contains(words, word) {
			return fmt.Errorf("it must be %s", strings.Join(words, " or "))
		}
		return nil
	})
	return &chosen
}
