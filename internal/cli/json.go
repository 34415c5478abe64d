package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

const jsonIndent = "  "

// encodeJSON spells one of this package's own values, which cannot fail, with each further line indented by margin.
func encodeJSON(v any, margin string) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(margin, jsonIndent)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func printJSON(w io.Writer, v any) { fmt.Fprintln(w, encodeJSON(v, "")) }

// A jsonList prints a document whose one long list arrives element by element, and so need not be kept.
type jsonList struct {
	w       io.Writer
	opening string // `"results": [`
	margin  string
	length  int
}

// openList prints a document up to the start of the list with the given key, which is empty in the document.
func openList(w io.Writer, document any, key string) *jsonList {
	l := &jsonList{w: w, opening: fmt.Sprintf("%q: [", key)}
	head, _, _ := strings.Cut(encodeJSON(document, ""), l.opening)
	l.margin = head[strings.LastIndex(head, "\n")+1:]
	fmt.Fprintf(w, "%s%s", head, l.opening)
	return l
}

func (l *jsonList) add(element any) {
	if l.length > 0 {
		fmt.Fprintf(l.w, ",")
	}
	l.length++
	margin := l.margin + jsonIndent
	fmt.Fprintf(l.w, "\n%s%s", margin, encodeJSON(element, margin))
}

// close prints what follows the list in a document, which may have gained values since the list was opened.
func (l *jsonList) close(document any) {
	if l.length > 0 {
		fmt.Fprintf(l.w, "\n%s", l.margin)
	}
	_, tail, _ := strings.Cut(encodeJSON(document, ""), l.opening)
	fmt.Fprintln(l.w, tail)
}
