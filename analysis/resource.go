package analysis

import (
	"fmt"
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A Shape is what kind of thing a resource is.
type Shape struct {
	dxil.Properties
	// Type is the handle type in LLVM IR, or the struct that DXC names after the HLSL type. It may be nil.
	Type *ir.Type
}

// A Resource is a range of registers, a resource that has none yet, or a descriptor heap.
type Resource struct {
	Shape
	dxil.Binding
	Name    string
	ID      int  // the position within its class
	Bound   bool // Binding's Space and Lower are valid
	Heap    bool // a descriptor heap: the sampler heap if its class is Sampler
	Used    bool // something reachable accesses it, or hands it out of the module
	Order   uint32
	Implied bool // the compiler chooses its registers, in Order

	Creation *ir.Stmt // its first creation call, or nil
	Record   *ir.Stmt // its metadata record in DXIL, or nil
	Symbol   string   // its global in a DXIL library, or ""

	Increments, Decrements bool // the directions in which its counter moves

	serial   int
	overlaps *Resource
	members  []member // from the comments of a listing
}

// Definition returns the statement that best stands for the resource.
func (r *Resource) Definition() *ir.Stmt {
	if r.Record != nil {
		return r.Record
	}
	return r.Creation
}

// Overlaps reports whether the resource shares a register with another.
func (r *Resource) Overlaps() bool { return r.overlaps != nil }

// Registers describes where the resource is bound: "u3-u6, space0".
func (r *Resource) Registers() string {
	switch {
	case r.Heap && r.Class == dxil.Sampler:
		return "the sampler heap"
	case r.Heap:
		return "the resource heap"
	case !r.Bound:
		return "no register"
	}
	return r.Describe(r.Class)
}

// String names the resource in a message: "Out (u3, space0)".
func (r *Resource) String() string {
	switch {
	case r.Heap:
		return r.Registers()
	case r.Name == "":
		return fmt.Sprintf("the unnamed %s (%s)", r.TypeName(), r.Registers())
	}
	return fmt.Sprintf("%s (%s)", Printable(r.Name), r.Registers())
}

// SameRange reports whether choosing between two resources is only a choice of index. Like LLVM, it ignores names and types.
func (r *Resource) SameRange(other *Resource) bool {
	return r == other || r.Bound && other.Bound && r.Class == other.Class && r.Binding == other.Binding
}

// A Target is one element of a resource.
type Target struct {
	Resource   *Resource
	Creation   *ir.Stmt // a call that makes a handle of it
	view       *Shape   // what the handle says of a resource that does not say itself, such as a heap
	index      number   // counted from the lower bound
	NonUniform bool     // the index is marked as varying between lanes
}

// Index returns the element's position in its range or heap, if that is one constant.
func (t Target) Index() (int64, bool) { return t.index.n, t.index.kind == constant }

// Shape returns what the element is. Its Kind is invalid if that is not known.
func (t Target) Shape() *Shape {
	if t.view != nil {
		return t.view
	}
	return &t.Resource.Shape
}

// String spells the target as the command line does: "u3,space0", "u3+?,space0", "heap[5]", "@Name[?]".
func (t Target) String() string {
	r := t.Resource
	index, known := t.Index()
	switch {
	case r.Bound && known:
		return fmt.Sprintf("%s%d,space%d", r.Class.Letter(), int64(r.Lower)+index, r.Space)
	case r.Bound:
		return fmt.Sprintf("%s%d+?,space%d", r.Class.Letter(), r.Lower, r.Space)
	case known:
		return fmt.Sprintf("%s[%d]", r.unboundName(), index)
	}
	return r.unboundName() + "[?]"
}

func (r *Resource) unboundName() string {
	switch {
	case r.Heap && r.Class == dxil.Sampler:
		return "samplerheap"
	case r.Heap:
		return "heap"
	}
	return "@" + r.Name
}

// sameElement compares what a reader can see of two targets.
func (t Target) sameElement(other Target) bool {
	a, knownA := t.Index()
	b, knownB := other.Index()
	return t.Resource == other.Resource && knownA == knownB && (!knownA || a == b)
}

// A Reach is all that a handle, or a pointer into a resource, may refer to.
type Reach struct {
	Targets   []Target
	Undefined bool // on some path it is uninitialised
	Unknown   bool // on some path it comes from outside the module
	// Approximate is set if it passed through memory at a run-time address, so that some targets may be impossible.
	Approximate bool
}

func (r *Reach) add(v *value) {
	r.Undefined, r.Unknown, r.Approximate = r.Undefined || v.undefined, r.Unknown || v.unknown, r.Approximate || v.approximate
	for _, t := range v.targets {
		// Past a few hundred contexts, looking for repeats would make a shared helper quadratic; sort removes them.
		if len(r.Targets) > 256 || !slices.ContainsFunc(r.Targets, t.sameElement) {
			r.Targets = append(r.Targets, t)
		}
	}
}

func (r *Reach) sort() {
	slices.SortStableFunc(r.Targets, compareTargets)
	r.Targets = slices.CompactFunc(r.Targets, Target.sameElement)
}

// Strings spells every possibility as the command line does.
func (r Reach) Strings() []string {
	list := []string{}
	for _, t := range r.Targets {
		list = append(list, t.String())
	}
	if list = slices.Compact(list); r.Undefined {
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
	return first, !slices.ContainsFunc(r.Targets, func(t Target) bool { return t.Resource != first.Resource || t.view != first.view })
}
