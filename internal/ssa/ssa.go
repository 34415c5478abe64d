// Package ssa is a mutable form of LLVM IR, and the passes on it that know nothing of DirectX.
//
// Values have no use lists. A pass replaces a value by forwarding it, and [Func.Rewrite] resolves operands as it goes.
package ssa

import (
	"math"
	"strconv"

	"dxil-lsp/internal/ir"
)

// A Kind says what sort of thing a [Value] is.
type Kind uint8

const (
	Instruction Kind = iota
	Param
	Global // Elem is the type of its value; Args holds its initializer, if it has one
	Int
	Float
	Undef
	Unused // an undef operand that must stay undef, because the callee ignores it
	Zero   // of a vector, aggregate or pointer
	// Composite is a vector or aggregate of Args, which need not be constants. It stands in no block:
	// extractions from it fold away, and [Func.Materialize] builds it for whatever still needs it whole.
	Composite
	Bytes // a string constant: Text
)

// Comment is the Op of a remark in the output. It marks something that could not be translated.
const Comment = ir.DebugRecord

// An Effect is what a call does besides returning a value.
type Effect uint8

const (
	Writes Effect = iota
	Reads         // it may be removed, but not merged with another
	Pure
)

// A Value is an instruction, parameter, global or constant. Args are laid out as in [ir.Op],
// except that labels are in Targets, a callee is in Text, and the indices of an extraction or insertion are one deep.
type Value struct {
	Kind    Kind
	Op      ir.Op
	Effect  Effect
	Flags   ir.Flags
	Align   uint32
	Type    *ir.Type
	Elem    *ir.Type
	Args    []*Value
	Targets []*Block // successors, or the blocks from which a phi's Args come
	Text    string   // the predicate, atomic operation, callee or comment
	Int     int64    // sign-extended
	Float   float64
	Name    string // without sigil; need not be unique
	Source  *ir.Stmt
	Aux     any // for the client

	forward       *Value
	live          bool
	isNamedAsPart bool // its name is made from that of a whole, and gives way to one of its own
}

// A Block is a list of instructions whose last is a terminator.
type Block struct {
	Name   string
	Source *ir.Stmt
	Values []*Value
	Preds  []*Block // one for each edge; valid after [Func.CleanCFG]

	order     int // in reverse postorder
	dominator *Block
	pre, post int // in the dominator tree
}

// A Func is a function with a body.
type Func struct {
	Module *Module
	Name   string
	Result *ir.Type
	Params []*Value
	Blocks []*Block // in the order of the source; the first is the entry
	Header *ir.Stmt

	rpo []*Block
}

// A Module is the functions and globals that have been imported from a source module.
type Module struct {
	Source *ir.Module
	Layout *ir.Layout
	// Remarks are comments to put before statements as they are imported. Those in Broken are left out as well.
	Remarks map[*ir.Stmt]string
	Broken  map[*ir.Stmt]bool
	// EffectOf classifies a callee without a body.
	EffectOf func(callee string) Effect

	funcs   map[string]*Func
	globals map[string]*Value
	size    int // roughly, the instructions made by inlining and splitting
	depth   int // of the type being split
}

// IntOf returns an integer constant.
func IntOf(t *ir.Type, n int64) *Value {
	return &Value{Kind: Int, Type: t, Int: ir.SignExtend(n, t.Bits)}
}

// I32 returns a 32-bit constant.
func I32[T ~int | ~int64 | ~uint32 | ~uint8](n T) *Value { return IntOf(ir.I32, int64(n)) }

// Bool returns an i1 constant.
func Bool(b bool) *Value {
	if b {
		return IntOf(ir.I1, 1)
	}
	return IntOf(ir.I1, 0)
}

// FloatOf returns a constant rounded to its type.
func FloatOf(t *ir.Type, f float64) *Value {
	return &Value{Kind: Float, Type: t, Float: ir.FloatFromBits(FloatBits(f, t.Bits), t.Bits)}
}

// FloatBits encodes a number in 16, 32 or 64 bits, rounding to nearest.
func FloatBits(f float64, width int) uint64 {
	if width == 32 {
		return uint64(math.Float32bits(float32(f)))
	} else if width != 16 {
		return math.Float64bits(f)
	}
	sign := math.Float64bits(f) >> 63 << 15
	if math.IsNaN(f) {
		return sign | 0x7E00
	}
	_, exponent := math.Frexp(f)
	if exponent = max(exponent, -13); f == 0 {
		return sign
	}
	// The rounded significand carries into the exponent field by itself, subnormals and infinity included.
	return sign | uint64(min(math.RoundToEven(math.Ldexp(math.Abs(f), 11-exponent))+float64((exponent+13)<<10), 0x7C00))
}

// UndefOf returns an undefined value.
func UndefOf(t *ir.Type) *Value { return &Value{Kind: Undef, Type: t} }

// ZeroOf returns the zero of any type.
func ZeroOf(t *ir.Type) *Value {
	switch t.Kind {
	case ir.KindInt:
		return IntOf(t, 0)
	case ir.KindFloat:
		return FloatOf(t, 0)
	}
	return &Value{Kind: Zero, Type: t}
}

// Compose returns a vector or aggregate of parts. For a scalar type it returns the one part.
func Compose(t *ir.Type, parts ...*Value) *Value {
	if len(parts) == 1 && parts[0].Type == t {
		return parts[0]
	}
	return &Value{Kind: Composite, Type: t, Args: parts}
}

// Is reports whether v is an instruction with the given Op.
func (v *Value) Is(op ir.Op) bool { return v.Kind == Instruction && v.Op == op }

// IsInt reports whether v is the integer n.
func (v *Value) IsInt(n int64) bool { return v.Kind == Int && v.Int == ir.SignExtend(n, v.Type.Bits) }

// IsConstant reports whether v is known without running anything.
func (v *Value) IsConstant() bool {
	for i := 0; v.Kind == Composite && i < len(v.Args); i++ {
		if !v.Args[i].IsConstant() {
			return false
		}
	}
	return v.Kind > Param
}

// Same reports whether two values are certainly equal.
func Same(a, b *Value) bool {
	return a == b || a.Kind == b.Kind && a.Type == b.Type && Int <= a.Kind && a.Kind <= Zero &&
		a.Int == b.Int && math.Float64bits(a.Float) == math.Float64bits(b.Float)
}

// Resolved returns what v has been replaced with, or v.
func (v *Value) Resolved() *Value {
	last := v
	for last.forward != nil {
		last = last.forward
	}
	for v.forward != nil {
		v, v.forward = v.forward, last
	}
	if last.Kind == Composite {
		last.resolveArgs()
	}
	return last
}

func (v *Value) resolveArgs() {
	for i, arg := range v.Args {
		v.Args[i] = arg.Resolved()
	}
}

// ReplaceWith makes every use of v a use of other, which takes v's name if it has none.
func (v *Value) ReplaceWith(other *Value) {
	if other = other.Resolved(); other != v {
		v.forward = other
		other.adoptName(v.Name, v.isNamedAsPart)
	}
}

func (v *Value) adoptName(name string, asPart bool) {
	if v.Name != "" && (asPart || !v.isNamedAsPart) || name == "" || v.Kind != Instruction && v.Kind != Composite {
		return
	}
	v.Name, v.isNamedAsPart = name, asPart
	for i := 0; v.Kind == Composite && i < len(v.Args); i++ {
		v.Args[i].adoptName(name+".i"+strconv.Itoa(i), true)
	}
}

// Terminator returns the block's last instruction.
func (b *Block) Terminator() *Value { return b.Values[len(b.Values)-1] }

// Instructions yields every instruction of f.
func (f *Func) Instructions(yield func(*Value) bool) { yieldAll(f.Blocks, yield) }

func yieldAll(blocks []*Block, yield func(*Value) bool) {
	for _, block := range blocks {
		for _, v := range block.Values {
			if !yield(v) {
				return
			}
		}
	}
}
