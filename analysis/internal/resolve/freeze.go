package resolve

import (
	"maps"
	"slices"
	"sync/atomic"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/internal/ir"
)

var lastContextID atomic.Uint64

// freeze returns the facts of a frame that has reached its fixed point. It makes those of its callees too.
func freeze(root *frame) *fact.Context {
	var pending []*frame
	contextOf := func(f *frame) *fact.Context {
		if f.context == nil {
			f.context = &fact.Context{Plan: f.plan, ID: lastContextID.Add(1), Limit: f.limit, LimitStep: f.limitStep}
			pending = append(pending, f)
		}
		return f.context
	}
	contextOf(root)
	for ; len(pending) > 0; pending = pending[1:] {
		f := pending[0]
		f.context.Calls = make([]*fact.Call, 0, f.plan.Calls)
		for _, made := range f.calls {
			if made == nil {
				continue
			}
			if made.Callee == nil { // else an earlier version shares it
				made.Callee = contextOf(made.frame)
			}
			f.context.Calls = append(f.context.Calls, &made.Call)
		}
		f.fillContext()
	}
	return root.context
}

func (f *frame) fillContext() {
	c := f.context
	for derivation, id := range f.symbols {
		put(&c.Symbols, id, derivation)
	}
	if f.previous == nil {
		f.fillAllSteps()
	} else {
		f.fillRevisedSteps()
	}
	c.Complete(f.previous)
	f.previous, f.revised = nil, nil
}

func (f *frame) fillAllSteps() {
	c := f.context
	c.Writers, c.Escaped = f.writers, slices.Collect(maps.Keys(f.escaped))
	c.Reached = make([]bool, len(f.exits))
	for b, exit := range f.exits {
		c.Reached[b] = exit != notReached
	}
	c.Results = make([]*fact.Value, len(f.values))
	for i, v := range f.values {
		c.Results[i] = &v.Value
		if v.fields != nil && v.refers() {
			put(&c.Held, int32(i), v.allTargets())
		}
		if len(f.plan.Globals) > 0 {
			f.fillGlobals(int32(i), f.plan.Steps[i])
		}
	}
	for id, targets := range f.stored {
		if id >= f.firstAlloca {
			put(&c.Held, f.plan.Allocas[id-f.firstAlloca], targets)
		}
	}
}

func (f *frame) fillGlobals(i int32, s *plan.Step) {
	for position := range int(s.ArgCount) {
		if !f.plan.IsLiteral(s, position) {
			continue
		}
		if arg := &s.Stmt.Args[position]; arg.Kind == ir.GlobalName || arg.Kind == ir.Expression {
			if v := f.literal(arg); len(v.Targets) > 0 {
				put(&f.context.Globals, fact.Operand{Step: i, Position: int32(position)}, &v.Value)
			}
		}
	}
}

// fillRevisedSteps shares all else with the previous context, since a repair changes nothing else.
func (f *frame) fillRevisedSteps() {
	c, previous := f.context, f.previous
	c.Reached, c.Globals, c.Held = previous.Reached, previous.Globals, previous.Held
	c.Writers, c.Escaped = previous.Writers, previous.Escaped
	slices.Sort(f.revised)
	c.Revises, c.Revised = previous.ID, slices.Compact(f.revised)
	c.Results = slices.Clone(previous.Results)
	for _, i := range c.Revised {
		c.Results[i] = &f.values[i].Value
	}
}
