package ir

import (
	"fmt"
	"slices"
	"strings"
)

func (m *Module) checkAll() []Problem {
	chunks := m.text.chunks
	shares := sharesOf(m.Len())
	found := make([][]Problem, shares)
	inParallel(shares, func(share int) {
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

func (c *checker) resolve(ref Ref) (definition *Stmt) {
	what := ""
	switch {
	case ref.Local && c.f != nil:
		definition, what = c.local(ref.Name), " in this function"
	case ref.Local:
	case ref.Name[0] == '#' || strings.HasPrefix(ref.Name, "@llvm."):
		return nil // LLVM ignores a missing group, and declares intrinsics itself
	default:
		definition = c.m.Lookup(ref.Name)
	}
	if definition == nil {
		c.found = append(c.found, Problem{
			Code: UndefinedName, Stmt: c.s, Span: ref.Span, Message: ref.Name + " is not defined" + what, undefined: ref,
		})
	}
	return definition
}

func (c *checker) mismatch(v *Value, format string, args ...any) {
	c.found = append(c.found, Problem{Code: TypeMismatch, Stmt: c.s, Span: Span{v.TypeStart, v.Span.End}, Message: fmt.Sprintf(format, args...)})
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

func (c *checker) constant(v *Value) {
	t, fits := c.m.Underlying(v.Type), true
	switch v.Kind {
	case IntLiteral:
		fits = t.Kind == KindInt || t.Kind == KindOther && t.Bits > 0
	case FloatLiteral:
		fits = t.Kind == KindFloat
	case GlobalName:
		fits = t.Kind == KindPointer
	case Zero:
		fits = v.Text != "null" || t.Kind == KindPointer || t.Kind == KindTarget
	case String:
		if t != MetadataType && t.Kind == KindArray && t.Len != int64(len(v.StringText())) {
			c.mismatch(v, "the string has %d bytes, but its type is %s", len(v.StringText()), t)
		}
	case Aggregate:
		c.aggregate(v, t)
	}
	if !fits && t != Unknown {
		c.mismatch(v, "%s is not a value of type %s", v.Text, v.Type)
	}
}

func (c *checker) aggregate(v *Value, t *Type) {
	elems, typed := v.Elems(), t != MetadataType && t != Unknown
	if want := t.Len + int64(len(t.Fields)); typed && want != int64(len(elems)) {
		c.mismatch(v, "%s needs %d elements, but %d are given", v.Type, want, len(elems))
		return
	}
	for i := range elems {
		if c.constant(&elems[i]); typed {
			c.require(&elems[i], c.m.Member(t, int64(i)), "this element")
		}
	}
}

func (c *checker) require(v *Value, want *Type, role string) {
	if !c.m.Compatible(v.Type, want) {
		c.mismatch(v, "%s must have type %s, not %s", role, want, v.Type)
	}
}

func (c *checker) requireKind(v *Value, kind TypeKind, description string) {
	if t := v.Type.Scalar(); t.Kind != kind && t.Kind != KindNamed {
		c.mismatch(v, "%s needs %s here, not %s", c.s.Op, description, v.Type)
	}
}

func (c *checker) instruction() {
	s, args := c.s, c.s.Args
	switch op := s.Op; {
	case op.takesFloats():
		c.requireKind(&args[0], KindFloat, "a floating-point type")
	case op.takesInts():
		c.requireKind(&args[0], KindInt, "an integer type")
	case op == Load || op == GetElementPtr || op == AtomicRMW || op == CmpXchg:
		c.requireKind(&args[0], KindPointer, "a pointer")
	case op == Store:
		c.requireKind(&args[1], KindPointer, "a pointer")
	case op == Br && len(args) == 3:
		c.require(&args[0], I1, "the condition")
	case op == Select:
		c.require(&args[0], args[0].Type.WithScalar(I1), "the condition")
		c.require(&args[2], args[1].Type, "the second choice")
	case op == InsertElement:
		c.require(&args[1], c.m.Member(args[0].Type, 0), "the element")
	case op == InsertValue:
		c.require(&args[1], c.m.memberAt(args[0].Type, args[2:]), "the member")
	case op == ExtractValue:
		if c.m.Underlying(args[0].Type) != Unknown && c.m.Member(args[0].Type, low64(args[1].Text, 10)) == Unknown {
			c.mismatch(&args[1], "%s has no member %s", args[0].Type, args[1].Text)
		}
	case op == Phi:
		c.phi()
	case op == Ret:
		c.ret()
	case op == Call:
		c.call()
	}
}

func (c *checker) ret() {
	if c.f.Header.Op != Define {
		return
	}
	if want := c.f.Header.Elem.Elem; len(c.s.Args) > 0 {
		c.require(&c.s.Args[0], want, "the result of "+c.f.Name())
	} else if want != Void {
		c.mismatch(&Value{TypeStart: c.s.Span.Start, Span: c.s.Span}, "%s must return %s", c.f.Name(), want)
	}
}

// call compares a call with its callee. With opaque pointers they may differ, except for intrinsics.
func (c *checker) call() {
	name := c.s.Callee()
	if !c.m.TypedPointers && !strings.HasPrefix(name, "@llvm.") {
		return
	}
	callee := c.m.Lookup(name)
	if callee == nil || callee.IsBorrowed() || callee.Op != Declare && callee.Op != Define {
		return
	}
	want, args := callee.Elem, c.s.CallArgs()
	switch {
	case len(args) < len(want.Fields) || len(args) > len(want.Fields) && !want.Variadic:
		c.mismatch(&c.s.Args[0], "%s is declared with %d parameters, but is given %d arguments", name, len(want.Fields), len(args))
	case !c.m.Compatible(c.s.typ, want.Elem):
		c.mismatch(&c.s.Args[0], "%s is declared to return %s, not %s", name, want.Elem, c.s.typ)
	default:
		for i, t := range want.Fields {
			c.require(&args[i], t, "this argument")
		}
	}
}

// Compatible reports whether two types may be the same. Pointee types are not compared, since newer LLVMs read i8* as ptr.
func (m *Module) Compatible(a, b *Type) bool {
	if a == b || a == Unknown || b == Unknown {
		return true
	}
	if a.Kind == KindNamed || b.Kind == KindNamed {
		bodyA, bodyB := m.Underlying(a), m.Underlying(b)
		// A name for a scalar is a mere alias; a name for a struct is a type of its own.
		return bodyA == Unknown || bodyB == Unknown || bodyA.Kind != KindStruct && bodyA == bodyB
	}
	if a.Kind != b.Kind || a.Len != b.Len || len(a.Fields) != len(b.Fields) {
		return false
	}
	switch a.Kind {
	case KindPointer:
		return a.AddrSpace == b.AddrSpace
	case KindVector, KindArray:
		return m.Compatible(a.Elem, b.Elem)
	case KindStruct:
		for i := range a.Fields {
			if !m.Compatible(a.Fields[i], b.Fields[i]) {
				return false
			}
		}
		return a.Packed == b.Packed
	}
	return false
}
