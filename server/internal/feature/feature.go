// Package feature answers an editor's questions about one version of a document. Each feature is a function in a file
// of its own, which takes and returns plain values: it knows nothing of LSP.
package feature

import (
	"context"

	"dxil-lsp/internal/engine"
	"dxil-lsp/internal/ir"
	"dxil-lsp/server/internal/workspace"
)

// The workspace's terms, which every feature speaks in.
type (
	Document = workspace.Document
	Position = workspace.Position
	Range    = workspace.Range
)

// An Edit replaces a range of the document.
type Edit struct {
	Range Range
	Text  string
}

// A scope is one part of a document, to which names, resources and problems keep.
type scope struct {
	doc  *Document
	part *workspace.Part
	m    *ir.Module
}

func scopeOf(doc *Document, part *workspace.Part) scope { return scope{doc, part, part.Module} }

func scopeAt(doc *Document, at Position) scope { return scopeOf(doc, doc.PartAt(at.Line)) }

// A view is a scope with its analysis.
type view struct {
	scope
	*engine.Shader
}

func (sc scope) analyze(ctx context.Context) (view, error) {
	shader, err := sc.doc.Shader(ctx, sc.part)
	return view{sc, shader}, err
}

// analyzeAll returns a view of each of the parts that holds IR.
func analyzeAll(ctx context.Context, doc *Document, parts []*workspace.Part) ([]view, error) {
	var views []view
	for _, part := range parts {
		if part.Module.IsEmpty() && len(doc.Parts) > 1 {
			continue
		}
		v, err := scopeOf(doc, part).analyze(ctx)
		if err != nil {
			return nil, err
		}
		views = append(views, v)
	}
	return views, nil
}

// A cursor is a position within a statement.
type cursor struct {
	stmt   *ir.Stmt
	offset int
}

func (sc scope) cursorAt(at Position) cursor {
	s, offset := sc.m.StmtAt(sc.part.Offset(at))
	return cursor{s, offset}
}

// nameRange returns where s has its name, be it in a comment. If it has none, that is where it starts.
func (sc scope) nameRange(s *ir.Stmt) Range {
	if s.Name != "" {
		return sc.part.RangeOf(s, s.NameSpan)
	}
	if before, header, found := sc.m.HeaderOf(s); found {
		return sc.part.RangeOf(before, header.Span)
	}
	return sc.part.RangeOf(s, emptyAt(s.Span.Start))
}

func (sc scope) stmtRange(s *ir.Stmt) Range { return sc.part.RangeOf(s, s.Span) }

func (sc scope) rangeBetween(start, end int) Range {
	return Range{Start: sc.part.Position(start), End: sc.part.Position(end)}
}

func emptyAt(offset int32) ir.Span { return ir.Span{Start: offset, End: offset} }

// firstOf returns the first items of a list, up to a limit.
func firstOf[T any](items []T, limit int) []T { return items[:min(len(items), limit)] }
