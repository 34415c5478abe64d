package dxil

// Properties say what a resource is, apart from where it is bound.
type Properties struct {
	Class     Class
	Kind      Kind
	Element   ElementType // of a typed buffer or texture
	Lanes     uint8       // of a typed buffer or texture; 0 if not known
	Samples   uint8       // of a multisampled texture; 0 if not stated
	AlignLog2 uint8       // of a structured buffer's element
	Mode      uint8       // the type of a sampler or of a feedback texture
	Bytes     uint32      // the stride of a structured buffer, or the size of a cbuffer

	ROV, Counter, GloballyCoherent, ReorderCoherent bool
}

// ComparisonSampler is the Mode of a SamplerComparisonState.
const ComparisonSampler = 1

// The bits of the first word of %dx.types.ResourceProperties, as in DXC's DxilResourceProperties.h.
const (
	alignShift          = 8
	uavBit              = 1 << 12
	rovBit              = 1 << 13
	globallyCoherentBit = 1 << 14
	counterBit          = 1 << 15 // on a sampler: comparison
	reorderCoherentBit  = 1 << 16
)

// Words encodes p as the operand of annotateHandle.
func (p Properties) Words() (first, second uint32) {
	compares := p.Class == Sampler && p.Mode == ComparisonSampler
	first = uint32(p.Kind) | uint32(p.AlignLog2&15)<<alignShift |
		bit(p.Class == UAV)*uavBit |
		bit(p.ROV)*rovBit |
		bit(p.GloballyCoherent)*globallyCoherentBit |
		bit(p.Counter || compares)*counterBit |
		bit(p.ReorderCoherent)*reorderCoherentBit
	switch {
	case p.Kind.IsTyped():
		return first, uint32(p.Element.Stored()) | uint32(p.Lanes)<<8 | uint32(p.Samples)<<16
	case p.Kind.IsFeedback():
		return first, uint32(p.Mode)
	}
	return first, p.Bytes
}

// DecodeProperties reads the operand of annotateHandle.
func DecodeProperties(first, second uint32) Properties {
	p := Properties{
		Kind:             Kind(first),
		AlignLog2:        uint8(first >> alignShift & 15),
		ROV:              first&rovBit != 0,
		GloballyCoherent: first&globallyCoherentBit != 0,
		Counter:          first&counterBit != 0,
		ReorderCoherent:  first&reorderCoherentBit != 0,
	}
	if first&uavBit != 0 {
		p.Class = UAV
	}
	switch {
	case p.Kind.IsTyped():
		p.Element, p.Lanes, p.Samples = ElementType(second), uint8(second>>8), uint8(second>>16)
	case p.Kind.IsFeedback():
		p.Mode = uint8(second)
	case p.Kind == SamplerKind:
		p.Class = Sampler
		if p.Counter {
			p.Mode = ComparisonSampler
			p.Counter = false
		}
	case p.Kind == CBuffer:
		p.Class, p.Bytes = CBV, second
	case p.Kind == StructuredBuffer || p.Kind == TBuffer:
		p.Bytes = second
	}
	return p
}

// Dimensions names the four fields that getDimensions returns for the resource; "" is a field that it lacks.
func (p Properties) Dimensions() [4]string {
	has := p.Kind.facts().dimensions
	if p.Class == UAV && has[levelsField] == mipLevels {
		has[levelsField] = ""
	}
	return has
}
