package module

import (
	"fmt"
	"slices"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// A Record is a resource of the output.
type Record struct {
	dxil.Record
	Resource   *analysis.Resource
	SymbolType *ir.Type   // the struct that stands for it, or an array of them
	Global     *ssa.Value // in a library
}

// RecordOf returns the record of a resource, or nil if it has none.
func (m *Module) RecordOf(resource *analysis.Resource) *Record { return m.records[resource] }

func (m *Module) makeRecords() {
	implicit := slices.DeleteFunc(slices.Clone(m.Analysis.Resources()), func(r *analysis.Resource) bool { return !r.Implied || !r.Bound })
	var next [dxil.ClassCount]uint32
	for _, resource := range m.Analysis.Resources() {
		if !resource.Bound || resource.Heap {
			continue
		}
		r := m.newRecord(resource)
		m.records[resource] = r
		isDisplaced := !resource.Used && slices.ContainsFunc(implicit, func(other *analysis.Resource) bool {
			return other.Class == resource.Class && other.Space == resource.Space &&
				uint64(other.Lower) <= resource.Upper() && uint64(resource.Lower) <= other.Upper()
		})
		if !isDisplaced {
			r.ID = next[r.Class]
			next[r.Class]++
			m.Records = append(m.Records, r)
		}
	}
}

func (m *Module) newRecord(resource *analysis.Resource) *Record {
	r := &Record{Resource: resource}
	r.Record = dxil.Record{Name: resource.Name, Binding: resource.Binding, Properties: resource.Properties}
	symbol := m.symbolType(resource)
	r.SymbolType = r.arrayOf(symbol)
	if !m.IsLibrary() {
		return r
	}
	if m.Model >= dxil.SM66 {
		symbol = m.OpType(HandleType, nil)
	}
	held := r.arrayOf(symbol)
	r.Global = &ssa.Value{
		Kind: ssa.Global, Type: ir.PointerTo(held, 0), Elem: held, Flags: ir.Constant, Align: 4,
		Name: resource.Name, Source: resource.Creation,
	}
	if resource.Name == "" {
		r.Global.Name = fmt.Sprintf("%s%d.space%d", r.Class.Letter(), r.Lower, r.Space)
	}
	return r
}

func (r *Record) arrayOf(t *ir.Type) *ir.Type {
	if r.Size == 1 {
		return t
	}
	return ir.ArrayOf(int64(r.Size), t)
}

// symbolType makes the struct from which readers of DXIL take a resource's HLSL type and, for a typed one, its
// number of lanes.
func (m *Module) symbolType(resource *analysis.Resource) *ir.Type {
	element := resource.ElementType()
	switch {
	case resource.Kind == dxil.CBuffer && element != nil:
		return m.defineStruct("cbuffer."+resource.Label(), m.cbufferMembers(element))
	case resource.Kind == dxil.RawBuffer || element == nil:
		return m.defineStruct("struct."+resource.TypeName(), []*ir.Type{ir.I32})
	}
	return m.defineStruct("class."+resource.TypeName(), []*ir.Type{element})
}

func (m *Module) cbufferMembers(contents *ir.Type) []*ir.Type {
	if dxil.IsLayout(contents) {
		contents = contents.Fields[0]
	}
	return slices.DeleteFunc(slices.Clone(m.Source.Underlying(contents).Fields), dxil.IsPadding)
}

// CreateHandle is the pseudo-intrinsic that makes a handle of a resource that is already known:
//
//	call target(...) @lowering.handle(i32 resource, i32 index)
const CreateHandle = "@lowering.handle"

// NewCreation returns a call of [CreateHandle].
func (m *Module) NewCreation(resource *analysis.Resource, index *ssa.Value) *ssa.Value {
	number := ssa.I32(slices.Index(m.Analysis.Resources(), resource))
	return &ssa.Value{Op: ir.Call, Type: resource.Type, Text: CreateHandle, Effect: ssa.Reads, Args: []*ssa.Value{number, index}}
}
