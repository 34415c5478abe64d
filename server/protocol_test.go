package server

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"testing"

	"dxil-lsp/internal/sample"
	"dxil-lsp/server/internal/workspace"
)

const testURI = "file:///work/a.ll"

var origin = object{"line": 0, "character": 0}

func TestLifecycle(t *testing.T) {
	c := connect(t)
	steps := []struct {
		method string
		params any
		code   int
	}{
		{"textDocument/hover", at(testURI, origin), -32002},
		{"initialize", object{"capabilities": object{}}, 0},
		{"initialize", object{"capabilities": object{}}, -32600},
		{"textDocument/hover", at(testURI, origin), -32602}, // its didOpen came too early
		{"textDocument/hover", object{"position": "here"}, -32602},
		{"textDocument/hover", nil, -32602},
		{"textDocument/didClose", about(testURI), -32600},
		{"textDocument/formatting", about(testURI), -32601},
		{"textDocument/formatting", "nonsense", -32601},
		{"textDocument/formatting", nil, -32601},
		{"workspace/symbol", []int{1}, -32601},
		{"made/up", object{}, -32601},
		{"$/madeUp", nil, -32601},
		{"workspace/executeCommand", object{"command": "dxil.lower"}, -32602},
		{"shutdown", nil, 0},
		{"textDocument/hover", at(testURI, origin), -32600},
	}
	c.open(testURI, "")
	for _, step := range steps {
		c.notify("$/unknown", nil)
		c.notify("textDocument/didChange", "nonsense")
		c.notify("$/cancelRequest", "nonsense")
		if code := c.errorCode(step.method, step.params); code != step.code {
			t.Errorf("%s %v: code %d, want %d", step.method, step.params, code, step.code)
		}
	}
	c.notify("exit", nil)
	if err := <-c.ended; err != nil {
		t.Errorf("an orderly exit gave %v", err)
	}
}

