package dxil

import (
	"cmp"

	"dxil-lsp/internal/ir"
)

// require holds x to the scope of another matrix, and to some dimensions. An operand that is no matrix passes.
func (x matrix) require(other matrix, rows, columns uint32) *Violation {
	switch {
	case x.component == 0 || other.component == 0:
	case x.scope != other.scope:
		return x.fault("has the scope %s, and %s has %s; give them the same", x.scope, other, other.scope)
	case x.rows != rows || x.columns != columns:
		return x.fault("is %d by %d; to go with %s, make it %d by %d", x.rows, x.columns, other, rows, columns)
	}
	return nil
}

func checkProductShapes(_ Call, _ *ir.Type, matrices map[string]matrix) *Violation {
	a, b := matrices["matrixA"], matrices["matrixB"]
	return cmp.Or(
		b.require(a, a.columns, b.columns),
		matrices["matrixC"].require(a, a.rows, b.columns),
		matrices[""].require(a, a.rows, b.columns),
	)
}

func checkSumShapes(_ Call, _ *ir.Type, matrices map[string]matrix) *Violation {
	left, result := matrices["matrixLHS"], matrices[""]
	if left.component != result.component {
		return result.fault("has another component type than %s; give them the same type", left)
	}
	return cmp.Or(
		matrices["matrixRHS"].require(left, left.rows, left.columns),
		result.require(left, left.rows, left.columns),
	)
}

func checkCopyShapes(c Call, _ *ir.Type, matrices map[string]matrix) *Violation {
	source := matrices["srcMatrix"]
	transposes, isConstant := c.Operand("transpose").Int()
	switch {
	case !isConstant:
		return violation(InvalidCall, "transpose", "transpose of %s must be a constant", c.Op.Name)
	case transposes != 0:
		return matrices[""].require(source, source.columns, source.rows)
	}
	return matrices[""].require(source, source.rows, source.columns)
}

func checkLoadedLayout(c Call, _ *ir.Type, matrices map[string]matrix) *Violation {
	return matrices[""].checkLayout(c)
}

func checkAccumulatedLayout(c Call, _ *ir.Type, matrices map[string]matrix) *Violation {
	const forOuterProduct, forOuterProductTransposed = 4, 5
	x := matrices["matrix"]
	layout, _ := c.Operand("layout").Uint32()
	if x.scope == threadScope && layout != forOuterProduct && layout != forOuterProductTransposed {
		return violation(InvalidCall, "layout", "a matrix of the scope Thread is accumulated in a layout for outer "+
			"products; use %d or %d", forOuterProduct, forOuterProductTransposed)
	}
	return x.checkLayout(c)
}

// checkLayout judges how a call says that the matrix lies in a buffer.
func (x matrix) checkLayout(c Call) *Violation {
	const columnMajor = 1 // after it come the layouts that only the driver knows
	layout, _ := c.Operand("layout").Uint32()
	stride, isConstant := c.Operand("stride").Int()
	switch {
	case layout <= columnMajor:
	case x.scope != threadScope:
		return violation(InvalidCall, "layout", "a matrix of the scope %s is stored by rows or columns; use 0 or 1",
			x.scope)
	case !isConstant || stride != 0:
		return violation(InvalidCall, "stride", "an optimal layout has no stride; pass 0")
	}
	return nil
}

func checkVectorShapes(c Call, result *ir.Type, matrices map[string]matrix) *Violation {
	x, input, bias := matrices["matrix"], c.Operand("inputVector").Type, c.Operand("biasVector")
	interpretation, _ := cmp.Or(c.Operand("interpretation"), c.Operand("inputInterpretation")).Uint32()
	isSigned, _ := c.Operand("isOutputSigned").Int()
	perLane := componentsPerLane(interpretation)
	lanes := (x.columns + perLane - 1) / perLane
	switch {
	case !isMatrixComponent(interpretation):
		return violation(InvalidCall, "inputVector", "the input's interpretation must be a constant that names a "+
			"plain integer or float")
	case input.Lanes() != int(lanes):
		return violation(InvalidCall, "inputVector", "the input has %d lanes; for this matrix, pass %d",
			input.Lanes(), lanes)
	case result.Lanes() != int(x.rows):
		return violation(InvalidCall, "", "the result has %d lanes; for this matrix, give it %d",
			result.Lanes(), x.rows)
	case bias != nil && bias.Type != result:
		return violation(InvalidCall, "biasVector", "the bias is %s; make it %s, like the result", bias.Type, result)
	case result.Scalar().Kind == ir.KindFloat && isSigned == 0:
		return violation(InvalidCall, "isOutputSigned", "a result of floats is signed; pass true")
	}
	return nil
}

// componentsPerLane returns how many components of a type one word of a vector packs.
func componentsPerLane(component uint32) uint32 {
	switch {
	case componentI8 <= component && component <= componentE5M2:
		return 4
	case component == componentBFloat16:
		return 2
	}
	return 1
}
