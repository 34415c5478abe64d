package ir

import (
	"cmp"
	"slices"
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
	damages := map[*Function]damage{}
	for s := range m.text.badStmts() {
		problems = append(problems, s.syntaxError())
		f := m.FunctionOf(s)
		damages[f] = max(damages[f], damageBy(s))
	}
	problems = append(problems, m.structuralProblems()...)
	for _, problem := range m.misuses() {
		f := m.FunctionOf(problem.Stmt)
		if !m.isExcused(problem, f, damages[f]) {
			problems = append(problems, problem)
		}
	}
	problems = slices.DeleteFunc(problems, func(p Problem) bool { return m.isStray(p.Stmt) })
	slices.SortStableFunc(problems, compareProblems)
	return problems
}

func compareProblems(a, b Problem) int {
	return cmp.Or(Compare(a.Stmt, b.Stmt), cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Message, b.Message))
}

func (s *Stmt) syntaxError() Problem {
	return Problem{Code: SyntaxError, Stmt: s, Span: s.detail.failure.at, Message: s.detail.failure.message}
}

// structuralProblems returns the problems of braces, blocks, numbering and repeated names.
func (m *Module) structuralProblems() []Problem {
	problems := appendDuplicates(nil, &m.names)
	for _, s := range m.strayEnds {
		const message = "this '}' closes no function"
		problems = append(problems, Problem{Code: SyntaxError, Stmt: s, Span: s.Span, Message: message})
	}
	for _, f := range m.Functions {
		if f.isHeadless() && m.text.before(f.Header).Op != Bad {
			problems = append(problems, f.Header.syntaxError())
		}
		problems = append(problems, f.problems...)
		problems = append(problems, f.misnumberings()...)
		problems = appendDuplicates(problems, &f.locals)
	}
	return problems
}

// misnumberings leaves out a number that is defined twice, which is a problem of its own.
func (f *Function) misnumberings() []Problem {
	isRepeated := func(p Problem) bool { return f.locals.lookup(p.Stmt.Name) != p.Stmt }
	return slices.DeleteFunc(slices.Clone(f.outOfOrder), isRepeated)
}

func appendDuplicates(problems []Problem, sc *scope) []Problem {
	for _, s := range sc.duplicates {
		isNamedMetadata := s.Op == Metadata && !IsNumbered(s.Name)
		mayRepeat := s.Op == Directive || s.Op == AttrGroup || isNamedMetadata
		if s.Op == Bad || mayRepeat {
			continue
		}
		problems = append(problems, Problem{
			Code: DuplicateName, Stmt: s, Span: s.NameSpan, Definition: sc.lookup(s.Name),
			Message: s.Name + " is already defined; rename one of the two",
		})
	}
	return problems
}

// A damage is how much the syntax errors in a function may hide.
type damage uint8

const (
	undamaged  damage = iota
	unfinished        // some instruction's operands are missing
	garbled           // some line may have been anything, such as a terminator or a label
)

func damageBy(bad *Stmt) damage {
	if bad.Intended() == Bad {
		return garbled
	}
	return unfinished
}

// isExcused reports whether a misuse may be no fault, or may only follow from one that is reported already.
// f is the function that it is in, or nil.
func (m *Module) isExcused(problem Problem, f *Function, d damage) bool {
	name := problem.undefined.Name
	switch {
	case problem.Code == InvalidSSA:
		return d != undamaged || !f.hasSoundFlow()
	case problem.Code != UndefinedName:
		return false
	case problem.undefined.Local:
		return f != nil && (f.Header.Op == Bad || f.End == nil || d == garbled && IsNumbered(name))
	}
	mayBeNameless := name[0] == '@' && IsNumbered(name) && m.census.hasNamelessGlobal
	return mayBeNameless || m.IsFragment()
}
