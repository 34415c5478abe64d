package server

import (
	"encoding/json"
	"slices"

	"go.lsp.dev/protocol"

	"dxil-lsp/server/internal/feature"
	"dxil-lsp/server/internal/workspace"
)

// offers are what the client can do. Nothing beyond the protocol's first version is sent without asking here.
type offers struct {
	encoding    workspace.Encoding
	hoverFormat feature.Format
	symbolKinds []protocol.SymbolKind

	actionLiterals, preferredActions bool
	nestedSymbols                    bool
	labelOffsets                     bool
	prepareRename                    bool
	relatedInformation               bool

	applyEdit, annotatedEdits bool
	configuration             bool
	hintRefresh, lensRefresh  bool
	virtualDocuments          bool
	showDocument              bool
	showsPreview              bool // our extension opens derived documents itself
}

// clientCapabilities are those of the protocol's that we look at.
type clientCapabilities struct {
	General struct {
		PositionEncodings []protocol.PositionEncodingKind
	}
	Window struct{ ShowDocument struct{ Support bool } }

	Workspace struct {
		ApplyEdit, Configuration bool
		WorkspaceEdit            struct {
			DocumentChanges         bool
			ChangeAnnotationSupport any
		}
		InlayHint, CodeLens struct{ RefreshSupport bool }
		TextDocumentContent any
	}

	TextDocument struct {
		Hover      struct{ ContentFormat []protocol.MarkupKind }
		CodeAction struct {
			CodeActionLiteralSupport any
			IsPreferredSupport       bool
		}
		DocumentSymbol struct {
			HierarchicalDocumentSymbolSupport bool
			SymbolKind                        struct{ ValueSet []protocol.SymbolKind }
		}
		SignatureHelp struct {
			SignatureInformation struct {
				ParameterInformation struct{ LabelOffsetSupport bool }
			}
		}
		Rename             struct{ PrepareSupport bool }
		PublishDiagnostics struct{ RelatedInformation bool }
	}
}

func offersOf(params initializeParams) offers {
	// What has the wrong shape, such as Lua's [] for an empty table, is not offered; the rest is still read.
	var c clientCapabilities
	_ = json.Unmarshal(params.Capabilities, &c)
	var options struct{ ClientShowsPreview bool }
	_ = json.Unmarshal(params.InitializationOptions, &options)

	document, edits := c.TextDocument, c.Workspace.WorkspaceEdit
	isHelix := params.ClientInfo.Name == "helix" // which shows documents without saying that it can
	o := offers{
		symbolKinds:        document.DocumentSymbol.SymbolKind.ValueSet,
		actionLiterals:     document.CodeAction.CodeActionLiteralSupport != nil,
		preferredActions:   document.CodeAction.IsPreferredSupport,
		nestedSymbols:      document.DocumentSymbol.HierarchicalDocumentSymbolSupport,
		labelOffsets:       document.SignatureHelp.SignatureInformation.ParameterInformation.LabelOffsetSupport,
		prepareRename:      document.Rename.PrepareSupport,
		relatedInformation: document.PublishDiagnostics.RelatedInformation,
		applyEdit:          c.Workspace.ApplyEdit,
		annotatedEdits:     edits.DocumentChanges && edits.ChangeAnnotationSupport != nil,
		configuration:      c.Workspace.Configuration,
		hintRefresh:        c.Workspace.InlayHint.RefreshSupport,
		lensRefresh:        c.Workspace.CodeLens.RefreshSupport,
		showDocument:       c.Window.ShowDocument.Support || isHelix,
		showsPreview:       options.ClientShowsPreview,
	}
	o.virtualDocuments = o.showsPreview || c.Workspace.TextDocumentContent != nil
	if slices.Contains(c.General.PositionEncodings, protocol.PositionEncodingKindUTF8) {
		o.encoding = workspace.UTF8
	}
	if slices.Contains(document.Hover.ContentFormat, protocol.MarkupKindMarkdown) {
		o.hoverFormat = feature.Markdown
	}
	return o
}

// capabilities are what the server offers in return.
func (o offers) capabilities() protocol.ServerCapabilities {
	yes := protocol.Boolean(true)
	anyFile := protocol.FileOperationRegistrationOptions{
		Filters: []protocol.FileOperationFilter{{Pattern: protocol.FileOperationPattern{Glob: "**"}}},
	}
	c := protocol.ServerCapabilities{
		PositionEncoding: protocol.PositionEncodingKindUTF16,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindIncremental),
		},
		HoverProvider:             yes,
		DefinitionProvider:        yes,
		ImplementationProvider:    yes,
		ReferencesProvider:        yes,
		DocumentHighlightProvider: yes,
		DocumentSymbolProvider:    yes,
		FoldingRangeProvider:      yes,
		InlayHintProvider:         yes,
		RenameProvider:            yes,
		CodeActionProvider:        yes,
		CodeLensProvider:          &protocol.CodeLensOptions{},
		// Editors suggest nothing by themselves within the string of target("dx.…").
		CompletionProvider:     &protocol.CompletionOptions{TriggerCharacters: []string{"%", "@", "!", "#", `"`, "."}},
		SignatureHelpProvider:  &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}},
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: commandNames()},
		Workspace: &protocol.WorkspaceOptions{
			TextDocumentContent: &protocol.TextDocumentContentOptions{Schemes: workspace.Schemes()},
			FileOperations:      &protocol.FileOperationOptions{DidRename: anyFile, DidDelete: anyFile},
		},
	}
	if o.encoding == workspace.UTF8 {
		c.PositionEncoding = protocol.PositionEncodingKindUTF8
	}
	if o.prepareRename {
		c.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	if o.actionLiterals {
		kinds := []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, protocol.CodeActionKindRefactor}
		c.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: kinds}
	}
	return c
}
