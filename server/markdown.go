package server

import (
	"fmt"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
)

// markdown collects the paragraphs of a hover. Text from the user's file enters it only through code, fence and link.
type markdown struct{ paragraphs []string }

func (md *markdown) add(format string, args ...any) {
	md.paragraphs = append(md.paragraphs, fmt.Sprintf(format, args...))
}

func (md *markdown) list(items []string) {
	if len(items) > 0 {
		md.add("- %s", strings.Join(items, "\n- "))
	}
}

func (md *markdown) fence(language, text string) {
	text = clip(analysis.Printable(text), 400)
	ticks := backticksAround(text, 3)
	md.add("%s%s\n%s\n%s", ticks, language, text, ticks)
}

func (md *markdown) String() string { return strings.Join(md.paragraphs, "\n\n") }

// code returns text as a code span that nothing in it can end.
func code(text string) string {
	text = clip(analysis.Printable(text), 120)
	ticks := backticksAround(text, 1)
	if len(ticks) > 1 || text == "" {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

func backticksAround(text string, least int) string {
	ticks := strings.Repeat("`", least)
	for strings.Contains(text, ticks) {
		ticks += "`"
	}
	return ticks
}

func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

var linkEscaper = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E")

// link leads to a statement. label is Markdown already.
func (doc *document) link(label string, s *ir.Stmt) string {
	at := doc.rangeOf(s, nameSpan(s)).Start
	return fmt.Sprintf("[%s](%s#L%d,%d)", label, linkEscaper.Replace(string(doc.uri)), at.Line+1, at.Character+1)
}

func (doc *document) lineLink(s *ir.Stmt) string {
	return doc.link(fmt.Sprintf("line %d", doc.m.StmtLine(s)+1), s)
}

// valueLink leads to a statement under the name of its value, or else of its instruction.
func (doc *document) valueLink(s *ir.Stmt) string {
	label := s.Op.String()
	if fn := doc.m.FunctionOf(s); fn != nil && fn.NameOf(s) != "" {
		label = fn.NameOf(s)
	} else if s.Name != "" {
		label = s.Name
	}
	// Some renderers look for the end of a link's label before they look for code spans.
	return doc.link(code(strings.NewReplacer("[", `\5B`, "]", `\5D`, "`", `\60`).Replace(label)), s)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	} else if stem, ok := strings.CutSuffix(noun, "y"); ok {
		return fmt.Sprintf("%d %sies", n, stem)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
