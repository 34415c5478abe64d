package container

import "math"

// NoRegister is the register of an element that is not packed, such as SV_Depth.
const NoRegister = math.MaxUint32

// A SignatureElement is one row of an input, output or patch-constant signature.
type SignatureElement struct {
	Stream        uint32
	Semantic      string
	SemanticIndex uint32
	SystemValue   uint32 // a D3D_NAME
	ComponentType uint32 // a D3D_REGISTER_COMPONENT_TYPE
	Register      uint32
	Mask          uint8
	UsageMask     uint8 // the components that an input always reads, or that an output never writes
	MinPrecision  uint32
}

const (
	signatureElementSize = 32
	maxSignatureElements = 4096 // a stage has at most 4 streams of 32 registers of 4 components
)

// Signature reads an ISG1, OSG1 or PSG1 part.
func (p *Part) Signature() ([]SignatureElement, error) {
	r := p.reader()
	count, offset := r.int(), r.int()
	if count > maxSignatureElements {
		return nil, p.Errorf(0, "%d elements are more than the limit of %d", count, maxSignatureElements)
	}
	rows := r.at(offset).array(count, signatureElementSize).reader()
	if r.err != nil {
		return nil, r.err
	}
	elements := make([]SignatureElement, count)
	for i := range elements {
		elements[i] = SignatureElement{
			Stream:        rows.uint32(),
			Semantic:      rows.nameAt(p.Data, rows.int()),
			SemanticIndex: rows.uint32(),
			SystemValue:   rows.uint32(),
			ComponentType: rows.uint32(),
			Register:      rows.uint32(),
			Mask:          rows.uint8(),
			UsageMask:     rows.uint8(),
		}
		rows.skip(2)
		elements[i].MinPrecision = rows.uint32()
	}
	return elements, rows.err
}
