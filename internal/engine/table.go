package engine

import (
	"fmt"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/rootsig"
)

// A Table is the bindings of one module as plain values, which keep no module alive.
// Their JSON is what resources prints.
type Table struct {
	Origin
	Resources []Resource
	Heaps     []HeapEntry
}

// An Origin says which module something is from.
type Origin struct {
	File string `json:"file"`
	Part string `json:"part,omitempty"`
}

// A Resource is one row of a binding table.
type Resource struct {
	Origin
	Name         string    `json:"name"`
	Class        string    `json:"class"`
	Kind         string    `json:"kind"`
	ID           int       `json:"id"`
	Space        uint32    `json:"space"`
	LowerBound   *uint32   `json:"lowerBound"` // nil if it has no register
	Size         *uint32   `json:"size"`       // nil if it is unbounded
	Stride       *uint32   `json:"stride,omitempty"`
	CBufferSize  *uint32   `json:"cbufferSize,omitempty"`
	ElementCount uint8     `json:"elementCount,omitempty"`
	ElementType  string    `json:"elementType,omitempty"`
	Counter      bool      `json:"counter,omitempty"`
	ROV          bool      `json:"rov,omitempty"`
	Implicit     bool      `json:"implicit,omitempty"`
	Declaration  string    `json:"declaration"`
	Line         int       `json:"line"`
	Root         *RootSlot `json:"root,omitempty"`
	Members      []Member  `json:"members,omitempty"`
	Stage        string    `json:"stage,omitempty"`    // only in the answer to a query
	Accesses     []string  `json:"accesses,omitempty"` // their kinds; only in the answer to a query

	RecordName string   `json:"-"` // "U0"
	Type       string   `json:"-"`
	Registers  string   `json:"-"`
	Traits     []string `json:"-"`
}

// A RootSlot says where a root signature binds a resource.
type RootSlot struct {
	Parameter     *int    `json:"parameter,omitempty"`
	Offset        *uint64 `json:"offset,omitempty"` // in a table
	StaticSampler *int    `json:"staticSampler,omitempty"`

	place string
}

func newRootSlot(slot rootsig.Slot) *RootSlot {
	described := &RootSlot{place: strings.TrimPrefix(slot.Place(), "root ")}
	if slot.Sampler != nil {
		described.StaticSampler = new(slot.Index)
	} else {
		described.Parameter = new(slot.Index)
	}
	if slot.HasOffset() {
		described.Offset = new(slot.TableOffset)
	}
	return described
}

// String gives "parameter 2, offset 3", or nothing for nil.
func (s *RootSlot) String() string {
	if s == nil {
		return ""
	}
	return s.place
}

// A HeapEntry is a descriptor that the code takes straight from a heap.
type HeapEntry struct {
	Origin
	Target      string `json:"target"`
	Declaration string `json:"declaration"`
	Line        int    `json:"line"`
}

// TableOptions choose what a table holds.
type TableOptions struct {
	Members bool
	Only    *Query // nil for every resource and heap entry
}

// Table describes the module's bindings.
func (u *Unit) Table(options TableOptions) Table {
	t := Table{Origin: Origin{u.File.Name, strings.Clone(u.Part.Name)}}
	for _, r := range u.Resources() {
		if options.Only != nil && !options.Only.matches(u.Shader, r) {
			continue
		}
		described := u.describe(r)
		described.Origin = t.Origin
		if options.Members {
			described.Members = u.membersOf(r)
		}
		if options.Only != nil {
			described.Stage = u.stageName()
			described.Accesses = options.Only.accessesOf(u.Shader, r)
		}
		t.Resources = append(t.Resources, described)
	}
	if options.Only == nil {
		for _, h := range u.Heaps() {
			t.Heaps = append(t.Heaps, HeapEntry{t.Origin, h.String(), h.Shape().TypeName(), u.LineOf(u.PlaceOf(h))})
		}
	}
	return t
}

func (s *Shader) stageName() string {
	if s.Stage == dxil.NoStage {
		return ""
	}
	return s.Stage.String()
}

func (u *Unit) describe(r *analysis.Resource) Resource {
	described := Resource{
		Name:         strings.Clone(r.Name),
		Class:        r.Class.String(),
		Kind:         r.Kind.String(),
		ID:           r.ID,
		Space:        r.Space,
		ElementCount: r.Lanes,
		Counter:      r.Counter,
		ROV:          r.ROV,
		Implicit:     r.Implied,
		Declaration:  r.Declaration(),
		Line:         u.LineOf(u.DeclaringCall(r)),
		RecordName:   fmt.Sprint(r.Class.IDPrefix(), r.ID),
		Type:         strings.Clone(r.TypeName()),
		Registers:    r.Registers(),
		Traits:       r.Traits(),
	}
	if r.Bound {
		described.LowerBound = new(r.Lower)
	}
	if r.Size != dxil.Unbounded {
		described.Size = new(r.Size)
	}
	if slot, isHeld := u.SlotOf(r); isHeld {
		described.Root = newRootSlot(slot)
	}
	switch {
	case r.Kind == dxil.StructuredBuffer:
		described.Stride = new(r.Bytes)
	case r.Kind == dxil.CBuffer:
		described.CBufferSize = new(r.Bytes)
	case r.Kind.IsTyped():
		described.ElementType = r.Element.String()
	}
	return described
}
