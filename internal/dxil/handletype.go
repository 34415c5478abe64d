package dxil

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"dxil-lsp/internal/ir"
)

// Handle is the type of every handle in DXIL.
var Handle = ir.NamedType("%dx.types.Handle")

// GroupShared is the address space of memory that the threads of a group share.
const GroupShared = 3

// RowSize is the size in bytes of a row of a cbuffer.
const RowSize = 16

// defaultLayout is what LLVM 22 gives a dxil triple.
const defaultLayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"

// LayoutOf returns the data layout of a shader module.
func LayoutOf(m *ir.Module) *ir.Layout {
	return m.Layout(defaultLayout, func(t *ir.Type) (int64, bool) {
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
	return t == Handle || t.Kind == ir.KindTarget && strings.HasPrefix(t.Name, "dx.") && t.Name != "dx.Padding" && t.Name != "dx.Layout"
}

// A HandleForm is the shape of one family of target("dx.*") types.
type HandleForm struct {
	Name    string
	Types   []string // the names of its type parameters
	Ints    []string // the names of its integer parameters
	Example string   // parameters that make a common resource
}

// HandleForms lists the target types of LLVM's DirectX backend.
var HandleForms = []HandleForm{
	{"dx.TypedBuffer", []string{"element"}, []string{"writeable", "rasterizer-ordered", "signed"}, "<4 x float>, 1, 0, 0"},
	{"dx.RawBuffer", []string{"element"}, []string{"writeable", "rasterizer-ordered"}, "i8, 1, 0"},
	{"dx.Texture", []string{"element"}, []string{"writeable", "rasterizer-ordered", "signed", "kind"}, "<4 x float>, 0, 0, 0, 2"},
	{"dx.MSTexture", []string{"element"}, []string{"writeable", "samples", "signed", "kind"}, "<4 x float>, 0, 4, 0, 3"},
	{"dx.FeedbackTexture", nil, []string{"feedback type", "kind"}, "0, 17"},
	{"dx.CBuffer", []string{"layout"}, nil, "<{ float }>"},
	{"dx.Sampler", nil, []string{"sampler type"}, "0"},
}

// HandleTypes lists the target types of LLVM's DirectX backend.
func HandleTypes() []HandleForm { return slices.Clone(HandleForms) }

// FormOf returns the form of a handle type, or nil if this version does not know it.
func FormOf(t *ir.Type) *HandleForm {
	for i := range HandleForms {
		if t.Kind == ir.KindTarget && HandleForms[i].Name == t.Name {
			return &HandleForms[i]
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
	var p Properties
	fits := true
	switch n := t.Ints; t.Name {
	case "dx.TypedBuffer":
		p = typedProperties(TypedBuffer, t)
	case "dx.Texture":
		p = typedProperties(Kind(n[3]), t)
		fits = p.Kind.IsTexture() && !p.Kind.IsMultisampled() && int64(p.Kind) == n[3]
	case "dx.MSTexture":
		p = typedProperties(Kind(n[3]), t)
		p.ROV, p.Samples, fits = false, uint8(n[1]), p.Kind.IsMultisampled() && int64(p.Kind) == n[3]
	case "dx.RawBuffer":
		p = Properties{Class: classOf(n[0]), Kind: RawBuffer, ROV: n[0] != 0 && n[1] != 0}
		if element := t.Fields[0]; element != ir.I8 && element != ir.Void {
			p.Kind, p.Bytes = StructuredBuffer, uint32(layout.Size(element))
			if m.Underlying(element).Kind == ir.KindStruct {
				p.AlignLog2 = uint8(bits.Len64(uint64(layout.Align(element))) - 1)
			}
		}
	case "dx.FeedbackTexture":
		p = Properties{Class: UAV, Kind: Kind(n[1]), Mode: uint8(n[0])}
		fits = p.Kind.IsFeedback() && uint64(n[0]) <= 1
	case "dx.CBuffer":
		p = Properties{Class: CBV, Kind: CBuffer, Bytes: uint32(layout.Size(t.Fields[0]))}
	case "dx.Sampler":
		p, fits = Properties{Class: Sampler, Kind: SamplerKind, Mode: uint8(n[0])}, uint64(n[0]) <= 2
	}
	if !fits {
		return Properties{}, fmt.Errorf("%s has a %s that %s does not allow", t, form.Ints[len(form.Ints)-1], form.Name)
	}
	return p, nil
}

func classOf(writeable int64) Class {
	if writeable != 0 {
		return UAV
	}
	return SRV
}

func typedProperties(kind Kind, t *ir.Type) Properties {
	element := t.Fields[0]
	return Properties{
		Class: classOf(t.Ints[0]), Kind: kind, ROV: t.Ints[0] != 0 && t.Ints[1] != 0,
		Element: elementTypeOf(element.Scalar(), t.Ints[2] != 0), Lanes: uint8(element.Lanes()),
	}
}

func elementTypeOf(scalar *ir.Type, signed bool) ElementType {
	e := map[*ir.Type]ElementType{ir.I16: I16, ir.I32: I32, ir.I64: I64, ir.Half: F16, ir.Float: F32, ir.Double: F64}[scalar]
	if e != InvalidElement && scalar.Kind == ir.KindInt && !signed {
		return e + U16 - I16
	}
	return e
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
