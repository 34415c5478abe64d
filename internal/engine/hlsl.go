package engine

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"dxil-lsp/internal/debuginfo"
	"dxil-lsp/internal/ir"
)

// An HLSL is the source code behind a place in IR.
type HLSL struct {
	// Place names the file on this machine if that was found, and else as the compiler did. Column may be 0.
	Place
	InlinedAt []Place
	// IsChanged says that the file on disk is no longer the one compiled. The excerpt is from the compiled one.
	IsChanged bool

	ignored []string // the codes that its comments silence
}

// SourceOf returns the place of a statement in HLSL, or nil.
func (u *Unit) SourceOf(s *ir.Stmt) *debuginfo.Place { return u.debug.PlaceOf(s) }

func (u *Unit) hlslAt(source *debuginfo.Place) *HLSL {
	h := &HLSL{}
	h.Place = h.visit(u.sources, source.Position)
	for _, call := range source.InlinedAt {
		h.InlinedAt = append(h.InlinedAt, h.visit(u.sources, call))
	}
	return h
}

var leadingWord = regexp.MustCompile(`^\w*`)

// visit looks a position up in its file, and notes what the file says about it.
func (h *HLSL) visit(sources *debuginfo.Sources, at debuginfo.Position) Place {
	place := Place{File: strings.Clone(at.Name), Line: at.Line, Column: at.Column}
	file := sources.Open(at.File)
	if file == nil {
		return place
	}
	place.File = cmp.Or(file.Path, place.File)
	if file.IsChanged {
		h.IsChanged = true
		file = sources.Embedded(at.File)
	}
	line, exists := file.Line(at.Line)
	if !exists {
		return place
	}
	h.ignored = append(h.ignored, IgnoredInHLSL(file, at.Line)...)
	start := len(line) - len(strings.TrimLeft(line, " \t"))
	if at.Column > 0 {
		start = min(at.Column-1, len(line))
		place.Column = utf8.RuneCountInString(line[:start]) + 1
	}
	place.Excerpt = newExcerpt(line[:start], line[start:], len(leadingWord.FindString(line[start:])))
	return place
}
