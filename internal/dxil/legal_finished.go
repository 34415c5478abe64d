package dxil

import (
	"cmp"

	"dxil-lsp/internal/ir"
)

// CheckFinished asks the rules about a well-formed call that hold only in finished DXIL.
func (c Call) CheckFinished(m *ir.Module, model Model) *Violation {
	return cmp.Or(c.checkNodeHandles(), c.checkHalfClass(m, model), c.checkMatrices(m))
}

func (c Call) checkNodeHandles() *Violation {
	if c.Op.Code == OpAnnotateNodeHandle || c.Op.Code == OpAnnotateNodeRecordHandle {
		return nil
	}
	for i, v := range c.arguments() {
		isNodeHandle := v.Type.Name == "%dx.types.NodeHandle" || v.Type.Name == "%dx.types.NodeRecordHandle"
		if isNodeHandle && (v.Kind == ir.Undef || v.Kind == ir.Zero) {
			return violation(InvalidCall, c.Params[i].Common, "%s is a constant and no node or record; "+
				"pass a handle from an annotation", v.Text)
		}
	}
	return nil
}

// checkHalfClass judges IsNaN and its like on halves, which older compilers wrote and older validators accept.
func (c Call) checkHalfClass(m *ir.Module, model Model) *Violation {
	const firstToRefuse = 10
	if c.Op.Class != "isSpecialFloat" || c.Operand("value").Type.Scalar() != ir.Half {
		return nil
	}
	if _, minor, isStated := ValidatorOf(m); !isStated || minor < firstToRefuse {
		return nil
	}
	return needsModel(c.Op.Name+" of a half", SM69, model)
}
