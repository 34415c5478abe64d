package check

import (
	"sync"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/layout"
	"dxil-lsp/internal/signature"
)

// A standing is what the rules conclude from the top level and the call graph alone.
// The versions of a module share one for as long as those stay the same.
type standing struct {
	// isFinishedDXIL is set if the module has all its metadata, unlike a fragment or the output of a single pass.
	isFinishedDXIL bool
	// isForValidator is set if the module is for DirectX, and is neither a library that is never validated
	// nor the high-level IR of DXC.
	isForValidator bool
	// meansToBeWhole is set for LLVM IR that states its target, and is neither a test nor a part of something.
	meansToBeWhole bool

	signatures        lazy[map[*ir.Stmt]*signature.Shader] // by the header of an entry point
	recursiveCalls    lazy[map[callEdge]bool]
	memberOffsets     lazy[map[string]int64]                    // by the global that stands for a cbuffer member
	declarationFaults lazy[map[*ir.Stmt]*dxil.DeclarationFault] // by the record of a resource
	duties            lazy[map[*ir.Stmt]dxil.Duty]              // by header
	bodilessFaults    lazy[[]bodilessFault]
	roots             lazy[map[*ir.Stmt]bool] // by header
}

// A lazy is worked out from the facts of whichever version asks first, and so keeps no version alive.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(find func(*fact.Facts) T, facts *fact.Facts) T {
	l.once.Do(func() { l.value = find(facts) })
	return l.value
}

func newStanding(facts *fact.Facts) *standing {
	m := facts.Module
	hasRecords := m.Lookup("!dx.entryPoints") != nil
	isHighLevel := m.Lookup("!dx.fnprops") != nil // from dxc -fcgl, or from the passes after it
	statesTarget := facts.Model != 0 && facts.Stage != dxil.NoStage
	standsAlone := m.Context().Kind == ir.Standalone && !m.IsFragment() && !m.IsLitTest()
	return &standing{
		isFinishedDXIL: m.Lookup("!dx.shaderModel") != nil && hasRecords && !m.IsFragment() && !isHighLevel,
		isForValidator: (facts.IsShader || facts.Model != 0) && facts.Model != dxil.OfflineLibrary && !isHighLevel,
		meansToBeWhole: statesTarget && standsAlone && !hasRecords && !m.TypedPointers,
	}
}

func (r *reporter) signaturesOf(entry *dxil.Entry) *signature.Shader {
	return r.signatures.get(findSignatures, r.Facts)[entry.Function.Header]
}

func (r *reporter) isRecursive(edge callEdge) bool {
	return r.recursiveCalls.get(findRecursiveCalls, r.Facts)[edge]
}

func (r *reporter) isRoot(fn *ir.Function) bool { return r.roots.get(findRoots, r.Facts)[fn.Header] }

func (r *reporter) memberOffset(global *ir.Stmt) int64 {
	return r.memberOffsets.get(findMemberOffsets, r.Facts)[global.Name]
}

func findMemberOffsets(facts *fact.Facts) map[string]int64 {
	offsets := map[string]int64{}
	for _, cbuffer := range layout.NewTypes(facts.Module, facts.Layout).CBuffers() {
		for _, member := range cbuffer.Members {
			offsets[member.Name] = member.Offset
		}
	}
	return offsets
}

func findRoots(facts *fact.Facts) map[*ir.Stmt]bool {
	isRoot := map[*ir.Stmt]bool{}
	for _, root := range facts.Roots {
		isRoot[root.Plan.Header] = true
	}
	return isRoot
}

// reportUnfit reports code that is sound as LLVM IR, and that no shader may hold.
// In a lit test, which feeds one pass and need not be a shader, that is only worth knowing.
func (r *reporter) reportUnfit(code string, at fact.Location, format string, args ...any) *Diagnostic {
	d := r.report(code, at, format, args...)
	if d != nil && r.Module.IsLitTest() {
		d.Severity = Info
	}
	return d
}
