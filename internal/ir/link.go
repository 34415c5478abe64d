package ir

import (
	"cmp"
	"slices"
	"sync"
)

// link groups statements into functions, taking from old each function that the change left alone.
// It returns the functions that it had to build.
func (m *Module) link(old *Module, change Change) []rebuilt {
	l := linker{m: m, old: old, change: change}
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
			m.census.add(s)
			m.TypedPointers = m.TypedPointers || s.detail != nil && s.detail.typedPointers
			if op == Define {
				l.header, l.bodyStart = s, next
			}
		}
	}
	l.openIfStray(next, m.text.count())
	l.close(m.text.count(), nil)
	m.Functions = m.bodies
	if m.context.Kind != Standalone {
		m.Functions = slices.DeleteFunc(slices.Clone(m.bodies), func(f *Function) bool { return f.isHeadless })
	}
	m.TypedPointers = m.TypedPointers || m.context.Base != nil && m.context.Base.typedPointers
	m.script = m.readScript()
	return l.built
}

// A rebuilt is a function that an edit made anew, with the version whose names it inherited, if any.
type rebuilt struct{ before, after *Function }

func (r rebuilt) isReshaped() bool {
	a, b := r.before, r.after
	return a.flow != b.flow && (len(a.flow.blocks) != len(b.flow.blocks) || !sameImplicitNames(a, b))
}

type linker struct {
	m, old    *Module
	change    Change
	built     []rebuilt
	header    *Stmt // of the open function, if any
	bodyStart int
}

const headlessMessage = "this belongs inside a function, but no 'define' precedes it"

// openIfStray starts a function for instructions that have none, as while a header is retyped, so that they cost one problem.
func (l *linker) openIfStray(from, to int) {
	if l.header != nil || from == to {
		return
	}
	first, _ := l.m.text.atIndex(from)
	failure := &detail{intended: Define, at: first.Span, message: headlessMessage}
	l.header, l.bodyStart = &Stmt{Op: Bad, typ: Unknown, detail: failure, order: first.order, text: first.text, Span: first.Span}, from
}

func (l *linker) close(bodyEnd int, end *Stmt) {
	if l.header != nil {
		l.m.bodies = append(l.m.bodies, l.function(bodyEnd, end))
		l.header = nil
	}
}

func (l *linker) function(bodyEnd int, end *Stmt) *Function {
	text, bodyStart := l.m.text, l.bodyStart
	before := l.old.FunctionOf(l.header)
	// With the same braces, the old and new bodies differ by exactly the statements that the change put between them.
	if before == nil || before.Header != l.header || before.End != end || end == nil {
		f := &Function{Header: l.header, End: end, last: cmp.Or(end, l.header)}
		body := text.slice(bodyStart, bodyEnd)
		if end == nil && len(body) > 0 {
			f.last = body[len(body)-1]
		}
		f.locals = newScope(f.Header.Params(), body)
		l.built = append(l.built, rebuilt{nil, f})
		f.link(body, 0)
		return f
	}
	removed, added := within(before, l.change.Removed), within(before, l.change.Added)
	if len(removed)+len(added) == 0 {
		return before
	}
	f := &Function{Header: l.header, End: end, last: end, locals: before.locals.with(removed, added)}
	l.built = append(l.built, rebuilt{before, f})
	if f.HasDuplicates() || before.HasDuplicates() || !l.keepsStructure(before, removed, added) {
		f.link(text.slice(bodyStart, bodyEnd), len(before.flow.blocks))
		f.keepGraphOf(before)
		return f
	}
	// Only this function's chunks are kept for later, or every version would keep the whole text of its time alive.
	stmts := text.part(bodyStart, bodyEnd)
	f.structure, f.shape = before.structure, sync.OnceValue(func() bodyShape {
		shape, _ := linkBody(f, slices.Concat(stmts...), len(f.flow.blocks))
		return shape
	})
	return f
}

func (f *Function) link(body []*Stmt, blockCountHint int) {
	shape, structure := linkBody(f, body, blockCountHint)
	f.structure, f.shape = structure, func() bodyShape { return shape }
}

func within(f *Function, stmts []*Stmt) []*Stmt {
	return slices.DeleteFunc(slices.Clone(stmts), func(s *Stmt) bool { return !f.contains(s) })
}

// keepsStructure recognises the commonest edits: ordinary instructions come or go in the middle of a block, or one changes under its name.
func (l *linker) keepsStructure(before *Function, removed, added []*Stmt) bool {
	touched := slices.Concat(removed, added)
	isRenamed := len(removed) != 1 || len(added) != 1 || removed[0].Name != added[0].Name
	for _, s := range touched {
		if !s.Op.IsInstruction() || s.Op.IsTerminator() || s.Name == "" && s.typ != Void || IsNumbered(s.Name) && isRenamed {
			return false
		}
	}
	previous, _ := l.m.text.atIndex(l.change.index - 1)
	next, _ := l.m.text.atIndex(l.change.index + len(added))
	isInBlock := previous.Op == Label || previous.Op.IsInstruction() && !previous.Op.IsTerminator()
	return isInBlock && next.Op.IsInstruction() && len(before.problems) == 0
}
