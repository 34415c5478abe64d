package resolve

import (
	"cmp"
	"math"
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/ir"
)

// A value is all that the resolver knows of a run-time value. It is immutable; nil means "not computed yet".
// It has a part for each sort of value, since memory does not keep them apart.
type value struct {
	fact.Value
	places []place   // as a pointer to a variable: at most one place in each object, by rising object
	fields *contents // as an aggregate; if set, the other parts are empty
}

var (
	anyNumber = resource.Number{Kind: resource.AnyNumber}

	opaque    = &value{Value: fact.Value{Number: anyNumber, Unknown: true}}
	undefined = &value{Value: fact.Value{Undefined: true}}
	// A null handle is as unusable as an undefined one.
	zero = &value{Value: fact.Value{Number: resource.ConstantNumber(0), Undefined: true}}
)

func numberOf(n resource.Number) *value { return &value{Value: fact.Value{Number: n}} }

func constantOf(n int64) *value { return numberOf(resource.ConstantNumber(n)) }

// truthOf returns an i1, which like every constant is sign-extended.
func truthOf(holds bool) *value {
	if holds {
		return constantOf(-1)
	}
	return constantOf(0)
}

// handleOf keeps a value and its one target side by side, since they are always read together.
func handleOf(t resource.Target) *value {
	both := &struct {
		value
		target [1]resource.Target
	}{target: [1]resource.Target{t}}
	both.Targets = both.target[:]
	return &both.value
}

func firstElementOf(r *resource.Resource) *value {
	return handleOf(resource.Target{Resource: r, Element: resource.ConstantNumber(0)})
}

// opaqueFrom returns an unknown value that derives from n.
func opaqueFrom(n resource.Number) *value {
	if n.Vague() == anyNumber {
		return opaque
	}
	return &value{Value: fact.Value{Number: n.Vague(), Unknown: true}}
}

// cutBy returns a value that is unknown because of a limit.
func cutBy(limit resource.Limit) *value { return opaqueFrom(resource.Number{Limit: limit}) }

// taint returns a number that derives from every part of v.
func (v *value) taint() resource.Number {
	n := v.Number.Vague()
	if v.fields != nil {
		for _, c := range v.fields.cells {
			n = n.Blend(c.value.Number)
		}
	}
	return n
}

// refers reports whether v is or holds a handle or a pointer.
func (v *value) refers() bool {
	return len(v.Targets)+len(v.places) > 0 || v.IntoResource || v.fields != nil && v.fields.refers()
}

// allTargets returns the targets of v and of its fields.
func (v *value) allTargets() []resource.Target {
	if v.fields == nil {
		return v.Targets
	}
	var targets []resource.Target
	for _, c := range v.fields.cells {
		targets = append(targets, c.value.Targets...)
	}
	return targets
}

// isSymbol reports whether v is a library's global, which stands for its resource as an address and as a value.
func (v *value) isSymbol() bool { return len(v.Targets) > 0 && v.Targets[0].IsSymbol() }

func (v *value) equal(other *value) bool {
	if v == other || v == nil || other == nil {
		return v == other
	}
	return v.Number == other.Number && v.flags() == other.flags() && slices.Equal(v.Targets, other.Targets) &&
		slices.Equal(v.places, other.places) && v.fields.equal(other.fields)
}

func (v *value) flags() [4]bool {
	return [4]bool{v.Undefined, v.Unknown, v.Approximate, v.IntoResource}
}

// join returns a value that may be a or b. It returns a itself if b adds nothing.
func join(a, b *value) *value {
	switch {
	case a == nil || a == b:
		return b
	case b == nil:
		return a
	case a.fields != nil || b.fields != nil:
		return joinAggregates(a, b)
	}
	joined := *a
	joined.Number = a.Number.Join(b.Number)
	joined.Undefined = a.Undefined || b.Undefined
	joined.Unknown = a.Unknown || b.Unknown
	joined.Approximate = a.Approximate || b.Approximate
	joined.IntoResource = a.IntoResource || b.IntoResource
	for _, t := range b.Targets {
		joined.addTarget(t)
	}
	for _, p := range b.places {
		joined.addPlace(p)
	}
	if joined.equal(a) {
		return a
	}
	return new(joined)
}

func joinAggregates(a, b *value) *value {
	size := max(a.fields.length(), b.fields.length())
	fields := joinContents(a.asContents(size, nil), b.asContents(size, nil))
	if fields == a.fields {
		return a
	}
	return &value{fields: fields}
}

// maxElements is how many elements of one resource a value tells apart. It takes further ones as "some element".
const maxElements = resource.MaxCandidates / 4

// addTarget and addPlace stop at MaxCandidates, which keeps long chains of merges linear.
func (v *value) addTarget(t resource.Target) {
	elements := 0
	for i, known := range v.Targets {
		if known.Resource != t.Resource || known.View != t.View {
			continue
		}
		elements++
		if elements == maxElements {
			t.Element = t.Element.Vague()
		}
		if known.Element.SameAs(t.Element) {
			v.mergeTarget(i, t)
			return
		}
	}
	if len(v.Targets) >= resource.MaxCandidates {
		v.overflow()
		return
	}
	v.Targets = append(slices.Clip(v.Targets), t)
}

func (v *value) mergeTarget(i int, t resource.Target) {
	merged := v.Targets[i]
	merged.Element = merged.Element.Join(t.Element)
	merged.NonUniform = merged.NonUniform && t.NonUniform
	if merged != v.Targets[i] {
		v.Targets = slices.Clone(v.Targets)
		v.Targets[i] = merged
	}
}

func (v *value) overflow() {
	v.Unknown = true
	v.Number.Limit = max(v.Number.Limit, resource.CandidateLimit)
}

// withTargets returns v with each target changed.
func (v *value) withTargets(change func(*resource.Target)) *value {
	if len(v.Targets) == 0 {
		return v
	}
	changed := new(*v)
	changed.Targets = nil
	for _, t := range v.Targets {
		change(&t)
		changed.addTarget(t)
	}
	return changed
}

// An objectID is a global variable, an object that the caller passed, or an alloca, in that order within a frame.
type objectID int32

// A place is the addresses offset, offset+stride, ... up to last within one object. An exact one has no stride.
type place struct {
	object               objectID
	offset, stride, last int64
}

const endOfObject = math.MaxInt64 / 4

func addressOf(object objectID) *value { return &value{places: []place{{object: object}}} }

func (v *value) addPlace(p place) {
	i, found := slices.BinarySearchFunc(v.places, p, func(a, b place) int { return cmp.Compare(a.object, b.object) })
	switch {
	case found:
		v.mergePlace(i, p)
	case len(v.places) >= resource.MaxCandidates:
		v.overflow()
	default:
		v.places = slices.Insert(slices.Clone(v.places), i, p)
	}
}

func (v *value) mergePlace(i int, p place) {
	known := v.places[i]
	stride := ir.GCD(ir.GCD(known.stride, p.stride), known.offset-p.offset)
	merged := place{p.object, min(known.offset, p.offset), stride, max(known.last, p.last)}
	if merged == known {
		return
	}
	if known.stride != 0 { // it keeps growing, as a pointer that a loop advances does
		merged.offset, merged.last = merged.offset%stride, endOfObject
		v.Approximate = true
	}
	v.places = slices.Clone(v.places)
	v.places[i] = merged
}
