package server

import (
	"fmt"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// How much a hover lists before it counts the rest.
const (
	maxListed  = 12
	maxSteps   = 32
	maxAliases = 6
)

func (h *hover) describeHandle(s *ir.Stmt, reach analysis.Reach) {
	switch t, isOne := reach.OnlyResource(); {
	case len(reach.Targets) == 0 && reach.Unknown:
		h.add("**Unknown resource.** It comes from outside the module, or from something that cannot be followed.")
	case len(reach.Targets) == 0:
		h.add("**Uninitialised.** No resource is ever assigned to it.")
		return
	case isOne:
		h.describeResource(s, t, reach)
	default:
		h.describeCandidates(s, reach)
	}
	if reach.Undefined {
		h.add("On some path it is **uninitialised**.")
	}
	if reach.Approximate {
		h.add("It passed through an array at a run-time index, so some of this may be impossible.")
	}
	h.describeCallers(s)
	h.describeAliases(s)
}

func (h *hover) describeResource(s *ir.Stmt, t analysis.Target, reach analysis.Reach) {
	if t.Shape().Kind == dxil.InvalidKind {
		t = t.As(h.ViewOf(t))
	}
	if t.Resource.Heap && len(reach.Targets) > 1 {
		h.fence("hlsl", t.Shape().TypeName())
	} else {
		h.fence("hlsl", t.Declaration())
	}
	var elements []string
	for _, element := range reach.Targets[:min(len(reach.Targets), maxListed)] {
		elements = append(elements, describeElement(element))
	}
	if len(elements) == 1 {
		h.add("%s", elements[0])
	} else {
		h.add("One of %s:", plural(len(reach.Targets), "element"))
		h.list(elements)
	}
	h.add("%s", strings.Join(factsOf(t), " · "))
	if len(reach.Targets) == 1 {
		h.describePath(s, t)
	}
}

// describeElement names the exact register or heap slot.
func describeElement(t analysis.Target) string {
	r := t.Resource
	index, known := t.Index()
	mark := "not marked non-uniform"
	if t.NonUniform {
		mark = "marked non-uniform"
	}
	switch register := fmt.Sprintf("%s%d, space%d", r.Class.Letter(), int64(r.Lower)+index, r.Space); {
	case r.Heap && known:
		return fmt.Sprintf("**slot %d** of %s", index, r.Registers())
	case r.Heap:
		return fmt.Sprintf("a **run-time slot** of %s, %s", r.Registers(), mark)
	case !r.Bound:
		return code(t.Label()) + " has **no register**: " + whyUnbound(r)
	case !known:
		return fmt.Sprintf("a run-time element of **%s**, %s", r.Registers(), mark)
	case index < 0 || uint64(r.Lower)+uint64(index) > min(r.Upper(), dxil.MaxRegister):
		return fmt.Sprintf("element %d: **outside** %s", index, r.Registers())
	case r.Size == 1:
		return "**" + register + "**"
	default:
		return fmt.Sprintf("**element %d: %s**", index, register)
	}
}

func whyUnbound(r *analysis.Resource) string {
	switch {
	case !r.Implied:
		return "the library leaves it to the linker"
	case r.Used:
		return "no free range fits it"
	}
	return "it is bound implicitly, and nothing uses it"
}

func factsOf(t analysis.Target) []string {
	r, shape := t.Resource, t.Shape()
	if r.Heap && shape.Kind == dxil.InvalidKind {
		return []string{"its type is not stated"}
	} else if r.Heap {
		return append([]string{shape.Class.String()}, shape.Traits()...)
	}
	facts := append([]string{fmt.Sprintf("%s, record %s%d", r.Class, r.Class.IDPrefix(), r.ID)}, r.Traits()...)
	if r.Overlaps() {
		facts = append(facts, "**overlaps another resource**")
	}
	return facts
}

// describePath explains the answer: the steps from the handle back to its creation.
func (h *hover) describePath(s *ir.Stmt, t analysis.Target) {
	path := h.Trace(s, t)
	if len(path) == 0 {
		return
	}
	text := "Created on " + h.lineLink(path[len(path)-1])
	if path[len(path)-1] == h.at {
		text = "Created here"
	}
	if call := h.DeclaringCall(t.Resource); call != nil && call == t.Resource.Record {
		text += ", from the record on " + h.lineLink(call)
	} else if call != nil && call != t.Resource.Creation {
		text += ", for the call on " + h.lineLink(call)
	}
	if len(path) > 1 {
		var steps []string
		for i, step := range path {
			if i < maxSteps/2 || i >= len(path)-maxSteps/2 {
				steps = append(steps, h.valueLink(step))
			} else if i == maxSteps/2 {
				steps = append(steps, fmt.Sprintf("%d more", len(path)-maxSteps))
			}
		}
		text += ": " + strings.Join(steps, " ← ")
	}
	h.add("%s", text)
}

func (h *hover) describeCandidates(s *ir.Stmt, reach analysis.Reach) {
	if reach.Unknown {
		h.add("**Not one known resource.** It may come from outside the module, or be:")
	} else if len(h.Passings(s)) > 1 {
		h.add("**Depends on the caller.** It may be:")
	} else {
		h.add("**Ambiguous.** It may be:")
	}
	var items []string
	for _, t := range reach.Targets[:min(len(reach.Targets), maxListed)] {
		item := code(t.Declaration())
		if t.Resource.Size != 1 && !t.Resource.Heap {
			item += ", " + describeElement(t)
		}
		if created := h.createdAt(t); created != nil {
			item += ", " + h.lineLink(created)
		}
		items = append(items, item)
	}
	if rest := len(reach.Targets) - maxListed; rest > 0 {
		items = append(items, fmt.Sprintf("and %d more", rest))
	}
	h.list(items)
}

// createdAt prefers the call that names the resource to a helper's creation call, which all resources of a type share.
func (h *hover) createdAt(t analysis.Target) *ir.Stmt {
	if call := h.DeclaringCall(t.Resource); call != nil && (t.Creation == nil || call != t.Resource.Definition()) {
		return call
	}
	return t.Creation
}

func (h *hover) describeCallers(s *ir.Stmt) {
	passings := h.Passings(s)
	if len(passings) < 2 {
		return
	}
	var items []string
	for _, passing := range passings[:min(len(passings), maxListed)] {
		items = append(items, h.lineLink(passing.Call)+": "+code(summarize(passing.Reach)))
	}
	h.add("By caller (%d):", len(passings))
	h.list(items)
}

func (h *hover) describeAliases(s *ir.Stmt) {
	same, maybe := h.Aliases(s, maxAliases)
	var lines []string
	for i, aliases := range []analysis.AliasList{same, maybe} {
		var links []string
		for _, alias := range aliases.First {
			links = append(links, h.valueLink(alias))
		}
		if rest := aliases.Count - len(links); rest > 0 {
			links = append(links, fmt.Sprintf("and %d more", rest))
		}
		if len(links) > 0 {
			lines = append(lines, []string{"Same resource as ", "May be the same as "}[i]+strings.Join(links, ", "))
		}
	}
	if len(lines) > 0 {
		h.add("%s", strings.Join(lines, "  \n"))
	}
}

// summarize spells a reach in a few words: "B[2] u3,space2".
func summarize(reach analysis.Reach) string {
	const limit = 3
	var parts []string
	for _, t := range reach.Targets[:min(len(reach.Targets), limit)] {
		part := t.Label()
		if t.Resource.Bound {
			part += " " + strings.TrimSuffix(t.String(), ",space0")
		}
		parts = append(parts, part)
	}
	if rest := len(reach.Targets) - limit; rest > 0 {
		parts = append(parts, fmt.Sprintf("%d more", rest))
	}
	if reach.Undefined {
		parts = append(parts, "undef")
	}
	if reach.Unknown {
		parts = append(parts, "unknown")
	}
	return strings.Join(parts, " | ")
}
