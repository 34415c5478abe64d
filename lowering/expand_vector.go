package lowering

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// vectorExpansions are those whose lanes are not independent, or whose results are structs.
var vectorExpansions = map[string]expansion{
	"dx.all":           truthOfLanes(ir.And),
	"dx.any":           truthOfLanes(ir.Or),
	"dx.fdot":          dotProduct(dxil.OpFMad),
	"dx.sdot":          dotProduct(dxil.OpIMad),
	"dx.udot":          dotProduct(dxil.OpUMad),
	"dx.imul":          twoResults(dxil.OpIMul),
	"dx.umul":          twoResults(dxil.OpUMul),
	"dx.splitdouble":   twoResults(dxil.OpSplitDouble),
	"dx.cross":         mathBuilder.cross,
	"dx.normalize":     mathBuilder.normalize,
	"dx.load.input":    mathBuilder.loadInput,
	"dx.store.output":  mathBuilder.storeOutput,
	"matrix.multiply":  mathBuilder.multiplyMatrices,
	"matrix.transpose": mathBuilder.transpose,

	"dx.length": func(m mathBuilder, call *ssa.Value) *ssa.Value {
		lanes := m.lanesOf(call, 0)
		return m.op(dxil.OpSqrt, m.dot(dxil.OpFMad, lanes, lanes))
	},
	"dx.wave.ballot": func(m mathBuilder, call *ssa.Value) *ssa.Value {
		return m.compose(call.Type, m.fields(m.Builder, m.call(m.Builder, dxil.OpWaveActiveBallot, nil, call.Args[0]), 4)...)
	},
}

func (m mathBuilder) lanesOf(call *ssa.Value, position int) []*ssa.Value {
	if needOperands(call, position+1); call.Args[position].Type.Scalar().Bits == 0 {
		ssa.Fail("the call cannot take a %s", call.Args[position].Type)
	}
	return m.Members(call.Args[position])
}

// pairs builds a result of the form { <N x T>, <N x U> } from a function that gives both parts of one lane.
func (m mathBuilder) pairs(call *ssa.Value, scalar func([]*ssa.Value) []*ssa.Value) *ssa.Value {
	var parts [2][]*ssa.Value
	m.Lanewise(call.Args[0].Type, call.Args, func(_ *ir.Type, args []*ssa.Value) *ssa.Value {
		pair := scalar(args)
		parts[0], parts[1] = append(parts[0], pair[0]), append(parts[1], pair[1])
		return pair[0]
	})
	return m.compose(call.Type, m.compose(m.source.Member(call.Type, 0), parts[0]...), m.compose(m.source.Member(call.Type, 1), parts[1]...))
}

func twoResults(code dxil.Opcode) expansion {
	return func(m mathBuilder, call *ssa.Value) *ssa.Value {
		return m.pairs(call, func(args []*ssa.Value) []*ssa.Value {
			return m.fields(m.Builder, m.call(m.Builder, code, args[0].Type, args...), 2)
		})
	}
}

func truthOfLanes(combine ir.Op) expansion {
	return func(m mathBuilder, call *ssa.Value) *ssa.Value {
		result := ssa.Bool(combine == ir.And)
		for _, lane := range m.lanesOf(call, 0) {
			if lane.Type.Kind == ir.KindFloat {
				lane = m.Compare("une", lane, ssa.ZeroOf(lane.Type))
			} else if lane.Type != ir.I1 {
				lane = m.Compare("ne", lane, ssa.ZeroOf(lane.Type))
			}
			result = m.Binary(combine, result, lane)
		}
		return result
	}
}

func dotProduct(multiplyAdd dxil.Opcode) expansion {
	return func(m mathBuilder, call *ssa.Value) *ssa.Value {
		return m.dot(multiplyAdd, m.lanesOf(call, 0), m.lanesOf(call, 1))
	}
}

func (m mathBuilder) dot(multiplyAdd dxil.Opcode, x, y []*ssa.Value) *ssa.Value {
	if len(x) != len(y) {
		ssa.Fail("the vectors differ in length")
	}
	multiply := ir.Mul
	if multiplyAdd == dxil.OpFMad {
		if multiply = ir.FMul; x[0].Type != ir.Double && 2 <= len(x) && len(x) <= 4 {
			return m.op(dxil.OpDot2+dxil.Opcode(len(x)-2), slices.Concat(x, y)...)
		}
	}
	sum := m.arithmetic(multiply, x[0], y[0])
	for i := 1; i < len(x); i++ {
		sum = m.op(multiplyAdd, x[i], y[i], sum)
	}
	return sum
}

func (m mathBuilder) cross(call *ssa.Value) *ssa.Value {
	x, y := m.lanesOf(call, 0), m.lanesOf(call, 1)
	if len(x) != 3 || len(y) != 3 {
		ssa.Fail("a cross product takes vectors of three")
	}
	lane := func(i, j int) *ssa.Value {
		return m.arithmetic(ir.FSub, m.arithmetic(ir.FMul, x[i], y[j]), m.arithmetic(ir.FMul, x[j], y[i]))
	}
	return m.compose(call.Type, lane(1, 2), lane(2, 0), lane(0, 1))
}

