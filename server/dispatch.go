package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.uber.org/zap"

	"dxil-lsp/server/internal/workspace"
)

func (s *server) methodTable() map[string]method {
	return map[string]method{
		protocol.MethodInitialize:  request(s.initialize),
		protocol.MethodInitialized: notification(s.initialized),
		protocol.MethodShutdown:    request(s.shutdown),
		protocol.MethodExit:        notification(s.exit),

		protocol.MethodTextDocumentDidOpen:             notification(s.didOpen),
		protocol.MethodTextDocumentDidChange:           notification(s.didChange),
		protocol.MethodTextDocumentDidClose:            notification(s.didClose),
		protocol.MethodWorkspaceDidChangeConfiguration: notification(s.didChangeConfiguration),
		protocol.MethodWorkspaceDidChangeWatchedFiles:  notification(s.didChangeFiles),
		protocol.MethodWorkspaceDidDeleteFiles:         notification(s.didChangeFiles),
		protocol.MethodWorkspaceDidRenameFiles:         notification(s.didRenameFiles),

		protocol.MethodTextDocumentHover:             onDocument(s.hover),
		protocol.MethodTextDocumentDefinition:        onDocument(definition),
		protocol.MethodTextDocumentImplementation:    onDocument(implementation),
		protocol.MethodTextDocumentReferences:        onDocument(references),
		protocol.MethodTextDocumentDocumentHighlight: onDocument(highlights),
		protocol.MethodTextDocumentDocumentSymbol:    onDocument(s.documentSymbols),
		protocol.MethodTextDocumentFoldingRange:      onDocument(foldingRanges),
		protocol.MethodTextDocumentInlayHint:         onDocument(inlayHints),
		protocol.MethodTextDocumentCodeLens:          onDocument(codeLenses),
		protocol.MethodTextDocumentCompletion:        onDocument(completion),
		protocol.MethodTextDocumentSignatureHelp:     onDocument(s.signatureHelp),
		protocol.MethodTextDocumentPrepareRename:     onDocument(prepareRename),
		protocol.MethodTextDocumentRename:            onDocument(s.rename),
		protocol.MethodTextDocumentCodeAction:        onDocument(s.codeActions),

		protocol.MethodWorkspaceExecuteCommand:      request(s.executeCommand),
		protocol.MethodWorkspaceTextDocumentContent: request(s.textDocumentContent),

		methodResources:       request(resources),
		methodAccessesOfLine:  request(accessesOfLine),
		methodDiff:            request(s.diff),
		methodListing:         request(s.listing),
		methodSourceMap:       request(s.sourceMap),
		methodVisiblePreviews: notification(s.visiblePreviews),
	}
}

// A method handles one kind of message. The snapshot is the documents as they were when the message was read.
type method struct {
	isRequest bool
	handle    func(ctx context.Context, snapshot workspace.Snapshot, params []byte) (any, error)
}

// request decodes parameters into our own types, since the library's respell URIs and lose invalid ranges.
func request[P any](handle func(context.Context, workspace.Snapshot, P) (any, error)) method {
	decodeAndHandle := func(ctx context.Context, snapshot workspace.Snapshot, raw []byte) (any, error) {
		var params P
		if len(raw) > 0 {
			if err := json.Unmarshal(raw, &params); err != nil {
				return nil, invalidParams("%v", err)
			}
		}
		return handle(ctx, snapshot, params)
	}
	return method{isRequest: true, handle: decodeAndHandle}
}

func notification[P any](handle func(P) error) method {
	m := request(func(_ context.Context, _ workspace.Snapshot, params P) (any, error) { return nil, handle(params) })
	return method{handle: m.handle}
}

// A query holds the parameters of any request about a document.
type query struct {
	TextDocument struct{ URI workspace.URI }
	Position     workspace.Position
	Range        workspace.Range
	NewName      string
	Context      struct {
		IncludeDeclaration bool
		Only               []string
	}
}

func onDocument(handle func(context.Context, *workspace.Document, query) (any, error)) method {
	return request(func(ctx context.Context, snapshot workspace.Snapshot, q query) (any, error) {
		doc, err := snapshot.Document(q.TextDocument.URI)
		if err != nil {
			return nil, err
		}
		return handle(ctx, doc, q)
	})
}

// dispatch is the concurrency policy. Notifications run in order on the read loop. A request takes a snapshot there,
// and then runs on its own; after initialize and shutdown, the [stream] waits for the answer.
func (s *server) dispatch(ctx context.Context, req *jsonrpc2.Request) (any, error) {
	name := req.Method()
	m, isKnown := s.methods[name]
	refusal := s.phase.admit(name)
	var snapshot workspace.Snapshot
	if s.phase == serving {
		snapshot = s.workspace.Snapshot()
	}
	// Each call must release the loop exactly once, or its pooled context is reused while CancelHandler holds it.
	if req.IsCall() {
		jsonrpc2.Async(ctx)
	}
	switch {
	case !req.IsCall() && (!isKnown || m.isRequest):
		return nil, nil
	case refusal != nil:
		return nil, refusal
	case !isKnown:
		return nil, jsonrpc2.ErrMethodNotFound
	case req.IsCall() && !m.isRequest:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, name+" is a notification, and takes no id")
	}
	return m.handle(ctx, snapshot, req.Params())
}

// guard makes a fault fail one message only, with the code that LSP gives it.
func (s *server) guard(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, req *jsonrpc2.Request) (any, error) {
		name := strings.Clone(req.Method()) // the request's own is part of the message
		isCall := req.IsCall()
		start := time.Now()
		var result any
		err := s.recovering(name, func() (err error) {
			result, err = next(ctx, req)
			return err
		})
		s.log.Debug("handled", zap.String("method", name), zap.Duration("took", time.Since(start)), zap.Error(err))
		switch {
		case err == nil:
			return result, nil
		case isCall:
			return nil, wireError(err)
		}
		s.log.Warn("notification dropped", zap.String("method", name), zap.Error(err))
		return nil, nil
	}
}

// recovering turns a panic into an error.
func (s *server) recovering(task string, work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			stack := zap.ByteString("stack", debug.Stack())
			s.log.Error("internal error", zap.String("task", task), zap.Any("panic", fault), stack)
			err = jsonrpc2.NewError(jsonrpc2.InternalError, fmt.Sprintf("internal error in %s: %v", task, fault))
		}
	}()
	return work()
}

// Go runs work that no request waits for.
func (s *server) Go(task string, work func() error) {
	go func() {
		err := s.recovering(task, work)
		if err != nil && !errors.Is(err, context.Canceled) {
			s.log.Warn("failed", zap.String("task", task), zap.Error(err))
		}
	}()
}

func wireError(err error) error {
	var coded *jsonrpc2.Error
	switch {
	case errors.Is(err, context.Canceled):
		return protocol.ErrRequestCancelled
	case errors.Is(err, workspace.ErrUnknown):
		return invalidParams("%v", err)
	case errors.As(err, &coded):
		return coded
	}
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
}

func invalidParams(format string, args ...any) error {
	return jsonrpc2.NewError(jsonrpc2.InvalidParams, fmt.Sprintf(format, args...))
}
