package source

import (
	"errors"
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

// loadWithPDB lists a container with the debug info of its PDB, and reports whether it could.
// A PDB that cannot be used leaves a note.
func (l *Loader) loadWithPDB(file *File, c *container.Container, containerPath string) bool {
	hashPart := c.Part(container.HashPart)
	if hashPart == nil {
		return false // nothing could show that a PDB is this build's
	}
	hash, err := hashPart.Hash()
	if err != nil {
		return false // listing the container reports it
	}
	folders := slices.Clone(l.PDBFolders)
	if l.Beside && containerPath != "" {
		folders = append(folders, filepath.Dir(containerPath))
	}
	failures := map[string]error{}
	var tried []string
	for candidate := range l.pdbCandidates(folders, debugNameOf(c), hash.Digest) {
		if failures[candidate] != nil {
			continue
		}
		pdb, err := readPDB(candidate, hash.Digest)
		if err == nil {
			err = file.disassemble(c.WithDebugInfo(pdb))
		}
		if err == nil {
			file.PDB = candidate
			return true
		}
		if !errors.Is(err, fs.ErrNotExist) {
			failures[candidate] = err
			tried = append(tried, candidate)
		}
	}
	for _, candidate := range tried {
		file.notef("the PDB %q was not used: %v", candidate, failures[candidate])
	}
	return false
}

// debugNameOf returns the name under which the compiler wrote the PDB, with forward slashes, or "".
func debugNameOf(c *container.Container) string {
	part := c.Part(container.DebugNamePart)
	if part == nil {
		return ""
	}
	name, _ := part.DebugName() // listing the container reports damage
	return strings.ReplaceAll(name, `\`, "/")
}

// pdbCandidates yields the paths at which a shader's PDB may be: by its name, by its hash as a name, and then by the
// hash inside it. A name from a shader never leads out of the folders.
func (l *Loader) pdbCandidates(folders []string, name string, digest container.Digest) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, folder := range folders {
			for _, relative := range []string{name, path.Base(name), digest.String() + ".pdb"} {
				if filepath.IsLocal(relative) && !yield(filepath.Join(folder, relative)) {
					return
				}
			}
		}
		for _, folder := range folders {
			if found, ok := l.pdbsIn(folder)[digest]; ok && !yield(found) {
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

func readPDB(path string, want container.Digest) (c *container.Container, err error) {
	err = withPDB(path, func(pdb *container.PDB, digest container.Digest) error {
		if digest != want {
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
