package server

import (
	"context"

	"go.lsp.dev/protocol"
)

// symbolIn finds the name at a position. No name is no error: the document is then nil.
func symbolIn(ctx context.Context, at protocol.TextDocumentPositionParams) (*document, symbol, error) {
	doc, err := documentIn(ctx, at.TextDocument.URI)
	if err != nil {
		return nil, symbol{}, err
	}
	if sym, ok := doc.symbolAt(doc.cursorAt(at.Position)); ok {
		return doc, sym, nil
	}
	return nil, symbol{}, nil
}

func (s *server) Definition(ctx context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	doc, sym, err := symbolIn(ctx, params.TextDocumentPositionParams)
	if doc == nil || sym.definition == nil {
		return nil, err
	}
	return protocol.LocationSlice{doc.location(sym.definition, nameSpan(sym.definition))}, nil
}

// Implementation goes from a handle to its creation calls.
func (s *server) Implementation(ctx context.Context, params *protocol.ImplementationParams) (protocol.DefinitionResult, error) {
	doc, sym, err := symbolIn(ctx, params.TextDocumentPositionParams)
	if doc == nil || sym.definition == nil {
		return nil, err
	}
	result, err := doc.analyze(ctx)
	if err != nil {
		return nil, err
	}
	locations := protocol.LocationSlice{}
	for _, call := range result.CreationsOf(sym.definition) {
		locations = append(locations, doc.location(call, nameSpan(call)))
	}
	return locations, nil
}

func (s *server) References(ctx context.Context, params *protocol.ReferenceParams) (locations []protocol.Location, err error) {
	doc, sym, err := symbolIn(ctx, params.TextDocumentPositionParams)
	if doc == nil {
		return nil, err
	}
	for _, o := range doc.occurrencesOf(sym) {
		if !o.defines || params.Context.IncludeDeclaration {
			locations = append(locations, doc.location(o.stmt, o.span))
		}
	}
	return locations, nil
}

func (s *server) DocumentHighlight(ctx context.Context, params *protocol.DocumentHighlightParams) (highlights []protocol.DocumentHighlight, err error) {
	doc, sym, err := symbolIn(ctx, params.TextDocumentPositionParams)
	if doc == nil {
		return nil, err
	}
	for _, o := range doc.occurrencesOf(sym) {
		kind := protocol.DocumentHighlightKindRead
		if o.defines {
			kind = protocol.DocumentHighlightKindWrite
		}
		highlights = append(highlights, protocol.DocumentHighlight{Range: doc.rangeOf(o.stmt, o.span), Kind: kind})
	}
	return highlights, nil
}
