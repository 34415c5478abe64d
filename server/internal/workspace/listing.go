package workspace

import (
	"fmt"

	"dxil-lsp/internal/rootsig"
	"dxil-lsp/internal/source"
)

// A binary is a compiled shader that has been read.
type binary struct {
	file *source.File // empty if there is an error
	root Root
	err  error
}

func readBinary(uri URI, pdbFolders []string) *binary {
	opened, size, err := openFile(uri)
	if err != nil {
		return &binary{file: new(source.File), err: err}
	}
	defer opened.Close()
	path, _ := uri.Path()
	loader := &source.Loader{PDBFolders: pdbFolders, Beside: true}
	file, err := loader.Load(opened, size, path)
	if err != nil {
		return &binary{file: new(source.File), err: fmt.Errorf("%s: %w", uri.Base(), err)}
	}
	b := &binary{file: file}
	if file.RootSignature != nil {
		b.root.Signature, b.root.Err = rootsig.Decode(file.RootSignature)
	}
	return b
}

// Load returns a shader as the editor has it if it is open, and otherwise as it is on disk.
func (w *Workspace) Load(uri URI) (*source.File, error) {
	if doc, err := w.Snapshot().Document(uri); err == nil && doc.Refusal == nil {
		return &source.File{Kind: source.Text, Text: doc.text()}, nil
	}
	b := readBinary(uri, w.Settings().PDBFolders)
	return b.file, b.err
}

// Notes say what a listing lacks, and why.
func (d *Document) Notes() []string {
	if d.binary == nil {
		return nil
	}
	return d.binary.get().file.Notes
}

// extract makes a page that is taken from a file, and not computed from a document.
func (w *Workspace) extract(recipe Recipe) *Page {
	w.mu.Lock()
	entry := w.binaryOf(recipe) // which has the file watched
	w.mu.Unlock()
	if recipe.Kind == Embedded {
		text, err := w.embeddedText(recipe)
		return &Page{text: text, failure: err}
	}
	b := entry.get()
	return &Page{text: b.file.Text, failure: b.err}
}

// The methods below need w.mu.

// binaryOf returns the file that a document is taken from, or nil.
func (w *Workspace) binaryOf(recipe Recipe) *cached[*binary] {
	if recipe.Kind != Listing && recipe.Kind != Embedded {
		return nil
	}
	folders := w.settings.PDBFolders
	read := func() *binary { return readBinary(recipe.Source, folders) }
	return w.binaries.entry(recipe.Source.key(), recipe.Source, read)
}

func (w *Workspace) extractAgain() {
	for _, t := range w.tabs {
		if !t.recipe.IsPreview() {
			w.scheduleExtraction(t)
		}
	}
}

// scheduleExtraction brings a tab up to date with its file.
func (w *Workspace) scheduleExtraction(t *tab) {
	uri, recipe, file := t.uri, t.recipe, t.file
	w.client.Go("refreshing a listing", func() error {
		if file == "" {
			return w.client.Refresh(w.ctx, uri)
		}
		return w.options.TempFolder.replace(w.ctx, file, w.extract(recipe).Text())
	})
}
