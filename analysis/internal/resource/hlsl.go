package resource

import (
	"fmt"
	"regexp"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
)

var (
	dxcTemplate = regexp.MustCompile(`^(?:hostlayout\.)?class\.(\w*(?:Buffer|Texture\w+)<.*>)(?:\.\d+)?$`)
	dxcVector   = regexp.MustCompile(`vector<([\w ]+), (\d+)> ?`)
	dxcMatrix   = regexp.MustCompile(`matrix<([\w ]+), (\d+), (\d+)> ?`)
	dxcScalar   = regexp.MustCompile(`\b(unsigned (int|short|long long)|short|long long)\b`)
	hlslScalars = map[string]string{
		"unsigned int": "uint", "unsigned short": "uint16_t", "short": "int16_t",
		"unsigned long long": "uint64_t", "long long": "int64_t",
	}
)

// TypeName spells the shape's type in HLSL, such as "RWBuffer<float4>".
func (s *Shape) TypeName() string {
	if name := s.nameFromDXC(); name != "" {
		return name
	}
	element := ""
	if t := s.ElementType(); t != nil {
		element = printable.Text(dxil.TypeInHLSL(t))
	}
	return s.HLSL(element)
}

// nameFromDXC reads %"class.AppendStructuredBuffer<vector<unsigned int, 2> >", which says more than the record does.
func (s *Shape) nameFromDXC() string {
	isTemplate := s.Kind.IsTyped() || s.Kind == dxil.StructuredBuffer
	isNormalized := s.Element > dxil.F64 // the name leaves out unorm and snorm
	if s.Type == nil || s.Type.Kind != ir.KindNamed || !isTemplate || isNormalized {
		return ""
	}
	match := dxcTemplate.FindStringSubmatch(ir.NameText(s.Type.Name))
	if match == nil {
		return ""
	}
	name := dxcScalar.ReplaceAllStringFunc(match[1], func(scalar string) string { return hlslScalars[scalar] })
	name = dxcMatrix.ReplaceAllString(dxcVector.ReplaceAllString(name, "$1$2"), "${1}${2}x$3")
	if s.Kind.IsMultisampled() {
		name = strings.Replace(name, ", 0>", ">", 1)
	}
	if s.GloballyCoherent {
		name = "globallycoherent " + name
	}
	return printable.Text(name)
}

// ElementType returns the element type of an LLVM handle type, or nil.
func (s *Shape) ElementType() *ir.Type {
	if s.Type == nil || s.Type.Kind != ir.KindTarget || len(s.Type.Fields) == 0 {
		return nil
	}
	return s.Type.Fields[0]
}

// Declaration spells the resource as HLSL would declare it: "RWBuffer<float4> B[4] : register(u1, space2)".
func (r *Resource) Declaration() string {
	text := r.TypeName()
	if r.isBufferBlock() {
		text = strings.ToLower(r.Kind.String())
	}
	if r.Name != "" {
		text += " " + printable.Text(r.Name)
	}
	if r.Size == dxil.Unbounded && !r.LacksRecord {
		text += "[]"
	} else if r.Size > 1 {
		text += fmt.Sprintf("[%d]", r.Size)
	}
	if r.Bound {
		text += fmt.Sprintf(" : register(%s%d, space%d)", r.Class.Letter(), r.Lower, r.Space)
	}
	return text
}

// isBufferBlock tells "cbuffer Name { ... }" from "ConstantBuffer<T> Name".
func (r *Resource) isBufferBlock() bool {
	if r.Kind != dxil.CBuffer && r.Kind != dxil.TBuffer || r.Size != 1 {
		return false
	}
	t := r.ElementType()
	if t != nil && dxil.IsLayout(t) {
		t = t.Fields[0]
	}
	return t == nil || t.Kind != ir.KindNamed || strings.Contains(t.Name, "__cblayout_")
}

// Declaration spells what the target is an element of, in HLSL.
func (t Target) Declaration() string {
	r := t.Resource
	if !r.Heap {
		viewed := *r
		viewed.Shape = *t.Shape()
		return viewed.Declaration()
	}
	text := "ResourceDescriptorHeap"
	if r.Class == dxil.Sampler {
		text = "SamplerDescriptorHeap"
	}
	if index, known := t.Index(); known {
		text += fmt.Sprintf("[%d]", index)
	} else {
		text += "[?]"
	}
	if t.View != nil {
		text = t.View.TypeName() + " = " + text
	}
	return text
}

// Label names the target briefly: "Out", "B[2]", "B[?]", "heap[5]". A resource without a name goes by its type.
func (t Target) Label() string {
	r := t.Resource
	name := printable.Text(r.Name)
	switch {
	case r.Heap:
		return t.String()
	case name == "":
		return t.Shape().TypeName()
	case r.Size == 1:
		return name
	}
	if index, known := t.Index(); known {
		return fmt.Sprintf("%s[%d]", name, index)
	}
	return name + "[?]"
}

// Traits lists what is notable about a shape, beyond its HLSL type.
func (s *Shape) Traits() (traits []string) {
	switch s.Kind {
	case dxil.StructuredBuffer:
		if element := s.ElementType(); element != nil && element.Scalar().Kind == ir.KindInt {
			traits = append(traits, "signedness not recorded")
		}
		traits = append(traits, fmt.Sprintf("stride %d", s.Bytes))
	case dxil.CBuffer:
		traits = append(traits, fmt.Sprintf("%d bytes", s.Bytes))
	}
	if s.Counter {
		traits = append(traits, "counter")
	}
	return traits
}

// Traits lists what is notable about a resource, beyond its declaration.
func (r *Resource) Traits() []string {
	traits := r.Shape.Traits()
	switch {
	case r.Counter && r.Increments && !r.Decrements:
		traits[len(traits)-1] += " (increments)"
	case r.Counter && r.Decrements && !r.Increments:
		traits[len(traits)-1] += " (decrements)"
	}
	if r.Implied {
		traits = append(traits, "implicit binding")
	}
	if !r.Used {
		traits = append(traits, "unused")
	}
	return traits
}

// Label returns the resource's name, or its type if it has none.
func (r *Resource) Label() string {
	if r.Name == "" {
		return r.TypeName()
	}
	return printable.Text(r.Name)
}
