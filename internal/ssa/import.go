package ssa

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// Declare returns a function whose body is yet to be imported. One source function may be declared many times.
func (m *Module) Declare(source *ir.Function) *Func {
	header := source.Header
	return &Func{Module: m, Name: ir.NameText(source.Name()), Result: opaquePointer(header.Elem.Elem), Header: header}
}

// Import copies the function's body from the source. What is broken in it becomes a comment, and an undefined value.
func (f *Func) Import() {
	source := f.Module.Source.FunctionOf(f.Header)
	im := importer{Builder: Builder{Func: f}, source: source, values: make(map[*ir.Stmt]*Value, len(source.Body()))}
	for _, param := range f.Header.Params() {
		v := im.valueOf(param)
		v.Kind = Param
		v.Elem = param.Elem
		v.Flags = param.Flags
		f.Params = append(f.Params, v)
	}
	f.Blocks = []*Block{{Source: f.Header}} // an entry that nothing can branch to
	for _, block := range source.Blocks() {
		values := make([]*Value, 0, block.End-block.Start)
		f.Blocks = append(f.Blocks, &Block{Name: nameOf(block.Label), Source: block.Label, Values: values})
	}
	for i := range f.Blocks {
		im.importBlock(i)
	}
	im.runDeferred()
	f.CleanCFG()
	f.dropUndominatedUses()
	if len(f.Blocks) > 1 && len(f.Blocks[1].Preds) == 1 { // the two will be merged
		f.Blocks[0].Name = f.Blocks[1].Name
		f.Blocks[0].Source = f.Blocks[1].Source
	}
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
	v := im.values[s]
	if v == nil {
		v = &Value{Op: s.Op, Type: opaquePointer(im.Module.Source.TypeOf(s)), Name: nameOf(s), Source: s}
		im.values[s] = v
	}
	return v
}

// opaquePointer reads i8* as ptr, as LLVM does.
func opaquePointer(t *ir.Type) *ir.Type {
	if t.Kind == ir.KindPointer && t.Elem != nil {
		return ir.PointerTo(nil, t.AddrSpace)
	}
	return t
}

// blockNamed returns the block that an operand names, or nil.
func (im *importer) blockNamed(label *ir.Value) *Block {
	if index := im.source.BlockNamed(label); index >= 0 {
		return im.Blocks[index+1]
	}
	return nil
}

// importBlock fills a block. One that lacks its terminator falls through to the next.
func (im *importer) importBlock(index int) {
	block := im.Blocks[index]
	im.block = block
	im.Source = block.Source
	if index > 0 {
		for _, s := range im.source.Stmts(index - 1) {
			im.statement(s)
		}
		block.movePhisFirst()
	}
	switch {
	case len(block.Values) > 0 && block.Terminator().Op.IsTerminator():
	case index+1 < len(im.Blocks):
		im.jump(im.Blocks[index+1])
	default:
		im.emit(&Value{Op: ir.Unreachable, Type: ir.Void})
	}
}

func (im *importer) statement(s *ir.Stmt) {
	im.Source = s
	if reason, isBroken := im.Module.Broken[s]; isBroken {
		im.Remark(reason)
	} else if s.Op.IsInstruction() {
		im.Attempt(func() { im.instruction(s) })
	}
}

func (im *importer) instruction(s *ir.Stmt) {
	v := im.valueOf(s)
	v.Flags = s.Flags
	v.Align = s.Align
	v.Elem = s.Elem
	v.Text = s.Variant.String()
	switch {
	case s.Op == ir.Phi:
		im.phi(v, s.Args)
	case s.Op == ir.Call:
		im.call(v, s)
	case s.Op == ir.ExtractValue:
		v.ReplaceWith(last(im.path(&s.Args[0], s.Args[1:])))
	case s.Op == ir.InsertValue:
		v.ReplaceWith(im.insertion(&s.Args[0], &s.Args[1], s.Args[2:]))
	case s.Op == ir.Alloca && len(s.Args) > 0:
		im.countedAlloca(v, &s.Args[0])
	case s.Op.IsUnstructured() || s.Op == ir.VAArg || s.Op == ir.Fence:
		im.Module.refuse(s.Op.String() + " instruction")
	default:
		im.finish(v, s.Args)
	}
}

func last(values []*Value) *Value { return values[len(values)-1] }

