package check

import (
	"slices"
	"strconv"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/fix"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
)

// annotation returns what an annotateHandle says, if that and its resource are certain.
func (h *handle) annotation() (dxil.Properties, bool) {
	said, ok := dxil.ReadProperties(h.Call().Operand("properties"))
	return said, ok && !h.Approximate && !h.SpansRanges()
}

func (r *reporter) heapMismatch(h *handle) {
	said, ok := h.annotation()
	isSampler := said.Class == dxil.Sampler
	for _, t := range h.Targets {
		if !ok || !t.Resource.Heap || said.Kind == dxil.InvalidKind || isSampler == (t.Resource.Class == dxil.Sampler) {
			continue
		}
		other := r.Heap(isSampler)
		d := r.report(codeHeapMismatch, fact.UpToOperand(h.Stmt(), h.Call().Position("properties")),
			"%s is annotated as a %s, which %s cannot hold; take it from %s", t, said.HLSL(""), t.Resource, other)
		if d == nil {
			continue
		}
		d.note(fact.HeadOf(t.Creation), "taken from %s here", t.Resource)
		if choice := dxil.CallOf(t.Creation).Position("samplerHeap"); choice != 0 {
			d.fixes = func() []fix.Fix {
				title := "Take the descriptor from " + other.String()
				return fix.Replace(title, fact.OperandOf(t.Creation, choice), strconv.FormatBool(isSampler))
			}
		}
	}
}

// annotationMismatch holds an annotation to the record of its resource.
func (r *reporter) annotationMismatch(h *handle) {
	said, ok := h.annotation()
	for _, t := range h.Targets {
		record := t.Resource
		if !ok || record.Record == nil || t.IsInDoubt() {
			continue
		}
		var d *Diagnostic
		annotation, position := h.Stmt(), h.Call().Position("properties")
		if difference := resource.Contradiction(said, record.Properties); difference != nil {
			d = r.report(codeAnnotationMismatch, fact.UpToOperand(annotation, position),
				"the annotation gives %s the %s %v, but its record says %v; correct one of them",
				record, difference.Property, difference.Annotated, difference.Recorded)
		} else if losesCoherence(said, record.Properties) {
			d = r.report(codeCoherenceLost, fact.UpToOperand(annotation, position),
				"%s is coherent, and this annotation is not, so other threads may miss its accesses; restore the flag",
				record)
		}
		if d != nil {
			operand := fact.OperandOf(annotation, position)
			d.note(fact.WholeOf(record.Record), "the record of %s", record)
			d.fixes = func() []fix.Fix { return annotateAs(record.Properties, said, operand) }
		}
	}
}

// losesCoherence lets global coherence stand for reorder coherence, which it implies.
func losesCoherence(said, record dxil.Properties) bool {
	losesReorder := record.ReorderCoherent && !said.ReorderCoherent
	return !said.GloballyCoherent && (record.GloballyCoherent || losesReorder)
}

// invalidAnnotation judges what no record vouches for. As in DXC, a descriptor in a heap may have any other property.
func (r *reporter) invalidAnnotation(h *handle) {
	position := h.Call().Position("properties")
	said, isConstant := dxil.ReadProperties(h.Call().Operand("properties"))
	if position == 0 || isConstant && said.Kind.IsValid() {
		return
	}
	hasRecord := func(t resource.Target) bool { return t.Resource.Record != nil }
	if !isConstant || !slices.ContainsFunc(h.Targets, hasRecord) {
		r.report(codeInvalidResource, fact.UpToOperand(h.Stmt(), position),
			"the annotation states no kind of resource; pass a constant with a kind from 1 to 18")
	}
}

// annotateAs keeps of the annotation what a record does not state.
func annotateAs(right, said dxil.Properties, at fact.Location) []fix.Fix {
	if right.Kind == said.Kind {
		right.AlignLog2 = said.AlignLog2
	}
	if right.Lanes == 0 {
		right.Lanes = max(said.Lanes, 1)
	}
	return fix.Replace("Annotate as "+right.String(), at, fix.Constant(right.ConstantFields()))
}
