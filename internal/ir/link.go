package ir

import "slices"

// link groups statements into functions, taking from old each function that the change left alone.
// It returns the functions that it had to build, each with the one whose names it inherited, if any.
func (m *Module) link(old *Module, change Change) map[*Function]*Function {
	l := linker{m: m, old: old, change: change, built: map[*Function]*Function{}}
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
			m.TypedPointers = m.TypedPointers || s.detail != nil && s.detail.typedPointers
			if op == Define {
				l.header, l.bodyStart = s, next
			}
		}
	}
	l.openIfStray(next, m.text.count())
	l.close(m.text.count(), nil)
	return l.built
}

type linker struct {
	m, old    *Module
	change    Change
	built     map[*Function]*Function
	header    *Stmt // of the open function, if any
	bodyStart int
}

// openIfStray starts a function for instructions that have none, as while a header is retyped, so that they cost one problem.
func (l *linker) openIfStray(from, to int) {
	if l.header != nil || from == to {
		return
	}
	first, _ := l.m.text.atIndex(from)
	failure := &detail{intended: Define, at: first.Span, message: "this belongs inside a function, but no 'define' precedes it"}
	l.header, l.bodyStart = &Stmt{Op: Bad, typ: Unknown, detail: failure, order: first.order, text: first.text, Span: first.Span}, from
}

func (l *linker) close(bodyEnd int, end *Stmt) {
	if l.header != nil {
		l.m.Functions = append(l.m.Functions, l.function(bodyEnd, end))
		l.header = nil
	}
}

func (l *linker) function(bodyEnd int, end *Stmt) *Function {
	size := bodyEnd - l.bodyStart
	before := l.old.FunctionOf(l.header)
	// With the same braces, the old and new bodies differ by exactly the statements that the change put between them.
	if before == nil || before.Header != l.header || before.End != end || end == nil {
		f := &Function{Header: l.header, Body: l.m.text.slice(l.bodyStart, bodyEnd), End: end}
		f.locals = newScope(f.Header.Params(), f.Body)
		f.link(0)
		l.built[f] = nil
		return f
	}
	outside := func(s *Stmt) bool { return !before.contains(s) }
	if !slices.ContainsFunc(l.change.Removed, before.contains) && size == len(before.Body) {
		return before
	}
	f := &Function{Header: l.header, Body: l.m.text.slice(l.bodyStart, bodyEnd), End: end}
	f.locals = before.locals.with(slices.DeleteFunc(slices.Clone(l.change.Removed), outside), slices.DeleteFunc(slices.Clone(l.change.Added), outside))
	f.link(len(before.Blocks))
	l.built[f] = before
	return f
}
