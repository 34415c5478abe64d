package server

import (
	"os"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/sample"
)

func opened(t *testing.T, file string) (*client, string) {
	c, text := start(t, nil), sample.Files(t)[file]
	c.open(testURI, text)
	return c, text
}

func TestHover(t *testing.T) {
	for _, c := range []struct {
		file, at string
		want     []string
	}{
		{"resolve/calls.ll", "%^in = call", []string{"```hlsl\nRWStructuredBuffer<int> In[4] : register(u0, space2)\n```", "element 1: u1, space2", "[`%h`](URI#L10,3)", "Same resource as [`%deep`]"}},
		{"resolve/calls.ll", "%^out = call", []string{"a run-time element of **u4-u7, space2**, not marked", "May be the same as [`%once`]"}},
		{"resolve/calls.ll", "%^once = call", []string{"space2**, marked non-uniform"}},
		{"resolve/calls.ll", "%^h = call", []string{"Depends on the caller", "By caller (3)", "`In[1] u1,space2`"}},
		{"resolve/memory.ll", "%^copied =", []string{"**u0, space0**", "[`%copied`]", "← [`store`]", "← [`%half`]", "← [`%a`]"}},
		{"resolve/exports.ll", "%^given", []string{"Unknown resource"}},
		{"checks/accesses.ll", "%^either, i32 0)", []string{"Ambiguous", "A : register(u0, space0)`, [line 9](URI#L9,3)", "B : register(u1, space0)`, [line 10]"}},
		{"checks/accesses.ll", "%^maybe =", []string{"**uninitialised**"}},
		{"checks/accesses.ll", "%^odd =", []string{"i1 %odd"}},
		{"checks/listing.ll", "%^14 =", []string{"Texture2D<float4> = SamplerDescriptorHeap[3]", "**slot 3**"}},
		{"checks/listing.ll", "%^7 =", []string{"float %7", "`lamps[1].power`"}},
		{"checks/listing.ll", "i32 ^59", []string{"CBufferLoadLegacy(handle, regIndex)", "16-byte row", "shader model 6.0", "On `Frame b0`"}},
		{"checks/listing.ll", "{ i32 ^2, i32 1033", []string{"Texture2D<float4>"}},
		{"checks/listing.ll", "@dx.op.^getDimensions", []string{"field 1: height", "field 2: *nothing", "field 3: mip levels"}},
		{"checks/listing.ll", "%^18 =", []string{"**mip levels**"}},
		{"checks/listing.ll", "!^4 = ", []string{"Texture2D<float4> Extra[2]", "lower bound: `5`", "kind: `2` (Texture2D)"}},
		{"checks/listing.ll", "!^9 = ", []string{"Entry point** `main`", "- sampler heap indexing"}},
		{"lower/textures.ll", `target("dx.^MSTexture"`, []string{"Texture2DMS<float4, 4>", "samples: 4", "kind: 3 (Texture2DMS)"}},
		{"lower/textures.ll", "%^levels = extractvalue {", []string{"`Texture2DArray<float>`: **mip levels**"}},
		{"lower/textures.ll", "resource.^samplebias", []string{"(handle, sampler, coord, bias, offset)", "`SampleBias` (opcode 61)"}},
		{"lower/buffers.ll", "@^gain =", []string{"cbuffer : register(b2, space0)"}},
	} {
		client, text := opened(t, c.file)
		expect(t, client.hover(testURI, find(text, c.at)), c.want...)
	}
}

func TestHostileNamesStayText(t *testing.T) {
	const name = "``` [run](command:quit) <img src=x> \\1B[2J\\0A# big"
	text := "@n = constant [46 x i8] c\"" + name + "\"\ndefine void @f(i1 %c) {\n  %\"](x)`\" = " + strings.Replace(sample.Bind(0, 0, 1, "0"), "null", "@n", 1) +
		"\n  %b = " + sample.Bind(0, 1, 1, "0") + "\n  %s = select i1 %c, " + sample.Buffer + " %\"](x)`\", " + sample.Buffer + " %b\n" +
		"  %same = freeze " + sample.Buffer + " %\"](x)`\"\n  ret void\n}"
	c := start(t, nil)
	c.open(testURI, text)
	const shown = "``` [run](command:quit) <img src=x> \\x1b[2J\\n# big"
	expect(t, c.hover(testURI, find(text, "%^same")), "````hlsl\nRWStructuredBuffer<int> "+shown+" : register(u0, space0)\n````\n", "not \x1b", "[`%\"\\5D(x)\\60\"`](URI#")
	expect(t, c.hover(testURI, find(text, "%^s =")), "- ```` RWStructuredBuffer<int> "+shown+" : register(u0, space0) ````, [line 3]")
}

func lines(raw []byte) (found []uint32) {
	for _, l := range decode[[]struct{ Range protocol.Range }](raw) {
		found = append(found, l.Range.Start.Line+1)
	}
	return found
}

