package ssa

import (
	"fmt"
	"slices"

	"dxil-lsp/internal/ir"
)

// A Builder appends instructions to a block, folding those that it can.
type Builder struct {
	*Func
	Source *ir.Stmt // of the instructions that it makes

	block    *Block
	deferred []func()
}

// A failure abandons one instruction. It never leaves this package: see [Builder.Attempt].
type failure struct{ reason string }

// Fail abandons the instruction being rewritten. A comment takes its place, and its result becomes undefined.
func Fail(format string, args ...any) { panic(failure{fmt.Sprintf(format, args...)}) }

// Attempt runs work, and reports whether it ended without a call to Fail.
func (b *Builder) Attempt(work func()) (ok bool) {
	block, mark := b.block, len(b.block.Values)
	defer func() {
		if fault := recover(); fault != nil {
			f, isFailure := fault.(failure)
			if !isFailure {
				panic(fault)
			}
			// What is left may be in use by now, so only its effects are taken back.
			kept := slices.DeleteFunc(block.Values[mark:], func(v *Value) bool { return v.Type == ir.Void && v.Op != Comment })
			b.block, block.Values = block, block.Values[:mark+len(kept)]
			b.Remark(f.reason)
		}
	}()
	work()
	return true
}

// Remark adds a comment.
func (b *Builder) Remark(text string) { b.emit(&Value{Op: Comment, Type: ir.Void, Text: text}) }

// Rewrite visits each instruction after those that define its operands. visit may add instructions before it, and returns
// what replaces it: the instruction itself to keep it, or nil to remove it. It reports whether anything was replaced.
func (f *Func) Rewrite(visit func(b *Builder, v *Value) *Value) (changed bool) {
	b := &Builder{Func: f}
	for _, block := range f.rpo {
		values := block.Values
		b.block, block.Values = block, make([]*Value, 0, len(values))
		for _, v := range values {
			v.resolveArgs()
			b.Source = v.Source
			var result *Value
			b.Attempt(func() { result = visit(b, v) })
			switch {
			case result == v || v.Op.IsTerminator():
				block.Values = append(block.Values, v)
				continue
			case result == nil || result.Type != v.Type && v.Type == ir.Void:
				result = UndefOf(v.Type)
			}
			v.ReplaceWith(result)
			changed = true
		}
	}
	for i := 0; i < len(b.deferred); i++ {
		b.deferred[i]()
	}
	for _, block := range f.Blocks {
		block.phisFirst()
		for _, v := range block.Values {
			v.resolveArgs()
		}
	}
	return changed
}

// rebuild empties each block, and has place emit what stands for each of its instructions. Unlike the visitor
// of [Func.Rewrite], place may append blocks to the function, and leave the builder in the last of them.
func (f *Func) rebuild(place func(b *Builder, v *Value)) {
	b, blocks := &Builder{Func: f}, f.Blocks
	f.Blocks = nil
	ends := map[*Block]*Block{}
	for _, block := range blocks {
		values := block.Values
		b.block, block.Values, f.Blocks = block, nil, append(f.Blocks, block)
		for _, v := range values {
			b.Source = v.Source
			place(b, v)
		}
		ends[block] = b.block
	}
	for _, block := range blocks {
		ends[block].retarget(block)
	}
	f.CleanCFG()
}

func (b *Block) phisFirst() {
	isPhi := func(v *Value) bool { return v.Op == ir.Phi }
	if rest := slices.IndexFunc(b.Values, func(v *Value) bool { return !isPhi(v) }); rest >= 0 && slices.ContainsFunc(b.Values[rest:], isPhi) {
		phis := slices.DeleteFunc(slices.Clone(b.Values), func(v *Value) bool { return !isPhi(v) })
		b.Values = append(phis, slices.DeleteFunc(b.Values, isPhi)...)
	}
}

// atEndOf runs work with the builder placed before a block's terminator.
func (b *Builder) atEndOf(block *Block, work func()) {
	current, terminator := b.block, block.Terminator()
	b.block, block.Values = block, block.Values[:len(block.Values)-1]
	work()
	b.block, block.Values = current, append(block.Values, terminator)
}

