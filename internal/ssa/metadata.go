package ssa

import "dxil-lsp/internal/ir"

// Metadata is an operand of a [Tuple]: a *Tuple, a [String], a constant *Value, a *Func, or nil for null.
type Metadata interface{ isMetadata() }

// A Tuple is a metadata node: !{i32 1, !"name", null}.
type Tuple struct {
	Operands []Metadata
	// IsDistinct makes the node unlike every other, as loops need: !0 = distinct !{!0, Operands...}.
	IsDistinct bool
	Source     *ir.Stmt
}

// A String is a metadata string: !"name".
type String string

func (*Tuple) isMetadata() {}
func (String) isMetadata() {}
func (*Value) isMetadata() {}
func (*Func) isMetadata()  {}

// An Attachment is the head of an instruction's list of metadata. It is immutable.
type Attachment struct {
	Kind  string // "!llvm.loop"
	Tuple *Tuple
	Next  *Attachment
}

// Attach adds metadata to an instruction.
func (v *Value) Attach(kind string, tuple *Tuple) { v.Attached = &Attachment{kind, tuple, v.Attached} }
