package server

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"dxil-lsp/server/internal/workspace"
)

type phase uint8

const (
	starting phase = iota
	serving
	shuttingDown
)

// admit refuses what LSP does not allow in a phase.
func (p phase) admit(method string) error {
	switch {
	case method == protocol.MethodExit:
		return nil
	case p == starting && method != protocol.MethodInitialize:
		code := jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized)
		return jsonrpc2.NewError(code, "the server has not been initialized")
	case p == serving && method == protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
	case p == shuttingDown:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is shutting down")
	}
	return nil
}

type initializeParams struct {
	ProcessID             int
	ClientInfo            struct{ Name string }
	RootURI               workspace.URI
	WorkspaceFolders      []struct{ URI workspace.URI }
	Capabilities          json.RawMessage
	InitializationOptions json.RawMessage
}

func (p initializeParams) folder() workspace.URI {
	if p.RootURI == "" && len(p.WorkspaceFolders) > 0 {
		return p.WorkspaceFolders[0].URI
	}
	return p.RootURI
}

// noParams takes whatever a client sends where the protocol has no parameters.
type noParams = json.RawMessage

func (s *server) initialize(_ context.Context, _ workspace.Snapshot, params initializeParams) (any, error) {
	s.offers = offersOf(params)
	s.workspace = workspace.New(s.ctx, s, workspace.Options{
		Encoding:         s.offers.encoding,
		Folder:           params.folder(),
		VirtualDocuments: s.offers.virtualDocuments,
		TempFolder:       s.folder,
	})
	s.phase = serving
	s.configureInitially(params.InitializationOptions)
	s.watchClient(params.ProcessID)
	return &protocol.InitializeResult{
		ServerInfo:   protocol.ServerInfo{Name: serverName, Version: protocol.NewOptional(s.options.Version)},
		Capabilities: s.offers.capabilities(),
	}, nil
}

const serverName = "dxil-lsp"

func (s *server) initialized(noParams) error {
	s.pullSettings()
	return nil
}

func (s *server) shutdown(context.Context, workspace.Snapshot, noParams) (any, error) {
	s.phase = shuttingDown
	s.folder.Remove() // some clients kill the process rather than say exit
	return nil, nil
}

func (s *server) exit(noParams) error {
	if s.phase == shuttingDown {
		s.stop(errExit)
	} else {
		s.stop(ErrNoShutdown)
	}
	return nil
}

// watchClient ends the session when the client's process does, since a child of the client may keep our input open.
// A process that cannot be seen to begin with is in another container, and is not watched.
func (s *server) watchClient(pid int) {
	if pid <= 0 {
		return
	}
	process, err := os.FindProcess(pid)
	if err != nil || hasEnded(process) {
		return
	}
	s.Go("watching the client", func() error {
		if err := awaitEnd(s.ctx, process); err != nil {
			return err
		}
		s.stop(ErrNoShutdown)
		return nil
	})
}

func hasEnded(process *os.Process) bool {
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

func awaitEnd(ctx context.Context, process *os.Process) error {
	if runtime.GOOS == "windows" { // there, and only there, any process can be waited for
		_, err := process.Wait()
		return err
	}
	ticks := time.Tick(time.Second)
	for !hasEnded(process) {
		select {
		case <-ticks:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
