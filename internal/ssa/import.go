package ssa

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// Func returns the function of a name with its sigil, imported on first use, or nil if it has no body.
func (m *Module) Func(name string) *Func {
	if m.funcs == nil {
		m.funcs = map[string]*Func{}
	}
	if source := m.Source.Function(name); m.funcs[name] == nil && source != nil && source.Header.Op == ir.Define {
		m.funcs[name] = m.Import(source)
	}
	return m.funcs[name]
}

// Import returns a fresh copy of a function. What is broken in it becomes a comment, and an undefined value.
func (m *Module) Import(source *ir.Function) *Func {
	f := &Func{Module: m, Name: ir.NameText(source.Name()), Result: source.Header.Elem.Elem, Header: source.Header}
	im := importer{Builder: Builder{Func: f}, source: source, values: map[*ir.Stmt]*Value{}}
	for _, param := range source.Header.Params() {
		v := im.valueOf(param)
		v.Kind, v.Elem, v.Flags = Param, param.Elem, param.Flags
		f.Params = append(f.Params, v)
	}
	f.Blocks = []*Block{{Source: source.Header}} // an entry that nothing can branch to
	for _, block := range source.Blocks() {
		f.Blocks = append(f.Blocks, &Block{Name: nameOf(block.Label), Source: block.Label})
	}
	for i, block := range f.Blocks {
		im.block, im.Source = block, block.Source
		if i > 0 {
			im.importBlock(source.Stmts(i - 1))
		}
		if len(block.Values) > 0 && block.Terminator().Op.IsTerminator() {
			continue
		}
		if i+1 < len(f.Blocks) {
			im.emit(&Value{Op: ir.Br, Type: ir.Void, Targets: []*Block{f.Blocks[i+1]}})
		} else {
			im.emit(&Value{Op: ir.Unreachable, Type: ir.Void})
		}
	}
	for _, finish := range im.deferred {
		finish()
	}
	f.CleanCFG()
	f.dropUndominatedUses()
	if first := f.Blocks[min(1, len(f.Blocks)-1)]; len(first.Preds) == 1 {
		f.Blocks[0].Name, f.Blocks[0].Source = first.Name, first.Source
	}
	return f
}

type importer struct {
	Builder
	source *ir.Function
	values map[*ir.Stmt]*Value
}

func nameOf(s *ir.Stmt) string {
	if ir.IsNumbered(s.Name) {
		return ""
	}
	return ir.NameText(s.Name)
}

func (im *importer) valueOf(s *ir.Stmt) *Value {
	if im.values[s] == nil {
		im.values[s] = &Value{Op: s.Op, Type: opaquePointers(im.Module.Source.TypeOf(s)), Name: nameOf(s), Source: s}
	}
	return im.values[s]
}

// opaquePointers reads i8* as ptr, as LLVM does.
func opaquePointers(t *ir.Type) *ir.Type {
	if t.Kind == ir.KindPointer && t.Elem != nil {
		return ir.PointerTo(nil, t.AddrSpace)
	}
	return t
}

func (im *importer) importBlock(stmts []*ir.Stmt) {
	for _, s := range stmts {
		if im.Source = s; im.Module.Remarks[s] != "" {
			im.Remark(im.Module.Remarks[s])
		}
		if s.Op.IsInstruction() && !im.Module.Broken[s] {
			im.Attempt(func() { im.instruction(s) })
		}
	}
	im.block.phisFirst()
}

func (im *importer) instruction(s *ir.Stmt) {
	v := im.valueOf(s)
	v.Flags, v.Align, v.Elem, v.Text = s.Flags, s.Align, s.Elem, s.Variant.String()
	args := s.Args
	switch {
	case s.Op == ir.Phi:
		im.phi(v, args)
		return
	case s.Op == ir.Call:
		if s.Callee() == "" {
			Fail("DXIL has no indirect calls")
		}
		v.Text, args = s.Callee(), slices.DeleteFunc(slices.Clone(s.CallArgs()), func(arg ir.Value) bool { return arg.Type == ir.MetadataType })
		v.Effect = im.Module.EffectOf(v.Text)
	case s.Op == ir.ExtractValue || s.Op == ir.InsertValue:
		im.member(v, args)
		return
	case s.Op == ir.Alloca && len(args) > 0:
		count, ok := args[0].Int()
		if !ok || count < 0 {
			Fail("DXIL has no allocas of run-time size")
		}
		v.Elem, args = ir.ArrayOf(count, v.Elem), nil
	case s.Op >= ir.VAArg || s.Op == ir.Fence || ir.IndirectBr <= s.Op && s.Op < ir.Unreachable:
		Fail("DXIL has no %s instruction", s.Op)
	}
	for i := range args {
		if args[i].Type != ir.LabelType {
			v.Args = append(v.Args, im.operand(&args[i]))
		} else if block := im.source.BlockNamed(&args[i]); block >= 0 && s.Op.IsTerminator() {
			v.Targets = append(v.Targets, im.Blocks[block+1])
		} else {
			Fail("an operand is not a block")
		}
	}
	im.checkShape(v)
	im.emit(v)
}

// phi reads its operands last, since a constant expression among them must be computed in the block that it comes from.
func (im *importer) phi(v *Value, args []ir.Value) {
	im.emit(v)
	im.deferred = append(im.deferred, func() {
		for i := 0; i+1 < len(args); i += 2 {
			if block := im.source.BlockNamed(&args[i+1]); block >= 0 {
				from, incoming := im.Blocks[block+1], UndefOf(v.Type)
				im.atEndOf(from, func() { im.Attempt(func() { incoming = im.operand(&args[i]) }) })
				v.Args, v.Targets = append(v.Args, incoming), append(v.Targets, from)
			}
		}
	})
}

