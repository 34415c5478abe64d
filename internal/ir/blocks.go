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

	next    int  // the next slot number. Written numbers may skip ahead, but not back
	trusted bool // false after a Bad statement, which may or may not have taken a number
}

func linkBody(f *Function, body []*Stmt, blockCountHint int) (bodyShape, structure) {
	l := bodyLinker{f: f, bodyShape: bodyShape{body, make([]Block, 0, blockCountHint+1)}, trusted: f.Header.Op == Define}
	for _, param := range f.Header.Params() {
		l.number(param)
	}
	var standIns slab[Stmt]
	open := false // a block has begun and has not met its terminator
	for i, s := range body {
		if s.Op == DebugRecord && !open {
			continue
		}
		if s.Op == Label || !open {
			label := s
			if s.Op != Label {
				label = &standIns.take(1)[0]
				*label = Stmt{Op: Label, typ: LabelType, order: s.order, text: s.text, Span: Span{s.Span.Start, s.Span.Start}}
				l.number(label)
			}
			l.endBlock(i, open)
			l.blocks = append(l.blocks, Block{Label: label, Start: i})
		}
		open = !s.Intended().IsTerminator()
		if s.Op == Bad {
			l.garbled, l.trusted = l.garbled || s.Intended() == Bad, false
		}
		if s.Name != "" || s.typ != Void && s.Op != Bad {
			l.number(s)
		}
	}
	l.endBlock(len(body), open && f.End != nil)
	l.checkEnds()
	l.flow = &flow{blocks: make([]blockEnds, len(l.blocks))}
	for i, block := range l.blocks {
		l.flow.blocks[i] = blockEnds{block.Label, body[block.End-1]}
	}
	return l.bodyShape, l.structure
}

func (l *bodyLinker) endBlock(end int, open bool) {
	if len(l.blocks) == 0 {
		return
	}
	l.blocks[len(l.blocks)-1].End = end
	if last := l.body[end-1]; open && last.Op != Bad {
		l.report(last, last.Span, "the block ends here without a terminator, such as 'br' or 'ret'")
	}
}

func (l *bodyLinker) checkEnds() {
	switch f := l.f; {
	case f.Header.Op == Bad:
		if len(l.body) > 0 && f.Header.order == l.body[0].order {
			l.isHeadless = true
		}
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
	if s.Name == "" {
		if len(l.implicit) == 0 || l.implicit[len(l.implicit)-1].number < l.next {
			l.implicit = append(l.implicit, implicitName{l.next, s})
		}
		l.next++
	} else if IsNumbered(s.Name) {
		number, _ := strconv.Atoi(s.Name[1:])
		if number < l.next && l.trusted && s.Op != Bad && l.f.locals.lookup(s.Name) == s {
			l.report(s, s.NameSpan, fmt.Sprintf("%s is out of order: the next free number here is %%%d", s.Name, l.next))
		}
		l.next, l.trusted = number+1, s.Op != Bad
	}
}
