package fix

import (
	"fmt"
	"regexp"
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// moveRecord moves a resource of a listing: its record, its creation calls and its row in the leading comment.
// If the record alone has strayed from the registers that its code uses, it goes back to those.
func (b *builder) moveRecord(r *resource.Resource, free dxil.Binding) []Fix {
	creations, isCertain := b.ownCreations(r)
	if !isCertain {
		return nil
	}
	inCode, isCertain := b.registersInCode(r, creations)
	if !isCertain {
		return nil
	}
	if inCode != r.Binding {
		b.rewriteRecord(r, inCode)
		return b.finishMove(r, inCode)
	}
	for _, site := range creations {
		if !b.moveCreation(site, r, free) {
			return nil
		}
	}
	b.rewriteRecord(r, free)
	return b.finishMove(r, free)
}

// ownCreations returns the creation calls of a record. Where several records have one range, a ResBind names them
// all, and only the annotation tells them apart.
func (b *builder) ownCreations(r *resource.Resource) (own []fact.Site, isCertain bool) {
	for _, site := range b.creationsOf(r) {
		candidates := b.ReachOf(site.Result()).Targets
		if len(candidates) > 1 {
			isRuledOut := func(t resource.Target) bool { return !annotatedAs(site, t.Resource) }
			candidates = slices.DeleteFunc(candidates, isRuledOut)
		}
		if len(candidates) != 1 {
			return nil, false
		}
		if candidates[0].Resource == r {
			own = append(own, site)
		}
	}
	return own, true
}

// annotatedAs reports whether a creation's handle is annotated, and always in a way that fits a record.
func annotatedAs(creation fact.Site, record *resource.Resource) (fits bool) {
	for _, user := range creation.Context.Plan.Users(creation.Index) {
		call := fact.Site{Context: creation.Context, Index: user}.Call()
		if call.Role != dxil.Annotates {
			continue
		}
		said, ok := dxil.ReadProperties(call.Operand("properties"))
		if !ok || resource.Contradiction(said, record.Properties) != nil {
			return false
		}
		fits = true
	}
	return fits
}

// registersInCode returns the range in which the code looks for a resource.
func (b *builder) registersInCode(r *resource.Resource, creations []fact.Site) (_ dxil.Binding, isCertain bool) {
	var found []dxil.Binding
	for _, site := range creations {
		index, isConstant := site.Result().Targets[0].Index()
		inCode := r.Binding
		isOutside := index < 0 || r.Size != dxil.Unbounded && index >= int64(r.Size)
		if isConstant && isOutside {
			if r.Size != 1 || site.Step().Role() != dxil.IndexesRecord {
				return r.Binding, false
			}
			inCode.Lower += uint32(index)
		}
		found = append(found, inCode)
	}
	for site := range b.HandlesBy(func(role dxil.Role) bool { return role == dxil.IndexesRange }) {
		for _, t := range site.Result().Targets {
			if orphan := t.Resource; orphan.Record == nil && orphan.Size == r.Size && annotatedAs(site, r) {
				found = append(found, orphan.Binding)
			}
		}
	}
	found = slices.Compact(found)
	if len(found) == 0 {
		return r.Binding, true
	}
	return found[0], len(found) == 1 && (found[0] == r.Binding || b.isFree(r, found[0]))
}

// isFree reports whether no other record holds any register of a range.
func (b *builder) isFree(r *resource.Resource, wanted dxil.Binding) bool {
	isNoObstacle := func(other *resource.Resource) bool { return other == r || other.Record == nil }
	others := slices.DeleteFunc(slices.Clone(b.Resources), isNoObstacle)
	return slices.ContainsFunc(resource.FreeRanges(others, r.Class, wanted.Space), func(free resource.FreeRange) bool {
		return free.Lower <= uint64(wanted.Lower) && wanted.Upper() <= free.Upper
	})
}

// moveAbsolute moves a creation call of DXIL, whose index is a register.
func (b *builder) moveAbsolute(site fact.Site, r *resource.Resource, to dxil.Binding) {
	if bind := operandNamed(site, "range"); bind.Position != 0 {
		b.replace(bind.Location(), "%s", Constant(dxil.ResBind{Class: r.Class, Binding: to}.Fields()))
	}
	index, shift := operandNamed(site, "index"), int32(to.Lower-r.Lower)
	if n, isLiteral := site.Stmt().Args[index.Position].Int(); isLiteral {
		b.replace(index.Location(), "%d", int32(n)+shift)
	} else {
		b.route(index.Location(), "moved", fmt.Sprintf("add i32 %%s, %d", shift))
	}
}

// Constant spells a struct of integers.
func Constant(fields []dxil.Field) string {
	text := "{"
	for i, field := range fields {
		if i > 0 {
			text += ","
		}
		text += fmt.Sprintf(" %s %d", field.Type, ir.SignExtend(field.Int, field.Type.Bits))
	}
	return text + " }"
}

func (b *builder) rewriteRecord(r *resource.Resource, to dxil.Binding) {
	record := dxil.ReadRecord(b.Module, r.Class, r.Record)
	before := record.Fields()
	record.Binding = to
	written := b.Module.Node(r.Record.Name)
	for i, field := range record.Fields() {
		if field.Int != before[i].Int && i < len(written) {
			b.replace(fact.Location{Stmt: r.Record, Span: written[i].Span}, "%d", int32(field.Int))
		}
	}
	b.rewriteTableRow(r, to)
}

// rewriteTableRow keeps the binding table in the leading comment true.
func (b *builder) rewriteTableRow(r *resource.Resource, to dxil.Binding) {
	row := regexp.MustCompile(fmt.Sprintf(`\s%s%d( +(?:cb|[tus])\d+(?:,space\d+)?)\s`, r.Class.IDPrefix(), r.ID))
	match := row.FindStringSubmatchIndex(b.Module.LeadingComments())
	if match == nil {
		return
	}
	comments, _ := b.Module.StmtAt(0)
	column := ir.Span{Start: int32(match[2]), End: int32(match[3])}
	b.replace(fact.Location{Stmt: comments, Span: column}, " %*s", column.End-column.Start-1, to.TableColumn(r.Class))
}
