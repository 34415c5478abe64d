package resolve

import (
	"context"
	"runtime"
	"sync"
	"weak"

	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/ir"
)

// asInWholeModule gives an implicit resource of a fragment its registers, which depend on code that the fragment lacks.
func (r *resolver) asInWholeModule(wanted resource.Resource) resource.Resource {
	base := r.m.Context().Base
	if !wanted.Implied || base == nil || !r.m.IsFragment() {
		return wanted
	}
	for _, known := range resourcesOfLender(base) {
		if known.Implied && known.Class == wanted.Class && known.Order == wanted.Order && known.Space == wanted.Space {
			wanted.Lower, wanted.Bound = known.Lower, known.Bound
		}
	}
	return wanted
}

// lenderTables spares the hundreds of fragments in a dump from each resolving the same whole module.
var lenderTables sync.Map // weak.Pointer[ir.Declarations] to *lenderTable

type lenderTable struct {
	once      sync.Once
	resources []*resource.Resource
}

func resourcesOfLender(base *ir.Declarations) []*resource.Resource {
	key := weak.Make(base)
	found, isKnown := lenderTables.LoadOrStore(key, new(lenderTable))
	if !isKnown {
		runtime.AddCleanup(base, lenderTables.Delete, any(key))
	}
	table := found.(*lenderTable)
	table.once.Do(func() {
		if whole, err := Resolve(context.Background(), base.Lender()); err == nil {
			table.resources = whole.Resources
		}
	})
	return table.resources
}
