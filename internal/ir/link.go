package ir

import (
	"cmp"
	"slices"
	"sync"

	"dxil-lsp/internal/parallel"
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

	open     *outlined // the function whose end has yet to come, if any
	outlined []outlined
}

// An outlined is a function whose body, the statements from start up to end, has yet to be linked.
type outlined struct {
	header, brace *Stmt // the closing brace may be nil
	start, end    int
}

// linkOne keeps the old outline, which spares most edits a walk over all the top-level statements.
func (l *linker) linkOne(index int) {
	m := l.m
	m.outline = l.old.outline
	m.TypedPointers = l.old.TypedPointers
	m.bodies = slices.Clone(l.old.bodies)
	before := m.bodies[index]
	m.bodies[index] = l.update(before, m.text.indexOf(before.Header)+1, m.text.indexOf(before.End))
	l.built = []rebuilt{{before, m.bodies[index]}}
}

func (l *linker) linkAll() {
	l.findOutline()
	shares := 1 // after an edit, nearly all functions are kept
	if len(l.old.bodies) == 0 {
		shares = parallel.SharesOf(l.m.Len())
	}
	all := parallel.Collect(l.outlined, shares, func(functions []outlined) (linked []rebuilt) {
		for _, o := range functions {
			linked = append(linked, l.linkFunction(o))
		}
		return linked
	})
	for _, versions := range all {
		l.m.bodies = append(l.m.bodies, versions.after)
		if versions.after != versions.before {
			l.built = append(l.built, versions)
		}
	}
}

func (l *linker) findOutline() {
	m := l.m
	m.TypedPointers = m.context.Base != nil && m.context.Base.typedPointers
	next := 0 // the index after the last landmark
	for index, s := range m.text.landmarks() {
		l.openIfStray(next, index)
		next = index + 1
		switch op := s.Intended(); {
		case op == End && l.open == nil:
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
				l.open = &outlined{header: s, start: next}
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
	if l.open != nil || from == to {
		return
	}
	first, _ := l.m.text.atIndex(from)
	header := &Stmt{Op: Bad, Span: first.Span, typ: Unknown, text: first.text, order: first.order}
	header.detail = &detail{failure: &failure{intended: Define, at: first.Span, message: headlessMessage}}
	l.open = &outlined{header: header, start: from}
}

// close ends the open function, if any, before an index. The closing brace may be nil.
func (l *linker) close(bodyEnd int, brace *Stmt) {
	if l.open != nil {
		l.open.end, l.open.brace = bodyEnd, brace
		l.outlined = append(l.outlined, *l.open)
		l.open = nil
	}
}

func (l *linker) linkFunction(o outlined) rebuilt {
	before := l.old.FunctionOf(o.header)
	hasSameBraces := before != nil && before.Header == o.header && before.End == o.brace && o.brace != nil
	if hasSameBraces {
		return rebuilt{before, l.update(before, o.start, o.end)}
	}
	return rebuilt{nil, newFunction(o.header, l.m.text.slice(o.start, o.end), o.brace)}
}

// hugeBody is the number of statements from which a function's names and blocks are worth a core each.
const hugeBody = 4096

func newFunction(header *Stmt, body []*Stmt, brace *Stmt) *Function {
	f := &Function{Header: header, End: brace, last: cmp.Or(brace, header)}
	if brace == nil && len(body) > 0 {
		f.last = body[len(body)-1]
	}
	var shape bodyShape
	parallel.All(len(body) >= hugeBody,
		func() { f.locals = newScope(header.Params(), body) },
		func() { shape, f.structure = linkBody(f, body) },
	)
	f.setShape(shape)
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
	if !l.staysInsideBlock(before) || !l.keepsNames(before, f) {
		var shape bodyShape
		shape, f.structure = linkBody(f, l.m.text.slice(bodyStart, bodyEnd))
		f.setShape(shape)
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

func (f *Function) setShape(shape bodyShape) { f.shape = func() bodyShape { return shape } }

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
