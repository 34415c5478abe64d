package dxil

import (
	"fmt"
	"strconv"
	"strings"
)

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
	first = uint32(p.Kind) | uint32(p.AlignLog2&15)<<alignShift
	for bit, set := range map[uint32]bool{
		uavBit: p.Class == UAV, rovBit: p.ROV, globallyCoherentBit: p.GloballyCoherent, reorderCoherentBit: p.ReorderCoherent,
		counterBit: p.Counter || p.Class == Sampler && p.Mode == ComparisonSampler,
	} {
		if set {
			first |= bit
		}
	}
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
		Kind: Kind(first), AlignLog2: uint8(first >> alignShift & 15), ROV: first&rovBit != 0, Counter: first&counterBit != 0,
		GloballyCoherent: first&globallyCoherentBit != 0, ReorderCoherent: first&reorderCoherentBit != 0,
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
		if p.Class = Sampler; p.Counter {
			p.Mode, p.Counter = ComparisonSampler, false
		}
	case p.Kind == CBuffer:
		p.Class, p.Bytes = CBV, second
	case p.Kind == StructuredBuffer || p.Kind == TBuffer:
		p.Bytes = second
	}
	return p
}

// HLSL spells the resource's type. element is the element type of a structured buffer or cbuffer, or "" if it is not known.
func (p Properties) HLSL(element string) string {
	name := p.Kind.String()
	switch p.Kind {
	case InvalidKind:
		return p.Class.String()
	case SamplerKind:
		if p.Mode == ComparisonSampler {
			return "SamplerComparisonState"
		}
		return "SamplerState"
	case CBuffer:
		return withArgument("ConstantBuffer", element)
	case TBuffer:
		return withArgument("TextureBuffer", element)
	case AccelerationStructure:
		return "RaytracingAccelerationStructure"
	case FeedbackTexture2D, FeedbackTexture2DArray:
		return withArgument(name, nameIn(p.Mode, "SAMPLER_FEEDBACK_MIN_MIP", "SAMPLER_FEEDBACK_MIP_REGION_USED"))
	case RawBuffer:
		name, element = "ByteAddressBuffer", ""
	case TypedBuffer:
		name = "Buffer"
	}
	if p.Kind.IsTyped() && p.Element != InvalidElement {
		if element = p.Element.HLSL(); p.Lanes > 1 {
			element += strconv.Itoa(int(p.Lanes))
		}
		if p.Samples > 0 {
			element += ", " + strconv.Itoa(int(p.Samples))
		}
	}
	return p.accessPrefix("RasterizerOrdered") + withArgument(name, element)
}

func withArgument(template, argument string) string {
	if argument == "" {
		return template
	}
	return template + "<" + argument + ">"
}

func (p Properties) accessPrefix(rasterizerOrdered string) string {
	prefix := ""
	if p.GloballyCoherent {
		prefix = "globallycoherent "
	} else if p.ReorderCoherent {
		prefix = "reordercoherent "
	}
	switch {
	case p.ROV:
		return prefix + rasterizerOrdered
	case p.Class == UAV:
		return prefix + "RW"
	}
	return prefix
}

// String spells p as the comments of a DXC listing do: RWStructuredBuffer<stride=4, counter>.
func (p Properties) String() string {
	switch {
	case p.Kind == CBuffer || p.Kind == TBuffer || p.Kind == InvalidKind:
		return p.Kind.String()
	case p.Kind == StructuredBuffer:
		argument := fmt.Sprintf("stride=%d", p.Bytes)
		if p.Counter {
			argument += ", counter"
		}
		return p.accessPrefix("ROV") + withArgument(p.Kind.String(), argument)
	case p.Kind.IsTyped():
		argument := strings.ToUpper(p.Element.Stored().String())
		if p.Lanes > 1 {
			argument = fmt.Sprintf("%dx%s", p.Lanes, argument)
		}
		return p.accessPrefix("ROV") + withArgument(p.Kind.String(), argument)
	}
	return p.HLSL("")
}

// TableColumns returns the Type, Format and Dim columns of a binding table.
func (p Properties) TableColumns() (class, format, dim string) {
	class, format, dim = nameIn(p.Class, "texture", "UAV", "cbuffer", "sampler"), "NA", p.Kind.facts().tableColumn
	switch {
	case p.Kind.IsTyped():
		if format = p.Element.Stored().String(); p.Samples > 0 {
			dim += strconv.Itoa(int(p.Samples))
		}
	case p.Kind.IsBuffer():
		if format, dim = "struct", "r/o"; p.Kind == RawBuffer {
			format = "byte"
		}
		if p.Class == UAV {
			dim = "r/w"
		}
		if p.Counter {
			dim += "+cnt"
		}
	}
	return class, format, dim
}

// Dimensions names the four fields that getDimensions returns for the resource; "" is a field that it lacks.
func (p Properties) Dimensions() [4]string {
	fields := p.Kind.facts().dimensions
	if p.Class == UAV && fields[3] == mipLevels {
		fields[3] = ""
	}
	return fields
}
