package server

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"sync"

	"go.lsp.dev/uri"

	"dxil-lsp/lowering"
)

// previews keeps track of the previews that the client may be showing, and of their temporary files.
type previews struct {
	mu     sync.Mutex
	shown  map[uri.URI]previewRequest
	latest map[uri.URI]loweredVersion // by source
	folder string
}

// A loweredVersion saves lowering again for the text, the source map and each selection.
type loweredVersion struct {
	doc     *document
	options lowering.Options
	output  *lowering.Output
}

func (p *previews) lowered(ctx context.Context, doc *document, options lowering.Options) (*lowering.Output, error) {
	p.mu.Lock()
	latest := p.latest[doc.uri]
	p.mu.Unlock()
	if latest.doc == doc && latest.options == options {
		return latest.output, nil
	}
	result, err := doc.analyze(ctx)
	if err != nil {
		return nil, err
	}
	output, err := lowering.Lower(ctx, result, options)
	p.mu.Lock()
	defer p.mu.Unlock()
	if err == nil && doc.current.Err() == nil {
		if p.latest == nil {
			p.latest = map[uri.URI]loweredVersion{}
		}
		p.latest[doc.uri] = loweredVersion{doc, options, output}
	}
	return output, err
}

func (p *previews) track(shown uri.URI, request previewRequest) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shown == nil {
		p.shown = map[uri.URI]previewRequest{}
	}
	p.shown[shown] = request
}

// forget is called for every closed document, be it a preview or the source of one.
func (p *previews) forget(closed uri.URI) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if closed.Scheme() == previewScheme { // a file is kept fresh regardless, since reloading one closes it
		delete(p.shown, closed)
	}
	delete(p.latest, closed)
}

func (p *previews) requestOf(shown uri.URI) (previewRequest, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	request, ok := p.shown[shown]
	return request, ok
}

func (p *previews) of(source uri.URI) map[uri.URI]previewRequest {
	p.mu.Lock()
	defer p.mu.Unlock()
	found := maps.Clone(p.shown)
	maps.DeleteFunc(found, func(_ uri.URI, request previewRequest) bool { return request.Source != source })
	return found
}

// writeFile serves a client without virtual documents. The file is read-only, and is replaced whole so that no half is ever read.
func (p *previews) writeFile(request previewRequest, text string) (_ uri.URI, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.folder == "" {
		if p.folder, err = os.MkdirTemp("", "dxil-lsp-"); err != nil {
			return "", err
		}
	}
	digest := sha256.Sum256([]byte(request.Source)) // sources of one name may lie in different folders
	path := filepath.Join(p.folder, hex.EncodeToString(digest[:4]), filepath.Base(request.fileName()))
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path+".new", []byte(text), 0o400)); err != nil {
		return "", err
	}
	_ = os.Chmod(path, 0o600) // Windows will not replace a read-only file; there may be none yet
	return uri.File(path), os.Rename(path+".new", path)
}

func (p *previews) removeFiles() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.folder != "" {
		_ = os.RemoveAll(p.folder) // at exit, with nobody left to tell
		p.folder, p.shown = "", nil
	}
}
