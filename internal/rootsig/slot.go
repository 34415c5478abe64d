package rootsig

import (
	"fmt"
	"math"
)

// A Slot is a range of registers together with the place in a root signature that binds it.
type Slot struct {
	Range
	Visibility Visibility
	Index      int            // among the parameters, or among the static samplers
	Parameter  *Parameter     // nil for a static sampler
	Sampler    *StaticSampler // nil for a parameter
	// TableOffset is where Register's descriptor lies in its table, with Append worked out.
	TableOffset uint64
}

// afterUnbounded is the TableOffset of a range that is appended to one without an end.
const afterUnbounded = math.MaxUint64

// Slots returns every range of the parameters, and then the static samplers.
func (s *Signature) Slots() []Slot {
	var slots []Slot
	for i := range s.Parameters {
		p := &s.Parameters[i]
		var offset uint64
		for _, r := range p.Ranges {
			if r.Offset != Append {
				offset = uint64(r.Offset)
			}
			slots = append(slots, Slot{Range: r, Visibility: p.Visibility, Index: i, Parameter: p, TableOffset: offset})
			if r.Count == Unbounded || offset == afterUnbounded {
				offset = afterUnbounded
			} else {
				offset += uint64(r.Count)
			}
		}
	}
	for i := range s.Samplers {
		sampler := &s.Samplers[i]
		r := newRange(sampler.element().class)
		r.Register = sampler.Register
		r.Space = sampler.Space
		r.At = sampler.At
		slots = append(slots, Slot{Range: r, Visibility: sampler.Visibility, Index: i, Sampler: sampler})
	}
	return slots
}

// Is reports whether the slot belongs to a parameter of the given kind.
func (s Slot) Is(kind Kind) bool { return s.Parameter != nil && s.Parameter.Kind == kind }

// HasOffset reports whether TableOffset means anything.
func (s Slot) HasOffset() bool { return s.Is(Table) && s.TableOffset != afterUnbounded }

// From returns the rest of a slot, from one of its registers on.
func (s Slot) From(register uint32) Slot {
	skipped := register - s.Register
	s.Register = register
	if s.TableOffset != afterUnbounded {
		s.TableOffset += uint64(skipped)
	}
	if s.Count != Unbounded {
		s.Count -= skipped
	}
	return s
}

// Owner names what holds the slot: "root parameter 2" or "static sampler 0".
func (s Slot) Owner() string {
	if s.Sampler != nil {
		return fmt.Sprint("static sampler ", s.Index)
	}
	return parameterName(s.Index)
}

func parameterName(index int) string { return fmt.Sprint("root parameter ", index) }

// Place is the Owner with, in a table, the offset: "root parameter 2, offset 3".
func (s Slot) Place() string {
	if s.HasOffset() {
		return fmt.Sprintf("%s, offset %d", s.Owner(), s.TableOffset)
	}
	return s.Owner()
}

// Argument says all that an engine must know to fill the slot: "root parameter 1 (root constants)".
func (s Slot) Argument() string {
	switch {
	case s.Sampler != nil:
		return "a static sampler" // which one is no concern of the engine's
	case s.Is(Constants):
		return s.Place() + " (root constants)"
	case s.Is(Descriptor):
		return s.Place() + " (root descriptor)"
	default:
		return s.Place()
	}
}

// HLSL spells the element that the slot stands for.
func (s Slot) HLSL() string {
	switch {
	case s.Sampler != nil:
		return s.Sampler.String()
	case s.Is(Table):
		return s.Range.String()
	default:
		return s.Parameter.String()
	}
}

// String names the slot in a message: "root parameter 2 (t0-t3, space0)".
func (s Slot) String() string {
	if s.Count == 0 {
		return s.Owner()
	}
	return fmt.Sprintf("%s (%s)", s.Owner(), s.Binding().Describe(s.Class))
}
