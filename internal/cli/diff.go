package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"dxil-lsp/internal/engine"
	"dxil-lsp/internal/printable"
)

type diffCommand struct {
	format format
	input  inputFlags
}

func (c *diffCommand) declare(flags *pflag.FlagSet) {
	c.format.declare(flags)
	c.input.declare(flags)
}

type diffReport struct {
	Changes    []engine.Change  `json:"changes"`
	Unreadable []engine.Finding `json:"diagnostics,omitempty"`
}

// A filePair is one shader in two builds. A side's path is empty if that build lacks it.
type filePair struct {
	name          string
	before, after input
}

func (c *diffCommand) run(p *process, operands []string) error {
	if len(operands) != 2 {
		return usageErrorf("diff takes two files or two folders, but %d were given", len(operands))
	}
	pairs, err := pairsOf(operands[0], operands[1])
	if err != nil {
		return err
	}
	r, err := p.newReader(c.input)
	if err != nil {
		return err
	}
	report := diffReport{Changes: []engine.Change{}}
	meter := newProgress(p, len(pairs))
	size := func(pair filePair) int64 { return pair.before.size + pair.after.size }
	inOrder(pairs, size, r.compare, func(found diffReport) {
		report.Changes = append(report.Changes, found.Changes...)
		report.Unreadable = append(report.Unreadable, found.Unreadable...)
		meter.advance()
	})
	meter.finish()
	c.print(p, report)
	return nil
}

func (c *diffCommand) print(p *process, report diffReport) {
	for _, f := range report.Unreadable {
		p.fail(fmt.Errorf("%s: %s", f.File, f.Message))
	}
	if len(report.Changes) > 0 {
		p.raise(exitFindings)
	}
	if c.format == formatJSON {
		printJSON(p.stdout, report)
		return
	}
	for _, change := range report.Changes {
		fmt.Fprintln(p.stdout, printable.Text(change.File+": "+change.String()))
	}
}

func (r *reader) compare(pair filePair) (report diffReport) {
	shaderAt := func(in input) *engine.Shader {
		if in.path == "" {
			return nil
		}
		o := outcomeOf(in, r.read, (*engine.File).OnlyShader)
		if o.err != nil && !o.isPassedOver() {
			report.Unreadable = append(report.Unreadable, engine.Unreadable(nameOf(in.path), o.err))
		}
		return o.value
	}
	before, after := shaderAt(pair.before), shaderAt(pair.after)
	if len(report.Unreadable) > 0 {
		return report
	}
	report.Changes = engine.Diff(before, after)
	for i := range report.Changes {
		report.Changes[i].File = pair.name
	}
	return report
}

func pairsOf(before, after string) ([]filePair, error) {
	if isFolder(before) != isFolder(after) {
		file := before
		if isFolder(before) {
			file = after
		}
		return nil, usageErrorf("diff takes two files or two folders, but %s is not a folder", file)
	}
	if !isFolder(before) {
		return []filePair{{nameOf(after), inputsUnder(before)[0], inputsUnder(after)[0]}}, nil
	}
	old, oldErr := shadersByName(before)
	current, newErr := shadersByName(after)
	if oldErr != nil && newErr != nil {
		return nil, oldErr
	}
	return pairByName(old, current), nil
}

// shadersByName returns a folder's shaders by their paths within it. It fails only if there is none.
// A PDB counts only in a folder of nothing else: its name is often a hash, which changes with every edit.
func shadersByName(folder string) (map[string]input, error) {
	inputs := inputsUnder(folder)
	if errors.Is(inputs[0].err, errEmptyFolder) {
		return nil, inFile(folder, errEmptyFolder)
	}
	onlyPDBs := !slices.ContainsFunc(inputs, func(in input) bool { return !in.isPDB })
	named := map[string]input{}
	for _, in := range inputs {
		name, _ := filepath.Rel(folder, in.path) // it was found there
		if !in.isPDB || onlyPDBs {
			named[filepath.ToSlash(name)] = in
		}
	}
	return named, nil
}

// pairByName pairs files of one name, and then those of one stem, such as blur.cso and blur.cso.ll.
func pairByName(old, current map[string]input) (pairs []filePair) {
	unpaired := map[string][]string{} // old names, by stem
	for _, name := range slices.Sorted(maps.Keys(old)) {
		if _, isKept := current[name]; !isKept {
			unpaired[stemOf(name)] = append(unpaired[stemOf(name)], name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(current)) {
		before, wasThere := old[name]
		if others := unpaired[stemOf(name)]; !wasThere && len(others) == 1 {
			before = old[others[0]]
			delete(unpaired, stemOf(name))
		}
		pairs = append(pairs, filePair{name, before, current[name]})
	}
	for _, names := range unpaired {
		for _, name := range names {
			pairs = append(pairs, filePair{name: name, before: old[name]})
		}
	}
	slices.SortFunc(pairs, func(a, b filePair) int { return cmp.Compare(a.name, b.name) })
	return pairs
}

// shaderExtensions say what form a file has, and not which shader it is, as .vs and .ps do.
var shaderExtensions = []string{".ll", ".txt", ".asm", ".h", ".pdb", ".cso", ".dxil", ".dxbc", ".bin", ".bc"}

func stemOf(name string) string {
	for slices.Contains(shaderExtensions, filepath.Ext(name)) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}
