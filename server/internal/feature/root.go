package feature

import (
	"fmt"
	"slices"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/engine"
	"dxil-lsp/internal/rootsig"
)

// rootDiagnostics returns the faults of a document's root signature, each in that file. If the signature is of no use,
// the document says so too, since it would otherwise look as if it had passed.
func rootDiagnostics(doc *Document) []Diagnostic {
	root := doc.Root()
	if root.Err != nil {
		message := "its root signature cannot be read: " + root.Err.Error()
		return []Diagnostic{aboutWhole(doc, engine.CodeInvalidRoot, message)}
	}
	var found []Diagnostic
	for _, finding := range root.Findings {
		d := Diagnostic{
			URI: root.File, Range: rangeOfPlace(finding.Place),
			Severity: finding.Severity, Code: finding.Code, Message: finding.Message,
		}
		for _, note := range finding.Related {
			d.Related = append(d.Related, Note{root.File, rangeOfPlace(note.Place), note.Message})
		}
		found = append(found, d)
	}
	if root.Signature == nil && len(found) > 0 {
		message := fmt.Sprintf("this is not checked against %s, which is malformed", root.File.Base())
		d := aboutWhole(doc, engine.CodeInvalidRoot, message)
		d.Related = []Note{{root.File, found[0].Range, found[0].Message}}
		found = slices.Insert(found, 0, d)
	}
	return found
}

// rangeOfPlace takes a character for one unit, as it is in the language of root signatures.
func rangeOfPlace(p engine.Place) Range {
	return Range{
		Start: Position{Line: max(p.Line-1, 0), Character: max(p.Column-1, 0)},
		End:   Position{Line: max(p.EndLine-1, 0), Character: max(p.EndColumn-1, 0)},
	}
}

// describeRootSlot says where an engine binds the target or, at a run-time index, the first element of its array.
func (h *hover) describeRootSlot(t analysis.Target) {
	r := t.Resource
	slot, isHeld := h.SlotOf(r)
	if !isHeld {
		return
	}
	index, isConstant := t.Index()
	register := int64(r.Lower) + index
	switch {
	case r.Size == 1:
		h.add("Bound by %s: %s", h.bold("%s", slot.Place()), h.code(slot.HLSL()))
	case isConstant && index >= 0 && uint64(register) <= min(r.Upper(), slot.Binding().Upper()):
		h.add("Bound by %s: %s", h.bold("%s", slot.From(uint32(register)).Place()), h.code(slot.HLSL()))
	default:
		h.add("Its first element is bound by %s: %s", h.bold("%s", slot.Place()), h.code(slot.HLSL()))
	}
}

// A MappedSlot is a root parameter, with an offset if it is a table, or a static sampler.
type MappedSlot struct {
	Parameter     *int    `json:"parameter,omitzero"`
	Offset        *uint64 `json:"offset,omitzero"`
	StaticSampler *int    `json:"staticSampler,omitzero"`
	Text          string  `json:"text"`
}

func mapSlot(slot rootsig.Slot) *MappedSlot {
	mapped := &MappedSlot{Text: slot.Place()}
	if slot.Sampler != nil {
		mapped.StaticSampler = &slot.Index
	} else {
		mapped.Parameter = &slot.Index
	}
	if slot.Is(rootsig.Table) {
		mapped.Offset = &slot.TableOffset
	}
	return mapped
}
