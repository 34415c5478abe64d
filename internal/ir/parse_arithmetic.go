package ir

import "strings"

// A head is the text of a binary instruction up to the sigil of its first operand, with what it says:
//
//	fmul fast <4 x float> %
//
// Most lines of a shader start with one of a few, and comparing text is much faster than reading tokens.
type head struct {
	spelling string
	op       Op
	flags    Flags
	typ      *Type
	typeSpan Span // within the spelling
}

// headFor returns the place of the last head that started like the current word.
func (p *parser) headFor() *head { return &p.heads[int(bucketOf(p.text()))%len(p.heads)] }

// gotRecentBinary parses a binary instruction, without its suffixes, if its head has come before.
func (p *parser) gotRecentBinary() bool {
	h, start := p.headFor(), p.start
	if h.typ == nil || !strings.HasPrefix(p.src[start:], h.spelling) {
		return false
	}
	p.stmt.Op, p.stmt.Flags = h.op, h.flags
	p.end = start + int(h.typeSpan.End)
	p.next()
	p.binaryOperands(h.typ, start+int(h.typeSpan.Start))
	return true
}

// Binary = opcode { flag } Type Value "," Value .
// The opcode has been read, and began at start.
func (p *parser) binary(start int, slot *head) {
	s := p.stmt
	p.keywordsBeforeType(s)
	typeStart := p.start
	t := p.typ()
	saysAll := p.kind == tokLocal && len(p.refs) == 0 && !p.typedPointers && p.onType == nil
	if saysAll && countLineBreaks(p.src[start:p.start]) == 0 {
		typeSpan := Span{int32(typeStart - start), int32(p.prevEnd - start)}
		*slot = head{p.src[start : p.start+len("%")], s.Op, s.Flags, t, typeSpan}
	}
	p.binaryOperands(t, typeStart)
}

func (p *parser) binaryOperands(t *Type, typeStart int) {
	p.stmt.typ = t
	p.pushValue(t).TypeStart = int32(typeStart - p.base)
	p.want(',')
	p.pushValue(t)
}
