// Package dxil holds the vocabulary of DirectX shader IR as tables: resource classes, kinds and
// properties, handle types, operations, intrinsics and shader models.
package dxil

import (
	"fmt"
	"math"
	"strings"
)

// A Class is a family of registers.
type Class uint8

const (
	SRV Class = iota
	UAV
	CBV
	Sampler
	ClassCount
)

func (c Class) String() string { return nameIn(c, "SRV", "UAV", "CBV", "Sampler") }

// Letter returns the letter of the class's registers.
func (c Class) Letter() string { return nameIn(c, "t", "u", "b", "s") }

// IDPrefix returns what precedes a record ID in a binding table.
func (c Class) IDPrefix() string { return nameIn(c, "T", "U", "CB", "S") }

func nameIn[T ~uint8](value T, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return fmt.Sprintf("invalid(%d)", uint8(value))
}

// A Kind is the shape of a resource.
type Kind uint8

const (
	InvalidKind Kind = iota
	Texture1D
	Texture2D
	Texture2DMS
	Texture3D
	TextureCube
	Texture1DArray
	Texture2DArray
	Texture2DMSArray
	TextureCubeArray
	TypedBuffer
	RawBuffer
	StructuredBuffer
	CBuffer
	SamplerKind
	TBuffer
	AccelerationStructure
	FeedbackTexture2D
	FeedbackTexture2DArray
)

type kindFacts struct {
	name        string
	tableColumn string // under "Dim" in a binding table
	coordinates int
	axes        int // the coordinates other than an array's layer
	dimensions  fields
}

// fields names those members of %dx.types.Dimensions that a kind has.
type fields = [4]string

const (
	mipLevels = "mip levels"
	samples   = "samples"
	layers    = "array size"

	levelsField = 3 // holds mip levels or samples
)

var kinds = []kindFacts{
	InvalidKind:           {"Invalid", "NA", 0, 0, fields{}},
	Texture1D:             {"Texture1D", "1d", 1, 1, fields{"width", "", "", mipLevels}},
	Texture2D:             {"Texture2D", "2d", 2, 2, fields{"width", "height", "", mipLevels}},
	Texture2DMS:           {"Texture2DMS", "2dMS", 2, 2, fields{"width", "height", "", samples}},
	Texture3D:             {"Texture3D", "3d", 3, 3, fields{"width", "height", "depth", mipLevels}},
	TextureCube:           {"TextureCube", "cube", 3, 3, fields{"width", "height", "", mipLevels}},
	Texture1DArray:        {"Texture1DArray", "1darray", 2, 1, fields{"width", layers, "", mipLevels}},
	Texture2DArray:        {"Texture2DArray", "2darray", 3, 2, fields{"width", "height", layers, mipLevels}},
	Texture2DMSArray:      {"Texture2DMSArray", "2darrayMS", 3, 2, fields{"width", "height", layers, samples}},
	TextureCubeArray:      {"TextureCubeArray", "cubearray", 4, 3, fields{"width", "height", layers, mipLevels}},
	TypedBuffer:           {"TypedBuffer", "buf", 1, 1, fields{"number of elements"}},
	RawBuffer:             {"RawBuffer", "", 1, 1, fields{"size in bytes"}},
	StructuredBuffer:      {"StructuredBuffer", "", 2, 2, fields{"number of elements"}},
	CBuffer:               {"CBuffer", "NA", 0, 0, fields{}},
	SamplerKind:           {"Sampler", "NA", 0, 0, fields{}},
	TBuffer:               {"TBuffer", "tbuffer", 1, 1, fields{}},
	AccelerationStructure: {"RTAccelerationStructure", "ras", 0, 0, fields{}},
	FeedbackTexture2D:     {"FeedbackTexture2D", "fbtex2d", 2, 2, fields{"width", "height", "", mipLevels}},
	FeedbackTexture2DArray: {
		"FeedbackTexture2DArray", "fbtex2darray", 3, 2, fields{"width", "height", layers, mipLevels},
	},
}

func (k Kind) facts() *kindFacts {
	if int(k) >= len(kinds) {
		k = InvalidKind
	}
	return &kinds[k]
}

func (k Kind) String() string { return k.facts().name }

// IsValid reports whether DXIL has such a kind.
func (k Kind) IsValid() bool { return k.facts() != InvalidKind.facts() }

// Coordinates returns how many coordinates address an element.
func (k Kind) Coordinates() int { return k.facts().coordinates }

// Offsets returns how many texel offsets a texture takes: none for a cube, and none for an array's layer.
func (k Kind) Offsets() int {
	if k.IsCube() {
		return 0
	}
	return k.facts().axes
}

