package rootsig

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// String spells a float so that DXC reads the same one.
func (f Float) String() string {
	value := float64(f.value())
	if math.Abs(value) >= math.MaxFloat32 {
		// Infinity has no spelling, and means the same here. The largest float's shortest one rounds up, out of range.
		return strconv.FormatFloat(math.Copysign(math.MaxFloat32, value), 'g', 10, 64)
	}
	text := strconv.FormatFloat(value, 'g', -1, 32)
	if text == "-0" { // which would be an integer
		return "-0.0"
	}
	return text
}

// String spells a range of a table in HLSL: "SRV(t0, numDescriptors = 4)".
func (r Range) String() string {
	defaults := newRange(r.Class)
	return r.element().spell(defaults.element(), nil)
}

// String spells a static sampler in HLSL.
func (s StaticSampler) String() string {
	defaults := newStaticSampler()
	return s.element().spell(defaults.element(), nil)
}

// String spells a parameter in HLSL.
func (p Parameter) String() string {
	var ranges []string
	defaults := newParameter(p.Kind, 0)
	if p.Kind == Table {
		for _, r := range p.Ranges {
			ranges = append(ranges, r.String())
		}
	}
	return p.element().spell(defaults.element(), ranges)
}

// spell writes the element, leaving out the fields that are as in defaults.
func (e element) spell(defaults element, operands []string) string {
	if e.register != nil {
		operands = append(operands, fmt.Sprint(e.class.Letter(), *e.register))
	}
	for i, f := range e.fields {
		isRequired := f.name == wordsField || len(operands) == 0 // DXC refuses DescriptorTable()
		if isRequired || *f.value != *defaults.fields[i].value {
			operands = append(operands, f.name+" = "+f.syntax.spell(*f.value))
		}
	}
	return e.keyword + "(" + strings.Join(operands, ", ") + ")"
}

func spellFlags(flags Flags) string { return fmt.Sprintf("%s(%s)", flagsKeyword, flags) }

// Elements spells the flags, each parameter and each static sampler in HLSL.
func (s *Signature) Elements() []string {
	elements := []string{spellFlags(s.Flags &^ lowTierLimit)}
	for _, p := range s.Parameters {
		elements = append(elements, p.String())
	}
	for _, sampler := range s.Samplers {
		elements = append(elements, sampler.String())
	}
	return elements
}

// String spells the signature in HLSL, on one line.
func (s *Signature) String() string { return strings.Join(s.Elements(), ", ") }

// Define spells the signature as a macro, with a quoted line for each element, which is how DXC takes it.
func (s *Signature) Define(name string) string {
	return fmt.Sprintf("#define %s \\\n    \"%s\"\n", name, strings.Join(s.Elements(), ", \" \\\n    \""))
}

// A Description says what one element of a signature is.
type Description struct {
	At   Span
	Role string // "root parameter 2, offset 3"
	HLSL string // "SRV(t0, numDescriptors = 4)"
}

// Describe returns the innermost element that was read from an offset of the signature's text.
func (s *Signature) Describe(offset int) (Description, bool) {
	holds := func(at Span) bool { return at.Start <= offset && offset < at.End }
	for _, slot := range s.Slots() {
		if holds(slot.At) {
			return Description{slot.At, slot.Place(), slot.HLSL()}, true
		}
	}
	for i, p := range s.Parameters {
		if holds(p.At) {
			return Description{p.At, parameterName(i), p.String()}, true
		}
	}
	if holds(s.FlagsAt) {
		return Description{s.FlagsAt, "root signature flags", spellFlags(s.Flags)}, true
	}
	return Description{}, false
}