// member turns a nested extraction or insertion into a chain of single ones.
func (im *importer) member(v *Value, args []ir.Value) {
	indices := args[1:]
	if v.Op == ir.InsertValue {
		indices = args[2:]
	}
	levels := []*Value{im.operand(&args[0])}
	for i := range indices {
		index, _ := indices[i].Int()
		outer := levels[i]
		if index < 0 || index >= im.Module.MemberCount(outer.Type) || outer.Type.Kind == ir.KindVector {
			Fail("%s has no member %d", outer.Type, index)
		}
		levels = append(levels, im.emit(&Value{
			Op: ir.ExtractValue, Type: im.Module.Source.Member(outer.Type, index), Args: []*Value{outer, I32(index)},
		}))
	}
	result := levels[len(indices)]
	if v.Op == ir.InsertValue {
		result = im.operand(&args[1])
		for i := len(indices) - 1; i >= 0; i-- {
			result = im.emit(&Value{Op: ir.InsertValue, Type: levels[i].Type, Args: []*Value{levels[i], result, levels[i+1].Args[1]}})
		}
	}
	v.ReplaceWith(result)
}

func (im *importer) operand(operand *ir.Value) *Value {
	t := opaquePointers(operand.Type)
	if operand.Kind != ir.LocalName {
		return im.Module.constant(operand, &im.Builder)
	}
	definition := im.source.Lookup(operand.Text)
	if definition == nil || im.valueOf(definition).Type != t {
		return UndefOf(t)
	}
	return im.valueOf(definition)
}

// constant imports a constant. A constant expression becomes instructions, so b must not be nil if there may be one.
func (m *Module) constant(c *ir.Value, b *Builder) *Value {
	t := opaquePointers(c.Type)
	if m.MemberCount(t) > maxMembers && c.Kind == ir.Splat || t.Kind == ir.KindInt && t.Bits > 64 && len(c.Text) > len("9223372036854775807")-1 {
		Fail("the constant is too large")
	}
	switch c.Kind {
	case ir.IntLiteral:
		n, _ := c.Int()
		return IntOf(t, n)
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
		return m.global(c.Text)
	case ir.Aggregate, ir.Splat:
		v := &Value{Kind: Composite, Type: t}
		for i := range c.Elems() {
			v.Args = append(v.Args, m.constant(&c.Elems()[i], b))
		}
		if c.Kind == ir.Splat {
			v.Args = slices.Repeat(v.Args, t.Lanes())
		}
		isWrongLane := func(e *Value) bool { return t.Kind == ir.KindVector && e.Type != t.Elem }
		if int64(len(v.Args)) == m.MemberCount(t) && !slices.ContainsFunc(v.Args, isWrongLane) {
			return v
		}
	case ir.Expression:
		if e := c.Expr; b != nil && (e.Op == ir.GetElementPtr || e.Op.IsCast() && len(e.Args) == 1 || e.Op.IsBinary() && len(e.Args) == 2) {
			v := &Value{Op: e.Op, Type: t, Elem: e.Elem, Flags: e.Flags}
			for i := range e.Args {
				v.Args = append(v.Args, m.constant(&e.Args[i], b))
			}
			b.checkShape(v)
			return b.emit(v)
		}
	}
	if t != ir.Token {
		Fail("DXIL has no such constant")
	}
	return UndefOf(t)
}

func (m *Module) global(name string) *Value {
	s := m.Source.Lookup(name)
	if s == nil || s.Op != ir.GlobalVar {
		Fail("%s is not a variable, and DXIL has no function pointers", name)
	}
	if m.globals == nil {
		m.globals = map[string]*Value{}
	}
	if m.globals[name] == nil {
		v := &Value{
			Kind: Global, Type: opaquePointers(m.Source.TypeOf(s)), Elem: s.Elem, Flags: s.Flags, Align: s.Align, Name: ir.NameText(name), Source: s,
		}
		if m.globals[name] = v; len(s.Args) > 0 {
			if m.Broken[s] {
				delete(m.globals, name)
				Fail("the initializer of %s has an error", name)
			}
			v.Args = []*Value{m.constant(&s.Args[0], nil)}
		}
	}
	return m.globals[name]
}

// dropUndominatedUses makes undefined each operand that may not have been computed yet, which no pass could cope with.
func (f *Func) dropUndominatedUses() {
	blockOf := map[*Value]*Block{}
	isAvailable := func(v *Value, in *Block) bool {
		return v.Kind != Instruction || blockOf[v] != nil && blockOf[v].dominates(in)
	}
	imported := map[*Value]bool{}
	for v := range f.Instructions {
		imported[v] = true
	}
	for _, block := range f.rpo {
		b := Builder{Func: f, block: block}
		values := block.Values
		block.Values = nil
		for _, v := range values {
			for i := 0; v.Op != ir.Phi && i < len(v.Args); i++ {
				if v.Args[i] = v.Args[i].Resolved(); isAvailable(v.Args[i], block) {
					continue
				}
				if b.Source = v.Source; imported[v.Args[i]] {
					b.Remark("an operand is used where its definition may not have run")
				}
				v.Args[i] = UndefOf(v.Args[i].Type)
			}
			blockOf[v], block.Values = block, append(block.Values, v)
		}
	}
	for v := range f.Instructions {
		for i := 0; v.Op == ir.Phi && i < len(v.Args); i++ {
			if v.Args[i] = v.Args[i].Resolved(); !isAvailable(v.Args[i], v.Targets[i]) {
				v.Args[i] = UndefOf(v.Type)
			}
		}
	}
}
