package feature

import (
	"fmt"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// How much a hover lists before it counts the rest.
const (
	maxListed     = 12
	maxSteps      = 32
	maxAliases    = 6
	maxSummarized = 3
)

func (h *hover) describeHandle(s *ir.Stmt, reach analysis.Reach) {
	target, isOneResource := reach.OnlyResource()
	switch {
	case len(reach.Targets) == 0 && reach.Limit != 0:
		h.add("%s", h.bold("Unknown resource."))
	case len(reach.Targets) == 0 && reach.Unknown:
		h.add("%s It comes from outside the module, or from something that cannot be followed.",
			h.bold("Unknown resource."))
	case len(reach.Targets) == 0:
		h.add("%s No resource is ever assigned to it.", h.bold("Uninitialised."))
		return
	case isOneResource:
		h.describeResource(s, target, reach)
	default:
		h.describeCandidates(s, reach)
	}
	if reach.Limit != 0 {
		h.add("The analysis reached a limit and did not follow it: %s.", reach.Limit)
	}
	if reach.Undefined {
		h.add("On some path it is %s.", h.bold("uninitialised"))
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
	if len(reach.Targets) == 1 {
		h.fence("hlsl", t.Declaration())
		h.add("%s", h.element(reach.Targets[0]))
		h.describeTraits(t)
		h.describePath(s, t)
		return
	}
	if t.Resource.Heap {
		h.fence("hlsl", t.Shape().TypeName())
	} else {
		h.fence("hlsl", t.Declaration())
	}
	var elements []string
	for _, element := range firstOf(reach.Targets, maxListed) {
		elements = append(elements, h.element(element))
	}
	h.add("One of %s:", plural(len(reach.Targets), "element"))
	h.list(andMore(elements, len(reach.Targets)))
	h.describeTraits(t)
}

// element names the exact register or heap slot.
func (h *hover) element(t analysis.Target) string {
	r := t.Resource
	index, isConstant := t.Index()
	register := fmt.Sprintf("%s%d, space%d", r.Class.Letter(), int64(r.Lower)+index, r.Space)
	isOutside := index < 0 || uint64(r.Lower)+uint64(index) > min(r.Upper(), dxil.MaxRegister)
	mark := "not marked non-uniform"
	if t.NonUniform {
		mark = "marked non-uniform"
	}
	switch {
	case r.Heap && isConstant:
		return fmt.Sprintf("%s of %s", h.bold("slot %d", index), r.Registers())
	case r.Heap:
		return fmt.Sprintf("a %s of %s, %s", h.bold("run-time slot"), r.Registers(), mark)
	case r.LacksRecord && isConstant:
		return h.bold("%s%d", r.Class.Letter(), index) + ", in a space that only its missing record could tell"
	case r.LacksRecord:
		return "a run-time register of " + r.Registers()
	case !r.Bound:
		return fmt.Sprintf("%s has %s: %s", h.code(t.Label()), h.bold("no register"), whyUnbound(r))
	case !isConstant:
		return fmt.Sprintf("a run-time element of %s, %s", h.bold("%s", r.Registers()), mark)
	case isOutside:
		return fmt.Sprintf("element %d: %s %s", index, h.bold("outside"), r.Registers())
	case r.Size == 1:
		return h.bold("%s", register)
	}
	return h.bold("element %d: %s", index, register)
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

func (h *hover) describeTraits(t analysis.Target) {
	r, shape := t.Resource, t.Shape()
	switch {
	case r.Heap && shape.Kind == dxil.InvalidKind:
		h.add("its type is not stated")
	case r.LacksRecord:
		h.add("%s, range %s%d", r.Class, r.Class.IDPrefix(), r.ID)
	case r.Heap:
		h.facts(append([]string{shape.Class.String()}, shape.Traits()...)...)
	default:
		facts := append([]string{fmt.Sprintf("%s, record %s%d", r.Class, r.Class.IDPrefix(), r.ID)}, r.Traits()...)
		if r.Overlaps() {
			facts = append(facts, h.bold("overlaps another resource"))
		}
		h.facts(facts...)
		h.describeRootSlot(t)
	}
}

// summarize spells a reach in a few words: "B[2] u3,space2".
func summarize(reach analysis.Reach) string {
	var parts []string
	for _, t := range firstOf(reach.Targets, maxSummarized) {
		part := t.Label()
		if t.Resource.Bound || t.Resource.LacksRecord {
			part += " " + strings.TrimSuffix(t.String(), ",space0")
		}
		parts = append(parts, part)
	}
	if rest := len(reach.Targets) - maxSummarized; rest > 0 {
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
