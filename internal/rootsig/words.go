package rootsig

import (
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
)

// A word is a name that HLSL has for a number.
type word struct {
	name  string
	value uint32
}

// A vocabulary is the words that one field takes.
type vocabulary []word

func (v vocabulary) nameOf(value uint32) (string, bool) {
	i := slices.IndexFunc(v, func(w word) bool { return w.value == value })
	if i < 0 {
		return "", false
	}
	return v[i].name, true
}

// valueOf ignores case, as DXC does.
func (v vocabulary) valueOf(name string) (uint32, bool) {
	i := slices.IndexFunc(v, func(w word) bool { return strings.EqualFold(w.name, name) })
	if i < 0 {
		return 0, false
	}
	return v[i].value, true
}

// mask returns every bit of a vocabulary of flags.
func (v vocabulary) mask() (bits uint32) {
	for _, w := range v {
		bits |= w.value
	}
	return bits
}

// counting returns words for consecutive numbers.
func counting(prefix string, first uint32, names string) (words vocabulary) {
	for i, name := range strings.Fields(names) {
		words = append(words, word{prefix + name, first + uint32(i)})
	}
	return words
}

// Flags apply to a whole root signature.
type Flags uint32

const (
	allowInputLayout Flags = 0x1
	local            Flags = 0x80
	viewHeapIndexed  Flags = 0x400
	samplersIndexed  Flags = 0x800
	// lowTierLimit is legal in the serialised form, but HLSL has no word for it.
	lowTierLimit Flags = 0x80000000
)

var rootFlagWords = vocabulary{
	{"ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", uint32(allowInputLayout)},
	{"DENY_VERTEX_SHADER_ROOT_ACCESS", 0x2},
	{"DENY_HULL_SHADER_ROOT_ACCESS", 0x4},
	{"DENY_DOMAIN_SHADER_ROOT_ACCESS", 0x8},
	{"DENY_GEOMETRY_SHADER_ROOT_ACCESS", 0x10},
	{"DENY_PIXEL_SHADER_ROOT_ACCESS", 0x20},
	{"ALLOW_STREAM_OUTPUT", 0x40},
	{"LOCAL_ROOT_SIGNATURE", uint32(local)},
	{"DENY_AMPLIFICATION_SHADER_ROOT_ACCESS", 0x100},
	{"DENY_MESH_SHADER_ROOT_ACCESS", 0x200},
	{"CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", uint32(viewHeapIndexed)},
	{"SAMPLER_HEAP_DIRECTLY_INDEXED", uint32(samplersIndexed)},
}

func (f Flags) String() string { return rootFlagSyntax.spell(uint32(f)) }

// HeapFlag returns the flag that lets a shader index the heap that holds a class of descriptors.
func HeapFlag(class dxil.Class) Flags {
	if class == dxil.Sampler {
		return samplersIndexed
	}
	return viewHeapIndexed
}

// DenyFlag returns the flag that keeps every parameter from a stage, or 0 if there is none.
func DenyFlag(stage dxil.Stage) Flags {
	flag, _ := rootFlagWords.valueOf("DENY_" + stage.String() + "_SHADER_ROOT_ACCESS")
	return Flags(flag)
}

// RangeFlags promise how long descriptors and their data stay unchanged.
type RangeFlags uint32

const (
	descriptorsVolatile RangeFlags = 0x1
	dataVolatile        RangeFlags = 0x2
	dataStaticWhileSet  RangeFlags = 0x4
	dataStatic          RangeFlags = 0x8
	keepBoundsChecks    RangeFlags = 0x10000

	dataFlags = dataVolatile | dataStaticWhileSet | dataStatic
)

func (f RangeFlags) String() string { return rangeFlagSyntax.spell(uint32(f)) }

