package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
	"dxil-lsp/lowering"
)

// A Page is what a derived document holds, for one version of its source.
type Page struct {
	text    string // of what is taken from a file; the other fields are for previews
	source  *Document
	part    *Part
	notes   []string // the comments above the output
	output  *lowering.Output
	failure error // why there is no output
}

// Text returns the page as a file. If it could not be made, that is a comment which says why.
func (p *Page) Text() string {
	if p.failure != nil {
		return comment("Nothing to show: " + p.failure.Error())
	}
	if p.output == nil {
		return p.text
	}
	var notes strings.Builder
	for _, note := range p.notes {
		notes.WriteString(comment(note))
	}
	return notes.String() + p.output.Text()
}

func comment(text string) string { return "; " + printable.Text(text) + "\n" }

// A SourceMap ties each line of a preview to the first and last lines of the statement that it was made from, or to -1.
type SourceMap struct {
	Source      URI    `json:"source"`
	ShaderModel string `json:"shaderModel"`
	Lines       []int  `json:"lines"`
	EndLines    []int  `json:"endLines"`
}

// SourceMap returns where the page's lines come from.
func (p *Page) SourceMap() (SourceMap, error) {
	if p.failure != nil {
		return SourceMap{}, p.failure
	}
	if p.output == nil {
		return SourceMap{}, fmt.Errorf("%w: only a preview has a source map", ErrUnknown)
	}
	lines := slices.Repeat([]int{-1}, len(p.notes)+len(p.output.Lines))
	endLines := slices.Clone(lines)
	for i, line := range p.output.Lines {
		if line.Source != nil {
			lines[len(p.notes)+i] = p.part.StmtLine(line.Source)
			endLines[len(p.notes)+i] = p.part.StmtEndLine(line.Source)
		}
	}
	return SourceMap{p.source.URI, p.output.Model.String(), lines, endLines}, nil
}

// render makes a page of the newest version of its source.
func (w *Workspace) render(ctx context.Context, recipe Recipe) (*Page, error) {
	if !recipe.IsPreview() {
		return w.extract(recipe), nil
	}
	source := w.newest(recipe)
	page, err := source.preview(ctx, recipe)
	for err != nil && ctx.Err() == nil && w.ctx.Err() == nil { // an edit came first
		source = w.newest(recipe)
		err = source.lowerer.awaitPause(source.current)
		if err == nil {
			page, err = source.preview(ctx, recipe)
		}
	}
	return page, err
}

func (w *Workspace) newest(recipe Recipe) *Document {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.sourceOf(recipe)
}

// preview fails only if ctx ends or d is replaced. Any other failure is what the page says.
func (d *Document) preview(ctx context.Context, recipe Recipe) (*Page, error) {
	page := &Page{source: d}
	page.failure = page.fill(ctx, recipe)
	if err := cmp.Or(ctx.Err(), d.current.Err()); err != nil && page.failure != nil {
		return nil, err
	}
	return page, nil
}

// partFor returns the part that a preview is of.
func (d *Document) partFor(recipe Recipe) (*Part, error) {
	if d.Refusal != nil {
		return nil, d.Refusal
	}
	if recipe.Kind == Selection {
		if len(d.selection) == 0 {
			return nil, errors.New("the selected lines are gone; select some and lower them again")
		}
		return d.Parts[d.file.IndexAt(d.selection[0].start)], nil
	}
	index := slices.IndexFunc(d.Parts, func(p *Part) bool { return p.ID == recipe.Part })
	if index < 0 {
		return nil, fmt.Errorf("%s no longer has the part %q", d.URI.Base(), recipe.Part.Name)
	}
	return d.Parts[index], nil
}

// Lower lowers a part as the settings say.
func (d *Document) Lower(ctx context.Context, part *Part) (*lowering.Output, error) {
	ctx, cancel := d.whileCurrent(ctx)
	defer cancel()
	options := lowering.Options{
		Model:         d.Settings.Model,
		ResourcesOnly: d.Settings.ResourcesOnly,
		KeepAll:       d.IsLitTest(), // a test hides its functions and leaves its results unused
	}
	return d.lowerer.lower(ctx, part, options)
}

// whileCurrent returns a context that also ends when a newer version replaces d.
func (d *Document) whileCurrent(ctx context.Context) (context.Context, context.CancelFunc) {
	both, cancel := context.WithCancel(d.current)
	stop := context.AfterFunc(ctx, cancel)
	return both, func() {
		stop()
		cancel()
	}
}

func (p *Page) fill(ctx context.Context, recipe Recipe) error {
	doc := p.source
	part, err := doc.partFor(recipe)
	if err != nil {
		return err
	}
	output, err := doc.Lower(ctx, part)
	if err != nil {
		return err
	}
	p.part, p.output = part, output
	if doc.closed {
		p.notes = append(p.notes, doc.URI.Base()+" is closed. This is made from the file on disk.")
	}
	if triple, origin := part.Module.TripleWithOrigin(); origin == ir.TripleFromRunLine {
		p.notes = append(p.notes, "The module states no triple. This takes "+triple+" from its RUN line.")
	}
	if recipe.Kind == Selection {
		p.keepSelectedLines()
	}
	return nil
}

func (p *Page) keepSelectedLines() {
	type lines struct{ first, last int }
	var selected []lines
	var names []string
	isInOnePart := true
	for _, r := range p.source.selection {
		first, last := p.source.file.LineOf(r.start), p.source.file.LineOf(r.end)
		isInOnePart = isInOnePart && p.source.PartAt(first) == p.part && p.source.PartAt(last) == p.part
		selected = append(selected, lines{first, last})
		names = append(names, fmt.Sprintf("%d-%d", first+1, last+1))
	}
	excerpt := &lowering.Output{Model: p.output.Model}
	for _, line := range p.output.Lines {
		if line.Source == nil || !line.InBody {
			continue
		}
		first, last := p.part.StmtLine(line.Source), p.part.StmtEndLine(line.Source)
		if slices.ContainsFunc(selected, func(s lines) bool { return first <= s.last && last >= s.first }) {
			excerpt.Lines = append(excerpt.Lines, line)
		}
	}
	p.output = excerpt
	p.notes = append(p.notes, fmt.Sprintf("Lines %s, for shader model %s", strings.Join(names, ", "), excerpt.Model))
	if !isInOnePart {
		p.notes = append(p.notes, "They lie in several modules, of which only the first is shown.")
	}
	if len(excerpt.Lines) == 0 {
		p.notes = append(p.notes,
			"They leave no instruction of their own: they are folded into others, or nothing uses them.")
	}
}
