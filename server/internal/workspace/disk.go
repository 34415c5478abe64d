package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"dxil-lsp/internal/source"
)

// pollInterval is how often files are looked at. They are few, and not every editor can watch them for us.
const pollInterval = time.Second

// A fileStamp changes when its file does. It is zero if there is no such file.
type fileStamp struct {
	size, modified int64
}

func stampOf(uri URI) fileStamp {
	path, _ := uri.Path()
	info, err := os.Stat(path)
	if err != nil {
		return fileStamp{}
	}
	return fileStamp{info.Size(), info.ModTime().UnixNano()}
}

func (w *Workspace) watchFiles() error {
	ticks := time.Tick(pollInterval)
	for {
		select {
		case <-ticks:
			w.CheckFiles()
		case <-w.ctx.Done():
			return nil
		}
	}
}

// CheckFiles reads again the files in use that have changed on disk.
func (w *Workspace) CheckFiles() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.roots.dropChanged()
	for _, key := range w.binaries.dropChanged() {
		for _, t := range w.tabs {
			if !t.recipe.IsPreview() && t.recipe.Source.key() == key {
				w.scheduleExtraction(t)
			}
		}
	}
	for _, doc := range w.snapshot.documents {
		switch {
		case doc.closed && doc.stamp != stampOf(doc.URI):
			w.loadFromDisk(doc.draft())
		case doc.root != w.rootOf(doc) || doc.binary != w.binaryOf(doc.Recipe):
			w.install(doc.draft())
		}
	}
}

// A cached is what a file held at one time. It is read on first use, and so never under the workspace's lock.
type cached[T any] struct {
	file  URI
	stamp fileStamp
	get   func() T
}

// A fileCache holds files by whatever tells their readings apart.
type fileCache[K comparable, T any] map[K]*cached[T]

func (c *fileCache[K, T]) entry(key K, file URI, read func() T) *cached[T] {
	if *c == nil {
		*c = fileCache[K, T]{}
	}
	if (*c)[key] == nil {
		(*c)[key] = &cached[T]{file, stampOf(file), sync.OnceValue(read)}
	}
	return (*c)[key]
}

func (c fileCache[K, T]) dropChanged() (dropped []K) {
	for key, entry := range c {
		if entry.stamp != stampOf(entry.file) {
			delete(c, key)
			dropped = append(dropped, key)
		}
	}
	return dropped
}

// loadFromDisk installs a draft with the text of its file. It needs w.mu.
func (w *Workspace) loadFromDisk(doc *Document) {
	doc.closed = true
	doc.stamp = stampOf(doc.URI)
	text, err := readFile(doc.URI)
	if err != nil {
		doc.Refusal = err
	} else {
		doc.apply(Change{Text: text})
	}
	w.install(doc)
}

func readFile(uri URI) (string, error) {
	file, size, err := openFile(uri)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return source.Read(file, size)
}

func openFile(uri URI) (*os.File, int64, error) {
	path, isFile := uri.Path()
	if !isFile {
		return nil, 0, fmt.Errorf("%s is not open, and is not a file on disk", uri.Base())
	}
	file, size, err := source.OpenRegular(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no file %s; it may have been moved or deleted", path)
	}
	return file, size, err
}
