package server

import (
	"context"
	"encoding/json"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// A stream answers a message that is not JSON-RPC with an error, and goes on. The library's own ends the connection.
type stream struct {
	jsonrpc2.Stream
	frames framer
}

type framer interface {
	ReadFrame(context.Context) ([]byte, int64, error)
	WriteFrame(context.Context, []byte) (int64, error)
}

type stdio struct {
	io.Reader
	io.Writer
}

func (stdio) Close() error { return nil }

func newStream(in io.Reader, out io.Writer) jsonrpc2.Stream {
	inner := jsonrpc2.NewStream(stdio{in, out})
	return stream{inner, inner.(framer)}
}

func (s stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		frame, size, err := s.frames.ReadFrame(ctx)
		if err != nil {
			return nil, 0, err
		}
		message, err := jsonrpc2.DecodeMessage(frame)
		if err == nil {
			return message, size, nil
		}
		code := jsonrpc2.ParseError
		if json.Valid(frame) {
			code = jsonrpc2.InvalidRequest
		}
		reply, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": nil, "error": map[string]any{"code": code, "message": err.Error()}})
		if _, err := s.frames.WriteFrame(ctx, reply); err != nil {
			return nil, 0, err
		}
	}
}

// codec lets invalid UTF-8 through as U+FFFD; the default fails the call.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }
