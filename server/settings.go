package server

import (
	"context"
	"encoding/json"
	"fmt"

	"go.lsp.dev/protocol"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/lowering"
)

// settings are the section "dxil" of the client's configuration.
type settings struct {
	ShaderModel string
	Preview     struct{ Stage string }
	InlayHints  hintSettings
	CodeLens    bool
}

type hintSettings struct{ Resources, Operands, Constants, Members bool }

var defaultSettings = settings{InlayHints: hintSettings{true, true, true, true}, CodeLens: true}

func (s settings) loweringOptions() (options lowering.Options, err error) {
	options.ResourcesOnly = s.Preview.Stage == "resources"
	if !options.ResourcesOnly && s.Preview.Stage != "" && s.Preview.Stage != "dxil" {
		return options, fmt.Errorf(`preview.stage is %q, but must be "dxil" or "resources"`, s.Preview.Stage)
	}
	if s.ShaderModel != "" && s.ShaderModel != "auto" {
		options.Model, err = dxil.ParseModel(s.ShaderModel)
	}
	return options, err
}

// configure takes the settings either bare or under "dxil", since clients differ. It keeps the old ones if the new are wrong.
func (s *server) configure(raw []byte) {
	var wrapper struct{ DXIL json.RawMessage }
	if json.Unmarshal(raw, &wrapper) == nil && wrapper.DXIL != nil {
		raw = wrapper.DXIL
	}
	if len(raw) == 0 || string(raw) == "null" || string(raw) == "[]" { // Lua's empty table is an array
		return
	}
	next := s.world.settings
	err := json.Unmarshal(raw, &next)
	if err == nil {
		_, err = next.loweringOptions()
	}
	if err != nil {
		s.warn("dxil-lsp ignores its new settings: " + err.Error())
		return
	}
	s.world = &world{documents: s.world.documents, settings: next}
}

func (s *server) warn(message string) {
	s.background("showing a message", func() error {
		return s.client.ShowMessage(s.ctx, &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: message})
	})
}

func (s *server) DidChangeConfiguration(_ context.Context, params *protocol.DidChangeConfigurationParams) error {
	before := s.world.settings
	if s.configure(params.Settings); s.world.settings == before {
		return nil
	}
	if s.offers.hintRefresh {
		s.background("refreshing hints", func() error { return s.client.InlayHintRefresh(s.ctx) })
	}
	if s.offers.lensRefresh {
		s.background("refreshing lenses", func() error { return s.client.CodeLensRefresh(s.ctx) })
	}
	for _, doc := range s.world.documents {
		s.refreshPreviews(doc, s.world.settings)
	}
	return nil
}
