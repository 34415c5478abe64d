// Package workspace holds the state of an editing session: the versions of its documents, the read-only documents
// derived from them, and the background work that keeps both current. It knows nothing of LSP.
package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
)

// ErrUnknown is wrapped by the error for a URI that names no document of the kind asked for.
var ErrUnknown = errors.New("unknown document")

// A Client is told what changes in a workspace. Apart from Go, its methods are called in the background.
type Client interface {
	// Go runs a task that nobody waits for.
	Go(task string, work func() error)
	// Diagnose reports the problems of a version. The context ends when a newer one replaces it.
	Diagnose(ctx context.Context, doc *Document) error
	// Refresh says that the text of a virtual document has changed.
	Refresh(ctx context.Context, uri URI) error
}

// Options say what the editor is like.
type Options struct {
	Encoding Encoding
	// Folder is what relative paths in the settings count from.
	Folder URI
	// VirtualDocuments is set if the editor asks for the text of derived documents. Otherwise they are in TempFolder.
	VirtualDocuments bool
	TempFolder       *TempFolder
}

// A Workspace is safe for concurrent use.
type Workspace struct {
	ctx     context.Context // ends with the session
	client  Client
	options Options

	mu       sync.Mutex
	snapshot Snapshot
	settings Settings
	tabs     map[uriKey]*tab
	roots    fileCache[rootChoice, Root]
	binaries fileCache[uriKey, *binary]
}

// New returns an empty workspace, whose background work ends with ctx.
func New(ctx context.Context, client Client, options Options) *Workspace {
	w := &Workspace{ctx: ctx, client: client, options: options, tabs: map[uriKey]*tab{}}
	w.settings = defaultSettings(options.Folder)
	client.Go("watching files", w.watchFiles)
	return w
}

// A Snapshot is the documents at one moment. It is immutable.
type Snapshot struct{ documents map[uriKey]*Document }

// Snapshot returns the current version of every document.
func (w *Workspace) Snapshot() Snapshot {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.snapshot
}

// Document returns a document that is open in the editor.
func (s Snapshot) Document(uri URI) (*Document, error) {
	doc := s.documents[uri.key()]
	if doc == nil || doc.closed {
		return nil, fmt.Errorf("%w: %q is not open", ErrUnknown, uri)
	}
	return doc, nil
}

// Source is like [Snapshot.Document], but also gives a closed file that is read from disk for its preview.
func (s Snapshot) Source(uri URI) (*Document, error) {
	if doc := s.documents[uri.key()]; doc != nil && doc.closed && doc.Refusal == nil {
		return doc, nil
	}
	return s.Document(uri)
}

// Shaders returns the open documents that are not previews, in the order of their URIs.
func (s Snapshot) Shaders() []*Document {
	shaders := slices.DeleteFunc(slices.Collect(maps.Values(s.documents)), func(d *Document) bool {
		return d.closed || d.Recipe.IsPreview()
	})
	slices.SortFunc(shaders, func(a, b *Document) int { return cmp.Compare(a.URI, b.URI) })
	return shaders
}

// Open takes a document's text from the editor.
func (w *Workspace) Open(uri URI, version int32, text string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	doc := w.draftOf(uri)
	doc.URI = uri
	doc.Version = version
	doc.closed = false
	doc.Recipe, _ = w.adopt(uri)
	doc.apply(Change{Text: text})
	w.install(doc)
	w.setHidden(uri, false)
	w.client.Go("indexing uses", func() error {
		for _, part := range doc.Parts {
			part.Module.IndexUses()
		}
		return nil
	})
}

// Change makes a new version of an open document.
func (w *Workspace) Change(uri URI, version int32, changes []Change) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	old, err := w.snapshot.Document(uri)
	if err != nil {
		return err
	}
	doc := old.draft()
	doc.Version = version
	for _, change := range changes {
		doc.apply(change)
	}
	w.install(doc)
	return nil
}

// Close forgets a document, and returns its last version. Its previews go on from the file on disk.
func (w *Workspace) Close(uri URI) (*Document, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	doc, err := w.snapshot.Document(uri)
	if err != nil {
		return nil, err
	}
	if w.isPreviewSeen(uri) {
		w.loadFromDisk(doc.draft())
	} else {
		w.remove(doc)
	}
	w.closeTab(uri)
	return doc, nil
}

// Settings returns the settings in force.
func (w *Workspace) Settings() Settings {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.settings
}

// Configure gives every document new settings, and reports whether they differ from the old ones.
func (w *Workspace) Configure(settings Settings) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if settings.equal(w.settings) {
		return false
	}
	if !slices.Equal(settings.PDBFolders, w.settings.PDBFolders) {
		w.binaries = nil
		w.extractAgain()
	}
	w.settings = settings
	for _, doc := range w.snapshot.documents {
		w.install(doc.draft())
	}
	return true
}

// The methods below need w.mu.

// draftOf starts the next version of a document, or its first.
func (w *Workspace) draftOf(uri URI) *Document {
	if old := w.snapshot.documents[uri.key()]; old != nil {
		return old.draft()
	}
	return newDocument(uri, &w.options)
}

// install makes a draft the current version, which cancels the work on the one before and starts its own.
func (w *Workspace) install(doc *Document) {
	if doc.supersede != nil {
		doc.supersede()
	}
	doc.current, doc.supersede = context.WithCancel(w.ctx)
	doc.Settings = w.settings
	doc.root = w.rootOf(doc)
	doc.binary = w.binaryOf(doc.Recipe)
	doc.lowerer.keepOnly(doc.Parts)
	w.put(doc)
	if !doc.closed {
		w.client.Go("diagnostics", func() error { return w.client.Diagnose(doc.current, doc) })
	}
	for _, t := range w.previewsOf(doc.URI) {
		w.scheduleRefresh(t, doc)
	}
}

func (w *Workspace) put(doc *Document) {
	documents := make(map[uriKey]*Document, len(w.snapshot.documents)+1)
	maps.Copy(documents, w.snapshot.documents)
	documents[doc.URI.key()] = doc
	w.snapshot = Snapshot{documents}
}

// remove forgets a document whose previews, if it has any, are hidden.
func (w *Workspace) remove(doc *Document) {
	doc.supersede()
	for _, t := range w.previewsOf(doc.URI) {
		w.markStale(t)
	}
	documents := maps.Clone(w.snapshot.documents)
	delete(documents, doc.URI.key())
	w.snapshot = Snapshot{documents}
}
