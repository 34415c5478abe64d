package server

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"dxil-lsp/server/internal/feature"
	"dxil-lsp/server/internal/workspace"
)

func definition(_ context.Context, doc *workspace.Document, q query) (any, error) {
	return toLocations(doc.URI, feature.Definition(doc, q.Position)), nil
}

func implementation(ctx context.Context, doc *workspace.Document, q query) (any, error) {
	creations, err := feature.Creations(ctx, doc, q.Position)
	return toLocations(doc.URI, creations), err
}

func references(_ context.Context, doc *workspace.Document, q query) (any, error) {
	var ranges []workspace.Range
	for _, reference := range feature.References(doc, q.Position) {
		if !reference.Defines || q.Context.IncludeDeclaration {
			ranges = append(ranges, reference.Range)
		}
	}
	return toLocations(doc.URI, ranges), nil
}

func highlights(_ context.Context, doc *workspace.Document, q query) (any, error) {
	return convertAll(feature.References(doc, q.Position), toHighlight), nil
}

func toHighlight(reference feature.Reference) protocol.DocumentHighlight {
	kind := protocol.DocumentHighlightKindRead
	if reference.Defines {
		kind = protocol.DocumentHighlightKindWrite
	}
	return protocol.DocumentHighlight{Range: toRange(reference.Range), Kind: kind}
}

func (s *server) documentSymbols(ctx context.Context, doc *workspace.Document, _ query) (any, error) {
	outline, err := feature.Outline(ctx, doc)
	if s.offers.nestedSymbols {
		return convertAll(outline, s.toSymbol), err
	}
	return s.flatten(doc.URI, outline, nil), err
}

func (s *server) toSymbol(symbol feature.Symbol) protocol.DocumentSymbol {
	converted := protocol.DocumentSymbol{
		Name:           symbol.Name,
		Kind:           s.toSymbolKind(symbol.Kind),
		Range:          toRange(symbol.Range),
		SelectionRange: toRange(symbol.Focus),
		Children:       convertAll(symbol.Children, s.toSymbol),
	}
	if symbol.Detail != "" {
		converted.Detail = &symbol.Detail
	}
	return converted
}

func (s *server) flatten(in workspace.URI, symbols []feature.Symbol, parent *string) []protocol.SymbolInformation {
	flat := []protocol.SymbolInformation{}
	for _, symbol := range symbols {
		info := protocol.SymbolInformation{Location: toLocation(in, symbol.Range)}
		info.Name = symbol.Name
		info.Kind = s.toSymbolKind(symbol.Kind)
		info.ContainerName = parent
		flat = append(flat, info)
		flat = append(flat, s.flatten(in, symbol.Children, &symbol.Name)...)
	}
	return flat
}

func (s *server) toSymbolKind(kind feature.Kind) protocol.SymbolKind {
	newer, hasNewer := newerSymbolKinds[kind]
	if hasNewer && slices.Contains(s.offers.symbolKinds, newer) {
		return newer
	}
	return symbolKinds[kind]
}

func foldingRanges(_ context.Context, doc *workspace.Document, _ query) (any, error) {
	return convertAll(feature.Folds(doc), toFoldingRange), nil
}

func toFoldingRange(fold feature.Fold) protocol.FoldingRange {
	converted := protocol.FoldingRange{StartLine: uint32(fold.First), EndLine: uint32(fold.Last)}
	if fold.IsComment {
		converted.Kind = protocol.FoldingRangeKindComment
	}
	return converted
}
