package server

import (
	"context"

	"go.lsp.dev/protocol"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	v, err := viewOf(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	c := v.cursorAt(params.Position)
	h := hover{view: v, at: c.stmt}
	span := h.describe(c)
	if len(h.paragraphs) == 0 {
		return nil, nil
	}
	return &protocol.Hover{
		Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: h.String()},
		Range:    new(v.rangeOf(c.stmt, span)),
	}, nil
}

type hover struct {
	view
	markdown
	at *ir.Stmt // under the cursor
}

// describe writes what there is to say at a cursor, and returns the span that it is about.
func (h *hover) describe(c cursor) ir.Span {
	s := c.stmt
	if s.Op.IsCall() {
		onOpcode := dxil.OpOf(s) != nil && s.Args[1].Span.Contains(c.offset)
		if (onOpcode || s.Args[0].Span.Contains(c.offset)) && h.describeCall(s) {
			return s.Args[btoi(onOpcode)].Span
		}
		for i := range s.Args {
			if arg, decoded := &s.Args[i], decodeConstant(s, i); arg.Span.Contains(c.offset) && decoded != "" {
				h.fence("hlsl", decoded)
				return arg.Span
			}
		}
	}
	if sym, ok := h.symbolAt(c); ok {
		h.describeSymbol(sym)
		return sym.span
	}
	if t, span := s.TypeAt(c.offset, func(t *ir.Type) bool { return t.Kind == ir.KindTarget }); t != nil {
		h.describeTargetType(t)
		return span
	}
	if s.Op == ir.Metadata && s.Span.Contains(c.offset) {
		h.describeMetadata(s)
	}
	return s.Span
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (h *hover) describeSymbol(sym symbol) {
	definition := sym.definition
	if in := dxil.IntrinsicOf(sym.name); in != nil && sym.name[0] == '@' {
		h.describeIntrinsic(in, in.Params)
		return
	}
	if definition == nil || definition.Op == ir.Bad {
		return
	}
	if reach, ok := h.ReachOf(definition); ok {
		h.describeHandle(definition, reach)
		return
	}
	switch {
	case definition.Op == ir.Metadata && h.describeMetadata(definition):
	case !definition.IsLocal():
		h.fence("llvm", definition.Source(definition.Span))
	case definition.Op == ir.Label:
		h.fence("llvm", "label "+sym.name)
	default:
		h.fence("llvm", h.m.TypeOf(definition).String()+" "+sym.name)
		h.describeDimensions(definition)
		if member := h.MemberOf(definition); member != "" {
			h.add("Holds %s.", code(member))
		}
	}
}
