package feature

import (
	"context"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
)

// An ActionKind says what a code action does.
type ActionKind uint8

// The kinds of code actions.
const (
	QuickFix       ActionKind = iota // edits that clear a diagnostic
	Rewrite                          // edits although nothing is wrong
	Lower                            // shows the preview of the part
	LowerSelection                   // shows what the selected lines become
	WriteChecks                      // asks for [CheckLines], which are too much work to have ready
)

// An Action is something to offer at a selection.
type Action struct {
	Title  string
	Kind   ActionKind
	Edits  []Edit
	Clears *Diagnostic // of a QuickFix
}

// Actions returns what can be done at a selection, in the part where it starts.
func Actions(ctx context.Context, doc *Document, selection Range) ([]Action, error) {
	if _, isRefused := refusalOf(doc); isRefused || doc.IsReadOnly() {
		return nil, nil
	}
	v, err := scopeAt(doc, selection.Start).analyze(ctx)
	if err != nil {
		return nil, err
	}
	at := v.cursorAt(selection.Start).stmt
	var actions []Action
	for _, d := range v.diagnosticsIn(selection) {
		for _, fix := range v.Fixes(d) {
			actions = v.offerFix(actions, fix, Action{Kind: QuickFix, Clears: new(v.diagnostic(d))})
		}
	}
	if v.CanLower() {
		actions = append(actions, v.loweringActions(selection, at)...)
	}
	for _, fix := range v.Refactorings(at) {
		actions = v.offerFix(actions, fix, Action{Kind: Rewrite})
	}
	return actions, nil
}

func (sc scope) loweringActions(selection Range, at *ir.Stmt) []Action {
	actions := []Action{{Title: "Lower to DXIL", Kind: Lower}}
	if selection.Start != selection.End {
		actions = append(actions, Action{Title: "Lower selection to DXIL", Kind: LowerSelection})
	}
	if fn := sc.m.FunctionOf(at); fn != nil && sc.doc.IsLitTest() {
		name := clip(printable.Text(fn.Name()), maxHintLength)
		actions = append(actions, Action{Title: "Write CHECK lines for " + name, Kind: WriteChecks})
	}
	return actions
}

// maxFixed bounds the diagnostics whose fixes one request works out, since a selection may hold them all.
const maxFixed = 20

func (v view) diagnosticsIn(selection Range) []analysis.Diagnostic {
	var found []analysis.Diagnostic
	for _, d := range v.reported(v.doc.HLSL(v.part)) {
		if v.part.StmtLine(d.Stmt) <= selection.End.Line && v.part.StmtEndLine(d.Stmt) >= selection.Start.Line {
			found = append(found, d)
		}
	}
	return firstOf(found, maxFixed)
}

// offerFix adds an action with the title and edits of a fix, unless it would edit another part.
func (sc scope) offerFix(actions []Action, fix analysis.Fix, action Action) []Action {
	action.Title = fix.Title
	for _, edit := range fix.Edits {
		if edit.Stmt.IsBorrowed() {
			return actions
		}
		action.Edits = append(action.Edits, Edit{sc.part.RangeOf(edit.Stmt, edit.Span), edit.Text})
	}
	return append(actions, action)
}
