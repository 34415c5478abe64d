package workspace

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/debuginfo"
	"dxil-lsp/internal/engine"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/rootsig"
)

// A Part is one module of a document. Most documents have one; lit tests and pass dumps have several.
type Part struct {
	ID     PartID
	Module *ir.Module
	Line   int // where it starts in the document

	start    int   // the same in bytes
	base     *Part // from which a fragment borrows its declarations
	encoding Encoding
	shared   *moduleState
}

// A PartID finds a part again after edits. It is zero in a document of one part.
type PartID struct {
	Name    string `json:",omitempty"` // of the file or pass
	Ordinal int    `json:",omitempty"` // how many parts before it have that name
}

// home returns the part in whose text a statement stands, and the statement there. They differ if it is borrowed.
func (p *Part) home(s *ir.Stmt) (*Part, *ir.Stmt) {
	if s.IsBorrowed() && p.base != nil {
		if original := p.base.Module.Lookup(s.Name); original != nil {
			return p.base, original
		}
	}
	return p, s
}

// A moduleState is what is computed from a module on first use. The versions that share the module share it.
type moduleState struct {
	wideRunes func() wideRunes
	debugInfo func() *debuginfo.Index
	analyzing chan struct{} // holds a token while the analysis runs
	baseline  atomic.Pointer[baseline]
	shader    atomic.Pointer[rootedShader]
}

// A baseline is the newest analysis of a module or of an earlier version of it, and the changes since.
type baseline struct {
	result  *analysis.Result
	changes []ir.Change
}

// A rootedShader is the analysis paired with the root signature that it was last wanted with.
type rootedShader struct {
	root   *rootsig.Signature
	shader *engine.Shader
}

// maxPendingChanges bounds what a burst of edits keeps alive while no analysis finishes.
const maxPendingChanges = 256

func newModuleState(m *ir.Module) *moduleState {
	return &moduleState{
		wideRunes: sync.OnceValue(func() wideRunes { return findWideRunes(m) }),
		debugInfo: sync.OnceValue(func() *debuginfo.Index { return debuginfo.NewIndex(m) }),
		analyzing: make(chan struct{}, 1),
	}
}

// edited returns the state of m, which a change has made of s's module.
func (s *moduleState) edited(m *ir.Module, change ir.Change) *moduleState {
	next := newModuleState(m)
	base := s.baseline.Load()
	if base != nil && !change.Whole && len(base.changes) < maxPendingChanges {
		next.baseline.Store(&baseline{base.result, append(slices.Clip(base.changes), change)})
	}
	return next
}

// analyze returns the analysis of the part's module, which is made once.
func (p *Part) analyze(ctx context.Context) (*analysis.Result, error) {
	select {
	case p.shared.analyzing <- struct{}{}:
		defer func() { <-p.shared.analyzing }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	base := p.shared.baseline.Load()
	if base != nil && len(base.changes) == 0 {
		return base.result, nil
	}
	result, err := p.analyzeFrom(ctx, base)
	if err != nil {
		return nil, err
	}
	p.shared.baseline.Store(&baseline{result: result})
	return result, nil
}

func (p *Part) analyzeFrom(ctx context.Context, base *baseline) (*analysis.Result, error) {
	if base == nil {
		return analysis.Analyze(ctx, p.Module)
	}
	return base.result.Update(ctx, p.Module, base.changes)
}

func (p *Part) shader(ctx context.Context, root *rootsig.Signature) (*engine.Shader, error) {
	if last := p.shared.shader.Load(); last != nil && last.root == root {
		return last.shader, nil
	}
	result, err := p.analyze(ctx)
	if err != nil {
		return nil, err
	}
	shader := engine.NewShader(result, root)
	p.shared.shader.Store(&rootedShader{root, shader})
	return shader, nil
}
