package server

import (
	"encoding/json"
	"sync"

	"go.lsp.dev/protocol"

	"dxil-lsp/server/internal/workspace"
)

const settingsSection = "dxil"

// A configuration is what the server remembers between changes of its settings.
type configuration struct {
	mu        sync.Mutex
	initial   workspace.Settings // from initializationOptions; what the client's section lacks falls back to these
	turn      int                // counts changes, so that a late answer does not undo a newer one
	complaint string             // the last that was shown
}

// sectionIn takes settings either bare or under "dxil", since clients differ.
func sectionIn(raw []byte) (section map[string]any, isWrapped bool) {
	_ = json.Unmarshal(raw, &section) // null and Lua's [] hold no setting
	if inner, isObject := section[settingsSection].(map[string]any); isObject {
		return inner, true
	}
	return section, false
}

func (s *server) configureInitially(options []byte) {
	c := &s.configuration
	c.mu.Lock()
	defer c.mu.Unlock()
	section, _ := sectionIn(options)
	c.initial = s.readSettings(s.workspace.Settings(), section)
	s.workspace.Configure(c.initial)
}

func (s *server) didChangeConfiguration(params struct{ Settings json.RawMessage }) error {
	section, isWrapped := sectionIn(params.Settings)
	if !isWrapped && s.offers.configuration {
		s.pullSettings()
		return nil
	}
	c := &s.configuration
	c.mu.Lock()
	defer c.mu.Unlock()
	c.turn++
	s.configure(s.readSettings(s.workspace.Settings(), section))
	return nil
}

func (s *server) pullSettings() {
	if !s.offers.configuration {
		return
	}
	c := &s.configuration
	c.mu.Lock()
	defer c.mu.Unlock()
	c.turn++
	turn := c.turn
	s.Go("asking for the settings", func() error {
		items := []protocol.ConfigurationItem{{Section: new(settingsSection)}}
		answers, err := s.client.Configuration(s.ctx, &protocol.ConfigurationParams{Items: items})
		c.mu.Lock()
		defer c.mu.Unlock()
		if len(answers) > 0 && turn == c.turn {
			section, _ := sectionIn(answers[0])
			s.configure(s.readSettings(c.initial, section))
		}
		return err
	})
}

// readSettings tells the user of wrong values, once. It needs configuration.mu.
func (s *server) readSettings(base workspace.Settings, section map[string]any) workspace.Settings {
	settings, err := base.With(section)
	complaint := ""
	if err != nil {
		complaint = err.Error()
	}
	if complaint != "" && complaint != s.configuration.complaint {
		s.showMessage(protocol.MessageTypeWarning, complaint)
	}
	s.configuration.complaint = complaint
	return settings
}

func (s *server) configure(settings workspace.Settings) {
	changed := s.workspace.Configure(settings)
	if changed && s.offers.hintRefresh {
		s.Go("refreshing hints", func() error { return s.client.InlayHintRefresh(s.ctx) })
	}
	if changed && s.offers.lensRefresh {
		s.Go("refreshing lenses", func() error { return s.client.CodeLensRefresh(s.ctx) })
	}
}

func (s *server) showMessage(level protocol.MessageType, message string) {
	s.Go("showing a message", func() error {
		return s.client.ShowMessage(s.ctx, &protocol.ShowMessageParams{Type: level, Message: message})
	})
}
