package server

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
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
	case p == starting && method != protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "the server has not been initialized")
	case p == serving && method == protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
	case p == shuttingDown:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is shutting down")
	}
	return nil
}

// isNotification lists the notifications that the server acts on. Others are ignored.
func isNotification(method string) bool {
	return slices.Contains([]string{
		protocol.MethodExit, protocol.MethodWorkspaceDidChangeConfiguration,
		protocol.MethodTextDocumentDidOpen, protocol.MethodTextDocumentDidChange, protocol.MethodTextDocumentDidClose,
	}, method)
}

// isServed tells a request that lacks its params from one that is unknown, which the library does not.
func isServed(method string) bool {
	return method == protocol.MethodInitialize || method == methodResources || method == methodSourceMap ||
		strings.HasPrefix(method, "textDocument/") || strings.HasPrefix(method, "workspace/")
}

// clientOffers is what the client can do.
type clientOffers struct {
	utf8                     bool
	virtualDocuments         bool
	hintRefresh, lensRefresh bool
	showsPreview             bool // our extension opens the preview itself, beside the source
}

func offersOf(params *protocol.InitializeParams) (offers clientOffers) {
	isSet := func(flag *bool) bool { return flag != nil && *flag }
	if general := params.Capabilities.General; general != nil {
		offers.utf8 = slices.Contains(general.PositionEncodings, protocol.PositionEncodingKindUTF8)
	}
	if workspace := params.Capabilities.Workspace; workspace != nil {
		offers.virtualDocuments = workspace.TextDocumentContent != nil
		offers.hintRefresh = workspace.InlayHint != nil && isSet(workspace.InlayHint.RefreshSupport)
		offers.lensRefresh = workspace.CodeLens != nil && isSet(workspace.CodeLens.RefreshSupport)
	}
	var options struct{ ClientShowsPreview bool }
	offers.showsPreview = json.Unmarshal(params.InitializationOptions, &options) == nil && options.ClientShowsPreview
	return offers
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.phase, s.offers = serving, offersOf(params)
	s.configure(params.InitializationOptions)
	if params.ProcessID != nil {
		s.watchClient(int(*params.ProcessID))
	}
	encoding := protocol.PositionEncodingKindUTF16
	if s.offers.utf8 {
		encoding = protocol.PositionEncodingKindUTF8
	}
	yes := protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "dxil-lsp", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: encoding,
			TextDocumentSync: &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental)},

			HoverProvider: yes, DefinitionProvider: yes, ImplementationProvider: yes, ReferencesProvider: yes, DocumentHighlightProvider: yes,
			DocumentSymbolProvider: yes, FoldingRangeProvider: yes, InlayHintProvider: yes,

			RenameProvider:        &protocol.RenameOptions{PrepareProvider: new(true)},
			CodeLensProvider:      &protocol.CodeLensOptions{},
			CompletionProvider:    &protocol.CompletionOptions{TriggerCharacters: []string{"%", "@", "!", "#"}},
			SignatureHelpProvider: &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}},
			CodeActionProvider: &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{
				protocol.CodeActionKindQuickFix, protocol.CodeActionKindRefactor,
			}},
			ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{commandLower, commandLowerSelection, commandShowAccesses}},
			Workspace:              &protocol.WorkspaceOptions{TextDocumentContent: &protocol.TextDocumentContentOptions{Schemes: []string{previewScheme}}},
		},
	}, nil
}

func (s *server) Shutdown(context.Context) error {
	s.phase = shuttingDown
	s.previews.removeFiles() // some clients kill the process rather than say exit
	return nil
}

func (s *server) Exit(context.Context) error {
	if s.phase == shuttingDown {
		s.stop(errExit)
	}
	s.stop(ErrNoShutdown)
	return nil
}

// watchClient ends the session when the client's process does, since a child of the client may keep our input open.
// A process that cannot be seen to begin with is in another container, and is not watched.
func (s *server) watchClient(pid int) {
	process, err := os.FindProcess(pid)
	isGone := func() bool { return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone) }
	if pid <= 0 || err != nil || isGone() {
		return
	}
	s.background("watching the client", func() error {
		if runtime.GOOS == "windows" { // there, and only there, any process can be waited for
			_, err := process.Wait()
			if err == nil {
				s.stop(ErrNoShutdown)
			}
			return err
		}
		for tick := time.Tick(time.Second); !isGone(); {
			select {
			case <-tick:
			case <-s.ctx.Done():
				return nil
			}
		}
		s.stop(ErrNoShutdown)
		return nil
	})
}
