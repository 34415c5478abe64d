package ir

import "slices"

// A Context is what a module knows of the file that it is a part of. The zero value suits a file of its own.
type Context struct {
	Kind Kind
	// Triple overrides the target triple, unless it is empty.
	Triple string
	// RunLines are the commands of a lit test that stand outside the module's text.
	RunLines []string
	// Base holds the names that a fragment may use without defining them. It may be nil.
	Base *Declarations
}

// A Kind says what to expect of a module's text.
type Kind uint8

const (
	Standalone Kind = iota // IR and nothing else
	Mixed                  // IR, with other text between its top-level statements
	Dump                   // like Mixed, and a fragment unless it has a source_filename or a target
	Piece                  // like Mixed, and always a fragment, since a test joins it to other text
	Foreign                // not IR: the whole text is one Trivia statement
)

func (c Context) equal(other Context) bool {
	sameSource := c.Kind == other.Kind && c.Base == other.Base
	return sameSource && c.Triple == other.Triple && slices.Equal(c.RunLines, other.RunLines)
}

// Context returns what the module was told about its surroundings.
func (m *Module) Context() Context { return m.context }

// In returns the module's text in another context, or m itself if the context is the same.
func (m *Module) In(context Context) *Module {
	switch {
	case context.equal(m.context):
		return m
	case context.Kind != m.context.Kind:
		return ParseIn(m.Slice(0, m.Len()), context)
	}
	next := &Module{context: context, text: m.text, names: m.names}
	next.link(m, Change{})
	next.checkLater()
	return next
}

// IsFragment reports whether the text is an excerpt from a module, such as a lone function.
// A name that a fragment lacks is unknown, not undefined.
// Code elsewhere may call its functions and write its globals.
func (m *Module) IsFragment() bool {
	switch count := m.census; {
	case m.context.Kind == Piece:
		return true
	case m.context.Kind == Dump:
		return count.directives == 0
	case m.IsLitTest() || count.topLevel != count.definitions:
		return false
	default: // nothing but functions, which are one, or else have lost their attribute groups
		return count.definitions == 1 || count.namesGroup
	}
}

// IsEmpty reports whether the module defines and declares nothing.
func (m *Module) IsEmpty() bool { return m.census.topLevel == 0 }

// A census counts a module's top-level statements.
type census struct {
	topLevel, directives, definitions int
	namesGroup                        bool // some definition has an attribute such as #0
	hasNamelessGlobal                 bool // LLVM gives some global a number that is not written
}

func (c *census) add(s *Stmt) {
	c.topLevel++
	switch s.Intended() {
	case Directive:
		c.directives++
	case GlobalVar:
		c.hasNamelessGlobal = c.hasNamelessGlobal || s.Op == GlobalVar && s.Name == ""
	case Define:
		c.definitions++
		c.namesGroup = c.namesGroup || slices.ContainsFunc(s.attrs(), Attr.isGroup)
	}
}

// isStray reports whether s is other text than IR, in a module where that is expected.
func (m *Module) isStray(s *Stmt) bool {
	switch {
	case m.context.Kind == Standalone:
		return false
	case s.Intended().isTopLevel():
		return s.isStandIn() || s.onlyResemblesIR()
	}
	f := m.FunctionOf(s)
	return f == nil || f.isHeadless()
}

// onlyResemblesIR reports whether a broken top-level statement starts as other output of a compiler may:
// `$eax = COPY %0` like a comdat, or `internal error` like a global without a name.
func (s *Stmt) onlyResemblesIR() bool {
	op := s.Intended()
	return s.Op == Bad && (op == ComdatDef || s.Name == "" && op != Define && op != Declare)
}
