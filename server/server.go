// Package server speaks the Language Server Protocol. It is the only importer of go.lsp.dev,
// and the only place where positions are anything but byte offsets.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"go.uber.org/zap"
)

// ErrNoShutdown means that the client left, or died, without asking the server to shut down.
var ErrNoShutdown = errors.New("the client left without a shutdown request")

type server struct {
	protocol.UnimplementedServer
	log     *zap.Logger
	version string
	conn    jsonrpc2.Conn
	client  protocol.Client
	ctx     context.Context // ends with the session; a handler's own must not outlive the handler
	stop    context.CancelCauseFunc

	// Only the read loop touches these. A request gets the world as it was when the request was read.
	phase phase
	world *world

	offers   clientOffers // set by initialize
	previews previews
	sending  sync.Mutex // keeps the diagnostics of an old version from following those of a newer
}

// A world is the open documents and the settings at one moment. It is immutable.
type world struct {
	documents map[uri.URI]*document
	settings  settings
}

type worldKey struct{}

func worldOf(ctx context.Context) *world { return ctx.Value(worldKey{}).(*world) }

// Serve runs one session, and returns when the client says exit or goes away.
func Serve(in io.Reader, out io.Writer, log *zap.Logger, version string) error {
	s := newServer(newStream(in, out), log, version)
	return s.run(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler))
}

func newServer(stream jsonrpc2.Stream, log *zap.Logger, version string) *server {
	s := &server{log: log, version: version, world: &world{settings: defaultSettings}}
	s.conn = jsonrpc2.NewConn(stream, jsonrpc2.WithCodec(codec{}))
	s.client = protocol.ClientDispatcher(s.conn)
	s.ctx, s.stop = context.WithCancelCause(context.Background())
	return s
}

// errExit is the cause of an orderly end.
var errExit = errors.New("exit")

func (s *server) run(features jsonrpc2.Handler) error {
	defer s.previews.removeFiles()
	// protocol.NewServer is no use: it reorders edits, and drops the connection on any fault in a notification.
	s.conn.Go(s.ctx, s.guard(protocol.CancelHandler(s.dispatch(features))))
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

// dispatch is the concurrency policy. Notifications and lifecycle requests run in order on the read loop;
// every other request pins the current world and then runs on its own.
func (s *server) dispatch(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, req *jsonrpc2.Request) (any, error) {
		method := req.Method()
		err := s.phase.admit(method)
		ctx = context.WithValue(ctx, worldKey{}, s.world)
		// Every call must release the loop exactly once, or its pooled context is reused while CancelHandler still holds it.
		if inOrder := method == protocol.MethodInitialize || method == protocol.MethodShutdown; req.IsCall() && inOrder {
			defer jsonrpc2.Async(ctx)
		} else if req.IsCall() {
			jsonrpc2.Async(ctx)
		}
		switch {
		case err != nil:
			return nil, err
		case req.IsCall() && isNotification(method):
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, method+" is a notification, and takes no id")
		case method == protocol.MethodTextDocumentDidChange:
			return nil, s.didChange(req.Params())
		case !req.IsCall() && !isNotification(method):
			return nil, nil
		case len(req.Params()) == 0 && method != protocol.MethodShutdown && req.IsCall() && !isServed(method):
			return nil, jsonrpc2.ErrMethodNotFound
		}
		return next(ctx, req)
	}
}

// guard makes a fault fail one message only, with the code that LSP gives it.
func (s *server) guard(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, req *jsonrpc2.Request) (result any, err error) {
		method, isCall, start := string([]byte(req.Method())), req.IsCall(), time.Now()
		defer func() {
			if fault := recover(); fault != nil {
				result, err = nil, s.panicked(method, fault)
			}
			s.log.Debug("handled", zap.String("method", method), zap.Duration("took", time.Since(start)), zap.Error(err))
			if err != nil && !isCall {
				s.log.Warn("notification dropped", zap.String("method", method), zap.Error(err))
				err = nil
			}
			if err != nil {
				result, err = nil, wireError(err)
			}
		}()
		return next(ctx, req)
	}
}

func (s *server) panicked(task string, fault any) error {
	s.log.Error("internal error", zap.String("task", task), zap.Any("panic", fault), zap.ByteString("stack", debug.Stack()))
	return jsonrpc2.NewError(jsonrpc2.InternalError, fmt.Sprintf("internal error in %s: %v", task, fault))
}

// background runs work that no request waits for.
func (s *server) background(task string, work func() error) {
	go func() {
		defer func() {
			if fault := recover(); fault != nil {
				_ = s.panicked(task, fault) // logged, and there is nobody to answer
			}
		}()
		if err := work(); err != nil && !errors.Is(err, context.Canceled) {
			s.log.Warn("failed", zap.String("task", task), zap.Error(err))
		}
	}()
}

func wireError(err error) error {
	var coded *jsonrpc2.Error
	switch {
	case errors.Is(err, context.Canceled):
		return protocol.ErrRequestCancelled
	case !errors.As(err, &coded):
		return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
	case coded.Code == jsonrpc2.ParseError: // the library's word for params of the wrong shape
		return invalidParams("%v", err)
	}
	return coded
}

func invalidParams(format string, args ...any) error {
	return jsonrpc2.NewError(jsonrpc2.InvalidParams, fmt.Sprintf(format, args...))
}
