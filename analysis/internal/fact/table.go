package fact

import (
	"slices"
	"strings"

	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A table is the binding table of one version.
type table struct {
	Resources []*resource.Resource // in record order
	Unplaced  []*resource.Resource // implicit ones for which there was no room

	rows []row // by Serial
}

type row struct {
	resource.Resource
	firstCreation Site
	traits
}

// Row returns a declared resource as this version has it.
func (t *table) Row(declared *resource.Resource) *resource.Resource {
	return &t.rows[declared.Serial].Resource
}

// FirstCreation returns the site of a resource's first creation call, if it has one.
func (t *table) FirstCreation(r *resource.Resource) (Site, bool) {
	site := t.rows[r.Serial].firstCreation
	return site, site.Context != nil
}

// Heap returns the sampler heap or the resource heap.
func (t *table) Heap(ofSamplers bool) *resource.Resource {
	i := slices.IndexFunc(t.rows, func(r row) bool { return r.Heap && ofSamplers == (r.Class == dxil.Sampler) })
	return &t.rows[i].Resource
}

func (s *shared) tabulate(m *ir.Module) {
	s.rows = make([]row, len(s.Declared))
	for i, declared := range s.Declared {
		s.rows[i].Resource = *declared
	}
	losesTrack := false
	for _, c := range s.Contexts {
		s.addMentions(c)
		losesTrack = losesTrack || s.isLive[c] && c.losesTrack()
	}
	for _, r := range s.Escaped {
		s.rows[r.Serial].traits |= isAccessed
	}
	for i := range s.rows {
		r := &s.rows[i]
		r.conclude(losesTrack)
		if !r.Heap && r.Definition() != nil {
			s.Resources = append(s.Resources, &r.Resource)
		}
	}
	// In an excerpt from a larger file, the resources that take registers first may be out of sight.
	isExcerpt := m.IsFragment() && m.Context().Kind != ir.Standalone
	if !isExcerpt {
		s.Unplaced = resource.AssignRegisters(s.Resources, s.keepsUnused(m))
	}
	resource.NumberRecords(s.Resources)
	if !hasIndependentCases(m) {
		resource.FindOverlaps(s.Resources)
		return
	}
	for _, root := range slices.Concat(s.Roots, s.Others) {
		resource.FindOverlaps(s.resourcesUnder(root))
	}
}

func (s *shared) addMentions(c *Context) {
	live := s.isLive[c]
	for _, page := range c.pages {
		for _, m := range page.mentions {
			r := &s.rows[m.resource.Serial]
			if live {
				r.traits |= m.traits
			}
			if m.view != nil {
				r.adopt(m.view)
			}
			if m.creation != nil && r.isFirstAt(m.creation) {
				r.firstCreation, r.Creation = Site{c, m.creationStep}, m.creation
			}
		}
	}
	for i := 0; live && i < len(c.Escaped); i++ {
		s.rows[c.Escaped[i].Serial].traits |= isAccessed
	}
}

func (r *row) isFirstAt(creation *ir.Stmt) bool {
	return r.Creation == nil || ir.Compare(creation, r.Creation) < 0
}

// adopt completes a resource with what a handle says of it.
func (r *row) adopt(view *resource.Shape) {
	switch {
	case r.Heap:
	case r.Kind == dxil.InvalidKind:
		r.Shape = *view
	case view.ElementType() != nil || view.Kind == dxil.SamplerKind && view.Type != nil: // half-lowered IR
		r.Type, r.Lanes, r.AlignLog2 = view.Type, view.Lanes, view.AlignLog2
	}
}

// conclude turns what was counted into the resource's usage, and the properties that LLVM derives from that.
func (r *row) conclude(losesTrack bool) {
	has := func(t traits) bool { return r.traits&t != 0 }
	r.Used = has(isAccessed) || losesTrack && r.Creation != nil
	r.Recorded = r.Record != nil || has(isCreated) || r.Used
	r.Increments, r.Decrements = has(increments), has(decrements)
	if r.Record != nil {
		return
	}
	if r.Kind == dxil.StructuredBuffer && has(increments|decrements) {
		r.Counter = true
	}
	// Clang gives a SamplerComparisonState the type of a plain sampler.
	if r.Kind == dxil.SamplerKind && has(compares) && !has(filters) {
		r.Mode = dxil.ComparisonSampler
	}
}

// keepsUnused reports whether the module is a test of LLVM's passes, in which nothing removes an unused resource.
func (s *shared) keepsUnused(m *ir.Module) bool {
	isImplicit := func(r *resource.Resource) bool { return r.Implied }
	if !slices.ContainsFunc(s.Resources, isImplicit) {
		return false
	}
	lacksItsEntry := s.Stage != dxil.Library && s.Stage != dxil.NoStage && len(s.entries().all) == 0
	return s.KeepsAll || m.IsLitTest() || lacksItsEntry
}

// hasIndependentCases reports whether the module is a lit test that never validates it as a whole,
// so that its functions may use the same registers for different things.
func hasIndependentCases(m *ir.Module) bool {
	return m.IsLitTest() && !slices.ContainsFunc(m.RunLines(), validates)
}

func validates(command string) bool {
	return strings.Contains(command, "dxil-post-optimization-validation") ||
		slices.ContainsFunc(strings.Fields(command), func(word string) bool {
			word = strings.TrimPrefix(word, "%")
			return strings.HasPrefix(word, "llc") || strings.HasPrefix(word, "clang") || strings.HasPrefix(word, "dxc")
		})
}

// ResourcesUnder returns the resources that a context, or anything that it calls, creates or accesses.
func (f *Facts) ResourcesUnder(root *Context) []*resource.Resource { return f.resourcesUnder(root) }

func (s *shared) resourcesUnder(root *Context) []*resource.Resource {
	mentioned := map[int]bool{}
	for _, c := range ContextsUnder(root) {
		for _, page := range c.pages {
			for _, m := range page.mentions {
				mentioned[m.resource.Serial] = true
			}
		}
	}
	isAbsent := func(r *resource.Resource) bool { return !mentioned[r.Serial] }
	return slices.DeleteFunc(slices.Clone(s.Resources), isAbsent)
}

// SameDeclarations reports whether each resource that both versions have is the same thing in the same place in both.
func (f *Facts) SameDeclarations(earlier *Facts) bool {
	for i := range min(len(f.rows), len(earlier.rows)) {
		a, b := &f.rows[i], &earlier.rows[i]
		if a.Definition() == nil || b.Definition() == nil {
			continue
		}
		sameDoubt := a.Record == nil || a.Overlaps() == b.Overlaps()
		if a.Shape != b.Shape || a.Binding != b.Binding || a.Bound != b.Bound || !sameDoubt {
			return false
		}
	}
	return true
}
