package server

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"sync"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// maxMessage leaves room for the largest document with every byte escaped as some clients do.
const maxMessage = 1 << 30

// A stream answers a message that is not JSON-RPC with an error, and goes on. The library's own ends the connection
// there, and keeps buffers as large as the largest messages for ever.
type stream struct {
	in *textproto.Reader

	// No message is read between a lifecycle request and its answer, or an exit could overtake that.
	awaited atomic.Pointer[awaitedCall]

	writing sync.Mutex
	closed  atomic.Bool
	out     *bufio.Writer
}

type awaitedCall struct {
	id       jsonrpc2.ID
	answered chan struct{}
}

func newStream(in io.Reader, out io.Writer) *stream {
	return &stream{in: textproto.NewReader(bufio.NewReader(in)), out: bufio.NewWriter(out)}
}

func (s *stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	if call := s.awaited.Load(); call != nil {
		select {
		case <-call.answered:
		case <-ctx.Done():
			return nil, 0, ctx.Err()
		}
	}
	for {
		body, err := s.readBody()
		if err != nil {
			return nil, 0, err
		}
		message, err := jsonrpc2.DecodeMessage(body)
		if err == nil {
			s.awaitIfLifecycle(message)
			return message, int64(len(body)), nil
		}
		if err := s.writeBody(refusalOf(body, err)); err != nil {
			return nil, 0, err
		}
	}
}

func (s *stream) awaitIfLifecycle(message jsonrpc2.Message) {
	call, isCall := message.(*jsonrpc2.Call)
	if isCall && (call.Method() == protocol.MethodInitialize || call.Method() == protocol.MethodShutdown) {
		s.awaited.Store(&awaitedCall{call.ID(), make(chan struct{})})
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
	body := jsonrpc2.AppendMessage(nil, message)
	err := s.writeBody(body)
	s.releaseIfAwaited(body)
	return int64(len(body)), err
}

func (s *stream) writeBody(body []byte) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.closed.Load() {
		return context.Canceled
	}
	fmt.Fprintf(s.out, "Content-Length: %d\r\n\r\n", len(body))
	_, _ = s.out.Write(body) // Flush reports it
	return s.out.Flush()
}

// releaseIfAwaited reads back what was sent, since the library's outgoing messages are of types that it hides.
func (s *stream) releaseIfAwaited(sent []byte) {
	call := s.awaited.Load()
	if call == nil {
		return
	}
	message, _ := jsonrpc2.DecodeMessage(sent) // it has just been encoded
	response, isResponse := message.(*jsonrpc2.Response)
	if isResponse && response.ID() == call.id && s.awaited.CompareAndSwap(call, nil) {
		close(call.answered)
	}
}

// Close ends the writing, and leaves the reader and the writer to their owner.
func (s *stream) Close() error {
	s.closed.Store(true)
	return nil
}

// codec lets invalid UTF-8 through as U+FFFD; the default fails the call.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error) {
	if shown, isText := v.(shownDocument); isText {
		return shown.encode(), nil
	}
	return protocol.Marshal(v)
}

func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }
