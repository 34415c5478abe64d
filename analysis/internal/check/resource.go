package check

import (
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func (r *reporter) invalidResources() {
	if len(r.Resources) == 0 {
		return
	}
	profile := dxil.Profile{Model: r.Model, Stage: r.Stage, Words: r.isFinishedDXIL && lacks16BitTypes(r.Module)}
	for _, x := range r.Resources {
		properties := x.Properties
		if x.Record != nil { // as written, and not as annotations complete it
			properties = r.Declared[x.Serial].Properties
		}
		if v := properties.Check(profile); v != nil && r.mustBeValid(x) {
			r.reportAbout(x, v, r.whereBound(x))
		}
	}
}

// lacks16BitTypes reads the flags of DXIL. In LLVM IR, a 16-bit type speaks for itself.
func lacks16BitTypes(m *ir.Module) bool {
	hasThem := func(e dxil.Entry) bool { return e.Flags&dxil.FlagNativeLowPrecision != 0 }
	return !slices.ContainsFunc(dxil.EntryRecords(m), hasThem)
}

// mustBeValid spares what is known only in part, and what Clang's unoptimised code creates and nothing uses.
func (r *reporter) mustBeValid(x *resource.Resource) bool {
	if x.Record != nil {
		return true
	}
	creation, isCreated := r.FirstCreation(x)
	if !isCreated || creation.Call().Intrinsic == nil {
		return false
	}
	return x.Used || x.Recorded && !fact.IsHelper(creation.Context.Plan.Header)
}

// sparseRecordIDs demands that the records of each class are numbered from 0, without gaps or repeats.
func (r *reporter) sparseRecordIDs() {
	if !r.isFinishedDXIL {
		return
	}
	var isTaken [dxil.ClassCount][]bool
	for _, x := range r.Resources {
		if x.Record != nil {
			isTaken[x.Class] = append(isTaken[x.Class], false)
		}
	}
	for _, x := range r.Resources {
		taken := isTaken[x.Class]
		switch {
		case x.Record == nil:
		case x.ID < 0 || x.ID >= len(taken) || taken[x.ID]:
			r.report(codeInvalidResource, fact.WholeOf(x.Record),
				"%s has the ID %d; give the %s records the IDs 0 to %d, each once", x, x.ID, x.Class, len(taken)-1)
		default:
			taken[x.ID] = true
		}
	}
}

// invalidCreation judges the resources that have no place of their own at which to be reported.
func (r *reporter) invalidCreation(h *handle) {
	at := fact.HeadOf(h.Stmt())
	if h.lacksRecord() && r.isFinishedDXIL {
		r.report(codeInvalidResource, at,
			"no resource record matches this handle; add one to !dx.resources, or correct the operands")
	}
	for _, t := range h.Targets {
		if !t.Resource.Heap || t.View == nil || t.Creation != h.Stmt() || !r.IsLive(h.Site) {
			continue
		}
		if v := t.View.Check(dxil.Profile{Model: r.Model, Stage: r.Stage}); v != nil {
			r.reportAbout(subject(t), v, at)
		}
	}
}

// lacksRecord reports whether a DXIL creation call has sound operands, and yet names no record.
func (h *handle) lacksRecord() bool {
	role := h.Step().Role()
	if len(h.Targets) > 0 {
		return role.HasAbsoluteIndex() && h.Targets[0].Resource.Record == nil
	}
	if role != dxil.IndexesRecord || h.Limit != resource.NoLimit || h.Call().Position("index") == 0 {
		return false
	}
	class, hasClass := h.Call().Operand("class").Uint32()
	_, hasID := h.Call().Operand("rangeID").Uint32()
	return hasClass && hasID && class < uint32(dxil.ClassCount)
}
