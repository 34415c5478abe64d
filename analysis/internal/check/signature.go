package check

import (
	"cmp"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/signature"
)

func findSignatures(facts *fact.Facts) map[*ir.Stmt]*signature.Shader {
	index := signature.NewIndex(facts.Module)
	model := cmp.Or(facts.Model, dxil.DefaultModel)
	shaders := map[*ir.Stmt]*signature.Shader{}
	for _, entry := range facts.Entries() {
		native16 := !model.Lacks(dxil.SM62) // in LLVM IR, a 16-bit type speaks for itself
		if entry.Record != nil {
			native16 = entry.Flags&dxil.FlagNativeLowPrecision != 0
		}
		if header := entry.Function.Header; shaders[header] == nil && entry.Stage != dxil.NoStage {
			shaders[header] = index.Shader(header.Name, model, native16)
		}
	}
	return shaders
}

// A usage is what the calls of one entry point do with its signatures. Those calls are all seen after every edit.
type usage struct {
	*signature.Usage
	firstAccess *ir.Stmt
	isUncertain bool // some store names its place in a way that is wrong, or is yet to be folded
}

func (r *reporter) usageOf(entry *dxil.Entry) *usage {
	header := entry.Function.Header
	if r.usages[header] == nil {
		r.usages[header] = &usage{Usage: signature.NewUsage()}
	}
	return r.usages[header]
}

// signatureAccess holds a call to the signatures of each entry point that reaches it.
func (r *reporter) signatureAccess(c *call) {
	if c.Op == nil {
		return
	}
	side, isAccess := signature.SideOf(c.Op.Code)
	if !isAccess && !signature.ReadsOwnValue(c.Op.Code) {
		return
	}
	r.revisit()
	if r.isScreening {
		return
	}
	var access elementAccess
	if isAccess {
		access = r.readAccess(c, side)
	}
	for _, entry := range r.EntriesReaching(c.Function.Header) {
		switch u := r.usageOf(entry); {
		case isAccess:
			r.accessOfEntry(c, &access, entry, u)
		case u.FirstCalls[c.Op.Code] == nil && r.survives(c.Function, c.Stmt):
			u.FirstCalls[c.Op.Code] = c.Stmt
		}
	}
}

// An elementAccess is what a call says of the element that it loads or stores.
type elementAccess struct {
	signature.Access
	isPlain bool // the call is well formed, and names its element and column by literals
	isStore bool
	row     int64        // 0, which every element has, unless it is a literal
	vertex  dxil.Operand // in finished DXIL
}

func (r *reporter) readAccess(c *call, side signature.Side) elementAccess {
	data := c.Operand("value")
	a := elementAccess{Access: signature.Access{Side: side, Type: r.Module.TypeOf(c.Stmt)}, isStore: data != nil}
	operation, isWellFormed := c.Use(r.Module)
	if !isWellFormed {
		return a
	}
	if a.isStore {
		a.Type = data.Type
	}
	if r.isFinishedDXIL && c.Intrinsic == nil {
		a.vertex = operation.Operand("gsVertexAxis")
	}
	id, column := c.Operand("signatureID"), c.Operand("column")
	isUndefined := id.Kind == ir.Undef || column.Kind == ir.Undef
	if isUndefined && c.Intrinsic != nil && r.survives(c.Function, c.Stmt) { // in DXIL, invalidCall says so
		r.reportUnfit(codeInvalidSignature, fact.HeadOf(c.Stmt),
			"the element or the column is undefined; pass a constant")
	}
	var hasID, hasColumn bool
	a.ID, hasID = id.Int()
	a.Column, hasColumn = column.Int()
	a.row, _ = c.Operand("row").Int()
	a.isPlain = hasID && hasColumn
	return a
}

func (r *reporter) accessOfEntry(c *call, a *elementAccess, entry *dxil.Entry, u *usage) {
	shader := r.signaturesOf(entry)
	if shader == nil || shader.Declared == nil {
		if u.firstAccess == nil && r.survives(c.Function, c.Stmt) {
			u.firstAccess = c.Stmt
		}
		return
	}
	if a.vertex.Kind != dxil.Unstated {
		r.reportIfItRuns(entry.CheckInputVertex(a.vertex), c)
	}
	if !a.isPlain {
		u.isUncertain = u.isUncertain || a.isStore
		return
	}
	element, err := shader.Declared.ElementOf(a.Access)
	if err == nil {
		err = cmp.Or(element.CheckRow(a.row), element.CheckEvaluation(c.Op.Code))
	}
	switch {
	case err == nil && a.isStore:
		u.Written[element] |= a.Components()
	case err != nil && r.survives(c.Function, c.Stmt):
		u.isUncertain = u.isUncertain || a.isStore
		d := r.reportUnfit(codeInvalidSignature, fact.HeadOf(c.Stmt), "%v", err)
		if d != nil && element != nil {
			d.note(fact.WholeOf(element.Stmt), "the element is declared here")
		}
	}
}

func (r *reporter) invalidSignatures() {
	if !r.isForValidator || r.Module.IsFragment() {
		return
	}
	entries := r.Entries()
	for i := range entries {
		entry := &entries[i]
		shader := r.signaturesOf(entry)
		if shader == nil {
			continue
		}
		r.reportProblems(shader.Problems)
		if r.isFinishedDXIL {
			r.reportProblems(shader.Unplaced)
		}
		r.reportProblems(shader.CheckState(entry))
		u := r.usageOf(entry)
		if !u.isUncertain {
			r.reportProblems(shader.CheckUsage(u.Usage, entry.Stage))
		}
		if u.firstAccess != nil && len(shader.Problems) == 0 {
			r.undeclaredSignatures(entry, u.firstAccess)
		}
	}
}

func (r *reporter) reportProblems(problems []signature.Problem) {
	for _, problem := range problems {
		r.reportUnfit(codeInvalidSignature, fact.WholeOf(problem.Stmt), "%s", problem.Message)
	}
}

// undeclaredSignatures is no error in the LLVM IR of a graphics stage, since Clang 22 never declares any.
func (r *reporter) undeclaredSignatures(entry *dxil.Entry, access *ir.Stmt) {
	switch {
	case entry.Stage == dxil.Compute:
		r.reportUnfit(codeInvalidSignature, fact.HeadOf(access),
			"%s is a compute shader, which has no inputs or outputs; use a resource", entry.Name)
	case r.isFinishedDXIL && dxil.OpOf(access) != nil && r.Module.Context().Kind != ir.Dump:
		r.reportUnfit(codeInvalidSignature, fact.HeadOf(access),
			"%s uses inputs or outputs, but its record has no signatures; declare them", entry.Name)
	case r.meansToBeWhole:
		r.report(codeIncompleteShader, fact.HeadOf(access),
			"%s uses inputs or outputs, but !dx.semantic.signatures does not declare them, so they are not checked",
			entry.Name)
	}
}