// finish gives an instruction its operands, and emits it.
func (im *importer) finish(v *Value, operands []ir.Value) {
	v.Args = make([]*Value, 0, len(operands))
	for i := range operands {
		operand := &operands[i]
		if operand.Type != ir.LabelType {
			v.Args = append(v.Args, im.operand(operand))
			continue
		}
		target := im.blockNamed(operand)
		if target == nil || !v.Op.IsTerminator() {
			Fail("an operand is not a block")
		}
		v.Targets = append(v.Targets, target)
	}
	checkShape(v)
	im.emit(v)
}

func (im *importer) call(v *Value, s *ir.Stmt) {
	v.Text = s.Callee()
	if v.Text == "" {
		im.Module.refuse("indirect calls")
	}
	v.Effect = im.Module.target.EffectOf(v.Text)
	args := s.CallArgs()
	isMetadata := func(arg ir.Value) bool { return arg.Type == ir.MetadataType }
	if slices.ContainsFunc(args, isMetadata) {
		args = slices.DeleteFunc(slices.Clone(args), isMetadata)
	}
	im.finish(v, args)
}

func (im *importer) countedAlloca(v *Value, operand *ir.Value) {
	count, isConstant := operand.Int()
	if !isConstant || count < 0 {
		im.Module.refuse("allocas of run-time size")
	}
	v.Elem = ir.ArrayOf(count, v.Elem)
	im.finish(v, nil)
}

// phi reads its operands last, since a constant expression among them must be computed in the block that it comes from.
func (im *importer) phi(v *Value, pairs []ir.Value) {
	im.emit(v)
	im.later(func() {
		for i := 0; i+1 < len(pairs); i += 2 {
			if from := im.blockNamed(&pairs[i+1]); from != nil {
				v.Args = append(v.Args, im.onEdge(v, from, func() *Value { return im.operand(&pairs[i]) }))
				v.Targets = append(v.Targets, from)
			}
		}
	})
}

// path returns an aggregate, and then the member that each index picks from the one before.
func (im *importer) path(aggregate *ir.Value, indices []ir.Value) []*Value {
	levels := []*Value{im.operand(aggregate)}
	for i := range indices {
		index, _ := indices[i].Int()
		outer := last(levels)
		member := im.Module.Source.Member(outer.Type, index)
		if index < 0 || index >= im.Module.MemberCount(outer.Type) || outer.Type.Kind == ir.KindVector {
			Fail("%s has no member %d", outer.Type, index)
		}
		levels = append(levels, im.emit(&Value{Op: ir.ExtractValue, Type: member, Args: []*Value{outer, I32(index)}}))
	}
	return levels
}

// insertion turns a nested insertvalue into a chain of single ones.
func (im *importer) insertion(aggregate, member *ir.Value, indices []ir.Value) *Value {
	levels := im.path(aggregate, indices)
	result := im.operand(member)
	for i := len(indices) - 1; i >= 0; i-- {
		outer, index := levels[i], last(levels[i+1].Args)
		result = im.emit(&Value{Op: ir.InsertValue, Type: outer.Type, Args: []*Value{outer, result, index}})
	}
	return result
}

func (im *importer) operand(operand *ir.Value) *Value {
	if operand.Kind != ir.LocalName {
		return im.Module.constant(operand, &im.Builder)
	}
	t := opaquePointer(operand.Type)
	if definition := im.source.Lookup(operand.Text); definition != nil {
		if v := im.valueOf(definition); v.Type == t {
			return v
		}
	}
	return UndefOf(t)
}

// What Value.number holds while dropUndominatedUses runs. After its visit, an instruction has its block's order + 1.
const (
	leftOut    = 0
	notVisited = -1
)

// dropUndominatedUses makes undefined each operand that may not have been computed yet, which no pass could cope with.
func (f *Func) dropUndominatedUses() {
	isAvailable := func(v *Value, in *Block) bool {
		return v.Kind != Instruction || v.number > 0 && f.dominates(f.rpo[v.number-1], in)
	}
	for v := range f.Instructions {
		v.number = notVisited
	}
	f.Rewrite(func(b *Builder, v *Value) *Value {
		for i, arg := range v.Args {
			if v.Op == ir.Phi || isAvailable(arg, b.block) {
				continue
			}
			if arg.number != leftOut {
				b.Remark("an operand is used where its definition may not have run")
			}
			v.Args[i] = UndefOf(arg.Type)
		}
		v.number = int32(b.block.order + 1)
		return v
	})
	for phi := range f.phis {
		for i, arg := range phi.Args {
			if !isAvailable(arg, phi.Targets[i]) {
				phi.Args[i] = UndefOf(phi.Type)
			}
		}
	}
}
