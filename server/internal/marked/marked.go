// Package marked lets the server's tests point into a text with a ^, and say what an answer should hold.
package marked

import (
	"strings"
	"testing"

	"dxil-lsp/server/internal/workspace"
)

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// PositionOf returns the position of an offset, in UTF-16 units.
func PositionOf(text string, offset int) workspace.Position {
	before := lineBreaks.Replace(text[:offset])
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return workspace.Position{Line: strings.Count(before, "\n"), Character: workspace.UTF16.Width(line)}
}

// Find returns the position of the ^ in a pattern, where the rest of the pattern first stands in the text.
func Find(text, pattern string) workspace.Position {
	before, after, _ := strings.Cut(pattern, "^")
	start := strings.Index(text, before+after)
	if start < 0 {
		panic("the text has no " + pattern)
	}
	return PositionOf(text, start+len(before))
}

// Expect fails the test unless got holds each of the wanted strings, and none of those that start with "not ".
func Expect(tb testing.TB, got string, wanted ...string) {
	tb.Helper()
	for _, want := range wanted {
		text, isNegated := strings.CutPrefix(want, "not ")
		if strings.Contains(got, text) == isNegated {
			tb.Errorf("want %q in:\n%s", want, got)
		}
	}
}
