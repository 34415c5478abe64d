package server

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"strings"
	"sync"
	"testing"

	"dxil-lsp/server/internal/marked"
)

type object = map[string]any

type message struct {
	ID     *int
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *struct {
		Code    int
		Message string
	}
	published published
}

type published struct {
	URI         string
	Version     int
	Diagnostics json.RawMessage
}

// A client speaks raw JSON to a server in the same process, so that it can also say what no library would.
type client struct {
	testing.TB
	ended chan error

	writing sync.Mutex
	in      io.WriteCloser

	arrived  *sync.Cond
	inbox    []message
	ids      int
	versions map[string]int
	section  object // of its settings
}

// connect lets a test change the server before it runs.
func connect(t testing.TB, adjust ...func(*server)) *client {
	serverIn, in := io.Pipe()
	out, serverOut := io.Pipe()
	c := &client{TB: t, ended: make(chan error, 1), in: in, versions: map[string]int{}}
	c.arrived = sync.NewCond(new(sync.Mutex))
	s := newServer(t.Context(), newStream(serverIn, serverOut), Options{})
	for _, f := range adjust {
		f(s)
	}
	go func() { c.ended <- s.run() }()
	go c.receive(bufio.NewReader(out))
	t.Cleanup(func() { _, _ = in.Close(), out.Close() })
	return c
}

func start(t testing.TB, capabilities object) *client {
	c := connect(t)
	c.call("initialize", object{"capabilities": capabilities})
	return c
}

func (c *client) receive(out *bufio.Reader) {
	for {
		header, err := textproto.NewReader(out).ReadMIMEHeader()
		length, _ := strconv.Atoi(header.Get("Content-Length"))
		var m message
		if err != nil || json.NewDecoder(io.LimitReader(out, int64(length))).Decode(&m) != nil {
			return
		}
		m.published = decode[published](m.Params)
		c.arrived.L.Lock()
		if m.ID != nil && m.Method != "" {
			go c.send(object{"id": *m.ID, "result": c.answerTo(m.Method)})
		}
		c.inbox = append(c.inbox, m)
		c.arrived.L.Unlock()
		c.arrived.Broadcast()
	}
}

func (c *client) answerTo(method string) any {
	if method == "workspace/configuration" {
		return []any{c.section}
	}
	return object{"success": true, "applied": true}
}

func (c *client) send(m object) {
	m["jsonrpc"] = "2.0"
	body, _ := json.Marshal(m)
	c.writing.Lock()
	defer c.writing.Unlock()
	fmt.Fprintf(c.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

func (c *client) await(wanted func(message) bool) message {
	c.arrived.L.Lock()
	defer c.arrived.L.Unlock()
	for {
		for i, m := range c.inbox {
			if wanted(m) {
				c.inbox = append(c.inbox[:i], c.inbox[i+1:]...)
				return m
			}
		}
		c.arrived.Wait()
	}
}

func (c *client) awaitMethod(method string) string {
	return string(c.await(func(m message) bool { return m.Method == method }).Params)
}

func (c *client) notify(method string, params any) {
	c.send(object{"method": method, "params": params})
}

func (c *client) ask(method string, params any) (id int) {
	c.arrived.L.Lock()
	c.ids++
	request := object{"id": c.ids, "method": method}
	id = c.ids
	c.arrived.L.Unlock()
	if params != nil {
		request["params"] = params
	}
	c.send(request)
	return id
}

func (c *client) reply(id int) message {
	return c.await(func(m message) bool { return m.Method == "" && m.ID != nil && *m.ID == id })
}

// errorCode returns 0 if the request succeeds.
func (c *client) errorCode(method string, params any) int {
	if reply := c.reply(c.ask(method, params)); reply.Error != nil {
		return reply.Error.Code
	}
	return 0
}

func (c *client) call(method string, params any) json.RawMessage {
	c.Helper()
	reply := c.reply(c.ask(method, params))
	if reply.Error != nil {
		c.Errorf("%s: %+v", method, reply.Error)
	}
	return reply.Result
}

func decode[T any](raw []byte) (v T) {
	_ = json.Unmarshal(raw, &v) // what does not fit stays zero, and fails the caller's comparison
	return v
}

func (c *client) nextVersion(uri string) int {
	c.arrived.L.Lock()
	defer c.arrived.L.Unlock()
	c.versions[uri]++
	return c.versions[uri]
}

func (c *client) open(uri, text string) {
	item := object{"uri": uri, "languageId": "llvm", "version": c.nextVersion(uri), "text": text}
	c.notify("textDocument/didOpen", object{"textDocument": item})
}

func (c *client) close(uri string) { c.notify("textDocument/didClose", about(uri)) }

func (c *client) configure(section object) {
	c.notify("workspace/didChangeConfiguration", object{"settings": object{"dxil": section}})
}

func (c *client) change(uri string, changes ...object) {
	item := object{"uri": uri, "version": c.nextVersion(uri)}
	c.notify("textDocument/didChange", object{"textDocument": item, "contentChanges": changes})
}

// diagnostics returns those of the newest version, as JSON in which the document's URI is "URI".
func (c *client) diagnostics(uri string) string {
	m := c.await(func(m message) bool { return m.published.URI == uri && m.published.Version == c.versions[uri] })
	return strings.ReplaceAll(string(m.published.Diagnostics), uri, "URI")
}

func (c *client) hover(uri string, position any) string {
	result := c.call("textDocument/hover", at(uri, position))
	return strings.ReplaceAll(decode[struct{ Contents struct{ Value string } }](result).Contents.Value, uri, "URI")
}

// unversioned returns the next diagnostics of a file that is not open.
func (c *client) unversioned(uri string) string {
	m := c.await(func(m message) bool {
		return m.published.URI == uri && m.published.Diagnostics != nil && m.published.Version == 0
	})
	return string(m.published.Diagnostics)
}

func (c *client) text(method string, params any) string {
	c.Helper()
	return string(c.call(method, params))
}

func about(uri string) object { return object{"textDocument": object{"uri": uri}} }

func at(uri string, position any) object {
	return object{"textDocument": object{"uri": uri}, "position": position}
}

func within(start, end any) object {
	return object{"textDocument": object{"uri": testURI}, "range": object{"start": start, "end": end}}
}

func replacing(text string, start, end int, replacement string) object {
	return object{"range": object{"start": positionOf(text, start), "end": positionOf(text, end)}, "text": replacement}
}

var (
	expect     = marked.Expect
	find       = marked.Find
	positionOf = marked.PositionOf
)
