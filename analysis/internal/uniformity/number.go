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
const maxNumberedDepth = 12

// outcomeOfValue returns the outcome of an operand of s.
func (a *Analysis) outcomeOfValue(f *function, s *ir.Stmt, v *ir.Value) outcome {
	if v.Kind == ir.Undef {
		return nil
	}
	return a.numberOf(f, s, v, maxNumberedDepth)
}

func (a *Analysis) numberOf(f *function, user *ir.Stmt, v *ir.Value, depth int) valueNumber {
	s := f.definition(v)
	if s == nil {
		return a.numberFor(user.Source(v.Span), true)
	}
	if number, isKnown := a.numbers[s]; isKnown {
		return number
	}
	a.numbers[s] = a.numberFor(s, s.Op == ir.Param) // which is also what a cycle meets
	switch {
	case depth == 0 || !a.spend(nodeCost):
	case s.Op == ir.Phi:
		a.numberPhis(f, s, depth-1)
	case a.isPure(s):
		expression, isInvariant := fmt.Sprint(s.Op, s.Variant, s.Elem, a.module.TypeOf(s)), true
		for i := range s.Args {
			operand := a.numberOf(f, s, &s.Args[i], depth-1)
			expression += fmt.Sprint(" ", operand.id)
			isInvariant = isInvariant && operand.isInvariant
		}
		a.numbers[s] = a.numberFor(expression, isInvariant)
	}
	return a.numbers[s]
}

func (a *Analysis) numberFor(key any, isInvariant bool) valueNumber {
	if _, isKnown := a.numbers[key]; !isKnown {
		a.numbers[key] = valueNumber{len(a.numbers) + 1, isInvariant}
	}
	return a.numbers[key]
}

// isPure reports whether s gives the same result whenever it has the same operands.
func (a *Analysis) isPure(s *ir.Stmt) bool {
	switch s.Op {
	case ir.Load:
		return s.Args[0].Type.AddrSpace == constantMemory
	case ir.Call:
		call := dxil.CallOf(s)
		if call.Op == nil {
			return call.Role.Creates() || call.Role == dxil.Points || isGenericIntrinsic(s)
		}
		return !call.Op.IsWaveOp() && (call.Op.Memory == "none" || call.Op.Memory == "read")
	}
	return s.Op.IsLanewise() || s.Op.IsRearrangement() || s.Op == ir.GetElementPtr
}

// constantMemory is the address space of a cbuffer's members.
const constantMemory = 2

// numberPhis gives a phi, and the phis that feed it, the number of the one invariant value that they pass around.
func (a *Analysis) numberPhis(f *function, root *ir.Stmt, depth int) {
	var common valueNumber
	web, inWeb := []*ir.Stmt{root}, map[*ir.Stmt]bool{root: true}
	for next := 0; next < len(web); next++ {
		phi := web[next]
		for i := 0; i < len(phi.Args); i += 2 {
			s := f.definition(&phi.Args[i])
			if inWeb[s] {
				continue
			}
			if _, isNumbered := a.numbers[s]; !isNumbered && s != nil && s.Op == ir.Phi && a.spend(1) {
				web, inWeb[s] = append(web, s), true
				continue
			}
			number := a.numberOf(f, phi, &phi.Args[i], depth)
			if !number.isInvariant || common.isInvariant && number != common {
				return
			}
			common = number
		}
	}
	for _, phi := range web {
		a.numbers[phi] = common
	}
}
