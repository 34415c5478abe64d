package disasm

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"dxil-lsp/internal/container"
	"dxil-lsp/internal/ir"
)

// A listing is ten or twenty times the size of its bitcode. Types and constants that share their members could make
// it exponentially larger, or endless.
const (
	maxExpansion = 1024
	minSizeLimit = 1 << 20
	maxDepth     = 256
)

// A writer collects a listing. Past a limit it panics with a limitError, which recoverLimit turns into an error.
type writer struct {
	text    strings.Builder
	limit   int
	depth   int
	program *container.Part // what a refusal blames
}

type limitError struct{ error }

func newWriter(c *container.Container, program *container.Part) *writer {
	size := int64(len(program.Data))
	for _, part := range c.Parts {
		size += int64(len(part.Data))
	}
	w := &writer{program: program, limit: int(min(minSizeLimit+maxExpansion*size, ir.MaxSize))}
	const usualExpansion = 8
	w.text.Grow(min(usualExpansion*len(program.Data), w.limit))
	return w
}

func (w *writer) recoverLimit(err *error) {
	switch failure := recover().(type) {
	case nil:
	case limitError:
		*err = failure.error
	default:
		panic(failure)
	}
}

func (w *writer) String() string { return w.text.String() }

func (w *writer) write(texts ...string) {
	for _, text := range texts {
		if len(text) > w.limit-w.text.Len() {
			panic(limitError{fmt.Errorf("%w, which is %d MiB", errTooLong, w.limit>>20)})
		}
		w.text.WriteString(text)
	}
}

func (w *writer) uint(n uint64) {
	var digits [20]byte
	w.text.Write(strconv.AppendUint(digits[:0], n, 10))
}

// separate writes a comma before each item of a list but the first.
func (w *writer) separate(i int) {
	if i > 0 {
		w.write(", ")
	}
}

// descend and ascend bracket a step into a type or a constant.
func (w *writer) descend() {
	w.depth++
	if w.depth > maxDepth {
		panic(limitError{w.program.Errorf(0, "types or constants are nested more than %d deep", maxDepth)})
	}
}

func (w *writer) ascend() { w.depth-- }

// commentf writes a line of the comment above the module.
func (w *writer) commentf(format string, args ...any) {
	w.write(";", inert(fmt.Sprintf(format, args...)), "\n")
}

func (w *writer) emptyComment() { w.write(";\n") }

// heading writes a title between empty comment lines.
func (w *writer) heading(title string) { w.write(";\n; ", title, "\n;\n") }

// inert keeps a name in a comment from ending its line, or from steering a terminal.
func inert(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return '?'
		}
		return r
	}, text)
}

// padded fills a column by bytes, as DXC does, where fmt would count characters.
func padded(text string, width int) string { return text + spaces(width-len(text)) }

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// nameIn looks up a code from the file in a list that may have gaps.
func nameIn[T ~uint8 | ~uint32 | ~uint64](names []string, code T, otherwise string) string {
	if uint64(code) < uint64(len(names)) && names[code] != "" {
		return names[code]
	}
	return otherwise
}
