package source

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"dxil-lsp/internal/container"
	"dxil-lsp/internal/ir"
)

var errOtherBuild = errors.New("it belongs to another build of the shader")

// loadWithPDB lists a container with the debug info of its PDB, and sets file.PDB, if it finds one that it can use.
// Each that it cannot use leaves a note.
func (l *Loader) loadWithPDB(file *File, c *container.Container, containerPath string) {
	folders := slices.Clone(l.PDBFolders)
	if l.Beside && containerPath != "" {
		folders = append(folders, filepath.Dir(containerPath))
	}
	want := identityOf(c)
	tried := map[string]bool{}
	var failures []string
	for candidate := range l.pdbCandidates(folders, want) {
		if tried[candidate] {
			continue
		}
		tried[candidate] = true
		pdb, err := readPDB(candidate, want)
		if err == nil {
			err = file.disassemble(c.WithDebugInfo(pdb))
		}
		if err == nil {
			file.PDB = candidate
			return
		}
		if !errors.Is(err, fs.ErrNotExist) {
			failures = append(failures, fmt.Sprintf("the PDB %q was not used: %v", candidate, err))
		}
	}
	file.Notes = append(file.Notes, failures...)
}

// An identity is what a container and its PDB have in common. Containers for validators before 1.5 have no hash.
type identity struct {
	name    string // under which the compiler wrote the PDB, with forward slashes
	digest  container.Digest
	hasHash bool
}

// identityOf ignores damage, which listing the container reports.
func identityOf(c *container.Container) (id identity) {
	if part := c.Part(container.DebugNamePart); part != nil {
		name, _ := part.DebugName()
		id.name = strings.ReplaceAll(name, `\`, "/")
	}
	if part := c.Part(container.HashPart); part != nil {
		hash, _ := part.Hash()
		id.digest, id.hasHash = hash.Digest, true
	}
	return id
}

// pdbCandidates yields the paths at which a shader's PDB may be: by its name, by its hash as a name, and then by the
// hash inside it. A name from a shader never leads out of the folders.
func (l *Loader) pdbCandidates(folders []string, id identity) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, folder := range folders {
			for _, relative := range []string{id.name, path.Base(id.name), id.digest.String() + ".pdb"} {
				if filepath.IsLocal(relative) && !yield(filepath.Join(folder, relative)) {
					return
				}
			}
		}
		if !id.hasHash {
			return
		}
		for _, folder := range folders {
			if found, ok := l.pdbsIn(folder)[id.digest]; ok && !yield(found) {
				return
			}
		}
	}
}

// A pdbIndex has the paths of a folder's PDBs, by the hashes of their shaders.
type pdbIndex map[container.Digest]string

func (l *Loader) pdbsIn(folder string) pdbIndex {
	index, _ := l.pdbIndexes.LoadOrStore(folder, sync.OnceValue(func() pdbIndex { return indexPDBs(folder) }))
	return index.(func() pdbIndex)()
}

func indexPDBs(folder string) pdbIndex {
	index := pdbIndex{}
	entries, _ := os.ReadDir(folder) // what cannot be listed holds no PDB for us
	for _, entry := range entries {
		if !strings.EqualFold(filepath.Ext(entry.Name()), ".pdb") {
			continue
		}
		candidate := filepath.Join(folder, entry.Name())
		_ = withPDB(candidate, func(_ *container.PDB, digest container.Digest) error { // others' PDBs are passed over
			index[digest] = candidate
			return nil
		})
	}
	return index
}

func readPDB(path string, want identity) (c *container.Container, err error) {
	err = withPDB(path, func(pdb *container.PDB, digest container.Digest) error {
		if want.hasHash && digest != want.digest {
			return errOtherBuild
		}
		c, err = pdb.Container()
		return err
	})
	return c, err
}

// withPDB calls use while the PDB at a path is open.
func withPDB(path string, use func(*container.PDB, container.Digest) error) error {
	file, size, err := OpenRegular(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if size > ir.MaxSize {
		return ErrTooLarge
	}
	pdb, err := container.OpenPDB(file, size)
	if err != nil {
		return err
	}
	digest, err := pdb.Digest()
	if err != nil {
		return err
	}
	return use(pdb, digest)
}

// OpenRegular opens, for reading, a path that came from a shader, and returns the file's size.
// Anything but a regular file counts as absent, since opening a pipe or a device could block or have an effect.
func OpenRegular(path string) (*os.File, int64, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, 0, fs.ErrNotExist
	}
	file, err := os.Open(path)
	return file, info.Size(), err
}
