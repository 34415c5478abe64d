package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/engine"
	"dxil-lsp/internal/printable"
	"dxil-lsp/internal/source"
)

const (
	stdinPath = "-"
	stdinName = "<stdin>"
)

// nameOf returns what output calls the file at a path.
func nameOf(path string) string {
	if path == stdinPath {
		return stdinName
	}
	return path
}

// inputFlags are the flags that say how to read shaders.
type inputFlags struct {
	triple     string
	pdbFolders []string
	sourceMap  map[string]string
	rootPath   string
	rootMacro  string
}

func (f *inputFlags) declare(flags *pflag.FlagSet) {
	flags.StringVar(&f.triple, "triple", "", "read every module as if its target were `TRIPLE`")
	flags.StringArrayVar(&f.pdbFolders, "pdb", nil, "look for separate debug info in `DIR`; may be repeated")
	flags.Func("source-map", "`FROM=TO`: find HLSL compiled in folder FROM in TO; may be repeated", f.mapFolder)
}

func (f *inputFlags) mapFolder(text string) error {
	from, to, isPair := strings.Cut(text, "=")
	if !isPair || from == "" || !isFolder(to) {
		return errors.New("it must be FROM=TO, where TO is a folder on this machine")
	}
	if f.sourceMap == nil {
		f.sourceMap = map[string]string{}
	}
	f.sourceMap[from] = to
	return nil
}

func (f *inputFlags) declareRoot(flags *pflag.FlagSet) {
	flags.StringVar(&f.rootPath, "root-signature", "", "use the root signature in `FILE`, and not an embedded one")
	f.declareMacro(flags)
}

func (f *inputFlags) declareMacro(flags *pflag.FlagSet) {
	flags.StringVar(&f.rootMacro, "rootsig-define", "", "read the macro `NAME`, if the file defines several")
}

// A reader loads and analyses files, from any number of goroutines.
type reader struct {
	stdin   io.Reader
	loader  *source.Loader
	options engine.Options
	// rootFindings are the faults of the root signature that was given.
	rootFindings []engine.Finding
}

func (p *process) newReader(flags inputFlags) (*reader, error) {
	for _, folder := range flags.pdbFolders {
		if !isFolder(folder) {
			return nil, usageErrorf("--pdb: %s is not a folder", folder)
		}
	}
	r := &reader{
		stdin:   p.stdin,
		loader:  &source.Loader{PDBFolders: flags.pdbFolders, Beside: true},
		options: engine.Options{Triple: flags.triple, SourceMap: flags.sourceMap},
	}
	if flags.rootPath == "" && flags.rootMacro != "" {
		return nil, usageErrorf("--rootsig-define needs the file that defines it, in --root-signature")
	}
	if flags.rootPath != "" {
		root, err := p.readRoot(flags.rootPath, flags.rootMacro)
		if err != nil {
			return nil, err
		}
		r.options.Root = root.Signature
		r.rootFindings = root.Findings
	}
	return r, nil
}

func (p *process) readRoot(path, macro string) (*engine.Root, error) {
	in := p.stdin
	if path != stdinPath {
		file, err := os.Open(path)
		if err != nil {
			return nil, inFile(path, err)
		}
		defer file.Close()
		in = file
	}
	root, err := engine.ReadRoot(nameOf(path), in, macro)
	return root, inFile(path, err)
}

func (r *reader) load(path string) (*source.File, error) {
	if path == stdinPath {
		return r.loader.Load(r.stdin, 0, "")
	}
	return r.loader.Open(path)
}

func (r *reader) analyze(path string, loaded *source.File) (*engine.File, error) {
	return engine.Analyze(context.Background(), nameOf(path), loaded, r.options)
}

func (r *reader) read(path string) (*engine.File, error) {
	loaded, err := r.load(path)
	if err != nil {
		return nil, err
	}
	return r.analyze(path, loaded)
}

// readAlone reads a file while the collector is paused.
func (r *reader) readAlone(path string) (*engine.File, error) {
	go dxil.LoadTables()
	loaded, err := r.load(path)
	if err != nil {
		return nil, err
	}
	limitHeap(len(loaded.Text))
	return r.analyze(path, loaded)
}

// readOnly reads the one operand of a command, and shows its errors on standard error.
func (p *process) readOnly(command string, flags inputFlags, operands []string) (*engine.File, error) {
	path, err := onlyOperand(command, operands)
	if err != nil {
		return nil, err
	}
	r, err := p.newReader(flags)
	if err != nil {
		return nil, err
	}
	restore := pauseCollector(sizeOf(path))
	defer restore()
	file, err := r.readAlone(path)
	if err != nil {
		return nil, inFile(path, err)
	}
	p.showNotes(file.Name, file.Source.Notes)
	p.showErrors(file.Findings())
	return file, nil
}

// showErrors is for commands whose answer is something else, but may be wrong if the input is.
func (p *process) showErrors(findings []engine.Finding) {
	for _, f := range findings {
		if f.Severity == analysis.Error {
			printFinding(p.stderr, f)
			p.raise(exitFindings)
		}
	}
}

func (p *process) showNotes(subject string, notes []string) {
	for _, note := range notes {
		fmt.Fprintf(p.stderr, "%s: note: %s\n", printable.Text(subject), printable.Text(note))
	}
}

// inFile returns an error that starts with the name of the file that it is about, or nil.
func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", nameOf(path), withoutPath(err))
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() && path != stdinPath
}

// sizeOf returns a file's size, or 0 if that cannot be told. Loading the file will then say why.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil || path == stdinPath {
		return 0
	}
	return info.Size()
}
