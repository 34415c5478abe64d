package workspace

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
)

// A TempFolder holds the derived documents of an editor that has no virtual ones.
type TempFolder struct {
	mu      sync.Mutex
	root    string // "" until the first file
	removed bool
}

var errRemoved = errors.New("the server is shutting down")

// fileName is the recipe's place in the folder. It shows the source's own folder, and no two recipes share it.
func (r Recipe) fileName() string {
	digest := sha256.Sum256([]byte(r.virtualURI()))
	folder, name := path.Split(r.path())
	return filepath.Join(fmt.Sprintf("%s-%x", portable(path.Base(folder)), digest[:4]), portable(name))
}

// portable replaces what some systems do not allow in a file's name.
func portable(name string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`<>:"/\|?*`, r) {
			return '_'
		}
		return r
	}, name)
}

// write makes a file, and returns its path.
func (f *TempFolder) write(ctx context.Context, name, text string) (string, error) {
	file, err := f.prepare(name)
	if err != nil {
		return "", err
	}
	return file, f.replace(ctx, file, text)
}

func (f *TempFolder) prepare(name string) (string, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.removed {
		return "", errRemoved
	}
	if f.root == "" {
		root, err := os.MkdirTemp("", "dxil-lsp-")
		if err != nil {
			return "", err
		}
		f.root = root
	}
	file := filepath.Join(f.root, name)
	return file, os.MkdirAll(filepath.Dir(file), 0o700)
}

// replace gives a file new text, unless ctx has ended. The file is read-only, and no half of it is ever seen.
func (f *TempFolder) replace(ctx context.Context, file, text string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.removed || ctx.Err() != nil {
		return ctx.Err()
	}
	next, err := os.CreateTemp(filepath.Dir(file), "*.new")
	if err != nil {
		return err
	}
	_, err = next.WriteString(text)
	if err = errors.Join(err, next.Chmod(0o400), next.Close()); err != nil {
		return err
	}
	_ = os.Chmod(file, 0o600) // Windows will not replace a read-only file; there may be none yet
	return os.Rename(next.Name(), file)
}

// Remove deletes the folder, after which nothing is written to it.
func (f *TempFolder) Remove() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.removed = true
	_ = os.RemoveAll(f.root) // at exit, with nobody left to tell
}
