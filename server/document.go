package server

import (
	"context"
	"slices"
	"sync/atomic"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
)

// A document is one version of an open file. It is parsed when it is made, and analysed once, on first use.
type document struct {
	uri     uri.URI
	version int32
	mapper
	// refusal says why the text is not analysed, if it is not.
	refusal error
	// outOfSync is set once the text was too large to keep. Only a whole new text brings it back.
	outOfSync bool

	current    context.Context // ends when a newer version replaces this one, or the file is closed
	supersede  context.CancelFunc
	analyzing  chan struct{} // holds a token while the analysis runs
	provenance atomic.Pointer[provenance]
}

// A provenance is the newest analysis there is of a document's history, and the changes since.
type provenance struct {
	result  *analysis.Result // nil if there is none
	changes []ir.Change
}

// maxPendingChanges bounds what a burst of edits keeps alive while no analysis finishes.
const maxPendingChanges = 256

func (s *server) newDocument(u uri.URI, version int32, m *ir.Module, history provenance) *document {
	doc := &document{uri: u, version: version, mapper: mapper{m, s.offers.utf8}, analyzing: make(chan struct{}, 1)}
	doc.current, doc.supersede = context.WithCancel(s.ctx)
	if history.result == nil || len(history.changes) > maxPendingChanges ||
		slices.ContainsFunc(history.changes, func(c ir.Change) bool { return c.Whole }) {
		history = provenance{}
	}
	doc.provenance.Store(&history)
	return doc
}

func (doc *document) analyze(ctx context.Context) (result *analysis.Result, err error) {
	select {
	case doc.analyzing <- struct{}{}:
		defer func() { <-doc.analyzing }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	switch history := doc.provenance.Load(); {
	case history.result == nil:
		result, err = analysis.Analyze(ctx, doc.m)
	case history.result.Module == doc.m:
		return history.result, nil
	default:
		result, err = history.result.Update(ctx, doc.m, history.changes)
	}
	if err == nil {
		doc.provenance.Store(&provenance{result: result})
	}
	return result, err
}

func documentIn(ctx context.Context, u uri.URI) (*document, error) {
	doc := worldOf(ctx).documents[u]
	if doc == nil {
		return nil, invalidParams("the document %q is not open", u)
	}
	return doc, nil
}

// A view is a document with its analysis.
type view struct {
	*document
	*analysis.Result
}

func viewOf(ctx context.Context, u uri.URI) (view, error) {
	doc, err := documentIn(ctx, u)
	if err != nil {
		return view{}, err
	}
	result, err := doc.analyze(ctx)
	return view{doc, result}, err
}

// A cursor is a position within a statement.
type cursor struct {
	stmt   *ir.Stmt
	offset int
}

func (doc *document) cursorAt(p protocol.Position) cursor {
	s, offset := doc.m.StmtAt(doc.offset(p))
	return cursor{s, offset}
}

func (doc *document) location(s *ir.Stmt, span ir.Span) protocol.Location {
	return protocol.Location{URI: doc.uri, Range: doc.rangeOf(s, span)}
}
