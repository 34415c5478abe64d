package feature

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
)

// A Symbol is an entry of the outline. Its Range holds its children and its Focus, which is where a click leads.
type Symbol struct {
	Name, Detail string
	Kind         Kind
	Range, Focus Range
	Children     []Symbol
}

// Outline returns what a document defines, under the names of its parts if it has several.
func Outline(ctx context.Context, doc *Document) ([]Symbol, error) {
	var outline []Symbol
	for _, part := range doc.Parts {
		v, err := scopeOf(doc, part).analyze(ctx)
		if err != nil {
			return nil, err
		}
		name := visibleName(part.ID.Name, "")
		if name == "" {
			outline = append(outline, v.outline()...)
			continue
		}
		whole := part.Range()
		top := Range{Start: whole.Start, End: whole.Start}
		outline = append(outline, Symbol{Name: name, Kind: KindPart, Range: whole, Focus: top, Children: v.outline()})
	}
	return outline, nil
}

// visibleName is never only spaces, for one of which VS Code refuses the whole outline.
func visibleName(name, fallback string) string {
	return cmp.Or(strings.TrimSpace(printable.Text(name)), fallback)
}

// outline puts the resources last. Their range may overlap a function's, and a breadcrumb shows the first that fits.
func (v view) outline() []Symbol {
	var symbols []Symbol
	for s := range v.m.TopLevel() {
		isNumberedNode := s.Op == ir.Metadata && ir.IsNumbered(s.Name)
		if kindOf(s) != noKind && s.Name != "" && !isNumberedNode {
			symbols = append(symbols, v.symbolOf(s))
		}
	}
	if resources := v.resourceSymbols(); len(resources) > 0 {
		symbols = append(symbols, section("Resources", resources))
	}
	return symbols
}

func (sc scope) symbolOf(s *ir.Stmt) Symbol {
	symbol := Symbol{Name: printable.Text(s.Name), Kind: kindOf(s), Range: sc.stmtRange(s), Focus: sc.nameRange(s)}
	fn := sc.m.FunctionOf(s)
	if s.Op != ir.Define || fn == nil {
		return symbol
	}
	symbol.Range.End = sc.stmtRange(fn.Last()).End
	for b, block := range fn.Blocks() {
		header := sc.nameRange(block.Label)
		if header.Start == header.End { // the label is not written
			continue
		}
		whole := Range{Start: header.Start, End: sc.stmtRange(lastOf(fn, b)).End}
		name := printable.Text(fn.NameOf(block.Label))
		symbol.Children = append(symbol.Children, Symbol{Name: name, Kind: KindLabel, Range: whole, Focus: header})
	}
	return symbol
}

// lastOf returns the last statement of a block.
func lastOf(fn *ir.Function, block int) *ir.Stmt {
	stmts := fn.Stmts(block)
	return stmts[len(stmts)-1]
}

func (v view) resourceSymbols() []Symbol {
	var symbols []Symbol
	for _, r := range v.Resources() {
		bound := v.DeclaringCall(r)
		if bound.IsBorrowed() {
			continue
		}
		symbols = append(symbols, Symbol{
			Name: visibleName(r.Label(), r.TypeName()), Detail: r.TypeName() + " · " + r.Registers(),
			Kind: KindResource, Range: v.stmtRange(bound), Focus: v.nameRange(bound),
		})
	}
	return symbols
}

// section is the smallest parent that holds its children.
func section(name string, children []Symbol) Symbol {
	first := slices.MinFunc(children, func(a, b Symbol) int { return a.Range.Start.Compare(b.Range.Start) })
	last := slices.MaxFunc(children, func(a, b Symbol) int { return a.Range.End.Compare(b.Range.End) })
	whole := Range{Start: first.Range.Start, End: last.Range.End}
	return Symbol{Name: name, Kind: KindSection, Range: whole, Focus: first.Focus, Children: children}
}
