// Package printable keeps text from the user's file from acting on the terminal or editor that shows it.
package printable

import (
	"strconv"
	"strings"
	"unicode"
)

var unescapeQuotes = strings.NewReplacer(`\"`, `"`, `\\`, `\`)

// Text returns text on one line, with control characters and invalid bytes as escapes.
func Text(text string) string {
	if !strings.ContainsFunc(text, needsEscape) {
		return text
	}
	quoted := strconv.Quote(text)
	return unescapeQuotes.Replace(quoted[1 : len(quoted)-1])
}

func needsEscape(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar }
