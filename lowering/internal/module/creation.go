package module

import (
	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// CreateHandle is the pseudo-intrinsic that stands for every creation call, once the analysis has said what it makes.
// Its first operand numbers a [Creation], and its second counts from the resource's lower bound:
//
//	%h = call target("dx.RawBuffer", i32, 1, 0) @lowering.handle(i32 0, i32 %index)
const CreateHandle = "@lowering.handle"

// A Creation is all that is constant about a creation call.
type Creation struct {
	Resource  *analysis.Resource // a range or a heap
	IsMarked  bool               // its index derives from nonuniformindex
	IsFlagged bool               // the call itself says that the index is not uniform
	Problem   string             // why there is no Resource
}

// NewCreation returns a call of [CreateHandle].
func (m *Module) NewCreation(c Creation, handleType *ir.Type, index *ssa.Value) *ssa.Value {
	if c.Problem == "" && !c.Resource.Heap {
		c.Problem = m.ensureRecord(c.Resource)
	}
	m.creations = append(m.creations, c)
	args := []*ssa.Value{ssa.I32(len(m.creations) - 1), index}
	return &ssa.Value{Op: ir.Call, Type: handleType, Text: CreateHandle, Effect: ssa.Reads, Args: args}
}

// IsCreation reports whether v calls [CreateHandle].
func IsCreation(v *ssa.Value) bool { return v.Is(ir.Call) && v.Text == CreateHandle }

// CreationBy returns what a call of [CreateHandle] makes, and the index of the element.
func (m *Module) CreationBy(call *ssa.Value) (c Creation, index *ssa.Value) {
	return m.creations[call.Args[0].Int], call.Args[1]
}
