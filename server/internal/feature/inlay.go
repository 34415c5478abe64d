package feature

import (
	"context"
	"regexp"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/server/internal/workspace"
)

// A Hint is text that the editor shows within a line.
type Hint struct {
	Position    Position
	Label       string
	IsParameter bool // it names an operand; others say what something is
	Precedes    bool // it is about the text after it; others are about the text before
}

const maxHintLength = 60

// Hints returns the hints in a range, of the kinds that the settings ask for.
func Hints(ctx context.Context, doc *Document, visible Range) ([]Hint, error) {
	views, err := analyzeAll(ctx, doc, doc.PartsIn(visible))
	if err != nil {
		return nil, err
	}
	h := hinter{wanted: doc.Settings.Hints}
	for _, v := range views {
		h.view = v
		for s := range v.m.StmtsBetween(v.part.Offset(visible.Start), v.part.Offset(visible.End)) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if s.Op.IsInstruction() {
				h.hintResult(s)
				h.hintOperands(s)
			}
		}
	}
	return h.hints, nil
}

type hinter struct {
	view
	wanted workspace.HintSettings
	hints  []Hint
}

func (h *hinter) add(s *ir.Stmt, offset int32, hint Hint) {
	if hint.Label == "" {
		return
	}
	hint.Position = h.part.RangeOf(s, emptyAt(offset)).Start
	hint.Label = clip(hint.Label, maxHintLength)
	h.hints = append(h.hints, hint)
}

// hintResult puts its hint at the start of the line, since the operands of a call are mostly off the screen.
func (h *hinter) hintResult(s *ir.Stmt) {
	var labels []string
	for _, label := range []string{h.resourceLabel(s), h.memberLabel(s)} {
		if label != "" {
			labels = append(labels, label)
		}
	}
	label := strings.Join(labels, " · ")
	if s.Name != "" {
		h.add(s, s.NameSpan.End, Hint{Label: label})
	} else {
		h.add(s, s.Span.Start, Hint{Label: label, Precedes: true})
	}
}

func (h *hinter) resourceLabel(s *ir.Stmt) string {
	if !h.wanted.Resources {
		return ""
	}
	if reach, isHandle := h.ReachOf(s); isHandle {
		return summarize(reach)
	}
	if access, isAccess := h.AccessBy(s); isAccess {
		return summarize(access.Reach)
	}
	return ""
}

func (h *hinter) memberLabel(s *ir.Stmt) string {
	movesData := s.Op == ir.ExtractValue || s.Op == ir.Load || s.Op == ir.Store || s.Op == ir.Call
	if !h.wanted.Members || !movesData {
		return ""
	}
	return h.MemberOf(s)
}

// speaksForItself matches the operands whose names would only be noise.
var speaksForItself = regexp.MustCompile(`^(value|name|props|bind|[abc][xyzw]?)$`)

func (h *hinter) hintOperands(s *ir.Stmt) {
	call := dxil.CallOf(s)
	if call.Intrinsic != nil && !call.Intrinsic.IsResourceOp() {
		return
	}
	for _, param := range call.Params {
		arg := call.Operand(param.Common)
		if arg == nil || !h.wanted.Operands {
			break
		}
		isObvious := arg.Kind == ir.Undef || dxil.IsHandle(arg.Type) || speaksForItself.MatchString(param.Name)
		if !isObvious {
			h.add(s, arg.TypeStart, Hint{Label: param.Name + ":", IsParameter: true, Precedes: true})
		}
	}
	if decoded, found := decodeConstant(call); found && h.wanted.Constants {
		h.add(s, decoded.span.End, Hint{Label: decoded.text})
	}
}