// PhiLike adds a phi with the same edges as another. Once the rewrite has visited everything,
// incoming makes each operand from the other's, at the end of the block that it comes from.
func (b *Builder) PhiLike(like *Value, t *ir.Type, incoming func(*Value) *Value) *Value {
	phi := b.emit(&Value{Op: ir.Phi, Type: t, Targets: slices.Clone(like.Targets)})
	operands := slices.Clone(like.Args)
	b.deferred = append(b.deferred, func() {
		made := map[*Block]*Value{} // edges from one block must agree
		for i, from := range phi.Targets {
			if b.Source = phi.Source; made[from] == nil {
				made[from] = UndefOf(t)
				b.atEndOf(from, func() { b.Attempt(func() { made[from] = incoming(operands[i]) }) })
			}
			phi.Args = append(phi.Args, made[from])
		}
	})
	return phi
}

// MergeLike makes a phi or select that chooses as another does, among what part makes of that one's choices.
func (b *Builder) MergeLike(like *Value, t *ir.Type, part func(*Value) *Value) *Value {
	if like.Op == ir.Phi {
		return b.PhiLike(like, t, part)
	}
	return b.Select(like.Args[0], part(like.Args[1]), part(like.Args[2]))
}

func (b *Builder) emit(v *Value) *Value {
	if v.Source == nil {
		v.Source = b.Source
	}
	b.block.Values = append(b.block.Values, v)
	return v
}

// Add appends an instruction, or returns the value that it folds to.
func (b *Builder) Add(v *Value) *Value {
	v.resolveArgs()
	if folded := b.fold(v); folded != v {
		return folded
	}
	return b.emit(v)
}

// Like returns an instruction that does what v does, on other operands.
func (b *Builder) Like(v *Value, t *ir.Type, args ...*Value) *Value {
	return b.Add(&Value{Op: v.Op, Type: t, Args: args, Elem: v.Elem, Text: v.Text, Flags: v.Flags, Effect: v.Effect, Aux: v.Aux})
}

func (b *Builder) Binary(op ir.Op, x, y *Value) *Value {
	if x.Type != y.Type || op.IsFloatArithmetic() != (x.Type.Scalar().Kind == ir.KindFloat) || x.Type.Scalar().Bits == 0 {
		Fail("%s cannot take %s and %s", op, x.Type, y.Type)
	}
	return b.Add(&Value{Op: op, Type: x.Type, Args: []*Value{x, y}})
}

// With applies an integer operation to x and a constant.
func (b *Builder) With(x *Value, op ir.Op, n int64) *Value { return b.Binary(op, x, IntOf(x.Type, n)) }

func (b *Builder) Compare(predicate string, x, y *Value) *Value {
	op := ir.ICmp
	if x.Type.Kind == ir.KindFloat {
		op = ir.FCmp
	}
	if x.Type != y.Type || !slices.Contains(ir.Predicates(op), predicate) {
		Fail("%s and %s cannot be compared in this way", x.Type, y.Type)
	}
	return b.Add(&Value{Op: op, Type: ir.I1, Text: predicate, Args: []*Value{x, y}})
}

func (b *Builder) Select(condition, x, y *Value) *Value {
	return b.Add(&Value{Op: ir.Select, Type: x.Type, Args: []*Value{condition, x, y}})
}

func (b *Builder) Cast(op ir.Op, x *Value, to *ir.Type) *Value {
	return b.Add(&Value{Op: op, Type: to, Args: []*Value{x}})
}

// Resize converts an integer to another width; extend is ZExt or SExt.
func (b *Builder) Resize(extend ir.Op, x *Value, to *ir.Type) *Value {
	if x.Type.Kind != ir.KindInt || to.Kind != ir.KindInt {
		Fail("%s stands where an integer is needed", x.Type)
	}
	if x.Type.Bits > to.Bits {
		extend = ir.Trunc
	}
	return b.Cast(extend, x, to)
}

