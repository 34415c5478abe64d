package server

import (
	"context"
	"encoding/json"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

const (
	commandLower          = "dxil.lower"
	commandLowerSelection = "dxil.lowerSelection"

	methodResources   = "dxil/resources"
	methodSourceMap   = "dxil/sourceMap"
	methodShowPreview = "dxil/showPreview"
)

func newCommand(title, name string, args ...any) protocol.Command {
	command := protocol.Command{Title: title, Command: name}
	for _, arg := range args {
		encoded, _ := protocol.Marshal(arg) // protocol types always encode
		command.Arguments = append(command.Arguments, encoded)
	}
	return command
}

func decodeArguments(params *protocol.ExecuteCommandParams, into ...any) error {
	if len(params.Arguments) < len(into) {
		return invalidParams("%s takes %s", params.Command, plural(len(into), "argument"))
	}
	for i, target := range into {
		if err := protocol.Unmarshal(params.Arguments[i], target); err != nil {
			return invalidParams("argument %d of %s: %v", i+1, params.Command, err)
		}
	}
	return nil
}

func (s *server) ExecuteCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	var request previewRequest
	switch params.Command {
	case commandLower:
		if err := decodeArguments(params, &request.Source); err != nil {
			return nil, err
		}
	case commandLowerSelection:
		var selection protocol.Range
		if err := decodeArguments(params, &request.Source, &selection); err != nil {
			return nil, err
		}
		// A selection of whole lines ends at the start of the next.
		includesEndLine := selection.End.Character > 0 || selection.End.Line <= selection.Start.Line
		request.From, request.To = int(selection.Start.Line), int(selection.End.Line)+btoi(includesEndLine)
	case commandShowAccesses:
		var locations protocol.LSPAny
		err := decodeArguments(params, new(uri.URI), new(protocol.Position), &locations)
		return locations, err
	default:
		return nil, invalidParams("unknown command %q", params.Command)
	}
	shown, text, err := s.showPreview(ctx, request)
	if err != nil {
		return nil, err
	}
	return json.Marshal(map[string]string{"text": text, "uri": string(shown)})
}

// Request serves our own methods.
func (s *server) Request(ctx context.Context, method string, params any) (any, error) {
	if method != methodResources && method != methodSourceMap {
		return nil, jsonrpc2.ErrMethodNotFound
	}
	raw, _ := params.(protocol.LSPAny)
	var about protocol.TextDocumentIdentifier
	if err := protocol.Unmarshal(raw, &about); err != nil {
		return nil, invalidParams("%s takes {uri}: %v", method, err)
	}
	if method == methodResources {
		return resourceMap(ctx, about.URI)
	}
	return s.sourceMap(ctx, about.URI)
}
