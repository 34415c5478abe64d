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

// lookbehind is how many statements before an edit may have looked into it: each peeks at the
// next one's first token, and an unfinished "%x =" reads the whole of the next one.
const lookbehind = 2

// Edit returns the module in which replacement stands for the bytes from start up to end.
func (m *Module) Edit(start, end int, replacement string) (*Module, Change) {
	if end-start+len(replacement) > m.Len()/2+4096 || m.context.Kind == Foreign {
		return m.parseAfresh(start, end, replacement)
	}
	from, to, added := m.reparse(start, end, replacement)
	removed := m.text.slice(from, to)
	for len(removed) > 0 && len(added) > 0 && sameParse(removed[0], added[0]) {
		removed, added, from = removed[1:], added[1:], from+1
	}
	for len(removed) > 0 && len(added) > 0 && sameParse(removed[len(removed)-1], added[len(added)-1]) {
		removed, added, to = removed[:len(removed)-1], added[:len(added)-1], to-1
	}
	if !m.placeBetween(from, to, added) {
		return m.parseAfresh(start, end, replacement)
	}
	change := Change{Removed: removed, Added: added, index: from}
	next := &Module{context: m.context, text: m.text.replace(from, to, added)}
	next.names = m.names.with(topLevelOf(removed), topLevelOf(added))
	built := next.link(m, change)
	next.recheck(m, change, built)
	if next.IsFragment() != m.IsFragment() || !slices.Equal(next.RunLines(), m.RunLines()) {
		return next, Change{Whole: true}
	}
	change.Regrouped = len(next.Functions) != len(m.Functions)
	for _, f := range built {
		change.Regrouped = change.Regrouped || f.before == nil
		change.Reshaped = change.Regrouped || change.Reshaped || f.isReshaped()
	}
	return next, change
}

func (m *Module) parseAfresh(start, end int, replacement string) (*Module, Change) {
	return ParseIn(m.Slice(0, start)+replacement+m.Slice(end, m.Len()), m.context), Change{Whole: true}
}

// sameParse reports whether a new statement is an old one again. An error can depend on what follows.
func sameParse(a, b *Stmt) bool {
	return a.text == b.text && a.Op == b.Op && (a.Op != Bad || a.detail.message == b.detail.message && a.detail.at == b.detail.at)
}

func topLevelOf(stmts []*Stmt) []*Stmt {
	return slices.DeleteFunc(slices.Clone(stmts), func(s *Stmt) bool { return !s.Intended().isTopLevel() })
}

// reparse parses from just before an edit until a statement ends where an old one did.
// The new statements stand for the old ones from index `from` up to `to`.
func (m *Module) reparse(start, end int, replacement string) (from, to int, stmts []*Stmt) {
	_, first := m.text.atOffset(start)
	_, last := m.text.atOffset(end)
	from = max(int(first.stmts)-lookbehind, 0)
	_, origin := m.text.atIndex(from)
	head := m.Slice(int(origin.bytes), start) + replacement
	for margin := 2 * lookbehind; ; margin *= 4 {
		limit := min(int(last.stmts)+1+margin, m.text.count())
		var window strings.Builder
		window.WriteString(head)
		boundaries := map[int]int{} // offsets into the window at which old statements start, and their indices
		for i, s := range m.text.slice(int(last.stmts), limit) {
			if index := int(last.stmts) + i; i == 0 {
				window.WriteString(s.text[end-int(last.bytes):])
			} else {
				if index+lookbehind < limit || limit == m.text.count() { // the parser must see what it would in the whole text
					boundaries[window.Len()] = index
				}
				window.WriteString(s.text)
			}
		}
		p := newParser(window.String(), 0)
		if stmts = nil; from == 0 {
			stmts = append(stmts, p.leadingTrivia())
		}
		for !p.done() {
			if index, ok := boundaries[p.base]; ok {
				return from, index, stmts
			}
			stmts = append(stmts, p.statement())
		}
		if limit == m.text.count() {
			return from, limit, stmts
		}
	}
}

// placeBetween orders new statements between the old ones before index `from` and at index `to`. It fails when the gap is used up.
func (m *Module) placeBetween(from, to int, stmts []*Stmt) bool {
	if from == 0 && len(stmts) > 0 { // the leading trivia, which is always first
		stmts[0].place(0)
		stmts = stmts[1:]
	}
	before, _ := m.text.atIndex(max(from-1, 0))
	step := uint64(orderGap)
	if to < m.text.count() {
		after, _ := m.text.atIndex(to)
		// Small steps leave most of the gap for the lines that are typed next, which tend to follow.
		step = min((after.order-before.order)/uint64(len(stmts)+1), orderGap>>14)
	}
	for i, s := range stmts {
		s.place(before.order + uint64(i+1)*step)
	}
	return step > 0 && before.order < firstBorrowedOrder/2
}

func sameImplicitNames(before, f *Function) bool {
	return slices.EqualFunc(before.implicit, f.implicit, func(a, b implicitName) bool {
		return a.number == b.number && (a.stmt == b.stmt || a.stmt.Op == Label && b.stmt.Op == Label)
	})
}
