// Package resource is the vocabulary of the analysis: resources, their elements, and the registers that they take.
package resource

import (
	"fmt"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
)

// A Shape is what kind of thing a resource is.
type Shape struct {
	dxil.Properties
	// Type is the handle type in LLVM IR, or the struct that DXC names after the HLSL type. It may be nil.
	Type *ir.Type
}

// A Resource is a range of registers, a resource that has none yet, or a descriptor heap.
//
// The resolver declares a resource once, and keeps it for as long as it follows a file. Each version of the file
// then has its own copy, the row of its binding table, which adds the Usage and any registers that were assigned.
type Resource struct {
	Shape
	dxil.Binding
	Name    string
	Bound   bool // Binding's Space and Lower are valid
	Heap    bool // a descriptor heap: the sampler heap if its class is Sampler
	Implied bool // the compiler chooses its registers, in Order
	Order   uint32
	// LacksRecord is set if only a createHandle tells of it. That gives its class, ID and registers, but not its space.
	LacksRecord bool

	Record *ir.Stmt // its metadata record in DXIL, or nil
	Symbol string   // its global in a DXIL library, or ""
	Serial int      // the same in a declaration and in all its rows

	Usage
}

// Usage is what one version of a module does with a resource.
type Usage struct {
	ID       int      // the record ID within its class
	Recorded bool     // DXIL has a record for it, or would have: reachable code creates it
	Used     bool     // something reachable accesses it, or hands it out of the module
	Creation *ir.Stmt // its first creation call; the handle's global for a cbuffer that has none; or nil

	Increments, Decrements bool      // the directions in which its counter moves
	Overlapped             *Resource // one other resource with which it shares a register, or nil
}

// Definition returns the record, or else the first creation call.
func (r *Resource) Definition() *ir.Stmt {
	if r.Record != nil && !r.Record.IsBorrowed() {
		return r.Record
	}
	return r.Creation
}

// Overlaps reports whether the resource shares a register with another.
func (r *Resource) Overlaps() bool { return r.Overlapped != nil }

// Registers describes where the resource is bound: "u3-u6, space0".
func (r *Resource) Registers() string {
	switch {
	case r.Heap && r.Class == dxil.Sampler:
		return "the sampler heap"
	case r.Heap:
		return "the resource heap"
	case r.LacksRecord:
		return fmt.Sprintf("range %s%d, which has no record", r.Class.IDPrefix(), r.ID)
	case !r.Bound:
		return "no register"
	}
	return r.Describe(r.Class)
}

// String names the resource in a message: "Out (u3, space0)".
func (r *Resource) String() string {
	switch {
	case r.Heap:
		return r.Registers()
	case r.Name == "":
		return fmt.Sprintf("the unnamed %s (%s)", r.TypeName(), r.Registers())
	}
	return fmt.Sprintf("%s (%s)", printable.Text(r.Name), r.Registers())
}

// SameRange reports whether choosing between two resources is only a choice of index.
// Like LLVM, it ignores names and types.
func (r *Resource) SameRange(other *Resource) bool {
	return r == other || r.Bound && other.Bound && r.Class == other.Class && r.Binding == other.Binding
}

// RangeKey spells the range, so that two resources have one key exactly if they have the same range.
func (r *Resource) RangeKey() string {
	switch {
	case r.Heap:
		return r.unboundName()
	case r.Bound:
		return fmt.Sprintf("%s%d-%d,space%d", r.Class.Letter(), r.Lower, r.Upper(), r.Space)
	}
	return fmt.Sprintf("%s#%s%d", r.unboundName(), r.Class.IDPrefix(), r.ID)
}

func (r *Resource) unboundName() string {
	switch {
	case r.Heap && r.Class == dxil.Sampler:
		return "samplerheap"
	case r.Heap:
		return "heap"
	}
	return "@" + r.Name
}
