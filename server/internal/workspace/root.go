package workspace

import (
	"path/filepath"

	"dxil-lsp/internal/engine"
	"dxil-lsp/internal/rootsig"
)

// A Root is the root signature that a document is checked against, apart from any in its own metadata.
type Root struct {
	File      URI                // "" if it is embedded in a container, or if there is none
	Signature *rootsig.Signature // nil if there is none, or it is malformed
	Findings  []engine.Finding   // in File
	Err       error              // why it could not be read
}

// A rootChoice is a root signature as the settings name it.
type rootChoice struct{ path, macro string }

// Root returns the root signature that the settings choose, or else that of the container.
func (d *Document) Root() Root {
	switch {
	case d.root != nil:
		return d.root.get()
	case d.binary != nil:
		return d.binary.get().root
	}
	return Root{}
}

// File returns the user's file that the document stands for: its own, or that of which it is the listing.
func (d *Document) File() URI {
	if d.Recipe.Kind == Listing {
		return d.Recipe.Source
	}
	return d.URI
}

// rootOf needs w.mu.
func (w *Workspace) rootOf(doc *Document) *cached[Root] {
	path, isFile := doc.File().Path()
	if !isFile || doc.Recipe.IsPreview() {
		return nil
	}
	choice := w.settings.rootChoiceFor(path)
	if choice.path == "" {
		return nil
	}
	return w.roots.entry(choice, FileURI(choice.path), choice.read)
}

// rootChoiceFor takes the setting of the file itself, or of the nearest folder above it that has one.
func (s Settings) rootChoiceFor(path string) rootChoice {
	for {
		choice, isSet := s.RootSignatures[path]
		parent := filepath.Dir(path)
		if isSet || parent == path {
			return choice
		}
		path = parent
	}
}

func (c rootChoice) read() Root {
	uri := FileURI(c.path)
	file, _, err := openFile(uri)
	if err != nil {
		return Root{File: uri, Err: err}
	}
	defer file.Close()
	root, err := engine.ReadRoot(c.path, file, c.macro)
	if err != nil {
		return Root{File: uri, Err: err}
	}
	return Root{File: uri, Signature: root.Signature, Findings: root.Findings}
}
