package ssa

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"dxil-lsp/internal/ir"
)

// constant imports a constant. A constant expression becomes instructions, and so fails if b is nil.
func (m *Module) constant(c *ir.Value, b *Builder) *Value {
	t := opaquePointer(c.Type)
	switch c.Kind {
	case ir.IntLiteral:
		return integer(c, b)
	case ir.FloatLiteral:
		if f, ok := c.Float(); ok && t.Bits <= 64 {
			return FloatOf(t, f)
		}
	case ir.Zero:
		return ZeroOf(t)
	case ir.Undef:
		return UndefOf(t)
	case ir.String:
		return &Value{Kind: Bytes, Type: t, Text: c.StringText()}
	case ir.GlobalName:
		return m.global(c.Text, t)
	case ir.Aggregate, ir.Splat:
		return m.aggregate(c, b)
	case ir.Expression:
		if b != nil && isImportable(c.Expr) {
			return m.expression(c.Expr, t, b)
		}
	}
	if t != ir.Token {
		m.refuse("such constant")
	}
	return UndefOf(t)
}

// integer gives a constant that does not fit in 64 bits as a bitcast of its words.
func integer(c *ir.Value, b *Builder) *Value {
	const wordBits, maxDigits = 32, 1000
	t := c.Type
	if t.Bits <= 64 || fitsInt64(c.Text) {
		n, _ := c.Int()
		return IntOf(t, n)
	}
	n, isDecimal := new(big.Int).SetString(c.Text[:min(len(c.Text), maxDigits)], 10)
	if b == nil || !isDecimal || len(c.Text) > maxDigits || t.Bits%wordBits != 0 || t.Bits/wordBits > MaxMembers {
		Fail("the constant does not fit in 64 bits")
	}
	words := make([]*Value, t.Bits/wordBits)
	for i := range words {
		words[i] = I32(new(big.Int).And(n, big.NewInt(math.MaxUint32)).Int64())
		n.Rsh(n, wordBits)
	}
	return b.Cast(ir.BitCast, Compose(ir.VectorOf(int64(len(words)), ir.I32), words...), t)
}

func fitsInt64(digits string) bool {
	_, err := strconv.ParseInt(digits, 10, 64)
	return err == nil
}

func (m *Module) aggregate(c *ir.Value, b *Builder) *Value {
	t := c.Type
	v := &Value{Kind: Composite, Type: t}
	elements := c.Elems()
	for i := range elements {
		v.Args = append(v.Args, m.constant(&elements[i], b))
	}
	if c.Kind == ir.Splat {
		if t.Lanes() > MaxMembers {
			failTooLarge(t)
		}
		v.Args = slices.Repeat(v.Args, t.Lanes())
	}
	isWrongLane := func(lane *Value) bool { return t.Kind == ir.KindVector && lane.Type != t.Elem }
	if int64(len(v.Args)) != m.MemberCount(t) || slices.ContainsFunc(v.Args, isWrongLane) {
		Fail("the constant does not fit its type, %s", t)
	}
	return v
}

func isImportable(e *ir.Stmt) bool {
	return e.Op == ir.GetElementPtr || e.Op.IsCast() && len(e.Args) == 1 || e.Op.IsBinary() && len(e.Args) == 2
}

func (m *Module) expression(e *ir.Stmt, t *ir.Type, b *Builder) *Value {
	v := &Value{Op: e.Op, Type: t, Elem: e.Elem, Flags: e.Flags}
	for i := range e.Args {
		v.Args = append(v.Args, m.constant(&e.Args[i], b))
	}
	checkShape(v)
	return b.emit(v)
}

// global imports a variable once. One that a fragment lacks is taken for external, and has no Source.
func (m *Module) global(name string, pointer *ir.Type) *Value {
	if v := m.globals[name]; v != nil {
		return v
	}
	v := &Value{Kind: Global, Type: pointer, Elem: ir.I8, Name: ir.NameText(name)}
	s := m.Source.Lookup(name)
	_, isBroken := m.Broken[s]
	switch {
	case s == nil:
		m.globals[name] = v
		return v
	case isBroken:
		Fail("the definition of %s has an error", name)
	case s.Op != ir.GlobalVar:
		m.refuse("pointers to functions or aliases, such as " + name)
	}
	v.Type = opaquePointer(m.Source.TypeOf(s))
	v.Elem = s.Elem
	v.Flags = s.Flags
	v.Align = s.Align
	v.Source = s
	m.globals[name] = v
	if len(s.Args) > 0 {
		m.initialize(v, name)
	}
	return v
}

func (m *Module) initialize(global *Value, name string) {
	if m.depth > ir.MaxNesting {
		Fail("initializers name each other more than %d deep, which is the limit", ir.MaxNesting)
	}
	m.depth++
	reason, ok := m.Try(func() { global.Args = []*Value{m.constant(&global.Source.Args[0], nil)} })
	m.depth--
	if !ok {
		delete(m.globals, name)
		Fail("%s", reason)
	}
}
