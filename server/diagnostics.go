package server

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"dxil-lsp/analysis"
	"dxil-lsp/server/internal/feature"
	"dxil-lsp/server/internal/workspace"
)

// A board holds the diagnostics that are published. Several shaders may have some in one HLSL or root-signature file,
// and each message must give all that the file has.
type board struct {
	mu       sync.Mutex // also keeps the diagnostics of an old version from following those of a newer
	byAuthor map[workspace.URI][]feature.Diagnostic
}

// Diagnose publishes the diagnostics of a version, unless a newer one comes first.
func (s *server) Diagnose(ctx context.Context, doc *workspace.Document) error {
	found, err := feature.Diagnostics(ctx, doc)
	if err != nil {
		return err
	}
	return s.publish(ctx, doc.URI, protocol.NewOptional(doc.Version), found)
}

// publish replaces all that a document has had to say, unless the context has ended.
func (s *server) publish(
	while context.Context, author workspace.URI, version protocol.Optional[int32], found []feature.Diagnostic,
) error {
	s.board.mu.Lock()
	defer s.board.mu.Unlock()
	if err := while.Err(); err != nil {
		return err
	}
	var files []workspace.URI
	for _, d := range slices.Concat(s.board.byAuthor[author], found) {
		if d.URI != author && !slices.Contains(files, d.URI) {
			files = append(files, d.URI)
		}
	}
	s.board.post(author, found)
	err := s.send(author, version)
	for _, file := range files {
		err = errors.Join(err, s.send(file, protocol.Optional[int32]{}))
	}
	return err
}

func (s *server) send(file workspace.URI, version protocol.Optional[int32]) error {
	return s.client.PublishDiagnostics(s.ctx, &protocol.PublishDiagnosticsParams{
		URI:         uri.URI(file),
		Version:     version,
		Diagnostics: convertAll(s.board.in(file), s.toDiagnostic),
	})
}

func (b *board) post(author workspace.URI, found []feature.Diagnostic) {
	if b.byAuthor == nil {
		b.byAuthor = map[workspace.URI][]feature.Diagnostic{}
	}
	b.byAuthor[author] = found
	if len(found) == 0 {
		delete(b.byAuthor, author)
	}
}

// in returns the diagnostics of a file. What several shaders say of it is given once.
func (b *board) in(file workspace.URI) []feature.Diagnostic {
	type statement struct {
		at      workspace.Range
		message string
	}
	var found []feature.Diagnostic
	said := map[statement]bool{}
	for _, author := range slices.Sorted(maps.Keys(b.byAuthor)) {
		for _, d := range b.byAuthor[author] {
			key := statement{d.Range, d.Message}
			if d.URI == file && !said[key] {
				said[key] = true
				found = append(found, d)
			}
		}
	}
	return found
}

func (s *server) toDiagnostic(d feature.Diagnostic) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range:    toRange(d.Range),
		Severity: toSeverity(d.Severity),
		Code:     protocol.String(d.Code),
		Source:   protocol.NewOptional(serverName),
		Message:  protocol.String(d.Message),
	}
	if !s.offers.relatedInformation {
		return converted
	}
	for _, note := range d.Related {
		converted.RelatedInformation = append(converted.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: toLocation(note.URI, note.Range),
			Message:  note.Message,
		})
	}
	return converted
}

func toSeverity(severity analysis.Severity) protocol.DiagnosticSeverity {
	switch severity {
	case analysis.Error:
		return protocol.DiagnosticSeverityError
	case analysis.Warning:
		return protocol.DiagnosticSeverityWarning
	}
	return protocol.DiagnosticSeverityInformation
}
