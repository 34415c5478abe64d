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
	for _, l := range s.loopsAround(from) {
		arrays := s.arraysWrittenIn(l)
		if l.contains[to] || arrays == nil {
			continue
		}
		exact, ok := s.runTrips(l, from)
		if !ok {
			continue
		}
		for _, id := range arrays {
			m = m.set(id, s.orInitial(exact.get(id), id).mapValues(withoutSymbols))
		}
		break
	}
	return m
}

func (s *sweep) arraysWrittenIn(l *loop) (arrays []objectID) {
	s.r.spend(len(l.blocks))
	for _, b := range l.blocks {
		arrays = append(arrays, s.indexedWrites[b]...)
	}
	return arrays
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

// A loop is a header and the blocks that lead back to it.
type loop struct {
	header   int32
	blocks   []int32
	contains map[int32]bool
}

// loopsAround returns the loops that hold a block, the outermost first.
func (s *sweep) loopsAround(block int32) []*loop {
	if s.loops == nil {
		s.findLoops()
	}
	return s.loops[block]
}

func (s *sweep) findLoops() {
	position, predecessors := make([]int, len(s.plan.Blocks)), make([][]int32, len(s.plan.Blocks))
	for i, b := range s.plan.Order {
		position[b] = i
		for _, next := range s.plan.Blocks[b].Successors {
			predecessors[next] = append(predecessors[next], b)
		}
	}
	s.loops = make([][]*loop, len(s.plan.Blocks))
	for _, header := range s.plan.Order {
		if !s.plan.Blocks[header].IsHeader || s.r.exhausted() {
			continue
		}
		l := &loop{header: header, contains: map[int32]bool{}}
		for pending := []int32{header}; len(pending) > 0; pending = pending[1:] {
			if b := pending[0]; position[b] >= position[header] && !l.contains[b] {
				l.contains[b] = true
				l.blocks, s.loops[b] = append(l.blocks, b), append(s.loops[b], l)
				pending = append(pending, predecessors[b]...)
			}
		}
		s.r.spend(len(l.blocks))
	}
}

// runTrips follows a loop while every branch is constant, and returns the memory with which it leaves the block exit.
func (s *sweep) runTrips(l *loop, exit int32) (*memory, bool) {
	isInside := func(b int32) bool { return l.contains[b] }
	entries := slices.DeleteFunc(slices.Clone(s.blocks[l.header].predecessors), isInside)
	if len(entries) != 1 {
		return nil, false
	}
	f := new(*s.frame)
	f.calls, f.writers, f.stored = nil, nil, nil
	f.memory = s.memoryOnEdge(entries[0], l.header)
	defer s.restoreValues(l, s.saveValues(l)) // f shares them
	from, b := entries[0], l.header
	for count := 0; l.contains[b]; count++ {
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

func (s *sweep) saveValues(l *loop) (saved []*value) {
	for _, b := range l.blocks {
		saved = append(saved, s.values[s.plan.Blocks[b].Start:s.plan.Blocks[b].End]...)
	}
	return saved
}

func (s *sweep) restoreValues(l *loop, saved []*value) {
	for _, b := range l.blocks {
		saved = saved[copy(s.values[s.plan.Blocks[b].Start:s.plan.Blocks[b].End], saved):]
	}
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
