// Package fix makes the edits that mend a finding. A fix that might change what an access reaches is not offered.
package fix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
)

// A Fix is a set of edits that leaves valid IR.
type Fix struct {
	Title string
	Edits []Edit
}

// An Edit replaces the text at a location.
type Edit struct {
	fact.Location
	Text string
}

// Replace returns a fix of one edit.
func Replace(title string, at fact.Location, text string) []Fix {
	return []Fix{{printable.Text(title), []Edit{{at, text}}}}
}

// Apply returns the text of a module after the edits.
func Apply(m *ir.Module, edits []Edit) string {
	startOf := func(e Edit) int { return m.Offset(e.Stmt) + int(e.Span.Start) }
	inOrder := func(a, b Edit) int { return cmp.Compare(startOf(a), startOf(b)) }
	before, done := m.Slice(0, m.Len()), 0
	var after strings.Builder
	for _, e := range slices.SortedStableFunc(slices.Values(edits), inOrder) {
		after.WriteString(before[done:startOf(e)])
		after.WriteString(e.Text)
		done = startOf(e) + int(e.Span.End-e.Span.Start)
	}
	after.WriteString(before[done:])
	return after.String()
}

// A builder collects edits, each once, and makes names that are not taken.
type builder struct {
	*fact.Facts
	edits  []Edit
	isDone map[fact.Location]bool
	taken  map[string]bool
}

func newBuilder(facts *fact.Facts) *builder {
	return &builder{Facts: facts, isDone: map[fact.Location]bool{}, taken: map[string]bool{}}
}

func (b *builder) replace(at fact.Location, format string, args ...any) {
	if !b.isDone[at] {
		b.isDone[at] = true
		b.edits = append(b.edits, Edit{at, fmt.Sprintf(format, args...)})
	}
}

// insertBefore adds a statement in front of s, with its indentation and its kind of line break.
func (b *builder) insertBefore(s *ir.Stmt, text string) {
	lineBreak := "\n"
	if strings.Contains(s.Trailer(), "\r\n") {
		lineBreak = "\r\n"
	}
	indentation := s.Source(ir.Span{End: s.Span.Start})
	b.replace(emptyAt(s, s.Span.Start), "%s%s%s", text, lineBreak, indentation)
}

func emptyAt(s *ir.Stmt, offset int32) fact.Location {
	return fact.Location{Stmt: s, Span: ir.Span{Start: offset, End: offset}}
}

// route sends an operand through a new instruction, whose text is a format that takes the old operand.
func (b *builder) route(operand fact.Location, stem, instruction string) {
	fn := b.Module.FunctionOf(operand.Stmt)
	name := "%" + stem
	for n := 1; b.taken[name] || fn.Lookup(name) != nil; n++ {
		name = fmt.Sprintf("%%%s.%d", stem, n)
	}
	b.taken[name] = true
	b.insertBefore(operand.Stmt, name+" = "+fmt.Sprintf(instruction, operand.Text()))
	b.replace(operand, "%s", name)
}

// setLiterals rewrites integer operands. It fails if one is computed.
func (b *builder) setLiterals(operands []fact.Node, n uint32) bool {
	for _, operand := range operands {
		if operand.Stmt().Args[operand.Position].Kind != ir.IntLiteral {
			return false
		}
		b.replace(operand.Location(), "%d", int32(n))
	}
	return true
}

func (b *builder) finish(format string, args ...any) []Fix {
	isElsewhere := func(e Edit) bool { return e.Stmt.IsBorrowed() }
	if len(b.edits) == 0 || slices.ContainsFunc(b.edits, isElsewhere) {
		return nil
	}
	return []Fix{{printable.Text(fmt.Sprintf(format, args...)), b.edits}}
}

// creationsOf returns the calls that may make a handle of a resource.
func (b *builder) creationsOf(r *resource.Resource) (creations []fact.Site) {
	isOurs := func(t resource.Target) bool { return t.Resource.Serial == r.Serial }
	for site := range b.HandlesBy(dxil.Role.Creates) {
		if slices.ContainsFunc(site.Result().Targets, isOurs) {
			creations = append(creations, site)
		}
	}
	return creations
}

func operandNamed(site fact.Site, name string) fact.Node {
	return fact.Node{Site: site, Position: site.Call().Position(name)}
}
