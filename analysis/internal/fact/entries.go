package fact

import (
	"slices"

	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

type entryReach struct {
	all        []dxil.Entry
	byFunction map[*ir.Stmt][]*dxil.Entry // by header
}

func findEntryReach(m *ir.Module, plans *plan.Set) *entryReach {
	reach := &entryReach{all: dxil.Entries(m), byFunction: map[*ir.Stmt][]*dxil.Entry{}}
	for i := range reach.all {
		entry := &reach.all[i]
		pending := []*ir.Stmt{entry.Function.Header}
		if entry.PatchConstants != nil {
			pending = append(pending, entry.PatchConstants.Header)
		}
		for ; len(pending) > 0; pending = pending[1:] {
			header := pending[0]
			known := reach.byFunction[header]
			if len(known) == 0 || known[len(known)-1] != entry {
				reach.byFunction[header] = append(known, entry)
				pending = append(pending, plans.Of(header).Callees...)
			}
		}
	}
	return reach
}

// Entries returns the entry points. Their functions may be of an earlier version, so only the headers count.
func (f *Facts) Entries() []dxil.Entry { return f.entries().all }

// EntriesReaching returns the entry points that are the function with a header, or call it.
func (f *Facts) EntriesReaching(header *ir.Stmt) []*dxil.Entry { return f.entries().byFunction[header] }

// ContextsUnder returns a context and all that it calls.
func ContextsUnder(root *Context) []*Context {
	contexts, seen := []*Context{root}, map[*Context]bool{root: true}
	for i := 0; i < len(contexts); i++ {
		for _, callee := range contexts[i].callees {
			if !seen[callee] {
				seen[callee] = true
				contexts = append(contexts, callee)
			}
		}
	}
	return contexts
}

// SameCallGraph reports whether each function calls the same functions as in an earlier version with the same headers.
func (f *Facts) SameCallGraph(earlier *Facts) bool {
	for _, fn := range f.Module.Functions {
		if !slices.Equal(f.Plans.Of(fn.Header).Callees, earlier.Plans.Of(fn.Header).Callees) {
			return false
		}
	}
	return f.IsShader == earlier.IsShader
}

// IsExported reports whether other modules may call the function with a header.
// That leaves out hidden ones, which is how Clang leaves helpers behind after inlining them.
func IsExported(header *ir.Stmt) bool { return header.Flags&(ir.Internal|ir.LinkOnce|ir.Hidden) == 0 }
