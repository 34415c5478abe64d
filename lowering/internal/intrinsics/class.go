package intrinsics

import (
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// The bits of the mask of llvm.is.fpclass.
const (
	signallingNaN = 1 << iota
	quietNaN
	negativeInfinity
	negativeNormal
	negativeSubnormal
	negativeZero
	positiveZero
	positiveSubnormal
	positiveNormal
	positiveInfinity

	classNaN      = signallingNaN | quietNaN
	classInfinite = negativeInfinity | positiveInfinity
	classNormal   = negativeNormal | positiveNormal
	classFinite   = classNormal | negativeSubnormal | negativeZero | positiveZero | positiveSubnormal
)

var classOperations = map[int64]dxil.Opcode{
	classNaN: dxil.OpIsNaN, classInfinite: dxil.OpIsInf, classFinite: dxil.OpIsFinite, classNormal: dxil.OpIsNormal,
}

var fractionBits = map[*ir.Type]int{ir.Half: 10, ir.Float: 23, ir.Double: 52}

func (b builder) isOfClass(call module.Call) *ssa.Value {
	call.NeedOperands(2)
	if call.Args[1].Kind != ssa.Int {
		ssa.Fail("the classes to test for are not constant")
	}
	return classTest(call.Args[1].Int)(b, call)
}

func classTest(classes int64) expansion {
	return floatLanes(1, func(b builder, args ...*ssa.Value) *ssa.Value {
		x, m := args[0], b.Module
		code, hasOperation := classOperations[classes]
		switch {
		case hasOperation && (x.Type == ir.Float || x.Type == ir.Half && m.Model >= dxil.SM69):
			return b.op(code, x)
		case x.Type == ir.Half && !m.Native16:
			ssa.Fail("classifying a half needs shader model %s, not %s", dxil.SM62, m.Model)
		case fractionBits[x.Type] == 0:
			ssa.Fail("DXIL has no %s", x.Type)
		}
		return b.testBits(x, classes)
	})
}

// testBits relies on each class being one range of bit patterns.
func (b builder) testBits(x *ssa.Value, classes int64) *ssa.Value {
	sign := int64(1) << (x.Type.Bits - 1)
	leastNormal := int64(1) << fractionBits[x.Type]
	infinity := (sign - 1) &^ (leastNormal - 1)
	leastQuiet := infinity + leastNormal/2

	result := ssa.Bool(false)
	include := func(class int64, bits *ssa.Value, first, last int64) {
		if classes&class != 0 {
			isInRange := b.Compare("ule", b.With(bits, ir.Sub, first), ssa.IntOf(bits.Type, last-first))
			result = b.Binary(ir.Or, result, isInRange)
		}
	}
	bits := b.AsInteger(x)
	magnitude := b.With(bits, ir.And, sign-1)
	include(signallingNaN, magnitude, infinity+1, leastQuiet-1)
	include(quietNaN, magnitude, leastQuiet, sign-1)
	for _, r := range []struct{ negative, positive, first, last int64 }{
		{negativeZero, positiveZero, 0, 0},
		{negativeSubnormal, positiveSubnormal, 1, leastNormal - 1},
		{negativeNormal, positiveNormal, leastNormal, infinity - 1},
		{negativeInfinity, positiveInfinity, infinity, infinity},
	} {
		include(r.negative, bits, sign+r.first, sign+r.last)
		include(r.positive, bits, r.first, r.last)
	}
	return result
}
