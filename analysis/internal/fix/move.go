package fix

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resolve"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// Move puts a resource on the first free registers.
func Move(facts *fact.Facts, r *resource.Resource) []Fix {
	b, to := newBuilder(facts), resource.FreeBinding(facts.Resources, r)
	if r.Record != nil {
		return b.moveRecord(r, to)
	}
	for _, site := range b.creationsOf(r) {
		if !b.moveCreation(site, r, to) {
			return nil
		}
	}
	if !b.movesOnly(r, to) {
		return nil
	}
	return b.finishMove(r, to)
}

func (b *builder) finishMove(r *resource.Resource, to dxil.Binding) []Fix {
	return b.finish("Move %s to %s", r.Label(), to.Describe(r.Class))
}

// moveCreation fails if the registers are computed.
func (b *builder) moveCreation(site fact.Site, r *resource.Resource, to dxil.Binding) bool {
	switch role := site.Step().Role(); {
	case role.HasAbsoluteIndex():
		b.moveAbsolute(site, r, to)
	case role == dxil.BindsExplicitly:
		spaceIsSet := to.Space == r.Space || b.setLiterals(b.Suppliers(operandNamed(site, "space")), to.Space)
		return spaceIsSet && b.setLiterals(b.Suppliers(operandNamed(site, "lowerBound")), to.Lower)
	}
	return true
}

// BindExplicitly pins an implicit resource to its registers, or to the first free ones.
// Inside a shared helper it cannot, and offers nothing.
func BindExplicitly(facts *fact.Facts, r *resource.Resource) []Fix {
	b, to := newBuilder(facts), r.Binding
	if !r.Bound {
		to = resource.FreeBinding(facts.Resources, r)
	}
	explicit := strings.NewReplacer(dxil.HandleFromImplicitBinding, dxil.HandleFromBinding)
	for _, site := range b.creationsOf(r) {
		// The explicit form has its space where the order ID was, and its lower bound where the space was.
		space, lower := []fact.Node{operandNamed(site, "orderID")}, []fact.Node{operandNamed(site, "space")}
		if !b.setLiterals(space, to.Space) || !b.setLiterals(lower, to.Lower) {
			return nil
		}
		callee := site.Stmt().Callee()
		b.replace(fact.OperandOf(site.Stmt(), 0), "%s", explicit.Replace(callee))
		declaration := b.Module.Lookup(callee)
		if declaration != nil && b.Module.Lookup(explicit.Replace(callee)) == nil {
			b.insertBefore(declaration, explicit.Replace(declaration.Source(declaration.Span)))
		}
	}
	if !b.movesOnly(r, to) {
		return nil
	}
	return b.finish("Bind %s explicitly to %s", r.Label(), to.Describe(r.Class))
}

// movesOnly resolves the edited module, and reports whether all is as before but for one resource's registers.
// An argument that gives one resource its register may feed another too, or an index.
func (b *builder) movesOnly(moved *resource.Resource, to dxil.Binding) bool {
	edited := ir.Parse(Apply(b.Module, b.edits)).In(b.Module.Context())
	after, err := resolve.Resolve(context.Background(), edited)
	if err != nil {
		return false
	}
	expected := *moved
	expected.Binding, expected.Implied = to, false
	want := describeHandles(b.Facts, func(r *resource.Resource) string {
		if r == moved {
			return identityOf(&expected)
		}
		return identityOf(r)
	})
	return slices.Equal(describeHandles(after.Facts, identityOf), want)
}

// identityOf leaves out assigned registers, which any move may shift.
func identityOf(r *resource.Resource) string {
	if r.Implied {
		return fmt.Sprint(r.Class, r.Name, r.Order)
	}
	return fmt.Sprint(r.Class, r.Name, r.Type, r.Heap, r.Binding)
}

// describeHandles lists, for each creation and each access, the elements that it may reach.
func describeHandles(facts *fact.Facts, identity func(*resource.Resource) string) (lines []string) {
	describe := func(site fact.Site, v *fact.Value) {
		place := fmt.Sprint(site.Context.Plan.Header.Name, site.Index, v.Unknown, v.Undefined)
		lines = append(lines, place)
		for _, t := range facts.ReachOf(v).Targets {
			element := "?"
			if index, known := t.Index(); known {
				element = fmt.Sprint(index)
			}
			lines = append(lines, place+identity(t.Resource)+element)
		}
	}
	for site := range facts.HandlesBy(dxil.Role.Creates) {
		describe(site, site.Result())
	}
	for use := range facts.Accesses() {
		describe(use.Site, use.Value())
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}
