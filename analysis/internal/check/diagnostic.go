package check

import (
	"cmp"
	"fmt"
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/fix"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
)

// A Severity is "error", "warning" or "info".
type Severity string

const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
)

// A Note is a place that bears on a diagnostic.
type Note struct {
	fact.Location
	Message string
}

// A Diagnostic is one finding. Its messages hold no control characters.
type Diagnostic struct {
	fact.Location
	Code     string
	Severity Severity
	Message  string
	Related  []Note

	fixes func() []fix.Fix // they cost too much to make before they are asked for
}

func (d *Diagnostic) note(at fact.Location, format string, args ...any) {
	if at.Stmt != nil && !at.Stmt.IsBorrowed() {
		d.Related = append(d.Related, Note{at, printable.Text(fmt.Sprintf(format, args...))})
	}
}

// Fixes returns the ways to make a diagnostic go away.
func Fixes(d Diagnostic) []fix.Fix {
	if d.fixes == nil {
		return nil
	}
	return d.fixes()
}

// MaxDiagnostics is the most that one module reports.
const MaxDiagnostics = 1000

// followOnCodes may be mere effects of a statement that is half typed: such a store leaves its variable uninitialised,
// or an output unwritten, and such a branch leaves its loop without an exit.
var followOnCodes = []string{
	codeUninitialized, codeInvalidSignature, codeInvalidSequence, codeInvalidControlFlow, codeIncompleteShader,
}

// Diagnostics returns the problems of the IR and the findings of the rules, in source order.
func (r *Report) Diagnostics() []Diagnostic {
	problems := r.facts.Module.Problems()
	var all []Diagnostic
	for _, problem := range problems[:min(len(problems), MaxDiagnostics+1)] {
		all = append(all, fromProblem(problem))
	}
	isBroken := slices.ContainsFunc(problems, func(p ir.Problem) bool {
		return p.Code == ir.SyntaxError || p.Code == ir.UndefinedName
	})
	for _, d := range r.findings {
		if !isBroken || !slices.Contains(followOnCodes, d.Code) {
			all = append(all, *d)
		}
	}
	if len(all) > MaxDiagnostics {
		all = keepWorst(all)
	}
	slices.SortStableFunc(all, bySource)
	return all
}

func fromProblem(problem ir.Problem) Diagnostic {
	d := Diagnostic{
		Location: fact.Location{Stmt: problem.Stmt, Span: problem.Span},
		Code:     problem.Code, Severity: Error, Message: printable.Text(problem.Message),
	}
	switch {
	case problem.Definition == nil:
	case problem.Code == ir.InvalidSSA:
		d.note(fact.HeadOf(problem.Definition), "defined here")
	default:
		d.note(fact.HeadOf(problem.Definition), "first defined here")
	}
	return d
}

func bySource(x, y Diagnostic) int {
	return cmp.Or(ir.Compare(x.Stmt, y.Stmt), cmp.Compare(x.Span.Start, y.Span.Start))
}

func keepWorst(all []Diagnostic) []Diagnostic {
	rank := map[Severity]int{Error: 0, Warning: 1, Info: 2}
	slices.SortStableFunc(all, func(x, y Diagnostic) int {
		return cmp.Or(cmp.Compare(rank[x.Severity], rank[y.Severity]), bySource(x, y))
	})
	const format = "only the first %d problems are shown, which is the limit; fix them to see the rest"
	return append(all[:MaxDiagnostics], Diagnostic{
		Location: all[MaxDiagnostics].Location, Code: CodeLimit, Severity: Info,
		Message: fmt.Sprintf(format, MaxDiagnostics),
	})
}
