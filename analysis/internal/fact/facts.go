package fact

import (
	"iter"
	"slices"
	"sync"

	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A Resolution is what the resolver hands over.
type Resolution struct {
	Layout    *ir.Layout
	Plans     *plan.Set
	Variables []*ir.Stmt // the global ones
	IsShader  bool
	// KeepsAll is set if every function that no other calls is a root, and unused resources take registers too.
	KeepsAll bool
	// Declared holds the resources by Serial, among them some that this version no longer has.
	Declared []*resource.Resource

	Constructors []*Context // in the order in which they run
	Roots        []*Context // of entry points and exported functions
	Others       []*Context // of the functions that none of those reaches

	Escaped []*resource.Resource         // returned by a root, or left in a variable for another
	Symbols map[string]*Value            // the globals that stand for a resource: in a library, or for a cbuffer
	Held    map[string][]resource.Target // the handles in each global variable
}

// Facts are all that is known of one version of a module.
type Facts struct {
	Module *ir.Module
	*shared
}

// shared is the same for all versions between which no edit bears on a handle.
type shared struct {
	Resolution
	table
	Model dxil.Model // zero if the module states none
	Stage dxil.Stage
	// Contexts lists every context: first the live ones, which a root or constructor reaches.
	Contexts []*Context

	liveCount  int
	isLive     map[*Context]bool
	byFunction func() map[*ir.Stmt][]*Context
	callers    func() map[*Context][]Site
	entries    func() *entryReach
}

// New draws the conclusions of a resolution.
func New(m *ir.Module, resolution Resolution) *Facts {
	s := &shared{Resolution: resolution, isLive: make(map[*Context]bool, len(m.Functions))}
	s.Model, s.Stage = dxil.TargetOf(m)
	s.list(s.Constructors, true)
	s.list(s.Roots, true)
	s.liveCount = len(s.Contexts)
	s.list(s.Others, false)
	s.byFunction = sync.OnceValue(s.groupByFunction)
	s.callers = sync.OnceValue(s.findCallers)
	s.entries = sync.OnceValue(func() *entryReach { return findEntryReach(m, s.Plans) })
	s.tabulate(m)
	return &Facts{m, s}
}

// For returns the same facts for a later version, in which nothing that bears on a handle has changed.
func (f *Facts) For(m *ir.Module) *Facts { return &Facts{m, f.shared} }

// SameAs reports whether two versions have one resolution.
func (f *Facts) SameAs(other *Facts) bool { return f.shared == other.shared }

// list adds contexts and all that they call, breadth first.
func (s *shared) list(roots []*Context, live bool) {
	add := func(c *Context) {
		if _, listed := s.isLive[c]; !listed {
			s.isLive[c] = live
			s.Contexts = append(s.Contexts, c)
		}
	}
	for _, root := range roots {
		next := len(s.Contexts)
		add(root)
		for ; next < len(s.Contexts); next++ {
			for _, callee := range s.Contexts[next].callees {
				add(callee)
			}
		}
	}
}

// LiveContexts returns the contexts that a root or constructor reaches.
func (f *Facts) LiveContexts() []*Context { return f.Contexts[:f.liveCount] }

// IsLiveContext reports whether a root or constructor reaches a context.
func (f *Facts) IsLiveContext(c *Context) bool { return f.isLive[c] }

// IsLive reports whether a site can run.
func (f *Facts) IsLive(site Site) bool { return f.isLive[site.Context] && site.Reached() }

func (s *shared) groupByFunction() map[*ir.Stmt][]*Context {
	groups := map[*ir.Stmt][]*Context{}
	for _, c := range s.Contexts {
		group := groups[c.Plan.Header]
		if len(group) == 0 || s.isLive[group[0]] == s.isLive[c] {
			groups[c.Plan.Header] = append(group, c)
		}
	}
	return groups
}

// ContextsOf returns the contexts of the function with a header: only the live ones, if it has any.
func (f *Facts) ContextsOf(header *ir.Stmt) []*Context { return f.byFunction()[header] }

func (s *shared) findCallers() map[*Context][]Site {
	callers := map[*Context][]Site{}
	for _, c := range s.Contexts {
		for i, sites := range c.callsByCallee() {
			callee := c.callees[i]
			switch {
			case s.isLive[callee] && !s.isLive[c]: // dead code says nothing of a live function
			case callers[callee] == nil:
				callers[callee] = sites
			default:
				callers[callee] = append(callers[callee], sites...)
			}
		}
	}
	return callers
}

// Callers returns the calls that lead to a context.
func (f *Facts) Callers(c *Context) []Site { return f.callers()[c] }

// Sites yields a statement in each context in which it is analysed.
// Contexts in which a constant branch avoids it say nothing of it, unless all do.
func (f *Facts) Sites(s *ir.Stmt) iter.Seq[Site] {
	return func(yield func(Site) bool) {
		fn := f.Module.FunctionOf(s)
		if fn == nil || s.IsBorrowed() || f.Plans.Of(fn.Header) == nil {
			return
		}
		index := f.Plans.Of(fn.Header).StepOf(s)
		if index < 0 {
			return
		}
		contexts := f.ContextsOf(fn.Header)
		reaches := func(c *Context) bool { return Site{c, index}.Reached() }
		someReach := slices.ContainsFunc(contexts, reaches)
		for _, c := range contexts {
			if (!someReach || reaches(c)) && !yield(Site{c, index}) {
				return
			}
		}
	}
}

// HandlesBy yields the calls that give a handle and have a wanted role, in every context.
func (f *Facts) HandlesBy(wanted func(dxil.Role) bool) iter.Seq[Site] {
	return func(yield func(Site) bool) {
		for _, c := range f.Contexts {
			for _, i := range c.Plan.Handles {
				if wanted(c.Plan.Steps[i].Role()) && !yield(Site{c, i}) {
					return
				}
			}
		}
	}
}

// Accesses yields each use that can run and that reads, writes, samples or queries. It reads the whole module.
func (f *Facts) Accesses() iter.Seq[Use] {
	return func(yield func(Use) bool) {
		var uses []Use
		for _, c := range f.LiveContexts() {
			for i := range c.Results {
				uses = Site{c, int32(i)}.AppendUses(uses[:0])
				for _, use := range uses {
					if use.Kind != dxil.NoAccess && use.Reached() && !yield(use) {
						return
					}
				}
			}
		}
	}
}

// ReachOf returns what a value refers to.
func (f *Facts) ReachOf(v *Value) resource.Reach { return f.ReachInto(nil, v) }

// ReachInto is ReachOf with room for the targets, for callers that read many values and keep none.
func (f *Facts) ReachInto(room []resource.Target, v *Value) resource.Reach {
	reach := resource.Reach{Targets: room[:0], Undefined: v.Undefined, Unknown: v.Unknown, Approximate: v.Approximate}
	if v.Unknown {
		reach.Limit = v.Number.Limit
	}
	for _, t := range v.Targets {
		t.Resource = f.Row(t.Resource)
		if t.Resource.Record != nil && t.Resource.Kind != dxil.InvalidKind {
			t.View = nil // the row has taken it in
		}
		reach.Targets = append(reach.Targets, t)
	}
	return reach
}
