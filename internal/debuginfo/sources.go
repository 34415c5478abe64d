package debuginfo

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"sync"

	"dxil-lsp/internal/source"
)

// maxSourceSize is the largest HLSL file that is read from disk.
const maxSourceSize = 16 << 20

// Options say where a shader's sources may be.
type Options struct {
	// ShaderPath is the file that the module came from, or "". Relative names are tried beside it first.
	ShaderPath string
	// Roots are further folders for relative names: the working directory, or a workspace's folders.
	Roots []string
	// FolderMap has, for a folder as the compiler saw it, such as `C:\build\shaders`, the folder on this machine.
	// The key "." stands for all relative names.
	FolderMap map[string]string
	// Embedded are the sources that a PDB keeps outside the module, by name.
	Embedded map[string]string
}

// A Source is the text of an HLSL file.
type Source struct {
	// Path is the file on disk, or "" if Text is the copy in the shader.
	Path string
	Text string
	// IsChanged says that the file on disk differs from the copy in the shader, so that its lines may have moved.
	IsChanged bool

	lines func() []string
}

// Line returns the line of a number from 1, without its line break, or false if the file is shorter.
func (s *Source) Line(number int) (string, bool) {
	lines := s.lines()
	if number < 1 || number > len(lines) {
		return "", false
	}
	return lines[number-1], true
}

func newSource(path, text string) *Source {
	return &Source{Path: path, Text: text, lines: sync.OnceValue(func() []string { return splitLines(text) })}
}

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func splitLines(text string) []string {
	return strings.Split(strings.TrimSuffix(lineBreaks.Replace(text), "\n"), "\n")
}

// Sources finds the HLSL files of one module. It reads each once, so a new one is needed to see a file's changes.
// It is safe for concurrent use.
type Sources struct {
	index   *Index
	options Options
	found   sync.Map // a File to its func() *Source
}

// Sources does no work yet.
func (x *Index) Sources(options Options) *Sources { return &Sources{index: x, options: options} }

// Open returns the file on disk if it is there, else the copy in the shader, else nil.
func (s *Sources) Open(f File) *Source {
	open, _ := s.found.LoadOrStore(f, sync.OnceValue(func() *Source { return s.find(f) }))
	return open.(func() *Source)()
}

// Embedded returns the copy of a file that the shader or its PDB carries, or nil.
func (s *Sources) Embedded(f File) *Source {
	name := normalize(f.Name)
	if literal, ok := s.index.embedded()[name]; ok {
		return embeddedSource(literal.StringText())
	}
	for embeddedName, text := range s.options.Embedded {
		if normalize(embeddedName) == name {
			return embeddedSource(text)
		}
	}
	return nil
}

func embeddedSource(text string) *Source { return newSource("", strings.TrimPrefix(text, "\uFEFF")) }

// find prefers a file that is known to be the one compiled.
// A guessed path counts only then, since many files share a name.
func (s *Sources) find(f File) *Source {
	embedded := s.Embedded(f)
	var changed *Source
	for _, path := range s.options.statedPaths(f) {
		onDisk := readSource(path)
		if onDisk == nil {
			continue
		}
		if embedded == nil || onDisk.equals(embedded) {
			return onDisk
		}
		if changed == nil {
			changed = onDisk
			changed.IsChanged = true
		}
	}
	if embedded == nil {
		return nil
	}
	for _, path := range s.options.guessedPaths(f) {
		if onDisk := readSource(path); onDisk != nil && onDisk.equals(embedded) {
			return onDisk
		}
	}
	return cmp.Or(changed, embedded)
}

// equals ignores line endings, which version control changes.
func (s *Source) equals(other *Source) bool { return slices.Equal(s.lines(), other.lines()) }

// readSource returns nil for what cannot be read, is too large, or is no regular file.
func readSource(path string) *Source {
	file, size, err := source.OpenRegular(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	if size > maxSourceSize {
		return nil
	}
	// The files of /proc say that they are empty, and some never end.
	text, err := source.Read(io.LimitReader(file, size), size)
	if err != nil {
		return nil
	}
	return newSource(path, text)
}