var (
	dataFlagWords = vocabulary{
		{"DATA_VOLATILE", uint32(dataVolatile)},
		{"DATA_STATIC_WHILE_SET_AT_EXECUTE", uint32(dataStaticWhileSet)},
		{"DATA_STATIC", uint32(dataStatic)},
	}
	rangeFlagWords = append(vocabulary{
		{"DESCRIPTORS_VOLATILE", uint32(descriptorsVolatile)},
		{"DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS", uint32(keepBoundsChecks)},
	}, dataFlagWords...)
)

// flagsOfVersion10 returns the flags that say what a range means in version 1.0, which has none.
func flagsOfVersion10(kind Kind, class dxil.Class) RangeFlags {
	switch {
	case kind == Descriptor:
		return dataVolatile
	case class == dxil.Sampler:
		return descriptorsVolatile
	default:
		return descriptorsVolatile | dataVolatile
	}
}

// A Visibility is the stage that sees a parameter.
type Visibility uint32

// AllStages is the default visibility, and the only one that compute and ray tracing stages see.
const AllStages Visibility = 0

const visibilityPrefix = "SHADER_VISIBILITY_"

var visibilityWords = counting(visibilityPrefix, 0, "ALL VERTEX HULL DOMAIN GEOMETRY PIXEL AMPLIFICATION MESH")

func (v Visibility) String() string { return visibilitySyntax.spell(uint32(v)) }

// VisibilityOf returns the narrowest visibility that a stage sees.
func VisibilityOf(stage dxil.Stage) Visibility {
	value, _ := visibilityWords.valueOf(visibilityPrefix + stage.String())
	return Visibility(value)
}

// Includes reports whether a stage sees what has this visibility.
func (v Visibility) Includes(stage dxil.Stage) bool {
	return v == AllStages || v == VisibilityOf(stage)
}

const (
	filterAnisotropic   = 0x55
	filterComparison    = 0x80
	filterReductionMask = 0x180
	addressWrap         = 1
	comparisonNone      = 0
	comparisonLessEqual = 4
	borderOpaqueWhite   = 2
	maxAnisotropy       = 16
)

var (
	addressWords    = counting("TEXTURE_ADDRESS_", addressWrap, "WRAP MIRROR CLAMP BORDER MIRROR_ONCE")
	comparisonWords = counting("COMPARISON_", comparisonNone,
		"NONE NEVER LESS EQUAL LESS_EQUAL GREATER NOT_EQUAL GREATER_EQUAL ALWAYS")
	borderWords = counting("STATIC_BORDER_COLOR_", 0,
		"TRANSPARENT_BLACK OPAQUE_BLACK OPAQUE_WHITE OPAQUE_BLACK_UINT OPAQUE_WHITE_UINT")
	samplerFlagWords = vocabulary{{"UINT_BORDER_COLOR", 0x1}, {"NON_NORMALIZED_COORDINATES", 0x2}}
)

// filterWords returns every way to interpolate, under every way to reduce the texels.
func filterWords() (words vocabulary) {
	reductions := vocabulary{{"", 0}, {"COMPARISON_", filterComparison}, {"MINIMUM_", 0x100}, {"MAXIMUM_", 0x180}}
	interpolations := vocabulary{
		{"MIN_MAG_MIP_POINT", 0x0},
		{"MIN_MAG_POINT_MIP_LINEAR", 0x1},
		{"MIN_POINT_MAG_LINEAR_MIP_POINT", 0x4},
		{"MIN_POINT_MAG_MIP_LINEAR", 0x5},
		{"MIN_LINEAR_MAG_MIP_POINT", 0x10},
		{"MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11},
		{"MIN_MAG_LINEAR_MIP_POINT", 0x14},
		{"MIN_MAG_MIP_LINEAR", 0x15},
		{"MIN_MAG_ANISOTROPIC_MIP_POINT", 0x54},
		{"ANISOTROPIC", filterAnisotropic},
	}
	for _, reduction := range reductions {
		for _, way := range interpolations {
			words = append(words, word{"FILTER_" + reduction.name + way.name, reduction.value | way.value})
		}
	}
	return words
}