func (m mathBuilder) normalize(call *ssa.Value) *ssa.Value {
	lanes := m.lanesOf(call, 0)
	factor := m.op(dxil.OpRsqrt, m.dot(dxil.OpFMad, lanes, lanes))
	for i, lane := range lanes {
		lanes[i] = m.arithmetic(ir.FMul, lane, factor)
	}
	return m.compose(call.Type, lanes...)
}

var (
	reductionsByOp     = map[string]ir.Op{"add": ir.Add, "mul": ir.Mul, "and": ir.And, "or": ir.Or, "xor": ir.Xor, "fadd": ir.FAdd, "fmul": ir.FMul}
	reductionsByOpcode = map[string]dxil.Opcode{
		"smax": dxil.OpIMax, "smin": dxil.OpIMin, "umax": dxil.OpUMax, "umin": dxil.OpUMin, "fmax": dxil.OpFMax, "fmin": dxil.OpFMin,
	}
)

// reduce folds the lanes of all operands, since fadd and fmul take a start value first.
func (m mathBuilder) reduce(call *ssa.Value, operation string) *ssa.Value {
	lanes := m.lanesOf(call, 0)
	if len(call.Args) > 1 {
		lanes = append(lanes, m.lanesOf(call, 1)...)
	}
	result := lanes[0]
	for _, lane := range lanes[1:] {
		if op, ok := reductionsByOp[operation]; ok {
			result = m.arithmetic(op, result, lane)
		} else if code, ok := reductionsByOpcode[operation]; ok {
			result = m.op(code, result, lane)
		} else {
			ssa.Fail("DXIL has no reduction by %s", operation)
		}
	}
	return result
}

// matrixOperand returns a column-major matrix, whose numbers of rows and columns are at the given operand positions.
func (m mathBuilder) matrixOperand(call *ssa.Value, position, rowsAt, columnsAt int) (lanes []*ssa.Value, rows, columns int) {
	needOperands(call, columnsAt+1)
	lanes, rows, columns = m.lanesOf(call, position), int(int32(call.Args[rowsAt].Int)), int(int32(call.Args[columnsAt].Int))
	if rows <= 0 || rows*columns != len(lanes) {
		ssa.Fail("the matrix is not %d by %d", rows, columns)
	}
	return lanes, rows, columns
}

func transposed(lanes []*ssa.Value, rows, columns int) []*ssa.Value {
	result := make([]*ssa.Value, len(lanes))
	for i, lane := range lanes {
		result[i%rows*columns+i/rows] = lane
	}
	return result
}

func (m mathBuilder) transpose(call *ssa.Value) *ssa.Value {
	return m.compose(call.Type, transposed(m.matrixOperand(call, 0, 1, 2))...)
}

func (m mathBuilder) multiplyMatrices(call *ssa.Value) *ssa.Value {
	left := transposed(m.matrixOperand(call, 0, 2, 3))
	right, inner, _ := m.matrixOperand(call, 1, 3, 4)
	multiplyAdd := dxil.OpIMad
	if call.Type.Scalar().Kind == ir.KindFloat {
		multiplyAdd = dxil.OpFMad
	}
	var product []*ssa.Value
	for column := range slices.Chunk(right, inner) {
		for row := range slices.Chunk(left, inner) {
			product = append(product, m.dot(multiplyAdd, row, column))
		}
	}
	return m.compose(call.Type, product...)
}

// signatureAddress returns the element, row and column of an input or output. LLVM 22 and 23 put one more operand first.
func (m mathBuilder) signatureAddress(call *ssa.Value, lane int) []*ssa.Value {
	args := call.Args[min(len(call.Args)-4, 1):]
	return []*ssa.Value{args[0], args[1], m.With(m.Resize(ir.ZExt, args[2], ir.I8), ir.Add, int64(lane))}
}

func (m mathBuilder) loadInput(call *ssa.Value) *ssa.Value {
	vertex := call.Args[len(call.Args)-1]
	if vertex.Kind == ssa.Undef {
		vertex = nil
	}
	lanes := make([]*ssa.Value, call.Type.Lanes())
	for i := range lanes {
		lanes[i] = m.call(m.Builder, dxil.OpLoadInput, call.Type.Scalar(), append(m.signatureAddress(call, i), vertex)...)
	}
	return m.compose(call.Type, lanes...)
}

func (m mathBuilder) storeOutput(call *ssa.Value) (store *ssa.Value) {
	for i, lane := range m.lanesOf(call, len(call.Args)-1) {
		store = m.call(m.Builder, dxil.OpStoreOutput, lane.Type, append(m.signatureAddress(call, i), lane)...)
	}
	return store
}
