package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"dxil-lsp/internal/container"
	"dxil-lsp/internal/disasm"
	"dxil-lsp/internal/ir"
)

// A File is an input that has been turned into text.
type File struct {
	Kind Kind
	// Text is the file's own text, or the listing of its shader.
	Text string
	// Notes say what the listing lacks, and why.
	Notes []string
	// Container is nil for text and for bare bitcode.
	Container *container.Container
	// RootSignature is the serialised root signature that the container embeds, or nil.
	RootSignature []byte
	// Sources are the HLSL files that a PDB keeps outside the module, by name. A module's own are in Text.
	Sources map[string]string
	// PDB is the path of the separate file from which Text has its debug info, if any.
	PDB string
}

// A Loader loads files, from any number of goroutines. It remembers which PDBs each folder holds, so it should not
// outlive a build. The zero value looks for no PDB, and so gives what dxc -dumpbin prints.
type Loader struct {
	// PDBFolders are searched for the debug info of a container that has none.
	PDBFolders []string
	// Beside adds the container's own folder to them.
	Beside bool

	pdbIndexes sync.Map // a folder's path to its func() pdbIndex
}

// Open loads the file at a path.
func (l *Loader) Open(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > ir.MaxSize {
		return nil, ErrTooLarge
	}
	return l.Load(file, info.Size(), path)
}

// Load reads a file, which it knows by its content. The path, which may be empty, only says where to look for a PDB.
// A damaged file gives a [*container.Error]. With [ErrNoShader] comes a File that has no text,
// but may have a root signature.
func (l *Loader) Load(r io.Reader, sizeHint int64, path string) (*File, error) {
	data, err := Read(r, sizeHint)
	if err != nil {
		return nil, err
	}
	if len(data) > ir.MaxSize {
		return nil, ErrTooLarge
	}
	kind, err := kindOf(data)
	if err != nil {
		return nil, err
	}
	file := &File{Kind: kind}
	switch kind {
	case Text:
		file.Text = data
	case Bitcode:
		err = file.setListing(disasm.Bitcode([]byte(data)))
	default:
		err = l.loadContainer(file, data, path)
	}
	if err != nil && !errors.Is(err, ErrNoShader) {
		return nil, err
	}
	return file, err
}

func (l *Loader) loadContainer(file *File, data, path string) error {
	c, err := file.unwrap(data)
	if err != nil {
		return err
	}
	if part := c.Part(container.RootSignaturePart); part != nil {
		file.RootSignature = part.Data
	}
	if err := checkHasProgram(c); err != nil {
		return err
	}
	if c.FailsChecksum {
		file.notef("the container's checksum is wrong: it was damaged or edited after it was signed")
	}
	if c.Part(container.DebugProgramPart) == nil {
		l.loadWithPDB(file, c, path)
	}
	if file.PDB != "" {
		return nil
	}
	return file.disassemble(c)
}

// unwrap finds the container in a file of any kind that has one.
func (f *File) unwrap(data string) (*container.Container, error) {
	switch f.Kind {
	case PDB:
		pdb, err := container.OpenPDB(bytes.NewReader([]byte(data)), int64(len(data)))
		if err != nil {
			return nil, err
		}
		return pdb.Container()
	case Header:
		array, hasMore, err := arrayOf(data)
		if err != nil {
			return nil, err
		}
		if hasMore {
			f.notef("the header holds several shaders, and only the first was read")
		}
		return container.Parse(array)
	}
	return container.Parse([]byte(data))
}

func checkHasProgram(c *container.Container) error {
	switch {
	case c.Part(container.ProgramPart) != nil, c.Part(container.DebugProgramPart) != nil:
		return nil
	case c.HasLegacyBytecode():
		return ErrLegacyBytecode
	case c.Part(container.SourceInfoPart) != nil, c.Part(container.PDBInfoPart) != nil:
		return fmt.Errorf("%w, only its sources, as dxc -Zs writes them; open the shader's container", ErrNoShader)
	case c.Part(container.RootSignaturePart) != nil:
		return fmt.Errorf("%w, only a root signature; print it with: dxil-lsp root-signature FILE", ErrNoShader)
	}
	return fmt.Errorf("%w: the container has no DXIL part", ErrNoShader)
}

func (f *File) disassemble(c *container.Container) error {
	sources, err := c.Sources()
	if err != nil {
		return err
	}
	f.Container, f.Sources = c, sources
	return f.setListing(disasm.Container(c))
}

func (f *File) setListing(listing disasm.Listing, err error) error {
	if err != nil {
		return err
	}
	f.Text = listing.Text
	if listing.LacksNames {
		f.notef("reflection was stripped, so resources have no names or layouts and are shown by register; " +
			"the shader's PDB has them")
	}
	return nil
}

func (f *File) notef(format string, args ...any) {
	f.Notes = append(f.Notes, fmt.Sprintf(format, args...))
}
