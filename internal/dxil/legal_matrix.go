package dxil

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/internal/ir"
)

// A matrix is one of shader model 6.10's, as !dx.targetTypes describes its type:
//
//	!0 = !{%dx.types.LinAlgMatrixC8M8N8U0S2 undef, i32 8, i32 8, i32 8, i32 0, i32 2}
type matrix struct {
	operand       string // or "" for the result
	component     uint32
	rows, columns uint32
	use           matrixUse
	scope         matrixScope
}

type (
	matrixUse   uint8
	matrixScope uint8
)

const (
	useA matrixUse = iota
	useB
	useAccumulator
)

const (
	threadScope matrixScope = iota
	waveScope
	groupScope
)

func (u matrixUse) String() string   { return nameIn(u, "A", "B", "Accumulator") }
func (s matrixScope) String() string { return nameIn(s, "Thread", "Wave", "ThreadGroup") }

func (x matrix) String() string { return cmp.Or(x.operand, "the result") }

func (x matrix) fault(format string, args ...any) *Violation {
	return violation(InvalidCall, x.operand, "%s %s", x, fmt.Sprintf(format, args...))
}

// matrixRules are what an operation demands of its matrices.
type matrixRules struct {
	scopes []matrixScope          // nil for all
	uses   map[string][]matrixUse // by operand
	shapes func(c Call, result *ir.Type, matrices map[string]matrix) *Violation
}

var (
	sharedScopes = []matrixScope{waveScope, groupScope}
	productUses  = map[string][]matrixUse{
		"matrixA": {useA}, "matrixB": {useB}, "matrixC": {useAccumulator}, "": {useAccumulator},
	}
	sumUses = map[string][]matrixUse{
		"matrixLHS": {useAccumulator}, "matrixRHS": {useA, useB}, "": {useAccumulator},
	}
	vectorProduct = matrixRules{[]matrixScope{threadScope}, map[string][]matrixUse{"matrix": {useA}}, checkVectorShapes}
)

var matrixRulesByClass = map[string]matrixRules{
	"linAlgFillMatrix":               {scopes: sharedScopes},
	"linAlgMatrixLength":             {scopes: sharedScopes},
	"linAlgMatrixGetCoordinate":      {scopes: sharedScopes},
	"linAlgMatrixGetElement":         {scopes: sharedScopes},
	"linAlgMatrixSetElement":         {scopes: sharedScopes},
	"linAlgMatrixStoreToDescriptor":  {scopes: sharedScopes},
	"linAlgMatrixLoadFromDescriptor": {shapes: checkLoadedLayout},
	"linAlgCopyConvertMatrix":        {scopes: sharedScopes, shapes: checkCopyShapes},
	"linAlgMatrixAccumulate":         {sharedScopes, sumUses, checkSumShapes},
	"linAlgMatrixMultiply":           {sharedScopes, productUses, checkProductShapes},
	"linAlgMatrixMultiplyAccumulate": {sharedScopes, productUses, checkProductShapes},
	"linAlgMatVecMul":                vectorProduct,
	"linAlgMatVecMulAdd":             vectorProduct,
}

func (op *Op) isOnMatrices() bool { return strings.HasPrefix(op.Class, "linAlg") }

// CheckMatrices judges the matrices that a well-formed call of finished DXIL takes and gives.
func (c Call) CheckMatrices(m *ir.Module) *Violation {
	if !c.Op.isOnMatrices() {
		return nil
	}
	types := map[string]*ir.Type{"": m.TypeOf(c.Stmt)}
	for _, param := range c.Params {
		types[param.Common] = c.Operand(param.Common).Type
	}
	rules, matrices := matrixRulesByClass[c.Op.Class], map[string]matrix{}
	for _, operand := range append(c.Params.Names(), "") {
		t := types[operand]
		if t == nil || !strings.HasPrefix(t.Name, "%dx.types.LinAlgMatrix") {
			continue
		}
		x, isDescribed := matrixOf(m, t, operand)
		if !isDescribed {
			return x.fault("has a type that !dx.targetTypes does not describe; add it")
		}
		if v := x.check(c.Op, rules); v != nil {
			return v
		}
		matrices[operand] = x
	}
	if rules.shapes == nil || len(matrices) == 0 {
		return nil
	}
	return rules.shapes(c, types[""], matrices)
}

func matrixOf(m *ir.Module, t *ir.Type, operand string) (matrix, bool) {
	const fieldCount = 6
	for _, node := range m.Node("!dx.targetTypes") {
		if fields := m.Tuple(&node); len(fields) == fieldCount && fields[0].Type == t {
			at := func(i int) uint32 { return wordAt(fields, i) }
			return matrix{operand, at(1), at(2), at(3), matrixUse(at(4)), matrixScope(at(5))}, true
		}
	}
	return matrix{operand: operand}, false
}

// The component types that only matrices have.
const (
	componentI8       = 19
	componentE5M2     = 22 // the last of 8 bits
	componentBFloat16 = 23
)

func isMatrixComponent(code uint32) bool {
	return uint32(I16) <= code && code <= uint32(F64) || componentI8 <= code && code <= componentBFloat16
}

func (x matrix) check(op *Op, rules matrixRules) *Violation {
	k, minK, maxK := x.columns, uint32(4), uint32(128)
	if x.use == useB {
		k = x.rows
	}
	if x.scope == groupScope {
		minK, maxK = 1, 1024
	}
	uses := rules.uses[x.operand]
	switch {
	case !isMatrixComponent(x.component):
		return x.fault("has the component type %d, which no matrix can hold; use a plain integer or float", x.component)
	case x.use != useAccumulator && (k < minK || k > maxK):
		return x.fault("has an inner dimension of %d; use %d to %d", k, minK, maxK)
	case rules.scopes != nil && !slices.Contains(rules.scopes, x.scope):
		return x.fault("has the scope %s, which %s does not take; use %s", x.scope, op.Name, anyOfAll(rules.scopes))
	case uses != nil && !slices.Contains(uses, x.use):
		return x.fault("has the use %s, which %s does not take there; use %s", x.use, op.Name, anyOfAll(uses))
	}
	return nil
}

func anyOfAll[T fmt.Stringer](values []T) string {
	var names []string
	for _, value := range values {
		names = append(names, value.String())
	}
	return anyOf(names)
}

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
	const columnMajor = 1 // after it come the layouts that only the driver knows
	layout, _ := c.Operand("layout").Uint32()
	stride, isConstant := c.Operand("stride").Int()
	switch result := matrices[""]; {
	case layout <= columnMajor:
	case result.scope != threadScope:
		return violation(InvalidCall, "layout", "a matrix of the scope %s is stored by rows or columns; use 0 or 1",
			result.scope)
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