// Extract returns one lane, element or field.
func (b *Builder) Extract(x *Value, index int) *Value {
	op := ir.ExtractValue
	if x.Type.Kind == ir.KindVector {
		op = ir.ExtractElement
	}
	return b.Add(&Value{Op: op, Type: b.Module.Source.Member(x.Type, int64(index)), Args: []*Value{x, I32(index)}})
}

// Members returns the lanes, elements or fields of x, or x alone if it is a scalar.
func (b *Builder) Members(x *Value) []*Value {
	if !b.Module.IsCompound(x.Type) {
		return []*Value{x}
	}
	return b.Module.mapMembers(x.Type, func(i int, _ *ir.Type) *Value { return b.Extract(x, i) }).Args
}

func (m *Module) mapMembers(t *ir.Type, member func(i int, t *ir.Type) *Value) *Value {
	if m.size += int(m.MemberCount(t)); m.MemberCount(t) > maxMembers || m.size > MaxInstructions || m.depth > ir.MaxNesting {
		Fail("%s is too large to split into scalars", t)
	}
	m.depth++
	defer func() { m.depth-- }()
	v := &Value{Kind: Composite, Type: t, Args: make([]*Value, m.MemberCount(t))}
	for i := range v.Args {
		v.Args[i] = member(i, m.Source.Member(t, int64(i)))
	}
	return v
}

// Pick returns the choice at a run-time index.
func (b *Builder) Pick(choices []*Value, index *Value) *Value {
	picked := choices[0]
	for i, choice := range choices[1:] {
		picked = b.Select(b.isIndex(index, i+1), choice, picked)
	}
	return picked
}

// Put returns the choices with x at a run-time index.
func (b *Builder) Put(choices []*Value, index, x *Value) []*Value {
	choices = slices.Clone(choices)
	for i := range choices {
		choices[i] = b.Select(b.isIndex(index, i), x, choices[i])
	}
	return choices
}

func (b *Builder) isIndex(index *Value, i int) *Value {
	return b.Compare("eq", b.Resize(ir.ZExt, index, ir.I32), I32(i))
}

// Offset returns a pointer moved by a number of bytes.
func (b *Builder) Offset(pointer *Value, bytes int64) *Value {
	if bytes == 0 {
		return pointer
	}
	return b.Add(&Value{Op: ir.GetElementPtr, Type: pointer.Type, Elem: ir.I8, Args: []*Value{pointer, I32(bytes)}})
}

func (b *Builder) Load(t *ir.Type, pointer *Value) *Value {
	return b.Add(&Value{Op: ir.Load, Type: t, Args: []*Value{pointer}})
}

func (b *Builder) Store(x, pointer *Value) *Value {
	return b.Add(&Value{Op: ir.Store, Type: ir.Void, Args: []*Value{x, pointer}})
}

// Gather makes a value of type t from reads of its parts at byte offsets. A vector is one part if keepVectors is set.
func (b *Builder) Gather(t *ir.Type, offset int64, keepVectors bool, read func(t *ir.Type, offset int64) *Value) *Value {
	m := b.Module
	if !m.IsCompound(t) || keepVectors && t.Kind == ir.KindVector {
		return read(t, offset)
	}
	return m.mapMembers(t, func(i int, member *ir.Type) *Value {
		if m.isPadding(t, int64(i)) {
			return UndefOf(member)
		}
		return b.Gather(member, offset+m.Layout.Offset(t, int64(i)), keepVectors, read)
	})
}

// Scatter is the reverse of Gather.
func (b *Builder) Scatter(x *Value, offset int64, keepVectors bool, write func(x *Value, offset int64)) {
	m := b.Module
	if !m.IsCompound(x.Type) || keepVectors && x.Type.Kind == ir.KindVector {
		write(x, offset)
		return
	}
	m.mapMembers(x.Type, func(i int, _ *ir.Type) *Value {
		if !m.isPadding(x.Type, int64(i)) {
			b.Scatter(b.Extract(x, i), offset+m.Layout.Offset(x.Type, int64(i)), keepVectors, write)
		}
		return nil
	})
}
