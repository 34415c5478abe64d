package check

import (
	"cmp"
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A runner hands the rules their subjects, in storage that it reuses.
type runner struct {
	reporter
	result     *Report
	classifier *plan.Classifier

	uses    []fact.Use
	targets []resource.Target
	use     use
	handle  handle
	call    call
}

func newRunner(facts *fact.Facts, standing *standing) *runner {
	return &runner{
		reporter: reporter{
			Facts: facts, standing: standing, seen: map[finding]bool{}, counts: map[string]int{},
			firstStores: map[slot]*ir.Stmt{}, usages: map[*ir.Stmt]*usage{}, sequences: map[*ir.Stmt]sequence{},
			liveCode: map[*ir.Function]map[*ir.Stmt]bool{},
		},
		result:     &Report{facts: facts, standing: standing},
		classifier: plan.NewClassifier(facts.Module),
	}
}

func (r *runner) finish() *Report {
	for _, rule := range moduleRules {
		rule(&r.reporter)
	}
	// Findings at one place keep the order of the table.
	slices.SortStableFunc(r.findings, func(a, b *Diagnostic) int {
		if order := bySource(*a, *b); order != 0 {
			return order
		}
		return cmp.Compare(rankOf(a.Code), rankOf(b.Code))
	})
	r.result.findings = r.findings
	return r.result
}

func (r *runner) checkAllSteps(c *fact.Context) {
	suspects := contextSuspects{isLive: r.IsLiveContext(c)}
	for i := range c.Results {
		r.checkStep(fact.Site{Context: c, Index: int32(i)}, &suspects)
	}
	r.result.suspectSteps[c.ID] = suspects
}

func (r *runner) checkSteps(c *fact.Context, steps []int32) {
	suspects := contextSuspects{isLive: r.IsLiveContext(c)}
	for _, i := range steps {
		r.checkStep(fact.Site{Context: c, Index: i}, &suspects)
	}
	r.result.suspectSteps[c.ID] = suspects
}

func (r *runner) checkStep(site fact.Site, suspects *contextSuspects) {
	r.isSuspect = false
	switch role := site.Step().Role(); {
	case role.Creates():
		r.checkHandle(site, creationRules)
	case role == dxil.Annotates:
		r.checkHandle(site, annotationRules)
	case suspects.isLive && site.Reached():
		r.checkUses(site)
		if site.Step().Op.IsMemoryAccess() && len(r.uses) == 0 {
			r.invalidAddress(site)
		}
	}
	if r.isSuspect {
		suspects.steps = append(suspects.steps, site.Index)
	}
}

func (r *runner) reachOf(v *fact.Value) resource.Reach {
	reach := r.ReachInto(r.targets, v)
	r.targets = reach.Targets
	return reach
}

func (r *runner) checkHandle(site fact.Site, rules []func(*reporter, *handle)) {
	r.handle = handle{site, r.reachOf(site.Result())}
	for _, rule := range rules {
		rule(&r.reporter, &r.handle)
	}
}

func (r *runner) checkUses(site fact.Site) {
	if step := site.Step(); step.Role() == dxil.Accesses && step.Callee.Op == nil {
		return // nothing is concluded about the operands of an unknown callee
	}
	r.uses = site.AppendUses(r.uses[:0])
	for _, found := range r.uses {
		r.use = use{found, r.reachOf(found.Value())}
		if found.Kind == dxil.NoAccess {
			r.ambiguousHandOff(&r.use)
			continue
		}
		for _, rule := range useRules {
			rule(&r.reporter, &r.use)
		}
	}
}

func (r *runner) checkStatement(fn *ir.Function, s *ir.Stmt) {
	r.isSuspect = false
	if s.Op.IsInstruction() {
		r.invalidInstruction(fn, s)
	}
	switch {
	case s == fn.Header:
		for _, rule := range functionRules {
			rule(&r.reporter, fn)
		}
	case s.Op.IsAtomic():
		r.invalidAtomic(fn, s)
	case s.Op == ir.Alloca:
		r.runTimeAlloca(fn, s)
	case s.Op == ir.Store:
		r.overwrittenHandle(fn, s)
	case s.Op.IsCall():
		r.checkCall(fn, s)
	}
	if r.isSuspect {
		r.result.suspectStatements = append(r.result.suspectStatements, s)
	}
}

func (r *runner) checkCall(fn *ir.Function, s *ir.Stmt) {
	callee := r.classifier.CalleeOf(s)
	rules := callRules
	if callee.IsFunction() {
		rules = functionCallRules
	}
	r.call = call{callee.Call(s), callee, fn}
	for _, rule := range rules {
		rule(&r.reporter, &r.call)
	}
}
