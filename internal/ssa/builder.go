package ssa

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// A Builder appends instructions to a block, folding those that it can.
type Builder struct {
	*Func
	Source *ir.Stmt // of the instructions that it makes

	block      *Block
	deferred   []func()
	hasEmitted bool
}

func (b *Builder) emit(v *Value) *Value {
	b.Module.Poll()
	if v.Source == nil {
		v.Source = b.Source
	}
	b.block.Values = append(b.block.Values, v)
	b.hasEmitted = true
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

// Remark adds a comment.
func (b *Builder) Remark(text string) { b.emit(&Value{Op: Comment, Type: ir.Void, Text: text}) }

// Keep makes a value count as used.
func (b *Builder) Keep(x *Value) { b.emit(&Value{Op: KeepAlive, Type: ir.Void, Args: []*Value{x}}) }

func (b *Builder) jump(to *Block) { b.emit(&Value{Op: ir.Br, Type: ir.Void, Targets: []*Block{to}}) }

// Like returns an instruction that does what v does, on other operands.
func (b *Builder) Like(v *Value, t *ir.Type, args ...*Value) *Value {
	return b.Add(&Value{Op: v.Op, Type: t, Args: args, Elem: v.Elem, Text: v.Text, Flags: v.Flags, Effect: v.Effect})
}

// Binary adds an arithmetic instruction.
func (b *Builder) Binary(op ir.Op, x, y *Value) *Value {
	scalar := x.Type.Scalar()
	fits := x.Type == y.Type && scalar.Bits > 0 && op.IsFloatArithmetic() == (scalar.Kind == ir.KindFloat)
	if !fits {
		Fail("%s cannot take %s and %s", op, x.Type, y.Type)
	}
	return b.Add(&Value{Op: op, Type: x.Type, Args: []*Value{x, y}})
}

// With applies an integer operation to x and a constant.
func (b *Builder) With(x *Value, op ir.Op, n int64) *Value { return b.Binary(op, x, IntOf(x.Type, n)) }

// Compare adds an icmp or fcmp of scalars.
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

// Select adds a choice of two values.
func (b *Builder) Select(condition, ifTrue, ifFalse *Value) *Value {
	return b.Add(&Value{Op: ir.Select, Type: ifTrue.Type, Args: []*Value{condition, ifTrue, ifFalse}})
}

// Cast adds a conversion, unless x has the type already.
func (b *Builder) Cast(op ir.Op, x *Value, to *ir.Type) *Value {
	if x.Type == to {
		return x.Resolved()
	}
	return b.Add(&Value{Op: op, Type: to, Args: []*Value{x}})
}

// Resize converts an integer to another width; extend is ZExt or SExt.
func (b *Builder) Resize(extend ir.Op, x *Value, to *ir.Type) *Value {
	if x.Type.Kind != ir.KindInt || to.Kind != ir.KindInt {
		Fail("%s stands where an integer is needed", x.Type)
	}
	if x.Type.Bits > to.Bits {
		return b.Cast(ir.Trunc, x, to)
	}
	return b.Cast(extend, x, to)
}

// AsInteger gives the bits of a scalar as an integer.
func (b *Builder) AsInteger(x *Value) *Value { return b.Cast(ir.BitCast, x, ir.IntType(x.Type.Bits)) }

// Reinterpret gives the bytes of x another type of the same size in memory. An integer need not fill its bytes.
func (b *Builder) Reinterpret(x *Value, t *ir.Type) *Value {
	if x.Type == t {
		return x
	}
	filled := b.Cast(ir.ZExt, x, inWholeBytes(x.Type))
	return b.Cast(ir.Trunc, b.Cast(ir.BitCast, filled, inWholeBytes(t)), t)
}

func inWholeBytes(t *ir.Type) *ir.Type {
	if t.Kind == ir.KindInt && t.Bits%8 != 0 {
		return ir.IntType((t.Bits + 7) / 8 * 8)
	}
	return t
}

// Offset returns a pointer moved by a number of bytes.
func (b *Builder) Offset(pointer *Value, bytes int64) *Value {
	if bytes == 0 {
		return pointer
	}
	return b.offsetBy(pointer, I32(bytes), pointer.Type)
}

func (b *Builder) offsetBy(pointer, bytes *Value, t *ir.Type) *Value {
	return b.Add(&Value{Op: ir.GetElementPtr, Type: t, Elem: ir.I8, Args: []*Value{pointer, bytes}})
}

// Load adds a load. An alignment of 0 stands for the type's own.
func (b *Builder) Load(t *ir.Type, pointer *Value, align uint32) *Value {
	return b.Add(&Value{Op: ir.Load, Type: t, Args: []*Value{pointer}, Align: align})
}

// Store adds a store. An alignment of 0 stands for the type's own.
func (b *Builder) Store(x, pointer *Value, align uint32) {
	b.Add(&Value{Op: ir.Store, Type: ir.Void, Args: []*Value{x, pointer}, Align: align})
}
