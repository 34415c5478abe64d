package server

import (
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
)

var everyCapability = object{
	"workspace": object{
		"applyEdit":     true,
		"workspaceEdit": object{"documentChanges": true, "changeAnnotationSupport": object{}},
	},
	"textDocument": object{
		"hover":              object{"contentFormat": []string{"markdown"}},
		"codeAction":         object{"codeActionLiteralSupport": object{}, "isPreferredSupport": true},
		"rename":             object{"prepareSupport": true},
		"publishDiagnostics": object{"relatedInformation": true},
		"documentSymbol": object{
			"hierarchicalDocumentSymbolSupport": true,
			"symbolKind":                        object{"valueSet": []int{12, 19}},
		},
		"signatureHelp": object{
			"signatureInformation": object{"parameterInformation": object{"labelOffsetSupport": true}},
		},
	},
}

// Each answer holds some things only for a client that asks for them, and others for one that declares nothing.
func TestNothingIsSentUnasked(t *testing.T) {
	text := sample.Files(t)["checks/bindings.ll"]
	edge := find(text, "%^edge")
	answers := func(capabilities object) string {
		c := connect(t)
		all := []string{c.text("initialize", object{"capabilities": capabilities})}
		c.open(testURI, text)
		return strings.Join(append(all,
			c.diagnostics(testURI),
			c.text("textDocument/hover", at(testURI, edge)),
			c.text("textDocument/documentSymbol", about(testURI)),
			c.text("textDocument/codeAction", within(edge, edge)),
			c.text("textDocument/signatureHelp", at(testURI, find(text, "binding(i32 0,^"))),
		), "\n")
	}
	rich, plain := answers(everyCapability), answers(object{})
	for _, asked := range []string{
		"prepareProvider", "codeActionKinds", "relatedInformation", `"markdown"`, "```", `"children"`, `"kind":19`,
		`"kind":"quickfix"`, "isPreferred", `{"label":[`,
	} {
		expect(t, rich, asked)
		expect(t, plain, "not "+asked)
	}
	expect(t, plain, `"plaintext"`, `"containerName":"Resources"`, `{"label":"space"}`,
		`{"title":"Lower to DXIL","command":"dxil.lower"`, `not "command":"dxil.applyEdits"`)
}

func TestQuickFixAsACommand(t *testing.T) {
	c, text := start(t, object{"workspace": object{"applyEdit": true}}), sample.Files(t)["checks/bindings.ll"]
	c.open(testURI, text)
	edge := find(text, "%^edge")
	fix := decode[[]object](c.call("textDocument/codeAction", within(edge, edge)))[0]
	c.call("workspace/executeCommand", fix)
	expect(t, c.awaitMethod("workspace/applyEdit"), testURI, `"newText"`)
	c.change(testURI, replacing(text, 0, 0, "\n"))
	if c.errorCode("workspace/executeCommand", fix) == 0 {
		t.Error("a fix is applied to a later version")
	}
}

func TestURIsComeBackByteForByte(t *testing.T) {
	c := start(t, nil)
	uris := []string{"file:///caf%e9.ll", "file:///caf%25e9.ll", "file:///C:/a%20b/É.ll", "odd://host/a.ll?v=1&x=2"}
	for i, uri := range uris {
		c.open(uri, strings.Repeat("\n", i)+"@a = global ptr @missing")
	}
	for i, uri := range uris {
		expect(t, c.diagnostics(uri), "undefined-name")
		found := decode[[]struct{ URI string }](c.call("textDocument/definition", at(uri, object{"line": i})))
		if len(found) != 1 || found[0].URI != uri {
			t.Errorf("%s comes back as %v", uri, found)
		}
	}
}

func TestClosingADocument(t *testing.T) {
	sizes := make(chan int, 1)
	c := connect(t, func(s *server) { s.options.Closed = func(size int) { sizes <- size } })
	c.call("initialize", object{})
	const text = "@a = global ptr @missing"
	c.open(testURI, text)
	expect(t, c.diagnostics(testURI), "undefined-name")
	c.close(testURI)
	if got, size := c.unversioned(testURI), <-sizes; got != "[]" || size != len(text) {
		t.Errorf("it leaves the diagnostics %s, and had %d bytes", got, size)
	}
	if code := c.errorCode("textDocument/hover", at(testURI, origin)); code != -32602 {
		t.Errorf("a hover afterwards gives %d", code)
	}
}

func TestSettings(t *testing.T) {
	c, text := start(t, nil), sample.Files(t)["checks/listing.ll"]
	c.open(testURI, text)
	hints := func() string { return c.text("textDocument/inlayHint", within(origin, object{"line": 999})) }
	for kind, label := range map[string]string{
		"resources": `"Frame b0"`, "operands": `"regIndex:"`, "constants": `"t5-t6, space0"`, "members": `"turn._m01"`,
	} {
		expect(t, hints(), label)
		c.configure(object{"inlayHints": object{kind: false}})
		expect(t, hints(), "not "+label)
	}

	expect(t, c.text("textDocument/codeLens", about(testURI)), "Frame: 3 reads")
	c.configure(object{"shaderModel": 6.5, "preview": object{"stage": "all"}, "codeLens": false})
	expect(t, c.awaitMethod("window/showMessage"),
		"dxil.shaderModel is 6.5", "in quotes", "dxil.preview.stage", `\"resources\"`, "not unmarshal")
	expect(t, c.text("textDocument/codeLens", about(testURI)), "not Frame")
}

func TestSettingsArePulled(t *testing.T) {
	c := start(t, object{"workspace": object{"configuration": true, "codeLens": object{"refreshSupport": true}}})
	c.open(testURI, writing("1"))
	for _, step := range []struct {
		method  string
		section object
		want    string
	}{
		{"initialized", object{"shaderModel": "6.8"}, `"shaderModel":"6.8"`},
		{"workspace/didChangeConfiguration", object{}, `"shaderModel":"6.5"`},
	} {
		c.arrived.L.Lock()
		c.section = step.section
		c.arrived.L.Unlock()
		c.notify(step.method, object{"settings": nil})
		c.awaitMethod("workspace/codeLens/refresh")
		expect(t, c.text("dxil/resources", object{"uri": testURI}), step.want)
	}
}