func TestNavigation(t *testing.T) {
	for _, c := range []struct {
		file, method, at string
		want             []uint32
	}{
		{"syntax/language.ll", "definition", "add nuw nsw i32 %^0", []uint32{17}},
		{"syntax/language.ll", "definition", "switch i32 %^4", []uint32{27}},
		{"syntax/language.ll", "definition", "label %^5", []uint32{34}},
		{"syntax/language.ll", "definition", "alloca %^pair", []uint32{6}},
		{"syntax/language.ll", "definition", "(3) #^0", []uint32{46}},
		{"syntax/language.ll", "references", "!^1 = ", []uint32{51}},
		{"syntax/language.ll", "references", "\n\"^with space\":", []uint32{31, 34}},
		{"syntax/language.ll", "documentHighlight", "%^2 = add", []uint32{18, 20, 21, 27}},
		{"checks/accesses.ll", "implementation", "%^p = ", []uint32{9, 10}},
	} {
		client, text := opened(t, c.file)
		if got := lines(client.call("textDocument/"+c.method, at(testURI, find(text, c.at)))); !slices.Equal(got, c.want) {
			t.Errorf("%s at %q: lines %v, want %v", c.method, c.at, got, c.want)
		}
	}
}

func applyEdits(text string, edits []protocol.TextEdit) string {
	mp := mapper{m: ir.Parse(text)}
	slices.SortFunc(edits, func(a, b protocol.TextEdit) int { return mp.offset(b.Range.Start) - mp.offset(a.Range.Start) })
	for _, edit := range edits {
		text = text[:mp.offset(edit.Range.Start)] + edit.NewText + text[mp.offset(edit.Range.End):]
	}
	return text
}

type workspaceEdit struct {
	Changes map[string][]protocol.TextEdit
}

func TestRename(t *testing.T) {
	c, text := opened(t, "syntax/language.ll")
	for _, r := range []struct{ at, name, want string }{
		{"%^old =", "new value", `i32 %"new value" acq_rel`},
		{"%^2 = add", "%sum", "%2 = alloca"},
		{"add nuw nsw i32 %^0", "first", "@all(i32 %first,"},
		{"label %^5", "next", "next:\n  invoke"},
		{"\n^pad:", "landing", "unwind label %landing"},
		{"%^pair = ", "Pair", "byval(%Pair)"},
		{"@^table =", "t", "alias i32, ptr @t"},
		{"!^2 = ", "20", "scope: !20)"},
		{"attributes #^0", "7", "(3) #7"},
	} {
		params := at(testURI, find(text, r.at))
		params["newName"] = r.name
		renamed := applyEdits(text, decode[workspaceEdit](c.call("textDocument/rename", params)).Changes[testURI])
		if expect(t, renamed, r.want); len(ir.Parse(renamed).Problems()) > 0 {
			t.Errorf("%s: %+v", r.at, ir.Parse(renamed).Problems())
		}
	}
	for pattern, name := range map[string]string{"%^old =": "was", "!^2 = ": "word", "@^llvm.donothing": "f"} {
		params := at(testURI, find(text, pattern))
		if params["newName"] = name; c.errorCode("textDocument/rename", params) != -32803 {
			t.Errorf("%s was renamed to %s", pattern, name)
		}
	}
}

func TestHintsLensesAndOutline(t *testing.T) {
	c, text := opened(t, "checks/listing.ll")
	hints := func() string {
		return string(c.call("textDocument/inlayHint", object{"textDocument": object{"uri": testURI}, "range": object{"start": origin, "end": positionOf(text, len(text))}}))
	}
	kinds := map[string]string{"resources": `"Frame b0"`, "operands": `"regIndex:"`, "constants": `"t5-t6, space0"`, "members": `"turn._m01"`}
	for kind, label := range kinds {
		expect(t, hints(), label)
		c.notify("workspace/didChangeConfiguration", object{"settings": object{"dxil": object{"inlayHints": object{kind: false}}}})
		expect(t, hints(), "not "+label)
	}
	c.notify("workspace/didChangeConfiguration", object{"settings": object{"dxil": object{"shaderModel": "5.1"}}})
	expect(t, c.awaitMethod("window/showMessage"), "5.1")
	expect(t, string(c.call("textDocument/codeLens", testDocument)), `"Frame: 3 reads"`)
	expect(t, string(c.call("textDocument/documentSymbol", testDocument)), `"name":"Resources"`, `"name":"Maps"`, `"name":"@main"`)
	expect(t, string(c.call("textDocument/foldingRange", testDocument)), `{"startLine":0,"endLine":31,"kind":"comment"}`, `{"startLine":41,"endLine":62}`)
	expect(t, string(c.call("dxil/resources", object{"uri": testURI})), `"overlaps":true`, `"gaps":[{"lower":0,"upper":1},{"lower":7,"upper":4294967295}]`, `"canLower":false`)
}

