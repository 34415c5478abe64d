package server

import "dxil-lsp/internal/ir"

// A symbol is a name under the cursor.
type symbol struct {
	name       string
	span       ir.Span      // within the cursor's statement
	function   *ir.Function // nil for a name of the module
	definition *ir.Stmt     // nil if there is none
}

func (doc *document) symbolAt(c cursor) (symbol, bool) {
	s := c.stmt
	scopeOf := func(local bool) *ir.Function {
		if local {
			return doc.m.FunctionOf(s)
		}
		return nil
	}
	for _, defining := range append([]*ir.Stmt{s}, s.Params()...) {
		if defining.Name != "" && defining.NameSpan.Contains(c.offset) && s.Op != ir.Directive {
			fn := scopeOf(defining.IsLocal())
			return symbol{defining.Name, defining.NameSpan, fn, defining}, fn != nil || !defining.IsLocal()
		}
	}
	for ref := range s.Uses() {
		if ref.Span.Contains(c.offset) {
			fn := scopeOf(ref.Local)
			return symbol{ref.Name, ref.Span, fn, doc.m.Resolve(s, ref)}, fn != nil || !ref.Local
		}
	}
	return symbol{}, false
}

// An occurrence is one place where a name is written.
type occurrence struct {
	stmt    *ir.Stmt
	span    ir.Span
	defines bool
}

func (doc *document) occurrencesOf(sym symbol) (all []occurrence) {
	if sym.definition != nil && sym.definition.Name != "" {
		all = append(all, occurrence{sym.definition, sym.definition.NameSpan, true})
	}
	for s, ref := range doc.m.UsesOf(sym.name, sym.function) {
		all = append(all, occurrence{s, ref.Span, false})
	}
	return all
}
