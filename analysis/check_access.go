package analysis

import (
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func (u use) location() Location { return atOperand(u.event().stmt(), int(u.position)) }

func (u use) operandText() string {
	s := u.event().stmt()
	return s.Source(s.Args[u.position].Span)
}

// maxNamed is how many candidates a message names.
const maxNamed = 4

func (r *reporter) ambiguities() {
	for _, u := range r.uses {
		r.ambiguity(u, Error, "an access must reach exactly one resource, so access each in its own branch")
	}
	for _, u := range r.handOffs {
		r.ambiguity(u, Warning, "the callee cannot access it, so pass each in its own branch")
	}
}

func (r *reporter) ambiguity(u use, severity Severity, advice string) {
	if len(u.handle.targets) < 2 || u.handle.approximate || !u.handle.spansRanges() || r.full() {
		return
	}
	candidates := slices.SortedStableFunc(slices.Values(u.handle.targets), compareTargets)
	candidates = slices.CompactFunc(candidates, func(a, b Target) bool { return a.Resource == b.Resource })
	var names []string
	for _, t := range candidates[:min(len(candidates), maxNamed)] {
		names = append(names, t.Resource.String())
	}
	if len(candidates) > maxNamed {
		names = append(names, "others")
	}
	d := r.report(u.location(), "%s may be %s; %s", u.operandText(), strings.Join(names, " or "), advice)
	d.Severity, d.Related = severity, []Note{{headOf(r.mergeBefore(node{u.event(), int(u.position)})), "the resources merge here"}}
	for _, t := range candidates[:min(len(candidates), 4*maxNamed)] {
		if t.Creation != nil {
			d.Related = append(d.Related, Note{headOf(t.Creation), t.Resource.String() + " is created here"})
		}
	}
}

func (r *reporter) uninitialized() {
	for _, u := range r.uses {
		if !u.handle.undefined || u.handle.approximate || r.full() {
			continue
		}
		switch operand := &u.event().stmt().Args[u.position]; {
		case operand.Kind == ir.Undef || operand.Kind == ir.Zero:
			r.report(u.location(), "%s is a constant and no resource; pass a handle from a creation call", u.operandText())
		case len(u.handle.targets) == 0 && !u.handle.unknown:
			r.report(u.location(), "%s is never given a resource; assign it before this access", u.operandText())
		case len(u.handle.targets) == 0:
			r.report(u.location(), "%s is uninitialised on some path; assign it on every path to this access", u.operandText())
		default:
			r.report(u.location(), "%s is %s on some paths and uninitialised on others; assign it on every path to this access",
				u.operandText(), u.handle.targets[0].Resource)
		}
	}
}

func (r *reporter) counters() {
	// An update through an ambiguous handle is that fault, and proves nothing about any one counter.
	type direction struct {
		resource *Resource
		element  number // tells the descriptors of a heap apart; an array has one verdict
		frame    *frame // gives a symbol its meaning
		up       bool
	}
	directionsOf := func(u use) (directions []direction) {
		step := u.counterDirection()
		for i := 0; step != 0 && !u.handle.spansRanges() && i < len(u.handle.targets); i++ {
			t := u.handle.targets[i]
			d := direction{resource: t.Resource, up: step > 0}
			if t.Resource.Heap {
				d.element = number{kind: t.index.kind, n: t.index.n}
			}
			if d.element.kind == symbol {
				d.frame = u.frame
			}
			if d.element.kind != anyNumber {
				directions = append(directions, d)
			}
		}
		return directions
	}
	first := map[direction]use{}
	for _, u := range slices.Backward(r.uses) {
		for _, d := range directionsOf(u) {
			first[d] = u
		}
	}
	verbs := map[bool]string{true: "incremented", false: "decremented"}
	for i := 0; len(first) > 1 && i < len(r.uses); i++ {
		for _, d := range directionsOf(r.uses[i]) {
			d.up = !d.up
			if opposite, ok := first[d]; ok && !r.full() {
				found := r.report(r.uses[i].location(), "the counter of %s is %s here and %s elsewhere; a shader may move it one way only",
					d.resource, verbs[!d.up], verbs[d.up])
				found.Related = []Note{{opposite.location(), verbs[d.up] + " here"}}
			}
		}
	}
}

func (r *reporter) invalidAccesses() {
	for _, u := range r.uses {
		for _, t := range u.handle.targets {
			if shape := t.Shape(); shape.Kind != dxil.InvalidKind && !u.handle.approximate && !t.isInDoubt() && !r.full() {
				if reason := u.forbiddenFor(shape); reason != "" {
					r.report(u.location(), "%s %s", t.subject(), reason)
				}
			}
		}
	}
	for _, read := range r.fieldReads {
		r.dimensionRead(read)
	}
}

// subject starts a sentence about what a target's type forbids.
func (t Target) subject() string {
	if t.Resource.Heap {
		return fmt.Sprintf("%s is a %s, which", t, t.Shape().TypeName())
	} else if t.Resource.Name == "" {
		return t.Resource.String()
	}
	return fmt.Sprintf("%s is a %s, which", t.Resource, t.Shape().TypeName())
}

// isInDoubt reports whether a DXIL handle could as well belong to another record of the same registers.
func (t Target) isInDoubt() bool { return t.Resource.Record != nil && t.Resource.Overlaps() }

// forbiddenFor completes a subject, or returns "".
func (u use) forbiddenFor(shape *Shape) string {
	s, kind := u.event().step(), shape.Kind
	switch {
	case u.access.Modifies() && shape.Class != dxil.UAV:
		return "is read-only; only an RW resource can be written"
	case u.access == dxil.CounterUpdate && kind != dxil.StructuredBuffer:
		return "has no counter; only an RWStructuredBuffer has one"
	case s.callee == nil || s.callee.op == nil || !dxil.IsHandle(s.stmt.Args[u.position].Type):
		if kind == dxil.SamplerKind || kind.IsCube() || kind.IsFeedback() {
			return "has no elements to point to"
		}
		return ""
	}
	op, parameter := s.callee.op, int(u.position)-1
	if s.callee.intrinsic == nil {
		parameter-- // the opcode
	}
	if parameter < 0 || parameter >= len(op.Params) {
		return ""
	}
	if want, ok := op.Accepts(parameter, shape.Properties); !ok {
		return fmt.Sprintf("does not fit %s; this operand must be %s", op.Name, want)
	}
	if s.callee.intrinsic != nil && op.Code == dxil.OpGetDimensions {
		return lackingDimension(s.callee.intrinsic, shape)
	}
	return ""
}

func lackingDimension(in *dxil.Intrinsic, shape *Shape) string {
	has := shape.Dimensions()
	for _, field := range in.DimensionFields() {
		wanted := []string{"width", "second dimension", "third dimension", "mip levels"}[field]
		if field == 3 && strings.Contains(in.Name, ".ms.") {
			wanted = "samples"
		}
		if has[field] == "" || field == 3 && has[field] != wanted {
			return fmt.Sprintf("has no %s; it has only: %s", wanted, dimensionList(has))
		}
	}
	return ""
}

func dimensionList(fields [4]string) string {
	return strings.Join(slices.DeleteFunc(fields[:], func(name string) bool { return name == "" }), ", ")
}

func (r *reporter) dimensionRead(read event) {
	definition := read.frame.plan.operand(read.step(), 0)
	field, _ := read.stmt().Args[1].Uint32()
	if definition < 0 || field > 3 || !read.live() {
		return
	}
	query := read.frame.plan.steps[definition]
	if query.callee == nil || query.callee.op == nil || query.callee.op.Code != dxil.OpGetDimensions {
		return
	}
	for _, t := range read.frame.operand(query, 2).targets {
		if has := t.Shape().Dimensions(); has[0] != "" && has[field] == "" && !t.isInDoubt() && !r.full() {
			d := r.report(atOperand(query.stmt, 2), "%s has no dimension %d; it has only: %s", t.subject(), field, dimensionList(has))
			d.Related = []Note{{headOf(read.stmt()), fmt.Sprintf("field %d is read here", field)}}
		}
	}
}