func TestCompletionAndSignatures(t *testing.T) {
	c := start(t, nil)
	for typed, want := range map[string][]string{
		"%x = add i32 %":                {`"%before"`, `"%n"`, "not %after", "not %entry"},
		"br label %":                    {`"%entry"`, "not %before"},
		"call void @llvm.dx.res":        {`"@llvm.dx.resource.getpointer"`, "not @llvm.dx.thread.id"},
		"%x = call tar":                 {`target(\"dx.Texture\"`},
		"%x = ext":                      {`"extractvalue"`},
		"; %":                           {`"items":[]`},
		"call i32 @f(":                  {`"@f(i32 %n)"`, `"activeParameter":0`},
		"call @dx.op.unary.f32(i32 13,": {`"Sin(opcode, value)"`, `"activeParameter":1`},
		`call @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %h,`: {"(handle, index)", `"activeParameter":1`},
	} {
		head := "define void @f(i32 %n) {\nentry:\n  %before = add i32 1, 1\n  " + typed
		c.open(testURI, head+"\n  %after = add i32 1, 1\n  ret void\n}")
		method := "textDocument/completion"
		if strings.ContainsAny(typed[len(typed)-1:], "(,") {
			method = "textDocument/signatureHelp"
		}
		expect(t, string(c.call(method, at(testURI, positionOf(head, len(head))))), want...)
	}
}

func TestQuickFixClearsItsDiagnostic(t *testing.T) {
	c, text := opened(t, "checks/bindings.ll")
	here := find(text, "%^edge")
	type action struct {
		Title, Kind string
		Edit        workspaceEdit
	}
	actions := decode[[]action](c.call("textDocument/codeAction", object{"textDocument": object{"uri": testURI}, "range": object{"start": here, "end": here}, "context": object{}}))
	if len(actions) != 2 || actions[0].Kind != "quickfix" || actions[1].Title != "Lower to DXIL" || actions[1].Kind != "refactor" {
		t.Fatalf("%+v", actions)
	}
	expect(t, c.diagnostics(testURI), "at u3")
	c.change(testURI, object{"text": applyEdits(text, actions[0].Edit.Changes[testURI])})
	expect(t, c.diagnostics(testURI), "not at u3")
}

type preview struct{ Text, URI string }

func (c *client) lower(command string, args ...any) preview {
	return decode[preview](c.call("workspace/executeCommand", object{"command": command, "arguments": args}))
}

func TestVirtualPreviewFollowsEditsAndSettings(t *testing.T) {
	c, text := start(t, object{"workspace": object{"textDocumentContent": object{}}}), sample.Files(t)["lower/merges.ll"]
	c.open(testURI, text)
	shown := c.lower("dxil.lower", testURI)
	expect(t, c.awaitMethod("window/showDocument"), "dxil-preview:/a.dxil.ll?")
	content := func() string {
		c.awaitMethod("workspace/textDocumentContent/refresh")
		return decode[preview](c.call("workspace/textDocumentContent", object{"uri": shown.URI})).Text
	}
	mapped := decode[sourceMap](c.call("dxil/sourceMap", object{"uri": shown.URI}))
	store := slices.IndexFunc(strings.Split(shown.Text, "\n"), func(line string) bool { return strings.Contains(line, "call void @dx.op.rawBufferStore") })
	if len(mapped.Lines) != strings.Count(shown.Text, "\n") || mapped.Lines[store] != find(text, "^store i32")["line"] {
		t.Errorf("line %d in %+v", store, mapped)
	}
	c.change(testURI, object{"text": strings.Replace(text, "i32 10)", "i32 77)", 1)})
	expect(t, content(), "[ 77, %entry ]")
	c.notify("workspace/didChangeConfiguration", object{"settings": object{"dxil": object{"shaderModel": "6.6"}}})
	expect(t, content(), "createHandleFromBinding")
	selection := c.lower("dxil.lowerSelection", testURI, object{"start": find(text, "^store i32"), "end": find(text, "store i32^")})
	expect(t, selection.Text, "rawBufferStore", "not rawBufferLoad", "not declare")
	if c.open(selection.URI, selection.Text); c.diagnostics(selection.URI) != "[]" {
		t.Error("the excerpt is diagnosed as if it were a module")
	}
}

func TestPreviewFileIsReadOnlyAndRemoved(t *testing.T) {
	c, _ := opened(t, "lower/merges.ll")
	shown := c.lower("dxil.lower", testURI)
	path := uri.MustParse(shown.URI).FsPath()
	text, _ := os.ReadFile(path)
	if info, err := os.Stat(path); err != nil || info.Mode()&0o222 != 0 || string(text) != shown.Text {
		t.Fatalf("%s: %v", path, err)
	}
	c.call("shutdown", nil)
	if _, err := os.Stat(path); !os.IsNotExist(err) {
		t.Errorf("%s is left behind", path)
	}
}
