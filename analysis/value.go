package analysis

import (
	"cmp"
	"math"
	"slices"

	"dxil-lsp/internal/ir"
)

// A value is all that the resolver knows of a run-time value. It is immutable; nil means "not computed yet".
// It has a part for each sort of value, since memory does not keep them apart.
type value struct {
	number  number
	targets []Target  // as a handle, or a pointer into a resource
	places  []place   // as a pointer to a variable: at most one place in each object, by rising object
	fields  *contents // as an aggregate; if set, the other parts are empty

	undefined   bool
	unknown     bool
	approximate bool
	// intoResource marks a result of getpointer that has no targets to tell it by: its handle is undefined or unknown.
	intoResource bool
}

var (
	opaque    = &value{number: number{kind: anyNumber}, unknown: true}
	undefined = &value{undefined: true}
	zero      = &value{number: constantNumber(0), undefined: true} // a null handle is as unusable as an undefined one
)

// handleOf keeps a value and its one target side by side, since they are always read together.
func handleOf(t Target) *value {
	both := &struct {
		value
		target [1]Target
	}{target: [1]Target{t}}
	both.targets = both.target[:]
	return &both.value
}

// A number is an integer, or any other plain data.
type number struct {
	n       int64 // a constant, or the identity of a symbol within its frame
	kind    numberKind
	varying bool // it derives from something that differs between lanes
	marked  bool // it derives from nonuniformindex
}

type numberKind uint8

const (
	noNumber numberKind = iota
	constant
	symbol // not known, but equal to every other number with its identity
	anyNumber
)

func constantNumber(n int64) number { return number{kind: constant, n: n} }

// blend returns some number that derives from both a and b.
func (a number) blend(b number) number {
	return number{kind: anyNumber, varying: a.varying || b.varying, marked: a.marked || b.marked}
}

func (a number) join(b number) number {
	joined := a.blend(b)
	switch {
	case a.kind == b.kind && a.n == b.n, b.kind == noNumber && a.kind == constant:
		joined.kind, joined.n = a.kind, a.n
	case a.kind == noNumber && b.kind == constant:
		joined.kind, joined.n = b.kind, b.n
	}
	return joined
}

// opaqueFrom returns an unknown value that varies as n does.
func opaqueFrom(n number) *value {
	if !n.varying && !n.marked {
		return opaque
	}
	return &value{number: n.blend(n), unknown: true}
}

// taint returns a number that varies if any part of v does.
func (v *value) taint() number {
	n := v.number
	if v.fields != nil {
		for _, c := range v.fields.cells {
			n = n.blend(c.value.number)
		}
	}
	for _, t := range v.targets {
		n.varying = n.varying || t.index.varying
	}
	return n.blend(n)
}

// refers reports whether v is or holds a handle or a pointer.
func (v *value) refers() bool {
	return len(v.targets)+len(v.places) > 0 || v.intoResource || v.fields != nil && v.fields.refers()
}

// eachTarget visits the targets of v and of its fields.
func (v *value) eachTarget(visit func(Target)) {
	for _, t := range v.targets {
		visit(t)
	}
	if v.fields != nil {
		for _, c := range v.fields.cells {
			c.value.eachTarget(visit)
		}
	}
}

// spansRanges reports whether v may be either of two resources that no index chooses between.
func (v *value) spansRanges() bool {
	return slices.ContainsFunc(v.targets, func(t Target) bool { return !t.Resource.SameRange(v.targets[0].Resource) })
}

func (v *value) equal(other *value) bool {
	if v == other || v == nil || other == nil {
		return v == other
	}
	return v.number == other.number && v.undefined == other.undefined && v.unknown == other.unknown && v.approximate == other.approximate &&
		v.intoResource == other.intoResource && slices.Equal(v.targets, other.targets) &&
		slices.Equal(v.places, other.places) && v.fields.equal(other.fields)
}

// maxCandidates bounds the targets and places of one value, which keeps long chains of merges linear.
const maxCandidates = 64

// join returns a value that may be a or b. It returns a itself if b adds nothing.
func join(a, b *value) *value {
	switch {
	case a == nil || a == b:
		return b
	case b == nil:
		return a
	case a.fields != nil || b.fields != nil:
		size := max(a.fields.length(), b.fields.length())
		fields := joinContents(a.asContents(size, nil), b.asContents(size, nil))
		if fields == a.fields {
			return a
		}
		return &value{fields: fields}
	}
	joined := value{
		number: a.number.join(b.number), targets: a.targets, places: a.places,
		undefined: a.undefined || b.undefined, unknown: a.unknown || b.unknown, approximate: a.approximate || b.approximate,
		intoResource: a.intoResource || b.intoResource,
	}
	for _, t := range b.targets {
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

func compareTargets(a, b Target) int {
	if x, y := a.Resource, b.Resource; x != y {
		return cmp.Or(cmp.Compare(x.Class, y.Class), cmp.Compare(x.Space, y.Space), cmp.Compare(x.Lower, y.Lower), x.serial-y.serial)
	}
	return cmp.Or(cmp.Compare(a.index.kind, b.index.kind), cmp.Compare(a.index.n, b.index.n))
}

func (v *value) addTarget(t Target) {
	sameResource := 0
	for i, known := range v.targets {
		if known.Resource != t.Resource || known.view != t.view {
			continue
		}
		// A resource with many candidate elements takes further ones as "some element".
		if sameResource++; sameResource == maxCandidates/4 {
			t.index = t.index.blend(t.index)
		}
		if known.index.kind == t.index.kind && known.index.n == t.index.n {
			known.index, known.NonUniform = known.index.join(t.index), known.NonUniform && t.NonUniform
			if known != v.targets[i] {
				v.targets = slices.Clone(v.targets)
				v.targets[i] = known
			}
			return
		}
	}
	if len(v.targets) >= maxCandidates {
		t.Resource.Used, v.unknown = true, true
		return
	}
	v.targets = append(slices.Clip(v.targets), t)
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
	if !found {
		if len(v.places) >= maxCandidates {
			v.unknown = true
		} else {
			v.places = slices.Insert(slices.Clone(v.places), i, p)
		}
		return
	}
	known := v.places[i]
	merged := place{p.object, min(known.offset, p.offset), ir.GCD(ir.GCD(known.stride, p.stride), known.offset-p.offset), max(known.last, p.last)}
	if merged == known {
		return
	}
	if known.stride != 0 { // it keeps growing, as a pointer that a loop advances does
		merged.offset, merged.last, v.approximate = merged.offset%merged.stride, endOfObject, true
	}
	v.places = slices.Clone(v.places)
	v.places[i] = merged
}
