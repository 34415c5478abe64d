package ir

import (
	"fmt"
	"runtime"
	"strings"

	"dxil-lsp/internal/parallel"
)

func (m *Module) checkAll() []Problem {
	return parallel.Collect(m.text.chunks, parallel.SharesOf(m.Len()), func(chunks []*chunk) []Problem {
		runtime.Gosched() // this runs beside the analysis, which cannot use all cores and so should come first
		c := checker{m: m}
		for _, chunk := range chunks {
			c.checkRun(chunk.stmts)
		}
		return c.found
	})
}

// A checker finds misuses: undefined names, type mismatches and breaches of SSA form. It errs towards silence.
type checker struct {
	m     *Module
	found []Problem

	s       *Stmt
	f       *Function // that s is inside, or nil
	block   int       // of an instruction
	recent  recentLocals
	entries []incoming // kept from one phi to the next, for its capacity
}

// checkRun checks statements that follow one another in the text.
func (c *checker) checkRun(stmts []*Stmt) {
	for _, s := range stmts {
		switch {
		case s.Op.isTopLevel():
			c.f = nil
		case c.f == nil || !c.f.contains(s):
			c.f = c.m.FunctionOf(s)
			c.recent = recentLocals{}
		}
		if c.f != nil || s.Op.isTopLevel() {
			c.s = s
			c.statement()
		}
		if c.f != nil && s.Name != "" && !c.f.HasDuplicates() {
			*c.recent.slotFor(s.Name) = s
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
			c.requireDefined(ref)
		}
	}
	for i := range c.s.Args {
		c.operand(&c.s.Args[i])
	}
}

// recentLocals is a cache of definitions. Most operands are defined just before their use, and a look-up
// in a huge function costs a miss in the processor's cache.
type recentLocals [64]*Stmt

// slotFor goes by the end of a name, which is where neighbours mostly differ.
func (r *recentLocals) slotFor(name string) **Stmt {
	last, beforeLast := int(name[len(name)-1]), int(name[max(len(name)-2, 0)])
	return &r[(last+10*beforeLast)%len(r)]
}

func (c *checker) local(name string) *Stmt {
	if c.f == nil {
		return nil
	}
	if recent := *c.recent.slotFor(name); recent != nil && recent.Name == name {
		return recent
	}
	return c.f.Lookup(name)
}

// requireDefined reports a name that has no definition.
func (c *checker) requireDefined(ref Ref) {
	switch {
	case ref.Local:
		if c.local(ref.Name) == nil {
			c.undefined(ref)
		}
	case ref.Name[0] == '#' || strings.HasPrefix(ref.Name, "@llvm."):
		// LLVM ignores a missing group, and declares intrinsics itself.
	case c.m.Lookup(ref.Name) == nil:
		c.undefined(ref)
	}
}

func (c *checker) undefined(ref Ref) {
	message := ref.Name + " is not defined"
	if ref.Local && c.f != nil {
		message += " in this function"
	}
	c.found = append(c.found, Problem{Code: UndefinedName, Stmt: c.s, Span: ref.Span, Message: message, undefined: ref})
}

func (c *checker) mismatch(v *Value, format string, args ...any) {
	span := Span{v.TypeStart, v.Span.End}
	c.found = append(c.found, Problem{Code: TypeMismatch, Stmt: c.s, Span: span, Message: fmt.Sprintf(format, args...)})
}

func (c *checker) operand(v *Value) {
	if v.Kind == GlobalName {
		c.requireDefined(v.ref())
	}
	if v.Kind != LocalName {
		c.constant(v)
		return
	}
	definition := c.local(v.Text)
	switch {
	case definition == nil:
		c.undefined(v.ref())
	case definition.typ != v.Type && !c.m.Compatible(c.m.TypeOf(definition), v.Type):
		c.mismatch(v, "%s has type %s, but is used as %s", v.Text, c.m.TypeOf(definition), v.Type)
	case c.s.Op != Phi:
		c.dominance(v, definition)
	}
}
