package dxil

import "fmt"

// A Violation is a rule of DXIL that something breaks. The rules are those of DXC's DxilValidation.cpp.
type Violation struct {
	Kind    ViolationKind
	Operand string // the common name of the operand at fault, or ""
	// Message gives the fault and the cure. Where a function says so, it lacks its subject: "is read-only; ...".
	Message string
}

// A ViolationKind is a family of rules.
type ViolationKind uint8

const (
	InvalidCall      ViolationKind = iota // operands or an overload that the callee never takes
	InvalidAccess                         // an access that does not fit its resource
	OffsetOutOfRange                      // a constant row or offset outside its bounds
	Misaligned                            // a constant address off the alignment that is stated; DXC accepts it
	NeedsNewerModel
	WrongStage
	InvalidResource
	InvalidEntry
	InvalidInstruction
	InvalidControlFlow
	UnknownCallee // no table has it, so nothing can be said
)

func violation(kind ViolationKind, operand, format string, args ...any) *Violation {
	return &Violation{kind, operand, fmt.Sprintf(format, args...)}
}

// needsModel returns nil if the model has a feature.
func needsModel(feature string, needed, model Model) *Violation {
	if !model.Lacks(needed) {
		return nil
	}
	const format = "%s needs shader model %s, but the module is for %s; raise the shader model"
	return violation(NeedsNewerModel, "", format, feature, needed, model)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
