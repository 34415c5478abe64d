package server

import (
	"errors"

	"go.lsp.dev/protocol"

	"dxil-lsp/server/internal/workspace"
)

// syncParams are those of didOpen, didChange and didClose.
type syncParams struct {
	TextDocument struct {
		URI     workspace.URI
		Version int32
		Text    string
	}
	ContentChanges []workspace.Change
}

func (s *server) didOpen(params syncParams) error {
	item := params.TextDocument
	if item.URI == "" {
		return errors.New("the document has no uri")
	}
	s.workspace.Open(item.URI, item.Version, item.Text)
	if s.options.Opened != nil {
		s.options.Opened(len(item.Text))
	}
	return nil
}

func (s *server) didChange(params syncParams) error {
	return s.workspace.Change(params.TextDocument.URI, params.TextDocument.Version, params.ContentChanges)
}

func (s *server) didClose(params syncParams) error {
	closed, err := s.workspace.Close(params.TextDocument.URI)
	if err != nil {
		return err
	}
	size := closed.Len()
	err = s.publish(s.ctx, closed.URI, protocol.Optional[int32]{}, nil)
	if s.options.Closed != nil {
		s.options.Closed(size)
	}
	return err
}

func (s *server) didChangeFiles(noParams) error {
	s.workspace.CheckFiles()
	return nil
}

type renameFilesParams struct {
	Files []struct{ OldURI, NewURI workspace.URI }
}

func (s *server) didRenameFiles(params renameFilesParams) error {
	for _, file := range params.Files {
		for _, move := range s.workspace.Rename(file.OldURI, file.NewURI) {
			s.announceMove(move)
		}
	}
	return nil
}
