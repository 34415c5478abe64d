package ir

import (
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/internal/parallel"
)

func (m *Module) checkAll() []Problem {
	chunks := m.text.chunks
	shares := sharesOf(m.Len())
	found := make([][]Problem, shares)
	parallel.Do(shares, func(share int) {
		c := checker{m: m}
		for _, chunk := range chunks[len(chunks)*share/shares : len(chunks)*(share+1)/shares] {
			c.checkRun(chunk.stmts)
		}
		found[share] = c.found
	})
	return slices.Concat(found...)
}

// A checker finds misuses: undefined names, type mismatches and breaches of SSA form. It errs towards silence.
type checker struct {
	m     *Module
	found []Problem

	s        *Stmt
	f        *Function  // that s is inside, or nil
	block    int        // of an instruction
	previous []*Stmt    // some statements of f just before s
	entries  []incoming // kept from one phi to the next, for its capacity
}

// nearby is how many statements back a search for an operand's definition is cheaper than a look-up in a huge function.
const nearby = 16

// checkRun checks statements that follow one another in the text.
func (c *checker) checkRun(stmts []*Stmt) {
	first := 0 // of the statements that are in c.f
	for i, s := range stmts {
		switch {
		case s.Op.isTopLevel():
			c.f = nil
		case c.f == nil || !c.f.contains(s):
			c.f = c.m.FunctionOf(s)
			first = i
		}
		if c.f != nil || s.Op.isTopLevel() {
			c.s = s
			c.previous = stmts[max(i-nearby, first):i]
			c.statement()
		}
	}
}

func (c *checker) statement() {
	if c.s.Op.IsInstruction() {
		c.enterBlock()
		c.instruction()
	}
	for _, ref := range c.s.refs() {
		if ref.Form != BlockAddress {
			c.resolve(ref)
		}
	}
	for i := range c.s.Args {
		c.operand(&c.s.Args[i])
	}
}

func (c *checker) local(name string) *Stmt {
	last := len(name) - 1 // where the names of neighbours mostly differ
	for i := len(c.previous) - 1; i >= 0 && !c.f.HasDuplicates(); i-- {
		if s := c.previous[i]; len(s.Name) == len(name) && s.Name[last] == name[last] && s.Name == name {
			return s
		}
	}
	return c.f.Lookup(name)
}

// resolve returns the definition of a name, and reports if there is none.
func (c *checker) resolve(ref Ref) *Stmt {
	var definition *Stmt
	where := ""
	switch {
	case ref.Local && c.f != nil:
		definition = c.local(ref.Name)
		where = " in this function"
	case ref.Local:
	case ref.Name[0] == '#' || strings.HasPrefix(ref.Name, "@llvm."):
		return nil // LLVM ignores a missing group, and declares intrinsics itself
	default:
		definition = c.m.Lookup(ref.Name)
	}
	if definition == nil {
		c.found = append(c.found, Problem{
			Code: UndefinedName, Stmt: c.s, Span: ref.Span, Message: ref.Name + " is not defined" + where,
			undefined: ref,
		})
	}
	return definition
}

func (c *checker) mismatch(v *Value, format string, args ...any) {
	span := Span{v.TypeStart, v.Span.End}
	c.found = append(c.found, Problem{Code: TypeMismatch, Stmt: c.s, Span: span, Message: fmt.Sprintf(format, args...)})
}

func (c *checker) operand(v *Value) {
	if v.Kind == GlobalName {
		c.resolve(v.ref())
	}
	if v.Kind != LocalName {
		c.constant(v)
		return
	}
	definition := c.resolve(v.ref())
	switch {
	case definition == nil:
	case definition.typ != v.Type && !c.m.Compatible(c.m.TypeOf(definition), v.Type):
		c.mismatch(v, "%s has type %s, but is used as %s", v.Text, c.m.TypeOf(definition), v.Type)
	case c.s.Op != Phi:
		c.dominance(v, definition)
	}
}