func TestIDsMayBeStrings(t *testing.T) {
	var in, out strings.Builder
	for _, m := range []string{`"id":"é\n","method":"initialize"`, `"id":"","method":"shutdown"`, `"method":"exit"`} {
		body := `{"jsonrpc":"2.0",` + m + "}"
		fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	if err := Run(t.Context(), strings.NewReader(in.String()), &out, Options{}); err != nil {
		t.Error(err)
	}
	expect(t, out.String(), `"id":"é\n","result":{`, `"id":"","result":null`)
}

func TestLeavingWithoutShutdown(t *testing.T) {
	// Any process will do, as long as it is not waited for yet.
	editor := exec.CommandContext(t.Context(), "go", "tool", "compile", "-V")
	if err := editor.Start(); err != nil {
		t.Fatal(err)
	}
	for name, leave := range map[string]func(*client){
		"exit":         func(c *client) { c.notify("exit", nil) },
		"closed input": func(c *client) { _ = c.in.Close() },
		"dead process": func(c *client) {
			c.call("initialize", object{"processId": editor.Process.Pid, "capabilities": object{}})
			_ = editor.Wait()
		},
	} {
		if name == "dead process" && runtime.GOOS != "linux" {
			continue
		}
		c := connect(t)
		leave(c)
		if !errors.Is(<-c.ended, ErrNoShutdown) {
			t.Errorf("%s: the server did not report it", name)
		}
	}
}

func TestPanicAndCancellationFailOneRequest(t *testing.T) {
	c := connect(t, func(s *server) {
		crash := func(context.Context, *workspace.Document, query) (any, error) { panic("a bug") }
		hang := func(ctx context.Context, _ *workspace.Document, _ query) (any, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		}
		s.methods["textDocument/definition"] = onDocument(crash)
		s.methods["textDocument/references"] = onDocument(hang)
	})
	c.call("initialize", object{"capabilities": object{}})
	c.open(testURI, "@x = global i8 0")
	slow := c.ask("textDocument/references", at(testURI, origin))
	if code := c.errorCode("textDocument/definition", at(testURI, origin)); code != -32603 {
		t.Errorf("the panic gave %d", code)
	}
	expect(t, c.hover(testURI, origin), "@x = global i8 0")
	c.notify("$/cancelRequest", object{"id": slow})
	if reply := c.reply(slow); reply.Error == nil || reply.Error.Code != -32800 {
		t.Errorf("the cancellation gave %+v", reply)
	}
}

func TestMalformedMessagesAreAnswered(t *testing.T) {
	c := start(t, nil)
	c.open(testURI, "@x = global i8 0")
	for body, code := range map[string]int{
		``:                                 -32700,
		`{"jsonrpc": "2.0", "id": 9, "met`: -32700,
		`{"jsonrpc": "2.0"}`:               -32600,
		`[]`:                               -32600,
	} {
		fmt.Fprintf(c.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
		if reply := c.await(func(m message) bool { return m.Error != nil }); reply.Error.Code != code {
			t.Errorf("%s: %+v", body, reply.Error)
		}
	}
	expect(t, c.hover(testURI, origin), "@x = global i8 0")
}

func TestRangesOutsideTheDocumentLoseNothing(t *testing.T) {
	c := start(t, nil)
	c.open(testURI, "@a = global i8 1\r\n@b = global i8 2")
	span := func(line, character int) object {
		position := object{"line": line, "character": character}
		return object{"start": position, "end": position}
	}
	c.change(testURI,
		object{"range": span(0, 999), "text": "0"},
		object{"range": span(99, 0), "text": "0"},
		object{"range": span(-1, 0), "text": "; top\n"},
	)
	expect(t, c.hover(testURI, object{"line": 1, "character": 1}), "@a = global i8 10")
	expect(t, c.hover(testURI, object{"line": 2, "character": 1}), "@b = global i8 20")
	if got := c.hover(testURI, object{"line": 7, "character": 7}); got != "" {
		t.Errorf("past the end: %s", got)
	}
	c.change(testURI, object{"text": "@a = global i8 3"})
	expect(t, c.hover(testURI, origin), "i8 3")
}

func TestPositionEncodings(t *testing.T) {
	for encoding, column := range map[string]int{"utf-16": 22, "utf-8": 25} {
		c := start(t, object{"general": object{"positionEncodings": []string{encoding}}})
		c.open(testURI, `@"é𝄞" = global ptr   @missing`)
		expect(t, c.diagnostics(testURI), fmt.Sprintf(`"start":{"line":0,"character":%d}`, column))
	}
}

// filesWithParts adds a split-file test and a dump to the marker files, under names that come first.
func filesWithParts(t *testing.T) map[string]string {
	files := sample.Files(t)
	one, two := files["checks/bindings.ll"], files["checks/listing.ll"]
	fragment := one[strings.Index(one, "\ndefine"):strings.Index(one, "\n}")] + "\n}\n"
	files["1-split.ll"] = "; RUN: split-file %s %t\n;--- a.ll\n" + one + ";--- b.txt\ntext\n;--- c.ll\n" + two
	files["2-dump.ll"] = "; *** IR Dump After A on [module] ***\n" + one + "; *** IR Dump After B on f ***" + fragment
	return files
}

// Each of many documents gets its own random edits, all at once. After each message it must say what a fresh copy says.
func TestConcurrentEditsEqualFreshOpens(t *testing.T) {
	c, files := start(t, everyCapability), filesWithParts(t)
	names := sample.Names(files)
	var group sync.WaitGroup
	for n := range 24 {
		group.Go(func() {
			r, text := rand.New(rand.NewPCG(uint64(n), 9)), files[names[n%len(names)]]
			if n%3 == 0 {
				text = strings.ReplaceAll(text, "\n", "\r\n")
			}
			edited, fresh := fmt.Sprintf("file:///edited%d.ll", n), fmt.Sprintf("file:///fresh%d.ll", n)
			c.open(edited, text)
			for round := range 6 {
				var changes []object
				for range 1 + r.IntN(3) {
					from, to, replacement := sample.RandomEdit(r, text)
					changes = append(changes, replacing(text, from, to, replacement))
					text = text[:from] + replacement + text[to:]
				}
				c.change(edited, changes...)
				if round%2 == 0 {
					continue // the next message overtakes this one's analysis
				}
				c.open(fresh, text)
				if got, want := c.diagnostics(edited), c.diagnostics(fresh); got != want {
					t.Errorf("edited: %s\nfresh: %s", got, want)
				}
				for range 4 {
					offset := r.IntN(len(text))
					position := positionOf(text, offset+max(strings.IndexByte(text[offset:], '%'), 0))
					if got, want := c.hover(edited, position), c.hover(fresh, position); got != want {
						t.Errorf("edited: %s\nfresh: %s", got, want)
					}
				}
			}
		})
	}
	group.Wait()
}

func TestEveryRequestSurvivesDamage(t *testing.T) {
	c, files := start(t, everyCapability), filesWithParts(t)
	for seed, name := range sample.Names(files) {
		r, text := rand.New(rand.NewPCG(uint64(seed), 10)), files[name]
		for range 3 {
			c.open(testURI, text)
			for _, method := range []string{"documentSymbol", "foldingRange", "codeLens", "inlayHint", "codeAction"} {
				c.call("textDocument/"+method, within(origin, positionOf(text, len(text))))
			}
			for range 12 {
				position := at(testURI, positionOf(text, r.IntN(len(text))))
				for _, method := range []string{
					"hover", "definition", "implementation", "references", "completion", "signatureHelp",
				} {
					c.call("textDocument/"+method, position)
				}
			}
			from, to, replacement := sample.RandomEdit(r, text)
			text = text[:from] + replacement + text[to:]
		}
	}
}

func TestBinaryFilesGetOneMessage(t *testing.T) {
	c := start(t, nil)
	for text, want := range map[string]string{
		"DXBC\x01\x02 junk\n}":   "container",
		"BC\uFFFD\uFFFD5\x14\n}": "bitcode",
	} {
		c.open(testURI, text)
		if got := c.diagnostics(testURI); strings.Count(got, `"code"`) != 1 || !strings.Contains(got, want) {
			t.Errorf("%q: %s", text, got)
		}
	}
}

func TestWindowsPathsAreOneDocument(t *testing.T) {
	c := start(t, nil)
	c.open("file:///C:/my shaders/é.ll", "\uFEFF@a = global i8 1")
	c.change("file:///c%3A/my%20shaders/%C3%A9.ll", object{"text": "\uFEFF@a = global i8 2\x00"})
	expect(t, c.hover("file:///C%3A/my shaders/%C3%A9.ll", object{"line": 0, "character": 2}), "i8 2")
}
