package server

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"go.lsp.dev/protocol"

	"dxil-lsp/server/internal/feature"
	"dxil-lsp/server/internal/workspace"
)

const (
	commandLower          = "dxil.lower"
	commandLowerSelection = "dxil.lowerSelection"
	commandShowAccesses   = "dxil.showAccesses"
	commandWriteChecks    = "dxil.writeChecks"
	commandApplyEdits     = "dxil.applyEdits"
)

var commands = map[string]func(*server, context.Context, invocation) (any, error){
	commandLower:          (*server).lower,
	commandLowerSelection: (*server).lowerSelection,
	commandShowAccesses:   (*server).showAccesses,
	commandWriteChecks:    (*server).writeChecks,
	commandApplyEdits:     (*server).applyEdits,
}

func commandNames() []string { return slices.Sorted(maps.Keys(commands)) }

func newCommand(title, name string, args ...any) protocol.Command {
	command := protocol.Command{Title: title, Command: name}
	for _, arg := range args {
		encoded, _ := protocol.Marshal(arg) // plain values always encode
		command.Arguments = append(command.Arguments, encoded)
	}
	return command
}

// An invocation is one use of a command.
type invocation struct {
	Command   string
	Arguments []json.RawMessage

	snapshot workspace.Snapshot
}

// decode reads the arguments, of which some must be there.
func (call invocation) decode(required int, into ...any) error {
	if len(call.Arguments) < required {
		return invalidParams("%s has %d of its %d arguments", call.Command, len(call.Arguments), required)
	}
	for i := range min(len(into), len(call.Arguments)) {
		if err := json.Unmarshal(call.Arguments[i], into[i]); err != nil {
			return invalidParams("argument %d of %s: %v", i+1, call.Command, err)
		}
	}
	return nil
}

// document reads the arguments of a command whose first is the URI of an open document.
func (call invocation) document(required int, rest ...any) (*workspace.Document, error) {
	var uri workspace.URI
	if err := call.decode(required, append([]any{&uri}, rest...)...); err != nil {
		return nil, err
	}
	return call.snapshot.Document(uri)
}

func (s *server) executeCommand(ctx context.Context, snapshot workspace.Snapshot, call invocation) (any, error) {
	run := commands[call.Command]
	if run == nil {
		return nil, invalidParams("unknown command %q", call.Command)
	}
	call.snapshot = snapshot
	return run(s, ctx, call)
}

func (s *server) lower(ctx context.Context, call invocation) (any, error) {
	var at *workspace.Position
	doc, err := call.document(1, &at)
	if err != nil {
		return nil, err
	}
	return s.show(ctx, workspace.Recipe{Kind: workspace.Preview, Source: doc.URI, Part: doc.ModuleAt(at).ID})
}

func (s *server) lowerSelection(ctx context.Context, call invocation) (any, error) {
	ranges := make([]workspace.Range, max(len(call.Arguments)-1, 0))
	var into []any
	for i := range ranges {
		into = append(into, &ranges[i])
	}
	doc, err := call.document(2, into...)
	if err != nil {
		return nil, err
	}
	if err := s.workspace.Select(doc, ranges); err != nil {
		return nil, err
	}
	return s.show(ctx, workspace.Recipe{Kind: workspace.Selection, Source: doc.URI})
}

// showAccesses is there for clients to intercept. Those that do not get the locations back.
func (*server) showAccesses(_ context.Context, call invocation) (any, error) {
	var locations protocol.LSPAny
	err := call.decode(3, new(workspace.URI), new(workspace.Position), &locations)
	return locations, err
}

// applyEdits serves a client whose code actions can only be commands.
func (s *server) applyEdits(_ context.Context, call invocation) (any, error) {
	var version int32
	var edits []feature.Edit
	doc, err := call.document(3, &version, &edits)
	if err != nil {
		return nil, err
	}
	if doc.Version != version {
		return nil, errors.New("the document has changed since this was offered")
	}
	s.apply(doc, edits)
	return nil, nil
}

func (s *server) writeChecks(ctx context.Context, call invocation) (any, error) {
	var at workspace.Position
	doc, err := call.document(2, &at)
	if err != nil {
		return nil, err
	}
	edit, err := feature.CheckLines(ctx, doc, at)
	if err != nil {
		return nil, err
	}
	s.apply(doc, []feature.Edit{edit})
	return nil, nil
}

// apply does not wait, since some clients answer only once the command has.
func (s *server) apply(doc *workspace.Document, edits []feature.Edit) {
	s.Go("applying edits", func() error {
		_, err := s.client.ApplyEdit(s.ctx, &protocol.ApplyWorkspaceEditParams{Edit: *toWorkspaceEdit(doc, edits)})
		return err
	})
}
