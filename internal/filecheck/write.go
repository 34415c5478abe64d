package filecheck

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dxil-lsp/internal/ir"
)

// Write returns the comment lines that check for a function of a compiler's output, with a capture for each value and
// block. It returns nil if the output does not define the function, whose name has its sigil.
func Write(output, function string) []string {
	m := ir.Parse(output)
	f := m.Function(function)
	if f == nil || f.Header.Op != ir.Define || f.End == nil {
		return nil
	}
	w := writer{variables: map[string]string{}, taken: map[string]bool{}}
	// A LABEL may capture nothing, so it stops before the parameters.
	opening := ir.Span{Start: f.Header.Span.Start, End: f.Header.NameSpan.End + 1}
	lines := []string{
		"; CHECK-LABEL: " + escape(f.Header.Source(opening)),
		"; CHECK-SAME:  " + w.pattern(f.Header, opening.End),
	}
	previous := f.Header
	for _, s := range slices.Concat(f.Body(), []*ir.Stmt{f.End}) {
		prefix := "; CHECK-NEXT:  "
		if m.StmtLine(s) != m.StmtEndLine(previous)+1 {
			prefix = "; CHECK:       "
		}
		for line := range strings.Lines(w.pattern(s, s.Span.Start)) {
			lines = append(lines, prefix+indentOf(s)+strings.TrimSpace(line))
			prefix = "; CHECK-NEXT:  "
		}
		previous = s
	}
	return lines
}

func indentOf(s *ir.Stmt) string {
	if s.Op == ir.Label || s.Op == ir.End {
		return ""
	}
	return "  "
}

type writer struct {
	variables map[string]string // by the name that they have captured
	taken     map[string]bool
}

// pattern returns the text of s from an offset on, with what may differ between compilers left open.
func (w *writer) pattern(s *ir.Stmt, from int32) string {
	var b strings.Builder
	for _, ref := range openNames(s) {
		if ref.Span.Start < from {
			continue
		}
		b.WriteString(escape(s.Source(ir.Span{Start: from, End: ref.Span.Start})))
		switch {
		case !ref.Local:
			b.WriteString(ref.Name[:1] + "{{[0-9]+}}")
		case s.Op == ir.Label:
			b.WriteString(w.capture(ref.Name))
		default:
			b.WriteString("%" + w.capture(ref.Name))
		}
		from = ref.Span.End
	}
	b.WriteString(escape(s.Source(ir.Span{Start: from, End: s.Span.End})))
	return b.String()
}

// openNames returns, in the order of the text, the local names in s and the numbers of metadata and attribute groups.
func openNames(s *ir.Stmt) []ir.Ref {
	var refs []ir.Ref
	for _, definition := range slices.Concat([]*ir.Stmt{s}, s.Params()) {
		if definition.Name != "" && definition.Op != ir.Define {
			refs = append(refs, ir.Ref{Name: definition.Name, Span: definition.NameSpan, Local: true})
		}
	}
	for ref := range s.Uses() {
		if ref.Local || ir.IsNumbered(ref.Name) {
			refs = append(refs, ref)
		}
	}
	slices.SortFunc(refs, func(a, b ir.Ref) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return refs
}

var notInVariable = regexp.MustCompile(`\W+`)

// capture defines a variable where a name is first seen, which for a branch or a phi may precede its definition.
func (w *writer) capture(name string) string {
	if variable, ok := w.variables[name]; ok {
		return "[[" + variable + "]]"
	}
	variable := strings.ToUpper(notInVariable.ReplaceAllString(ir.NameText(name), "_"))
	if variable == "" || strings.ContainsAny(variable[:1], "0123456789") {
		variable = "TMP" + variable
	}
	for w.taken[variable] {
		variable += "_" + strconv.Itoa(len(w.taken))
	}
	w.variables[name] = variable
	w.taken[variable] = true
	return "[[" + variable + ":.*]]"
}

// escape keeps FileCheck from reading brackets as the start of a variable or a regular expression.
var escape = strings.NewReplacer("[[", `{{\[\[}}`, "{{", `{{[{][{]}}`).Replace
