package server

import (
	"context"

	"go.lsp.dev/protocol"

	"dxil-lsp/analysis"
)

const diagnosticSource = "dxil-lsp"

var severities = map[analysis.Severity]protocol.DiagnosticSeverity{
	analysis.Error:   protocol.DiagnosticSeverityError,
	analysis.Warning: protocol.DiagnosticSeverityWarning,
	analysis.Info:    protocol.DiagnosticSeverityInformation,
}

// diagnose publishes the diagnostics of a version at once, unless a newer one comes first.
func (s *server) diagnose(doc *document) error {
	params := &protocol.PublishDiagnosticsParams{URI: doc.uri, Version: protocol.NewOptional(doc.version)}
	if doc.refusal != nil {
		params.Diagnostics = []protocol.Diagnostic{{
			Severity: protocol.DiagnosticSeverityError, Code: protocol.String(analysis.CodeUnreadable),
			Source: protocol.NewOptional(diagnosticSource), Message: protocol.String(doc.refusal.Error()),
		}}
		return s.publish(doc.current, params)
	}
	if request, err := s.requestBehind(doc.uri); err == nil && request.To > 0 { // the preview of a selection is no whole module
		return s.publish(doc.current, params)
	}
	result, err := doc.analyze(doc.current)
	if err != nil {
		return err
	}
	for _, d := range result.Diagnostics() {
		params.Diagnostics = append(params.Diagnostics, doc.diagnostic(d))
	}
	return s.publish(doc.current, params)
}

func (s *server) publish(while context.Context, params *protocol.PublishDiagnosticsParams) error {
	s.sending.Lock()
	defer s.sending.Unlock()
	if err := while.Err(); err != nil {
		return err
	}
	return s.client.PublishDiagnostics(s.ctx, params)
}

func (doc *document) diagnostic(d analysis.Diagnostic) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range: doc.rangeOf(d.Stmt, d.Span), Severity: severities[d.Severity], Code: protocol.String(d.Code),
		Source: protocol.NewOptional(diagnosticSource), Message: protocol.String(d.Message),
	}
	for _, note := range d.Related {
		related := protocol.DiagnosticRelatedInformation{Location: doc.location(note.Stmt, note.Span), Message: note.Message}
		converted.RelatedInformation = append(converted.RelatedInformation, related)
	}
	return converted
}
