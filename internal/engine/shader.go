package engine

import (
	"cmp"
	"slices"
	"sync"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/rootsig"
)

// A Shader is an analysed module together with the root signatures that apply to it. It is immutable.
type Shader struct {
	*analysis.Result
	Stage dxil.Stage // Library, or NoStage if the module does not say

	embedded []rootsig.Embedded
	problems []rootsig.Problem // of the embedded signatures
	fits     []fit

	heapTargets func() []analysis.Target
	isDXIL      func() bool
	hasOneRoot  func() bool
}

// NewShader pairs a module with a root signature. If that is nil, those in the module's metadata apply.
// With neither, it costs next to nothing.
func NewShader(result *analysis.Result, root *rootsig.Signature) *Shader {
	s := &Shader{Result: result, Stage: stageOf(result.Module)}
	s.heapTargets = sync.OnceValue(func() []analysis.Target { return findHeapTargets(result) })
	s.isDXIL = sync.OnceValue(result.IsDXIL)
	s.hasOneRoot = sync.OnceValue(func() bool { return len(result.Roots()) <= 1 })
	s.embedded, s.problems = rootsig.FromModule(result.Module)
	if root != nil {
		s.fits = []fit{newFit(root, s.Stage, s.demand())}
		return s
	}
	for _, e := range s.embedded {
		if e.Signature != nil {
			s.fits = append(s.fits, s.fitEmbedded(e))
		}
	}
	return s
}

func stageOf(m *ir.Module) dxil.Stage {
	_, stage := dxil.TargetOf(m)
	if stage != dxil.NoStage {
		return stage
	}
	if entries := dxil.Entries(m); len(entries) == 1 {
		return entries[0].Stage
	}
	return dxil.NoStage
}

func (s *Shader) fitEmbedded(e rootsig.Embedded) fit {
	function := s.Module.Function(e.Function)
	var f fit
	switch {
	case e.Function == "":
		f = newFit(e.Signature, s.Stage, s.demand())
	case function == nil:
		f = newFit(e.Signature, s.Stage, demand{})
	default:
		entry, _ := dxil.EntryOf(s.Module, function)
		f = newFit(e.Signature, entry.Stage, s.demandOf(function))
	}
	f.inMetadata = true
	return f
}

// RootSignatures returns the signatures that apply: none, one, or in a library one for each entry point that has one.
func (s *Shader) RootSignatures() (signatures []*rootsig.Signature) {
	for _, f := range s.fits {
		if !slices.Contains(signatures, f.signature) {
			signatures = append(signatures, f.signature)
		}
	}
	return signatures
}

// SlotOf returns where an engine binds a resource's first register. It fails if the root signature does not hold the
// resource, or if the entry points of a library hold it in different places.
func (s *Shader) SlotOf(r *analysis.Resource) (rootsig.Slot, bool) {
	var found []rootsig.Slot
	for _, f := range s.fits {
		if len(s.fits) > 1 && !slices.Contains(f.resources, r) {
			continue
		}
		slot, isHeld := f.slotOf(r)
		if !isHeld || len(found) > 0 && found[0].Place() != slot.Place() {
			return rootsig.Slot{}, false
		}
		found = append(found, slot)
	}
	if len(found) == 0 {
		return rootsig.Slot{}, false
	}
	return found[0], true
}

// DescribeRootSignature decodes the root-signature metadata at an offset of the module, in HLSL.
// The description's span counts from the start of the module too.
func (s *Shader) DescribeRootSignature(offset int) (rootsig.Description, bool) {
	for _, e := range s.embedded {
		if e.Signature == nil {
			continue
		}
		if description, found := e.Signature.Describe(offset); found {
			return description, true
		}
		if e.At.Start <= offset && offset < e.At.End {
			role := "root signature, version " + e.Signature.Version.String()
			return rootsig.Description{At: e.At, Role: role, HLSL: e.Signature.String()}, true
		}
	}
	return rootsig.Description{}, false
}

// Diagnostics returns those of the analysis and those about root signatures, in source order.
func (s *Shader) Diagnostics() []analysis.Diagnostic {
	all := s.Result.Diagnostics()
	own := s.rootDiagnostics()
	if len(own) == 0 {
		return all
	}
	if len(own) > analysis.MaxDiagnostics {
		limit := errorAt(own[analysis.MaxDiagnostics].Location, analysis.CodeLimit,
			"only the first %d root-signature problems are shown, which is the limit", analysis.MaxDiagnostics)
		limit.Severity = analysis.Info
		own = append(own[:analysis.MaxDiagnostics], limit)
	}
	all = slices.Concat(all, own)
	slices.SortStableFunc(all, func(a, b analysis.Diagnostic) int {
		return cmp.Or(ir.Compare(a.Stmt, b.Stmt), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	return all
}

func (s *Shader) rootDiagnostics() (all []analysis.Diagnostic) {
	for _, p := range s.problems {
		d := errorAt(locate(s.Module, p.At), CodeInvalidRoot, "%s", p.Message)
		if p.Other != (rootsig.Span{}) {
			d.Related = []analysis.Note{{Location: locate(s.Module, p.Other), Message: overlapNote}}
		}
		all = append(all, d)
	}
	type key struct {
		stmt    *ir.Stmt
		message string
	}
	seen := map[key]bool{} // entry points share resources
	for _, f := range s.fits {
		for _, d := range f.mismatches(s) {
			if !seen[key{d.Stmt, d.Message}] {
				seen[key{d.Stmt, d.Message}] = true
				all = append(all, d)
			}
		}
	}
	return all
}

const overlapNote = "the other range"
