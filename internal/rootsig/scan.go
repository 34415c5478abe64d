package rootsig

import (
	"regexp"
	"strings"
)

// An excerpt is text put together from pieces of a file. It knows where each of its bytes came from.
type excerpt struct {
	text    []byte
	origins []int
}

func (e *excerpt) add(from excerpt, start, end int) {
	e.text = append(e.text, from.text[start:end]...)
	e.origins = append(e.origins, from.origins[start:end]...)
}

var continuation = regexp.MustCompile(`\\[ \t]*(\r\n|\r|\n)`)

// spliced returns a file without its line continuations, which is the first step of C's preprocessor.
func spliced(file string) excerpt {
	whole := excerpt{text: []byte(file), origins: make([]int, len(file))}
	for i := range whole.origins {
		whole.origins[i] = i
	}
	var result excerpt
	start := 0
	for _, match := range continuation.FindAllStringIndex(file, -1) {
		result.add(whole, start, match[0])
		start = match[1]
	}
	result.add(whole, start, len(file))
	return result
}

// A token is a word, number, string, punctuation mark or line break. Its text is empty at the end of the input.
type token struct {
	text  string
	start int  // in its excerpt
	at    Span // in the file
}

var tokenPattern = regexp.MustCompile(strings.Join([]string{
	`//[^\r\n]*`,
	`/\*(?s:.*?)(?:\*/|$)`,
	`"(?:[^"\\\r\n]|\\.)*"?`,
	`[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\w*`,
	`\w+`,
	`[\r\n]`,
	`[^\s\x00]`,
}, "|"))

// tokens splits an excerpt, and drops its comments.
func (e excerpt) tokens() []token {
	text := string(e.text)
	var tokens []token
	for _, match := range tokenPattern.FindAllStringIndex(text, -1) {
		start, end := match[0], match[1]
		t := token{text[start:end], start, Span{e.origins[start], e.origins[end-1] + 1}}
		if !strings.HasPrefix(t.text, "//") && !strings.HasPrefix(t.text, "/*") {
			tokens = append(tokens, t)
		}
	}
	return tokens
}

func (t token) isLineBreak() bool { return t.text == "\n" || t.text == "\r" }
func (t token) isString() bool    { return strings.HasPrefix(t.text, `"`) }

// is compares a token with a keyword, ignoring case as DXC does.
func (t token) is(keyword string) bool { return strings.EqualFold(t.text, keyword) }

// String quotes the token for a message.
func (t token) String() string {
	const longest = 60
	switch {
	case t.text == "":
		return "the end"
	case len(t.text) > longest:
		return "'" + t.text[:longest] + "...'"
	default:
		return "'" + t.text + "'"
	}
}
