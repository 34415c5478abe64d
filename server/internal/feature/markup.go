package feature

import (
	"fmt"
	"strings"

	"dxil-lsp/internal/printable"
	"dxil-lsp/server/internal/workspace"
)

// A Format is how the editor can show a hover.
type Format uint8

// The formats.
const (
	PlainText Format = iota
	Markdown
)

// A markup collects the paragraphs of a hover. Text from the user's file enters it only through code and fence.
type markup struct {
	format     Format
	paragraphs []string
}

const (
	maxFenceLength = 400
	maxCodeLength  = 120
)

func (m *markup) String() string { return strings.Join(m.paragraphs, "\n\n") }

func (m *markup) add(format string, args ...any) {
	m.paragraphs = append(m.paragraphs, fmt.Sprintf(format, args...))
}

// facts adds a paragraph of short phrases.
func (m *markup) facts(phrases ...string) { m.add("%s", strings.Join(phrases, " · ")) }

func (m *markup) list(items []string) {
	if len(items) > 0 {
		m.add("- %s", strings.Join(items, "\n- "))
	}
}

func (m *markup) fence(language, text string) {
	text = clip(printable.Text(text), maxFenceLength)
	if m.format == Markdown {
		ticks := ticksAround(text, "```")
		text = ticks + language + "\n" + text + "\n" + ticks
	}
	m.add("%s", text)
}

// code returns text as a code span that nothing in it can end.
func (m *markup) code(text string) string {
	text = clip(printable.Text(text), maxCodeLength)
	if m.format == PlainText {
		return text
	}
	ticks := ticksAround(text, "`")
	if len(ticks) > 1 || text == "" {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

func ticksAround(text, ticks string) string {
	for strings.Contains(text, ticks) {
		ticks += "`"
	}
	return ticks
}

func (m *markup) bold(format string, args ...any) string {
	text := fmt.Sprintf(format, args...)
	if m.format == PlainText {
		return text
	}
	return "**" + text + "**"
}

var (
	proseEscaper = strings.NewReplacer("*", `\*`, "_", `\_`, "<", `\<`, "[", `\[`)
	linkEscaper  = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E")
)

// prose returns a sentence from our own tables, which are written in plain text.
func (m *markup) prose(text string) string {
	if m.format == PlainText {
		return text
	}
	return proseEscaper.Replace(text)
}

// link leads to a place. The label is markup already.
func (m *markup) link(label string, uri workspace.URI, at Position) string {
	if m.format == PlainText {
		return label
	}
	return fmt.Sprintf("[%s](%s#L%d,%d)", label, linkEscaper.Replace(string(uri)), at.Line+1, at.Character+1)
}

// labelEscaper is for renderers that look for the end of a link's label before they look for code spans.
var labelEscaper = strings.NewReplacer("[", `\5B`, "]", `\5D`, "`", `\60`)

// codeLink is a link whose label is text from the user's file.
func (m *markup) codeLink(label string, uri workspace.URI, at Position) string {
	return m.link(m.code(labelEscaper.Replace(label)), uri, at)
}

func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, endsInY := strings.CutSuffix(noun, "y"); endsInY {
		noun = stem + "ie"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// andMore ends a list of which only the first items are given.
func andMore(items []string, total int) []string {
	if rest := total - len(items); rest > 0 {
		return append(items, fmt.Sprintf("and %d more", rest))
	}
	return items
}
