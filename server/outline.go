package server

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
)

var symbolKinds = map[ir.Op]protocol.SymbolKind{
	ir.TypeDef: protocol.SymbolKindStruct, ir.GlobalVar: protocol.SymbolKindVariable, ir.Alias: protocol.SymbolKindVariable,
	ir.Declare: protocol.SymbolKindInterface, ir.Define: protocol.SymbolKindFunction, ir.AttrGroup: protocol.SymbolKindProperty,
	ir.Metadata: protocol.SymbolKindKey, ir.Label: protocol.SymbolKindEvent,
}

func (s *server) DocumentSymbol(ctx context.Context, params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	v, err := viewOf(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	symbols := protocol.DocumentSymbolSlice{}
	if len(v.Resources()) > 0 {
		symbols = append(symbols, v.resourcesSection())
	}
	for stmt := range v.m.TopLevel() {
		if symbolKinds[stmt.Op] == 0 || stmt.Name == "" || stmt.Op == ir.Metadata && ir.IsNumbered(stmt.Name) {
			continue
		}
		symbol := v.outlineEntry(stmt)
		if fn := v.m.FunctionOf(stmt); stmt.Op == ir.Define && fn != nil {
			symbol.Range.End = v.endOf(fn.Last())
			for b, block := range fn.Blocks() {
				if block.Label.Name != "" {
					child := v.outlineEntry(block.Label)
					child.Range.End = v.endOf(fn.Stmts(b)[block.End-block.Start-1])
					symbol.Children = append(symbol.Children, child)
				}
			}
		}
		symbols = append(symbols, symbol)
	}
	return symbols, nil
}

func (doc *document) endOf(s *ir.Stmt) protocol.Position { return doc.rangeOf(s, s.Span).End }

func (doc *document) outlineEntry(s *ir.Stmt) protocol.DocumentSymbol {
	return protocol.DocumentSymbol{
		Name: analysis.Printable(s.Name), Kind: symbolKinds[s.Op], Range: doc.rangeOf(s, s.Span), SelectionRange: doc.rangeOf(s, s.NameSpan),
	}
}

// resourcesSection spans from the top of the file, so that it sorts first; a parent must hold its children.
func (v view) resourcesSection() protocol.DocumentSymbol {
	section := protocol.DocumentSymbol{Name: "Resources", Kind: protocol.SymbolKindNamespace}
	for _, r := range v.Resources() {
		definition := v.DeclaringCall(r)
		child := protocol.DocumentSymbol{
			Name: r.Label(), Detail: new(r.TypeName() + " · " + r.Registers()), Kind: protocol.SymbolKindObject,
			Range: v.rangeOf(definition, definition.Span), SelectionRange: v.rangeOf(definition, nameSpan(definition)),
		}
		if strings.TrimSpace(child.Name) == "" { // VS Code refuses the whole outline for one blank name
			child.Name = r.TypeName()
		}
		if end := child.Range.End; end.Line >= section.Range.End.Line {
			section.Range.End = end
		}
		section.Children = append(section.Children, child)
	}
	return section
}

func (s *server) FoldingRanges(ctx context.Context, params *protocol.FoldingRangeParams) (ranges []protocol.FoldingRange, err error) {
	doc, err := documentIn(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	m := doc.m
	fold := func(first, last int, kind protocol.FoldingRangeKind) {
		if last > first {
			ranges = append(ranges, protocol.FoldingRange{StartLine: uint32(first), EndLine: uint32(last), Kind: kind})
		}
	}
	fold(0, m.LineOf(len(strings.TrimRight(m.LeadingComments(), " \t\r\n"))), protocol.FoldingRangeKindComment)
	for _, fn := range m.Functions {
		for b, block := range fn.Blocks() {
			last := m.StmtEndLine(fn.Stmts(b)[block.End-block.Start-1])
			if b == 0 {
				fold(m.StmtLine(fn.Header), m.StmtEndLine(fn.Body()[len(fn.Body())-1]), "")
			}
			if len(fn.Blocks()) > 1 {
				fold(m.StmtLine(block.Label), last, "")
			}
		}
	}
	// Runs of one kind of one-line entity: types, globals, declarations, attribute groups, metadata.
	var first, last *ir.Stmt
	endRun := func() {
		if first != nil && first.Op != ir.Define {
			fold(m.StmtLine(first), m.StmtEndLine(last), "")
		}
	}
	for stmt := range m.TopLevel() {
		if first == nil || stmt.Op != first.Op {
			endRun()
			first = stmt
		}
		last = stmt
	}
	endRun()
	return ranges, nil
}
