package server

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
	"dxil-lsp/server/internal/workspace"
)

// A project is a client whose folder is a temporary one.
type project struct {
	*client
	t      *testing.T
	folder string
}

func startProject(t *testing.T) project {
	p := project{connect(t), t, t.TempDir()}
	p.call("initialize", object{
		"rootUri":               workspace.FileURI(p.folder),
		"capabilities":          everyCapability,
		"initializationOptions": object{"clientShowsPreview": true},
	})
	return p
}

// write makes a file, and has the server look at its files.
func (p project) write(name, text string) string {
	path := filepath.Join(p.folder, name)
	_ = os.MkdirAll(filepath.Dir(path), 0o700) // saving fails if this does
	uri := save(p.t, path, text)
	p.notify("workspace/didChangeWatchedFiles", object{})
	return uri
}

func (p project) openListing(container string) shownDocument {
	listing := decode[shownDocument](p.call("dxil/listing", object{"uri": container}))
	p.open(string(listing.URI), listing.Text)
	return listing
}

func example(t *testing.T, name string) string {
	text, err := os.ReadFile(sample.Path("examples/" + name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestListingIsReadOnlyAndFollowsItsContainer(t *testing.T) {
	p := startProject(t)
	listing := p.openListing(p.write("a.cso", example(t, "lighting.cso")))
	uri, albedo := string(listing.URI), find(listing.Text, "%^Albedo_texture_2d =")
	expect(t, uri, "dxil-listing:", "/a.cso.ll?")
	expect(t, p.text("dxil/resources", object{"uri": uri}), `"file":"file://`, `/a.cso"`)
	expect(t, p.hover(uri, albedo), "Albedo : register(t3, space0)")
	expect(t, p.reply(p.ask("textDocument/prepareRename", at(uri, albedo))).Error.Message, "read-only")

	p.write("a.cso", example(t, "lighting.cso")[:100])
	expect(t, p.refreshed(listing), "Nothing to show: a.cso", "not Albedo")
	p.write("a.cso", example(t, "lighting.cso"))
	expect(t, p.refreshed(listing), "Albedo")
}

func TestListingIsOfTheFileAsItIsNow(t *testing.T) {
	p := startProject(t)
	halfWritten := p.write("a.cso", example(t, "lighting.cso")[:100])
	expect(t, p.reply(p.ask("dxil/listing", object{"uri": halfWritten})).Error.Message, "a.cso")
	expect(t, p.openListing(p.write("a.cso", example(t, "lighting.cso"))).Text, "Albedo")
}

func TestHoverAndAccessesLeadToHLSL(t *testing.T) {
	p := startProject(t)
	listing := p.openListing(p.write("bin/a.cso", example(t, "lighting.cso")))
	hover := func() string { return p.hover(string(listing.URI), find(listing.Text, "@dx.op.^sample.f32")) }
	accesses := func(hlsl string, line int) string {
		return p.text("dxil/accessesOfLine", object{"uri": hlsl, "position": object{"line": line}})
	}

	expect(t, hover(), "```hlsl\nreturn Albedo.Sample(Linear, uv)", "[`lighting.hlsl:20:10`](dxil-source:")
	_, link, _ := strings.Cut(hover(), "](dxil-source:")
	link, _, _ = strings.Cut("dxil-source:"+link, "#")
	expect(t, p.content(shownDocument{URI: workspace.URI(link)}), "SamplerState Linear : register(s0);")
	expect(t, accesses(link, 17), "read Lights t0", "not Albedo")

	hlsl := p.write("my shaders/lighting.hlsl", example(t, "lighting.hlsl"))
	p.configure(object{"sourceFolders": object{".": "my shaders"}})
	expect(t, hover(), "]("+hlsl+"#L20,10)", "not changed")
	expect(t, accesses(hlsl, 19), "sample Albedo t3", "read Scene b0", "not Lights")
	p.write("my shaders/lighting.hlsl", "\n"+example(t, "lighting.hlsl"))
	expect(t, hover(), "**changed**")
}

func TestFindingsShowOnTheirHLSLLine(t *testing.T) {
	p := startProject(t)
	hlsl := p.write("lighting.hlsl", example(t, "lighting.hlsl"))
	container := p.write("a.cso", example(t, "lighting.cso"))
	listing := decode[shownDocument](p.call("dxil/listing", object{"uri": container}))
	faulty := strings.Replace(listing.Text, "i8 0 }, i32 3, i1 false)", "i8 0 }, i32 9, i1 false)", 1)
	uri := p.write("a.ll", faulty)
	p.open(uri, faulty)
	expect(t, p.diagnostics(uri), "index-out-of-range", hlsl)
	expect(t, p.unversioned(hlsl), "index-out-of-range", `"start":{"line":19,"character":9}`)
	p.close(uri)
	if got := p.unversioned(hlsl); got != "[]" {
		t.Errorf("closing the shader leaves %s", got)
	}
	p.open(uri, strings.Replace(faulty, "diffuse);", "diffuse); // dxil-lsp: ignore index-out-of-range", 1))
	expect(t, p.diagnostics(uri), "not index-out-of-range")
}

func TestRootSignatureOfAFolder(t *testing.T) {
	p, text := startProject(t), writing("1")
	uri := p.write("shaders/a.ll", text)
	root := p.write("root.hlsl", "#define OTHER \"CBV(b0)\"\n#define RS \"CBV(b0), DescriptorTable(SRV(t0), UAV(u0))\"")
	p.configure(object{"rootSignatures": object{".": "missing.txt", "shaders": "root.hlsl#RS"}})
	p.open(uri, text)
	expect(t, p.diagnostics(uri), "not root-signature")
	expect(t, p.hover(uri, find(text, "%^h =")), "root parameter 1, offset 1")
	expect(t, p.text("dxil/resources", object{"uri": uri}), `"root":{"parameter":1,"offset":1,`, root)

	p.write("root.hlsl", `#define RS "UAV(u1)"`)
	expect(t, p.diagnostics(uri), "root-signature-mismatch")
	p.write("root.hlsl", "\n#define RS \"UAV(u0\"")
	expect(t, p.diagnostics(uri), "is not checked against root.hlsl")
	expect(t, p.unversioned(root), "invalid-root-signature", `"line":1`)

	outside := p.write("b.ll", text)
	p.open(outside, text)
	expect(t, p.diagnostics(outside), "cannot be read", "missing.txt")
}

func TestDiff(t *testing.T) {
	p, listing := startProject(t), example(t, "lighting.dxil.ll")
	container, edited := p.write("a.cso", example(t, "lighting.cso")), p.write("a.ll", listing)
	diff := func() string { return p.text("dxil/diff", object{"old": container, "new": edited}) }
	expect(t, diff(), `{"changes":[]}`)
	p.open(edited, strings.NewReplacer(
		"{ i32 3, i32 3, i32 0, i8 0 }, i32 3", "{ i32 4, i32 4, i32 0, i8 0 }, i32 4",
		"i32 0, i32 3, i32 1, i32 2", "i32 0, i32 4, i32 1, i32 2",
	).Replace(listing))
	expect(t, diff(), `"resource":"Albedo"`, `"change":"moved"`, `"after":"t4,space0"`)
}

func TestPreviewOfAPart(t *testing.T) {
	p := startProject(t)
	text := "; RUN: split-file %s %t\n;--- one.ll\n" + writing("111") + "\n;--- two.ll\n" + writing("222")
	p.open(testURI, text)
	expect(t, p.command("dxil.lower", testURI).Text, "i32 111", "not i32 222")
	shown := p.command("dxil.lower", testURI, find(text, "^222"))
	expect(t, string(shown.URI), "/a.two.dxil.ll")
	expect(t, p.text("dxil/sourceMap", object{"uri": shown.URI}), ",15,")
	p.change(testURI, object{"text": strings.Replace(text, ";--- one.ll", ";--- new.ll\n;--- one.ll", 1)})
	expect(t, p.refreshed(shown), "i32 222", "not i32 111")
}

const litTest = `; RUN: opt -S -dxil-op-lower -mtriple=dxil-pc-shadermodel6.3-library %s | FileCheck %s
define float @root(float %depth) {
  %r = call float @llvm.sqrt.f32(float %depth)
  ret float %r
}
`

func TestWrittenChecksPassFileCheck(t *testing.T) {
	p, inside := startProject(t), find(litTest, "^%r =")
	p.open(testURI, litTest)
	expect(t, p.text("textDocument/codeAction", within(inside, inside)), "Write CHECK lines for @root")
	p.command("dxil.writeChecks", testURI, inside)
	type applied struct {
		Edit struct {
			Changes map[string][]struct{ NewText string }
		}
	}
	checks := decode[applied]([]byte(p.awaitMethod("workspace/applyEdit"))).Edit.Changes[testURI][0].NewText
	expect(t, checks, "follows DXC", "CHECK-LABEL", "@dx.op.unary.f32(i32 24", "[[")

	preview := p.command("dxil.lower", testURI).Text
	expect(t, preview, "takes dxil-pc-shadermodel6.3-library from its RUN line")
	path, _ := workspace.URI(p.write("checks.ll", checks)).Path()
	sample.Run(t, preview, "FileCheck-22", path)
}

func TestPreviewOfALitTestKeepsAll(t *testing.T) {
	p := startProject(t)
	hidden := strings.ReplaceAll(litTest, "define float", "define hidden float")
	unused := strings.ReplaceAll(hidden, "ret float %r", "ret float 0.0")
	p.open(testURI, unused)
	expect(t, p.command("dxil.lower", testURI).Text, "@root(", "call float @dx.op.unary.f32(i32 24")
}

func TestRenameAsksBeforeItEditsChecks(t *testing.T) {
	p, text := startProject(t), strings.Replace(litTest, "  %r =", "  ; CHECK: float %depth)\n  %r =", 1)
	p.open(testURI, text)
	params := at(testURI, find(text, "%^depth"))
	params["newName"] = "z"
	edit := p.text("textDocument/rename", params)
	expect(t, edit, `"needsConfirmation":true`)
	if strings.Count(edit, "annotationId") != 1 {
		t.Errorf("not only the CHECK line is optional: %s", edit)
	}
}
