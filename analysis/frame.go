package analysis

import (
	"slices"
	"sync"

	"dxil-lsp/internal/ir"
)

// A frame is one function in one calling context: the fixed point of its plan for given arguments and memory.
// Calls that pass the same things share a frame, and frames name objects and symbols relative to themselves so that many do.
type frame struct {
	r    *resolver
	plan *plan

	values  []*value // by step
	exits   []int32  // by block: where control may go from it
	calls   map[int32]*callSite
	writers map[int32][]*ir.Stmt // by load: stores that may feed it
	escaped map[*Resource]bool
	symbols map[derivedSymbol]int64

	entry, exit *memory
	firstAlloca objectID
	allocas     map[objectID]*contents
	result      *value // nil if it never returns
	running     bool
	reentered   bool

	memory *memory // at the step being run

	// Set once the fixed point is reached.
	callers []*callSite
	live    bool // a root reaches it
	listed  bool
}

// What frame.exits holds, besides the one block that a constant condition selects.
const (
	notReached = -1
	anyExit    = -2
	noExit     = -3 // a call in the block never returns
)

// A derivedSymbol is a run-time number that no single instruction of the function defines.
type derivedSymbol struct {
	call      int32  // the step in whose callee it is born, or -1
	ordinal   int    // among those born there
	sum, term number // if call is -1, it is sum + term*scale
	scale     int64
}

// Symbols are negative for what the caller passed, then one for each step, then derived.
func (f *frame) derive(d derivedSymbol) int64 {
	id, ok := f.symbols[d]
	if !ok {
		id = int64(len(f.plan.steps) + len(f.symbols))
		put(&f.symbols, d, id)
	}
	return id
}

// put makes a map on its first use, since most frames need few of theirs.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

func (f *frame) reached(s *step) bool { return s.op == ir.Param || f.exits[s.block] != notReached }

// A sweep is the working state of one run to the fixed point.
type sweep struct {
	*frame
	blocks        []blockState
	dirtyCount    int
	userBlocks    [][]int32            // by step; built when a value first changes
	indexedWrites map[int32][]objectID // by block; see counted.go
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
	plan, blocks := f.plan, len(f.plan.blocks)
	f.values, f.exits = make([]*value, len(plan.steps)), slices.Repeat([]int32{notReached}, blocks)
	f.calls, f.writers, f.escaped = nil, nil, nil
	for i, arg := range args {
		f.values[i] = f.named(int32(i), arg)
	}
	spare := spareBlocks.Get().(*[]blockState)
	s := sweep{frame: f, blocks: slices.Grow(*spare, blocks)[:blocks]}
	defer func() {
		clear(s.blocks)
		*spare = s.blocks[:0]
		spareBlocks.Put(spare)
	}()
	if blocks > 0 {
		s.markDirty(0)
	}
	for s.dirtyCount > 0 {
		if f.r.spend(len(plan.order) / 16); f.r.exhausted() {
			f.giveUp()
			return
		}
		for _, b := range plan.order {
			if s.blocks[b].dirty {
				s.blocks[b].dirty = false
				s.dirtyCount--
				s.visit(b)
			}
		}
	}
	s.collectReturns()
	f.runDeadBlocks()
}

func (s *sweep) markDirty(b int32) {
	if !s.blocks[b].dirty {
		s.blocks[b].dirty = true
		s.dirtyCount++
	}
}

func (s *sweep) visit(b int32) {
	block, first := &s.plan.blocks[b], s.exits[b] == notReached
	s.memory = s.entry
	for i, from := range s.blocks[b].predecessors {
		if i == 0 && b != 0 {
			s.memory = s.memoryOnEdge(from, b)
		} else {
			s.memory = s.joinMemory(s.memory, s.memoryOnEdge(from, b))
		}
	}
	if block.isHeader && !first {
		s.memory = s.joinMemory(s.blocks[b].in, s.memory)
	}
	s.blocks[b].in = s.memory
	s.r.spend(int(block.end-block.start) + 1)
	if first {
		s.exits[b] = noExit
	}
	for i := block.start; i < block.end; i++ {
		before := s.memory
		v := s.execute(i)
		if v == nil {
			return
		}
		if s.memory != before {
			s.noteIndexedWrites(s.plan.steps[i])
		}
		if old := s.values[i]; !v.equal(old) {
			if s.values[i] = v; old != nil {
				s.markUsers(i)
			}
		}
	}
	s.leave(b)
}

