// Package rootsig models Direct3D 12 root signatures. It reads them from HLSL's text, from their serialised form and
// from a module's metadata, checks their own rules, prints them and derives them. It knows nothing of shaders' code.
package rootsig

import (
	"fmt"
	"math"

	"dxil-lsp/internal/dxil"
)

// A Span is a range of bytes in the text that a signature was read from. It is zero if there was no text.
type Span struct{ Start, End int }

// A Signature is a root signature. It may break the rules; see [Signature.Check].
type Signature struct {
	Version    Version
	Flags      Flags
	Parameters []Parameter
	Samplers   []StaticSampler

	FlagsAt Span
}

// A Version is numbered as the serialised form and LLVM's metadata number it.
type Version uint32

const (
	Version10 Version = 1
	Version11 Version = 2
	Version12 Version = 3
)

func (v Version) String() string { return fmt.Sprintf("1.%d", v-Version10) }
func (v Version) exists() bool   { return v == Version10 || v == Version11 || v == Version12 }

// A Kind says what a root parameter holds.
type Kind uint8

const (
	Table      Kind = iota // DescriptorTable(SRV(t0), UAV(u0))
	Constants              // RootConstants(num32BitConstants = 4, b0)
	Descriptor             // CBV(b0), SRV(t0) or UAV(u0)
)

// A Parameter is one argument that an engine sets.
type Parameter struct {
	Kind       Kind
	Visibility Visibility
	Ranges     []Range // exactly one, of one register, unless it is a Table
	Words      uint32  // the number of Constants
	At         Span
}

// cost returns how many 32-bit words of the root signature the parameter takes.
func (p *Parameter) cost() uint64 {
	switch p.Kind {
	case Constants:
		return uint64(p.Words)
	case Descriptor:
		return 2
	default:
		return 1
	}
}

const (
	// Unbounded is the Count of a range that runs to the end of its register space.
	Unbounded = math.MaxUint32
	// Append is the Offset of a range that follows the one before it in its table.
	Append = math.MaxUint32
)

// A Range is a run of registers of one class.
type Range struct {
	Class    dxil.Class
	Register uint32
	Space    uint32
	Count    uint32
	Offset   uint32 // in descriptors from the start of its table
	Flags    RangeFlags
	At       Span
}

func newRange(class dxil.Class) Range { return Range{Class: class, Count: 1, Offset: Append} }

// Binding returns the registers of a range whose Count is not zero.
func (r Range) Binding() dxil.Binding {
	return dxil.Binding{Space: r.Space, Lower: r.Register, Size: dxil.RangeSize(r.Count)}
}

// A Float is the bits of a float32, so that every field is one word.
type Float uint32

func (f Float) value() float32 { return math.Float32frombits(uint32(f)) }

// A StaticSampler is a sampler that the root signature itself defines.
type StaticSampler struct {
	Register, Space uint32
	Visibility      Visibility

	Filter                       uint32
	AddressU, AddressV, AddressW uint32
	MipLODBias                   Float
	MaxAnisotropy                uint32
	Comparison                   uint32
	BorderColor                  uint32
	MinLOD, MaxLOD               Float
	Flags                        uint32 // from version 1.2
	At                           Span
}

// newStaticSampler returns what StaticSampler(s0) means.
func newStaticSampler() StaticSampler {
	return StaticSampler{
		Filter:        filterAnisotropic,
		AddressU:      addressWrap,
		AddressV:      addressWrap,
		AddressW:      addressWrap,
		MaxAnisotropy: maxAnisotropy,
		Comparison:    comparisonLessEqual,
		BorderColor:   borderOpaqueWhite,
		MaxLOD:        Float(math.Float32bits(math.MaxFloat32)),
	}
}

// A Problem is a way in which a root signature is malformed or breaks a rule.
type Problem struct {
	At      Span
	Message string
	Other   Span // the range that it overlaps, if any
}

func problemf(at Span, format string, args ...any) *Problem {
	return &Problem{At: at, Message: fmt.Sprintf(format, args...)}
}
