// Package ir reads LLVM assembly, from LLVM 3.7 to trunk. It knows nothing of DirectX.
//
// A [Module] is an immutable version of a file. The parser is tolerant: a broken statement becomes
// one [Bad] statement with one [Problem], and the rest is unaffected. [Module.Edit] derives the next
// version, and shares with it all that the edit did not touch.
package ir

import (
	"iter"
	"slices"
	"sort"
	"sync"

	"dxil-lsp/internal/parallel"
)

// MaxSize is the largest source, in bytes, that callers may hand to [Parse] or grow by [Module.Edit].
const MaxSize = 256 << 20

// A Module is one version of a file.
type Module struct {
	Functions []*Function
	// TypedPointers is set if the module writes i8* and not ptr, as LLVM did before release 15.
	TypedPointers bool

	context Context
	script  script
	text    text
	names   scope
	bodies  []*Function      // Functions, and runs of stray text that read as instructions
	misuses func() []Problem // see [checker]
	outline
}

// orderGap is the least distance between the orders of freshly parsed statements.
const orderGap = 1 << 34

// Parse reads a module. It never fails; see [Module.Problems].
func Parse(src string) *Module { return ParseIn(src, Context{}) }

// ParseIn reads a module that is a part of a file, or whose triple is overridden.
func ParseIn(src string, context Context) *Module {
	m := &Module{context: context}
	if context.Kind == Foreign {
		m.text = textOf(chunksOf([]*Stmt{{Op: Trivia, typ: Void, text: src}}))
	} else {
		m.text = parseAll(src, parallel.SharesOf(len(src)))
	}
	m.names = newScope(slices.Collect(m.TopLevel()))
	m.link(&Module{}, Change{})
	m.checkLater()
	return m
}

// checkLater has the whole module checked when its problems are first asked for.
func (m *Module) checkLater() { m.misuses = sync.OnceValue(m.checkAll) }

// place gives a new statement its order.
func (s *Stmt) place(order uint64) {
	s.order = order
	for _, param := range s.Params() {
		param.order, param.text = order, s.text
	}
}

// Lookup returns the statement that defines a global, type, comdat, attribute group or metadata node, or nil.
// In a fragment it may be borrowed; see [Stmt.IsBorrowed].
func (m *Module) Lookup(name string) *Stmt {
	if s := m.names.lookup(name); s != nil {
		return s
	}
	return m.context.Base.lookup(name)
}

// FunctionOf returns the function that s is a part of, from header to closing brace, or nil.
func (m *Module) FunctionOf(s *Stmt) *Function {
	if i := m.bodyIndex(s); i >= 0 {
		return m.bodies[i]
	}
	return nil
}

func (m *Module) bodyIndex(s *Stmt) int {
	i := sort.Search(len(m.bodies), func(i int) bool { return m.bodies[i].Header.order > s.order }) - 1
	if i < 0 || !m.bodies[i].contains(s) {
		return -1
	}
	return i
}

// Function returns the function of a name, or nil if it has no body.
func (m *Module) Function(name string) *Function {
	if s := m.Lookup(name); s != nil && s.Intended() == Define {
		return m.FunctionOf(s)
	}
	return nil
}

// TopLevel yields the statements outside function bodies, headers included.
func (m *Module) TopLevel() iter.Seq[*Stmt] {
	return func(yield func(*Stmt) bool) {
		for _, s := range m.text.landmarks() {
			if s.Intended().isTopLevel() && !yield(s) {
				return
			}
		}
	}
}

// LeadingComments returns the comments before the first statement.
func (m *Module) LeadingComments() string { return m.text.chunks[0].stmts[0].text }

func (m *Module) directive(name string) string {
	if s := m.Lookup(name); s != nil && s.Op == Directive {
		return s.Args[0].StringText()
	}
	return ""
}

// Attribute returns the value of a function's attribute, written on it or in one of its groups.
func (m *Module) Attribute(s *Stmt, key string) (string, bool) {
	if s == nil {
		return "", false
	}
	// Passes renumber the groups, so a fragment's #0 need not be its base's. The function's name is a safer guide.
	if earlier := m.context.Base.lookup(s.Name); s.Op == Define && earlier != nil && earlier.Op == Declare {
		s = earlier
	}
	for _, attr := range s.attrs() {
		if attr.Key == key {
			return attr.Value, true
		}
		if s.Op != AttrGroup && attr.isGroup() {
			if value, ok := m.Attribute(m.Lookup(attr.Key), key); ok {
				return value, true
			}
		}
	}
	return "", false
}

// Node returns the operands of the metadata tuple of a name, such as "!llvm.ident" or "!3".
func (m *Module) Node(name string) []Value {
	if s := m.Lookup(name); s != nil && s.Op == Metadata {
		return s.Args[0].Elems()
	}
	return nil
}

// Tuple returns the operands of the metadata tuple that v is or names.
func (m *Module) Tuple(v *Value) []Value {
	if v.Kind == MetadataName {
		return m.Node(v.Text)
	}
	return v.Elems()
}
