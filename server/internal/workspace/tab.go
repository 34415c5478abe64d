package workspace

import (
	"context"
	"fmt"
	"maps"
	"slices"
)

// A tab is a derived document that the editor may be showing, and that is therefore kept current.
type tab struct {
	uri    URI
	file   string // its temporary file, or "" if it is a virtual document
	recipe Recipe
	hidden bool // nobody sees it, so it is not made again
	stale  bool // its source changed while it was hidden
}

// Show makes a derived document, and keeps it current from now on.
func (w *Workspace) Show(ctx context.Context, recipe Recipe) (URI, string, error) {
	page, err := w.render(ctx, recipe)
	if err != nil {
		return "", "", err
	}
	if page.failure != nil {
		return "", "", page.failure
	}
	text := page.Text()
	t := &tab{uri: recipe.virtualURI(), recipe: recipe}
	if !w.options.VirtualDocuments {
		t.file, err = w.options.TempFolder.write(w.ctx, recipe.fileName(), text)
		if err != nil {
			return "", "", err
		}
		t.uri = FileURI(t.file)
	}
	w.track(t, page.source)
	return t.uri, text, nil
}

// track replaces any tab of the same URI. Its text was made from a version that may be old by now.
func (w *Workspace) track(t *tab, madeFrom *Document) {
	w.mu.Lock()
	defer w.mu.Unlock()
	old := w.tabs[t.uri.key()]
	w.tabs[t.uri.key()] = t
	editorHasOldText := old != nil && (old.stale || old.recipe != t.recipe)
	if madeFrom != nil && (editorHasOldText || madeFrom.current.Err() != nil) {
		w.scheduleRefresh(t, w.sourceOf(t.recipe))
	}
}

// Page returns what a derived document holds now, and keeps it current from now on.
func (w *Workspace) Page(ctx context.Context, uri URI) (*Page, error) {
	w.mu.Lock()
	recipe, isDerived := w.adopt(uri)
	w.mu.Unlock()
	if !isDerived {
		return nil, fmt.Errorf("%w: %q is not one that the server makes", ErrUnknown, uri)
	}
	return w.render(ctx, recipe)
}

// SetVisible says which previews the user can see. The others are not lowered again until they are back.
func (w *Workspace) SetVisible(visible []URI) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, t := range w.tabs {
		w.setHidden(t.uri, !slices.ContainsFunc(visible, t.uri.Is))
	}
}

// A Move gives the URI that a virtual document would have under the new name of its source.
type Move struct {
	From URI `json:"from"`
	To   URI `json:"to"`
}

// Rename makes derived documents follow a file or folder to its new name.
func (w *Workspace) Rename(from, to URI) []Move {
	w.mu.Lock()
	defer w.mu.Unlock()
	var moves []Move
	for _, t := range w.tabs {
		source, isAffected := t.recipe.Source.moved(from, to)
		if !isAffected {
			continue
		}
		w.follow(t, source)
		if t.file == "" {
			moves = append(moves, Move{t.uri, t.recipe.virtualURI()})
		}
	}
	w.releaseUnseen()
	return moves
}

// The methods below need w.mu.

// follow gives a tab another source, which takes over the selection of the old one.
func (w *Workspace) follow(t *tab, source URI) {
	old := w.snapshot.documents[t.recipe.Source.key()]
	t.recipe.Source = source
	if !t.recipe.IsPreview() {
		w.scheduleExtraction(t)
		return
	}
	doc := w.sourceOf(t.recipe).draft()
	if old != nil && old.selection != nil {
		doc.selection = old.selection.after(difference(old.text(), doc.text()))
	}
	w.put(doc)
	w.scheduleRefresh(t, doc)
}

// adopt returns the recipe of a derived document. One that an earlier server made gets a tab.
func (w *Workspace) adopt(uri URI) (Recipe, bool) {
	if t := w.tabs[uri.key()]; t != nil {
		return t.recipe, true
	}
	recipe, isDerived := decodeRecipe(uri)
	if isDerived {
		w.tabs[uri.key()] = &tab{uri: uri, recipe: recipe}
	}
	return recipe, isDerived
}

func (w *Workspace) previewsOf(source URI) []*tab {
	var found []*tab
	for _, t := range w.tabs {
		if t.recipe.IsPreview() && t.recipe.Source.Is(source) {
			found = append(found, t)
		}
	}
	return found
}

func (w *Workspace) isPreviewSeen(source URI) bool {
	return slices.ContainsFunc(w.previewsOf(source), func(t *tab) bool { return !t.hidden })
}

// sourceOf returns the newest version of a recipe's source: the editor's if it is open, or else the disk's.
func (w *Workspace) sourceOf(recipe Recipe) *Document {
	key := recipe.Source.key()
	if w.snapshot.documents[key] == nil {
		w.loadFromDisk(newDocument(recipe.Source, &w.options))
	}
	return w.snapshot.documents[key]
}

func (w *Workspace) setHidden(uri URI, hidden bool) {
	t := w.tabs[uri.key()]
	if t == nil || !t.recipe.IsPreview() || t.hidden == hidden {
		return
	}
	t.hidden = hidden
	if hidden {
		w.releaseUnseen()
	} else if t.stale {
		t.stale = false
		w.scheduleRefresh(t, w.sourceOf(t.recipe))
	}
}

// closeTab only hides a file, since editors close a file to reload it.
func (w *Workspace) closeTab(uri URI) {
	t := w.tabs[uri.key()]
	switch {
	case t == nil:
	case t.file != "":
		w.setHidden(uri, true)
	default:
		delete(w.tabs, uri.key())
		w.releaseUnseen()
	}
}

// releaseUnseen frees what was kept only for tabs that are now hidden or gone.
func (w *Workspace) releaseUnseen() {
	for _, doc := range w.snapshot.documents {
		if w.isPreviewSeen(doc.URI) {
			continue
		}
		doc.lowerer.keepOnly(nil)
		if doc.closed {
			w.remove(doc)
		}
	}
	inUse := map[uriKey]bool{}
	for _, t := range w.tabs {
		inUse[t.recipe.Source.key()] = true
	}
	maps.DeleteFunc(w.binaries, func(key uriKey, _ *cached[*binary]) bool { return !inUse[key] })
}

const outOfDate = "; This preview is out of date. Reload it, or lower its source again.\n"

func (w *Workspace) markStale(t *tab) {
	if !t.stale && t.file != "" {
		_ = w.options.TempFolder.replace(w.ctx, t.file, outOfDate) // it is written again when it is opened
	}
	t.stale = true
}

// scheduleRefresh brings a tab up to a version of its source, once typing has paused, unless a newer one comes first.
func (w *Workspace) scheduleRefresh(t *tab, source *Document) {
	uri, recipe, file := t.uri, t.recipe, t.file
	if t.hidden {
		w.markStale(t)
		return
	}
	w.client.Go("refreshing a preview", func() error {
		ctx := source.current
		if err := source.lowerer.awaitPause(ctx); err != nil {
			return err
		}
		if file == "" {
			return w.client.Refresh(w.ctx, uri)
		}
		page, err := source.preview(ctx, recipe)
		if err != nil {
			return err
		}
		return w.options.TempFolder.replace(ctx, file, page.Text())
	})
}
