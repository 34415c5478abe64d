package feature

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/filecheck"
)

// describeExpected decodes the operand of a call that a CHECK line expects, as it would be in code.
func (h *hover) describeExpected(expected filecheck.Call) {
	call := dxil.CallOf(expected.Stmt)
	operand := expected.Stmt.Args[expected.Position].Span
	decoded, hasConstant := decodeConstant(call)
	switch {
	case hasConstant && decoded.span == operand:
		h.fence("hlsl", decoded.text)
	case call.IsKnown() && call.NameAt(expected.Position) == "": // the callee or the opcode
		h.describeCallee(call)
	}
}

func (sc scope) renameInChecks(sym symbol, name string) []Edit {
	var edits []Edit
	for _, mention := range filecheck.Mentions(sc.m, sym.name, sym.function) {
		text := name
		if mention.Bare {
			text = name[1:]
		}
		edits = append(edits, Edit{sc.rangeBetween(mention.Start, mention.End), text})
	}
	return edits
}

const checksNote = "; NOTE: These checks are from dxil-lsp, which follows DXC where LLVM's backend differs."

// CheckLines returns the edit that puts, above the function at a position, CHECK lines for what it is lowered to.
func CheckLines(ctx context.Context, doc *Document, at Position) (Edit, error) {
	sc := scopeAt(doc, at)
	fn := sc.m.FunctionOf(sc.cursorAt(at).stmt)
	if fn == nil {
		return Edit{}, errors.New("there is no function here")
	}
	output, err := doc.Lower(ctx, sc.part)
	if err != nil {
		return Edit{}, err
	}
	for _, gap := range output.Gaps {
		if gap.Stmt != nil && sc.m.FunctionOf(gap.Stmt) == fn {
			return Edit{}, fmt.Errorf("line %d is not lowered: %s", sc.part.StmtLine(gap.Stmt)+1, gap.Reason)
		}
	}
	checks := filecheck.Write(output.Text(), fn.Name())
	if checks == nil {
		return Edit{}, errors.New("the function is not in the lowered module")
	}
	lineBreak := sc.part.LineBreak()
	header := sc.stmtRange(fn.Header).Start
	text := checksNote + lineBreak + strings.Join(checks, lineBreak) + lineBreak
	return Edit{Range{Start: header, End: header}, text}, nil
}
