package fix

import (
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// MarkNonUniform marks the index of the creation call at the start of a route, in the way that its dialect has.
func MarkNonUniform(facts *fact.Facts, route fact.Route) []Fix {
	b, creation := newBuilder(facts), route[0]
	flag := operandNamed(creation, "nonUniform")
	switch {
	case flag.Position != 0:
		b.replace(flag.Location(), "true")
	case creation.Step().Role() == dxil.WrapsGlobal:
		b.markElementPointers(creation)
	default:
		for _, index := range b.indexSuppliers(route) {
			if !b.isDone[index.Location()] {
				b.route(index.Location(), "nonuniform", "call i32 @llvm."+dxil.NonUniformIndex+"(i32 %s)")
			}
		}
	}
	return b.finish("Mark the index as non-uniform")
}

// indexSuppliers leaves alone the other users of a shared helper, whose indices may be uniform.
func (b *builder) indexSuppliers(route fact.Route) []fact.Node {
	suppliers := b.Suppliers(operandNamed(route[0], "index"))
	isOnRoute := func(n fact.Node) bool { return slices.Contains(route, n.Site) }
	if i := slices.IndexFunc(suppliers, isOnRoute); i >= 0 {
		return suppliers[i : i+1]
	}
	return suppliers
}

// markElementPointers attaches the mark where a library has it: on the getelementptr that picks the element.
func (b *builder) markElementPointers(creation fact.Site) {
	seen := map[fact.Node]bool{}
	for pending := []fact.Node{creation.ResultNode()}; len(pending) > 0; pending = pending[1:] {
		n := pending[0]
		if seen[n] || len(n.Held()) == 0 {
			continue
		}
		seen[n] = true
		if s := n.Stmt(); s.Op == ir.GetElementPtr {
			b.replace(emptyAt(s, s.Span.End), ", !dx.nonuniform !{i32 1}")
		} else {
			pending = append(pending, b.Sources(n)...)
		}
	}
}