func (k Kind) IsTexture() bool      { return textures.has(k) }
func (k Kind) IsMultisampled() bool { return multisampled.has(k) }
func (k Kind) IsCube() bool         { return cubes.has(k) }
func (k Kind) IsFeedback() bool     { return feedbackTextures.has(k) }
func (k Kind) IsBuffer() bool       { return buffers.has(k) }
func (k Kind) IsTyped() bool        { return k.IsTexture() || k == TypedBuffer }

type kindSet uint32

const (
	multisampled     kindSet = 1<<Texture2DMS | 1<<Texture2DMSArray
	cubes            kindSet = 1<<TextureCube | 1<<TextureCubeArray
	planes           kindSet = 1<<Texture2D | 1<<Texture2DArray
	textures                 = 1<<Texture1D | 1<<Texture1DArray | planes | 1<<Texture3D | multisampled | cubes
	feedbackTextures kindSet = 1<<FeedbackTexture2D | 1<<FeedbackTexture2DArray
	untypedBuffers   kindSet = 1<<RawBuffer | 1<<StructuredBuffer
	buffers                  = 1<<TypedBuffer | untypedBuffers
)

func (set kindSet) has(k Kind) bool { return set>>k&1 != 0 }

// An ElementType is the scalar type of a typed buffer or texture.
type ElementType uint8

const (
	InvalidElement ElementType = iota
	I1
	I16
	U16
	I32
	U32
	I64
	U64
	F16
	F32
	F64
	SNormF16
	UNormF16
	SNormF32
	UNormF32
)

func (e ElementType) String() string {
	return nameIn(e, "invalid", "i1", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64",
		"snorm_f16", "unorm_f16", "snorm_f32", "unorm_f32", "snorm_f64", "unorm_f64", "p32i8", "p32u8")
}

// HLSL returns the scalar's name in HLSL.
func (e ElementType) HLSL() string {
	return nameIn(e, "?", "bool", "int16_t", "uint16_t", "int", "uint", "int64_t", "uint64_t",
		"half", "float", "double", "snorm half", "unorm half", "snorm float", "unorm float",
		"snorm double", "unorm double", "int8_t4_packed", "uint8_t4_packed")
}

// Stored returns the type that DXIL records for e: 64-bit elements are kept as 32-bit halves.
func (e ElementType) Stored() ElementType {
	if e.is64Bit() || e == I1 {
		return U32
	}
	return e
}

func (e ElementType) is16Bit() bool {
	return e == I16 || e == U16 || e == F16 || e == SNormF16 || e == UNormF16
}

func (e ElementType) is64Bit() bool { return e == I64 || e == U64 || e == F64 }

func (e ElementType) isInteger() bool {
	switch e {
	case I1, I16, U16, I32, U32, I64, U64:
		return true
	}
	return false
}

// MaxRegister is the last register of a space.
const MaxRegister = math.MaxUint32

// Unbounded is the Size of a range that runs to the end of its space.
const Unbounded = 0

// A Binding is a range of registers.
type Binding struct{ Space, Lower, Size uint32 }

// RangeSize reads a size operand, in which LLVM 22 and DXIL write unbounded as -1, and LLVM 23 as 0.
func RangeSize(operand uint32) uint32 {
	if operand == math.MaxUint32 {
		return Unbounded
	}
	return operand
}

// Upper returns the last register. It exceeds MaxRegister if the range is invalid.
func (b Binding) Upper() uint64 {
	if b.Size == Unbounded {
		return MaxRegister
	}
	return uint64(b.Lower) + uint64(b.Size) - 1
}

// Describe spells the range, as in "u3, space0", "u3-u6, space0" or "u3 and up, space0".
func (b Binding) Describe(c Class) string {
	letter := c.Letter()
	switch b.Size {
	case 1:
		return fmt.Sprintf("%s%d, space%d", letter, b.Lower, b.Space)
	case Unbounded:
		return fmt.Sprintf("%s%d and up, space%d", letter, b.Lower, b.Space)
	default:
		return fmt.Sprintf("%s%d-%s%d, space%d", letter, b.Lower, letter, b.Upper(), b.Space)
	}
}

// TableColumn spells the range's start as the "HLSL Bind" column of a binding table does: "cb2,space1".
func (b Binding) TableColumn(c Class) string {
	text := fmt.Sprintf("%s%d", strings.ToLower(c.IDPrefix()), b.Lower)
	if b.Space != 0 {
		text += fmt.Sprintf(",space%d", b.Space)
	}
	return text
}
