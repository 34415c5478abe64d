package server

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/source"
)

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	if item.URI == "" {
		return errors.New("the document has no uri")
	}
	var draft draft
	draft.replaceAll(item.Text)
	if len(item.Text) >= largeDocument {
		runtime.GC() // reading has used up most of the heap's room, and the next collection would fall among the first edits
	}
	s.install(item.URI, s.finish(&draft, item.URI, item.Version))
	s.background("indexing uses", func() error {
		draft.m.IndexUses()
		return nil
	})
	return nil
}

// A contentChange is decoded here because the library reads one with an invalid range as a whole new text, which would lose the document.
type contentChange struct {
	Range *struct {
		Start, End struct{ Line, Character int64 }
	}
	Text string
}

func (s *server) didChange(raw []byte) error {
	var params struct {
		TextDocument struct {
			URI     string
			Version int32
		}
		ContentChanges []contentChange
	}
	if err := json.Unmarshal(raw, &params); err != nil {
		return err
	}
	u, err := uri.Parse(params.TextDocument.URI)
	doc := s.world.documents[u]
	if err != nil || doc == nil {
		return invalidParams("the document %q is not open", params.TextDocument.URI)
	}
	history := doc.provenance.Load()
	draft := draft{mapper: doc.mapper, outOfSync: doc.outOfSync, history: provenance{history.result, slices.Clip(history.changes)}}
	for _, change := range params.ContentChanges {
		draft.apply(change)
	}
	s.install(u, s.finish(&draft, u, params.TextDocument.Version))
	return nil
}

// A draft is a document between the changes of one message.
type draft struct {
	mapper
	outOfSync bool
	history   provenance
}

func (d *draft) replaceAll(text string) {
	if d.outOfSync = len(text) > ir.MaxSize; d.outOfSync {
		text = ""
	}
	d.m, d.history = ir.Parse(text), provenance{}
}

func (d *draft) apply(change contentChange) {
	if change.Range == nil && (d.outOfSync || len(change.Text) > ir.MaxSize) {
		d.replaceAll(change.Text)
		return
	} else if d.outOfSync {
		return
	}
	start, end, text := 0, d.m.Len(), change.Text
	if r := change.Range; r != nil {
		from, to := d.offset(clampedPosition(r.Start.Line, r.Start.Character)), d.offset(clampedPosition(r.End.Line, r.End.Character))
		start, end = min(from, to), max(from, to)
	} else {
		start, end, text = difference(d.m.Slice(start, end), text)
	}
	if d.m.Len()-(end-start)+len(text) > ir.MaxSize {
		d.replaceAll("")
		d.outOfSync = true
		return
	}
	m, applied := d.m.Edit(start, end, text)
	d.m, d.history.changes = m, append(d.history.changes, applied)
}

func clampedPosition(line, character int64) protocol.Position {
	if line < 0 {
		return protocol.Position{}
	}
	return protocol.Position{Line: uint32(min(line, 1<<31)), Character: uint32(min(max(character, 0), 1<<31))}
}

// difference returns the one edit that makes before into after, so that a client that sends whole texts gets reuse too.
func difference(before, after string) (start, end int, text string) {
	for start < min(len(before), len(after)) && before[start] == after[start] {
		start++
	}
	for end = len(before); end > start && len(after) > start && before[end-1] == after[len(after)-1]; end-- {
		after = after[:len(after)-1]
	}
	return start, end, after[start:]
}

func (s *server) finish(d *draft, u uri.URI, version int32) *document {
	doc := s.newDocument(u, version, d.m, d.history)
	if doc.refusal, doc.outOfSync = source.Check(d.m.Slice(0, min(d.m.Len(), 16))), d.outOfSync; d.outOfSync {
		doc.refusal = source.ErrTooLarge
	}
	return doc
}

// install makes doc the current version of a file, or closes the file if doc is nil.
func (s *server) install(u uri.URI, doc *document) {
	documents := map[uri.URI]*document{}
	maps.Copy(documents, s.world.documents)
	if old := documents[u]; old != nil {
		old.supersede()
	}
	if documents[u] = doc; doc == nil {
		delete(documents, u)
	}
	s.world = &world{documents: documents, settings: s.world.settings}
	if doc != nil {
		s.background("diagnostics", func() error { return s.diagnose(doc) })
		s.refreshPreviews(doc, s.world.settings)
	}
}

// largeDocument is the size from which opening or closing a file is worth a collection.
const largeDocument = 1 << 20

func (s *server) DidClose(ctx context.Context, params *protocol.DidCloseTextDocumentParams) error {
	u := params.TextDocument.URI
	doc, err := documentIn(ctx, u)
	if err != nil {
		return err
	}
	s.install(u, nil)
	s.previews.forget(u)
	if doc.m.Len() >= largeDocument {
		s.background("releasing memory", func() error {
			debug.FreeOSMemory()
			return nil
		})
	}
	return s.publish(s.ctx, &protocol.PublishDiagnosticsParams{URI: u})
}
