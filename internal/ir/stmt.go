package ir

import (
	"cmp"
	"strings"
)

// A Span is a range of bytes, counted from the start of its statement's text.
type Span struct{ Start, End int32 }

// Contains reports whether a cursor at offset touches the span.
func (s Span) Contains(offset int) bool { return int(s.Start) <= offset && offset <= int(s.End) }

// A Stmt is an instruction, a label, or one top-level entity. It is immutable and
// refers to others only by name, so versions of a module share the statements that an edit left alone.
type Stmt struct {
	Op      Op
	Variant Variant
	Flags   Flags
	Align   uint32
	Name    string // what it defines, or ""
	Elem    *Type  // see [Op]
	Args    []Value

	Span     Span // without the comments and blank lines around it
	NameSpan Span

	typ    *Type // nil if it depends on the body of a named type
	detail *detail
	text   string // from the start of its line to the start of the next statement's
	order  uint64 // rises through the module, with gaps for later insertions
}

// detail holds what most instructions do without.
type detail struct {
	refs    []Ref    // the names that the statement uses, other than those that are its Args
	failure *failure // of a Bad statement
	header  *header  // of a global, a function or an attribute group
}

// A failure is a syntax error.
type failure struct {
	intended Op // as far as the statement was typed
	message  string
	at       Span
}

type header struct {
	attrs  []Attr
	params []*Stmt
}

// An Attr is a function attribute: nounwind, "hlsl.shader"="compute", or the name of a group.
type Attr struct{ Key, Value string }

func (a Attr) isGroup() bool { return strings.HasPrefix(a.Key, "#") }

// Compare orders two statements of one module as they stand in the source.
func Compare(a, b *Stmt) int { return cmp.Compare(a.order, b.order) }

// Source returns the text of a span of s.
func (s *Stmt) Source(span Span) string { return s.text[span.Start:span.End] }

// Trailer returns the comments and blank lines between s and the next statement.
func (s *Stmt) Trailer() string { return s.text[s.Span.End:] }

// Params returns the parameters of a Define or Declare.
func (s *Stmt) Params() []*Stmt {
	if s.detail == nil || s.detail.header == nil {
		return nil
	}
	return s.detail.header.params
}

func (s *Stmt) attrs() []Attr {
	if s.detail == nil || s.detail.header == nil {
		return nil
	}
	return s.detail.header.attrs
}

func (s *Stmt) refs() []Ref {
	if s.detail == nil {
		return nil
	}
	return s.detail.refs
}

// isStandIn reports whether s is the header made up for instructions that have none.
func (s *Stmt) isStandIn() bool { return s.Op == Bad && s.detail.failure.message == headlessMessage }

// Callee returns the name of the function that s calls directly, or "".
func (s *Stmt) Callee() string {
	if s.Op.IsCall() && s.Args[0].Kind == GlobalName {
		return s.Args[0].Text
	}
	return ""
}

// CallArgs returns the arguments of a call.
func (s *Stmt) CallArgs() []Value {
	args := s.Args[1:]
	for len(args) > 0 && args[len(args)-1].Type == LabelType {
		args = args[:len(args)-1]
	}
	return args
}

// Pointer returns the address operand of a memory access or a getelementptr.
func (s *Stmt) Pointer() *Value {
	if s.Op == Store {
		return &s.Args[1]
	}
	return &s.Args[0]
}

// Intended returns s.Op or, for a Bad statement, what it was on the way to becoming.
func (s *Stmt) Intended() Op {
	if s.Op == Bad {
		return s.detail.failure.intended
	}
	return s.Op
}

// IsLocal reports whether s belongs inside a function.
func (s *Stmt) IsLocal() bool {
	op := s.Intended()
	return !op.isTopLevel() && op != Trivia && op != End
}

// OpenCallAt returns the function whose argument list is open at an offset, the argument that the offset is in, and
// the first argument if that is an integer (else -1). It reads tokens, so it works on a call that is half typed.
func (s *Stmt) OpenCallAt(offset int) (callee string, argument int, first int64) {
	l := lexer{src: s.text[:min(offset, len(s.text))]}
	depth := 0
	global := "" // the previous token, if it names one
	for l.scan(); l.kind != tokEOF; l.scan() {
		switch {
		case depth == 0 && l.kind == '(' && global != "":
			callee, argument, first = global, 0, -1
			depth = 1
		case depth == 0:
		case strings.IndexByte("([{<", byte(l.kind)) >= 0:
			depth++
		case strings.IndexByte(")]}>", byte(l.kind)) >= 0:
			depth--
		case l.kind == ',' && depth == 1:
			argument++
		case l.kind == tokInt && depth == 1 && argument == 0:
			first = low64(l.text(), 10)
		}
		global = ""
		if l.kind == tokGlobal {
			global = canonicalName(l.text())
		}
	}
	if depth == 0 {
		callee = ""
	}
	return callee, argument, first
}
