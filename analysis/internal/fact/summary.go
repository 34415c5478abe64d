package fact

import (
	"slices"

	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A summary is what a context adds to the binding table. It is kept for each page of steps,
// so that an edit reads again only the pages that it touched.
type summary struct {
	pages   []page
	callees []*Context // each once
	// calleeIndexes holds, for each of the context's calls, the place of its callee in callees.
	calleeIndexes []int32
}

const pageSize = 1024

type page struct {
	mentions   []mention
	losesTrack bool // a limit hides which resource some access reaches
}

// A mention is all that the steps of a page do with one resource.
type mention struct {
	resource     *resource.Resource
	view         *resource.Shape // the first that an annotation or a creation gives it
	creation     *ir.Stmt        // the first, or nil
	creationStep int32
	traits
}

type traits uint8

const (
	isCreated traits = 1 << iota // where control comes
	isAccessed
	increments
	decrements
	compares // it is the sampler of a comparison
	filters  // it is the sampler of any other sample
)

// Complete sums up a context whose exported fields are set. previous is the context that it revises, or nil.
func (c *Context) Complete(previous *Context) {
	c.findCallees()
	var s summarizer
	if previous == nil {
		c.pages = make([]page, (len(c.Results)+pageSize-1)/pageSize)
		for i := range c.pages {
			c.pages[i] = s.summarize(c, i)
		}
		return
	}
	c.pages = slices.Clone(previous.pages)
	for n, step := range c.Revised {
		if i := step / pageSize; n == 0 || i != c.Revised[n-1]/pageSize {
			c.pages[i] = s.summarize(c, int(i))
		}
	}
}

func (c *Context) losesTrack() bool {
	return c.Limit != resource.NoLimit || slices.ContainsFunc(c.pages, func(p page) bool { return p.losesTrack })
}

func (c *Context) findCallees() {
	if len(c.Calls) == 0 {
		return
	}
	indexes := map[*Context]int32{}
	c.calleeIndexes = make([]int32, len(c.Calls))
	for i, call := range c.Calls {
		index, seen := indexes[call.Callee]
		if !seen {
			index = int32(len(c.callees))
			indexes[call.Callee] = index
			c.callees = append(c.callees, call.Callee)
		}
		c.calleeIndexes[i] = index
	}
}

// callsByCallee returns the sites that call each of the context's callees.
func (c *Context) callsByCallee() [][]Site {
	counts := make([]int, len(c.callees))
	for _, index := range c.calleeIndexes {
		counts[index]++
	}
	sites := make([][]Site, len(c.callees))
	for index, count := range counts {
		sites[index] = make([]Site, 0, count)
	}
	for i, index := range c.calleeIndexes {
		sites[index] = append(sites[index], Site{c, c.Calls[i].Step})
	}
	return sites
}

type summarizer struct {
	page     page
	position map[*resource.Resource]int // in page.mentions
	uses     []Use
}

func (s *summarizer) summarize(c *Context, pageIndex int) page {
	s.page, s.position = page{}, nil
	for i := pageIndex * pageSize; i < min((pageIndex+1)*pageSize, len(c.Results)); i++ {
		site := Site{c, int32(i)}
		if role := site.Step().Role(); role.Creates() || role == dxil.Annotates {
			s.noteHandle(site, role.Creates())
			continue
		}
		s.uses = site.AppendUses(s.uses[:0])
		for _, use := range s.uses {
			if use.Kind != dxil.NoAccess && site.Reached() {
				s.noteAccess(use)
			}
		}
	}
	return s.page
}

func (s *summarizer) mentionOf(r *resource.Resource) *mention {
	mentions := s.page.mentions
	if last := len(mentions) - 1; last >= 0 && mentions[last].resource == r { // an access mostly follows its creation
		return &mentions[last]
	}
	i, known := s.position[r]
	if !known {
		if s.position == nil {
			s.position = map[*resource.Resource]int{}
		}
		i = len(mentions)
		s.position[r] = i
		s.page.mentions = append(mentions, mention{resource: r})
	}
	return &s.page.mentions[i]
}

func (s *summarizer) noteHandle(site Site, creates bool) {
	for _, t := range site.Result().Targets {
		m := s.mentionOf(t.Resource)
		if m.view == nil && t.View != nil && t.View.Class == t.Resource.Class {
			m.view = t.View
		}
		if creates && m.creation == nil {
			m.creation, m.creationStep = site.Stmt(), site.Index
		}
		if creates && site.Reached() {
			m.traits |= isCreated
		}
	}
}

func (s *summarizer) noteAccess(use Use) {
	v, found := use.Value(), isAccessed
	switch step := use.CounterStep(); {
	case step > 0:
		found |= increments
	case step < 0:
		found |= decrements
	case use.Kind == dxil.Sample:
		found |= samplerTraits(use)
	}
	for _, t := range v.Targets {
		s.mentionOf(t.Resource).traits |= found
	}
	if v.Unknown && v.Number.Limit != resource.NoLimit {
		s.page.losesTrack = true
	}
}

func samplerTraits(use Use) traits {
	call := use.Call()
	switch {
	case call.Intrinsic == nil || call.NameAt(use.Position) != "sampler" || call.Op.Code == dxil.OpCalculateLOD:
		return 0
	case call.Position("compareValue") != 0:
		return compares
	}
	return filters
}
