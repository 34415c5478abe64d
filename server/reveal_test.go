package server

import (
	"context"
	"testing"

	"go.lsp.dev/protocol"
)

// An unwilling client answers that it did not show a document.
type unwilling struct{ protocol.Client }

func (unwilling) ShowDocument(context.Context, *protocol.ShowDocumentParams) (*protocol.ShowDocumentResult, error) {
	return &protocol.ShowDocumentResult{Success: false}, nil
}

func TestAPreviewThatTheClientDoesNotShowIsNamed(t *testing.T) {
	c := connect(t, func(s *server) { s.client = unwilling{s.client} })
	c.call("initialize", object{"capabilities": object{"window": object{"showDocument": object{"support": true}}}})
	c.open(testURI, writing("111"))
	shown := c.command("dxil.lower", testURI)
	expect(t, c.awaitMethod("window/showMessage"), "The DXIL is in "+string(shown.URI))
}
