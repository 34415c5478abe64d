package check

import (
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func (r *reporter) invalidEntries() {
	entries := r.Entries()
	allowsOneOnly := r.Stage != dxil.Library && r.Stage != dxil.NoStage
	for i := range entries {
		entry := &entries[i]
		if v := entry.Check(r.Model, r.Stage); v != nil {
			r.reportEntry(entry, v)
		}
		if i == 0 || !allowsOneOnly {
			continue
		}
		d := r.report(codeInvalidEntry, fact.HeadOf(entry.Function.Header),
			"%s is a second entry point, and only a library may have several; remove one, or target a library",
			entry.Name)
		if d != nil {
			d.note(fact.HeadOf(entries[0].Function.Header), "the first entry point")
		}
	}
}

func (r *reporter) reportEntry(entry *dxil.Entry, v *dxil.Violation) *Diagnostic {
	d := r.reportAbout(entry.Name, v, fact.HeadOf(entry.Function.Header))
	if d != nil && entry.Record != nil {
		d.note(fact.WholeOf(entry.Record), "its record")
	}
	return d
}

func (r *reporter) groupSharedSizes() {
	entries := r.Entries()
	if len(entries) == 0 {
		return
	}
	var variables []*ir.Stmt
	for _, s := range r.Variables {
		if dxil.IsGroupShared(r.Module, s) {
			variables = append(variables, s)
		}
	}
	// Finding who uses what takes a search, which is needless where every entry point could use everything.
	total := r.sizeOf(variables)
	if !slices.ContainsFunc(entries, func(e dxil.Entry) bool { return e.CheckGroupShared(total) != nil }) {
		return
	}
	reached := r.variablesByEntry(variables)
	for i := range entries {
		entry := &entries[i]
		v := entry.CheckGroupShared(r.sizeOf(reached[entry]))
		if v == nil {
			continue
		}
		if d := r.reportEntry(entry, v); d != nil {
			r.noteSizes(d, reached[entry])
		}
	}
}

func (r *reporter) noteSizes(d *Diagnostic, variables []*ir.Stmt) {
	for _, variable := range variables[:min(len(variables), maxNoted)] {
		d.note(fact.HeadOf(variable), "%s takes %d bytes", variable.Name, r.Layout.Size(variable.Elem))
	}
}

func (r *reporter) sizeOf(variables []*ir.Stmt) (size int64) {
	for _, variable := range variables {
		size += r.Layout.Size(variable.Elem)
	}
	return size
}

// variablesByEntry returns the variables that each entry point mentions, itself or in what it calls.
func (r *reporter) variablesByEntry(variables []*ir.Stmt) map[*dxil.Entry][]*ir.Stmt {
	reached := map[*dxil.Entry][]*ir.Stmt{}
	for _, variable := range variables {
		for user := range r.Module.UsesOf(variable.Name, nil) {
			fn := r.Module.FunctionOf(user)
			if fn == nil {
				continue
			}
			for _, entry := range r.EntriesReaching(fn.Header) {
				if known := reached[entry]; len(known) == 0 || known[len(known)-1] != variable {
					reached[entry] = append(known, variable)
				}
			}
		}
	}
	return reached
}
