package server

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// maxMessage leaves room for the largest document with every byte escaped as some clients do.
const maxMessage = 1 << 30

// A stream answers a message that is not JSON-RPC with an error, and goes on. The library's own ends the connection
// there, and keeps buffers as large as the largest messages for ever.
type stream struct {
	in *textproto.Reader

	writing sync.Mutex
	out     *bufio.Writer
}

func newStream(in io.Reader, out io.Writer) *stream {
	return &stream{in: textproto.NewReader(bufio.NewReader(in)), out: bufio.NewWriter(out)}
}

func (s *stream) Read(context.Context) (jsonrpc2.Message, int64, error) {
	for {
		body, err := s.readBody()
		if err != nil {
			return nil, 0, err
		}
		message, err := jsonrpc2.DecodeMessage(body)
		if err == nil {
			return message, int64(len(body)), nil
		}
		if _, err := s.writeBody(refusalOf(body, err)); err != nil {
			return nil, 0, err
		}
	}
}

func (s *stream) readBody() ([]byte, error) {
	header, err := s.in.ReadMIMEHeader()
	if err != nil {
		return nil, err
	}
	stated := header.Get("Content-Length")
	length, err := strconv.Atoi(stated)
	if err != nil || length < 0 || length > maxMessage {
		return nil, fmt.Errorf("a message's Content-Length is %q, but must be from 0 to %d", stated, maxMessage)
	}
	body := make([]byte, length)
	_, err = io.ReadFull(s.in.R, body)
	return body, err
}

// refusalOf is the answer to a message whose id cannot be told.
func refusalOf(body []byte, cause error) []byte {
	code := jsonrpc2.ParseError
	if json.Valid(body) {
		code = jsonrpc2.InvalidRequest
	}
	fault := map[string]any{"code": code, "message": cause.Error()}
	reply, _ := json.Marshal(map[string]any{"jsonrpc": jsonrpc2.Version, "id": nil, "error": fault}) // plain values
	return reply
}

func (s *stream) Write(_ context.Context, message jsonrpc2.Message) (int64, error) {
	response, isResponse := message.(*jsonrpc2.Response)
	if !isResponse || response.Err() != nil || len(response.Result()) == 0 {
		return s.writeBody(jsonrpc2.AppendMessage(nil, message))
	}
	// A result may be a preview of many megabytes, so it is not copied into its envelope.
	const placeholder = "0"
	envelope := jsonrpc2.AppendResponse(nil, response.ID(), []byte(placeholder), nil)
	before, after, _ := bytes.Cut(envelope, []byte(`"result":`+placeholder))
	return s.writeBody(before, []byte(`"result":`), response.Result(), after)
}

func (s *stream) writeBody(pieces ...[]byte) (int64, error) {
	length := 0
	for _, piece := range pieces {
		length += len(piece)
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	fmt.Fprintf(s.out, "Content-Length: %d\r\n\r\n", length)
	for _, piece := range pieces {
		_, _ = s.out.Write(piece) // Flush reports it
	}
	return int64(length), s.out.Flush()
}

// Close leaves the reader and the writer to their owner.
func (*stream) Close() error { return nil }

// codec lets invalid UTF-8 through as U+FFFD; the default fails the call.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error) {
	if shown, isText := v.(shownDocument); isText {
		return shown.encode(), nil
	}
	return protocol.Marshal(v)
}

func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }
