package debuginfo

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dxil-lsp/internal/ir"
)

func writeFiles(t *testing.T, files map[string]string) (root string) {
	t.Helper()
	root = t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestOpen(t *testing.T) {
	root := writeFiles(t, map[string]string{
		"out/beside.hlsl": "beside", "src/rooted.hlsl": "rooted", "src/deep/mapped.hlsl": "mapped",
		"out/edited.hlsl": "new", "src/moved.hlsl": "a\r\nb\r\n", "src/namesake.hlsl": "other",
		"out/twice.hlsl": "other", "twice.hlsl": "compiled", "out/wide.hlsl": "\xFF\xFEw\x00",
	})
	sources := NewIndex(ir.Parse("")).Sources(Options{
		ShaderPath: filepath.Join(root, "out", "a.cso"),
		Roots:      []string{root},
		FolderMap:  map[string]string{`C:\Build`: root, `c:\build\shaders\`: filepath.Join(root, "src", "deep")},
		Embedded: map[string]string{
			"edited.hlsl": "old", `D:\ci\src\moved.hlsl`: "a\nb\n", `D:\ci\src\namesake.hlsl`: "compiled",
			"./twice.hlsl": "compiled",
		},
	})
	tests := []struct {
		file       File
		path, line string
		isChanged  bool
	}{
		{file: File{Name: `.\beside.hlsl`}, path: "out/beside.hlsl", line: "beside"},
		{file: File{Name: "src/rooted.hlsl", Directory: "/gone"}, path: "src/rooted.hlsl", line: "rooted"},
		{file: File{Name: "rooted.hlsl", Directory: root + "/src"}, path: "src/rooted.hlsl", line: "rooted"},
		{file: File{Name: `C:\BUILD\Shaders\mapped.hlsl`}, path: "src/deep/mapped.hlsl", line: "mapped"},
		{file: File{Name: "edited.hlsl"}, path: "out/edited.hlsl", line: "new", isChanged: true},
		{file: File{Name: `D:\ci\src\moved.hlsl`}, path: "src/moved.hlsl", line: "a"},
		{file: File{Name: `D:\ci\src\namesake.hlsl`}, line: "compiled"},
		{file: File{Name: "twice.hlsl"}, path: "twice.hlsl", line: "compiled"},
		{file: File{Name: "wide.hlsl"}, path: "out/wide.hlsl", line: "w"},
	}
	for _, test := range tests {
		s := sources.Open(test.file)
		if s == nil {
			t.Errorf("%v was not found", test.file)
			continue
		}
		path := filepath.ToSlash(strings.TrimPrefix(s.Path, root+string(filepath.Separator)))
		if line, _ := s.Line(1); path != test.path || line != test.line || s.IsChanged != test.isChanged {
			t.Errorf("got %q, %q, changed: %t; want %+v", path, line, s.IsChanged, test)
		}
	}
	for _, name := range []string{"missing.hlsl", "src", `C:\Builder\twice.hlsl`, `E:\src\rooted.hlsl`, ""} {
		if s := sources.Open(File{Name: name}); s != nil {
			t.Errorf("%q was found at %q", name, s.Path)
		}
	}
}

func TestNetworkPathsNeedAMapping(t *testing.T) {
	file := File{Name: `\\builder\share\a.hlsl`}
	if paths := new(Options).statedPaths(file); len(paths) != 0 {
		t.Errorf("%q would be opened", paths)
	}
	options := Options{FolderMap: map[string]string{`\\Builder\share`: "src"}}
	if paths := options.statedPaths(file); len(paths) != 1 || paths[0] != filepath.Join("src", "a.hlsl") {
		t.Errorf("got %q, want the mapped path", paths)
	}
}

func TestEmbeddedSources(t *testing.T) {
	tests := []struct {
		module *ir.Module
		name   string
		number int
		want   string
	}{
		{ir.Parse(clangModule), "inc/math.hlsli", 2, "two"},
		{loadExample(t), "lighting.hlsl", 14, "Texture2D<float4> Albedo : register(t3);"},
	}
	for _, test := range tests {
		s := NewIndex(test.module).Sources(Options{}).Open(File{Name: test.name})
		if s == nil {
			t.Fatalf("%s is not embedded", test.name)
		}
		if got, _ := s.Line(test.number); got != test.want || s.Path != "" {
			t.Errorf("%s: got %q from %q, want %q from the shader", test.name, got, s.Path, test.want)
		}
		if _, ok := s.Line(1000); ok {
			t.Errorf("%s has a line past its end", test.name)
		}
	}
}

func TestExampleWasCompiledFromItsSource(t *testing.T) {
	sources := NewIndex(loadExample(t)).Sources(Options{ShaderPath: "../../examples/lighting.cso"})
	if s := sources.Open(File{Name: "lighting.hlsl"}); s.Path == "" || s.IsChanged {
		t.Error("examples/lighting.hlsl has changed; compile examples/lighting.cso again")
	}
}
