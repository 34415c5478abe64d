package module

import (
	"fmt"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
)

// A Report is all that the output has to say about itself.
type Report struct {
	Gaps   []Fault  // statements that were not lowered
	Errors []Fault  // rules that the output breaks
	Notes  []string // what was assumed, changed or left out

	// Unused holds the operations of the source that were removed because nothing uses their results.
	Unused map[*ir.Stmt]bool

	isDiagnosed map[*ir.Stmt]bool // the analysis has an error there
	isListed    map[Fault]bool
	isCutShort  bool
}

// A Fault is a gap or an error.
type Fault struct {
	Stmt       *ir.Stmt
	Message    string
	IsReported bool // the analysis has an error at the statement
}

// adoptFaults takes over the errors of the analysis, and finds the statements that cannot even be imported.
func (m *Module) adoptFaults(diagnostics []analysis.Diagnostic) {
	m.isDiagnosed = map[*ir.Stmt]bool{}
	m.Unused = map[*ir.Stmt]bool{}
	m.isListed = map[Fault]bool{}
	for _, d := range diagnostics {
		if d.Severity == analysis.Error {
			m.Errors = append(m.Errors, Fault{d.Stmt, d.Message, true})
			m.isDiagnosed[d.Stmt] = true
		}
		m.isCutShort = m.isCutShort || d.Code == analysis.CodeLimit
	}
	for _, problem := range m.Source.Problems() { // all of them, though diagnostics stop at a limit
		if problem.Stmt.Op == ir.Bad || problem.Code == ir.TypeMismatch || problem.Code == ir.UndefinedName {
			m.Broken[problem.Stmt] = problem.Message
		}
	}
}

// IsAnalysisCutShort reports whether the analysis has reached one of its limits.
func (r *Report) IsAnalysisCutShort() bool { return r.isCutShort }

// Note adds a sentence to the header.
func (r *Report) Note(format string, args ...any) {
	note := Fault{Message: printable.Text(fmt.Sprintf(format, args...))}
	if !r.isListed[note] {
		r.isListed[note] = true
		r.Notes = append(r.Notes, note.Message)
	}
}

// Error says that the output breaks a rule, unless the analysis has already found fault with the statement.
// at is nil for the module as a whole.
func (m *Module) Error(at *ir.Stmt, format string, args ...any) {
	fault := Fault{Stmt: at, Message: printable.Text(fmt.Sprintf(format, args...))}
	if at == nil {
		fault.Stmt = m.anchor()
	}
	if !m.isDiagnosed[at] && !m.isListed[fault] {
		m.isListed[fault] = true
		m.Errors = append(m.Errors, fault)
	}
}

// anchor returns a statement that stands for the whole module.
func (m *Module) anchor() *ir.Stmt {
	if len(m.Functions) > 0 {
		return m.Functions[0].Header
	}
	if triple := m.Source.Lookup("triple"); triple != nil {
		return triple
	}
	first, _ := m.Source.StmtAt(0)
	return first
}

// Gap says that a statement was not lowered.
func (r *Report) Gap(at *ir.Stmt, reason string) {
	r.Gaps = append(r.Gaps, Fault{at, reason, r.isDiagnosed[at]})
}

// NotAShader says why sound code is not a valid module. That is an error, unless only a view of the code is wanted.
func (m *Module) NotAShader(at *ir.Stmt, format string, args ...any) {
	if m.isDiagnosed[at] {
		return
	}
	if m.Options.KeepAll || m.IsPartlyLowered() {
		m.Note("This is not a whole shader: %s.", fmt.Sprintf(format, args...))
	} else {
		m.Error(at, format, args...)
	}
}
