package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"dxil-lsp/internal/printable"
)

// maxColumnWidth bounds padding. A wider cell pushes the rest of its own row aside, and does not widen every other.
const maxColumnWidth = 100

// A table is rows of cells that are printed in columns.
type table struct {
	rows   [][]string
	widths []int
}

// add appends a row. Its cells may hold text from the user's file.
func (t *table) add(cells ...string) {
	for i, cell := range cells {
		cells[i] = printable.Text(cell)
		if i == len(t.widths) {
			t.widths = append(t.widths, 0)
		}
		if width := utf8.RuneCountInString(cells[i]); width <= maxColumnWidth {
			t.widths[i] = max(t.widths[i], width)
		}
	}
	t.rows = append(t.rows, cells)
}

// dropIfBlank removes the column under a heading of the first row, if it holds nothing else.
func (t *table) dropIfBlank(heading string) {
	column := slices.Index(t.rows[0], heading)
	if slices.ContainsFunc(t.rows[1:], func(row []string) bool { return row[column] != "" }) {
		return
	}
	t.widths = slices.Delete(t.widths, column, column+1)
	for i := range t.rows {
		t.rows[i] = slices.Delete(t.rows[i], column, column+1)
	}
}

func (t *table) print(w io.Writer) {
	var line strings.Builder
	for _, row := range t.rows {
		line.Reset()
		for i, cell := range row {
			fmt.Fprintf(&line, "%-*s  ", t.widths[i], cell)
		}
		fmt.Fprintln(w, strings.TrimRight(line.String(), " "))
	}
}
