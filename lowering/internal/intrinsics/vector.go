package intrinsics

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// vectorExpansions are those whose lanes are not independent, or whose results are structs.
var vectorExpansions = map[string]expansion{
	"matrix.multiply":  builder.multiplyMatrices,
	"matrix.transpose": builder.transpose,
	"dx.all":           truthOfLanes(ir.And),
	"dx.any":           truthOfLanes(ir.Or),
	"dx.cross":         builder.cross,
	"dx.dot2":          builder.spreadVectors,
	"dx.dot2add":       builder.spreadVectors,
	"dx.dot3":          builder.spreadVectors,
	"dx.dot4":          builder.spreadVectors,
	"dx.fdot":          dotProduct(dxil.OpFMad),
	"dx.imul":          twoResults(dxil.OpIMul),
	"dx.length":        builder.length,
	"dx.normalize":     builder.normalize,
	"dx.sdot":          dotProduct(dxil.OpIMad),
	"dx.splitdouble":   twoResults(dxil.OpSplitDouble),
	"dx.udot":          dotProduct(dxil.OpUMad),
	"dx.umul":          twoResults(dxil.OpUMul),
	"dx.wave.ballot":   builder.ballot,
}

// lanesOf returns the numbers in an operand.
func (b builder) lanesOf(v *ssa.Value) []*ssa.Value {
	if v.Type.Scalar().Bits == 0 || v.Type.Lanes() == 0 {
		ssa.Fail("the call cannot take a %s", v.Type)
	}
	return b.Members(v)
}

// pairs builds a result of the form { <N x T>, <N x U> } from a function that gives both parts of one lane.
func (b builder) pairs(call module.Call, scalar func([]*ssa.Value) []*ssa.Value) *ssa.Value {
	var firsts, seconds []*ssa.Value
	b.Lanewise(call.Args[0].Type, call.Args, func(_ *ir.Type, args []*ssa.Value) *ssa.Value {
		pair := scalar(args)
		firsts = append(firsts, pair[0])
		seconds = append(seconds, pair[1])
		return pair[0]
	})
	source := b.Module.Source
	first := b.Compose(source.Member(call.Type, 0), firsts...)
	return b.Compose(call.Type, first, b.Compose(source.Member(call.Type, 1), seconds...))
}

func twoResults(code dxil.Opcode) expansion {
	return func(b builder, call module.Call) *ssa.Value {
		return b.pairs(call, func(args []*ssa.Value) []*ssa.Value {
			return b.Fields(b.Op(code, args[0].Type, args...), 2)
		})
	}
}

func (b builder) ballot(call module.Call) *ssa.Value {
	const words = 4
	return b.Compose(call.Type, b.Fields(b.Op(dxil.OpWaveActiveBallot, nil, call.Operand("condition")), words)...)
}

// spreadVectors also takes the older forms of the dot products, which pass two vectors, and any accumulator last.
func (b builder) spreadVectors(call module.Call) *ssa.Value {
	if call.Operand("a") == nil {
		return b.direct(call)
	}
	operands := slices.Concat(b.lanesOf(call.Operand("a")), b.lanesOf(call.Operand("b")))
	if accumulator := call.Operand("acc"); accumulator != nil {
		operands = slices.Insert(operands, 0, accumulator)
	}
	if len(operands) != len(call.Operation.Params) {
		ssa.Fail("the vectors do not have the length that llvm.%s takes", call.IntrinsicName)
	}
	return b.op(call.Operation.Code, operands...)
}

func truthOfLanes(combine ir.Op) expansion {
	return func(b builder, call module.Call) *ssa.Value {
		result := ssa.Bool(combine == ir.And)
		for _, lane := range b.lanesOf(call.Operand("value")) {
			result = b.Binary(combine, result, b.isNotZero(lane))
		}
		return result
	}
}

func (b builder) isNotZero(x *ssa.Value) *ssa.Value {
	switch {
	case x.Type == ir.I1:
		return x
	case x.Type.Kind == ir.KindFloat:
		return b.Compare("une", x, ssa.ZeroOf(x.Type))
	}
	return b.Compare("ne", x, ssa.ZeroOf(x.Type))
}

func dotProduct(multiplyAdd dxil.Opcode) expansion {
	return func(b builder, call module.Call) *ssa.Value {
		return b.dot(multiplyAdd, b.lanesOf(call.Operand("a")), b.lanesOf(call.Operand("b")))
	}
}

func (b builder) dot(multiplyAdd dxil.Opcode, x, y []*ssa.Value) *ssa.Value {
	if len(x) != len(y) {
		ssa.Fail("the vectors differ in length")
	}
	multiply := ir.Mul
	if multiplyAdd == dxil.OpFMad {
		multiply = ir.FMul
	}
	hasOperation := multiply == ir.FMul && x[0].Type != ir.Double && 2 <= len(x) && len(x) <= 4
	if hasOperation { // Dot2, Dot3 and Dot4 are consecutive
		return b.op(dxil.OpDot2+dxil.Opcode(len(x)-2), slices.Concat(x, y)...)
	}
	sum := b.arithmetic(multiply, x[0], y[0])
	for i := 1; i < len(x); i++ {
		sum = b.op(multiplyAdd, x[i], y[i], sum)
	}
	return sum
}

func (b builder) cross(call module.Call) *ssa.Value {
	x, y := b.lanesOf(call.Operand("a")), b.lanesOf(call.Operand("b"))
	if len(x) != 3 || len(y) != 3 {
		ssa.Fail("a cross product takes vectors of three")
	}
	lane := func(i, j int) *ssa.Value {
		return b.arithmetic(ir.FSub, b.arithmetic(ir.FMul, x[i], y[j]), b.arithmetic(ir.FMul, x[j], y[i]))
	}
	return b.Compose(call.Type, lane(1, 2), lane(2, 0), lane(0, 1))
}

func (b builder) length(call module.Call) *ssa.Value {
	lanes := b.lanesOf(call.Operand("value"))
	return b.op(dxil.OpSqrt, b.dot(dxil.OpFMad, lanes, lanes))
}

func (b builder) normalize(call module.Call) *ssa.Value {
	lanes := b.lanesOf(call.Operand("value"))
	factor := b.op(dxil.OpRsqrt, b.dot(dxil.OpFMad, lanes, lanes))
	for i, lane := range lanes {
		lanes[i] = b.arithmetic(ir.FMul, lane, factor)
	}
	return b.Compose(call.Type, lanes...)
}

var (
	reductionsByOp = map[string]ir.Op{
		"add": ir.Add, "mul": ir.Mul, "and": ir.And, "or": ir.Or, "xor": ir.Xor, "fadd": ir.FAdd, "fmul": ir.FMul,
	}
	reductionsByOpcode = map[string]dxil.Opcode{
		"smax": dxil.OpIMax, "smin": dxil.OpIMin, "umax": dxil.OpUMax, "umin": dxil.OpUMin,
		"fmax": dxil.OpFMax, "fmin": dxil.OpFMin,
	}
)

// reduction folds the lanes of all operands, since fadd and fmul take a start value first.
func reduction(operation string) expansion {
	return func(b builder, call module.Call) *ssa.Value {
		call.NeedOperands(1)
		var lanes []*ssa.Value
		for _, operand := range call.Args {
			lanes = append(lanes, b.lanesOf(operand)...)
		}
		result := lanes[0]
		for _, lane := range lanes[1:] {
			result = b.combine(operation, result, lane)
		}
		return result
	}
}

func (b builder) combine(operation string, x, y *ssa.Value) *ssa.Value {
	if op, ok := reductionsByOp[operation]; ok {
		return b.arithmetic(op, x, y)
	}
	code, ok := reductionsByOpcode[operation]
	if !ok {
		ssa.Fail("we do not lower a reduction by %s yet", operation)
	}
	return b.op(code, x, y)
}

// A matrix holds its lanes column by column.
type matrix struct {
	lanes         []*ssa.Value
	rows, columns int
}

func (b builder) matrixOf(vector, rows, columns *ssa.Value) matrix {
	m := matrix{b.lanesOf(vector), int(int32(rows.Int)), int(int32(columns.Int))}
	if m.rows <= 0 || m.rows*m.columns != len(m.lanes) {
		ssa.Fail("the matrix is not %d by %d", m.rows, m.columns)
	}
	return m
}

func (m matrix) rowByRow() []*ssa.Value {
	lanes := make([]*ssa.Value, len(m.lanes))
	for i, lane := range m.lanes {
		row, column := i%m.rows, i/m.rows
		lanes[row*m.columns+column] = lane
	}
	return lanes
}

func (b builder) transpose(call module.Call) *ssa.Value {
	call.NeedOperands(3)
	vector, rows, columns := call.Args[0], call.Args[1], call.Args[2]
	return b.Compose(call.Type, b.matrixOf(vector, rows, columns).rowByRow()...)
}

func (b builder) multiplyMatrices(call module.Call) *ssa.Value {
	call.NeedOperands(5)
	rows, inner, columns := call.Args[2], call.Args[3], call.Args[4]
	left := b.matrixOf(call.Args[0], rows, inner).rowByRow()
	right := b.matrixOf(call.Args[1], inner, columns)
	multiplyAdd := dxil.OpIMad
	if call.Type.Scalar().Kind == ir.KindFloat {
		multiplyAdd = dxil.OpFMad
	}
	if len(left)/right.rows*right.columns != call.Type.Lanes() {
		ssa.Fail("the product is not a %s", call.Type)
	}
	var product []*ssa.Value
	for column := range slices.Chunk(right.lanes, right.rows) {
		for row := range slices.Chunk(left, right.rows) {
			product = append(product, b.dot(multiplyAdd, row, column))
		}
	}
	return b.Compose(call.Type, product...)
}
