package analysis

import (
	"fmt"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// eachAnnotated visits each target of each annotateHandle, with what the annotation says.
func (r *reporter) eachAnnotated(visit func(annotation *ir.Stmt, said dxil.Properties, t Target)) {
	for _, e := range r.annotations {
		said, ok := AnnotationOf(e.stmt())
		if v := e.value(); ok && !v.approximate && !v.spansRanges() {
			for i := 0; i < len(v.targets) && !r.full(); i++ {
				visit(e.stmt(), said, v.targets[i])
			}
		}
	}
}

func (r *reporter) heapMismatches() {
	r.eachAnnotated(func(annotation *ir.Stmt, said dxil.Properties, t Target) {
		if !t.Resource.Heap || said.Kind == dxil.InvalidKind || (said.Class == dxil.Sampler) == (t.Resource.Class == dxil.Sampler) {
			return
		}
		other := r.heaps[bitsOf(said.Class == dxil.Sampler)]
		d := r.report(atOperand(annotation, 3), "%s is annotated as a %s, which %s cannot hold; take it from %s", t, said.HLSL(""), t.Resource, other)
		d.Related = []Note{{headOf(t.Creation), "taken from " + t.Resource.String() + " here"}}
		d.fixes = func(*Result) []Fix {
			if len(t.Creation.Args) <= 3 {
				return nil
			}
			return []Fix{{"Take the descriptor from " + other.String(), []Edit{{operandOf(t.Creation, 3), fmt.Sprint(other.Class == dxil.Sampler)}}}}
		}
	})
}

func (r *reporter) annotationMismatches() {
	r.eachAnnotated(func(annotation *ir.Stmt, said dxil.Properties, t Target) {
		record := t.Resource
		if record.Record == nil || t.isInDoubt() {
			return
		}
		if what, annotated, recorded := contradiction(said, record.Properties); what != "" {
			d := r.report(atOperand(annotation, 3), "the annotation gives %s the %s %v, but its record says %v; correct one of them",
				record, what, annotated, recorded)
			d.Related = []Note{{wholeOf(record.Record), "the record of " + record.String()}}
			d.fixes = func(*Result) []Fix { return annotationFixes(annotation, said, record) }
		}
	})
}

// contradiction returns the first property in which an annotation and a record disagree, and its two values.
func contradiction(said, record dxil.Properties) (what string, annotated, recorded any) {
	switch {
	case said.Kind == dxil.TBuffer || record.Kind == dxil.TBuffer: // DXC annotates these as cbuffers, and records them as SRVs
	case said.Kind != record.Kind:
		return "kind", said.Kind, record.Kind
	case said.Class != record.Class:
		return "class", said.Class, record.Class
	case said.Kind.IsTyped() && said.Element.Stored() != record.Element.Stored():
		return "element type", said.Element, record.Element
	case said.Kind == dxil.StructuredBuffer && said.Bytes != record.Bytes:
		return "stride", said.Bytes, record.Bytes
	case said.Kind == dxil.CBuffer && said.Bytes != record.Bytes:
		return "size", said.Bytes, record.Bytes
	case said.ROV != record.ROV:
		return "rasterizer-ordered flag", said.ROV, record.ROV
	case said.Counter && !record.Counter:
		return "counter flag", true, false
	case said.Mode != record.Mode && record.Mode <= 1:
		return "type", said.HLSL(""), record.HLSL("")
	}
	return "", nil, nil
}

func annotationFixes(annotation *ir.Stmt, said dxil.Properties, record *Resource) []Fix {
	right := record.Properties
	if right.Kind == said.Kind {
		right.AlignLog2 = said.AlignLog2
	}
	if right.Lanes == 0 {
		right.Lanes = max(said.Lanes, 1)
	}
	first, second := right.Words()
	return []Fix{{"Annotate as " + right.String(), []Edit{{operandOf(annotation, 3), fmt.Sprintf("{ i32 %d, i32 %d }", first, int32(second))}}}}
}
