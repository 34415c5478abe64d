package server

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"dxil-lsp/server/internal/feature"
	"dxil-lsp/server/internal/workspace"
)

// convertAll never returns nil, which some clients do not take for a list.
func convertAll[From, To any](values []From, convert func(From) To) []To {
	converted := make([]To, len(values))
	for i, v := range values {
		converted[i] = convert(v)
	}
	return converted
}

func toPosition(p workspace.Position) protocol.Position {
	return protocol.Position{Line: uint32(p.Line), Character: uint32(p.Character)}
}

func toRange(r workspace.Range) protocol.Range {
	return protocol.Range{Start: toPosition(r.Start), End: toPosition(r.End)}
}

func toLocation(in workspace.URI, r workspace.Range) protocol.Location {
	return protocol.Location{URI: uri.URI(in), Range: toRange(r)}
}

func toLocations(in workspace.URI, ranges []workspace.Range) []protocol.Location {
	return convertAll(ranges, func(r workspace.Range) protocol.Location { return toLocation(in, r) })
}

func toTextEdit(edit feature.Edit) protocol.TextEdit {
	return protocol.TextEdit{Range: toRange(edit.Range), NewText: edit.Text}
}

func toWorkspaceEdit(doc *workspace.Document, edits []feature.Edit) *protocol.WorkspaceEdit {
	changes := map[uri.URI][]protocol.TextEdit{uri.URI(doc.URI): convertAll(edits, toTextEdit)}
	return &protocol.WorkspaceEdit{Changes: changes}
}

// icons are how a kind is shown. Every client has the completion kind and the basic symbol kind.
type icons struct {
	symbol, basicSymbol protocol.SymbolKind
	completion          protocol.CompletionItemKind
}

var iconsOf = map[feature.Kind]icons{
	feature.KindPart:        {basicSymbol: protocol.SymbolKindModule},
	feature.KindSection:     {basicSymbol: protocol.SymbolKindNamespace},
	feature.KindResource:    {symbol: protocol.SymbolKindObject, basicSymbol: protocol.SymbolKindVariable},
	feature.KindType:        {protocol.SymbolKindStruct, protocol.SymbolKindClass, protocol.CompletionItemKindClass},
	feature.KindVariable:    {0, protocol.SymbolKindVariable, protocol.CompletionItemKindVariable},
	feature.KindDeclaration: {0, protocol.SymbolKindInterface, protocol.CompletionItemKindFunction},
	feature.KindFunction:    {0, protocol.SymbolKindFunction, protocol.CompletionItemKindFunction},
	feature.KindAttributes:  {0, protocol.SymbolKindProperty, protocol.CompletionItemKindProperty},
	feature.KindMetadata:    {protocol.SymbolKindKey, protocol.SymbolKindConstant, protocol.CompletionItemKindValue},
	feature.KindLabel:       {protocol.SymbolKindEvent, protocol.SymbolKindField, protocol.CompletionItemKindReference},
	feature.KindKeyword:     {completion: protocol.CompletionItemKindKeyword},
}
