package fact

import (
	"strings"

	"dxil-lsp/internal/ir"
)

// A Location is a span of a statement.
type Location struct {
	Stmt *ir.Stmt
	Span ir.Span
}

// WholeOf points at a statement.
func WholeOf(s *ir.Stmt) Location { return Location{s, s.Span} }

// HeadOf points at the name that s defines, so that a long or wrapped call is not underlined whole.
func HeadOf(s *ir.Stmt) Location {
	if s.Name != "" {
		return Location{s, s.NameSpan}
	}
	return WholeOf(s)
}

// OperandOf points at the operand at a position of Args.
func OperandOf(s *ir.Stmt, position int) Location { return Location{s, s.Args[position].Span} }

// UpToOperand is OperandOf, but starts on the statement's first line even if the statement is wrapped.
func UpToOperand(s *ir.Stmt, position int) Location {
	at := OperandOf(s, position)
	if strings.ContainsAny(s.Source(ir.Span{Start: s.Span.Start, End: at.Span.Start}), "\r\n") {
		at.Span.Start = s.Span.Start
	}
	return at
}

// Text returns the source at the location.
func (at Location) Text() string { return at.Stmt.Source(at.Span) }

// Location points at the node's operand, or at the name of its result.
func (n Node) Location() Location {
	if n.Position == OwnResult {
		return HeadOf(n.Stmt())
	}
	return OperandOf(n.Stmt(), n.Position)
}
