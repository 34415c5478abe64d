package analysis

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A Fix is a set of edits that leaves valid IR.
type Fix struct {
	Title string
	Edits []Edit
}

// An Edit replaces the text at a location.
type Edit struct {
	Location
	Text string
}

// A fixBuilder collects edits, each once, and makes names that are not taken.
type fixBuilder struct {
	m     *ir.Module
	edits []Edit
	done  map[Location]bool
	taken map[string]bool
}

func (a *Result) newFix() *fixBuilder {
	return &fixBuilder{m: a.Module, done: map[Location]bool{}, taken: map[string]bool{}}
}

func (b *fixBuilder) replace(at Location, format string, args ...any) {
	if !b.done[at] {
		b.done[at], b.edits = true, append(b.edits, Edit{at, fmt.Sprintf(format, args...)})
	}
}

// insertBefore adds a statement in front of s, with its indentation and its kind of line break.
func (b *fixBuilder) insertBefore(s *ir.Stmt, text string) {
	lineBreak := "\n"
	if strings.Contains(s.Trailer(), "\r\n") {
		lineBreak = "\r\n"
	}
	b.replace(Location{s, ir.Span{Start: s.Span.Start, End: s.Span.Start}}, "%s%s%s", text, lineBreak, s.Source(ir.Span{End: s.Span.Start}))
}

// route sends an operand through a new instruction, whose text is a format that takes the old operand.
func (b *fixBuilder) route(site operandSite, stem, instruction string) {
	at, fn := operandOf(site.stmt, site.position), b.m.FunctionOf(site.stmt)
	name := "%" + stem
	for n := 1; b.taken[name] || fn.Lookup(name) != nil; n++ {
		name = fmt.Sprintf("%%%s.%d", stem, n)
	}
	b.taken[name] = true
	b.insertBefore(site.stmt, name+" = "+fmt.Sprintf(instruction, site.stmt.Source(at.Span)))
	b.replace(at, "%s", name)
}

func (b *fixBuilder) fix(format string, args ...any) []Fix {
	if len(b.edits) == 0 {
		return nil
	}
	return []Fix{{Printable(fmt.Sprintf(format, args...)), b.edits}}
}

func (r *resolver) creationsOf(resource *Resource) []event {
	return slices.DeleteFunc(slices.Clone(r.creations), func(e event) bool {
		return len(e.value().targets) == 0 || e.value().targets[0].Resource != resource
	})
}

// freeBinding returns the first free range of the resource's size, in its own space if possible.
func (r *resolver) freeBinding(resource *Resource) dxil.Binding {
	others := slices.DeleteFunc(slices.Clone(r.resources), func(other *Resource) bool { return other == resource })
	for space := resource.Space; ; space++ {
		gaps := Gaps(others, resource.Class, space)
		if i := firstFit(gaps, resource.Size); i >= 0 {
			return dxil.Binding{Space: space, Lower: uint32(gaps[i].Lower), Size: resource.Size}
		}
	}
}

func (a *Result) moveFixes(resource *Resource) []Fix {
	b, to := a.newFix(), a.r.freeBinding(resource)
	if resource.Record != nil {
		fields := resource.Record.Args[0].Elems()
		b.replace(Location{resource.Record, fields[recordSpace].Span}, "%d", int32(to.Space))
		b.replace(Location{resource.Record, fields[recordLower].Span}, "%d", int32(to.Lower))
		b.moveInListing(resource, to)
	}
	for _, e := range a.r.creationsOf(resource) {
		switch role := e.step().callee.role; {
		case role == indexesRecord || role == indexesRange:
			b.moveAbsolute(e, resource, to)
		case role != bindsExplicitly:
		case !b.setSupplied(a.r.suppliers(node{e, 2}), to.Lower) || to.Space != resource.Space && !b.setSupplied(a.r.suppliers(node{e, 1}), to.Space):
			return nil
		}
	}
	return b.fix("Move %s to %s", resource.Label(), to.Describe(resource.Class))
}

// setSupplied rewrites the literals behind an operand. It fails if the operand is computed.
func (b *fixBuilder) setSupplied(sites []operandSite, n uint32) bool {
	for _, site := range sites {
		if site.value().Kind != ir.IntLiteral {
			return false
		}
		b.replace(operandOf(site.stmt, site.position), "%d", int32(n))
	}
	return true
}

