package dxil

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"dxil-lsp/internal/ir"
)

// Handle is the type of every handle in DXIL.
var Handle = ir.NamedType("%dx.types.Handle")

// Address spaces.
const (
	ConstantMemory = 2 // of a cbuffer's members
	GroupShared    = 3 // of memory that the threads of a group share
)

// RowSize is the size in bytes of a row of a cbuffer.
const RowSize = 16

// defaultLayout is what LLVM 22 gives a dxil triple.
const defaultLayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-" +
	"n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"

// LayoutOf returns the data layout of a shader module.
func LayoutOf(m *ir.Module) *ir.Layout {
	description := cmp.Or(m.DataLayout(), defaultLayout)
	if m.Triple() == "dxil-ms-dx" { // DXC's LLVM aligns a vector as its element, and does not say so
		description += "-ve"
	}
	return m.Layout(description, func(t *ir.Type) (int64, bool) {
		if (IsPadding(t) || IsLayout(t)) && len(t.Ints) > 0 {
			return t.Ints[0], true
		}
		return 0, false
	})
}

// IsPadding reports whether t is target("dx.Padding", bytes).
func IsPadding(t *ir.Type) bool { return t.Kind == ir.KindTarget && t.Name == "dx.Padding" }

// IsLayout reports whether t is target("dx.Layout", struct, size, offsets...).
func IsLayout(t *ir.Type) bool {
	return t.Kind == ir.KindTarget && t.Name == "dx.Layout" && len(t.Fields) == 1
}

// IsHandle reports whether t is a resource handle in either dialect.
func IsHandle(t *ir.Type) bool {
	isOurs := t.Kind == ir.KindTarget && strings.HasPrefix(t.Name, "dx.")
	return t == Handle || isOurs && t.Name != "dx.Padding" && t.Name != "dx.Layout"
}

// A HandleForm is the shape of one family of target("dx.*") types.
type HandleForm struct {
	Name    string
	Types   []string // the names of its type parameters
	Ints    []string // the names of its integer parameters
	Example string   // parameters that make a common resource
}

var handleForms = []HandleForm{
	{"dx.TypedBuffer", element, []string{writeable, ordered, signed}, "<4 x float>, 1, 0, 0"},
	{"dx.RawBuffer", element, []string{writeable, ordered}, "i8, 1, 0"},
	{"dx.Texture", element, []string{writeable, ordered, signed, textureKind}, "<4 x float>, 0, 0, 0, 2"},
	{"dx.MSTexture", element, []string{writeable, samples, signed, textureKind}, "<4 x float>, 0, 4, 0, 3"},
	{"dx.FeedbackTexture", nil, []string{feedbackType, textureKind}, "0, 17"},
	{"dx.CBuffer", []string{"layout"}, nil, "<{ float }>"},
	{"dx.Sampler", nil, []string{samplerType}, "0"},
}

// The names of the parameters.
const (
	writeable    = "writeable"
	ordered      = "rasterizer-ordered"
	signed       = "signed"
	textureKind  = "kind"
	feedbackType = "feedback type"
	samplerType  = "sampler type"
)

var element = []string{"element"}

// parameter returns an integer parameter of a type of this form, or 0 if the form has none of that name.
func (form *HandleForm) parameter(t *ir.Type, name string) int64 {
	if i := slices.Index(form.Ints, name); i >= 0 {
		return t.Ints[i]
	}
	return 0
}

// HandleTypes lists the target types of LLVM's DirectX backend.
func HandleTypes() []HandleForm { return slices.Clone(handleForms) }

// FormOf returns the form of a handle type, or nil if this version does not know it.
func FormOf(t *ir.Type) *HandleForm {
	for i := range handleForms {
		if t.Kind == ir.KindTarget && handleForms[i].Name == t.Name {
			return &handleForms[i]
		}
	}
	return nil
}

