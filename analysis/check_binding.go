package analysis

import (
	"fmt"

	"dxil-lsp/internal/dxil"
)

// definitionOf is where a fault of a whole resource is reported.
func definitionOf(resource *Resource) Location {
	if resource.Record != nil {
		return wholeOf(resource.Record)
	}
	return headOf(resource.Creation)
}

// declarationNote leads from a creation call in a shared helper to the call that supplies its registers.
func (r *reporter) declarationNote(resource *Resource) []Note {
	if call := r.declaringCall(resource); call != resource.Definition() {
		return []Note{{wholeOf(call), resource.String() + " gets its registers from this call"}}
	}
	return nil
}

func (r *reporter) overlaps() {
	for _, resource := range r.resources {
		other := resource.overlaps
		if other == nil || r.full() {
			continue
		}
		shared := fmt.Sprintf("%s%d", resource.Class.Letter(), max(resource.Lower, other.Lower))
		d := r.report(definitionOf(resource), "%s overlaps %s at %s; move one of them to free registers", resource, other, shared)
		d.Related = append(r.declarationNote(resource), Note{headOf(r.declaringCall(other)), other.String() + " is bound here"})
		d.fixes = func(a *Result) []Fix { return a.moveFixes(resource) }
	}
}

func (r *reporter) bindings() {
	for _, resource := range r.resources {
		if !resource.Bound || resource.Upper() <= dxil.MaxRegister || r.full() {
			continue
		}
		at := definitionOf(resource)
		if resource.Creation != nil {
			at = headOf(resource.Creation)
		}
		d := r.report(at, "%s runs past the last register, %s%d; lower its start or shorten it",
			resource, resource.Class.Letter(), uint32(dxil.MaxRegister))
		d.Related, d.fixes = r.declarationNote(resource), func(a *Result) []Fix { return a.moveFixes(resource) }
	}
	for _, e := range r.creations {
		switch s := e.step(); {
		case s.callee.intrinsic == nil || e.value() != opaque || r.full():
		case len(s.stmt.Args) <= s.callee.indexOperand():
			r.report(headOf(s.stmt), "the call has too few operands: it takes %v", s.callee.intrinsic.Params)
		case r.shapeOf(s.typ).err != nil:
			r.report(headOf(s.stmt), "the handle type is malformed: %v", r.shapeOf(s.typ).err)
		}
	}
}

func (r *reporter) exhaustion() {
	for _, resource := range r.unplaced[:min(len(r.unplaced), MaxDiagnostics+1)] {
		need := fmt.Sprintf("%d free %s registers in a row", resource.Size, resource.Class.Letter())
		switch resource.Size {
		case dxil.Unbounded:
			need = fmt.Sprintf("all %s registers from some point on", resource.Class.Letter())
		case 1:
			need = fmt.Sprintf("a free %s register", resource.Class.Letter())
		}
		d := r.report(definitionOf(resource), "%s needs %s, and space%d has none; use another space, or bound an unbounded array",
			resource, need, resource.Space)
		d.Related, d.fixes = r.declarationNote(resource), func(a *Result) []Fix { return a.explicitFixes(resource) }
	}
}

func (r *reporter) indices() {
	for _, e := range r.creations {
		s := e.step()
		// Where control never comes, a computed index means nothing: `if (i < 4) B[i]` in a helper that is passed 7.
		if position := s.callee.indexOperand(); !e.frame.reached(s) && position < int(s.argCount) && e.frame.plan.operand(s, position) >= 0 {
			continue
		}
		for _, t := range e.value().targets {
			resource := t.Resource
			index, known := t.Index()
			last := int64(min(resource.Upper(), dxil.MaxRegister)) - int64(resource.Lower)
			if !resource.Bound {
				last = int64(resource.Size - 1)
			}
			if !known || 0 <= index && index <= last || resource.Heap || t.Creation != s.stmt || r.full() {
				continue
			}
			var d *Diagnostic
			if s.callee.role == indexesRecord || s.callee.role == indexesRange {
				d = r.report(headOf(s.stmt), "register %s%d is outside %s; in DXIL the index is an absolute register",
					resource.Class.Letter(), int64(resource.Lower)+index, resource)
			} else {
				d = r.report(headOf(s.stmt), "index %d is outside %s; use an index from 0 to %d", index, resource, last)
			}
			d.Related = r.supplierNotes(e, "the index is passed here")
		}
	}
}

func (r *reporter) supplierNotes(e event, message string) (notes []Note) {
	position := e.step().callee.indexOperand()
	if position == 0 {
		return nil
	}
	for _, site := range r.suppliers(node{e, position}) {
		if site.stmt != e.stmt() {
			notes = append(notes, Note{operandOf(site.stmt, site.position), message})
		}
	}
	return notes
}

func (r *reporter) nonUniformIndices() {
	for _, e := range r.creations {
		for _, t := range e.value().targets {
			if !t.index.varying || t.NonUniform || t.Resource.Size == 1 || t.Creation != e.stmt() || !e.live() || r.full() {
				continue
			}
			resource, creation := t.Resource, e.stmt()
			d := r.report(headOf(creation),
				"the index into %s can differ between lanes but is not marked non-uniform; add the mark, or lanes may get one another's resource", resource)
			d.Related = r.supplierNotes(e, "the index is passed here")
			d.fixes = func(a *Result) []Fix { return a.markFixes(resource, creation) }
		}
	}
}

func (r *reporter) shaderModel() {
	for _, e := range r.newerCalls {
		if c := e.step().callee; !r.full() && (e.live() || c.intrinsic == nil) {
			var name string
			if c.intrinsic != nil {
				name = "llvm." + c.intrinsic.Name
			} else {
				name = c.op.Name
			}
			r.report(headOf(e.stmt()), "%s needs shader model %s, but the module states %s; raise the model", name, c.model(), r.model)
		}
	}
}

func (r *reporter) limits() {
	if r.gaveUp {
		r.report(headOf(r.m.Functions[0].Header),
			"following this module's calls and loops takes more work than the limit; some handles are shown as unknown")
	}
}
