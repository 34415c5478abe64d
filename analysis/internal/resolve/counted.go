package resolve

import (
	"slices"

	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/ir"
)

// A loop that fills an array of handles, `for (i = 0; i < 3; i++) local[i] = ...`, stores at a run-time index as far
// as the fixed point can tell, which mixes up the elements. If its trip count is constant, running it trip by trip
// tells them apart again.

// maxTripBlocks is how many blocks one loop is followed for, trip by trip.
const maxTripBlocks = 8192

// noteIndexedWrites remembers the blocks that may write handles at a run-time index.
func (s *sweep) noteIndexedWrites(step *plan.Step) {
	for position := range int(step.ArgCount) {
		if _, isComputed := s.plan.Definition(step, position); !isComputed {
			continue
		}
		for _, p := range s.operand(step, position).places {
			known := s.indexedWrites[step.Block]
			if p.stride != 0 && s.contentsOf(p.object).refers() && !slices.Contains(known, p.object) {
				put(&s.indexedWrites, step.Block, append(known, p.object))
				s.countsTrips = true
			}
		}
	}
}

// memoryOnEdge returns the memory with which control goes from one block to another.
func (s *sweep) memoryOnEdge(from, to int32) *memory {
	m := s.blocks[from].out
	if s.indexedWrites == nil || len(s.plan.Blocks[from].Successors) < 2 {
		return m
	}
	s.r.spend(len(s.plan.Order))
	for _, header := range s.plan.Order { // outermost first
		if !s.plan.Blocks[header].IsHeader {
			continue
		}
		inside := s.loopAt(header)
		var arrays []objectID
		for block, objects := range s.indexedWrites {
			if inside[block] {
				arrays = append(arrays, objects...)
			}
		}
		if !inside[from] || inside[to] || arrays == nil {
			continue
		}
		if exact, ok := s.runTrips(header, inside, from); ok {
			for _, id := range arrays {
				m = m.set(id, s.orInitial(exact.get(id), id).mapValues(withoutSymbols))
			}
			break
		}
	}
	return m
}

// withoutSymbols forgets identities, since one instruction gives another value on each trip.
func withoutSymbols(v *value) *value {
	sameObject := func(id objectID) (objectID, bool) { return id, true }
	return v.renamed(sameObject, func(n resource.Number) resource.Number {
		if n.Kind == resource.Symbol {
			return n.Vague()
		}
		return n
	})
}

// loopAt returns the blocks that lead back to a header.
func (s *sweep) loopAt(header int32) map[int32]bool {
	position := slices.Index(s.plan.Order, header)
	later := map[int32]bool{}
	for _, b := range s.plan.Order[position:] {
		later[b] = true
	}
	inside := map[int32]bool{header: true}
	for pending := slices.Clone(s.blocks[header].predecessors); len(pending) > 0; pending = pending[1:] {
		if b := pending[0]; later[b] && !inside[b] {
			inside[b] = true
			pending = append(pending, s.blocks[b].predecessors...)
		}
	}
	s.r.spend(len(later))
	return inside
}

// runTrips follows a loop while every branch is constant, and returns the memory with which it leaves the block exit.
func (s *sweep) runTrips(header int32, inside map[int32]bool, exit int32) (*memory, bool) {
	entries := slices.DeleteFunc(slices.Clone(s.blocks[header].predecessors), func(b int32) bool { return inside[b] })
	if len(entries) != 1 {
		return nil, false
	}
	f := new(*s.frame)
	f.values = slices.Clone(s.values)
	f.calls, f.writers, f.stored = nil, nil, nil
	f.memory = s.memoryOnEdge(entries[0], header)
	from, b := entries[0], header
	for count := 0; inside[b]; count++ {
		block := &f.plan.Blocks[b]
		if count == maxTripBlocks || !f.runBlockFrom(from, block) {
			return nil, false
		}
		from, b = b, f.chosenExit(b)
		if len(block.Successors) == 1 {
			b = block.Successors[0]
		} else if b == anyExit {
			return nil, false
		}
	}
	return f.memory, from == exit
}

func (f *frame) runBlockFrom(from int32, block *plan.Block) bool {
	f.r.spend(int(block.End-block.Start) + 1)
	phis := map[int32]*value{} // all read before any is set
	for i := block.Start; i < block.End && f.plan.Steps[i].Op == ir.Phi; i++ {
		phi := f.plan.Steps[i]
		phis[i] = opaque
		for position := 0; position+1 < len(phi.Stmt.Args); position += 2 {
			if f.plan.BlockOperand(phi, position+1) == from {
				phis[i] = f.operand(phi, position)
			}
		}
	}
	for i := block.Start; i < block.End; i++ {
		f.values[i] = phis[i]
		if f.values[i] == nil {
			f.values[i] = f.execute(i)
		}
		if f.values[i] == nil {
			return false
		}
	}
	return !f.r.exhausted()
}
