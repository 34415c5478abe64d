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
	for _, resource := range m.Analysis.Resources() {
		if resource.Recorded && resource.Bound && resource.Kind != dxil.InvalidKind && !resource.Heap {
			m.addRecord(m.newRecord(resource), uint32(resource.ID))
		}
	}
}

func (m *Module) addRecord(r *Record, id uint32) {
	r.ID = id
	m.nextID[r.Class] = max(m.nextID[r.Class], id+1)
	m.records[r.Resource] = r
	m.Records = append(m.Records, r)
}

// ensureRecord returns why a resource has no record, or "". With [Options.KeepAll] it makes one for a resource that
// the shader proper does not have.
func (m *Module) ensureRecord(resource *analysis.Resource) (problem string) {
	switch {
	case m.records[resource] != nil:
		return ""
	case resource.Kind == dxil.InvalidKind:
		return "neither a record nor an annotation says what kind of resource " + resource.Label() + " is"
	case !m.Options.KeepAll && resource.Bound:
		return resource.String() + " is not in the binding table, since no path was found that uses it"
	case !m.Options.KeepAll:
		return resource.Label() + " has no register"
	}
	r := m.newRecord(resource)
	if !resource.Bound {
		m.NotAShader(resource.Definition(), "%s has no register", resource.Label())
		r.Lower = dxil.MaxRegister // as a library leaves it to the linker
		r.Size = max(r.Size, 1)
	}
	m.addRecord(r, m.nextID[r.Class])
	return ""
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
