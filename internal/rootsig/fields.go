package rootsig

import (
	"fmt"
	"math"
	"strings"

	"dxil-lsp/internal/dxil"
)

// A field is one "name = value" of an element. Parsing, printing and checking all go by an element's list of fields.
type field struct {
	name   string
	value  *uint32
	syntax syntax
}

// A syntax is how the values of a field are written.
type syntax struct {
	form  form
	words vocabulary
}

type form uint8

const (
	number    form = iota // 4, or one of the words
	float                 // 0.5f
	oneWord               // SHADER_VISIBILITY_ALL
	someWords             // DATA_STATIC | DESCRIPTORS_VOLATILE, or 0
)

var (
	numberSyntax     = syntax{form: number}
	floatSyntax      = syntax{form: float}
	countSyntax      = syntax{number, vocabulary{{"unbounded", Unbounded}}}
	offsetSyntax     = syntax{number, vocabulary{{"DESCRIPTOR_RANGE_OFFSET_APPEND", Append}}}
	visibilitySyntax = syntax{oneWord, visibilityWords}
	filterSyntax     = syntax{oneWord, filterWords()}
	addressSyntax    = syntax{oneWord, addressWords}
	rootFlagSyntax   = syntax{someWords, rootFlagWords}
	rangeFlagSyntax  = syntax{someWords, rangeFlagWords}
)

// allows reports whether a value can be written at all.
func (s syntax) allows(value uint32) bool {
	switch s.form {
	case float:
		return !math.IsNaN(float64(Float(value).value()))
	case oneWord:
		_, isNamed := s.words.nameOf(value)
		return isNamed
	case someWords:
		return value&^s.words.mask() == 0
	default:
		return true
	}
}

// spell writes a value. What has no name is written as a number.
func (s syntax) spell(value uint32) string {
	if name, isNamed := s.words.nameOf(value); isNamed {
		return name
	}
	if s.form == float {
		return Float(value).String()
	}
	if s.form != someWords || value == 0 {
		return fmt.Sprint(value)
	}
	var names []string
	for _, w := range s.words {
		if value&w.value != 0 {
			names = append(names, w.name)
		}
	}
	if unnamed := value &^ s.words.mask(); unnamed != 0 {
		names = append(names, fmt.Sprintf("%#x", unnamed))
	}
	return strings.Join(names, " | ")
}

// An element is something of the form Keyword(register, name = value, ...).
type element struct {
	keyword  string
	class    dxil.Class
	register *uint32 // nil for a table
	fields   []field
}

const (
	flagsKeyword     = "RootFlags"
	constantsKeyword = "RootConstants"
	tableKeyword     = "DescriptorTable"
	samplerKeyword   = "StaticSampler"

	wordsField = "num32BitConstants"
)

func visibilityField(v *Visibility) field { return field{"visibility", (*uint32)(v), visibilitySyntax} }

func (p *Parameter) element() element {
	visibility := visibilityField(&p.Visibility)
	if p.Kind == Table {
		return element{keyword: tableKeyword, fields: []field{visibility}}
	}
	r := &p.Ranges[0]
	space := field{"space", &r.Space, numberSyntax}
	if p.Kind == Constants {
		words := field{wordsField, &p.Words, numberSyntax}
		return element{constantsKeyword, r.Class, &r.Register, []field{words, space, visibility}}
	}
	flags := field{"flags", (*uint32)(&r.Flags), syntax{someWords, dataFlagWords}}
	return element{r.Class.String(), r.Class, &r.Register, []field{space, flags, visibility}}
}

func (r *Range) element() element {
	return element{r.Class.String(), r.Class, &r.Register, []field{
		{"numDescriptors", &r.Count, countSyntax},
		{"space", &r.Space, numberSyntax},
		{"offset", &r.Offset, offsetSyntax},
		{"flags", (*uint32)(&r.Flags), rangeFlagSyntax},
	}}
}

func (s *StaticSampler) element() element {
	return element{samplerKeyword, dxil.Sampler, &s.Register, []field{
		{"space", &s.Space, numberSyntax},
		{"filter", &s.Filter, filterSyntax},
		{"addressU", &s.AddressU, addressSyntax},
		{"addressV", &s.AddressV, addressSyntax},
		{"addressW", &s.AddressW, addressSyntax},
		{"mipLODBias", (*uint32)(&s.MipLODBias), floatSyntax},
		{"maxAnisotropy", &s.MaxAnisotropy, numberSyntax},
		{"comparisonFunc", &s.Comparison, syntax{oneWord, comparisonWords}},
		{"borderColor", &s.BorderColor, syntax{oneWord, borderWords}},
		{"minLOD", (*uint32)(&s.MinLOD), floatSyntax},
		{"maxLOD", (*uint32)(&s.MaxLOD), floatSyntax},
		{"flags", &s.Flags, syntax{someWords, samplerFlagWords}},
		visibilityField(&s.Visibility),
	}}
}

// storedWords lists a sampler's fields in the order of both the serialised form and LLVM's metadata.
func (s *StaticSampler) storedWords(withFlags bool) []*uint32 {
	words := []*uint32{
		&s.Filter, &s.AddressU, &s.AddressV, &s.AddressW, (*uint32)(&s.MipLODBias), &s.MaxAnisotropy, &s.Comparison,
		&s.BorderColor, (*uint32)(&s.MinLOD), (*uint32)(&s.MaxLOD), &s.Register, &s.Space, (*uint32)(&s.Visibility),
	}
	if withFlags {
		return append(words, &s.Flags)
	}
	return words
}

// newParameter returns a parameter with every field at its default. A table ignores the class.
func newParameter(kind Kind, class dxil.Class) Parameter {
	if kind == Table {
		return Parameter{Kind: Table}
	}
	return Parameter{Kind: kind, Ranges: []Range{newRange(class)}}
}

// classNamed returns the class that a keyword such as SRV or Sampler names.
func classNamed(keyword string) (dxil.Class, bool) {
	for class := range dxil.ClassCount {
		if strings.EqualFold(keyword, class.String()) {
			return class, true
		}
	}
	return 0, false
}
