package ir

import (
	"slices"
	"strings"
)

// A Change lists the statements in which two versions differ. All others are the same pointers in both.
type Change struct {
	Removed, Added []*Stmt
	Whole          bool // anything may differ, and the lists are empty
	Regrouped      bool // some function starts or ends elsewhere than before
	Reshaped       bool // an edited function has other blocks or implicit names than before

	index int // of the first statement that differs
}

func (c Change) touched() []*Stmt { return slices.Concat(c.Removed, c.Added) }

// anyStmt returns a statement that was removed or added, or nil.
func (c Change) anyStmt() *Stmt {
	switch {
	case len(c.Removed) > 0:
		return c.Removed[0]
	case len(c.Added) > 0:
		return c.Added[0]
	}
	return nil
}

// TouchesTopLevel reports whether anything outside the bodies of functions may have changed.
func (c Change) TouchesTopLevel() bool { return c.Whole || len(topLevelOf(c.touched())) > 0 }

func topLevelOf(stmts []*Stmt) []*Stmt {
	return slices.DeleteFunc(slices.Clone(stmts), func(s *Stmt) bool { return !s.Intended().isTopLevel() })
}

// An edit replaces the bytes from start up to end.
type edit struct {
	start, end  int
	replacement string
}

// smallEdit is the size up to which an edit is applied piecemeal, however little of the module it leaves.
const smallEdit = 4096

// Edit returns the module in which replacement stands for the bytes from start up to end.
func (m *Module) Edit(start, end int, replacement string) (*Module, Change) {
	e := edit{start, end, replacement}
	isSweeping := end-start+len(replacement) > m.Len()/2+smallEdit
	if isSweeping || m.context.Kind == Foreign {
		return m.parseAfresh(e)
	}
	change := m.reparse(e).withoutRepeats()
	from, to := change.index, change.index+len(change.Removed)
	hasRoom := m.placeBetween(from, to, change.Added)
	if !hasRoom {
		return m.parseAfresh(e)
	}
	next := &Module{context: m.context, text: m.text.replace(from, to, change.Added)}
	next.names = m.names.with(topLevelOf(change.Removed), topLevelOf(change.Added))
	built := next.link(m, change)
	next.recheck(m, change, built)
	if next.IsFragment() != m.IsFragment() || !slices.Equal(next.RunLines(), m.RunLines()) {
		return next, Change{Whole: true}
	}
	hasNewFunction := slices.ContainsFunc(built, func(r rebuilt) bool { return r.before == nil })
	change.Regrouped = hasNewFunction || len(next.Functions) != len(m.Functions)
	change.Reshaped = change.Regrouped || slices.ContainsFunc(built, rebuilt.isReshaped)
	return next, change
}

func (m *Module) parseAfresh(e edit) (*Module, Change) {
	return ParseIn(m.Slice(0, e.start)+e.replacement+m.Slice(e.end, m.Len()), m.context), Change{Whole: true}
}

// withoutRepeats drops from both ends of a change the statements that were parsed again to the same result.
func (c Change) withoutRepeats() Change {
	for len(c.Removed) > 0 && len(c.Added) > 0 && sameParse(c.Removed[0], c.Added[0]) {
		c.Removed, c.Added = c.Removed[1:], c.Added[1:]
		c.index++
	}
	for len(c.Removed) > 0 && len(c.Added) > 0 && sameParse(c.Removed[len(c.Removed)-1], c.Added[len(c.Added)-1]) {
		c.Removed, c.Added = c.Removed[:len(c.Removed)-1], c.Added[:len(c.Added)-1]
	}
	return c
}

// sameParse reports whether a new statement is an old one again. An error can depend on what follows.
func sameParse(a, b *Stmt) bool {
	return a.text == b.text && a.Op == b.Op && (a.Op != Bad || *a.detail.failure == *b.detail.failure)
}

// lookbehind is how many statements before an edit may have looked into it: each peeks at the
// next one's first token, and an unfinished "%x =" reads the whole of the next one.
const lookbehind = 2

// reparse parses from just before an edit until a statement ends where an old one did.
func (m *Module) reparse(e edit) Change {
	_, first := m.text.atOffset(e.start)
	from := max(int(first.stmts)-lookbehind, 0)
	for margin := 2 * lookbehind; ; margin *= 4 {
		w := m.windowAround(e, from, margin)
		p := newParser(w.text, 0)
		var added []*Stmt
		if from == 0 {
			added = append(added, p.leadingTrivia())
		}
		for {
			if to, isBoundary := w.boundaries[p.base]; isBoundary {
				return Change{Removed: m.text.slice(from, to), Added: added, index: from}
			}
			if p.done() {
				break
			}
			added = append(added, p.statement())
		}
	}
}

// A window is the new text around an edit.
type window struct {
	text string
	// boundaries holds the offsets at which parsing may stop, each with the index of the old statement there.
	boundaries map[int]int
}

// windowAround returns the text from the statement at an index, up to margin statements after the edit.
func (m *Module) windowAround(e edit, from, margin int) window {
	_, origin := m.text.atIndex(from)
	edited, editedStart := m.text.atOffset(e.end)
	var b strings.Builder
	b.WriteString(m.Slice(int(origin.bytes), e.start))
	b.WriteString(e.replacement)
	b.WriteString(edited.text[e.end-int(editedStart.bytes):])

	next := int(editedStart.stmts) + 1
	limit := min(next+margin, m.text.count())
	reachesEnd := limit == m.text.count()
	boundaries := map[int]int{}
	for i, s := range m.text.slice(next, limit) {
		if next+i+lookbehind < limit || reachesEnd { // the parser must see what it would in the whole text
			boundaries[b.Len()] = next + i
		}
		b.WriteString(s.text)
	}
	if reachesEnd {
		boundaries[b.Len()] = limit
	}
	return window{b.String(), boundaries}
}

// insertionGap is the greatest distance between the orders of inserted statements.
// It leaves most of a gap for the lines that are typed next, which tend to follow.
const insertionGap = orderGap >> 14

// placeBetween orders new statements between the old ones before index `from` and at index `to`.
// It fails when the gap is used up.
func (m *Module) placeBetween(from, to int, stmts []*Stmt) bool {
	if from == 0 && len(stmts) > 0 { // the leading trivia, which is always first
		stmts[0].place(0)
		stmts = stmts[1:]
	}
	before, _ := m.text.atIndex(max(from-1, 0))
	step := uint64(orderGap)
	if to < m.text.count() {
		after, _ := m.text.atIndex(to)
		step = min((after.order-before.order)/uint64(len(stmts)+1), insertionGap)
	}
	for i, s := range stmts {
		s.place(before.order + uint64(i+1)*step)
	}
	return step > 0 && before.order < firstBorrowedOrder/2
}
