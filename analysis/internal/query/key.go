package query

import (
	"fmt"
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/ir"
)

// A keyMaker spells the identity of handles: the range or heap, and the index as a constant or as one SSA value.
type keyMaker struct {
	*fact.Facts
	spellings map[symbol]string
}

type symbol struct {
	context *fact.Context
	id      int64
}

func newKeyMaker(f *fact.Facts) *keyMaker { return &keyMaker{f, map[symbol]string{}} }

func (k *keyMaker) keyOf(s *ir.Stmt) (key string) {
	for site := range k.Sites(s) {
		v := site.Result()
		if len(v.Targets) == 0 || v.Undefined || v.Unknown {
			return ""
		}
		for _, t := range v.Targets {
			index := k.spell(site.Context, t.Element)
			next := k.Row(t.Resource).RangeKey() + "[" + index + "]"
			if index == "" || key != "" && key != next {
				return ""
			}
			key = next
		}
	}
	return key
}

// spell returns "" for a number without an identity.
func (k *keyMaker) spell(c *fact.Context, n resource.Number) string {
	if n.IsConstant() {
		return fmt.Sprint(n.N)
	}
	if n.Kind != resource.Symbol {
		return ""
	}
	id := symbol{c, n.N}
	name, known := k.spellings[id]
	if !known {
		k.spellings[id] = "" // recursion may lead back here
		name = k.spellSymbol(c, n.N)
		k.spellings[id] = name
	}
	return name
}

func (k *keyMaker) spellSymbol(c *fact.Context, id int64) string {
	if id < 0 {
		return k.spellPassed(c, id)
	}
	if int(id) < len(c.Plan.Steps) {
		return k.spellStep(c, int(id))
	}
	d := c.Symbols[id]
	if d.Call >= 0 {
		return fmt.Sprintf("%s:call%d.%d", c.Plan.Header.Name, d.Call, d.Ordinal)
	}
	return fmt.Sprintf("%s+%s*%d", k.spell(c, d.Sum), k.spell(c, d.Term), d.Scale)
}

func (k *keyMaker) spellStep(c *fact.Context, step int) string {
	fn := k.Module.FunctionOf(c.Plan.Header)
	return fn.Name() + ":" + fn.NameOf(c.Plan.Steps[step].Stmt)
}

// spellPassed names a symbol as the callers do if they agree, and otherwise as the parameter that it came in by.
func (k *keyMaker) spellPassed(c *fact.Context, id int64) string {
	var names []string
	for _, call := range k.Callers(c) {
		passed := resource.Number{Kind: resource.Symbol, N: call.Callee().Symbols[-1-id]}
		names = append(names, k.spell(call.Context, passed))
	}
	names = slices.Compact(names)
	if len(names) == 1 && names[0] != "" {
		return names[0]
	}
	for i := range c.Plan.Header.Params() {
		if n := c.Results[i].Number; n.Kind == resource.Symbol && n.N == id {
			return k.spellStep(c, i)
		}
	}
	return fmt.Sprintf("%s:passed%d", c.Plan.Header.Name, -id)
}
