package resolve

import (
	"context"
	"slices"
	"strings"
	"sync"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/parallel"
)

// A Result is the facts of one version, and the means to find those of the next.
type Result struct {
	*fact.Facts
	// IsFresh is set if the module's top level may differ from that of the version before.
	IsFresh  bool
	resolver *resolver
}

// Resolve resolves a module. It fails only if ctx is cancelled.
func Resolve(ctx context.Context, m *ir.Module) (*Result, error) { return resolveNew(ctx, m, false) }

func resolveNew(ctx context.Context, m *ir.Module, keepsAll bool) (*Result, error) {
	planningLeavesCores := len(m.Functions) < parallel.SharesOf(m.Len()) // each function is planned on one
	if planningLeavesCores {
		go checkAhead(m)
	}
	plans := plan.NewSet(m)
	if !planningLeavesCores {
		go checkAhead(m)
	}
	result, err := resolveAfresh(ctx, m, plans, keepsAll)
	if err == nil {
		result.IsFresh = true
	}
	return result, err
}

// checkAhead has a module check itself, as it would on first use, on the cores that the analysis leaves idle.
func checkAhead(m *ir.Module) {
	defer func() { _ = recover() }() // a panic is raised again for whoever needs the result
	m.Problems()
}

// KeepingAll resolves the same module as if nothing in it were ever removed.
func (old *Result) KeepingAll(ctx context.Context) (*Result, error) {
	return resolveAfresh(ctx, old.Module, old.Plans, true)
}

func resolveAfresh(ctx context.Context, m *ir.Module, plans *plan.Set, keepsAll bool) (*Result, error) {
	r := newResolver(m, keepsAll)
	facts := r.resolve(ctx, m, plans)
	if facts == nil {
		return nil, ctx.Err()
	}
	return &Result{Facts: facts, resolver: r}, nil
}

// Update resolves the module that the changes have made of the result's. It does nothing if they lie outside every
// slice. Otherwise it runs again the frames of the edited functions, and those of their callers.
func (old *Result) Update(ctx context.Context, m *ir.Module, changes []ir.Change) (*Result, error) {
	if old.touchesTopLevel(changes) {
		return resolveNew(ctx, m, old.KeepsAll)
	}
	plans := old.Plans.Update(m, changes)
	if plans == old.Plans {
		return &Result{Facts: old.For(m), resolver: old.resolver}, nil
	}
	if facts := old.resolver.resolveAgain(ctx, m, plans); facts != nil {
		return &Result{Facts: facts, resolver: old.resolver}, nil
	}
	return resolveAfresh(ctx, m, plans, old.KeepsAll)
}

// touchesTopLevel leaves out the metadata that DirectX does not read, such as debug information.
func (old *Result) touchesTopLevel(changes []ir.Change) bool {
	isRead := sync.OnceValue(func() map[string]bool { return directXMetadata(old.Module) })
	matters := func(s *ir.Stmt) bool {
		isNode := s.Intended() == ir.Metadata && ir.IsNumbered(s.Name)
		return !s.IsLocal() && (!isNode || isRead()[s.Name])
	}
	return slices.ContainsFunc(changes, func(c ir.Change) bool {
		return c.Whole || c.Regrouped || slices.ContainsFunc(slices.Concat(c.Removed, c.Added), matters)
	})
}

// directXMetadata returns the names of the nodes that the named metadata of DirectX leads to.
func directXMetadata(m *ir.Module) map[string]bool {
	pending := []string{"!llvm.module.flags"}
	for s := range m.Visible() {
		if strings.HasPrefix(s.Name, "!dx.") || strings.HasPrefix(s.Name, "!hlsl.") {
			pending = append(pending, s.Name)
		}
	}
	isRead := map[string]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		name := pending[0]
		node := m.Lookup(name)
		if node != nil && node.Op == ir.Metadata && !isRead[name] {
			for ref := range node.Uses() {
				pending = append(pending, ref.Name)
			}
		}
		isRead[name] = true
	}
	return isRead
}

// resolveAgain returns nil if a new resolver must do the work.
func (r *resolver) resolveAgain(ctx context.Context, m *ir.Module, plans *plan.Set) *fact.Facts {
	r.mu.Lock()
	defer r.mu.Unlock()
	// What edits leave behind is never removed one by one.
	const slack = 1024
	if !r.isReusable || r.isMidRun || r.size() > 2*r.firstSize+slack {
		return nil
	}
	r.isMidRun = true
	r.retireFrames(m, plans)
	facts := r.resolve(ctx, m, plans)
	r.isMidRun = false
	if !r.isReusable {
		return nil // a limit or a recursion: the answer would depend on what was kept
	}
	return facts
}

// size counts what the resolver keeps.
func (r *resolver) size() int { return len(r.frames) + len(r.declared) + len(r.stmtSerials) }

// retireFrames drops the frames that rest on a plan that has changed, or sets them aside for repair.
func (r *resolver) retireFrames(m *ir.Module, plans *plan.Set) {
	isEdited := map[*ir.Stmt]bool{}
	callers := map[*ir.Stmt][]*ir.Stmt{}
	var pending []*ir.Stmt
	for _, fn := range m.Functions {
		p := plans.Of(fn.Header)
		if p != r.plans.Of(fn.Header) {
			isEdited[fn.Header] = true
			pending = append(pending, fn.Header)
		}
		for _, callee := range p.Callees {
			callers[callee] = append(callers[callee], fn.Header)
		}
	}
	callsEdited := map[*ir.Stmt]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		delete(r.footprints, pending[0])
		for _, caller := range callers[pending[0]] {
			if !callsEdited[caller] {
				callsEdited[caller] = true
				pending = append(pending, caller)
			}
		}
	}
	for key, f := range r.frames {
		if !isEdited[key.header] && !callsEdited[key.header] {
			continue
		}
		delete(r.frames, key)
		if !callsEdited[key.header] && f.plan.Outline == plans.Of(key.header).Outline {
			put(&r.repairable, key, f)
		}
	}
}
