package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/internal/engine"
)

func TestContainers(t *testing.T) {
	t.Chdir("testdata/shaders")
	const embedded = "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0), " +
		"DescriptorTable(SRV(t8, numDescriptors = 4)), StaticSampler(s0)\n"
	runCases(t, []commandCase{
		{"disassemble pixel.cso", "", 0, "define void @pixel()", ""},
		{"disassemble layered.cso", "", 0, "define void @layered()", "reflection was stripped"},
		{"disassemble layered.cso --pdb .", "", 0, "!DILocation(", ""},
		{"check .", "", 0, "the index into Layers", "4 files: 0 errors, 1 warning"},
		{"resources -", contents(t, "vertex.cso"), 0, "b0, space0  parameter 0", ""},
		{"resources . --uses t10,space1", "", 0,
			"layered.cso  pixel  Layers  Texture2D<float4>  t8-t11, space1  sample\n", ""},
		{"resources . --uses scale", "", 0, "Accesses\nvertex.cso  vertex  Frame", ""},
		{"resources pixel.cso --members", "", 0,
			"  0       16    tint    float4  yes\n  16      4     scale   float   no\n", ""},
		{"handles vertex.cso", "", 0, "Frame: scale", ""},
		{"check vertex.cso --root-signature -", "RootConstants(b0, num32BitConstants = 5)", 0, "", ""},
		{"check vertex.cso --root-signature -", "RootConstants(b0, num32BitConstants = 4)", 0, "for scale", ""},
		{"resources . --uses u0", "", 0, "", "no shader has"},

		{"root-signature vertex.cso", "", 0, embedded, ""},
		{"root-signature .", "", 0, "// vertex.cso\n" + embedded, ""},
		{"root-signature ../scene.hlsl", "", 0, embedded, ""},
		{"root-signature --define RS vertex.cso", "", 0, "#define RS \\\n    \"RootFlags(", ""},
		{"root-signature pixel.cso", "", 2, "", "embeds no root signature"},
		{"root-signature -", "CBV(b0),\nCBV(b0)", 1, "CBV(b0), CBV(b0)", "<stdin>:2:1: error: "},
		{"check pixel.cso --root-signature vertex.cso", "", 0, "", ""},
		{"check layered.cso --root-signature ../scene.hlsl", "", 1, "in another space [root-signature-mismatch]", ""},
		{"check pixel.cso --root-signature -", "CBV(", 1, "<stdin>:1:4: error: ", ""},

		{"pipeline pixel.cso vertex.cso", "", 0, "", "2 files: 0 errors, 0 warnings"},
		{"pipeline vertex.cso pixel-edited.cso", "", 1, "has no output NORMAL0 [signature-mismatch]",
			"2 errors, 2 warnings"},
		{"pipeline vertex.cso pixel-edited.cso", "", 1, "has float time at offset 0 in the pixel", anything},
		{"pipeline vertex.cso layered.cso", "", 1, "[root-signature-mismatch]", "1 error"},
		{"pipeline vertex.cso missing.cso", "", 2, "", "missing.cso: "},
	})
}

func TestFindingsLandOnTheirHLSL(t *testing.T) {
	hlsl := contents(t, "testdata/scene.hlsl")
	inFolder(t, map[string]string{
		"out/a.cso":        contents(t, "testdata/shaders/layered.cso"),
		"pdbs/layered.pdb": contents(t, "testdata/shaders/layered.pdb"),
		"src/scene.hlsl":   hlsl,
		"new/scene.hlsl":   "\n" + hlsl,
	})
	const check = "check out --pdb pdbs "
	runCases(t, []commandCase{
		{check, "", 0,
			"\n  return Layers[(uint)v.uv.x].Sample(Linear, v.uv);\n         ^~~~~~\n", ""},
		{check, "", 0, "scene.hlsl:46:10: note: called from here", ""},
		{check + "--source-map .=src", "", 0, filepath.FromSlash("src/scene.hlsl:42:10: warning: "), ""},
		{check + "--source-map .=new", "", 0, "the source has changed", ""},
		{"handles out/a.cso --pdb pdbs", "", 0, "scene.hlsl:42:10\n", ""},
	})

	report := decoded[checkReport](t, exitOK, strings.Fields(check+"--format json")...)
	if source := report.Diagnostics[0].Source; source.String() != "scene.hlsl:42:10" || source.InlinedAt[0].Line != 46 {
		t.Errorf("got %+v", source)
	}
	log := decoded[sarifLog](t, exitOK, strings.Fields(check+"--format sarif --source-map .=src")...)
	result := log.Runs[0].Results[0]
	want := sarifPhysicalLocation{sarifArtifact{"src/scene.hlsl", sarifRoot},
		sarifRegion{StartLine: 42, StartColumn: 10}}
	shader := result.RelatedLocations[len(result.RelatedLocations)-1].PhysicalLocation.ArtifactLocation.URI
	if result.Locations[0].PhysicalLocation != want || shader != "out/a.cso" {
		t.Errorf("got %+v", result)
	}
}

