package check

import (
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
)

// A counter is that of a resource, or of one descriptor of a heap. An array has one verdict.
type counter struct {
	resource *resource.Resource
	slot     resource.Number // of a heap
	context  *fact.Context   // gives a symbolic slot its meaning
}

type counterMove struct {
	counter
	isUp bool
}

func (r *reporter) counterDirections() {
	movesBothWays := func(x *resource.Resource) bool { return x.Increments && x.Decrements }
	if !slices.ContainsFunc(r.Resources, movesBothWays) && !movesBothWays(r.Heap(false)) {
		return
	}
	updates := map[*fact.Context][]fact.Use{}
	for access := range r.Accesses() {
		if access.CounterStep() != 0 {
			updates[access.Context] = append(updates[access.Context], access)
		}
	}
	for _, shader := range r.shaders() {
		var together []fact.Use
		for _, c := range shader {
			together = append(together, updates[c]...)
		}
		r.oppositeMoves(together)
	}
}

// shaders groups the contexts that run as one shader: those under each root of a library, or else all.
func (r *reporter) shaders() (groups [][]*fact.Context) {
	if r.Stage != dxil.Library {
		return append(groups, r.LiveContexts())
	}
	for _, root := range r.Roots {
		groups = append(groups, fact.ContextsUnder(root))
	}
	return groups
}

func (r *reporter) oppositeMoves(updates []fact.Use) {
	first := map[counterMove]fact.Use{}
	for _, update := range slices.Backward(updates) {
		for _, move := range r.movesOf(update) {
			first[move] = update
		}
	}
	for _, update := range updates {
		for _, move := range r.movesOf(update) {
			if opposite, ok := first[counterMove{move.counter, !move.isUp}]; ok {
				r.reportOppositeMoves(move, update, opposite)
			}
		}
	}
}

// movesOf ignores an ambiguous handle, which is a fault of its own and proves nothing about any one counter.
func (r *reporter) movesOf(update fact.Use) (moves []counterMove) {
	reach := r.ReachOf(update.Value())
	if reach.SpansRanges() {
		return nil
	}
	for _, t := range reach.Targets {
		c := counter{resource: t.Resource}
		if t.Resource.Heap {
			c.slot = resource.Number{Kind: t.Element.Kind, N: t.Element.N}
		}
		if c.slot.Kind == resource.Symbol {
			c.context = update.Context
		}
		if c.slot.Kind != resource.AnyNumber {
			moves = append(moves, counterMove{c, update.CounterStep() > 0})
		}
	}
	return moves
}

func (r *reporter) reportOppositeMoves(move counterMove, update, opposite fact.Use) {
	here, elsewhere := "incremented", "decremented"
	if !move.isUp {
		here, elsewhere = elsewhere, here
	}
	d := r.report(codeCounterDirection, fact.UpToOperand(update.Stmt(), update.Position),
		"the counter of %s is %s here and %s elsewhere; a shader may move it one way only",
		move.resource, here, elsewhere)
	if d != nil {
		d.note(fact.UpToOperand(opposite.Stmt(), opposite.Position), "%s here", elsewhere)
	}
}
