package uniformity

import (
	"math/bits"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func isOp(call dxil.Call, code dxil.Opcode) bool { return call.Op != nil && call.Op.Code == code }

type returnKey struct {
	context *context
	part    span
}

func (a *Analysis) expandCall(n *node, s *ir.Stmt, part span) {
	if callee := a.enter(n.context, s); callee != nil {
		exit := site{callee, callee.controlFlow().exit}
		a.link(n, a.shared(returnKey{callee, part}, exit, func(n *node) { a.expandReturn(n, part) }))
		return
	}
	call := dxil.CallOf(s)
	switch {
	case call.Role == dxil.Marks:
		a.setMarked(n)
	case isOp(call, dxil.OpWaveReadLaneAt):
		n.readsAllLanes = true
		value, lane := a.use(n.site, call.Operand("value"), part), a.use(n.site, call.Operand("lane"), whole)
		a.link(n, a.bothOf(n.site, lane, value))
	case a.isSource(n.context, call):
		a.makeSource(n, s)
	case call.Op != nil && call.Op.Variance != dxil.FollowsOperands:
		n.readsAllLanes = call.Op.IsWaveOp() && len(call.Params) > 0
	case call.IsKnown() || isGenericIntrinsic(s):
		if call.Access() == dxil.Read || call.Access() == dxil.Sample {
			n.step = Step{Load, s}
		}
		a.followOperands(n, s, part)
	}
}

// isGenericIntrinsic recognises llvm.umin and the like, which compute from their operands alone.
func isGenericIntrinsic(s *ir.Stmt) bool {
	name := dxil.IntrinsicName(s.Callee())
	return name != "" && !strings.HasPrefix(name, "dx.")
}

func (a *Analysis) isSource(c *context, call dxil.Call) bool {
	switch {
	case call.Role == dxil.Interlocks:
		return true
	case isOp(call, dxil.OpCreateNodeInputRecordHandle): // the threads of other nodes share their records
		return a.inEveryEntry(c, func(e dxil.Entry) bool { return e.Launch == dxil.ThreadLaunch })
	case call.Op == nil || call.Op.Variance != dxil.Varying:
		return false
	}
	return !a.inEveryEntry(c, func(e dxil.Entry) bool { return threadsAlong(e, call) == 1 })
}

func (a *Analysis) makeSource(n *node, s *ir.Stmt) {
	if !a.inEveryEntry(n.context, hasOneLane) {
		n.step = Step{Source, s}
		a.setVarying(n, nil)
	}
}

func hasOneLane(e dxil.Entry) bool {
	return e.HasThreads && e.Threads == [3]uint32{1, 1, 1} && e.Launch != dxil.ThreadLaunch
}

// threadsAlong returns how many values a thread ID takes within a group: 0 if that is not known, or for another call.
func threadsAlong(e dxil.Entry, call dxil.Call) int64 {
	if !e.HasThreads {
		return 0
	}
	if isOp(call, dxil.OpFlattenedThreadIDInGroup) {
		return int64(e.Threads[0] * e.Threads[1] * e.Threads[2])
	}
	if axis, ok := axisOf(call); ok {
		return int64(e.Threads[axis])
	}
	return 0
}

func axisOf(call dxil.Call) (uint32, bool) {
	component := call.Operand("component")
	if component == nil || !isOp(call, dxil.OpThreadID) && !isOp(call, dxil.OpThreadIDInGroup) {
		return 0, false
	}
	axis, isConstant := component.Uint32()
	return axis, isConstant && axis < 3
}

// isWaveNumber recognises a thread ID divided so that a whole wave gets one quotient: by a multiple of the group's
// size along its axis or, as shaders do to number their waves, by the size of a wave.
//
//	%group = lshr i32 %thread, 6   ; with numthreads(64, 1, 1)
func (a *Analysis) isWaveNumber(c *context, s *ir.Stmt) bool {
	isDivision := s.Op == ir.UDiv || s.Op == ir.SDiv
	divisor := constantDivisor(s)
	if !isDivision && divisor == 0 {
		return false
	}
	thread := a.originOf(c, &s.Args[0])
	axis, hasAxis := axisOf(thread)
	runsAlongWave := hasAxis && axis == 0 || isOp(thread, dxil.OpFlattenedThreadIDInGroup)
	if divisor == 0 {
		return runsAlongWave && isOp(a.originOf(c, &s.Args[1]), dxil.OpWaveGetLaneCount)
	}
	divides := func(count int64) bool { return count > 0 && divisor%count == 0 }
	return (hasAxis || runsAlongWave) && a.inEveryEntry(c, func(e dxil.Entry) bool {
		widestWave := max(e.WaveSize.Min, e.WaveSize.Max)
		return divides(threadsAlong(e, thread)) || runsAlongWave && divides(int64(widestWave))
	})
}

// constantDivisor returns n if s depends only on its first operand divided by n, and otherwise 0.
func constantDivisor(s *ir.Stmt) int64 {
	if !s.Op.IsIntArithmetic() {
		return 0
	}
	n, isConstant := s.Args[1].Uint32()
	switch {
	case !isConstant:
	case s.Op == ir.UDiv || s.Op == ir.SDiv:
		return int64(n)
	case s.Op == ir.LShr || s.Op == ir.AShr:
		return 1 << min(n, 32)
	case s.Op == ir.And:
		return 1 << bits.TrailingZeros32(n)
	}
	return 0
}

// maxCopies is how far originOf looks.
const maxCopies = 32

// originOf returns the call that a scalar is a mere copy of, through the variables, parameters and vectors of
// unoptimised code. Its Op is nil if there is none.
func (a *Analysis) originOf(c *context, v *ir.Value) dxil.Call {
	var lane int64
	for range maxCopies {
		s := c.definition(v)
		switch {
		case s == nil:
			return dxil.Call{}
		case s.Op == ir.Load:
			v = c.soleValue(s)
		case s.Op == ir.Param && len(a.callers(c)) == 1:
			from := a.callers(c)[0]
			c, v = from.context, from.argument(c.function, s)
		case s.Op == ir.ExtractElement && s.Args[1].Kind == ir.IntLiteral:
			lane, _ = s.Args[1].Int()
			v = &s.Args[0]
		case s.Op == ir.InsertElement && s.Args[2].Kind == ir.IntLiteral:
			v = &s.Args[0]
			if inserted, _ := s.Args[2].Int(); inserted == lane {
				v = &s.Args[1]
			}
		default:
			return dxil.CallOf(s)
		}
	}
	return dxil.Call{}
}
