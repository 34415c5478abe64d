package check

import (
	"fmt"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
)

// What is legal is decided in package dxil, which lowering asks too. The rules here find the places to ask about.

var codesByViolation = map[dxil.ViolationKind]string{
	dxil.InvalidCall:        codeInvalidCall,
	dxil.InvalidAccess:      codeInvalidAccess,
	dxil.OffsetOutOfRange:   codeOffsetOutOfRange,
	dxil.Misaligned:         codeMisalignedAccess,
	dxil.NeedsNewerModel:    codeShaderModel,
	dxil.WrongStage:         codeInvalidStage,
	dxil.InvalidResource:    codeInvalidResource,
	dxil.InvalidEntry:       codeInvalidEntry,
	dxil.InvalidInstruction: codeInvalidInstruction,
	dxil.InvalidControlFlow: codeInvalidControlFlow,
	dxil.UnknownCallee:      codeUnknownIntrinsic,
}

// reportCall reports a violation at the operand to blame, or else at the call.
func (r *reporter) reportCall(v *dxil.Violation, c dxil.Call) *Diagnostic {
	return r.report(codesByViolation[v.Kind], culprit(v, c, fact.HeadOf(c.Stmt)), "%s", v.Message)
}

// reportAbout reports a violation whose message lacks its subject.
func (r *reporter) reportAbout(subject any, v *dxil.Violation, at fact.Location) *Diagnostic {
	return r.report(codesByViolation[v.Kind], at, "%s %s", subject, v.Message)
}

func culprit(v *dxil.Violation, c dxil.Call, otherwise fact.Location) fact.Location {
	if position := c.Position(v.Operand); position != 0 {
		return fact.UpToOperand(c.Stmt, position)
	}
	return otherwise
}

// subject starts a sentence about what a target's type forbids.
func subject(t resource.Target) string {
	switch {
	case t.Resource.Heap:
		return fmt.Sprintf("%s is a %s, which", t, t.Shape().TypeName())
	case t.Resource.Name == "":
		return t.Resource.String()
	}
	return fmt.Sprintf("%s is a %s, which", t.Resource, t.Shape().TypeName())
}
