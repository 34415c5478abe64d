package check

import (
	"slices"
	"strings"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func (r *reporter) ambiguousHandle(u *use) {
	severity := Error
	if r.Model == dxil.OfflineLibrary { // linking may yet settle the choice
		severity = Warning
	}
	r.ambiguity(u, severity, "an access must reach exactly one resource, so access each in its own branch")
}

func (r *reporter) ambiguousHandOff(u *use) {
	r.ambiguity(u, Warning, "the callee cannot access it, so pass each in its own branch")
}

// How many candidates a message names, and how many get a note.
const (
	maxNamed = 4
	maxNoted = 16
)

func (r *reporter) ambiguity(u *use, severity Severity, advice string) {
	if len(u.Targets) < 2 || u.Approximate || !u.SpansRanges() {
		return
	}
	candidates := slices.SortedStableFunc(slices.Values(u.Targets), resource.CompareTargets)
	candidates = slices.CompactFunc(candidates, func(a, b resource.Target) bool { return a.Resource == b.Resource })
	var names []string
	for _, t := range candidates[:min(len(candidates), maxNamed)] {
		names = append(names, t.Resource.String())
	}
	if len(candidates) > maxNamed {
		names = append(names, "others")
	}
	operand := u.node().Location().Text()
	d := r.report(codeAmbiguousHandle, u.location(), "%s may be %s; %s", operand, strings.Join(names, " or "), advice)
	if d == nil {
		return
	}
	d.Severity = severity
	d.note(fact.HeadOf(r.MergeBefore(u.node())), "the resources merge here")
	for _, t := range candidates[:min(len(candidates), maxNoted)] {
		if created := r.PlaceOf(t); created != nil {
			d.note(fact.HeadOf(created), "%s is created here", t.Resource)
		}
	}
}

func (r *reporter) uninitializedHandle(u *use) {
	if !u.Undefined || u.Approximate {
		return
	}
	at, operand := u.location(), u.node().Location().Text()
	kind := u.Stmt().Args[u.Position].Kind
	switch {
	case kind == ir.Undef || kind == ir.Zero:
		r.report(codeUninitialized, at, "%s is a constant and no resource; pass a handle from a creation call", operand)
	case len(u.Targets) == 0 && !u.Unknown:
		r.report(codeUninitialized, at, "%s is never given a resource; assign it before this access", operand)
	case len(u.Targets) == 0:
		r.report(codeUninitialized, at,
			"%s is uninitialised on some path; assign it on every path to this access", operand)
	default:
		r.report(codeUninitialized, at,
			"%s is %s on some paths and uninitialised on others; assign it on every path to this access",
			operand, u.Targets[0].Resource)
	}
}

// A slot is a global as one function sees it.
type slot struct {
	fn     *ir.Function
	global string
}

// overwrittenHandle mirrors LLVM's DXILForwardHandleAccesses, which keeps one creation call for each global.
// It sees the stores in source order, and after an edit all of them again.
func (r *reporter) overwrittenHandle(fn *ir.Function, store *ir.Stmt) {
	value, address := &store.Args[storedValue], store.Pointer()
	if address.Kind != ir.GlobalName || !dxil.IsHandle(value.Type) {
		return
	}
	r.revisit()
	definition := fn.Lookup(value.Text)
	if definition == nil || dxil.IntrinsicOf(definition.Callee()) == nil || !dxil.CallOf(definition).Role.Creates() {
		return
	}
	earlier, isTaken := r.firstStores[slot{fn, address.Text}]
	if !isTaken {
		r.firstStores[slot{fn, address.Text}] = store
		return
	}
	d := r.report(codeHandleOverwritten, fact.WholeOf(store),
		"%s is given a second handle in one function, which LLVM's backend rejects; use a global for each",
		address.Text)
	if d != nil {
		d.note(fact.WholeOf(earlier), "first assigned here")
	}
}
