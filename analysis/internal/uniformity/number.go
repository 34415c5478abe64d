package uniformity

import (
	"fmt"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A valueNumber is equal for values that are computed alike. Optimisers make that matter: to spare a load on one
// side of a branch, they merge two reads of one constant, and lanes that part there still agree.
//
//	%k = phi i32 [ %k.early, %entry ], [ %k.again, %then ]
type valueNumber struct {
	id int
	// isInvariant is set if it is the same wherever in the function it is computed, and on every trip of a loop.
	isInvariant bool
}

// maxNumberedDepth is how deep two expressions are compared.
const maxNumberedDepth = 24

// An operand is part of a value, as a statement names it.
type operand struct {
	user  *ir.Stmt
	value *ir.Value
	part  span
}

type versionKey struct {
	function *function
	location location
	version  version
}

// A partKey is part of what a statement defines.
type partKey struct {
	stmt *ir.Stmt
	part span
}

func (a *Analysis) outcomeOfValue(f *function, o operand) outcome {
	if a.beneathInsertions(f, o).value.Kind == ir.Undef {
		return nil
	}
	return a.settled(a.numberOf(f, o, maxNumberedDepth))
}

func (a *Analysis) outcomeOfVersion(f *function, l location, v version) outcome {
	if v == initial && l.object.Op == ir.Alloca {
		return nil
	}
	return a.settled(a.numberOfVersion(f, l, v, maxNumberedDepth))
}

// numberOfVersion gives a location the number of what was last stored or copied over all of it.
func (a *Analysis) numberOfVersion(f *function, l location, v version, depth int) valueNumber {
	key, w := versionKey{f, l, v}, v.write
	_, isNumbered := a.numbers[key]
	switch {
	case isNumbered || v == initial || depth <= 0 || !a.spend(nodeCost):
	case w == nil:
		a.numberMerge(f, key, depth-1)
	case len(l.without(w.bytes)) > 0:
	case w.stmt.Op == ir.Store:
		return a.numberOf(f, operand{w.stmt, &w.stmt.Args[0], w.place.partOf(l.span, w.bytes.size)}, depth)
	case dxil.CallOf(w.stmt).Role == dxil.Copies:
		if from := a.placeOf(f, dxil.CallOf(w.stmt).Operand("source")); from.isFixed() {
			source := from.locate(w.place.partOf(l.span, w.bytes.size))
			return a.numberOfVersion(f, source, a.versionBefore(f, source, w.stmt), depth-1)
		}
	}
	return a.numberFor(key, v == initial)
}

// numberMerge sees that a variable does not change where all that reaches a merge is one value, or the merge itself.
// That is what an inout argument comes to if the callee leaves it alone.
func (a *Analysis) numberMerge(f *function, merge versionKey, depth int) {
	own := a.numberFor(merge, false)
	common := own
	for _, pred := range f.controlFlow().preds(merge.version.block) {
		incoming := a.versionBefore(f, merge.location, f.terminator(pred))
		number := a.settled(a.numberOfVersion(f, merge.location, incoming, depth))
		if number != own && common != own && number != common {
			return
		}
		if number != own {
			common = number
		}
	}
	if common != own {
		a.settlements[own] = common
	}
}

// settled returns what a number has turned out to be since it was given.
func (a *Analysis) settled(number valueNumber) valueNumber {
	for {
		later, isSettled := a.settlements[number]
		if !isSettled {
			return number
		}
		number = later
	}
}

// beneathInsertions returns where a part came from, so that changing v.y under a branch leaves v.x alike.
func (a *Analysis) beneathInsertions(f *function, o operand) operand {
	for range ir.MaxNesting {
		o.part = a.normalised(o.value.Type, o.part)
		s := f.definition(o.value)
		if s == nil || s.Op != ir.InsertElement && s.Op != ir.InsertValue {
			break
		}
		member, isConstant := a.indexedSpan(s.Args[0].Type, s.Args[2:])
		switch {
		case isConstant && member == o.part:
			o = operand{s, &s.Args[1], whole}
		case isConstant && !member.overlaps(o.part):
			o = operand{s, &s.Args[0], o.part}
		default:
			return o
		}
	}
	return o
}

func (a *Analysis) numberOf(f *function, o operand, depth int) valueNumber {
	o = a.beneathInsertions(f, o)
	s := f.definition(o.value)
	if s == nil {
		constant, lanes := o.value, o.value.Elems()
		if lane, isOneLane := a.laneAt(constant.Type, o.part); isOneLane && uint64(lane) < uint64(len(lanes)) {
			constant = &lanes[lane]
		}
		return a.numberFor(o.user.Source(constant.Span), true)
	}
	if s.Op == ir.Load && a.placeOf(f, &s.Args[0]).isFixed() {
		l := a.placeOf(f, &s.Args[0]).locate(o.part.within(a.data.StoreSize(o.value.Type)))
		return a.numberOfVersion(f, l, a.versionBefore(f, l, s), depth-1)
	}
	key := partKey{s, o.part}
	if number, isKnown := a.numbers[key]; isKnown {
		return number
	}
	a.numberFor(key, s.Op == ir.Param) // which is also what a cycle meets
	switch {
	case depth <= 0 || !a.spend(nodeCost):
	case s.Op == ir.Phi:
		a.numberPhis(f, key, depth-1)
	case isPure(s):
		expression, isInvariant := fmt.Sprint(s.Op, s.Variant, s.Elem, a.module.TypeOf(s), o.part), true
		for i := range s.Args {
			number := a.settled(a.numberOf(f, operand{s, &s.Args[i], whole}, depth-1))
			expression += fmt.Sprint(" ", number.id)
			isInvariant = isInvariant && number.isInvariant
		}
		a.numbers[key] = a.numberFor(expression, isInvariant)
	}
	return a.numbers[key]
}

func (a *Analysis) numberFor(key any, isInvariant bool) valueNumber {
	if _, isKnown := a.numbers[key]; !isKnown {
		a.numbers[key] = valueNumber{len(a.numbers) + 1, isInvariant}
	}
	return a.numbers[key]
}

// isPure reports whether s gives the same result whenever it has the same operands.
func isPure(s *ir.Stmt) bool {
	switch s.Op {
	case ir.Load:
		return s.Args[0].Type.AddrSpace == dxil.ConstantMemory
	case ir.Call:
		call := dxil.CallOf(s)
		if call.Op == nil {
			return call.Role.Creates() || call.Role == dxil.Points || isGenericIntrinsic(s)
		}
		return !call.Op.IsWaveOp() && (call.Op.Memory == "none" || call.Op.Memory == "read")
	}
	return s.Op.IsLanewise() || s.Op.IsRearrangement() || s.Op == ir.GetElementPtr
}

// numberPhis gives a phi, and the phis that feed it, the number of the one invariant value that they pass around.
func (a *Analysis) numberPhis(f *function, root partKey, depth int) {
	var common valueNumber
	web, inWeb := []partKey{root}, map[partKey]bool{root: true}
	for next := 0; next < len(web); next++ {
		phi := web[next].stmt
		for i := 0; i < len(phi.Args); i += 2 {
			incoming := a.beneathInsertions(f, operand{phi, &phi.Args[i], web[next].part})
			key := partKey{f.definition(incoming.value), incoming.part}
			_, isNumbered := a.numbers[key]
			switch {
			case inWeb[key]:
			case !isNumbered && key.stmt != nil && key.stmt.Op == ir.Phi && a.spend(1):
				web, inWeb[key] = append(web, key), true
			default:
				number := a.numberOf(f, incoming, depth)
				if !number.isInvariant || common.isInvariant && number != common {
					return
				}
				common = number
			}
		}
	}
	for _, key := range web {
		a.numbers[key] = common
	}
}
