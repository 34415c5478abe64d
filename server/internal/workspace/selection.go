package workspace

import (
	"errors"
	"math"
)

// A selection is some runs of whole lines, which it follows through edits.
type selection []run

// A run is the bytes from the start of one line to the end of the same or a later one.
type run struct{ start, end int }

// Select chooses the lines of a version that its preview of a selection shows.
func (w *Workspace) Select(doc *Document, ranges []Range) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if doc.current.Err() != nil {
		return errors.New("the document has changed; select the lines again")
	}
	next := doc.draft()
	next.selection = nil
	for _, r := range ranges {
		start := doc.offset(Position{Line: r.Start.Line})
		end := doc.offset(Position{Line: r.LastLine(), Character: math.MaxInt})
		next.selection = append(next.selection, run{start, max(start, end)})
	}
	w.put(next)
	for _, t := range w.previewsOf(doc.URI) {
		if t.recipe.Kind == Selection {
			w.scheduleRefresh(t, next)
		}
	}
	return nil
}

// after returns what an edit leaves of the selection.
func (s selection) after(e edit) selection {
	var moved selection
	for _, r := range s {
		if next, survives := r.after(e); survives {
			moved = append(moved, next)
		}
	}
	return moved
}

func (r run) after(e edit) (next run, survives bool) {
	inserted := e.start + len(e.text) // where the new text ends
	growth := inserted - e.end
	switch {
	case e.end <= r.start:
		return run{r.start + growth, r.end + growth}, true
	case e.start >= r.end:
		return r, true
	case r.start <= e.start && e.end <= r.end:
		return run{r.start, r.end + growth}, true
	case e.end < r.end: // its first lines are replaced
		return run{inserted, r.end + growth}, true
	case r.start < e.start: // its last lines are replaced
		return run{r.start, e.start - 1}, true
	}
	return run{}, false
}
