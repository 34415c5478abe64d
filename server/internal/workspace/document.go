package workspace

import (
	"context"
	"slices"
	"strings"

	"dxil-lsp/internal/engine"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/parts"
	"dxil-lsp/internal/source"
)

// A Document is one version of a file. Once the workspace has handed it out, it never changes.
type Document struct {
	URI      URI
	Version  int32
	Encoding Encoding
	Settings Settings
	// Parts hold all of the text between them. There is at least one.
	Parts []*Part
	// Refusal says why the text is not analysed, if it is not.
	Refusal error
	// Recipe says what the server made the document from. It is zero for the user's own files.
	Recipe Recipe

	file      *parts.File
	root      *cached[Root]    // chosen by the settings, or nil
	binary    *cached[*binary] // of a listing
	ignores   *engine.Ignores  // nil while the text has never had such a comment
	selection selection        // what its preview of a selection shows
	outOfSync bool             // the text was too large to keep, and only a whole new one brings it back
	closed    bool             // the text is that of the file on disk, kept for its previews
	stamp     fileStamp        // of that file

	options   *Options
	current   context.Context // ends when a newer version replaces this one
	supersede context.CancelFunc
	lowerer   *lowerer // shared by all versions
}

// A Change replaces a range of a document, or all of it if Range is nil.
type Change struct {
	Range *Range
	Text  string
}

// An edit replaces the bytes from start up to end.
type edit struct {
	start, end int
	text       string
}

func newDocument(uri URI, options *Options) *Document {
	doc := &Document{URI: uri, Encoding: options.Encoding, options: options, lowerer: newLowerer()}
	doc.parse("")
	return doc
}

// IsReadOnly reports whether the server made the document, so that edits to it would be lost.
func (d *Document) IsReadOnly() bool { return d.Recipe.Kind != "" }

// IsLitTest reports whether the document has RUN lines.
func (d *Document) IsLitTest() bool {
	return slices.ContainsFunc(d.Parts, func(p *Part) bool { return p.Module.IsLitTest() })
}

// PartAt returns the part that holds a line.
func (d *Document) PartAt(line int) *Part { return d.Parts[d.file.IndexAtLine(max(line, 0))] }

// PartsIn returns the parts that hold some of a range.
func (d *Document) PartsIn(r Range) []*Part {
	first := d.file.IndexAtLine(max(r.Start.Line, 0))
	last := d.file.IndexAtLine(max(r.End.Line, 0))
	return d.Parts[first : max(first, last)+1]
}

// ModuleAt returns the part at a position if that holds IR, and otherwise the first that does.
func (d *Document) ModuleAt(at *Position) *Part {
	if at != nil && !d.PartAt(at.Line).Module.IsEmpty() {
		return d.PartAt(at.Line)
	}
	return d.PartAt(d.file.Modules()[0].Line)
}

// Shader returns the analysis of a part, together with its root signature.
func (d *Document) Shader(ctx context.Context, part *Part) (*engine.Shader, error) {
	return part.shader(ctx, d.Root().Signature)
}

// Ignores reports whether a comment silences a diagnostic that starts on a line.
func (d *Document) Ignores(code string, line int) bool {
	return d.ignores != nil && d.ignores.Silences(code, line)
}

// Len returns the size of the text in bytes.
func (d *Document) Len() int { return d.file.Len() }

func (d *Document) text() string { return d.file.Slice(0, d.Len()) }

func (d *Document) offset(at Position) int {
	part := d.PartAt(at.Line)
	return part.start + part.Offset(at)
}

// draft returns a copy, which may be changed until it is installed.
func (d *Document) draft() *Document {
	next := *d
	return &next
}

// headLength is enough of a file to tell that it is not text.
const headLength = 16

func (d *Document) apply(change Change) {
	if d.outOfSync && change.Range != nil {
		return
	}
	e := d.editFor(change)
	d.outOfSync = d.Len()-(e.end-e.start)+len(e.text) > ir.MaxSize
	if d.outOfSync {
		d.parse("")
		d.selection, d.Refusal = nil, source.ErrTooLarge
		return
	}
	d.selection = d.selection.after(e)
	if d.Len() == 0 {
		d.parse(e.text)
	} else if e.start < e.end || e.text != "" {
		d.setFile(d.file.Edit(e.start, e.end, e.text))
	}
	if d.ignores != nil || d.mayHaveAddedIgnore(e) {
		d.ignores = engine.IgnoresIn(d.file)
	}
	d.Refusal = source.Check(d.file.Slice(0, min(d.Len(), headLength)))
}

// mayHaveAddedIgnore saves searching the whole text for ignore comments after each edit.
func (d *Document) mayHaveAddedIgnore(e edit) bool {
	const mark = "dxil-lsp:"
	around := func(offset int) string { return d.file.Slice(max(offset-len(mark), 0), min(offset+len(mark), d.Len())) }
	return strings.Contains(e.text, mark) || strings.Contains(around(e.start)+around(e.start+len(e.text)), mark)
}

func (d *Document) editFor(change Change) edit {
	if change.Range == nil {
		return difference(d.text(), change.Text)
	}
	from, to := d.offset(change.Range.Start), d.offset(change.Range.End)
	return edit{min(from, to), max(from, to), change.Text}
}

// difference returns the one edit that makes before into after, so that whole texts get reuse too.
func difference(before, after string) edit {
	shorter := min(len(before), len(after))
	prefix := 0
	for prefix < shorter && before[prefix] == after[prefix] {
		prefix++
	}
	suffix := 0
	for prefix+suffix < shorter && before[len(before)-1-suffix] == after[len(after)-1-suffix] {
		suffix++
	}
	return edit{prefix, len(before) - suffix, after[prefix : len(after)-suffix]}
}

func (d *Document) parse(text string) { d.setFile(parts.Parse(text, ""), parts.Change{}) }

// setFile hands on what has been computed for each module that the change left alone, or only edited.
func (d *Document) setFile(file *parts.File, change parts.Change) {
	states := map[*ir.Module]*moduleState{}
	for _, old := range d.Parts {
		states[old.Module] = old.shared
	}
	if before := states[change.Before]; before != nil && change.After != change.Before {
		states[change.After] = before.edited(change.After, change.Change)
	}
	d.file = file
	d.Parts = make([]*Part, len(file.Parts))
	namesakes := map[string]int{}
	for i, p := range file.Parts {
		part := &Part{
			ID: PartID{p.Name, namesakes[p.Name]}, Module: p.Module, Line: p.Line,
			start: p.Offset, encoding: d.Encoding, shared: states[p.Module],
		}
		namesakes[p.Name]++
		if part.shared == nil {
			part.shared = newModuleState(p.Module)
		}
		if p.Base >= 0 {
			part.base = d.Parts[p.Base]
		}
		d.Parts[i] = part
	}
}
