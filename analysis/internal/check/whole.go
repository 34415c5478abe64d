package check

import (
	"cmp"
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// The rules here find what a module lacks to be a whole shader. LLVM's passes accept such IR, and people write it
// all the time, so it is an error only in finished DXIL.

func (r *reporter) isLibrary() bool { return r.Stage.Profile() == dxil.Library.Profile() }

func (r *reporter) incompleteEntries() {
	entries, functions := r.Entries(), r.Module.Functions
	if r.meansToBeWhole && !r.isLibrary() && len(entries) == 0 && len(functions) > 0 {
		r.report(codeIncompleteShader, fact.HeadOf(functions[0].Header),
			`no function has the attribute "hlsl.shader", so there is no entry point`)
	}
	for i := range entries {
		r.incompleteEntry(&entries[i])
	}
}

func (r *reporter) incompleteEntry(entry *dxil.Entry) {
	header := entry.Function.Header
	at := fact.HeadOf(header)
	switch {
	case header.Op != ir.Define:
	case r.isFinishedDXIL:
		v := cmp.Or(entry.CheckParameters(), entry.CheckRayParameters(r.Module, r.Layout), entry.CheckThreadsStated())
		if v != nil {
			r.reportEntry(entry, v)
		}
	case !r.meansToBeWhole:
	case entry.CheckParameters() != nil:
		r.report(codeIncompleteShader, at, "%s %s", entry.Name, entry.CheckParameters().Message)
	case entry.Stage.HasThreadGroup() && !entry.HasThreads:
		r.report(codeIncompleteShader, at, `%s lacks three thread counts in "hlsl.numthreads"`, entry.Name)
	case entry.Stage.LacksInLLVM() != "":
		r.report(codeIncompleteShader, at, "LLVM IR cannot yet express what DXIL needs of this %s shader: %s",
			entry.Stage, entry.Stage.LacksInLLVM())
	}
}

// unfitRoot judges a function that other modules may call.
func (r *reporter) unfitRoot(fn *ir.Function) {
	if !r.meansToBeWhole || fn.Header.Op != ir.Define {
		return
	}
	isOdd := func(t *ir.Type) bool { return !dxil.IsLegalInteger(t.Scalar()) }
	hasOddType := isOdd(fn.Header.Elem.Elem) || slices.ContainsFunc(fn.Header.Elem.Fields, isOdd)
	passesHandle := dxil.CheckFunctionType(r.Module, fn.Header.Elem)
	if r.isLibrary() && !hasOddType && passesHandle == nil || !r.isRoot(fn) {
		return
	}
	switch {
	case r.isLibrary() && passesHandle != nil:
		r.report(codeIncompleteShader, fact.HeadOf(fn.Header), "%s %s", fn.Name(), passesHandle.Message)
	case r.isLibrary():
		r.report(codeIncompleteShader, fact.HeadOf(fn.Header),
			"%s passes an integer of a width that DXIL lacks; use i16, i32 or i64", fn.Name())
	case len(r.Entries()) > 0 && !r.isEntry(fn.Header):
		r.report(codeIncompleteShader, fact.HeadOf(fn.Header),
			"%s is exported, and only a library may export functions; make it internal", fn.Name())
	}
}

// unfitForExport finds the operations that only an entry point may have, in what a library exports besides those.
func (r *reporter) unfitForExport(c *call) {
	if !r.meansToBeWhole || !r.isLibrary() || c.Op == nil {
		return
	}
	v := c.Op.CheckOutsideEntry()
	if v == nil || !r.survives(c.Function, c.Stmt) {
		return
	}
	isExport := func(header *ir.Stmt) bool {
		return fact.IsExported(header) && !r.isEntry(header) && !r.isConstructor(header)
	}
	if r.runsUnder(isExport, c) {
		r.report(codeIncompleteShader, fact.HeadOf(c.Stmt), "%s", v.Message)
	}
}

func (r *reporter) isEntry(header *ir.Stmt) bool {
	isItself := func(entry *dxil.Entry) bool { return entry.Function.Header == header }
	return slices.ContainsFunc(r.EntriesReaching(header), isItself)
}

func (r *reporter) isConstructor(header *ir.Stmt) bool {
	return slices.ContainsFunc(r.Constructors, func(c *fact.Context) bool { return c.Plan.Header == header })
}

func (r *reporter) missingCallee(c *call) {
	if !c.Callee.IsExternal || !r.isForValidator {
		return
	}
	name, at := c.Stmt.Args[0].Global(), fact.HeadOf(c.Stmt)
	mustBeWhole := r.meansToBeWhole || r.isFinishedDXIL
	needsBody := mustBeWhole && !r.isLibrary()
	if name != "" && mustBeWhole && r.isLibrary() {
		r.resourcesForCallee(c, name)
	}
	if name != "" && !needsBody || !r.canRun(c.Function, c.Stmt) {
		return
	}
	switch {
	case name == "":
		r.reportUnfit(codeInvalidInstruction, at, "DXIL has no indirect calls; call a function by its name")
	case r.isFinishedDXIL:
		r.reportUnfit(codeInvalidCall, at, "%s has no body, and only a library may call such a function; link it", name)
	default:
		r.report(codeIncompleteShader, at, "%s has no body, and only a library may call such a function", name)
	}
}

// resourcesForCallee judges a function that a library leaves to the linker.
func (r *reporter) resourcesForCallee(c *call, name string) {
	v := dxil.CheckExternal(r.Module, name)
	switch {
	case v == nil || !r.canRun(c.Function, c.Stmt):
	case r.isFinishedDXIL:
		r.reportUnfit(codeInvalidCall, fact.HeadOf(c.Stmt), "%s %s", name, v.Message)
	default:
		r.report(codeIncompleteShader, fact.HeadOf(c.Stmt), "%s %s", name, v.Message)
	}
}

// unknownHandles holds back the accesses whose resource is not known, since a creation call may be to blame.
type unknownHandles struct {
	accesses    []fact.Location
	hasCreation bool
}

// unknownRegisters finds the creation calls from which no resource came.
func (r *reporter) unknownRegisters(h *handle) {
	if len(h.Targets) > 0 || h.Limit != resource.NoLimit || h.Step().Callee.Intrinsic == nil || !r.IsLive(h.Site) {
		return
	}
	r.revisit()
	r.unknown.hasCreation = true
	call := h.Call()
	if _, err := dxil.PropertiesOf(h.Step().Type, r.Module, r.Layout); err != nil {
		return // see malformedCreation
	}
	for position := range h.Stmt().Args {
		name := call.NameAt(position)
		isOfTheRange := name != "" && name != "index" && h.Stmt().Args[position].Type == ir.I32
		if isOfTheRange && h.Stmt().Args[position].Kind == ir.Undef {
			at := fact.UpToOperand(h.Stmt(), position)
			r.reportUnfit(codeInvalidBinding, at, "%s is undefined; pass a constant", name)
			return
		}
	}
	if r.meansToBeWhole {
		r.report(codeIncompleteShader, fact.HeadOf(h.Stmt()),
			"the registers of this handle are not known to be constant, so its accesses are not checked")
	}
}

func (r *reporter) unboundAccess(u *use) {
	if !r.meansToBeWhole || r.isLibrary() { // a library may be handed resources, and leave registers to the linker
		return
	}
	if u.Unknown && u.Limit == resource.NoLimit && !u.Approximate {
		r.revisit()
		r.unknown.accesses = append(r.unknown.accesses, u.location())
	}
	for _, t := range u.Targets {
		if x := t.Resource; !x.Bound && !x.Heap && !x.Implied && x.Definition() != nil {
			r.report(codeIncompleteShader, fact.HeadOf(x.Definition()),
				"%s has no register, since nothing creates its handle", x.Label())
		}
	}
}

func (r *reporter) unknownAccesses() {
	if r.unknown.hasCreation {
		return
	}
	for _, at := range r.unknown.accesses {
		r.report(codeIncompleteShader, at,
			"this is not known to lead to a resource that the module creates, so the access is not checked")
	}
}
