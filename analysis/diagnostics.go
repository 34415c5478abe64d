package analysis

import (
	"dxil-lsp/analysis/internal/check"
	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/fix"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

type (
	// A Diagnostic is one finding.
	Diagnostic = check.Diagnostic
	// A Severity is "error", "warning" or "info".
	Severity = check.Severity
	// A Location is a span of a statement.
	Location = fact.Location
	// A Note is a place that bears on a diagnostic.
	Note = check.Note
	// A Check documents one diagnostic code.
	Check = check.Check
	// A Fix is a set of edits that leaves valid IR, in which each access reaches what it reached before.
	Fix = fix.Fix
	// An Edit replaces the text at a location.
	Edit = fix.Edit
)

// The severities.
const (
	Error   = check.Error
	Warning = check.Warning
	Info    = check.Info
)

const (
	// CodeLimit is the code of a diagnostic that says where the tool stopped.
	CodeLimit = check.CodeLimit
	// CodeUnreadable is the code of the one diagnostic for a file that cannot be read.
	CodeUnreadable = check.CodeUnreadable
	// MaxDiagnostics is the most that one module reports.
	MaxDiagnostics = check.MaxDiagnostics
)

// Checks lists every diagnostic code.
func Checks() []Check { return check.All() }

// Diagnostics returns the problems of the IR and the findings of the checks, in source order.
func (a *Result) Diagnostics() []Diagnostic { return a.report.Diagnostics() }

// Fixes returns the ways to make one of the result's diagnostics go away.
func (a *Result) Fixes(d Diagnostic) []Fix { return check.Fixes(d) }

// Refactorings returns the changes that can be made at a statement although nothing is wrong with it.
func (a *Result) Refactorings(s *ir.Stmt) []Fix {
	for site := range a.resolved.Sites(s) {
		if site.Step().Role() != dxil.BindsImplicitly {
			break
		}
		if t, ok := a.resolved.ReachOf(site.Result()).Only(); ok && t.Resource.Bound {
			return fix.BindExplicitly(a.resolved.Facts, t.Resource)
		}
	}
	return nil
}
