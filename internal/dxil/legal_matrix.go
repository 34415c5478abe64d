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

	"linAlgMatrixAccumulateToDescriptor": {
		uses: map[string][]matrixUse{"matrix": {useAccumulator}}, shapes: checkAccumulatedLayout,
	},
}

func (op *Op) isOnMatrices() bool { return strings.HasPrefix(op.Class, "linAlg") }

// checkMatrices judges the matrices that a call takes and gives.
func (c Call) checkMatrices(m *ir.Module) *Violation {
	if !c.Op.isOnMatrices() {
		return nil
	}
	if memory := c.Operand("memory"); memory != nil && holdsBytes(memory.Type) {
		return violation(InvalidCall, "memory", "%s cannot use memory of bytes; pack them into words", c.Op.Name)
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

func holdsBytes(pointer *ir.Type) bool {
	return pointer.Elem != nil && !IsLegalInteger(pointer.Elem.Innermost().Scalar())
}

// CheckMatrixSource judges the resource from which a call reads. The message lacks its subject.
func (c Call) CheckMatrixSource(m *ir.Module, p Properties) *Violation {
	if c.Op.Class != "linAlgMatrixLoadFromDescriptor" || p.Class != UAV {
		return nil
	}
	if x, isDescribed := matrixOf(m, m.TypeOf(c.Stmt), ""); isDescribed && x.scope == threadScope {
		return forbids("handle", "is writeable, and cannot give a matrix of the scope Thread; use a ByteAddressBuffer")
	}
	return nil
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
