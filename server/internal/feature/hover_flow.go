package feature

import (
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
)

// describePath explains the answer: the steps from the handle back to its creation.
func (h *hover) describePath(s *ir.Stmt, t analysis.Target) {
	path := h.Trace(s, t)
	if len(path) == 0 {
		return
	}
	creation := path[len(path)-1]
	text := "Created on " + h.lineLink(creation)
	if creation == h.at {
		text = "Created here"
	}
	bound := h.DeclaringCall(t.Resource)
	switch {
	case bound == nil || bound == creation:
	case bound == t.Resource.Record:
		text += ", from the record on " + h.lineLink(bound)
	case t.Resource.Creation != bound:
		text += ", and bound on " + h.lineLink(bound)
	}
	if len(path) > 1 {
		text += ": " + strings.Join(h.steps(path), " ← ")
	}
	h.add("%s", text)
}

// steps leaves out the middle of a long path.
func (h *hover) steps(path []*ir.Stmt) []string {
	if len(path) <= maxSteps {
		return h.valueLinks(path)
	}
	first, last := path[:maxSteps/2], path[len(path)-maxSteps/2:]
	return slices.Concat(h.valueLinks(first), []string{fmt.Sprintf("%d more", len(path)-maxSteps)}, h.valueLinks(last))
}

func (h *hover) valueLinks(stmts []*ir.Stmt) []string {
	var links []string
	for _, s := range stmts {
		links = append(links, h.valueLink(s))
	}
	return links
}

func (h *hover) describeCandidates(s *ir.Stmt, reach analysis.Reach) {
	switch {
	case reach.Unknown:
		h.add("%s It may be an unknown one, or:", h.bold("Not one known resource."))
	case len(h.Passings(s)) > 1:
		h.add("%s It may be:", h.bold("Depends on the caller."))
	default:
		h.add("%s It may be:", h.bold("Ambiguous."))
	}
	h.listTargets(reach)
	if merge := h.mergeOf(s, reach.Targets); merge != nil && merge != h.at && len(h.Passings(s)) <= 1 {
		h.add("They meet at %s, on %s.", h.valueLink(merge), h.lineLink(merge))
	}
}

// mergeOf returns the statement at which the first and last of some targets come together on their way to s, or nil.
func (h *hover) mergeOf(s *ir.Stmt, targets []analysis.Target) *ir.Stmt {
	if len(targets) < 2 {
		return nil
	}
	first, last := h.Trace(s, targets[0]), h.Trace(s, targets[len(targets)-1])
	for i := 1; i < min(len(first), len(last)); i++ {
		if first[i] != last[i] {
			return first[i-1]
		}
	}
	return nil
}

// describeHeld says which handles are kept in a variable or an aggregate, if any are.
func (h *hover) describeHeld(s *ir.Stmt) {
	held := h.HeldBy(s)
	if len(held.Targets) == 0 {
		return
	}
	h.add("Holds:")
	h.listTargets(held)
	if held.Unknown {
		h.add("It may also hold an unknown resource.")
	}
}

func (h *hover) listTargets(reach analysis.Reach) {
	var items []string
	for _, t := range firstOf(reach.Targets, maxListed) {
		item := h.code(t.Declaration())
		if t.Resource.Size != 1 && !t.Resource.Heap {
			item += ", " + h.element(t)
		}
		if created := h.PlaceOf(t); created != nil {
			item += ", " + h.lineLink(created)
		}
		items = append(items, item)
	}
	h.list(andMore(items, len(reach.Targets)))
}

func (h *hover) describeCallers(s *ir.Stmt) {
	passings := h.Passings(s)
	if len(passings) < 2 {
		return
	}
	var items []string
	for _, passing := range firstOf(passings, maxListed) {
		items = append(items, h.lineLink(passing.Call)+": "+h.code(summarize(passing.Reach)))
	}
	h.add("By caller (%d):", len(passings))
	h.list(andMore(items, len(passings)))
}

func (h *hover) describeAliases(s *ir.Stmt) {
	same, maybe := h.Aliases(s, maxAliases)
	h.listAliases("Same resource as", same)
	h.listAliases("May be the same as", maybe)
}

func (h *hover) listAliases(heading string, aliases analysis.AliasList) {
	if aliases.Count > 0 {
		h.add("%s %s", heading, strings.Join(andMore(h.valueLinks(aliases.First), aliases.Count), ", "))
	}
}
