package check

import (
	"cmp"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/signature"
)

// The rules here find what inlining and lowering would mend in LLVM IR, and so are about finished DXIL alone.

func (r *reporter) isValidated() bool { return r.isFinishedDXIL && r.isForValidator }

func findDuties(facts *fact.Facts) map[*ir.Stmt]dxil.Duty { return dxil.Duties(facts.Module) }

func (r *reporter) wrongFunction(c *call) {
	if !r.isValidated() || c.Op == nil || c.Intrinsic != nil {
		return
	}
	duty := r.duties.get(findDuties, r.Facts)[c.Function.Header]
	if v := c.Op.CheckFunction(duty, r.Stage); v != nil {
		r.reportUnfit(codesByViolation[v.Kind], fact.HeadOf(c.Stmt), "%s", v.Message)
	}
}

func (r *reporter) passedResources(fn *ir.Function) {
	if !r.isValidated() || fn.Header.Op != ir.Define {
		return
	}
	if v := dxil.CheckFunctionType(r.Module, fn.Header.Elem); v != nil {
		r.reportUnfit(codesByViolation[v.Kind], fact.HeadOf(fn.Header), "%s %s", fn.Name(), v.Message)
	}
}

// A bodilessFault is what is wrong with an entry point whose function is only declared.
type bodilessFault struct {
	name   string
	record *ir.Stmt
	*dxil.Violation
}

func (r *reporter) bodilessEntries() {
	if !r.isValidated() {
		return
	}
	for _, fault := range r.bodilessFaults.get(findBodilessFaults, r.Facts) {
		r.reportUnfit(codeInvalidEntry, fact.WholeOf(fault.record), "%s %s", fault.name, fault.Message)
	}
}

func findBodilessFaults(facts *fact.Facts) (faults []bodilessFault) {
	m := facts.Module
	var outputScalars map[*ir.Stmt]int64
	for _, entry := range dxil.EntryRecords(m) {
		function := m.Lookup(entry.Field(dxil.EntryFunction).Global())
		if function == nil || function.Op != ir.Declare {
			continue
		}
		if outputScalars == nil {
			outputScalars = outputScalarsByRecord(m)
		}
		v := cmp.Or(entry.CheckBodiless(outputScalars[entry.Record]), entry.Check(facts.Model, facts.Stage))
		if v != nil {
			faults = append(faults, bodilessFault{entry.Name, entry.Record, v})
		}
	}
	return faults
}

func outputScalarsByRecord(m *ir.Module) map[*ir.Stmt]int64 {
	scalars := map[*ir.Stmt]int64{}
	for _, entry := range signature.Entries(m) {
		scalars[entry.Stmt] = entry.Output.Scalars()
	}
	return scalars
}
