package check

import (
	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/layout"
)

// invalidDeclarations judges the type of each record's symbol, and where annotations place a cbuffer's members.
func (r *reporter) invalidDeclarations() {
	if !r.isValidated() {
		return
	}
	faults := r.declarationFaults.get(findDeclarationFaults, r.Facts)
	for _, x := range r.Resources {
		fault := faults[x.Record]
		switch {
		case fault == nil:
		case fault.Member == nil:
			r.reportAbout(x, fault.Violation, fact.WholeOf(x.Record))
		default:
			d := r.reportAbout(x, fault.Violation, fact.WholeOf(fault.Member.Node))
			if d != nil && fault.Other != nil {
				d.note(fact.WholeOf(fault.Other.Node), "the other member")
			}
		}
	}
}

// findDeclarationFaults returns the first fault of each resource that has one, by its record.
func findDeclarationFaults(facts *fact.Facts) map[*ir.Stmt]*dxil.DeclarationFault {
	m, faults := facts.Module, map[*ir.Stmt]*dxil.DeclarationFault{}
	cbuffers := dxil.NewCBufferChecker(m, dxil.Profile{Words: lacks16BitTypes(m)})
	for _, record := range dxil.Records(m) {
		declared := layout.SymbolType(record)
		if record.Class == dxil.CBV {
			faults[record.Node] = cbuffers.Check(declared)
			continue
		}
		elementSize := facts.Layout.Size(m.Member(declared, 0))
		if v := record.CheckDeclaredElement(elementSize); v != nil {
			faults[record.Node] = &dxil.DeclarationFault{Violation: v}
		}
	}
	return faults
}
