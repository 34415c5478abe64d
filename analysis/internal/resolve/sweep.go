package resolve

import (
	"slices"
	"sync"

	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/ir"
)

// A sweep is the working state of one run to the fixed point.
type sweep struct {
	*frame
	blocks        []blockState
	dirtyCount    int
	indexedWrites map[int32][]objectID // by block; see counted.go
	loops         [][]*loop            // likewise
}

type blockState struct {
	in, out      *memory
	predecessors []int32 // those from which control has been seen to arrive
	dirty        bool
}

// spareBlocks keeps sweeps from allocating, since a collection while the user types costs more than a resolution.
var spareBlocks = sync.Pool{New: func() any { return new([]blockState) }}

// run finds the fixed point. Blocks are revisited in reverse postorder until nothing changes. Only loop
// headers accumulate; all else is recomputed, so that the guesses of early rounds leave no trace.
func (f *frame) run(args []*value) {
	blockCount := len(f.plan.Blocks)
	f.reset()
	for i, arg := range args {
		f.values[i] = f.named(int32(i), arg)
	}
	spare := spareBlocks.Get().(*[]blockState)
	s := sweep{frame: f, blocks: slices.Grow(*spare, blockCount)[:blockCount]}
	defer func() {
		clear(s.blocks)
		*spare = s.blocks[:0]
		spareBlocks.Put(spare)
	}()
	if blockCount > 0 {
		s.markDirty(0)
	}
	for s.dirtyCount > 0 {
		f.r.spend(len(f.plan.Order) / 16)
		if f.r.exhausted() {
			f.giveUp()
			return
		}
		s.visitDirtyBlocks()
	}
	s.collectReturns()
	f.runDeadBlocks()
}

func (f *frame) reset() {
	f.values = make([]*value, len(f.plan.Steps))
	f.exits = slices.Repeat([]int32{notReached}, len(f.plan.Blocks))
	f.calls, f.writers, f.stored, f.escaped, f.isUnstable = nil, nil, nil, nil, nil
	if f.plan.Calls > 0 {
		f.calls = make([]*call, len(f.plan.Steps))
	}
}

func (s *sweep) markDirty(b int32) {
	if !s.blocks[b].dirty {
		s.blocks[b].dirty = true
		s.dirtyCount++
	}
}

func (s *sweep) visitDirtyBlocks() {
	for _, b := range s.plan.Order {
		if s.blocks[b].dirty {
			s.blocks[b].dirty = false
			s.dirtyCount--
			s.visit(b)
		}
	}
}

func (s *sweep) visit(b int32) {
	block := &s.plan.Blocks[b]
	s.memory = s.memoryInto(b)
	s.blocks[b].in = s.memory
	s.r.spend(int(block.End-block.Start) + 1)
	if s.exits[b] == notReached {
		s.exits[b] = noExit
	}
	for i := block.Start; i < block.End; i++ {
		before := s.memory
		v := s.execute(i)
		if v == nil {
			return
		}
		if s.memory != before {
			s.noteIndexedWrites(s.plan.Steps[i])
		}
		s.setValue(i, v)
	}
	s.leave(b)
}

func (s *sweep) memoryInto(b int32) *memory {
	m := s.entry
	for i, from := range s.blocks[b].predecessors {
		if i == 0 && b != 0 {
			m = s.memoryOnEdge(from, b)
		} else {
			m = s.joinMemory(m, s.memoryOnEdge(from, b))
		}
	}
	if s.plan.Blocks[b].IsHeader && s.exits[b] != notReached {
		m = s.joinMemory(s.blocks[b].in, m)
	}
	return m
}

func (s *sweep) setValue(i int32, v *value) {
	old := s.values[i]
	if v.equal(old) {
		return
	}
	s.values[i] = v
	if old == nil {
		return
	}
	put(&s.isUnstable, i, true)
	for _, index := range s.plan.Users(i) {
		user := s.plan.Steps[index]
		isAboutToRun := user.Block == s.plan.Steps[i].Block && user.Op != ir.Phi
		if !isAboutToRun && s.exits[user.Block] != notReached {
			s.markDirty(user.Block)
		}
	}
}

func (s *sweep) leave(b int32) {
	before, exit := s.exits[b], s.chosenExit(b)
	if before != noExit && before != exit {
		exit = anyExit
	}
	s.exits[b] = exit
	changed := before == noExit || !s.memory.equal(s.blocks[b].out)
	if changed {
		s.blocks[b].out = s.memory
	}
	for _, next := range s.plan.Blocks[b].Successors {
		if exit != anyExit && exit != next {
			continue
		}
		isNewEdge := before != anyExit && before != next
		if isNewEdge {
			s.addEdge(b, next)
		}
		if isNewEdge || changed {
			s.markDirty(next)
		}
	}
}

func (s *sweep) addEdge(from, to int32) {
	if s.blocks[to].predecessors == nil {
		s.blocks[to].predecessors = s.plan.OnlyBlock(from)
	} else {
		s.blocks[to].predecessors = append(s.blocks[to].predecessors, from)
	}
}

func (s *sweep) collectReturns() {
	if len(s.plan.Blocks) == 0 {
		s.result, s.exit = opaque, s.entry
		return
	}
	var result *value
	var exit *memory
	for b := range s.plan.Blocks {
		returned := s.returnedFrom(b)
		if returned == nil {
			continue
		}
		if result == nil {
			exit = s.blocks[b].out
		}
		result = join(result, returned)
		exit = s.joinMemory(exit, s.blocks[b].out)
	}
	s.result, s.exit = result, exit
}

// returnedFrom returns nil if the function does not return from a block.
func (s *sweep) returnedFrom(b int) *value {
	block := &s.plan.Blocks[b]
	if s.exits[b] != anyExit || len(block.Successors) > 0 {
		return nil
	}
	if block.Start == block.End {
		return opaque // it is still being typed
	}
	switch last := s.plan.Steps[block.End-1]; {
	case last.Op == ir.Ret:
		return s.operand(last, 0)
	case last.Op.IsTerminator() && last.Op != ir.Br:
		return nil
	}
	return opaque
}

// runDeadBlocks gives values to the steps that control never reaches, from their operands alone,
// so that they can still be asked about.
func (f *frame) runDeadBlocks() {
	unknown := cutBy(f.limit)
	for i, s := range f.plan.Steps {
		if f.values[i] != nil {
			continue
		}
		f.values[i] = unknown
		needsMemory := s.Op.IsMemoryAccess() || s.Callee != nil && s.Callee.ReachesMemory()
		if !needsMemory {
			f.values[i] = f.execute(int32(i))
		}
	}
}

// giveUp leaves unknown all that is not plain from the operands, when the budget is spent.
func (f *frame) giveUp() {
	f.reset()
	f.noteLimit(resource.WorkLimit, -1)
	f.runDeadBlocks()
	f.result, f.exit = cutBy(resource.WorkLimit), f.entry
}
