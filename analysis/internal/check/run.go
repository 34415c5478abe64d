package check

import (
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/parallel"
)

// A Report is the findings of the rules for one version. It is immutable.
//
// It also remembers its suspects: the subjects on which the rules must run again whatever the next edit is.
// Findings themselves are never carried over, since their notes may point anywhere.
type Report struct {
	facts    *fact.Facts
	standing *standing
	findings []*Diagnostic

	suspectSteps      map[uint64]contextSuspects // by the ID of each context
	suspectStatements []*ir.Stmt
}

type contextSuspects struct {
	steps  []int32
	isLive bool
}

// Run runs every rule on everything. The statements are first screened side by side, by runners whose findings are
// dropped. The few suspects among them are then checked in order, as after an edit.
func Run(facts *fact.Facts) *Report {
	standing := newStanding(facts)
	r := newRunner(facts, standing)
	shares := sharesOf(facts.Module)
	suspects := make([][]*ir.Stmt, len(shares))
	jobs := []func(){r.checkAllContexts}
	for i, share := range shares {
		jobs = append(jobs, func() { suspects[i] = newRunner(facts, standing).screen(share) })
	}
	parallel.All(len(shares) > 1, jobs...)
	r.checkStatements(slices.Concat(suspects...))
	return r.finish()
}

func (r *runner) checkAllContexts() {
	r.result.suspectSteps = make(map[uint64]contextSuspects, len(r.Contexts))
	for _, c := range r.Contexts {
		r.checkAllSteps(c)
	}
}

// An excerpt is some statements of one function.
type excerpt struct {
	fn    *ir.Function
	stmts []*ir.Stmt
}

// sharesOf divides the headers and bodies of a module's functions.
func sharesOf(m *ir.Module) [][]excerpt {
	const shareLength = 4096
	shares, length := [][]excerpt{nil}, 0
	for _, fn := range m.Functions {
		last := len(shares) - 1
		shares[last] = append(shares[last], excerpt{fn, []*ir.Stmt{fn.Header}})
		for stmts := range slices.Chunk(fn.Body(), shareLength) {
			if length >= shareLength {
				shares, length = append(shares, nil), 0
				last++
			}
			shares[last] = append(shares[last], excerpt{fn, stmts})
			length += len(stmts)
		}
	}
	return shares
}

// screen returns the statements that some rule has something to say about.
func (r *runner) screen(share []excerpt) []*ir.Stmt {
	r.isScreening = true
	for _, e := range share {
		for _, s := range e.stmts {
			r.checkStatement(e.fn, s)
		}
	}
	return r.result.suspectStatements
}

func (r *runner) checkStatements(statements []*ir.Stmt) {
	for _, s := range statements {
		if fn := r.Module.FunctionOf(s); fn != nil {
			r.checkStatement(fn, s)
		}
	}
}

// Update checks the version that changes inside functions have made of the report's.
func (old *Report) Update(facts *fact.Facts, changes []ir.Change) *Report {
	if !facts.SameAs(old.facts) && (!facts.SameDeclarations(old.facts) || !facts.SameCallGraph(old.facts)) {
		return Run(facts)
	}
	r := newRunner(facts, old.standing)
	r.result.suspectSteps = make(map[uint64]contextSuspects, len(facts.Contexts))
	for _, c := range facts.Contexts {
		if steps, ok := old.stepsToCheck(c, facts.IsLiveContext(c)); ok {
			r.checkSteps(c, steps)
		} else {
			r.checkAllSteps(c)
		}
	}
	r.checkStatements(old.statementsToCheck(facts.Module, changes))
	return r.finish()
}

// stepsToCheck fails if the report knows nothing of a context.
func (old *Report) stepsToCheck(c *fact.Context, isLive bool) ([]int32, bool) {
	if known, ok := old.suspectSteps[c.ID]; ok {
		return known.steps, known.isLive == isLive
	}
	known, ok := old.suspectSteps[c.Revises]
	steps := slices.Concat(known.steps, c.Revised)
	slices.Sort(steps)
	return slices.Compact(steps), ok && known.isLive == isLive
}

func (old *Report) statementsToCheck(m *ir.Module, changes []ir.Change) []*ir.Stmt {
	statements, isRemoved := slices.Clone(old.suspectStatements), map[*ir.Stmt]bool{}
	for _, change := range changes {
		statements = append(statements, change.Added...)
		for _, s := range change.Removed {
			isRemoved[s] = true
		}
		for _, s := range slices.Concat(change.Removed, change.Added) {
			if fn := m.FunctionOf(s); fn != nil {
				statements = append(statements, fn.Header)
			}
		}
	}
	statements = slices.DeleteFunc(statements, func(s *ir.Stmt) bool { return isRemoved[s] })
	slices.SortFunc(statements, ir.Compare)
	return slices.Compact(statements)
}
