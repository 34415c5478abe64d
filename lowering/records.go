package lowering

import (
	"fmt"
	"slices"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// A record is a resource of the output.
type record struct {
	*analysis.Resource
	id       *ssa.Value // set once all records are known
	symbol   *ir.Type   // the struct that stands for it, or an array of them
	global   *ssa.Value // in a library
	atomic64 bool
}

func (l *lowerer) recordOf(resource *analysis.Resource) *record {
	if l.records[resource] != nil {
		return l.records[resource]
	}
	r := &record{Resource: resource, id: ssa.I32(0), symbol: l.symbolType(resource)}
	r.id.Aux = r
	if held := r.symbol; l.stage == dxil.Library {
		if l.Model >= dxil.SM66 {
			held = l.opType("H", nil)
		}
		r.global = &ssa.Value{
			Kind: ssa.Global, Elem: r.arrayOf(held), Flags: ir.Constant, Align: 4, Name: resource.Name, Source: resource.Creation, Aux: r,
		}
		r.global.Type = ir.PointerTo(r.global.Elem, 0)
		if resource.Name == "" {
			r.global.Name = fmt.Sprintf("%s%d.space%d", resource.Class.Letter(), resource.Lower, resource.Space)
		}
	}
	r.symbol, l.records[resource] = r.arrayOf(r.symbol), r
	return r
}

func (r *record) arrayOf(t *ir.Type) *ir.Type {
	if r.Size == 1 {
		return t
	}
	return ir.ArrayOf(int64(r.Size), t)
}

// symbolType makes the struct from which readers of DXIL take a resource's HLSL type and, for a typed one, its number of lanes.
func (l *lowerer) symbolType(resource *analysis.Resource) *ir.Type {
	name, fields := "class."+resource.TypeName(), []*ir.Type{resource.ElementType()}
	switch {
	case resource.Kind == dxil.CBuffer:
		name, fields = "cbuffer."+resource.Label(), nil
		for _, field := range analysis.FieldsOf(l.source, l.layout, resource.ElementType()) {
			fields = append(fields, field.Type)
		}
	case resource.Kind == dxil.RawBuffer || fields[0] == nil:
		name, fields = "struct."+resource.TypeName(), []*ir.Type{ir.I32}
	}
	body := ir.StructOf(false, fields...)
	for n := 0; ; n++ {
		t := ir.NamedType(ir.MakeName('%', name))
		if n > 0 {
			t = ir.NamedType(ir.MakeName('%', fmt.Sprintf("%s.%d", name, n)))
		}
		if l.source.Lookup(t.Name) == nil && (l.types[t] == nil || l.types[t] == body) {
			l.types[t] = body
			return t
		}
	}
}

// numberRecords puts the resources that reachable code creates in record order.
// An unused one has not kept implicit ones from its registers, so it gives way to them.
func (l *lowerer) numberRecords() {
	implicit := slices.DeleteFunc(slices.Clone(l.analysis.Resources()), func(r *analysis.Resource) bool { return !r.Implied || !r.Bound })
	var next [dxil.ClassCount]int64
	for _, resource := range l.analysis.Resources() {
		isDisplaced := !resource.Used && slices.ContainsFunc(implicit, func(other *analysis.Resource) bool {
			return other.Class == resource.Class && other.Space == resource.Space &&
				uint64(other.Lower) <= resource.Upper() && uint64(resource.Lower) <= other.Upper()
		})
		if r := l.records[resource]; r != nil && !isDisplaced {
			r.id.Int, l.table = next[r.Class], append(l.table, r)
			next[r.Class]++
		}
	}
}

func (l *lowerer) noteAtomic64(r *reference) {
	if r.shape.Kind.IsTyped() {
		l.flags |= dxil.FlagAtomic64Typed
	}
	if r.resource != nil && l.stage != dxil.Library {
		l.records[r.resource].atomic64 = true
	} else {
		l.flags |= dxil.FlagAtomic64Heap // DXC finds no record behind a library's handles either
	}
}
