package cli

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"dxil-lsp/internal/engine"
	"dxil-lsp/internal/source"
)

// An outcome is what became of one input. Unless its value holds the module, that can be collected at once.
type outcome[T any] struct {
	input
	value T
	notes []string
	pdb   string // the file that gave the shader its debug info
}

// An extractor takes what a command needs from a file.
type extractor[T any] func(*engine.File) (T, error)

// outcomeOf reads an input and extracts a value from it.
func outcomeOf[T any](in input, read func(string) (*engine.File, error), extract extractor[T]) (o outcome[T]) {
	o.input = in
	if in.err != nil {
		return o
	}
	defer func() { // among thousands of files, the user needs to know which one, and still wants the others
		if fault := recover(); fault != nil {
			o.err = fmt.Errorf("dxil-lsp failed on this file, which is a bug: %v", fault)
		}
	}()
	file, err := read(in.path)
	if err != nil {
		o.err = withoutPath(err)
		return o
	}
	o.value, o.err = extract(file)
	o.notes = file.Source.Notes
	o.pdb = file.Source.PDB
	return o
}

// isPassedOver reports whether a search found a container that turned out to hold no shader.
func (in input) isPassedOver() bool { return in.folder != "" && errors.Is(in.err, source.ErrNoShader) }

// eachFile extracts a value from every input, in parallel, and emits the outcomes in a stable order.
// The PDBs of a folder come last, and only those that no container has claimed: the rest would say everything twice.
func eachFile[T any](p *process, r *reader, inputs []input, extract extractor[T], emit func(outcome[T])) {
	restore := tuneCollector(inputs)
	defer restore()
	read := r.read
	if len(inputs) == 1 {
		read = r.readAlone
	}
	notes := noteCounts{}
	claimed := map[string]bool{}   // PDBs
	hasShader := map[string]bool{} // folders
	meter := newProgress(p, len(inputs))
	work := func(in input) outcome[T] { return outcomeOf(in, read, extract) }
	collect := func(o outcome[T]) {
		if o.pdb != "" {
			claimed[absolute(o.pdb)] = true
		}
		notes.add(nameOf(o.path), o.notes)
		hasShader[o.folder] = hasShader[o.folder] || !o.isPassedOver()
		if !o.isPassedOver() {
			emit(o)
		}
		meter.advance()
	}
	size := func(in input) int64 { return in.size }
	inOrder(filtered(inputs, func(in input) bool { return !in.isPDB }), size, work, collect)
	unclaimed := filtered(inputs, func(in input) bool { return in.isPDB && !claimed[absolute(in.path)] })
	inOrder(unclaimed, size, work, collect)
	for _, folder := range slices.Sorted(maps.Keys(hasShader)) {
		if !hasShader[folder] {
			emit(outcome[T]{input: input{path: folder, err: errEmptyFolder}})
		}
	}
	meter.finish()
	notes.show(p)
}

func filtered[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// noteCounts gathers the notes about many files, so that each is said once.
type noteCounts map[string]noteCount

type noteCount struct {
	first  string
	others int
}

func (n noteCounts) add(file string, notes []string) {
	for _, note := range notes {
		count, isKnown := n[note]
		if isKnown {
			count.others++
		} else {
			count.first = file
		}
		n[note] = count
	}
}

func (n noteCounts) show(p *process) {
	for _, note := range slices.Sorted(maps.Keys(n)) {
		subject := n[note].first
		if n[note].others > 0 {
			subject += " and " + counted(n[note].others, "other file")
		}
		p.showNotes(subject, []string{note})
	}
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
