package feature

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// A symbol is a name under the cursor.
type symbol struct {
	name       string
	at         occurrence
	function   *ir.Function // nil for a name of the module
	definition *ir.Stmt     // nil if there is none
}

// An occurrence is one place where a name is written.
type occurrence struct {
	stmt    *ir.Stmt
	span    ir.Span
	form    ir.RefForm
	defines bool
}

func definitionIn(s *ir.Stmt) occurrence { return occurrence{stmt: s, span: s.NameSpan, defines: true} }

func mentionIn(s *ir.Stmt, ref ir.Ref) occurrence {
	return occurrence{stmt: s, span: ref.Span, form: ref.Form, defines: ref.Form == ir.LabelHeader}
}

func (sc scope) symbolAt(c cursor) (symbol, bool) {
	s := c.stmt
	for _, defining := range append([]*ir.Stmt{s}, s.Params()...) {
		if defining.Name == "" || !defining.NameSpan.Contains(c.offset) || s.Op == ir.Directive {
			continue
		}
		sym := symbol{name: defining.Name, at: definitionIn(defining), definition: defining}
		if defining.IsLocal() {
			sym.function = sc.m.FunctionOf(s)
		}
		return sym, sym.function != nil || !defining.IsLocal()
	}
	for _, ref := range slices.Concat(slices.Collect(s.Uses()), s.LabelComments()) {
		if ref.Span.Contains(c.offset) {
			sym := symbol{ref.Name, mentionIn(s, ref), sc.m.ScopeOf(s, ref), sc.m.Resolve(s, ref)}
			return sym, sym.function != nil || !ref.Local
		}
	}
	return symbol{}, false
}

func (sc scope) occurrencesOf(sym symbol) []occurrence {
	var all []occurrence
	if sym.definition != nil && sym.definition.Name != "" {
		all = append(all, definitionIn(sym.definition))
	}
	for s, ref := range sc.m.UsesOf(sym.name, sym.function) {
		all = append(all, mentionIn(s, ref))
	}
	if sym.function != nil && sym.definition != nil && sym.definition.Op == ir.Label {
		for s, ref := range sym.function.LabelComments() {
			if ref.Name == sym.name {
				all = append(all, mentionIn(s, ref))
			}
		}
	}
	return all
}
