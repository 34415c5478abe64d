package resource

import "dxil-lsp/internal/dxil"

// A Difference is a property in which an annotation and a record disagree.
type Difference struct {
	Property            string
	Annotated, Recorded any
}

// Contradiction returns the first difference between an annotation and a record that matters, or nil.
func Contradiction(said, record dxil.Properties) *Difference {
	switch {
	case said.Kind == dxil.TBuffer || record.Kind == dxil.TBuffer: // DXC annotates these as cbuffers, and records SRVs
	case said.Kind != record.Kind:
		return &Difference{"kind", said.Kind, record.Kind}
	case said.Class != record.Class:
		return &Difference{"class", said.Class, record.Class}
	case said.Kind.IsTyped() && said.Element.Stored() != record.Element.Stored():
		return &Difference{"element type", said.Element, record.Element}
	case said.Kind == dxil.StructuredBuffer && said.Bytes != record.Bytes:
		return &Difference{"stride", said.Bytes, record.Bytes}
	case said.Kind == dxil.CBuffer && said.Bytes != record.Bytes:
		return &Difference{"size", said.Bytes, record.Bytes}
	case said.ROV != record.ROV:
		return &Difference{"rasterizer-ordered flag", said.ROV, record.ROV}
	case said.Counter && !record.Counter:
		return &Difference{"counter flag", true, false}
	case said.Mode != record.Mode && record.Mode <= dxil.ComparisonSampler:
		return &Difference{"type", said.HLSL(""), record.HLSL("")}
	}
	return nil
}
