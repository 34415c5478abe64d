package server

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"dxil-lsp/server/internal/feature"
	"dxil-lsp/server/internal/workspace"
)

func prepareRename(_ context.Context, doc *workspace.Document, q query) (any, error) {
	name, err := feature.PrepareRename(doc, q.Position)
	if name == nil {
		return nil, err
	}
	return name, nil
}

func (s *server) rename(_ context.Context, doc *workspace.Document, q query) (any, error) {
	renaming, err := feature.Rename(doc, q.Position, q.NewName)
	if renaming == nil {
		return nil, err
	}
	if len(renaming.Checks) == 0 || !s.offers.annotatedEdits {
		return toWorkspaceEdit(doc, slices.Concat(renaming.Code, renaming.Checks)), nil
	}
	return offerCheckEdits(doc, renaming), nil
}

// offerCheckEdits has the user confirm the edits of CHECK lines, since the output that they match may keep its names.
func offerCheckEdits(doc *workspace.Document, renaming *feature.Renaming) *protocol.WorkspaceEdit {
	const inChecks = "checks"
	change := &protocol.TextDocumentEdit{}
	change.TextDocument.URI, change.TextDocument.Version = uri.URI(doc.URI), &doc.Version
	for _, edit := range renaming.Code {
		change.Edits = append(change.Edits, new(toTextEdit(edit)))
	}
	for _, edit := range renaming.Checks {
		optional := &protocol.AnnotatedTextEdit{TextEdit: toTextEdit(edit), AnnotationID: inChecks}
		change.Edits = append(change.Edits, optional)
	}
	return &protocol.WorkspaceEdit{
		DocumentChanges: []protocol.DocumentChange{change},
		ChangeAnnotations: map[protocol.ChangeAnnotationIdentifier]protocol.ChangeAnnotation{
			inChecks: {Label: "Rename in CHECK lines too", NeedsConfirmation: new(true)},
		},
	}
}

var actionKinds = map[feature.ActionKind]protocol.CodeActionKind{
	feature.QuickFix:       protocol.CodeActionKindQuickFix,
	feature.Rewrite:        protocol.CodeActionKindRefactorRewrite,
	feature.WriteChecks:    protocol.CodeActionKindRefactorRewrite,
	feature.Lower:          protocol.CodeActionKindRefactor, // VS Code's menu hides the kind "source"
	feature.LowerSelection: protocol.CodeActionKindRefactor,
}

func (s *server) codeActions(ctx context.Context, doc *workspace.Document, q query) (any, error) {
	actions, err := feature.Actions(ctx, doc, q.Range)
	offered := []any{}
	for _, action := range actions {
		needsApplyEdit := action.Kind == feature.WriteChecks || action.Edits != nil && !s.offers.actionLiterals
		switch {
		case !isAskedFor(actionKinds[action.Kind], q.Context.Only):
		case needsApplyEdit && !s.offers.applyEdit:
		case s.offers.actionLiterals:
			offered = append(offered, s.toCodeAction(doc, q.Range, action))
		default:
			offered = append(offered, commandFor(doc, q.Range, action))
		}
	}
	return offered, err
}

// isAskedFor reports whether a kind is one of some, or is under one of them.
func isAskedFor(kind protocol.CodeActionKind, only []string) bool {
	includes := func(parent string) bool { return parent == "" || strings.HasPrefix(string(kind)+".", parent+".") }
	return len(only) == 0 || slices.ContainsFunc(only, includes)
}

func (s *server) toCodeAction(doc *workspace.Document, at workspace.Range, action feature.Action) protocol.CodeAction {
	converted := protocol.CodeAction{Title: action.Title, Kind: new(actionKinds[action.Kind])}
	if action.Edits != nil {
		converted.Edit = toWorkspaceEdit(doc, action.Edits)
	} else {
		converted.Command = commandFor(doc, at, action)
	}
	if action.Clears != nil {
		converted.Diagnostics = []protocol.Diagnostic{s.toDiagnostic(*action.Clears)}
		if s.offers.preferredActions {
			converted.IsPreferred = new(true)
		}
	}
	return converted
}

func commandFor(doc *workspace.Document, at workspace.Range, action feature.Action) protocol.Command {
	switch action.Kind {
	case feature.Lower:
		return newCommand(action.Title, commandLower, doc.URI, at.Start)
	case feature.WriteChecks:
		return newCommand(action.Title, commandWriteChecks, doc.URI, at.Start)
	case feature.LowerSelection:
		return newCommand(action.Title, commandLowerSelection, doc.URI, at)
	}
	return newCommand(action.Title, commandApplyEdits, doc.URI, doc.Version, action.Edits)
}
