package resource

import (
	"cmp"
	"fmt"
	"slices"

	"dxil-lsp/internal/ir"
)

// A Target is one element of a resource.
type Target struct {
	Resource   *Resource
	Creation   *ir.Stmt // a call that makes a handle of it
	View       *Shape   // what the handle says of a resource that does not say itself, such as a heap
	Element    Number   // counted from the lower bound
	NonUniform bool     // the index is marked as varying between lanes
}

// Index returns the element's position in its range or heap, if that is one constant.
func (t Target) Index() (int64, bool) { return t.Element.N, t.Element.IsConstant() }

// Shape returns what the element is. Its Kind is invalid if that is not known.
func (t Target) Shape() *Shape {
	if t.View != nil {
		return t.View
	}
	return &t.Resource.Shape
}

// As returns the target with the given shape.
func (t Target) As(view *Shape) Target {
	t.View = view
	return t
}

// IsSymbol reports whether t is still a library's global, or its value, of which no handle has been made.
func (t Target) IsSymbol() bool { return t.Creation == nil && t.Resource.Symbol != "" }

// IsInDoubt reports whether a DXIL handle could as well belong to another record of the same registers.
func (t Target) IsInDoubt() bool { return t.Resource.Record != nil && t.Resource.Overlaps() }

// String spells the target as the command line does: "u3,space0", "u3+?,space0", "heap[5]", "@Name[?]".
func (t Target) String() string {
	r := t.Resource
	index, known := t.Index()
	switch {
	case r.Bound && known:
		return fmt.Sprintf("%s%d,space%d", r.Class.Letter(), int64(r.Lower)+index, r.Space)
	case r.Bound:
		return fmt.Sprintf("%s%d+?,space%d", r.Class.Letter(), r.Lower, r.Space)
	case r.LacksRecord && known:
		return fmt.Sprintf("%s%d,space?", r.Class.Letter(), index)
	case r.LacksRecord:
		return r.Class.Letter() + "?,space?"
	case known:
		return fmt.Sprintf("%s[%d]", r.unboundName(), index)
	}
	return r.unboundName() + "[?]"
}

// SameElement compares what a reader can see of two targets.
func (t Target) SameElement(other Target) bool {
	a, knownA := t.Index()
	b, knownB := other.Index()
	return t.Resource.Serial == other.Resource.Serial && knownA == knownB && (!knownA || a == b)
}

// CompareTargets orders targets by register.
func CompareTargets(a, b Target) int {
	x, y := a.Resource, b.Resource
	if x == y {
		return cmp.Or(cmp.Compare(a.Element.Kind, b.Element.Kind), cmp.Compare(a.Element.N, b.Element.N))
	}
	return cmp.Or(
		cmp.Compare(x.Class, y.Class), cmp.Compare(x.Space, y.Space), cmp.Compare(x.Lower, y.Lower),
		trueFirst(x.Heap, y.Heap), cmp.Compare(x.ID, y.ID),
	)
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// A Reach is all that a handle, or a pointer into a resource, may refer to.
type Reach struct {
	Targets   []Target
	Undefined bool // on some path it is uninitialised
	Unknown   bool // on some path it comes from outside the module, or could not be followed
	// Approximate is set if it passed through memory at a run-time address, so that some targets may be impossible.
	Approximate bool
	Limit       Limit // why it is Unknown, if a limit is to blame
}

// Add makes r stand for other as well. Sort completes it.
func (r *Reach) Add(other Reach) {
	r.Undefined = r.Undefined || other.Undefined
	r.Unknown = r.Unknown || other.Unknown
	r.Approximate = r.Approximate || other.Approximate
	r.Limit = max(r.Limit, other.Limit)
	// Past a few hundred contexts, looking for repeats would make a shared helper quadratic; Sort removes them.
	const maxSearched = 256
	for _, t := range other.Targets {
		if len(r.Targets) > maxSearched || !slices.ContainsFunc(r.Targets, t.SameElement) {
			r.Targets = append(r.Targets, t)
		}
	}
}

// Sort orders the targets by register, and removes repeats.
func (r *Reach) Sort() {
	slices.SortStableFunc(r.Targets, CompareTargets)
	r.Targets = slices.CompactFunc(r.Targets, Target.SameElement)
}

// SpansRanges reports whether it may be either of two resources that no index chooses between.
func (r Reach) SpansRanges() bool {
	return slices.ContainsFunc(r.Targets, func(t Target) bool { return !t.Resource.SameRange(r.Targets[0].Resource) })
}

// Strings spells every possibility as the command line does.
func (r Reach) Strings() []string {
	list := []string{}
	for _, t := range r.Targets {
		list = append(list, t.String())
	}
	list = slices.Compact(list)
	if r.Undefined {
		list = append(list, "undef")
	}
	if r.Unknown {
		list = append(list, "unknown")
	}
	return list
}

// Only returns the target, if there is exactly one possibility.
func (r Reach) Only() (Target, bool) {
	if len(r.Targets) != 1 || r.Undefined || r.Unknown {
		return Target{}, false
	}
	return r.Targets[0], true
}

// OnlyResource returns a target that stands for all, if they are elements of one resource and of one shape.
func (r Reach) OnlyResource() (Target, bool) {
	if len(r.Targets) == 0 || r.Unknown {
		return Target{}, false
	}
	first := r.Targets[0]
	differs := func(t Target) bool { return t.Resource != first.Resource || t.View != first.View }
	return first, !slices.ContainsFunc(r.Targets, differs)
}
