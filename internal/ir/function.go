package ir

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
)

// A Function is a definition with its body. It is immutable, and shared by versions in which it did not change.
type Function struct {
	// Header is the Define. It is Bad if it has a syntax error, and a stand-in if the body has no header at all.
	Header *Stmt
	Body   []*Stmt // labels and instructions
	End    *Stmt   // nil if the closing brace is missing
	Blocks []Block

	locals   scope
	implicit []implicitName // by rising number
	problems []Problem      // with its structure; not those of single statements
	garbled  bool           // a Bad statement may have been a terminator or a label
}

// A Block is the statements Body[Start:End].
type Block struct {
	Label      *Stmt // a stand-in, with no text of its own, if no label is written
	Start, End int
}

// An implicitName is the number that LLVM gives to a parameter, block or result without a name.
type implicitName struct {
	number int
	stmt   *Stmt
}

// Name returns the function's name, with its sigil.
func (f *Function) Name() string { return f.Header.Name }

// Lookup returns the parameter, instruction or label that defines a local name, or nil.
func (f *Function) Lookup(name string) *Stmt {
	if s := f.locals.lookup(name); s != nil || !IsNumbered(name) {
		return s
	}
	number, _ := strconv.Atoi(name[1:])
	if i, ok := sort.Find(len(f.implicit), func(i int) int { return number - f.implicit[i].number }); ok {
		return f.implicit[i].stmt
	}
	return nil
}

// HasDuplicates reports whether some local name is defined twice.
func (f *Function) HasDuplicates() bool { return len(f.locals.duplicates) > 0 }

// NameOf returns the name by which s is used, whether written or implied; "" if it has none.
func (f *Function) NameOf(s *Stmt) string {
	if s.Name != "" {
		return s.Name
	}
	first := sort.Search(len(f.implicit), func(i int) bool { return f.implicit[i].stmt.order >= s.order })
	for _, name := range f.implicit[first:] {
		if name.stmt == s {
			return "%" + strconv.Itoa(name.number)
		} else if name.stmt.order != s.order {
			break
		}
	}
	return ""
}

// BlockOf returns the index of the block that holds s, which may be its label.
func (f *Function) BlockOf(s *Stmt) int {
	return sort.Search(len(f.Blocks), func(i int) bool { return f.Blocks[i].Label.order > s.order }) - 1
}

// BlockNamed returns the index of the block that an operand names, or -1.
func (f *Function) BlockNamed(v *Value) int {
	if v.Kind == LocalName && v.Type == LabelType {
		if label := f.Lookup(v.Text); label != nil && label.Op == Label {
			return f.BlockOf(label)
		}
	}
	return -1
}

// Stmts returns the statements of a block.
func (f *Function) Stmts(block int) []*Stmt { return f.Body[f.Blocks[block].Start:f.Blocks[block].End] }

// Last returns the closing brace, or the statement after which it is missing.
func (f *Function) Last() *Stmt {
	switch {
	case f.End != nil:
		return f.End
	case len(f.Body) > 0:
		return f.Body[len(f.Body)-1]
	}
	return f.Header
}

func (f *Function) contains(s *Stmt) bool {
	return f.Header.order <= s.order && s.order <= f.Last().order
}

// link finds the blocks and the implicit names, as LLParser's PerFunctionState does.
func (f *Function) link(blockCountHint int) {
	f.Blocks = make([]Block, 0, blockCountHint+1)
	n := numbering{f: f, trusted: f.Header.Op == Define}
	for _, param := range f.Header.Params() {
		n.visit(param)
	}
	var standIns slab[Stmt]
	open := false // a block has begun and has not met its terminator
	for i, s := range f.Body {
		if s.Op == DebugRecord && !open {
			continue
		}
		if s.Op == Label || !open {
			label := s
			if s.Op != Label {
				label = &standIns.take(1)[0]
				*label = Stmt{Op: Label, typ: LabelType, order: s.order, text: s.text, Span: Span{s.Span.Start, s.Span.Start}}
				n.visit(label)
			}
			f.endBlock(i, open)
			f.Blocks = append(f.Blocks, Block{Label: label, Start: i})
		}
		open = !s.Intended().IsTerminator()
		if s.Op == Bad {
			f.garbled = f.garbled || s.Intended() == Bad
			n.trusted = false
		}
		if s.Name != "" || s.typ != Void && s.Op != Bad {
			n.visit(s)
		}
	}
	f.endBlock(len(f.Body), open && f.End != nil)
	f.checkEnds()
}

func (f *Function) endBlock(end int, open bool) {
	if len(f.Blocks) == 0 {
		return
	}
	f.Blocks[len(f.Blocks)-1].End = end
	if last := f.Body[end-1]; open && last.Op != Bad {
		f.report(last, "the block ends here without a terminator, such as 'br' or 'ret'")
	}
}

func (f *Function) checkEnds() {
	switch {
	case f.Header.Op == Bad:
	case f.End == nil && f.Last().Op != Bad:
		f.report(f.Last(), "expected '}' after this, to close "+f.Name())
	case f.End != nil && len(f.Body) == 0:
		f.report(f.End, "a function body needs at least one block")
	}
}

func (f *Function) report(s *Stmt, message string) {
	f.problems = append(f.problems, Problem{Code: SyntaxError, Stmt: s, Span: s.Span, Message: message})
}

// numbering tracks the next slot number. Written numbers may skip ahead, but not back.
type numbering struct {
	f       *Function
	next    int
	trusted bool // false after a Bad statement, which may or may not have taken a number
}

func (n *numbering) visit(s *Stmt) {
	if s.Name == "" {
		if list := n.f.implicit; len(list) == 0 || list[len(list)-1].number < n.next {
			n.f.implicit = append(list, implicitName{n.next, s})
		}
		n.next++
	} else if IsNumbered(s.Name) {
		number, _ := strconv.Atoi(s.Name[1:])
		if number < n.next && n.trusted && s.Op != Bad && n.f.locals.lookup(s.Name) == s {
			message := fmt.Sprintf("%s is out of order: the next free number here is %%%d", s.Name, n.next)
			n.f.problems = append(n.f.problems, Problem{Code: SyntaxError, Stmt: s, Span: s.NameSpan, Message: message})
		}
		n.next, n.trusted = number+1, s.Op != Bad
	}
}

// Locals returns the statements that define a value or a block.
func (f *Function) Locals() []*Stmt {
	return slices.DeleteFunc(slices.Concat(f.Header.Params(), f.Body), func(s *Stmt) bool { return s.typ == Void })
}
