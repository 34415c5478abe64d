package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"

	"dxil-lsp/internal/dxil"
)

// Settings are the section "dxil" of the editor's configuration.
type Settings struct {
	Model         dxil.Model // of previews; zero for the module's own
	ResourcesOnly bool       // previews lower only resource operations
	Hints         HintSettings
	CodeLens      bool

	// RootSignatures are by the file or folder that they are for. Like all paths here, those are absolute.
	RootSignatures map[string]rootChoice
	PDBFolders     []string
	// SourceFolders map a folder as a shader's debug info spells it to one on this machine.
	SourceFolders map[string]string

	folder string // from which relative paths count
}

// HintSettings turn on each kind of inlay hint.
type HintSettings struct{ Resources, Operands, Constants, Members bool }

// defaultSettings are those of an editor that sends none.
func defaultSettings(folder URI) Settings {
	path, _ := folder.Path()
	return Settings{
		folder:   path,
		Hints:    HintSettings{Resources: true, Operands: true, Constants: true, Members: true},
		CodeLens: true,
	}
}

func (s Settings) equal(other Settings) bool { return reflect.DeepEqual(s, other) }

// A setting reads one value into the field that it stands for. Its error says what the value should be.
type setting struct {
	name string
	read func(value any) error
}

func (s *Settings) table() []setting {
	return []setting{
		{"shaderModel", s.readModel},
		{"preview.stage", s.readStage},
		{"inlayHints.resources", readBool(&s.Hints.Resources)},
		{"inlayHints.operands", readBool(&s.Hints.Operands)},
		{"inlayHints.constants", readBool(&s.Hints.Constants)},
		{"inlayHints.members", readBool(&s.Hints.Members)},
		{"codeLens", readBool(&s.CodeLens)},
		{"rootSignatures", s.readRootSignatures},
		{"pdbFolders", s.readPDBFolders},
		{"sourceFolders", s.readSourceFolders},
	}
}

// With returns s with the values of a decoded JSON section. A wrong value is left out, and has its line in the error.
func (s Settings) With(section map[string]any) (Settings, error) {
	var faults []error
	for _, setting := range s.table() {
		value := lookUp(section, setting.name)
		if value == nil {
			continue
		}
		if err := setting.read(value); err != nil {
			fault := fmt.Errorf("dxil.%s is %.80s, and is ignored: %w", setting.name, encode(value), err)
			faults = append(faults, fault)
		}
	}
	return s, errors.Join(faults...)
}

// lookUp finds a dotted name in nested objects.
func lookUp(section map[string]any, name string) any {
	var value any = section
	for key := range strings.SplitSeq(name, ".") {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

func readBool(field *bool) func(any) error {
	return func(value any) error {
		flag, isBool := value.(bool)
		if !isBool {
			return errors.New("write true or false, without quotes")
		}
		*field = flag
		return nil
	}
}

func (s *Settings) readModel(value any) error {
	if value == "auto" || value == "" {
		s.Model = 0
		return nil
	}
	text, _ := value.(string)
	model, err := dxil.ParseModel(text)
	if err != nil {
		return fmt.Errorf(`write "auto", or a model in quotes from "%s" to "%s"`, dxil.SM60, dxil.NewestModel)
	}
	s.Model = model
	return nil
}

func (s *Settings) readStage(value any) error {
	if value != "dxil" && value != "resources" && value != "" {
		return errors.New(`write "dxil" or "resources"`)
	}
	s.ResourcesOnly = value == "resources"
	return nil
}

// encode cannot fail, since the value came from JSON.
func encode(value any) []byte {
	encoded, _ := json.Marshal(value)
	return encoded
}

// decode converts a value to a map or a list. Lua sends an empty table as either.
func decode(value, into any) bool {
	encoded := encode(value)
	isEmpty := string(encoded) == "[]" || string(encoded) == "{}"
	return isEmpty || json.Unmarshal(encoded, into) == nil
}

func (s *Settings) absolute(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(s.folder, path)
	}
	normal, _ := FileURI(filepath.Clean(path)).Path() // with the drive letter in the case that documents have
	return normal
}

func (s *Settings) readRootSignatures(value any) error {
	var written map[string]string
	if !decode(value, &written) {
		return errors.New(`map each file or folder to its root signature, as in {"shaders": "shaders/root.hlsl"}`)
	}
	s.RootSignatures = map[string]rootChoice{}
	for shaders, root := range written {
		s.RootSignatures[s.absolute(shaders)] = s.readRootChoice(root)
	}
	return nil
}

// readRootChoice reads "root.hlsl", "common.hlsl#MACRO", or "" for none.
func (s *Settings) readRootChoice(text string) rootChoice {
	if text == "" {
		return rootChoice{}
	}
	if parts := fileAndMacro.FindStringSubmatch(text); parts != nil {
		return rootChoice{path: s.absolute(parts[1]), macro: parts[2]}
	}
	return rootChoice{path: s.absolute(text)}
}

var fileAndMacro = regexp.MustCompile(`^(.+)#(\w+)$`)

func (s *Settings) readPDBFolders(value any) error {
	var written []string
	if !decode(value, &written) {
		return errors.New(`write a list of folders, as in ["build/pdb"]`)
	}
	s.PDBFolders = nil
	for _, folder := range written {
		s.PDBFolders = append(s.PDBFolders, s.absolute(folder))
	}
	return nil
}

func (s *Settings) readSourceFolders(value any) error {
	var written map[string]string
	if !decode(value, &written) {
		return errors.New(`map each folder of the build to one here, as in {"D:/build/shaders": "shaders"}`)
	}
	s.SourceFolders = map[string]string{}
	for built, local := range written {
		s.SourceFolders[built] = s.absolute(local)
	}
	return nil
}
