package rootsig

import (
	"cmp"
	"maps"
	"slices"

	"dxil-lsp/internal/dxil"
)

// Needs collects what some shaders ask of a root signature. Its zero value is ready for use.
type Needs struct {
	flags  Flags
	ranges map[need]bool
}

type need struct {
	Range
	visibility Visibility
}

// AddStage notes that a shader of the stage will use the signature.
func (n *Needs) AddStage(stage dxil.Stage) {
	if stage == dxil.Vertex {
		n.flags |= allowInputLayout
	}
}

// AddHeap notes that a shader indexes the heap that holds a class of descriptors.
func (n *Needs) AddHeap(class dxil.Class) { n.flags |= HeapFlag(class) }

// AddRange notes that a stage uses some registers.
func (n *Needs) AddRange(stage dxil.Stage, class dxil.Class, b dxil.Binding) {
	r := Range{Class: class, Register: b.Lower, Space: b.Space, Count: b.Size, Offset: Append}
	if b.Size == dxil.Unbounded {
		r.Count = Unbounded
	}
	n.add(need{r, VisibilityOf(stage)})
}

// Add notes the needs of further shaders.
func (n *Needs) Add(other *Needs) {
	n.flags |= other.flags
	for r := range other.ranges {
		n.add(r)
	}
}

func (n *Needs) add(r need) {
	if n.ranges == nil {
		n.ranges = map[need]bool{}
	}
	n.ranges[r] = true
}

// Derive returns a signature that meets the needs. It has only tables, which can hold any resource: for each stage one
// of views, one of samplers, and one for each unbounded range. If any shader sees only what all stages see, as compute
// shaders do, all stages share their tables.
func (n *Needs) Derive() *Signature {
	needs := slices.Collect(maps.Keys(n.ranges))
	if slices.ContainsFunc(needs, func(n need) bool { return n.visibility == AllStages }) {
		for i := range needs {
			needs[i].visibility = AllStages
		}
	}
	needs = merged(needs)
	tables := tablesFor(needs, false)
	if len(tables) > maxCost {
		tables = tablesFor(needs, true)
	}
	return &Signature{Version: Version11, Flags: n.flags, Parameters: tables}
}

// merged sorts needs, and joins those that overlap and the bounded ones that touch.
func merged(needs []need) (result []need) {
	slices.SortFunc(needs, func(a, b need) int {
		longestFirst := cmp.Compare(b.Count, a.Count)
		return cmp.Or(cmp.Compare(a.visibility, b.visibility), compareRanges(a.Range, b.Range), longestFirst)
	})
	for _, n := range needs {
		if len(result) == 0 || !result[len(result)-1].joins(n) {
			result = append(result, n)
			continue
		}
		last := &result[len(result)-1]
		if last.Count == Unbounded || n.Count == Unbounded {
			last.Count = Unbounded
		} else {
			last.Count = max(last.Count, n.Register+n.Count-last.Register)
		}
	}
	return result
}

func (n need) joins(later need) bool {
	if later.Count != Unbounded && later.Register > 0 {
		later.Register-- // touching is enough
	}
	return n.visibility == later.visibility && n.reaches(later.Range)
}

// tablesFor deals ranges out to tables. With aliasing, unbounded ranges share a table in which each starts at offset 0.
func tablesFor(needs []need, aliasing bool) (tables []Parameter) {
	type tableKey struct {
		visibility Visibility
		heap       Flags
		unbounded  bool
	}
	indices := map[tableKey]int{}
	for _, n := range needs {
		key := tableKey{n.visibility, HeapFlag(n.Class), n.Count == Unbounded}
		if key.unbounded && aliasing {
			n.Offset = 0
		}
		i, exists := indices[key]
		if !exists || key.unbounded && !aliasing {
			i = len(tables)
			indices[key] = i
			tables = append(tables, Parameter{Kind: Table, Visibility: n.visibility})
		}
		tables[i].Ranges = append(tables[i].Ranges, n.Range)
	}
	return tables
}
