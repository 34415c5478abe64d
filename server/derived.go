package server

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"dxil-lsp/server/internal/workspace"
)

const (
	methodSourceMap       = "dxil/sourceMap"
	methodListing         = "dxil/listing"
	methodShowPreview     = "dxil/showPreview"
	methodPreviewMoved    = "dxil/previewMoved"
	methodVisiblePreviews = "dxil/visiblePreviews"
)

// A shownDocument is the answer to every request for a derived document.
type shownDocument struct {
	URI  workspace.URI
	Text string
}

// encode makes one copy of the text, where the general encoder makes several.
func (d shownDocument) encode() []byte {
	const room = 1024
	escapes := len(d.Text) / 16
	encoded := append(make([]byte, 0, len(d.Text)+escapes+room), `{"uri":`...)
	encoded, _ = protocol.AppendMarshal(encoded, protocol.String(d.URI)) // strings always encode
	encoded, _ = protocol.AppendMarshal(append(encoded, `,"text":`...), protocol.String(d.Text))
	return append(encoded, '}')
}

// show makes a derived document, and has the client open it.
func (s *server) show(ctx context.Context, recipe workspace.Recipe) (any, error) {
	shown, text, err := s.workspace.Show(ctx, recipe)
	if err != nil {
		return nil, err
	}
	s.Go("showing a document", func() error { return s.reveal(shown) }) // some clients answer only once the command has
	return shownDocument{shown, text}, nil
}

// listing leaves it to the client to open the document.
func (s *server) listing(ctx context.Context, _ workspace.Snapshot, params documentParams) (any, error) {
	s.workspace.CheckFiles() // the client may have seen a rebuild before our next look
	shown, text, err := s.workspace.Show(ctx, workspace.Recipe{Kind: workspace.Listing, Source: params.URI})
	return shownDocument{shown, text}, err
}

func (s *server) reveal(shown workspace.URI) error {
	if s.offers.showsPreview {
		return s.conn.Notify(s.ctx, methodShowPreview, protocol.TextDocumentIdentifier{URI: uri.URI(shown)})
	}
	if s.offers.showDocument {
		result, err := s.client.ShowDocument(s.ctx, &protocol.ShowDocumentParams{URI: uri.URI(shown)})
		if err == nil && result != nil && result.Success {
			return nil
		}
	}
	s.showMessage(protocol.MessageTypeInfo, "The DXIL is in "+string(shown))
	return nil
}

func (s *server) textDocumentContent(ctx context.Context, _ workspace.Snapshot, params documentParams) (any, error) {
	page, err := s.workspace.Page(ctx, params.URI)
	if err != nil {
		return nil, err
	}
	return shownDocument{params.URI, page.Text()}, nil
}

// Refresh asks the client to ask for a virtual document again.
func (s *server) Refresh(ctx context.Context, shown workspace.URI) error {
	return s.client.TextDocumentContentRefresh(ctx, &protocol.TextDocumentContentRefreshParams{URI: uri.URI(shown)})
}

func (s *server) sourceMap(ctx context.Context, _ workspace.Snapshot, params documentParams) (any, error) {
	page, err := s.workspace.Page(ctx, params.URI)
	if err != nil {
		return nil, err
	}
	return page.SourceMap()
}

func (s *server) visiblePreviews(params struct{ URIs []workspace.URI }) error {
	s.workspace.SetVisible(params.URIs)
	return nil
}

// announceMove lets our extension give a tab the name of its renamed source. The old URI keeps working.
func (s *server) announceMove(move workspace.Move) {
	if s.offers.showsPreview {
		s.Go("moving a preview", func() error { return s.conn.Notify(s.ctx, methodPreviewMoved, move) })
	}
}
