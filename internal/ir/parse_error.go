package ir

import (
	"strconv"
	"strings"
)

// maxQuoted is how much of a token a message shows.
const maxQuoted = 40

func (p *parser) expected(what string) {
	switch {
	case p.failure != nil:
	case p.prevEnd > p.base && (p.kind == tokEOF || p.atBoundary()):
		// The statement is unfinished: what follows it is not to blame.
		end := int32(p.prevEnd - p.base)
		p.failAt(Span{end, end}, "expected "+what)
	default:
		p.fail("expected " + what + ", found " + p.describe())
	}
}

func (p *parser) fail(message string) { p.failAt(p.tokenSpan(), message) }

func (p *parser) failAt(at Span, message string) {
	if p.failure == nil {
		p.failure = &failure{message: message, at: at}
		p.resume = p.lexer
		p.kind, p.defines, p.startsLine = tokHalt, false, false
	}
}

func (p *parser) describe() string {
	text := p.text()
	switch {
	case p.kind == tokInvalid && strings.Contains(text[:min(2, len(text))], `"`):
		return "a string without its closing quote"
	case strings.HasPrefix(text, "/*"):
		return "a comment without its closing */"
	case text == "\x1b":
		return "a terminal colour code; save the output without colours"
	case strings.HasPrefix(text, "\u00A0"):
		return "a non-breaking space; replace it with a plain one"
	case len(text) > maxQuoted:
		text = text[:maxQuoted] + "..."
	}
	quoted := strconv.Quote(text)
	return "'" + strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`) + "'"
}

// recover turns the statement into a Bad one that runs to the next line on which a statement starts.
func (p *parser) recover(first int) {
	s, failure := p.stmt, p.failure
	failure.intended = s.Op
	*s = Stmt{Op: Bad, Name: s.Name, NameSpan: s.NameSpan, typ: Unknown, detail: &detail{failure: failure}}
	p.lexer = p.resume
	p.failure = nil
	for p.kind != tokEOF && (p.start == first || !p.atBoundary()) {
		p.next()
	}
	s.Span = p.spanFrom(first)
	if failure.at.End > s.Span.End { // the token at fault starts the next statement
		failure.at = Span{s.Span.End, s.Span.End}
	}
}

func (p *parser) atBoundary() bool { return p.startsLine && p.startsStatement() }

func (p *parser) startsStatement() bool {
	switch p.kind {
	case tokLabel, tokRecord, '}':
		return true
	case tokWord:
		switch word := p.text(); word {
		case "define", "declare", "attributes", "source_filename", "module", "uselistorder", "uselistorder_bb":
			return true
		case "target":
			return p.at(p.end) != '('
		default:
			return opOf(word) != Bad
		}
	}
	return p.defines
}
