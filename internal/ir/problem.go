package ir

import (
	"cmp"
	"slices"
	"sync"
)

// The codes of problems.
const (
	SyntaxError   = "syntax-error"
	UndefinedName = "undefined-name"
	DuplicateName = "duplicate-name"
	TypeMismatch  = "type-mismatch"
	InvalidSSA    = "invalid-ssa"
)

// A Problem is something that LLVM itself would reject.
type Problem struct {
	Code       string
	Stmt       *Stmt
	Span       Span
	Message    string
	Definition *Stmt // the definition that it conflicts with, or that does not dominate it, if any

	undefined Ref
}

// Problems returns the module's problems in source order.
func (m *Module) Problems() []Problem {
	var problems []Problem
	broken := map[*Function]bool{}
	for _, s := range m.text.landmarks() {
		if s.Op == Bad {
			problems = append(problems, s.syntaxError())
			broken[m.FunctionOf(s)] = true
		}
	}
	for _, s := range m.strayEnds {
		problems = append(problems, Problem{Code: SyntaxError, Stmt: s, Span: s.Span, Message: "this '}' closes no function"})
	}
	problems = appendDuplicates(problems, &m.names)
	for _, f := range m.Functions {
		if f.isHeadless && m.text.before(f.Header).Op != Bad {
			problems = append(problems, f.Header.syntaxError())
		}
		problems = appendDuplicates(append(problems, f.problems...), &f.locals)
	}
	hasNameless := sync.OnceValue(m.hasNamelessGlobal)
	for _, problem := range m.misuses() {
		if f := m.FunctionOf(problem.Stmt); problem.Code == InvalidSSA && (broken[f] || f.isHeadless || !f.hasSoundFlow()) {
			continue
		}
		name := problem.undefined.Name
		if mayBeNameless := IsNumbered(name) && name[0] == '@' && hasNameless(); !mayBeNameless && !m.isFollowOn(problem) {
			problems = append(problems, problem)
		}
	}
	problems = slices.DeleteFunc(problems, func(p Problem) bool { return m.isStray(p.Stmt) || m.isUnknown(p.undefined) })
	slices.SortStableFunc(problems, func(a, b Problem) int {
		return cmp.Or(Compare(a.Stmt, b.Stmt), cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Message, b.Message))
	})
	return problems
}

func (s *Stmt) syntaxError() Problem {
	return Problem{Code: SyntaxError, Stmt: s, Span: s.detail.at, Message: s.detail.message}
}

func appendDuplicates(problems []Problem, sc *scope) []Problem {
	for _, s := range sc.duplicates {
		// Directives, named metadata and attribute groups may be repeated.
		if s.Op == Bad || s.Op == Directive || s.Op == AttrGroup || s.Op == Metadata && !IsNumbered(s.Name) {
			continue
		}
		problems = append(problems, Problem{
			Code: DuplicateName, Stmt: s, Span: s.NameSpan, Definition: sc.lookup(s.Name),
			Message: s.Name + " is already defined; rename one of the two",
		})
	}
	return problems
}

// hasNamelessGlobal reports whether LLVM would give some global a number that is not written.
func (m *Module) hasNamelessGlobal() bool {
	return slices.ContainsFunc(slices.Collect(m.TopLevel()), func(s *Stmt) bool { return s.Op == GlobalVar && s.Name == "" })
}

// isUnknown reports whether a name that is not defined may be in the rest of a fragment's module.
func (m *Module) isUnknown(ref Ref) bool { return ref.Name != "" && !ref.Local && m.IsFragment() }

// isFollowOn reports whether a name may be undefined only because of a syntax error that is reported already.
func (m *Module) isFollowOn(problem Problem) bool {
	if !problem.undefined.Local {
		return false
	}
	f := m.FunctionOf(problem.Stmt)
	return f != nil && (f.Header.Op == Bad || f.End == nil || f.garbled && IsNumbered(problem.undefined.Name))
}
