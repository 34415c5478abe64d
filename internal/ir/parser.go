package ir

import "fmt"

// MaxNesting is how deeply types, constants and metadata may nest.
const MaxNesting = 256

// A parser reads one statement at a time, and carries nothing from one to the next but caches.
// That is what lets an edit re-parse only the statements around it.
//
// After the first error in a statement every token reads as tokHalt, so that
// productions unwind by themselves; resume holds the place to recover from.
type parser struct {
	lexer
	stmt    *Stmt
	base    int // where the statement's text starts
	prevEnd int // where the last consumed token ends
	depth   int
	failure *failure
	resume  lexer

	args          []Value // the operand lists being built, innermost last
	refs          []Ref
	typedPointers bool

	types     map[string]*Type // by their spelling in the source
	recent    [6]recentType
	heads     [32]head
	typeStack []*Type
	onType    func(*Type, Span) // observes each type, if not nil

	stmts   slab[Stmt]
	values  slab[Value]
	names   slab[Ref]
	details slab[detail]
}

func newParser(src string, start int) *parser {
	p := &parser{lexer: lexer{src: src, end: start}, base: start, types: map[string]*Type{}}
	p.scan()
	return p
}

// newPhraseParser returns a parser for a piece of a statement that has been read before.
func newPhraseParser(text string, start int) *parser {
	p := newParser(text, start)
	p.base = 0
	p.stmt = new(Stmt)
	return p
}

// done reports whether all the text belongs to statements.
func (p *parser) done() bool { return p.base == len(p.src) }

// leadingTrivia returns the statement that holds whatever precedes the first token. It may be empty.
func (p *parser) leadingTrivia() *Stmt {
	return p.finish(&Stmt{Op: Trivia, typ: Void})
}

func (p *parser) statement() *Stmt {
	s := p.startStatement()
	first := p.start
	p.statementBody()
	if p.failure == nil && p.kind != tokEOF && !p.startsLine && !p.startsStatement() {
		p.fail("unexpected " + p.describe())
	}
	if p.failure != nil {
		p.recover(first)
		return p.finish(s)
	}
	s.Span = p.spanFrom(first)
	s.Args = p.values.clone(p.args)
	if len(p.refs) > 0 {
		p.detail().refs = p.names.clone(p.refs)
	}
	if p.typedPointers && s.Op.isTopLevel() {
		s.Flags |= typedPointers
	}
	return p.finish(s)
}

func (p *parser) startStatement() *Stmt {
	p.stmt = &p.stmts.take(1)[0]
	p.stmt.typ = Void
	p.typedPointers = false
	p.args = p.args[:0]
	p.refs = p.refs[:0]
	p.typeStack = p.typeStack[:0]
	return p.stmt
}

// finish gives s all the text up to the line on which the next statement starts.
func (p *parser) finish(s *Stmt) *Stmt {
	end := p.start
	if p.kind != tokEOF && p.startsLine {
		end = p.lineStart
	} else if p.kind != tokEOF && s.Op == Trivia {
		end = p.base
	}
	s.text = p.src[p.base:end]
	p.base = end
	return s
}

func (p *parser) next() {
	if p.failure == nil {
		p.prevEnd = p.end
		p.scan()
	}
}

func (p *parser) got(kind tokenKind) bool {
	if p.kind != kind {
		return false
	}
	p.next()
	return true
}

func (p *parser) isWord(word string) bool { return p.kind == tokWord && p.text() == word }

func (p *parser) gotWord(word string) bool { return p.isWord(word) && p.got(tokWord) }

func (p *parser) want(punctuation tokenKind) {
	if !p.got(punctuation) {
		p.expected(fmt.Sprintf("'%c'", punctuation))
	}
}

func (p *parser) wantWord(word string) {
	if !p.gotWord(word) {
		p.expected("'" + word + "'")
	}
}

func (p *parser) wantInt() int64 {
	if p.kind != tokInt {
		p.expected("an integer")
		return 0
	}
	n := low64(p.text(), 10)
	p.next()
	return n
}

func (p *parser) wantString() string {
	if p.kind != tokString {
		p.expected("a string")
		return ""
	}
	text := Unquote(p.text())
	p.next()
	return text
}

// list parses items separated by commas, and the closing bracket.
func (p *parser) list(closer tokenKind, item func()) {
	if p.got(closer) {
		return
	}
	item()
	for p.got(',') {
		item()
	}
	if !p.got(closer) {
		p.expected(fmt.Sprintf("',' or '%c'", closer))
	}
}

// skipParenthesized passes over text whose grammar does not matter here, noting the names in it.
func (p *parser) skipParenthesized() {
	p.want('(')
	for open := 1; open > 0; p.next() {
		switch {
		case !p.hasToken() || p.defines || p.kind != tokLabel && p.atBoundary():
			p.expected("')'")
			return
		case p.kind == '(':
			open++
		case p.kind == ')':
			open--
		case p.kind == tokGlobal || p.kind == tokComdat:
			p.noteRef()
		}
	}
}

func (p *parser) tokenSpan() Span { return Span{int32(p.start - p.base), int32(p.end - p.base)} }

func (p *parser) spanFrom(start int) Span {
	return Span{int32(start - p.base), int32(max(start, p.prevEnd) - p.base)}
}

func (p *parser) noteRef() {
	p.refs = append(p.refs, Ref{Name: canonicalName(p.text()), Span: p.tokenSpan()})
}

// wantRef consumes a mention of a name.
func (p *parser) wantRef(kind tokenKind, what string) {
	if p.kind != kind || p.defines {
		p.expected(what)
		return
	}
	p.noteRef()
	p.next()
}

func (p *parser) textFrom(start int) string { return p.src[start:max(start, p.prevEnd)] }

// defineName consumes the token that names s.
func (p *parser) defineName(s *Stmt) {
	s.Name, s.NameSpan = canonicalName(p.text()), p.tokenSpan()
	p.next()
}

func (p *parser) detail() *detail {
	if p.stmt.detail == nil {
		p.stmt.detail = &p.details.take(1)[0]
	}
	return p.stmt.detail
}

func (p *parser) header() *header {
	detail := p.detail()
	if detail.header == nil {
		detail.header = new(header)
	}
	return detail.header
}

// nest guards a recursive production; the caller decrements p.depth.
func (p *parser) nest() {
	p.depth++
	if p.depth > MaxNesting {
		p.fail(fmt.Sprintf("nested more than %d levels deep, which is the limit", MaxNesting))
	}
}
