package dxil

import (
	"slices"
	"strings"

	"dxil-lsp/internal/ir"
)

// A Use is one use of an operation, as plain values. Its methods decide whether it is legal, for checks and for
// lowering alike. None of them allocates unless it finds a violation.
type Use struct {
	Op       *Op
	Overload *ir.Type             // nil if there is none, or it is not known
	Operands [maxOperands]Operand // in the order of Op.Params
	// Unlowered marks a use in LLVM IR. Lowering will still split vectors and 64-bit values, choose the form that the
	// model has, fold constants and fill in masks, so only what it cannot mend counts.
	Unlowered bool
	// ByPointer marks a load or store, whose type is only a view of the bytes there.
	ByPointer bool
}

const maxOperands = 18

// An Operand is what is known of one operand.
type Operand struct {
	Kind  OperandKind
	Float float32 // of a Constant
	Int   int64   // of a Constant, sign-extended
}

// An OperandKind says how much is known of an operand.
type OperandKind uint8

const (
	Unstated  OperandKind = iota // nothing: no rule applies
	Undefined                    // undef
	Defined                      // a value, which may yet turn out constant
	Variable                     // a value that is no constant
	Constant
)

// IntOperand returns the Operand of an integer constant.
func IntOperand(n int64) Operand { return Operand{Kind: Constant, Int: n} }

func (o Operand) isPresent() bool { return o.Kind != Unstated && o.Kind != Undefined }

// Operand returns the operand of a common name. It is Unstated if the operation has none.
func (u *Use) Operand(name string) Operand {
	if i := u.Op.Params.Index(name); i >= 0 {
		return u.Operands[i]
	}
	return Operand{}
}

// Set states the operand of a common name, if the operation has it.
func (u *Use) Set(name string, o Operand) {
	if i := u.Op.Params.Index(name); i >= 0 {
		u.Operands[i] = o
	}
}

// SetVariable states that an operand of an intrinsic will not fold to a constant.
func (u *Use) SetVariable(name string) {
	if name == "offset" && u.Op.hasSmallOffsets() {
		name = offsetNames[0]
	}
	u.Set(name, Operand{Kind: Variable})
}

// run returns the operands that are numbered from first, such as "coord0".
func (u *Use) run(first string) []Operand {
	params, stem := u.Op.Params, first[:len(first)-1]
	start := params.Index(first)
	if start < 0 {
		return nil
	}
	end := start + 1
	for end < len(params) && strings.HasPrefix(params[end].Common, stem) {
		end++
	}
	return u.Operands[start:end]
}

// Use returns what a call states. It fails if the callee stands for no operation, or has another number of operands.
func (c Call) Use(m *ir.Module) (u Use, ok bool) {
	if c.Op == nil || len(c.arguments()) != len(c.Params) {
		return u, false
	}
	u.Op, u.Unlowered = c.Op, c.Intrinsic != nil
	u.Overload = c.overload(m)
	args := c.arguments()
	for i := range args {
		if u.Unlowered {
			u.setFromIntrinsic(c.Params[i].Common, &args[i])
		} else {
			u.Operands[i] = operandOf(&args[i], Variable)
		}
	}
	if u.Unlowered {
		first := len(u.Op.Params) - len(c.Intrinsic.Constants)
		for i, n := range c.Intrinsic.Constants {
			u.Operands[first+i] = IntOperand(n)
		}
	}
	return u, true
}

// overload returns the type of the data that the call works on.
func (c Call) overload(m *ir.Module) *ir.Type {
	var t *ir.Type
	data := slices.IndexFunc(c.Params, func(p Param) bool {
		return isOverload(p.Type) || p.Type == anyType && p.Common == "value"
	})
	switch {
	case !c.Op.IsOverloaded():
	case data >= 0:
		t = c.arguments()[data].Type
	default:
		t = m.TypeOf(c.Stmt)
		if t.Kind == ir.KindNamed || t.Kind == ir.KindStruct { // a value and its status, or a row
			t = m.Member(t, 0)
		}
	}
	if t == ir.Unknown {
		return nil
	}
	return t
}

// operandOf gives a value that is no literal the kind computed.
func operandOf(v *ir.Value, computed OperandKind) Operand {
	switch v.Kind {
	case ir.Undef:
		return Operand{Kind: Undefined}
	case ir.IntLiteral, ir.Zero:
		n, _ := v.Int()
		return IntOperand(n)
	case ir.FloatLiteral:
		f, _ := v.Float()
		return Operand{Kind: Constant, Float: float32(f)}
	case ir.LocalName:
		return Operand{Kind: computed}
	}
	return Operand{Kind: Defined}
}

// setFromIntrinsic spreads the vectors of a texture intrinsic over the operation's scalars.
func (u *Use) setFromIntrinsic(name string, v *ir.Value) {
	switch {
	case name == "coord":
		setCount(u.run("coord0"), v.Type.Lanes())
	case name == "offset" && u.Op.rules.address != byElement:
		u.setTexelOffsets(v)
	case v.Kind != ir.Undef: // lowering gives an undefined operand a value
		u.Set(name, operandOf(v, Defined))
	}
}

// setTexelOffsets leaves them Unstated if lowering may drop them all.
func (u *Use) setTexelOffsets(v *ir.Value) {
	n, isInt := v.Int()
	if v.Kind == ir.Undef || v.Kind == ir.Zero || isInt && n == 0 {
		return
	}
	offsets, lanes := u.run("offset0"), v.Elems()
	setCount(offsets, v.Type.Lanes())
	if isInt {
		offsets[0] = IntOperand(n)
	}
	for i := range min(len(offsets), len(lanes)) {
		if n, isInt := lanes[i].Int(); isInt {
			offsets[i] = IntOperand(n)
		}
	}
}

// setCount states that the first n operands are passed, and no others.
func setCount(operands []Operand, n int) {
	for i := range operands {
		operands[i].Kind = Undefined
		if i < n {
			operands[i].Kind = Defined
		}
	}
}

// PointerUse returns the use that a load, store, atomicrmw or cmpxchg of type t becomes, through a pointer into a
// resource of a kind. The caller may Set the "op" of an atomicrmw, and the "index" and "offset" if it knows them.
func PointerUse(instruction ir.Op, t *ir.Type, kind Kind) Use {
	load, store := OpRawBufferLoad, OpRawBufferStore
	switch {
	case kind == CBuffer:
		load = OpCBufferLoadLegacy
	case kind == TypedBuffer:
		load, store = OpBufferLoad, OpBufferStore
	case kind.IsMultisampled():
		load, store = OpTextureLoad, OpTextureStoreSample
	case kind.IsTexture():
		load, store = OpTextureLoad, OpTextureStore
	}
	code := load
	switch instruction {
	case ir.Store:
		code = store
	case ir.AtomicRMW:
		code = OpAtomicBinOp
	case ir.CmpXchg:
		code = OpAtomicCompareExchange
	}
	return Use{Op: code.Op(), Overload: t, Unlowered: true, ByPointer: true}
}

// Check asks every rule. entry is one that reaches the use, or nil. resources stand for the handle operands, in order.
func (u *Use) Check(model Model, entry *Entry, resources ...Properties) *Violation {
	for _, param := range u.Op.Params {
		if param.Type != "H" || len(resources) == 0 {
			continue
		}
		if v := u.CheckResource(param.Common, resources[0], model); v != nil {
			v.Message = "a " + resources[0].HLSL("") + " " + v.Message
			return v
		}
		resources = resources[1:]
	}
	if v := u.CheckOperands(model); v != nil || entry == nil {
		return v
	}
	return u.CheckStage(model, entry)
}
