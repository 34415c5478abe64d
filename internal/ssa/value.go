// Package ssa is a mutable form of LLVM IR, and the passes on it that know nothing of DirectX.
//
// Values have no use lists. A pass replaces a value by forwarding it, and [Func.Rewrite] resolves operands as it goes.
package ssa

import (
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
	Unused // an undef operand that must stay undef, because its user ignores it
	Zero   // of a vector, aggregate or pointer
	// Composite is a vector or aggregate of Args, which need not be constants. It stands in no block:
	// extractions from it fold away, and [Func.Materialize] builds it for whatever still needs it whole.
	Composite
	Bytes      // a string constant: Text
	Expression // a constant expression, with the fields of the instruction of the same Op
)

// Two instructions that LLVM lacks borrow the Ops of statements that are never imported.
const (
	Comment   = ir.DebugRecord // stands where something could not be translated; Text says why
	KeepAlive = ir.Trivia      // uses its operand, and does nothing
)

// An Effect is what a call does besides returning a value.
type Effect uint8

const (
	Writes Effect = iota
	Reads         // it may be removed, but not merged with another
	Pure
	Copies // memcpy and memmove: destination, source, length
	Fills  // memset: destination, byte, length
)

// A Value is an instruction, parameter, global or constant. Args are laid out as in [ir.Op], except that labels are
// in Targets, a callee's name is in Text, and the indices of an extraction or insertion are one deep.
type Value struct {
	// What nearly every pass reads comes first, to share a cache line.
	Kind          Kind
	Op            ir.Op
	Effect        Effect
	live          bool
	Flags         ir.Flags
	isNamedAsPart bool // its name is made from that of a whole, and gives way to one of its own
	Type          *ir.Type
	forward       *Value
	Args          []*Value
	Source        *ir.Stmt

	Name     string // without sigil; not unique until [Func.NameValues]
	number   int32  // scratch space of the pass at hand
	Align    uint32
	Int      int64 // an Int, sign-extended, or the bits of a Float
	Elem     *ir.Type
	Text     string   // the predicate, atomic operation, callee or comment
	Targets  []*Block // successors, or the blocks from which a phi's Args come
	Callee   *Func    // the body that a call stands for, until it is inlined
	Attached *Attachment
}

// Is reports whether v is an instruction with the given Op.
func (v *Value) Is(op ir.Op) bool { return v.Kind == Instruction && v.Op == op }

// IsMerge reports whether v is a phi or a select.
func (v *Value) IsMerge() bool { return v.Is(ir.Phi) || v.Is(ir.Select) }

// Choices returns the operands among which a phi or select chooses.
func (v *Value) Choices() []*Value {
	if v.Op == ir.Select {
		return v.Args[1:]
	}
	return v.Args
}

// Pointer returns the address that a load, store or atomic instruction accesses, or nil.
func (v *Value) Pointer() *Value {
	if position := v.PointerPosition(); position >= 0 {
		return v.Args[position]
	}
	return nil
}

// PointerPosition returns the place of [Value.Pointer] in Args, or -1.
func (v *Value) PointerPosition() int {
	switch {
	case v.Kind != Instruction || !v.Op.IsMemoryAccess():
		return -1
	case v.Op == ir.Store:
		return 1
	}
	return 0
}

// Written returns the value that a store or an atomic instruction puts into memory, or combines with it.
func (v *Value) Written() *Value {
	if v.Op == ir.Store {
		return v.Args[0]
	}
	return v.Args[len(v.Args)-1]
}

// AccessedType returns the type that a load, store or atomic instruction moves.
func (v *Value) AccessedType() *ir.Type {
	if v.Op == ir.Load {
		return v.Type
	}
	return v.Written().Type
}

func (v *Value) isLoadOrStore() bool { return v.Is(ir.Load) || v.Is(ir.Store) }

// HasEffect reports whether an instruction must stay even if nothing uses its result.
func (v *Value) HasEffect() bool {
	switch v.Op {
	case ir.Store, ir.AtomicRMW, ir.CmpXchg, Comment, KeepAlive:
		return true
	case ir.Call:
		return v.Effect != Reads && v.Effect != Pure
	}
	return v.Op.IsTerminator()
}

// Resolved returns what v has been replaced with, or v.
func (v *Value) Resolved() *Value {
	v = v.followForwards()
	if v.Kind == Composite {
		v.resolveArgs()
	}
	return v
}

func (v *Value) followForwards() *Value {
	last := v
	for last.forward != nil {
		last = last.forward
	}
	for v != last && v.forward != last {
		next := v.forward
		v.forward = last
		v = next
	}
	return last
}

func (v *Value) resolveArgs() {
	for i, arg := range v.Args {
		if arg.forward != nil || arg.Kind == Composite {
			v.Args[i] = arg.Resolved()
		}
	}
}

// ReplaceWith makes every use of v a use of other, which takes v's name if it has none.
func (v *Value) ReplaceWith(other *Value) {
	other = other.Resolved()
	if other == v {
		return
	}
	v.forward = other
	if v.Name != "" && other.acceptsName(v.isNamedAsPart) {
		other.rename(v.Name, v.isNamedAsPart)
	}
}

func (v *Value) acceptsName(asPart bool) bool {
	canBeNamed := v.Kind == Instruction || v.Kind == Composite
	return canBeNamed && (v.Name == "" || v.isNamedAsPart && !asPart)
}

// rename also names the lanes of %v: %v.i0, %v.i1 and so on.
func (v *Value) rename(name string, asPart bool) {
	v.Name, v.isNamedAsPart = name, asPart
	if v.Kind != Composite {
		return
	}
	for i, part := range v.Args {
		if part.acceptsName(true) {
			part.rename(name+".i"+strconv.Itoa(i), true)
		}
	}
}
