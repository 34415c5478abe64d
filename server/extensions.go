package server

import (
	"context"

	"dxil-lsp/server/internal/feature"
	"dxil-lsp/server/internal/workspace"
)

// Our own requests about shaders. docs/editors.md describes them.
const (
	methodResources      = "dxil/resources"
	methodAccessesOfLine = "dxil/accessesOfLine"
	methodDiff           = "dxil/diff"
)

// documentParams name a document and, where that matters, a place in it.
type documentParams struct {
	URI      workspace.URI
	Position *workspace.Position
}

func resources(ctx context.Context, snapshot workspace.Snapshot, params documentParams) (any, error) {
	doc, err := snapshot.Source(params.URI)
	if err != nil {
		return nil, err
	}
	return feature.Registers(ctx, doc, params.Position)
}

func accessesOfLine(ctx context.Context, snapshot workspace.Snapshot, params documentParams) (any, error) {
	if params.Position == nil {
		return nil, invalidParams("%s needs a position", methodAccessesOfLine)
	}
	return feature.AccessesOfLine(ctx, snapshot.Shaders(), params.URI, params.Position.Line)
}

type diffParams struct{ Old, New workspace.URI }

func (s *server) diff(ctx context.Context, _ workspace.Snapshot, params diffParams) (any, error) {
	before, err := s.build(params.Old)
	if err != nil {
		return nil, err
	}
	after, err := s.build(params.New)
	if err != nil {
		return nil, err
	}
	changes, err := feature.Diff(ctx, before, after)
	return map[string]any{"changes": changes}, err
}

func (s *server) build(uri workspace.URI) (feature.Build, error) {
	file, err := s.workspace.Load(uri)
	return feature.Build{Name: uri.Base(), File: file}, err
}
