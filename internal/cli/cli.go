// Package cli is the command line of dxil-lsp.
package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"dxil-lsp/internal/printable"
)

// Version is the release of dxil-lsp.
const Version = "0.1.0"

const (
	exitOK       = 0
	exitFindings = 1
	exitTrouble  = 2
)

// A command is one thing that the program does. Its fields hold the values of its flags.
type command interface {
	declare(flags *pflag.FlagSet)
	run(p *process, operands []string) error
}

// A listedCommand is a command as the help shows it.
type listedCommand struct {
	name, operands, summary string
	command
}

const defaultCommand = "serve"

func commands() []listedCommand {
	return []listedCommand{
		{"check", "PATH...", "report faults", &checkCommand{}},
		{"resources", "PATH...", "print binding tables, or find who uses a register", &resourcesCommand{}},
		{"handles", "FILE", "print what each handle and access resolves to", &handlesCommand{}},
		{"pipeline", "FILE...", "check the stages of one pipeline against each other", &pipelineCommand{}},
		{"diff", "OLD NEW", "say what an engine must change between two files or folders", &diffCommand{}},
		{"root-signature", "PATH...", "print a root signature as text, or derive one", &rootSignatureCommand{}},
		{"disassemble", "FILE", "print a container or PDB as dxc -dumpbin does", &disassembleCommand{}},
		{"lower", "FILE", "print the module as DXIL", &lowerCommand{}},
		{"serve", "", "serve LSP on standard input and output (the default)", &serveCommand{}},
	}
}

// A process is one run of the program.
type process struct {
	stdin      io.Reader
	stdout     *bufio.Writer
	unbuffered io.Writer // standard output, for a conversation
	stderr     io.Writer
	statusLine *statusLine
	status     int
}

// Run runs the program and returns its exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	line := newStatusLine(stderr)
	p := &process{
		stdin:      stdin,
		stdout:     bufio.NewWriterSize(wipingWriter{stdout, line}, 64<<10),
		unbuffered: stdout,
		stderr:     wipingWriter{stderr, line},
		statusLine: line,
	}
	err := p.dispatch(args)
	err = errors.Join(err, p.stdout.Flush())
	if err != nil {
		p.fail(err)
	}
	return p.status
}

func (p *process) dispatch(args []string) error {
	name := defaultCommand
	isNamed := len(args) > 0 && !strings.HasPrefix(args[0], "-")
	if isNamed {
		name, args = args[0], args[1:]
	}
	if name == "help" {
		return p.help(args)
	}
	c, err := commandNamed(name)
	if err != nil {
		return err
	}
	operands, err := parseFlags(c.flags(), args)
	switch {
	case errors.Is(err, pflag.ErrHelp) && isNamed:
		return p.help([]string{name})
	case errors.Is(err, pflag.ErrHelp):
		return p.help(nil)
	case err != nil:
		return usageError{err}
	}
	return c.run(p, operands)
}

func commandNamed(name string) (listedCommand, error) {
	all := commands()
	i := slices.IndexFunc(all, func(c listedCommand) bool { return c.name == name })
	if i < 0 {
		return listedCommand{}, usageErrorf("unknown command %q", name)
	}
	return all[i], nil
}

// flush shows the output so far. The buffer keeps any error for the last flush, in Run, to report.
func (p *process) flush() { _ = p.stdout.Flush() }

// raise makes the exit status at least the given one.
func (p *process) raise(status int) { p.status = max(p.status, status) }

// fail reports something that kept the program from doing its job.
func (p *process) fail(err error) {
	p.raise(exitTrouble)
	fmt.Fprintln(p.stderr, "dxil-lsp:", printable.Text(err.Error()))
	if errors.As(err, &usageError{}) {
		fmt.Fprintln(p.stderr, "Run 'dxil-lsp --help' for usage.")
	}
}

// A usageError is a fault of the command line, and not of a file.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }
