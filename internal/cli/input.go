package cli

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/source"
)

// An input is an analysed file.
type input struct {
	name string
	*analysis.Result
	diagnostics []analysis.Diagnostic
}

func (in *input) hasErrors() bool {
	return slices.ContainsFunc(in.diagnostics, func(d analysis.Diagnostic) bool { return d.Severity == analysis.Error })
}

// heapPerByte is about how much memory a byte of source takes, once parsed and analysed.
const heapPerByte = 9

func (p *process) load(path string) (*input, error) {
	// Nearly all that parsing allocates stays live, so collecting meanwhile would only mark it again and again.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	text, err := p.read(path)
	if err != nil {
		return nil, err
	}
	if path == "-" {
		path = "<stdin>"
	}
	if err := source.Check(text); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	debug.SetMemoryLimit(256<<20 + 2*heapPerByte*int64(len(text)))
	result, err := analysis.Analyze(context.Background(), ir.Parse(text))
	if err != nil {
		return nil, err
	}
	in := &input{name: path, Result: result, diagnostics: result.Diagnostics()}
	if in.hasErrors() {
		p.raise(exitFindings)
	}
	return in, nil
}

func (p *process) read(path string) (string, error) {
	if path == "-" {
		return source.Read(p.stdin, 0)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	} else if info.Size() > ir.MaxSize {
		return "", fmt.Errorf("%s: %w", path, source.ErrTooLarge)
	}
	prepareHeap(heapPerByte * int(info.Size()))
	return source.Read(file, info.Size())
}

// loadOnly loads the one operand of a command, and shows its errors on standard error.
func (p *process) loadOnly(command string, operands []string) (*input, error) {
	path, err := onlyOperand(command, operands)
	if err != nil {
		return nil, err
	}
	in, err := p.load(path)
	if err != nil {
		return nil, err
	}
	for _, d := range in.diagnostics {
		if d.Severity == analysis.Error {
			in.printDiagnostic(p.stderr, d)
		}
	}
	return in, nil
}

// filesUnder returns the .ll files of a folder, or the path itself if it is not one.
func filesUnder(root string) (paths []string, err error) {
	if info, _ := os.Stat(root); root == "-" || info == nil || !info.IsDir() { // loading it will say what is wrong
		return []string{root}, nil
	}
	// The separator makes WalkDir follow a root that is a symbolic link.
	err = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.EqualFold(filepath.Ext(path), ".ll") {
			paths = append(paths, path)
		}
		return err
	})
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%s: the folder holds no .ll file", root)
	}
	return paths, err
}
