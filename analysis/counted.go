package analysis

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// A loop that fills an array of handles, `for (i = 0; i < 3; i++) local[i] = ...`, stores at a run-time index as far as the fixed
// point can tell, which mixes up the elements. If its trip count is constant, running it trip by trip tells them apart again.

// maxTripBlocks is how many blocks one loop is followed for, trip by trip.
const maxTripBlocks = 2048

// noteIndexedWrites remembers the blocks that may write handles at a run-time index.
func (s *sweep) noteIndexedWrites(st *step) {
	for position := range st.stmt.Args {
		if s.plan.operand(st, position) < 0 {
			continue
		}
		for _, p := range s.operand(st, position).places {
			if known := s.indexedWrites[st.block]; p.stride != 0 && s.contentsOf(p.object).refers() && !slices.Contains(known, p.object) {
				put(&s.indexedWrites, st.block, append(known, p.object))
			}
		}
	}
}

// memoryOnEdge returns the memory with which control goes from one block to another.
func (s *sweep) memoryOnEdge(from, to int32) *memory {
	m := s.blocks[from].out
	if s.indexedWrites == nil || len(s.plan.blocks[from].successors) < 2 {
		return m
	}
	s.r.spend(len(s.plan.order))
	for _, header := range s.plan.order { // outermost first
		if !s.plan.blocks[header].isHeader {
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
	return v.renamed(func(id objectID) (objectID, bool) { return id, true }, func(n number) number {
		if n.kind == symbol {
			return n.blend(n)
		}
		return n
	})
}

// loopAt returns the blocks that lead back to a header.
func (s *sweep) loopAt(header int32) map[int32]bool {
	position := slices.Index(s.plan.order, header)
	later := map[int32]bool{}
	for _, b := range s.plan.order[position:] {
		later[b] = true
	}
	inside := map[int32]bool{header: true}
	for pending := slices.Clone(s.blocks[header].predecessors); len(pending) > 0; pending = pending[1:] {
		if b := pending[0]; later[b] && !inside[b] {
			inside[b], pending = true, append(pending, s.blocks[b].predecessors...)
		}
	}
	s.r.spend(len(later))
	return inside
}

// runTrips follows a loop while every branch is constant, and returns the memory with which it leaves from the block exit.
func (s *sweep) runTrips(header int32, inside map[int32]bool, exit int32) (*memory, bool) {
	entries := slices.DeleteFunc(slices.Clone(s.blocks[header].predecessors), func(b int32) bool { return inside[b] })
	if len(entries) != 1 {
		return nil, false
	}
	f := new(*s.frame)
	f.values, f.calls, f.writers, f.memory = slices.Clone(s.values), nil, nil, s.memoryOnEdge(entries[0], header)
	from, b := entries[0], header
	for count := 0; inside[b]; count++ {
		block := &f.plan.blocks[b]
		if count == maxTripBlocks || !f.runBlockFrom(from, block) {
			return nil, false
		}
		if from, b = b, f.chosenExit(b); len(block.successors) == 1 {
			b = block.successors[0]
		} else if b == anyExit {
			return nil, false
		}
	}
	return f.memory, from == exit
}

func (f *frame) runBlockFrom(from int32, block *planBlock) bool {
	f.r.spend(int(block.end-block.start) + 1)
	phis := map[int32]*value{} // all read before any is set
	for i := block.start; i < block.end && f.plan.steps[i].stmt.Op == ir.Phi; i++ {
		phi := f.plan.steps[i]
		phis[i] = opaque
		for position := 0; position+1 < len(phi.stmt.Args); position += 2 {
			if f.plan.blockOperand(phi, position+1) == from {
				phis[i] = f.operand(phi, position)
			}
		}
	}
	for i := block.start; i < block.end; i++ {
		if f.values[i] = phis[i]; phis[i] == nil {
			if f.values[i] = f.execute(i); f.values[i] == nil {
				return false
			}
		}
	}
	return !f.r.exhausted()
}
