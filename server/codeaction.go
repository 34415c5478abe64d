package server

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"dxil-lsp/analysis"
)

func (s *server) CodeAction(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	v, err := viewOf(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	var actions []protocol.CommandOrCodeAction
	offer := func(kind protocol.CodeActionKind, action protocol.CodeAction) {
		asked := func(only protocol.CodeActionKind) bool {
			return only == "" || strings.HasPrefix(string(kind)+".", string(only)+".")
		}
		if action.Kind = &kind; len(params.Context.Only) == 0 || slices.ContainsFunc(params.Context.Only, asked) {
			actions = append(actions, &action)
		}
	}
	selection := params.Range
	for _, d := range v.diagnosticsOnLines(int(selection.Start.Line), int(selection.End.Line)) {
		for _, fix := range v.Fixes(d) {
			action := v.editAction(fix)
			action.Diagnostics, action.IsPreferred = []protocol.Diagnostic{v.diagnostic(d)}, new(true)
			offer(protocol.CodeActionKindQuickFix, action)
		}
	}
	if v.CanLower() {
		offer(protocol.CodeActionKindRefactor, commandAction("Lower to DXIL", commandLower, v.uri))
		if selection.Start != selection.End {
			offer(protocol.CodeActionKindRefactor, commandAction("Lower selection to DXIL", commandLowerSelection, v.uri, selection))
		}
	}
	for _, fix := range v.Refactorings(v.cursorAt(selection.Start).stmt) {
		offer(protocol.CodeActionKindRefactorRewrite, v.editAction(fix))
	}
	return actions, nil
}

// maxFixed bounds the diagnostics whose fixes one request works out, since a selection may hold them all.
const maxFixed = 20

func (v view) diagnosticsOnLines(first, last int) (found []analysis.Diagnostic) {
	for _, d := range v.Diagnostics() {
		if len(found) < maxFixed && v.m.StmtLine(d.Stmt) <= last && v.m.StmtEndLine(d.Stmt) >= first {
			found = append(found, d)
		}
	}
	return found
}

func (v view) editAction(fix analysis.Fix) protocol.CodeAction {
	var edits []protocol.TextEdit
	for _, edit := range fix.Edits {
		edits = append(edits, protocol.TextEdit{Range: v.rangeOf(edit.Stmt, edit.Span), NewText: edit.Text})
	}
	return protocol.CodeAction{Title: fix.Title, Edit: &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{v.uri: edits}}}
}

func commandAction(title, command string, args ...any) protocol.CodeAction {
	return protocol.CodeAction{Title: title, Command: newCommand(title, command, args...)}
}
