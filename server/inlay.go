package server

import (
	"context"
	"regexp"
	"strings"

	"go.lsp.dev/protocol"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func (s *server) InlayHint(ctx context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	v, err := viewOf(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	h := hinter{view: v, wanted: worldOf(ctx).settings.InlayHints}
	for stmt := range v.m.StmtsBetween(v.offset(params.Range.Start), v.offset(params.Range.End)) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if stmt.Op.IsInstruction() {
			h.hintResources(stmt)
			h.hintOperands(stmt)
		}
	}
	return h.hints, nil
}

type hinter struct {
	view
	wanted hintSettings
	hints  []protocol.InlayHint
}

const maxHintLength = 60

func (h *hinter) after(s *ir.Stmt, span ir.Span, label string) {
	h.hints = append(h.hints, protocol.InlayHint{
		Position:    h.rangeOf(s, span).End,
		Label:       protocol.String(clip(label, maxHintLength)),
		Kind:        protocol.InlayHintKindType,
		PaddingLeft: new(true),
	})
}

func (h *hinter) before(s *ir.Stmt, offset int32, label string, kind protocol.InlayHintKind) {
	h.hints = append(h.hints, protocol.InlayHint{
		Position:     h.rangeOf(s, ir.Span{Start: offset, End: offset}).Start,
		Label:        protocol.String(clip(label, maxHintLength)),
		Kind:         kind,
		PaddingRight: new(true),
	})
}

// hintResources puts its hints at the start of the line, since the operands of a call are mostly off the screen.
func (h *hinter) hintResources(s *ir.Stmt) {
	var parts []string
	if reach, ok := h.ReachOf(s); ok && h.wanted.Resources {
		parts = append(parts, summarize(reach))
	} else if access, ok := h.AccessBy(s); ok && h.wanted.Resources {
		parts = append(parts, summarize(access.Reach))
	}
	if h.wanted.Members && (s.Op == ir.ExtractValue || s.Op == ir.Load || s.Op == ir.Store || s.Op == ir.Call) {
		if member := h.MemberOf(s); member != "" {
			parts = append(parts, member)
		}
	}
	if label := strings.Join(parts, " · "); label != "" && s.Name != "" {
		h.after(s, s.NameSpan, label)
	} else if label != "" {
		h.before(s, s.Span.Start, label, protocol.InlayHintKindType)
	}
}

// speaksForItself matches the operands whose names would only be noise.
var speaksForItself = regexp.MustCompile(`^(opcode|value|name|props|bind|[abc][xyzw]?)$`)

func (h *hinter) hintOperands(s *ir.Stmt) {
	if in := dxil.IntrinsicOf(s.Callee()); in != nil && !in.IsResourceOp() {
		return
	}
	names := parameterNames(s)
	for i, name := range names[:min(len(names), max(len(s.Args)-1, 0))] {
		arg := &s.Args[i+1]
		if h.wanted.Operands && arg.Kind != ir.Undef && !dxil.IsHandle(arg.Type) && !speaksForItself.MatchString(name) {
			h.before(s, arg.TypeStart, name+":", protocol.InlayHintKindParameter)
		}
		if decoded := decodeConstant(s, i+1); h.wanted.Constants && decoded != "" {
			h.after(s, arg.Span, decoded)
		}
	}
}

// parameterNames names the arguments of a call of a DXIL operation or a shader intrinsic.
func parameterNames(s *ir.Stmt) []string {
	if op := dxil.OpOf(s); op != nil {
		return append([]string{"opcode"}, op.ParamNames()...)
	}
	if in := dxil.IntrinsicOf(s.Callee()); in != nil {
		return in.ParamNames(s.CallArgs())
	}
	return nil
}
