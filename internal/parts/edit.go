package parts

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// A Change says how the modules of two versions of a file are related. A module that is the same pointer in both is
// unchanged, though its part may have moved. The module After comes from Before by the [ir.Change]. Any other is new.
type Change struct {
	Before, After *ir.Module // nil if the file was divided again
	ir.Change
}

// Edit returns the file in which replacement stands for the bytes from start up to end.
func (f *File) Edit(start, end int, replacement string) (*File, Change) {
	index := f.IndexAt(start)
	part := f.Parts[index]
	from, to := start-part.Offset, end-part.Offset
	reachesNext := end >= part.End() && index < len(f.Parts)-1
	if reachesNext || mayTouchSeparator(part.Module, from, to) {
		return f.divideAgain(start, end, replacement)
	}
	edited, change := part.Module.Edit(from, to, replacement)
	changesScript := !slices.Equal(edited.RunLines(), part.Module.RunLines())
	if changesScript || mayTouchSeparator(edited, from, from+len(replacement)) {
		return f.divideAgain(start, end, replacement)
	}
	next := &File{Parts: slices.Clone(f.Parts), triple: f.triple}
	next.Parts[index].Module = edited
	if change.TouchesTopLevel() || next.Parts[index].lendsRegisters() {
		next.Parts[index].lent = nil
	}
	next.connect()
	return next, Change{Before: part.Module, After: edited, Change: change}
}

func (f *File) divideAgain(start, end int, replacement string) (*File, Change) {
	text := f.Slice(0, start) + replacement + f.Slice(end, f.Len())
	return f.reread(text), Change{Change: ir.Change{Whole: true}}
}

// mayTouchSeparator reports whether a line that touches a range of offsets may divide a file.
// It reads only the starts of lines, since a whole module may stand on one.
func mayTouchSeparator(m *ir.Module, start, end int) bool {
	lineStart := m.LineStart(m.LineOf(start))
	firstLine := m.Slice(lineStart, min(lineStart+longestMark, m.Len()))
	return hasMark(firstLine) || hasMark(m.Slice(start, min(end+longestMark, m.Len())))
}
