package workspace

import (
	"fmt"

	"dxil-lsp/internal/debuginfo"
	"dxil-lsp/internal/ir"
)

// HLSLFiles finds the files that a part was compiled from. It reads each once, so it should serve one request.
type HLSLFiles struct {
	*debuginfo.Index
	doc     *Document
	sources *debuginfo.Sources
	opened  map[debuginfo.File]*HLSLFile
}

// An HLSLFile is on disk, or else is the copy in the shader.
type HLSLFile struct {
	URI URI // "" if the editor cannot be given it
	*debuginfo.Source
}

// HLSL does no work yet.
func (d *Document) HLSL(part *Part) *HLSLFiles {
	shaderPath, _ := d.File().Path()
	options := debuginfo.Options{ShaderPath: shaderPath, FolderMap: d.Settings.SourceFolders}
	if d.Settings.folder != "" {
		options.Roots = []string{d.Settings.folder}
	}
	if d.binary != nil {
		options.Embedded = d.binary.get().file.Sources
	}
	index := part.shared.debugInfo()
	return &HLSLFiles{Index: index, doc: d, sources: index.Sources(options), opened: map[debuginfo.File]*HLSLFile{}}
}

// Open returns nil if the file is nowhere.
func (h *HLSLFiles) Open(name debuginfo.File) *HLSLFile {
	file, isKnown := h.opened[name]
	if !isKnown {
		file = h.find(name)
		h.opened[name] = file
	}
	return file
}

// AsCompiled returns the text to which the shader's lines refer, even if the file has changed since, or nil.
func (h *HLSLFiles) AsCompiled(name debuginfo.File) *debuginfo.Source {
	source := h.sources.Open(name)
	if source != nil && source.IsChanged {
		return h.sources.Embedded(name)
	}
	return source
}

func (h *HLSLFiles) find(name debuginfo.File) *HLSLFile {
	source := h.sources.Open(name)
	recipe := Recipe{Kind: Embedded, Source: h.doc.File(), File: name.Name}
	switch {
	case source == nil:
		return nil
	case source.Path != "":
		return &HLSLFile{FileURI(source.Path), source}
	case h.doc.options.VirtualDocuments:
		return &HLSLFile{recipe.virtualURI(), source}
	}
	path, err := h.doc.options.TempFolder.write(h.doc.current, recipe.fileName(), source.Text)
	if err != nil {
		return &HLSLFile{Source: source}
	}
	return &HLSLFile{FileURI(path), source}
}

// embeddedText returns the copy of an HLSL file that a shader holds.
func (w *Workspace) embeddedText(recipe Recipe) (string, error) {
	file, err := w.Load(recipe.Source)
	if err != nil {
		return "", err
	}
	sources := debuginfo.NewIndex(ir.Parse(file.Text)).Sources(debuginfo.Options{Embedded: file.Sources})
	source := sources.Embedded(debuginfo.File{Name: recipe.File})
	if source == nil {
		return "", fmt.Errorf("%s no longer holds a copy of %s", recipe.Source.Base(), recipe.File)
	}
	return source.Text, nil
}
