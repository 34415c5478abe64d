// Package server is a language server for DirectX shader IR. [Run] serves one editor over a pair of streams.
//
// The package holds only the Language Server Protocol: framing, dispatch, capabilities, and the conversion of plain
// values to its types. It changes nothing that belongs to the whole process.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.uber.org/zap"

	"dxil-lsp/server/internal/workspace"
)

// ErrNoShutdown means that the client left, or died, without asking the server to shut down.
var ErrNoShutdown = errors.New("the client left without a shutdown request")

// Options configure a session. The zero value is valid.
type Options struct {
	// Log receives faults and, at the debug level, a line for each message.
	Log *zap.Logger
	// Version is what the server tells the client of itself.
	Version string
	// Opened and Closed are told the size in bytes of each document, once it has been parsed or forgotten.
	// Those are good moments to collect garbage. No message is read until they return.
	Opened, Closed func(size int)
}

// Run serves one session, until the client says exit or goes away, or ctx ends. It returns nil after an orderly
// shutdown and exit. A read from in may still be pending when it returns.
func Run(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	stream := newStream(in, out)
	defer func() { _ = stream.Close() }() // which cannot fail
	return newServer(ctx, stream, options).run()
}

type server struct {
	options Options
	log     *zap.Logger
	methods map[string]method
	conn    jsonrpc2.Conn
	client  protocol.Client
	ctx     context.Context // ends with the session; a handler's own must not outlive the handler
	stop    context.CancelCauseFunc

	folder *workspace.TempFolder

	phase phase // changes only while no message is being read

	// These are set by initialize, and never change.
	offers    offers
	workspace *workspace.Workspace

	configuration configuration
	board         board
}

func newServer(ctx context.Context, stream jsonrpc2.Stream, options Options) *server {
	s := &server{options: options, log: cmp.Or(options.Log, zap.NewNop())}
	s.methods = s.methodTable()
	s.conn = jsonrpc2.NewConn(stream, jsonrpc2.WithCodec(codec{}))
	s.client = protocol.ClientDispatcher(s.conn)
	s.ctx, s.stop = context.WithCancelCause(ctx)
	s.folder = new(workspace.TempFolder)
	return s
}

// errExit is the cause of an orderly end.
var errExit = errors.New("exit")

func (s *server) run() error {
	defer s.folder.Remove()
	// protocol.NewServer is no use: it reorders edits, respells URIs, and ends at any fault in a notification.
	s.conn.Go(s.ctx, s.guard(protocol.CancelHandler(s.dispatch)))
	select {
	case <-s.ctx.Done():
	case <-s.conn.Done():
		if err := s.conn.Err(); err != nil && !errors.Is(err, io.EOF) {
			s.stop(fmt.Errorf("cannot read from the client: %w", err))
		}
		s.stop(ErrNoShutdown)
	}
	if cause := context.Cause(s.ctx); !errors.Is(cause, errExit) {
		return cause
	}
	return nil
}
