package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"dxil-lsp/internal/ir"
)

// A Severity is "error", "warning" or "info".
type Severity string

const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
)

// A Location is a span of a statement.
type Location struct {
	Stmt *ir.Stmt
	Span ir.Span
}

func wholeOf(s *ir.Stmt) Location { return Location{s, s.Span} }

func operandOf(s *ir.Stmt, position int) Location { return Location{s, s.Args[position].Span} }

// headOf points at the name that s defines, so that a long or wrapped call is not underlined whole.
func headOf(s *ir.Stmt) Location {
	if s.Name != "" {
		return Location{s, s.NameSpan}
	}
	return wholeOf(s)
}

// A Note is a place that bears on a diagnostic.
type Note struct {
	Location
	Message string
}

// A Diagnostic is one finding. Its messages hold no control characters.
type Diagnostic struct {
	Location
	Code     string
	Severity Severity
	Message  string
	Related  []Note

	fixes func(*Result) []Fix
}

// Fixes returns the ways to make a diagnostic of a go away.
func (a *Result) Fixes(d Diagnostic) []Fix {
	if d.fixes == nil {
		return nil
	}
	return d.fixes(a)
}

// MaxDiagnostics is the most that one file reports.
const MaxDiagnostics = 1000

// Diagnostics returns the problems of the IR and the findings of the checks, in source order.
func (a *Result) Diagnostics() []Diagnostic {
	problems := a.Module.Problems()
	var all []Diagnostic
	for _, problem := range problems[:min(len(problems), MaxDiagnostics+1)] {
		d := Diagnostic{Location: Location{problem.Stmt, problem.Span}, Code: problem.Code, Severity: Error, Message: Printable(problem.Message)}
		if problem.Definition != nil {
			d.Related = []Note{{headOf(problem.Definition), "first defined here"}}
		}
		all = append(all, d)
	}
	// A store that is half typed leaves its variable uninitialised, but that is the same fault.
	isBroken := slices.ContainsFunc(problems, func(p ir.Problem) bool { return p.Code == ir.SyntaxError || p.Code == ir.UndefinedName })
	for _, d := range a.findings {
		if !isBroken || d.Code != codeUninitialized {
			all = append(all, d)
		}
	}
	bySource := func(x, y Diagnostic) int {
		return cmp.Or(ir.Compare(x.Stmt, y.Stmt), cmp.Compare(x.Span.Start, y.Span.Start))
	}
	if len(all) > MaxDiagnostics {
		slices.SortStableFunc(all, func(x, y Diagnostic) int { return cmp.Or(cmp.Compare(x.Severity, y.Severity), bySource(x, y)) })
		all = append(all[:MaxDiagnostics], Diagnostic{
			Location: all[MaxDiagnostics].Location, Code: CodeLimit, Severity: Info,
			Message: fmt.Sprintf("only the first %d problems are shown, which is the limit; fix them to see the rest", MaxDiagnostics),
		})
	}
	slices.SortStableFunc(all, bySource)
	return all
}

// A reporter collects the findings of one check.
type reporter struct {
	*resolver
	check    *Check
	findings []Diagnostic
	seen     map[finding]bool
}

type finding struct {
	at      Location
	message string
}

// report adds a finding with the check's severity. The caller may complete it.
// A finding that another calling context has made already is not added again.
func (r *reporter) report(at Location, format string, args ...any) *Diagnostic {
	d := Diagnostic{Location: at, Code: r.check.Code, Severity: r.check.Severity, Message: Printable(fmt.Sprintf(format, args...))}
	if r.seen[finding{at, d.Message}] {
		return &d
	}
	r.seen[finding{at, d.Message}], r.findings = true, append(r.findings, d)
	return &r.findings[len(r.findings)-1]
}

// full reports whether further findings could not be shown anyway.
func (r *reporter) full() bool { return len(r.findings) > MaxDiagnostics }

func runChecks(r *resolver) (findings []Diagnostic) {
	for i := range Checks {
		if check := &Checks[i]; check.run != nil {
			reporter := reporter{resolver: r, check: check, seen: map[finding]bool{}}
			check.run(&reporter)
			findings = append(findings, reporter.findings...)
		}
	}
	return findings
}

// atOperand points from the start of an access to its handle operand, so that it starts on the access's line even if that is wrapped.
func atOperand(s *ir.Stmt, position int) Location {
	at := operandOf(s, position)
	if slices.ContainsFunc([]byte(s.Source(ir.Span{Start: s.Span.Start, End: at.Span.Start})), func(c byte) bool { return c == '\n' || c == '\r' }) {
		at.Span.Start = s.Span.Start
	}
	return at
}