func (s *sweep) leave(b int32) {
	before, exit := s.exits[b], s.chosenExit(b)
	if before != noExit && before != exit {
		exit = anyExit
	}
	changed := before == noExit || !s.memory.equal(s.blocks[b].out)
	if s.exits[b] = exit; changed {
		s.blocks[b].out = s.memory
	}
	for _, next := range s.plan.blocks[b].successors {
		isNew := before != anyExit && before != next
		if exit != anyExit && exit != next {
			continue
		}
		if isNew && s.blocks[next].predecessors == nil {
			s.blocks[next].predecessors = s.plan.identity[b : b+1 : b+1] // most blocks have one, and this needs no allocation
		} else if isNew {
			s.blocks[next].predecessors = append(s.blocks[next].predecessors, b)
		}
		if isNew || changed {
			s.markDirty(next)
		}
	}
}

// chosenExit follows a branch on a constant, so that a flag passed to a helper picks one resource.
func (f *frame) chosenExit(b int32) int32 {
	block := &f.plan.blocks[b]
	if len(block.successors) < 2 {
		return anyExit
	}
	s := f.plan.steps[block.end-1]
	condition, position := f.number(s, 0), 1
	switch {
	case condition.kind != constant || s.stmt.Op != ir.Br && s.stmt.Op != ir.Switch:
		return anyExit
	case s.stmt.Op == ir.Br && condition.n == 0:
		position = 2
	case s.stmt.Op == ir.Switch:
		for i := 2; i+1 < len(s.stmt.Args); i += 2 {
			if n, ok := s.stmt.Args[i].Int(); ok && n == condition.n {
				position = i + 1
			}
		}
	}
	if exit := f.plan.blockOperand(s, position); exit >= 0 {
		return exit
	}
	return anyExit
}

func (s *sweep) markUsers(definition int32) {
	steps := s.plan.steps
	if s.userBlocks == nil {
		s.userBlocks = make([][]int32, len(steps))
		for i := range steps {
			user := steps[i]
			for position := range int(user.argCount) {
				used := s.plan.operand(user, position)
				// A later step of the same block is about to run anyway.
				if used >= 0 && (user.block != steps[used].block || user.stmt.Op == ir.Phi) {
					s.userBlocks[used] = append(s.userBlocks[used], user.block)
				}
			}
		}
	}
	for _, b := range s.userBlocks[definition] {
		if s.exits[b] != notReached {
			s.markDirty(b)
		}
	}
}

func (s *sweep) collectReturns() {
	var result *value
	var exit *memory
	for b, block := range s.plan.blocks {
		if s.exits[b] != anyExit || len(block.successors) > 0 {
			continue
		}
		returned := opaque // from a block that is still being typed
		if block.start < block.end {
			last := s.plan.steps[block.end-1]
			if last.stmt.Op == ir.Ret && len(last.stmt.Args) > 0 {
				returned = s.operand(last, 0)
			} else if last.stmt.Op.IsTerminator() && last.stmt.Op != ir.Ret && last.stmt.Op != ir.Br {
				continue
			}
		}
		if result == nil {
			exit = s.blocks[b].out
		}
		result, exit = join(result, returned), s.joinMemory(exit, s.blocks[b].out)
	}
	if len(s.plan.blocks) == 0 {
		result, exit = opaque, s.entry
	}
	s.result, s.exit = result, exit
}

// runDeadBlocks gives values to the steps that control never reaches, from their operands alone, so that they can still be asked about.
func (f *frame) runDeadBlocks() {
	for i := range f.plan.steps {
		if s := f.plan.steps[i]; f.values[i] == nil {
			f.values[i] = opaque
			if s.stmt.Op != ir.Load && s.stmt.Op != ir.Store && (s.callee == nil || s.callee.role < copies) {
				f.values[i] = f.execute(int32(i))
			}
		}
	}
}

// giveUp leaves unknown all that is not plain from the operands, when the budget is spent.
func (f *frame) giveUp() {
	clear(f.values)
	clear(f.calls)
	f.exits = slices.Repeat([]int32{notReached}, len(f.exits))
	f.runDeadBlocks()
	f.r.gaveUp = true
	f.result, f.exit = opaque, f.entry
}