func (b *fixBuilder) moveAbsolute(e event, resource *Resource, to dxil.Binding) {
	s, shift := e.step(), int32(to.Lower-resource.Lower)
	if s.callee.role == indexesRange {
		b.replace(operandOf(s.stmt, 2), "{ i32 %d, i32 %d, i32 %d, i8 %d }", int32(to.Lower), int32(to.Upper()), int32(to.Space), resource.Class)
	}
	index := operandSite{s.stmt, s.callee.indexOperand()}
	if n, ok := index.value().Int(); ok {
		b.replace(operandOf(s.stmt, index.position), "%d", int32(n)+shift)
	} else {
		b.route(index, "moved", fmt.Sprintf("add i32 %%s, %d", shift))
	}
}

// moveInListing keeps the binding table in the leading comment true.
func (b *fixBuilder) moveInListing(resource *Resource, to dxil.Binding) {
	row := regexp.MustCompile(fmt.Sprintf(`\s%s%d( +(?:cb|[tus])\d+(?:,space\d+)?)\s`, resource.Class.IDPrefix(), resource.ID))
	if at := row.FindStringSubmatchIndex(b.m.LeadingComments()); at != nil {
		comments, _ := b.m.StmtAt(0)
		b.replace(Location{comments, ir.Span{Start: int32(at[2]), End: int32(at[3])}}, " %*s", at[3]-at[2]-1, to.TableColumn(resource.Class))
	}
}

func (a *Result) markFixes(resource *Resource, creation *ir.Stmt) []Fix {
	b := a.newFix()
	for _, e := range a.r.creationsOf(resource) {
		s, t := e.step(), e.value().targets[0]
		switch {
		case s.stmt != creation || !t.index.varying || t.NonUniform:
		case s.flag != 0:
			b.replace(operandOf(creation, int(s.flag)), "true")
		case s.callee.role == wrapsGlobal:
			b.markElementPointers(e)
		default:
			for _, site := range a.r.suppliers(node{e, s.callee.indexOperand()}) {
				b.route(site, "nonuniform", "call i32 @llvm."+dxil.NonUniformIndex+"(i32 %s)")
			}
		}
	}
	return b.fix("Mark the index as non-uniform")
}

// markElementPointers attaches the mark where a library has it: on the getelementptr that picks the element.
func (b *fixBuilder) markElementPointers(e event) {
	seen := map[node]bool{}
	for pending := []node{{e, result}}; len(pending) > 0; pending = pending[1:] {
		n := pending[0]
		if s := n.stmt(); s.Op == ir.GetElementPtr && len(n.held().targets) > 0 {
			b.replace(Location{s, ir.Span{Start: s.Span.End, End: s.Span.End}}, ", !dx.nonuniform !{i32 1}")
		} else if !seen[n] && len(n.held().targets) > 0 {
			seen[n], pending = true, append(pending, e.frame.r.sources(n)...)
		}
	}
}

// Refactorings returns the changes that can be made at a statement although nothing is wrong with it.
func (a *Result) Refactorings(s *ir.Stmt) []Fix {
	for e := range a.r.events(s) {
		if c, targets := e.step().callee, e.value().targets; c != nil && c.role == bindsImplicitly && len(targets) > 0 && targets[0].Resource.Bound {
			return a.explicitFixes(targets[0].Resource)
		}
	}
	return nil
}

// explicitFixes pins an implicit resource to its registers. Inside a shared helper it cannot, and offers nothing.
func (a *Result) explicitFixes(resource *Resource) []Fix {
	b, to := a.newFix(), resource.Binding
	if !resource.Bound {
		to = a.r.freeBinding(resource)
	}
	explicit := strings.NewReplacer(dxil.HandleFromImplicitBinding, dxil.HandleFromBinding)
	for _, e := range a.r.creationsOf(resource) {
		s := e.stmt()
		if !b.setSupplied([]operandSite{{s, 1}}, to.Space) || !b.setSupplied([]operandSite{{s, 2}}, to.Lower) {
			return nil
		}
		b.replace(operandOf(s, 0), "%s", explicit.Replace(s.Callee()))
		if declaration := a.Module.Lookup(s.Callee()); declaration != nil && a.Module.Lookup(explicit.Replace(s.Callee())) == nil {
			b.insertBefore(declaration, explicit.Replace(declaration.Source(declaration.Span)))
		}
	}
	return b.fix("Bind %s explicitly to %s", resource.Label(), to.Describe(resource.Class))
}
