package query

import (
	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/ir"
)

// An AliasList is the first few of some handles.
type AliasList struct {
	First []*ir.Stmt
	Count int
}

func (l *AliasList) add(s *ir.Stmt, limit int) {
	l.Count++
	if l.Count <= limit {
		l.First = append(l.First, s)
	}
}

// Aliases returns the other handles of s's function that are provably the same resource as s, and those that may be.
func Aliases(f *fact.Facts, s *ir.Stmt, limit int) (same, maybe AliasList) {
	reach, _ := ReachOf(f, s)
	fn := f.Module.FunctionOf(s)
	if fn == nil || len(reach.Targets) == 0 {
		return same, maybe
	}
	keys, contexts, plan := newKeyMaker(f), f.ContextsOf(fn.Header), f.Plans.Of(fn.Header)
	key, own := keys.keyOf(s), contexts[0].Results[plan.StepOf(s)]
	for _, i := range plan.Handles {
		if !mayCoincide(f, contexts, i, reach) || plan.Steps[i].Stmt == s {
			continue
		}
		other := plan.Steps[i].Stmt
		isPlainly := key != "" && len(contexts) == 1 && isSameTarget(contexts[0].Results[i], own)
		if isPlainly || key != "" && key == keys.keyOf(other) {
			same.add(other, limit)
		} else {
			maybe.add(other, limit)
		}
	}
	return same, maybe
}

// isSameTarget spares spelling a key for the commonest alias: the same element, in the same context.
func isSameTarget(v, other *fact.Value) bool {
	if len(v.Targets) != 1 || v.Undefined || v.Unknown {
		return false
	}
	return v.Targets[0].Resource == other.Targets[0].Resource && v.Targets[0].Element.SameAs(other.Targets[0].Element)
}

// mayCoincide reports whether a step can, in some context, be an element that reach holds too.
func mayCoincide(f *fact.Facts, contexts []*fact.Context, step int32, reach resource.Reach) bool {
	for _, c := range contexts {
		targets := c.Results[step].Targets
		for i := range targets {
			for j := range reach.Targets {
				a, b := &targets[i], &reach.Targets[j]
				isOtherElement := a.Element.IsConstant() && b.Element.IsConstant() && a.Element.N != b.Element.N
				if !isOtherElement && f.Row(a.Resource).SameRange(b.Resource) {
					return true
				}
			}
		}
	}
	return false
}