func TestIgnoreCommentsInHLSL(t *testing.T) {
	listing, _, _ := run("", "disassemble", "testdata/shaders/layered.pdb")
	hlsl := contents(t, "testdata/scene.hlsl")
	inFolder(t, map[string]string{"a.ll": listing})
	for _, c := range []struct{ line, comment, want string }{
		{"v.uv.x].Sample(Linear, v.uv);", "// dxil-lsp: ignore nonuniform-index", ""},
		{"return layer(v);", "/* dxil-lsp: ignore nonuniform-index */", ""},
		{"struct Varyings {", "// dxil-lsp: ignore-file nonuniform-index", ""},
		{"struct Varyings {", "// dxil-lsp: ignore nonuniform-index", "scene.hlsl:42:10: note: compiled from here"},
	} {
		write(t, "scene.hlsl", strings.Replace(hlsl, c.line, c.line+c.comment, 1))
		runCases(t, []commandCase{{"check a.ll", "", 0, c.want, ""}})
	}
	write(t, "scene.hlsl",
		strings.Replace(hlsl, "  return Layers", "\u00A0return Layers", 1)) // two bytes, but one column
	runCases(t, []commandCase{{"check a.ll", "", 0, "scene.hlsl:42:9: ", ""}})
}

func TestRootSignatureAloneInAContainer(t *testing.T) {
	inFolder(t, map[string]string{"out/root.bin": contents(t, "testdata/root.bin"), "a.ll": accessing("%h", 0)})
	runCases(t, []commandCase{
		{"root-signature out/root.bin", "", 0, "StaticSampler(s0)", ""},
		{"check a.ll --root-signature out/root.bin", "", 1, "binds no u register", ""},
		{"check out", "", 0, "out:1:1: warning: the folder holds no shader", "0 files"},
		{"check out/root.bin", "", 2, "only a root signature", "could not be read"},
	})
}

func TestDerivedSignatureFitsItsShaders(t *testing.T) {
	derived, _, _ := run("", "root-signature", "--derive", "testdata/shaders")
	runCases(t, []commandCase{{"check testdata/shaders --root-signature -", derived, 0, anything, " 0 errors"}})
}

func TestRootPlacesInJSON(t *testing.T) {
	t.Chdir("testdata/shaders")
	report := decoded[struct {
		Resources []struct{ Root map[string]int }
	}](t, exitOK,
		"resources", "--format", "json", "--root-signature", "vertex.cso", "pixel.cso")
	got := fmt.Sprint(report.Resources)
	if got != "[{map[offset:2 parameter:1]} {map[parameter:0]} {map[staticSampler:0]}]" {
		t.Errorf("got %s", got)
	}
}

func TestDiffOfFolders(t *testing.T) {
	shader := func(name string) string { return contents(t, filepath.Join("testdata/shaders", name)) }
	listing, _, _ := run("", "disassemble", "testdata/shaders/layered.cso")
	inFolder(t, map[string]string{
		"old/a/lit.cso": shader("pixel.cso"), "new/a/lit.cso": shader("pixel-edited.cso"),
		"old/gone.cso":    shader("vertex.cso"),
		"old/layered.cso": shader("layered.cso"), "old/layered.pdb": shader("layered.pdb"),
		"new/layered.cso.ll": listing,
	})
	got := decoded[diffReport](t, exitFindings, "diff", "--format", "json", "old", "new").Changes
	layout := func(member, before, after string) engine.Change {
		return engine.Change{
			File: "a/lit.cso", Resource: "Frame", Member: member, Kind: engine.Layout, Before: before, After: after,
		}
	}
	want := []engine.Change{
		{File: "a/lit.cso", Resource: "Albedo", Kind: engine.Moved, Before: "t10,space0", After: "t9,space0"},
		{File: "a/lit.cso", Resource: "Frame", Kind: engine.Layout, Before: "20 bytes", After: "36 bytes"},
		layout("tint", "float4 at 0 (16 bytes)", "float4 at 16 (16 bytes)"),
		layout("scale", "float at 16 (4 bytes)", "float at 32 (4 bytes)"),
		layout("time", "", "float at 0 (4 bytes)"),
		{File: "gone.cso", Resource: "Frame", Kind: engine.Removed, Before: "b0,space0"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
	runCases(t, []commandCase{
		{"diff old/layered.cso new/layered.cso.ll", "", 0, "", ""},
		{"diff old/a new/a", "", 1, "lit.cso: moved Albedo: t10,space0 -> t9,space0\n", ""},
		{"diff old/gone.cso -", "define void @f( {", 2, "", "not valid IR"},
	})
}

func BenchmarkCheck5000Containers(b *testing.B) {
	paths, _ := filepath.Glob("testdata/shaders/*.cso")
	folder := b.TempDir()
	for i := range 5000 {
		write(b, filepath.Join(folder, fmt.Sprint(i, ".cso")), contents(b, paths[i%len(paths)]))
	}
	for b.Loop() {
		var stderr strings.Builder
		if status := Run([]string{"check", folder}, nil, io.Discard, &stderr); status != exitOK {
			b.Fatal(&stderr)
		}
	}
}
