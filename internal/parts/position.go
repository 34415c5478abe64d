package parts

import (
	"sort"
	"strings"
)

// IndexAt returns the index of the part that holds an offset.
func (f *File) IndexAt(offset int) int {
	return max(0, sort.Search(len(f.Parts), func(i int) bool { return f.Parts[i].Offset > offset })-1)
}

// IndexAtLine returns the index of the part that holds a line.
func (f *File) IndexAtLine(line int) int {
	return max(0, sort.Search(len(f.Parts), func(i int) bool { return f.Parts[i].Line > line })-1)
}

// Len returns the size of the text in bytes.
func (f *File) Len() int { return f.Parts[len(f.Parts)-1].End() }

// LineCount returns the number of lines, counting the one after a final line break.
func (f *File) LineCount() int {
	last := f.Parts[len(f.Parts)-1]
	return last.Line + last.Module.LineCount()
}

// LineOf returns the line that holds an offset, counting from 0.
func (f *File) LineOf(offset int) int {
	p := f.Parts[f.IndexAt(offset)]
	return p.Line + p.Module.LineOf(offset-p.Offset)
}

// LineStart returns the offset of a line, or the end of the text if there is no such line.
func (f *File) LineStart(line int) int {
	p := f.Parts[f.IndexAtLine(line)]
	return p.Offset + p.Module.LineStart(line-p.Line)
}

// Line returns the text of a line without its line break.
func (f *File) Line(line int) string {
	p := f.Parts[f.IndexAtLine(line)]
	return p.Module.Line(line - p.Line)
}

// Slice returns the text between two offsets.
func (f *File) Slice(start, end int) string {
	var pieces []string
	for _, p := range f.Parts[f.IndexAt(start) : f.IndexAt(end)+1] {
		pieces = append(pieces, p.Module.Slice(max(start, p.Offset)-p.Offset, min(end, p.End())-p.Offset))
	}
	return strings.Join(pieces, "")
}
