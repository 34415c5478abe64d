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
	for _, entry := range r.EntriesReaching(c.Function.Header) {
		switch u := r.usageOf(entry); {
		case isAccess:
			r.accessOfEntry(c, side, entry)
		case u.FirstCalls[c.Op.Code] == nil && r.survives(c.Function, c.Stmt):
			u.FirstCalls[c.Op.Code] = c.Stmt
		}
	}
}

func (r *reporter) accessOfEntry(c *call, side signature.Side, entry *dxil.Entry) {
	u, shader := r.usageOf(entry), r.signaturesOf(entry)
	if shader == nil || shader.Declared == nil {
		if u.firstAccess == nil && r.survives(c.Function, c.Stmt) {
			u.firstAccess = c.Stmt
		}
		return
	}
	r.missingVertex(c, entry)
	data := c.Operand("value")
	access, isLiteral := r.accessBy(c, side)
	if !isLiteral {
		u.isUncertain = u.isUncertain || data != nil
		return
	}
	element, err := shader.Declared.ElementOf(access)
	if row, isConstant := c.Operand("row").Int(); err == nil && isConstant {
		err = element.CheckRow(row)
	}
	if err == nil {
		err = element.CheckEvaluation(c.Op.Code)
	}
	switch {
	case err != nil && r.survives(c.Function, c.Stmt):
		u.isUncertain = u.isUncertain || data != nil
		d := r.reportUnfit(codeInvalidSignature, fact.HeadOf(c.Stmt), "%v", err)
		if d != nil && element != nil {
			d.note(fact.WholeOf(element.Stmt), "the element is declared here")
		}
	case err == nil && data != nil:
		u.Written[element] |= access.Components()
	}
}

func (r *reporter) missingVertex(c *call, entry *dxil.Entry) {
	if operation, ok := c.Use(r.Module); ok && r.isFinishedDXIL && c.Intrinsic == nil {
		r.reportIfItRuns(entry.CheckInputVertex(operation.Operand("gsVertexAxis")), c)
	}
}

// accessBy fails unless a call is well formed, and names its element and column by literals.
func (r *reporter) accessBy(c *call, side signature.Side) (access signature.Access, ok bool) {
	if _, isWellFormed := c.Use(r.Module); !isWellFormed {
		return access, false
	}
	access = signature.Access{Side: side, Type: r.Module.TypeOf(c.Stmt)}
	if data := c.Operand("value"); data != nil {
		access.Type = data.Type
	}
	id, column := c.Operand("signatureID"), c.Operand("column")
	isUndefined := id.Kind == ir.Undef || column.Kind == ir.Undef
	if isUndefined && c.Intrinsic != nil && r.survives(c.Function, c.Stmt) { // in DXIL, invalidCall says so
		r.reportUnfit(codeInvalidSignature, fact.HeadOf(c.Stmt),
			"the element or the column is undefined; pass a constant")
	}
	var hasID, hasColumn bool
	access.ID, hasID = id.Int()
	access.Column, hasColumn = column.Int()
	return access, hasID && hasColumn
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
