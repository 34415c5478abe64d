package ir

import (
	"cmp"
	"slices"
	"sync"
)

// An outline is what linking finds out about a module as a whole.
type outline struct {
	census    census
	strayEnds []*Stmt // closing braces that close no function
}

// A rebuilt is a function that an edit made anew, with the version whose names it inherited, if any.
type rebuilt struct{ before, after *Function }

func (r rebuilt) isReshaped() bool {
	a, b := r.before, r.after
	return a.flow != b.flow && (len(a.flow.blocks) != len(b.flow.blocks) || !sameImplicitNames(a, b))
}

// link groups statements into functions, taking from old each function that the change left alone.
// It returns the functions that it had to build.
func (m *Module) link(old *Module, change Change) []rebuilt {
	l := linker{m: m, old: old, change: change}
	if index := old.bodyHolding(change); index >= 0 {
		l.linkOne(index)
	} else {
		l.linkAll()
	}
	m.Functions = m.bodies
	if m.context.Kind != Standalone {
		m.Functions = slices.DeleteFunc(slices.Clone(m.bodies), (*Function).isHeadless)
	}
	m.script = m.readScript()
	return l.built
}

// bodyHolding returns the index of the function between whose braces a whole change falls, or -1.
func (m *Module) bodyHolding(change Change) int {
	touched := change.touched()
	if len(touched) == 0 || slices.ContainsFunc(touched, func(s *Stmt) bool { return !s.IsLocal() }) {
		return -1
	}
	index := m.bodyIndex(touched[0])
	if index < 0 || m.bodies[index].End == nil || m.bodies[index].isHeadless() {
		return -1
	}
	return index
}

type linker struct {
	m, old *Module
	change Change
	built  []rebuilt

	header    *Stmt // of the open function, if any
	bodyStart int
}

// linkOne keeps the old outline, which spares most edits a walk over all the top-level statements.
func (l *linker) linkOne(index int) {
	m := l.m
	m.outline = l.old.outline
	m.TypedPointers = l.old.TypedPointers
	m.bodies = slices.Clone(l.old.bodies)
	before := m.bodies[index]
	m.bodies[index] = l.update(before, m.text.indexOf(before.Header)+1, m.text.indexOf(before.End))
}

func (l *linker) linkAll() {
	m := l.m
	m.TypedPointers = m.context.Base != nil && m.context.Base.typedPointers
	next := 0 // the index after the last landmark
	for index, s := range m.text.landmarks() {
		l.openIfStray(next, index)
		next = index + 1
		switch op := s.Intended(); {
		case op == End && l.header == nil:
			m.strayEnds = append(m.strayEnds, s)
		case op == End:
			l.close(index, s)
		case op.isTopLevel():
			l.close(index, nil)
			if !m.isStray(s) {
				m.census.add(s)
			}
			m.TypedPointers = m.TypedPointers || s.Flags&typedPointers != 0
			if op == Define {
				l.header, l.bodyStart = s, next
			}
		}
	}
	l.openIfStray(next, m.text.count())
	l.close(m.text.count(), nil)
}

const headlessMessage = "this belongs inside a function, but no 'define' precedes it"

// openIfStray starts a function for instructions that have none, as while a header is retyped,
// so that they cost one problem.
func (l *linker) openIfStray(from, to int) {
	if l.header != nil || from == to {
		return
	}
	first, _ := l.m.text.atIndex(from)
	l.header = &Stmt{Op: Bad, Span: first.Span, typ: Unknown, text: first.text, order: first.order}
	l.header.detail = &detail{failure: &failure{intended: Define, at: first.Span, message: headlessMessage}}
	l.bodyStart = from
}

// close ends the open function, if any, before an index. The closing brace may be nil.
func (l *linker) close(bodyEnd int, brace *Stmt) {
	if l.header == nil {
		return
	}
	f := l.old.FunctionOf(l.header)
	hasSameBraces := f != nil && f.Header == l.header && f.End == brace && brace != nil
	if hasSameBraces {
		f = l.update(f, l.bodyStart, bodyEnd)
	} else {
		f = l.build(l.m.text.slice(l.bodyStart, bodyEnd), brace)
	}
	l.m.bodies = append(l.m.bodies, f)
	l.header = nil
}

func (l *linker) build(body []*Stmt, brace *Stmt) *Function {
	f := &Function{Header: l.header, End: brace, last: cmp.Or(brace, l.header)}
	if brace == nil && len(body) > 0 {
		f.last = body[len(body)-1]
	}
	f.locals = newScope(f.Header.Params(), body)
	f.link(body)
	l.built = append(l.built, rebuilt{nil, f})
	return f
}

// update returns the next version of a function that has kept its braces.
// Its bodies differ by exactly the statements that the change put between them.
func (l *linker) update(before *Function, bodyStart, bodyEnd int) *Function {
	if !before.contains(l.change.anyStmt()) {
		return before
	}
	f := &Function{Header: before.Header, End: before.End, last: before.End}
	f.locals = before.locals.with(l.change.Removed, l.change.Added)
	l.built = append(l.built, rebuilt{before, f})
	if !l.staysInsideBlock(before) || !l.keepsNames(before, f) {
		f.link(l.m.text.slice(bodyStart, bodyEnd))
		f.keepGraphOf(before)
		return f
	}
	f.structure = before.structure
	excerpt := l.m.text.excerpt(bodyStart, bodyEnd)
	f.shape = sync.OnceValue(func() bodyShape {
		shape, _ := linkBody(f, excerpt.stmts())
		return shape
	})
	return f
}

func (f *Function) link(body []*Stmt) {
	shape, structure := linkBody(f, body)
	f.structure = structure
	f.shape = func() bodyShape { return shape }
}

// staysInsideBlock recognises the commonest edits: instructions, whole or half typed, come or go in the middle of a
// block.
func (l *linker) staysInsideBlock(before *Function) bool {
	dividesBlocks := func(s *Stmt) bool { return s.Op == Label || s.Intended().IsTerminator() }
	if slices.ContainsFunc(l.change.touched(), dividesBlocks) {
		return false
	}
	previous, _ := l.m.text.atIndex(l.change.index - 1)
	next, _ := l.m.text.atIndex(l.change.index + len(l.change.Added))
	block := before.BlockOf(previous)
	return block >= 0 && previous != before.Header && next.order <= before.flow.blocks[block].last.order
}

// keepsNames reports whether an edit leaves the numbering of values, and the names of blocks, as they were.
func (l *linker) keepsNames(before, f *Function) bool {
	removed, added := l.change.Removed, l.change.Added
	isInPlace := len(removed) == 1 && len(added) == 1 && removed[0].Name == added[0].Name
	for _, s := range l.change.touched() {
		takesNumber := s.takesImplicitNumber() || IsNumbered(s.Name) && !isInPlace
		if takesNumber || before.isLabel(s.Name) || f.isLabel(s.Name) {
			return false
		}
	}
	return len(before.problems) == 0 && !before.isMisnumbered
}
