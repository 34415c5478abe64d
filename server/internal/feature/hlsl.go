package feature

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/debuginfo"
	"dxil-lsp/internal/engine"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
	"dxil-lsp/server/internal/workspace"
)

// An hlslLine is a place in HLSL whose file has been found.
type hlslLine struct {
	file  *workspace.HLSLFile
	text  string
	focus Range
}

// hlslToken is what a column of debug info points at.
var hlslToken = regexp.MustCompile(`^(\w+|.?)`)

func (sc scope) findHLSL(files *workspace.HLSLFiles, at debuginfo.Position) (hlslLine, bool) {
	file := files.Open(at.File)
	if file == nil || file.URI == "" {
		return hlslLine{}, false
	}
	text, hasLine := file.Line(at.Line)
	start, end := 0, len(text)
	if at.Column > 0 && at.Column <= len(text) {
		start = at.Column - 1
		end = start + len(hlslToken.FindString(text[start:]))
	}
	position := func(offset int) Position {
		return Position{Line: at.Line - 1, Character: sc.doc.Encoding.Width(text[:offset])}
	}
	return hlslLine{file, text, Range{Start: position(start), End: position(end)}}, hasLine
}

// describeHLSL shows the line that a statement was compiled from, and the calls through which it was inlined.
func (h *hover) describeHLSL(s *ir.Stmt) {
	files := h.doc.HLSL(h.part)
	place := files.PlaceOf(s)
	if place == nil {
		return
	}
	var links []string
	for _, at := range firstOf(chainOf(place), maxListed) {
		link := h.code(at.String())
		if line, found := h.findHLSL(files, at); found {
			link = h.codeLink(at.String(), line.file.URI, line.focus.Start)
		}
		links = append(links, link)
	}
	h.add("From %s", strings.Join(andMore(links, len(chainOf(place))), ", inlined at "))
	line, found := h.findHLSL(files, place.Position)
	if !found {
		return
	}
	h.fence("hlsl", strings.TrimSpace(strings.ReplaceAll(line.text, "\t", " ")))
	if line.file.IsChanged {
		h.add("The file has %s since it was compiled, so this may be another line.", h.bold("changed"))
	}
}

func chainOf(place *debuginfo.Place) []debuginfo.Position {
	return append([]debuginfo.Position{place.Position}, place.InlinedAt...)
}

// withHLSL returns a diagnostic and, if its line of HLSL is known, the same there. Each leads to the other.
func (sc scope) withHLSL(files *workspace.HLSLFiles, s *ir.Stmt, d Diagnostic) []Diagnostic {
	place := files.PlaceOf(s)
	if place == nil {
		return []Diagnostic{d}
	}
	line, found := sc.findHLSL(files, place.Position)
	if !found || line.file.IsChanged {
		return []Diagnostic{d}
	}
	inHLSL := d
	inHLSL.URI, inHLSL.Range = line.file.URI, line.focus
	inHLSL.Related = slices.Concat([]Note{{d.URI, d.Range, "compiled to this"}}, d.Related)
	d.Related = slices.Concat(d.Related, []Note{{inHLSL.URI, inHLSL.Range, "compiled from this"}})
	return []Diagnostic{d, inHLSL}
}

// isIgnoredInHLSL reports whether a comment silences a diagnostic on its line of HLSL, or where that was inlined.
func isIgnoredInHLSL(files *workspace.HLSLFiles, d analysis.Diagnostic) bool {
	place := files.PlaceOf(d.Stmt)
	if place == nil {
		return false
	}
	return slices.ContainsFunc(chainOf(place), func(at debuginfo.Position) bool {
		compiled := files.AsCompiled(at.File)
		return compiled != nil && slices.Contains(engine.IgnoredInHLSL(compiled, at.Line), d.Code)
	})
}

// An Access is an instruction that uses a resource.
type Access struct {
	URI   workspace.URI `json:"uri"`
	Range Range         `json:"range"`
	Text  string        `json:"text"` // "sample Albedo t3"
}

// AccessesOfLine returns what a line of HLSL does to resources in some shaders, itself or by the functions it calls.
func AccessesOfLine(ctx context.Context, shaders []*Document, hlsl workspace.URI, line int) ([]Access, error) {
	var found []Access
	for _, doc := range shaders {
		views, err := analyzeAll(ctx, doc, doc.Parts)
		if err != nil {
			return nil, err
		}
		for _, v := range views {
			found = append(found, v.accessesOfLine(hlsl, line)...)
		}
	}
	return found, nil
}

func (v view) accessesOfLine(hlsl workspace.URI, line int) []Access {
	files := v.doc.HLSL(v.part)
	isOnLine := func(at debuginfo.Position) bool {
		if at.Line != line+1 {
			return false
		}
		file := files.Open(at.File)
		return file != nil && file.URI.Is(hlsl)
	}
	var found []Access
	for _, access := range v.Accesses() {
		place := files.PlaceOf(access.Stmt)
		if place != nil && slices.ContainsFunc(chainOf(place), isOnLine) {
			text := printable.Text(fmt.Sprintf("%s %s", access.Kind, summarize(access.Reach)))
			found = append(found, Access{v.doc.URI, v.operandRange(access), text})
		}
	}
	return found
}
