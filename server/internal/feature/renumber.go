package feature

import (
	"slices"
	"strconv"

	"dxil-lsp/internal/ir"
)

// closeGap lowers the numbers after one that is given up: LLVM 3.7 allows no gap, and implicit numbers move anyway.
func (r *renamer) closeGap(freed symbol) {
	mentions := r.moduleNumbers
	if freed.function != nil {
		mentions = func(visit func(occurrence, string)) { r.localNames(freed.function, visit) }
	}
	mentions(func(o occurrence, name string) {
		if lowered, moves := numberAfterFreeing(freed.name, name); moves {
			r.respell(o, lowered)
		}
	})
}

// numberAfterFreeing returns what becomes of a name when an earlier number of its kind is given up.
func numberAfterFreeing(freed, name string) (lowered string, moves bool) {
	if !ir.IsNumbered(name) || name[0] != freed[0] {
		return name, false
	}
	gap, _ := strconv.Atoi(freed[1:])
	number, err := strconv.Atoi(name[1:])
	return name[:1] + strconv.Itoa(number-1), err == nil && number > gap
}

// localNames visits every mention of a function's values and blocks, wherever it stands.
func (sc scope) localNames(fn *ir.Function, visit func(occurrence, string)) {
	for _, s := range slices.Concat(fn.Header.Params(), fn.Body()) {
		if s.Name != "" {
			visit(definitionIn(s), s.Name)
		}
		for ref := range s.Uses() {
			if ref.Local && ref.Form != ir.BlockAddress { // which may be another function's
				visit(mentionIn(s, ref), ref.Name)
			}
		}
	}
	for s, ref := range sc.m.BlockAddresses(fn) {
		visit(mentionIn(s, ref), ref.Name)
	}
	for s, ref := range fn.LabelComments() {
		visit(mentionIn(s, ref), ref.Name)
	}
}

// moduleNumbers visits every mention of a numbered name of the module.
func (sc scope) moduleNumbers(visit func(occurrence, string)) {
	for s := range sc.m.StmtsBetween(0, sc.m.Len()) {
		if !s.IsLocal() && ir.IsNumbered(s.Name) {
			visit(definitionIn(s), s.Name)
		}
		for ref := range s.Uses() {
			if !ref.Local && ir.IsNumbered(ref.Name) {
				visit(mentionIn(s, ref), ref.Name)
			}
		}
	}
}
