package ir

import (
	"slices"
	"sort"
	"strconv"
)

// A Function is a definition with its body. It is immutable, and shared by versions in which it did not change.
type Function struct {
	// Header is the Define. It is Bad if it has a syntax error, and a stand-in if the body has no header at all.
	Header *Stmt
	End    *Stmt // nil if the closing brace is missing

	last   *Stmt
	locals scope
	// shape is worked out on first use after an edit that kept the structure, so that typing never walks a huge body.
	shape func() bodyShape
	structure
}

// A bodyShape is a function's statements, divided into blocks.
type bodyShape struct {
	body   []*Stmt
	blocks []Block
}

// structure is what linking finds out about a body, other than positions in it.
type structure struct {
	flow          *flow
	implicit      []implicitName // by rising number
	problems      []Problem      // with its structure; not those of single statements
	outOfOrder    []Problem      // written numbers that are too low, repeated ones among them
	isMisnumbered bool           // some written number is too low, though a syntax error may excuse it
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

func sameImplicitNames(a, b *Function) bool {
	return a.flow == b.flow || slices.EqualFunc(a.implicit, b.implicit, func(x, y implicitName) bool {
		return x.number == y.number && (x.stmt == y.stmt || x.stmt.Op == Label && y.stmt.Op == Label)
	})
}

// Body returns the labels and instructions.
func (f *Function) Body() []*Stmt { return f.shape().body }

// Blocks returns the basic blocks in source order.
func (f *Function) Blocks() []Block { return f.shape().blocks }

// Name returns the function's name, with its sigil.
func (f *Function) Name() string { return f.Header.Name }

// Lookup returns the parameter, instruction or label that defines a local name, or nil.
func (f *Function) Lookup(name string) *Stmt {
	if s := f.locals.lookup(name); s != nil || !IsNumbered(name) {
		return s
	}
	number, _ := strconv.Atoi(name[1:])
	i, found := sort.Find(len(f.implicit), func(i int) int { return number - f.implicit[i].number })
	if !found {
		return nil
	}
	return f.implicit[i].stmt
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
		if name.stmt.order != s.order {
			break
		}
		// Each linking makes its own stand-ins for labels.
		if name.stmt == s || name.stmt.Op == Label && s.Op == Label {
			return "%" + strconv.Itoa(name.number)
		}
	}
	return ""
}

// Stmts returns the statements of a block.
func (f *Function) Stmts(block int) []*Stmt {
	shape := f.shape()
	return shape.body[shape.blocks[block].Start:shape.blocks[block].End]
}

// Last returns the closing brace, or the statement after which it is missing.
func (f *Function) Last() *Stmt { return f.last }

func (f *Function) isHeadless() bool { return f.Header.isStandIn() }

func (f *Function) contains(s *Stmt) bool {
	return s != nil && f.Header.order <= s.order && s.order <= f.Last().order
}

// Locals returns the statements that define a value or a block.
func (f *Function) Locals() []*Stmt {
	all := slices.Concat(f.Header.Params(), f.Body())
	return slices.DeleteFunc(all, func(s *Stmt) bool { return s.typ == Void })
}
