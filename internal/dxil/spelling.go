package dxil

import (
	"fmt"
	"strconv"
	"strings"

	"dxil-lsp/internal/ir"
)

// HLSL spells the resource's type. element is that of a structured buffer or cbuffer, or "" if it is not known.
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
		return p.accessPrefix("RasterizerOrdered") + "ByteAddressBuffer"
	case TypedBuffer:
		name = "Buffer"
	}
	if p.Kind.IsTyped() && p.Element != InvalidElement {
		element = p.Element.HLSL()
		if p.Lanes > 1 {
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
	}
	if p.ReorderCoherent {
		prefix += "reordercoherent "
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
	name := p.accessPrefix("ROV") + p.Kind.String()
	switch {
	case p.Kind == SamplerKind:
		return p.HLSL("")
	case p.Kind == RawBuffer:
		return p.accessPrefix("ROV") + "ByteAddressBuffer"
	case p.Kind == StructuredBuffer && p.Counter:
		return fmt.Sprintf("%s<stride=%d, counter>", name, p.Bytes)
	case p.Kind == StructuredBuffer:
		return fmt.Sprintf("%s<stride=%d>", name, p.Bytes)
	case p.Kind.IsFeedback():
		return withArgument(p.Kind.String(), nameIn(p.Mode, "MinMip", "MipRegionUsed"))
	case p.Kind.IsTyped() && p.Lanes > 1:
		return fmt.Sprintf("%s<%dx%s>", name, p.Lanes, p.Element.inComment())
	case p.Kind.IsTyped():
		return withArgument(name, p.Element.inComment())
	}
	return p.Kind.String()
}

// inComment spells "unorm_f32" as "UNormF32".
func (e ElementType) inComment() string {
	return strings.Replace(strings.ToUpper(e.String()), "NORM_", "Norm", 1)
}

// TableColumns returns the Type, Format and Dim columns of a binding table.
func (p Properties) TableColumns() (class, format, dim string) {
	class = nameIn(p.Class, "texture", "UAV", "cbuffer", "sampler")
	format = "NA"
	dim = p.Kind.facts().tableColumn
	switch {
	case p.Kind.IsTyped():
		format = p.Element.Stored().String()
		if p.Samples > 0 {
			dim += strconv.Itoa(int(p.Samples))
		}
	case p.Kind.IsBuffer():
		format = "struct"
		dim = "r/o"
		if p.Kind == RawBuffer {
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

// TypeInHLSL spells a data type. IR does not record signedness, so integers are spelled as signed.
func TypeInHLSL(t *ir.Type) string {
	switch {
	case t.Kind == ir.KindVector:
		return TypeInHLSL(t.Elem) + strconv.FormatInt(t.Len, 10)
	case t.Kind == ir.KindArray:
		return fmt.Sprintf("%s[%d]", TypeInHLSL(t.Elem), t.Len)
	case IsLayout(t):
		return TypeInHLSL(t.Fields[0])
	case t.Kind == ir.KindNamed:
		name := ir.NameText(t.Name)
		for _, prefix := range []string{"hostlayout.", "struct.", "class.", "__cblayout_"} {
			name = strings.TrimPrefix(name, prefix)
		}
		return name
	case t.Kind == ir.KindStruct:
		fields := make([]string, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = TypeInHLSL(field) + "; "
		}
		return "struct { " + strings.Join(fields, "") + "}"
	case t == ir.I1:
		return I1.HLSL()
	}
	if e := elementTypeOf(t, true); e != InvalidElement {
		return e.HLSL()
	}
	return t.String()
}
