package cli

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"dxil-lsp/internal/container"
	"dxil-lsp/internal/source"
)

// An input is a file to read, or a folder that gave none.
type input struct {
	path   string
	size   int64
	err    error  // why it will not be read
	folder string // the operand under which it was found, or "" if it was named
	isPDB  bool   // only known if it was found in a folder
}

var errEmptyFolder = errors.New("the folder holds no shader: no .ll file, listing, container, PDB or -Fh header")

// inputsOf returns the files that some operands stand for, each once.
func inputsOf(operands []string) (inputs []input) {
	seen := map[string]bool{}
	for _, operand := range operands {
		for _, in := range inputsUnder(operand) {
			if path := filepath.Clean(in.path); !seen[path] {
				seen[path] = true
				inputs = append(inputs, in)
			}
		}
	}
	return inputs
}

// inputsUnder returns the shaders of a folder in the order of their names, or the path itself if it is not a folder.
func inputsUnder(root string) (inputs []input) {
	if !isFolder(root) {
		return []input{{path: root, size: sizeOf(root)}}
	}
	head := make([]byte, source.HeadSize)
	visit := func(path string, entry fs.DirEntry, err error) error {
		in, isShader := input{path: path, err: err}, true
		if err == nil {
			in, isShader = examine(path, entry, head)
		}
		if isShader {
			in.folder = root
			inputs = append(inputs, in)
		}
		return nil
	}
	// The separator makes WalkDir follow a root that is a symbolic link. Visiting never fails.
	_ = filepath.WalkDir(root+string(filepath.Separator), visit)
	if len(inputs) == 0 {
		return []input{{path: root, err: errEmptyFolder}}
	}
	return inputs
}

// examine reports whether a file is a shader. One that cannot be opened may be, so it is not passed over in silence.
func examine(path string, entry fs.DirEntry, head []byte) (in input, isShader bool) {
	in = input{path: path}
	info, err := os.Stat(path)
	if err != nil {
		in.err = err
		isBrokenLink := entry.Type() == fs.ModeSymlink
		return in, !isBrokenLink || source.IsShader(path, nil)
	}
	if !info.Mode().IsRegular() {
		return in, false
	}
	in.size = info.Size()
	head, in.err = readHead(path, head)
	in.isPDB = bytes.HasPrefix(head, []byte(container.PDBMagic))
	return in, in.err != nil || source.IsShader(path, head)
}

func readHead(path string, head []byte) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	n, err := file.ReadAt(head, 0)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head[:n], err
}
