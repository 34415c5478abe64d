package analysis

import (
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// The fields that all records of !dx.resources start with.
const (
	recordID = iota
	recordSymbol
	recordName
	recordSpace
	recordLower
	recordSize
	recordKind // or the size of a cbuffer, or the type of a sampler
)

// classRange identifies a range as a ResBind operand can: its upper bound cannot tell "up to the last register" from "unbounded".
type classRange struct {
	class        dxil.Class
	space, lower uint32
	upper        uint64
}

func (r *resolver) readRecords() {
	top := r.m.Node("!dx.resources")
	if len(top) == 0 {
		return
	}
	listing := readListing(r.m.LeadingComments())
	for class, list := range r.m.Tuple(&top[0]) {
		for _, ref := range r.m.Tuple(&list) {
			if fields := r.m.Tuple(&ref); class < int(dxil.ClassCount) && ref.Kind == ir.MetadataName && len(fields) > recordKind {
				resource := r.register(r.readRecord(dxil.Class(class), fields))
				resource.Record = r.m.Lookup(ref.Text)
				listing.complete(resource)
				r.indexRecord(resource)
			}
		}
	}
}

func (r *resolver) indexRecord(resource *Resource) {
	r.isShader = true
	r.recordByID[[2]number{constantNumber(int64(resource.Class)), constantNumber(int64(resource.ID))}] = resource
	key := classRange{resource.Class, resource.Space, resource.Lower, resource.Upper()}
	r.byRange[key] = append(r.byRange[key], resource)
	if resource.Symbol != "" {
		r.addresses[resource.Symbol] = &value{targets: []Target{{Resource: resource, index: constantNumber(0)}}}
	}
}

func (r *resolver) readRecord(class dxil.Class, fields []ir.Value) *Resource {
	word := func(i int) (n uint32) {
		if i < len(fields) {
			n, _ = fields[i].Uint32()
		}
		return n
	}
	resource := &Resource{
		ID: int(word(recordID)), Name: fields[recordName].StringText(), Symbol: fields[recordSymbol].Global(),
		Binding: dxil.Binding{Space: word(recordSpace), Lower: word(recordLower), Size: dxil.RangeSize(word(recordSize))},
	}
	// A library leaves the register for the linker to choose by writing -1.
	resource.Bound = resource.Lower != dxil.MaxRegister && resource.Space != dxil.MaxRegister
	p := &resource.Properties
	switch p.Class, p.Kind = class, dxil.Kind(word(recordKind)); class {
	case dxil.SRV:
		p.Samples = uint8(word(recordKind + 1))
	case dxil.UAV:
		p.GloballyCoherent, p.Counter, p.ROV = word(recordKind+1) != 0, word(recordKind+2) != 0, word(recordKind+3) != 0
	case dxil.CBV:
		p.Kind, p.Bytes = dxil.CBuffer, word(recordKind)
	case dxil.Sampler:
		p.Kind, p.Mode = dxil.SamplerKind, uint8(word(recordKind))
	}
	if class == dxil.SRV || class == dxil.UAV {
		readTags(p, r.m.Tuple(&fields[len(fields)-1]))
	}
	r.readSymbolType(resource, &fields[recordSymbol])
	return resource
}

func readTags(p *dxil.Properties, tags []ir.Value) {
	for i := 0; i+1 < len(tags); i += 2 {
		tag, _ := tags[i].Uint32()
		switch n, _ := tags[i+1].Uint32(); tag {
		case dxil.TagElementType:
			p.Element = dxil.ElementType(n)
		case dxil.TagStride:
			p.Bytes = n
		case dxil.TagFeedbackType:
			p.Mode = uint8(n)
		case dxil.TagReorderCoherent:
			p.ReorderCoherent = n != 0
		}
	}
}

// readSymbolType takes from the symbol what the record lacks: the HLSL type, and the number of lanes.
func (r *resolver) readSymbolType(resource *Resource, symbol *ir.Value) {
	t := symbol.Type.Elem
	if global := r.m.Lookup(resource.Symbol); t == nil && global != nil && global.Op == ir.GlobalVar {
		t = global.Elem
	}
	if t == nil || t.Innermost() == dxil.Handle {
		return
	}
	t = t.Innermost()
	resource.Type = t
	if element := r.m.Member(t, 0); resource.Kind.IsTyped() && element.Scalar().Bits > 0 {
		resource.Lanes = uint8(element.Lanes())
	}
}

// resourcesAt returns the records of the range that a ResBind states. A range without one is a resource of its own.
func (r *resolver) resourcesAt(bind *ir.Value) []*Resource {
	class, binding, ok := RangeOf(bind)
	key := classRange{class, binding.Space, binding.Lower, binding.Upper()}
	if ok && r.byRange[key] == nil {
		resource := r.register(&Resource{Binding: binding, Bound: true})
		resource.Class = class
		r.byRange[key] = []*Resource{resource}
	}
	if !ok {
		return nil
	}
	return r.byRange[key]
}