// PropertiesOf derives a resource's properties from its handle type, as LLVM's ResourceTypeInfo does.
func PropertiesOf(t *ir.Type, m *ir.Module, layout *ir.Layout) (Properties, error) {
	form := FormOf(t)
	if form == nil {
		return Properties{}, fmt.Errorf("%s is not a resource handle type", t)
	}
	// Further integers are let through: a newer LLVM may append some.
	if len(t.Fields) != len(form.Types) || len(t.Ints) < len(form.Ints) {
		return Properties{}, fmt.Errorf("%s takes the parameters %s",
			form.Name, strings.Join(slices.Concat(form.Types, form.Ints), ", "))
	}
	if name := form.badParameter(t); name != "" {
		return Properties{}, fmt.Errorf("%s has a %s that %s does not allow", t, name, form.Name)
	}
	return form.properties(t, m, layout), nil
}

func (form *HandleForm) properties(t *ir.Type, m *ir.Module, layout *ir.Layout) Properties {
	p := Properties{Kind: Kind(form.parameter(t, textureKind)), Samples: uint8(form.parameter(t, samples))}
	if form.parameter(t, writeable) != 0 {
		p.Class = UAV
		p.ROV = form.parameter(t, ordered) != 0
	}
	switch t.Name {
	case "dx.FeedbackTexture":
		return Properties{Class: UAV, Kind: p.Kind, Mode: uint8(form.parameter(t, feedbackType))}
	case "dx.Sampler":
		return Properties{Class: Sampler, Kind: SamplerKind, Mode: uint8(form.parameter(t, samplerType))}
	case "dx.CBuffer":
		return Properties{Class: CBV, Kind: CBuffer, Bytes: byteCount(layout.Size(t.Fields[0]))}
	case "dx.RawBuffer":
		p.describeRaw(t.Fields[0], m, layout)
		return p
	case "dx.TypedBuffer":
		p.Kind = TypedBuffer
	}
	p.Element = elementTypeOf(t.Fields[0].Scalar(), form.parameter(t, signed) != 0)
	p.Lanes = uint8(min(t.Fields[0].Lanes(), math.MaxUint8))
	return p
}

func (p *Properties) describeRaw(element *ir.Type, m *ir.Module, layout *ir.Layout) {
	if element == ir.I8 || element == ir.Void {
		p.Kind = RawBuffer
		return
	}
	p.Kind = StructuredBuffer
	p.Bytes = byteCount(layout.Size(element))
	if m.Underlying(element).Kind == ir.KindStruct {
		p.AlignLog2 = uint8(bits.Len64(uint64(layout.Align(element))) - 1)
	}
}

// byteCount saturates, so that a huge type does not pass for a small one.
func byteCount(size int64) uint32 { return uint32(min(uint64(size), math.MaxUint32)) }

// badParameter names a parameter whose value the form does not allow, or returns "".
func (form *HandleForm) badParameter(t *ir.Type) string {
	allowed := map[string]kindSet{
		"dx.Texture": textures &^ multisampled, "dx.MSTexture": multisampled, "dx.FeedbackTexture": feedbackTextures,
	}[t.Name]
	switch {
	case allowed != 0 && allowed>>uint64(form.parameter(t, textureKind))&1 == 0:
		return textureKind
	case uint64(form.parameter(t, feedbackType)) >= feedbackModes:
		return feedbackType
	case uint64(form.parameter(t, samplerType)) >= samplerModes:
		return samplerType
	}
	return ""
}

var (
	signedElements = map[*ir.Type]ElementType{
		ir.I16: I16, ir.I32: I32, ir.I64: I64, ir.Half: F16, ir.Float: F32, ir.Double: F64,
	}
	unsignedElements = map[*ir.Type]ElementType{ir.I16: U16, ir.I32: U32, ir.I64: U64}
)

func elementTypeOf(scalar *ir.Type, isSigned bool) ElementType {
	if scalar.Kind == ir.KindInt && !isSigned {
		return unsignedElements[scalar]
	}
	return signedElements[scalar]
}
