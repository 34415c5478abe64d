// Package engine answers what an engine's build asks about its shaders: whether they fit their root signatures and
// each other, what changed between two builds, and which findings should stop the build.
// It works on the results of package analysis, and prints nothing.
package engine

import (
	"fmt"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
	"dxil-lsp/internal/rootsig"
)

// The codes of the findings that this package makes. The table of checks in package analysis describes them.
const (
	CodeInvalidRoot       = "invalid-root-signature"
	CodeRootMismatch      = "root-signature-mismatch"
	CodeSignatureMismatch = "signature-mismatch"
	CodeStageConflict     = "stage-conflict"
	CodeEmpty             = "empty-input"
)

func errorAt(at analysis.Location, code, format string, args ...any) analysis.Diagnostic {
	message := printable.Text(fmt.Sprintf(format, args...))
	return analysis.Diagnostic{Location: at, Code: code, Severity: analysis.Error, Message: message}
}

// headOf points at the name that s defines, so that a long call is not underlined whole.
func headOf(s *ir.Stmt) analysis.Location {
	if s.Name != "" {
		return analysis.Location{Stmt: s, Span: s.NameSpan}
	}
	return analysis.Location{Stmt: s, Span: s.Span}
}

// locate finds a span of a signature that was read from m's metadata.
func locate(m *ir.Module, at rootsig.Span) analysis.Location {
	s, start := m.StmtAt(at.Start)
	return analysis.Location{Stmt: s, Span: ir.Span{Start: int32(start), End: int32(start + at.End - at.Start)}}
}
