package server

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func (s *server) PrepareRename(ctx context.Context, params *protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	doc, sym, err := symbolIn(ctx, params.TextDocumentPositionParams)
	if doc == nil {
		return nil, err
	}
	if err := sym.checkRenamable(); err != nil {
		return nil, err
	}
	return new(doc.rangeOf(doc.cursorAt(params.Position).stmt, sym.span)), nil
}

func (sym symbol) checkRenamable() error {
	switch {
	case strings.HasPrefix(sym.name, "@llvm.") || dxil.IsOpName(sym.name) || strings.HasPrefix(sym.name, "%dx.types.") ||
		sym.name[0] == '!' && !ir.IsNumbered(sym.name):
		return errors.New("this name has a fixed meaning, and cannot be changed")
	case sym.definition == nil:
		return errors.New("this name is not defined")
	}
	return nil
}

func (s *server) Rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	doc, sym, err := symbolIn(ctx, params.TextDocumentPositionParams)
	if doc == nil {
		return nil, err
	}
	name, err := doc.newNameFor(sym, params.NewName)
	if err != nil {
		return nil, err
	}
	edits := doc.renameEdits(sym, name)
	if sym.function != nil && ir.IsNumbered(sym.name) {
		edits = append(edits, doc.renumberAfter(sym)...)
	}
	return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{doc.uri: edits}}, nil
}

// newNameFor takes the user's text with or without its sigil and quotes.
func (doc *document) newNameFor(sym symbol, typed string) (string, error) {
	if err := sym.checkRenamable(); err != nil {
		return "", err
	}
	sigil := sym.name[:1]
	text := strings.TrimPrefix(strings.TrimSpace(typed), sigil)
	isNumber := ir.IsNumbered(sigil + text)
	if len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
		text = ir.Unquote(text)
	}
	name, needsNumber := ir.MakeName(sigil[0], text), strings.Contains("!#^", sigil)
	switch {
	case text == "":
		return "", errors.New("the new name is empty")
	case needsNumber && !isNumber:
		return "", fmt.Errorf("a name that starts with %s must be a number", sigil)
	case needsNumber:
		name = sigil + text
	case isNumber:
		return "", errors.New("numbers are given out in order; choose a name with a letter in it")
	}
	taken := doc.m.Lookup(name)
	if sym.function != nil {
		taken = sym.function.Lookup(name)
	}
	if taken != nil && taken != sym.definition {
		return "", fmt.Errorf("that name is taken, on line %d", doc.m.StmtLine(taken)+1)
	}
	return name, nil
}

func (doc *document) renameEdits(sym symbol, name string) (edits []protocol.TextEdit) {
	definition := sym.definition
	written, span := name, definition.NameSpan
	if definition.Op == ir.Label {
		written = name[1:]
	}
	if definition.Name == "" && !ir.IsNumbered(name) { // it had only its implicit number
		switch span = nameSpan(definition); definition.Op {
		case ir.Label:
			written += ":\n" + definition.Source(ir.Span{End: span.Start})
		case ir.Param:
			written, span = " "+name, ir.Span{Start: definition.Span.End, End: definition.Span.End}
		default:
			written += " = "
		}
	}
	if definition.Name != "" || !ir.IsNumbered(name) {
		edits = append(edits, protocol.TextEdit{Range: doc.rangeOf(definition, span), NewText: written})
	}
	for s, ref := range doc.m.UsesOf(sym.name, sym.function) {
		edits = append(edits, protocol.TextEdit{Range: doc.rangeOf(s, ref.Span), NewText: name})
	}
	return edits
}

// renumberAfter closes the gap that naming a numbered value leaves: LLVM 3.7 allows none, and implicit numbers move anyway.
func (doc *document) renumberAfter(sym symbol) (edits []protocol.TextEdit) {
	freed, _ := strconv.Atoi(sym.name[1:])
	lowered := func(name string) (string, bool) {
		n, err := strconv.Atoi(name[1:])
		return "%" + strconv.Itoa(n-1), err == nil && ir.IsNumbered(name) && n > freed
	}
	for _, s := range slices.Concat(sym.function.Header.Params(), sym.function.Body()) {
		if s.Name != "" {
			if name, moves := lowered(s.Name); moves && s.Op == ir.Label {
				edits = append(edits, protocol.TextEdit{Range: doc.rangeOf(s, s.NameSpan), NewText: name[1:]})
			} else if moves {
				edits = append(edits, protocol.TextEdit{Range: doc.rangeOf(s, s.NameSpan), NewText: name})
			}
		}
		for ref := range s.Uses() {
			if name, moves := lowered(ref.Name); moves && ref.Local {
				edits = append(edits, protocol.TextEdit{Range: doc.rangeOf(s, ref.Span), NewText: name})
			}
		}
	}
	return edits
}
