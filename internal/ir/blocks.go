package ir

import (
	"fmt"
	"strconv"
)

// A bodyLinker finds the blocks and the implicit names of a body, as LLParser's PerFunctionState does.
type bodyLinker struct {
	f *Function
	bodyShape
	structure

	standIns slab[Stmt] // for the labels that are not written
	isOpen   bool       // a block has begun, and has not met its terminator
	next     int        // the next slot number. Written numbers may skip ahead, but not back
	trusted  bool       // false after a Bad statement, which may or may not have taken a number
}

func linkBody(f *Function, body []*Stmt) (bodyShape, structure) {
	l := bodyLinker{f: f, bodyShape: bodyShape{body: body}, trusted: f.Header.Op == Define}
	for _, param := range f.Header.Params() {
		l.number(param)
	}
	for i, s := range body {
		if s.Op == DebugRecord && !l.isOpen {
			continue
		}
		if s.Op == Label || !l.isOpen {
			l.startBlock(i)
		}
		l.isOpen = !s.Intended().IsTerminator()
		l.trusted = l.trusted && s.Op != Bad
		if s.takesImplicitNumber() || IsNumbered(s.Name) {
			l.number(s)
		}
	}
	l.isOpen = l.isOpen && f.End != nil // a missing brace is the one problem
	l.endBlock(len(body))
	l.checkBrace()
	l.flow = newFlow(l.bodyShape)
	return l.bodyShape, l.structure
}

func (s *Stmt) takesImplicitNumber() bool { return s.Name == "" && s.typ != Void && s.Op != Bad }

func (l *bodyLinker) startBlock(start int) {
	label := l.body[start]
	if first := label; first.Op != Label {
		label = &l.standIns.take(1)[0]
		*label = Stmt{Op: Label, typ: LabelType, order: first.order, text: first.text}
		label.Span = Span{first.Span.Start, first.Span.Start}
		l.number(label)
	}
	l.endBlock(start)
	l.blocks = append(l.blocks, Block{Label: label, Start: start})
}

func (l *bodyLinker) endBlock(end int) {
	if len(l.blocks) == 0 {
		return
	}
	l.blocks[len(l.blocks)-1].End = end
	if last := l.body[end-1]; l.isOpen && last.Op != Bad {
		l.report(last, last.Span, "the block ends here without a terminator, such as 'br' or 'ret'")
	}
}

func (l *bodyLinker) checkBrace() {
	switch f := l.f; {
	case f.Header.Op == Bad:
	case f.End == nil && f.last.Op != Bad:
		l.report(f.last, f.last.Span, "expected '}' after this, to close "+f.Name())
	case f.End != nil && len(l.body) == 0:
		l.report(f.End, f.End.Span, "a function body needs at least one block")
	}
}

func (l *bodyLinker) report(s *Stmt, at Span, message string) {
	l.problems = append(l.problems, Problem{Code: SyntaxError, Stmt: s, Span: at, Message: message})
}

func (l *bodyLinker) number(s *Stmt) {
	switch {
	case s.Name == "":
		l.giveNumber(s)
	case IsNumbered(s.Name):
		l.checkNumber(s)
	}
}

func (l *bodyLinker) giveNumber(s *Stmt) {
	isFree := len(l.implicit) == 0 || l.implicit[len(l.implicit)-1].number < l.next
	if isFree {
		l.implicit = append(l.implicit, implicitName{l.next, s})
	}
	l.next++
}

func (l *bodyLinker) checkNumber(s *Stmt) {
	number, _ := strconv.Atoi(s.Name[1:])
	if number < l.next {
		l.isMisnumbered = true
		if l.trusted {
			message := fmt.Sprintf("%s is out of order: the next free number here is %%%d", s.Name, l.next)
			l.outOfOrder = append(l.outOfOrder, Problem{Code: SyntaxError, Stmt: s, Span: s.NameSpan, Message: message})
		}
	}
	l.next = number + 1
	l.trusted = s.Op != Bad
}
