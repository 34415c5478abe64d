package uniformity

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A context is a function as one call reaches it or, if call is nil, as any does. A question that goes into a
// call comes back out at the same one, which keeps apart the users of a shared helper.
type context struct {
	*function
	call   *ir.Stmt
	caller *context
}

type contextKey struct {
	fn     *ir.Function
	call   *ir.Stmt
	caller *context
}

// A site is a block in a context.
type site struct {
	*context
	block int
}

func (c *context) at(s *ir.Stmt) site { return site{c, max(c.BlockOf(s), 0)} }

func (a *Analysis) context(key contextKey) *context {
	if a.contexts[key] == nil {
		a.contexts[key] = &context{a.function(key.fn), key.call, key.caller}
	}
	return a.contexts[key]
}

// anyContext returns the context that stands for every call of the function that holds s, or nil.
func (a *Analysis) anyContext(s *ir.Stmt) *context {
	fn := a.module.FunctionOf(s)
	if fn == nil || len(fn.Blocks()) == 0 {
		return nil
	}
	return a.context(contextKey{fn: fn})
}

// enter returns the context of a call's callee: nil if that has no body, or is already running.
func (a *Analysis) enter(caller *context, call *ir.Stmt) *context {
	callee := a.module.Function(call.Callee())
	if callee == nil || len(callee.Blocks()) == 0 {
		return nil
	}
	for c := caller; c != nil; c = c.caller {
		if c.Function == callee || !a.spend(1) {
			return nil
		}
	}
	return a.context(contextKey{callee, call, caller})
}

func (a *Analysis) contextOf(s *ir.Stmt, calls []*ir.Stmt) *context {
	if len(calls) == 0 {
		return a.anyContext(s)
	}
	c := a.anyContext(calls[len(calls)-1])
	for _, call := range slices.Backward(calls) {
		if c != nil {
			c = a.enter(c, call)
		}
	}
	if c == nil || c.Function != a.module.FunctionOf(s) {
		return a.anyContext(s)
	}
	return c
}

// A caller is a call, and the context that it stands in.
type caller struct {
	*context
	stmt *ir.Stmt
}

func (a *Analysis) callers(c *context) []caller {
	if c.call != nil {
		return []caller{{c.caller, c.call}}
	}
	if c.allCallers == nil {
		c.allCallers = []caller{}
		for s := range a.module.UsesOf(c.Name(), nil) {
			if from := a.anyContext(s); from != nil && s.Callee() == c.Name() {
				c.allCallers = append(c.allCallers, caller{from, s})
			}
		}
	}
	return c.allCallers
}

// argument returns what the call passes for a parameter of f, or nil.
func (c caller) argument(f *function, param *ir.Stmt) *ir.Value {
	args := c.stmt.CallArgs()
	if i := slices.Index(f.Header.Params(), param); i >= 0 && i < len(args) {
		return &args[i]
	}
	return nil
}

// ownEntries returns the entry points whose body is f.
func (a *Analysis) ownEntries(f *function) []dxil.Entry {
	if a.entries == nil {
		a.entries = map[*ir.Function][]dxil.Entry{}
		for _, entry := range dxil.Entries(a.module) {
			a.entries[entry.Function] = append(a.entries[entry.Function], entry)
		}
	}
	return a.entries[f.Function]
}

// entriesOf returns the entry points that may be running in a context.
func (a *Analysis) entriesOf(c *context) []dxil.Entry {
	for c.caller != nil {
		c = c.caller
	}
	if c.reachedFrom != nil {
		return c.reachedFrom
	}
	c.reachedFrom = []dxil.Entry{}
	seen := map[*context]bool{c: true}
	for pending := []*context{c}; len(pending) > 0 && a.spend(1); pending = pending[1:] {
		if own := a.ownEntries(pending[0].function); len(own) > 0 {
			c.reachedFrom = append(c.reachedFrom, own...)
			continue
		}
		for _, from := range a.callers(pending[0]) {
			if !seen[from.context] {
				seen[from.context] = true
				pending = append(pending, from.context)
			}
		}
	}
	return c.reachedFrom
}

// inEveryEntry reports whether some entry point reaches a context, and all that do pass a test.
func (a *Analysis) inEveryEntry(c *context, test func(dxil.Entry) bool) bool {
	entries := a.entriesOf(c)
	return len(entries) > 0 && !slices.ContainsFunc(entries, func(e dxil.Entry) bool { return !test(e) })
}
