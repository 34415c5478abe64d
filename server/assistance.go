package server

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"

	"dxil-lsp/server/internal/feature"
	"dxil-lsp/server/internal/workspace"
)

func (s *server) hover(ctx context.Context, doc *workspace.Document, q query) (any, error) {
	tooltip, err := feature.Hover(ctx, doc, q.Position, s.offers.hoverFormat)
	if tooltip == nil {
		return nil, err
	}
	contents := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: tooltip.Text}
	if s.offers.hoverFormat == feature.Markdown {
		contents.Kind = protocol.MarkupKindMarkdown
	}
	return &protocol.Hover{Contents: contents, Range: new(toRange(tooltip.Range))}, nil
}

func inlayHints(ctx context.Context, doc *workspace.Document, q query) (any, error) {
	hints, err := feature.Hints(ctx, doc, q.Range)
	return convertAll(hints, toInlayHint), err
}

func toInlayHint(hint feature.Hint) protocol.InlayHint {
	converted := protocol.InlayHint{
		Position: toPosition(hint.Position),
		Label:    protocol.String(hint.Label),
		Kind:     protocol.InlayHintKindType,
	}
	if hint.IsParameter {
		converted.Kind = protocol.InlayHintKindParameter
	}
	if hint.Precedes {
		converted.PaddingRight = new(true)
	} else {
		converted.PaddingLeft = new(true)
	}
	return converted
}

func codeLenses(ctx context.Context, doc *workspace.Document, _ query) (any, error) {
	lenses, err := feature.Lenses(ctx, doc)
	toCodeLens := func(lens feature.Lens) protocol.CodeLens {
		accesses := toLocations(doc.URI, lens.Accesses)
		command := newCommand(lens.Title, commandShowAccesses, doc.URI, lens.Range.Start, accesses)
		return protocol.CodeLens{Range: toRange(lens.Range), Command: command}
	}
	return convertAll(lenses, toCodeLens), err
}

func completion(_ context.Context, doc *workspace.Document, q query) (any, error) {
	completions := feature.Complete(doc, q.Position)
	list := &protocol.CompletionList{IsIncomplete: completions.Incomplete, Items: []protocol.CompletionItem{}}
	for rank, c := range completions.Items {
		item := protocol.CompletionItem{
			Label:    c.Text,
			Kind:     completionKinds[c.Kind],
			Detail:   protocol.NewOptional(c.Detail),
			TextEdit: &protocol.TextEdit{Range: toRange(completions.Replaces), NewText: c.Text},
			SortText: protocol.NewOptional(fmt.Sprintf("%04d", rank)),
		}
		if c.Documentation != "" {
			item.Documentation = protocol.String(c.Documentation)
		}
		list.Items = append(list.Items, item)
	}
	return list, nil
}

func (s *server) signatureHelp(_ context.Context, doc *workspace.Document, q query) (any, error) {
	signature := feature.SignatureAt(doc, q.Position)
	if signature == nil {
		return nil, nil
	}
	info := protocol.SignatureInformation{
		Label:         signature.Name + "(",
		Documentation: protocol.String(signature.Summary),
	}
	for i, parameter := range signature.Parameters {
		if i > 0 {
			info.Label += ", "
		}
		described := protocol.ParameterInformation{Label: protocol.String(parameter)}
		if s.offers.labelOffsets {
			start := uint32(doc.Encoding.Width(info.Label))
			end := start + uint32(doc.Encoding.Width(parameter))
			described.Label = protocol.ParameterInformationLabelTuple{start, end}
		}
		if rule := signature.Rules[parameter]; rule != "" {
			described.Documentation = protocol.String(rule)
		}
		info.Label += parameter
		info.Parameters = append(info.Parameters, described)
	}
	info.Label += ")"
	return &protocol.SignatureHelp{
		Signatures:      []protocol.SignatureInformation{info},
		ActiveParameter: protocol.NewNullable(uint32(signature.Active)),
	}, nil
}
