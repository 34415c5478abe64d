package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/debuginfo"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/parts"
	"dxil-lsp/internal/rootsig"
	"dxil-lsp/internal/source"
)

// Options say what a file does not say itself.
type Options struct {
	Triple string             // overrides that of every module
	Root   *rootsig.Signature // overrides any that is embedded
	// SourceMap has, for a folder of HLSL as the compiler saw it, the folder on this machine.
	SourceMap map[string]string
}

// A File is an input with all its modules analysed.
type File struct {
	Name   string
	Source *source.File
	Units  []*Unit // never empty

	text     *parts.File
	ignores  *Ignores
	embedded *Root // the container's root signature, or nil
}

// A Unit is one module of a file. Only split-file tests and pass dumps have more than one.
type Unit struct {
	*Shader
	File *File
	Part parts.Part

	debug   *debuginfo.Index
	sources *debuginfo.Sources
}

// Analyze analyses a loaded file. It fails only if ctx is cancelled.
func Analyze(ctx context.Context, name string, loaded *source.File, options Options) (*File, error) {
	f := &File{Name: name, Source: loaded, text: parts.Parse(loaded.Text, options.Triple)}
	f.ignores = IgnoresIn(f.text)
	root := options.Root
	if root == nil && loaded.RootSignature != nil {
		f.embedded = decodeRoot(name, loaded.RootSignature)
		root = f.embedded.Signature
	}
	search := debuginfo.Options{
		ShaderPath: name,
		Roots:      []string{"."},
		FolderMap:  options.SourceMap,
		Embedded:   loaded.Sources,
	}
	for _, part := range f.text.Modules() {
		result, err := analysis.Analyze(ctx, part.Module)
		if err != nil {
			return nil, err
		}
		u := &Unit{Shader: NewShader(result, root), File: f, Part: part, debug: debuginfo.NewIndex(part.Module)}
		u.sources = u.debug.Sources(search)
		f.Units = append(f.Units, u)
	}
	return f, nil
}

// IsEmpty reports whether the file holds no module.
func (f *File) IsEmpty() bool {
	return !slices.ContainsFunc(f.Units, func(u *Unit) bool { return !u.Module.IsEmpty() })
}

// Findings returns what is wrong with the file, in source order, without what its comments silence.
func (f *File) Findings() (findings []Finding) {
	if f.embedded != nil {
		findings = slices.Clone(f.embedded.Findings)
	}
	for _, u := range f.Units {
		for _, d := range u.Diagnostics() {
			findings = append(findings, u.finding(d))
		}
	}
	if len(findings) == 0 && f.IsEmpty() {
		findings = append(findings, Empty(f.Name, "the file holds no module, so nothing was checked"))
	}
	return slices.DeleteFunc(findings, f.silences)
}

func (f *File) silences(finding Finding) bool {
	inHLSL := finding.HLSL != nil && slices.Contains(finding.HLSL.ignored, finding.Code)
	return inHLSL || f.ignores.Silences(finding.Code, finding.Line-1)
}

func (u *Unit) finding(d analysis.Diagnostic) Finding {
	f := newFinding(u.Locate(d.Location), d.Severity, d.Code, d.Message)
	for _, note := range d.Related {
		f.Related = append(f.Related, Note{u.Locate(note.Location), note.Message})
	}
	return f
}

// Locate returns where a location of the module lies in the whole file.
func (u *Unit) Locate(at analysis.Location) Place {
	part, s := u.home(at.Stmt)
	offset := part.Offset + part.Module.Offset(s)
	place := placeIn(u.File.text, u.File.Name, offset+int(at.Span.Start), offset+int(at.Span.End))
	place.InListing = u.File.Source.Kind != source.Text
	place.Source = u.SourceOf(at.Stmt)
	if place.Source != nil {
		place.HLSL = u.hlslAt(place.Source)
	}
	return place
}

// LineOf returns the line of the whole file on which a statement starts, counting from 1.
func (u *Unit) LineOf(s *ir.Stmt) int {
	part, s := u.home(s)
	return part.Line + part.Module.StmtLine(s) + 1
}

// home finds the original of a statement that a fragment borrows from an earlier module.
func (u *Unit) home(s *ir.Stmt) (parts.Part, *ir.Stmt) {
	if !s.IsBorrowed() {
		return u.Part, s
	}
	base := u.File.text.Parts[u.Part.Base]
	return base, base.Module.Lookup(s.Name)
}

// Title names the module among the others of its file.
func (u *Unit) Title() string { return cmp.Or(u.Part.Name, fmt.Sprint("line ", u.Part.Line+1)) }

// OnlyShader returns the file's one module. It fails if what that says about its resources cannot be relied on.
func (f *File) OnlyShader() (*Shader, error) {
	u := f.Units[0]
	switch {
	case len(f.Units) > 1:
		return nil, fmt.Errorf("the file holds %d modules, and not one", len(f.Units))
	case f.IsEmpty():
		return nil, errors.New("the file holds no module")
	}
	for _, p := range u.Module.Problems() {
		if p.Code == ir.SyntaxError {
			return nil, fmt.Errorf("the file is not valid IR: line %d: %s", u.LineOf(p.Stmt), p.Message)
		}
	}
	return u.Shader, nil
}
