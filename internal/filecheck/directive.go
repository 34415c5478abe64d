// Package filecheck reads the CHECK lines of a lit test, and writes new ones. Offsets count from the start of a module.
package filecheck

import (
	"iter"
	"regexp"
	"strings"

	"dxil-lsp/internal/ir"
)

// A directive is a line of comment such as `; CHECK-NEXT: ret i32 [[SUM]]`.
type directive struct {
	prefix, suffix string // "CHECK" and "NEXT"
	// text is the pattern, in which each byte of a {{regex}} or [[VARIABLE]] has become a wildcard.
	text   string
	source string // the pattern as written
	offset int    // of the pattern
}

const wildcard = '?'

var (
	directiveLine = regexp.MustCompile(`(?:;|#|//)[ \t]*([A-Za-z][\w-]*?)` +
		`(?:-(NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d+))?(\{LITERAL\})?:[ \t]*([^\r\n]*)`)
	prefixOption = regexp.MustCompile(`-check-prefix(?:es)?(?:=|\s+)["']?([\w,-]+)`)
	substitution = regexp.MustCompile(`\{\{.*?\}\}+|\[\[.*?\]\]+`)
)

// prefixesOf returns CHECK, and the prefixes that the module's RUN lines add.
func prefixesOf(m *ir.Module) map[string]bool {
	prefixes := map[string]bool{"CHECK": true}
	for _, option := range prefixOption.FindAllStringSubmatch(strings.Join(m.RunLines(), "\n"), -1) {
		for prefix := range strings.SplitSeq(option[1], ",") {
			prefixes[prefix] = true
		}
	}
	return prefixes
}

// directivesAfter returns the directives in the comments between s and the next statement.
func directivesAfter(m *ir.Module, s *ir.Stmt, prefixes map[string]bool) []directive {
	comments := s.Trailer()
	if !strings.Contains(comments, ":") {
		return nil
	}
	var directives []directive
	for _, match := range directiveLine.FindAllStringSubmatchIndex(comments, -1) {
		group := func(n int) string { return comments[max(match[2*n], 0):max(match[2*n+1], 0)] }
		prefix, suffix, isLiteral, pattern := group(1), group(2), group(3) != "", group(4)
		if !prefixes[prefix] {
			continue
		}
		d := directive{prefix: prefix, suffix: suffix, text: pattern, source: pattern}
		d.offset = m.Offset(s) + int(s.Span.End) + match[1] - len(pattern)
		if !isLiteral {
			d.text = substitution.ReplaceAllStringFunc(pattern, wildcards)
		}
		directives = append(directives, d)
	}
	return directives
}

func wildcards(text string) string { return strings.Repeat(string(wildcard), len(text)) }

func (d directive) end() int { return d.offset + len(d.text) }

// commentRuns yields each statement that directives follow, with those directives.
func commentRuns(m *ir.Module) iter.Seq2[*ir.Stmt, []directive] {
	return func(yield func(*ir.Stmt, []directive) bool) {
		prefixes := prefixesOf(m)
		for s := range m.StmtsBetween(0, m.Len()) {
			if directives := directivesAfter(m, s, prefixes); len(directives) > 0 && !yield(s, directives) {
				return
			}
		}
	}
}
