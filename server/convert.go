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

// symbolKinds are all from the protocol's first version, which every client has.
var symbolKinds = map[feature.Kind]protocol.SymbolKind{
	feature.KindPart:        protocol.SymbolKindModule,
	feature.KindSection:     protocol.SymbolKindNamespace,
	feature.KindResource:    protocol.SymbolKindVariable,
	feature.KindType:        protocol.SymbolKindClass,
	feature.KindVariable:    protocol.SymbolKindVariable,
	feature.KindDeclaration: protocol.SymbolKindInterface,
	feature.KindFunction:    protocol.SymbolKindFunction,
	feature.KindAttributes:  protocol.SymbolKindProperty,
	feature.KindMetadata:    protocol.SymbolKindConstant,
	feature.KindLabel:       protocol.SymbolKindField,
}

// newerSymbolKinds fit better, for a client that lists them.
var newerSymbolKinds = map[feature.Kind]protocol.SymbolKind{
	feature.KindResource: protocol.SymbolKindObject,
	feature.KindType:     protocol.SymbolKindStruct,
	feature.KindMetadata: protocol.SymbolKindKey,
	feature.KindLabel:    protocol.SymbolKindEvent,
}

// completionKinds are from the first version too.
var completionKinds = map[feature.Kind]protocol.CompletionItemKind{
	feature.KindType:        protocol.CompletionItemKindClass,
	feature.KindVariable:    protocol.CompletionItemKindVariable,
	feature.KindDeclaration: protocol.CompletionItemKindFunction,
	feature.KindFunction:    protocol.CompletionItemKindFunction,
	feature.KindAttributes:  protocol.CompletionItemKindProperty,
	feature.KindMetadata:    protocol.CompletionItemKindValue,
	feature.KindLabel:       protocol.CompletionItemKindReference,
	feature.KindKeyword:     protocol.CompletionItemKindKeyword,
}
