package feature

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/filecheck"
	"dxil-lsp/internal/ir"
)

// A Tooltip is what there is to say about a range.
type Tooltip struct {
	Range Range
	Text  string
}

// Hover describes what is at a position. It returns nil if there is nothing to say.
func Hover(ctx context.Context, doc *Document, at Position, format Format) (*Tooltip, error) {
	v, err := scopeAt(doc, at).analyze(ctx)
	if err != nil {
		return nil, err
	}
	c := v.cursorAt(at)
	h := hover{view: v, markup: markup{format: format}, at: c.stmt, subject: c.stmt}
	if call, isInCheck := filecheck.CallAt(v.m, v.part.Offset(at)); isInCheck {
		h.describeExpected(call)
		return h.tooltip(v.rangeBetween(call.Start, call.End)), nil
	}
	span := h.describe(c)
	if span.Contains(c.offset) {
		h.describeHLSL(h.subject)
	}
	return h.tooltip(v.part.RangeOf(c.stmt, span)), nil
}

type hover struct {
	view
	markup
	at      *ir.Stmt // under the cursor
	subject *ir.Stmt // what is described: that, or the definition of the name there
	rules   []string // come last, or they would push what is particular to this call out of sight
}

func (h *hover) tooltip(about Range) *Tooltip {
	if len(h.paragraphs) == 0 {
		return nil
	}
	h.list(h.rules)
	return &Tooltip{about, h.String()}
}

// describe writes what there is to say at a cursor, and returns the span that it is about.
func (h *hover) describe(c cursor) ir.Span {
	s := c.stmt
	if span, isOn := operationAt(c); isOn {
		h.describeCall(s)
		return span
	}
	if decoded, found := decodeConstant(dxil.CallOf(s)); found && decoded.span.Contains(c.offset) {
		h.fence("hlsl", decoded.text)
		return decoded.span
	}
	if sym, found := h.symbolAt(c); found {
		h.describeSymbol(sym)
		return sym.at.span
	}
	isTarget := func(t *ir.Type) bool { return t.Kind == ir.KindTarget }
	if t, span := s.TypeAt(c.offset, isTarget); t != nil {
		h.describeTargetType(t)
		return span
	}
	if s.Op == ir.Metadata && s.Span.Contains(c.offset) {
		h.describeMetadata(s)
	}
	return s.Span
}

func (h *hover) describeSymbol(sym symbol) {
	if in := dxil.IntrinsicOf(sym.name); in != nil && strings.HasPrefix(sym.name, "@") {
		h.describeIntrinsic(in, in.Params)
		return
	}
	definition := sym.definition
	if definition == nil || definition.Op == ir.Bad {
		return
	}
	h.subject = definition
	if reach, isHandle := h.ReachOf(definition); isHandle {
		h.describeHandle(definition, reach)
		return
	}
	if definition.Op == ir.Metadata {
		h.describeMetadata(definition)
	}
	switch {
	case len(h.paragraphs) > 0:
	case !definition.IsLocal():
		h.fence("llvm", definition.Source(definition.Span))
		h.describeHeld(definition)
	case definition.Op == ir.Label:
		h.fence("llvm", "label "+sym.name)
	default:
		h.describeValue(definition, sym.name)
	}
}

func (h *hover) describeValue(definition *ir.Stmt, name string) {
	h.fence("llvm", h.m.TypeOf(definition).String()+" "+name)
	h.describeHeld(definition)
	h.describeDimension(definition)
	if member := h.MemberOf(definition); member != "" {
		h.add("The value at %s.", h.code(member))
	}
	h.describeRow(definition)
}

func (h *hover) lineLink(s *ir.Stmt) string {
	return h.link(fmt.Sprintf("line %d", h.part.StmtLine(s)+1), h.doc.URI, h.nameRange(s).Start)
}

// valueLink leads to a statement under the name of its value, or else of its instruction.
func (h *hover) valueLink(s *ir.Stmt) string {
	name := s.Name
	if fn := h.m.FunctionOf(s); fn != nil {
		name = cmp.Or(fn.NameOf(s), name)
	}
	return h.codeLink(cmp.Or(name, s.Op.String()), h.doc.URI, h.nameRange(s).Start)
}
