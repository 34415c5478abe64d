package server

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
	"dxil-lsp/server/internal/workspace"
)

// startExtension starts a session as our VS Code extension does.
func startExtension(t *testing.T) *client {
	c := connect(t)
	c.call("initialize", object{"capabilities": object{}, "initializationOptions": object{"clientShowsPreview": true}})
	return c
}

func (c *client) command(name string, args ...any) shownDocument {
	c.Helper()
	return decode[shownDocument](c.call("workspace/executeCommand", object{"command": name, "arguments": args}))
}

func (c *client) content(shown shownDocument) string {
	c.Helper()
	return decode[shownDocument](c.call("workspace/textDocumentContent", object{"uri": shown.URI})).Text
}

const methodRefresh = "workspace/textDocumentContent/refresh"

func (c *client) refreshed(shown shownDocument) string {
	c.Helper()
	c.await(func(m message) bool { return m.Method == methodRefresh && m.published.URI == string(shown.URI) })
	return c.content(shown)
}

// writing returns a shader that writes a number, in a call that takes two lines.
func writing(number string) string {
	return strings.Join([]string{
		`target triple = "dxil-pc-shadermodel6.5-compute"`,
		`define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {`,
		"  %h = " + sample.Bind(0, 0, 1, "0"),
		"  call void @llvm.dx.resource.store.rawbuffer(" + sample.Buffer + " %h, i32 0, i32 0,",
		"      i32 " + number + ")",
		"  call void @llvm.dx.resource.store.rawbuffer(" + sample.Buffer + " %h, i32 1, i32 0, i32 555)",
		"  call void @llvm.dx.resource.store.rawbuffer(" + sample.Buffer + " %h, i32 2, i32 0, i32 666)",
		"  ret void",
		"}",
	}, "\n")
}

// save replaces a file at once, since the server may look at any time, and returns its URI.
func save(t *testing.T, path, text string) string {
	if err := errors.Join(os.WriteFile(path+".new", []byte(text), 0o600), os.Rename(path+".new", path)); err != nil {
		t.Fatal(err)
	}
	return string(workspace.FileURI(path))
}

func TestPreviewFollowsEditsAndSettings(t *testing.T) {
	c := start(t, object{
		"workspace": object{"textDocumentContent": object{}},
		"window":    object{"showDocument": object{"support": true}},
	})
	c.open(testURI, writing("111"))
	shown := c.command("dxil.lower", testURI)
	expect(t, c.awaitMethod("window/showDocument"), "dxil-preview:/work/a.dxil.ll?")

	mapped := decode[workspace.SourceMap](c.call("dxil/sourceMap", object{"uri": shown.URI}))
	lines := slices.Collect(strings.Lines(shown.Text))
	store := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "i32 111") })
	if len(mapped.Lines) != len(lines) || mapped.Lines[store] != 3 || mapped.EndLines[store] != 4 {
		t.Errorf("line %d in %+v", store, mapped)
	}

	c.change(testURI, object{"text": writing("222")})
	expect(t, c.refreshed(shown), "i32 222", "not createHandleFromBinding")
	c.configure(object{"shaderModel": "6.6"})
	expect(t, c.refreshed(shown), "createHandleFromBinding")
}

func TestPreviewOutlivesItsSource(t *testing.T) {
	c, folder := startExtension(t), t.TempDir()
	path := filepath.Join(folder, "a.ll")
	source := save(t, path, writing("111"))
	c.open(source, writing("999"))
	shown := c.command("dxil.lower", source)

	c.close(source)
	expect(t, c.refreshed(shown), "; a.ll is closed", "i32 111", "not i32 999")
	expect(t, c.text("dxil/resources", object{"uri": source}), "u0, space0")
	save(t, path, writing("2222"))
	c.notify("workspace/didChangeWatchedFiles", object{})
	expect(t, c.refreshed(shown), "i32 2222")
	expect(t, startExtension(t).content(shown), "i32 2222") // as after the window is reloaded

	c.open(source, writing("333"))
	expect(t, c.refreshed(shown), "i32 333", "not is closed")
	if again := c.command("dxil.lower", source); again.URI != shown.URI {
		t.Errorf("one preview is both %s and %s", shown.URI, again.URI)
	}

	_ = os.Remove(path)
	c.close(source)
	expect(t, c.refreshed(shown), "moved or deleted", "not dx.op")
}

func TestPreviewFollowsARename(t *testing.T) {
	for _, rename := range []object{
		{"oldUri": "file:///old/a.ll", "newUri": "file:///new/a.ll"},
		{"oldUri": "file:///old", "newUri": "file:///new"},
	} {
		c := startExtension(t)
		c.open("file:///old/a.ll", writing("111"))
		shown := c.command("dxil.lower", "file:///old/a.ll")
		c.close("file:///old/a.ll")
		c.open("file:///new/a.ll", writing("222"))
		c.notify("workspace/didRenameFiles", object{"files": []object{rename}})
		expect(t, c.awaitMethod("dxil/previewMoved"), `"to":"dxil-preview:/new/a.dxil.ll?`)
		expect(t, c.content(shown), "i32 222")
	}
}

func TestPreviewOfAClosedUntitledDocumentSaysSo(t *testing.T) {
	c := startExtension(t)
	c.open("untitled:Untitled-1", writing("111"))
	shown := c.command("dxil.lower", "untitled:Untitled-1")
	c.close("untitled:Untitled-1")
	expect(t, c.refreshed(shown), "Untitled-1 is not open", "not dx.op")
}

func TestSelectionsFollowTheirLines(t *testing.T) {
	c, text := startExtension(t), writing("111")
	on := func(pattern string) object { return object{"start": find(text, pattern), "end": find(text, pattern)} }
	c.open(testURI, text)
	shown := c.command("dxil.lowerSelection", testURI, on("i32 ^111"), on("i32 ^666"))
	expect(t, shown.Text, "Lines 5-5, 7-7", "i32 111", "i32 666", "not i32 555", "not declare")

	c.change(testURI, replacing(text, 0, 0, "; one\n; two\n"))
	expect(t, c.refreshed(shown), "Lines 7-7, 9-9", "i32 111", "i32 666", "not i32 555")
	c.open(string(shown.URI), shown.Text)
	if got := c.diagnostics(string(shown.URI)); got != "[]" {
		t.Errorf("the excerpt is diagnosed as if it were a module: %s", got)
	}

	text = "; one\n; two\n" + text
	if again := c.command("dxil.lowerSelection", testURI, on("i32 ^555")); again.URI != shown.URI {
		t.Errorf("a second selection opens a second tab, %s", again.URI)
	}
	expect(t, c.refreshed(shown), "i32 555", "not i32 111")
	c.change(testURI, object{"text": "; empty"})
	expect(t, c.refreshed(shown), "the selected lines are gone")
}

func TestPreviewFileIsReadOnlyAndRemoved(t *testing.T) {
	c := start(t, nil)
	c.open(testURI, writing("111"))
	shown := c.command("dxil.lower", testURI)
	expect(t, c.awaitMethod("window/showMessage"), string(shown.URI), "/work-")
	path, _ := shown.URI.Path()
	text, _ := os.ReadFile(path)
	if info, err := os.Stat(path); err != nil || info.Mode()&0o222 != 0 || string(text) != shown.Text {
		t.Fatalf("%s: %v", path, err)
	}
	c.call("shutdown", nil)
	if _, err := os.Stat(path); !os.IsNotExist(err) {
		t.Errorf("%s is left behind", path)
	}
}
