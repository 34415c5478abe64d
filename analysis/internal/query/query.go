// Package query answers what an editor or the command line asks about one statement or about all handles,
// by summing up the facts over calling contexts.
package query

import (
	"cmp"
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// ReachOf returns what the value that s defines refers to, if it is a handle or a pointer into a resource.
// That includes the globals that stand for a resource: in a library, or as a cbuffer's handle or member.
func ReachOf(f *fact.Facts, s *ir.Stmt) (reach resource.Reach, ok bool) {
	if v := f.Symbols[s.Name]; v != nil && s.Op == ir.GlobalVar {
		return f.ReachOf(v), true
	}
	for site := range f.Sites(s) {
		if site.IsHandle() {
			ok = true
			reach.Add(f.ReachOf(site.Result()))
		}
	}
	reach.Sort()
	return reach, ok
}

// HeldBy returns every handle that is ever stored in the variable, or is inside the aggregate, that s defines.
func HeldBy(f *fact.Facts, s *ir.Stmt) (reach resource.Reach) {
	if s.Op == ir.GlobalVar {
		reach.Add(f.ReachOf(&fact.Value{Targets: f.Held[s.Name]}))
	}
	for site := range f.Sites(s) {
		reach.Add(f.ReachOf(&fact.Value{Targets: site.Context.Held[site.Index]}))
	}
	reach.Sort()
	return reach
}

// A Handle is a value that is a handle or a pointer into a resource.
type Handle struct {
	Function *ir.Function
	Stmt     *ir.Stmt
	resource.Reach
	Key string // equal for two handles exactly when they are provably one resource; "" if there is no one target
}

// Handles returns every handle in source order.
func Handles(f *fact.Facts) (handles []Handle) {
	keys := newKeyMaker(f)
	for _, fn := range f.Module.Functions {
		for _, step := range f.Plans.Of(fn.Header).Steps {
			if kind := step.Type.Kind; kind != ir.KindPointer && kind != ir.KindTarget && kind != ir.KindNamed {
				continue
			}
			if reach, ok := ReachOf(f, step.Stmt); ok {
				handles = append(handles, Handle{fn, step.Stmt, reach, keys.keyOf(step.Stmt)})
			}
		}
	}
	return handles
}

// An Access is one handle operand of an instruction that reads, writes, samples or queries a resource.
type Access struct {
	Stmt    *ir.Stmt
	Operand int // the position in Stmt.Args
	Kind    dxil.Access
	resource.Reach
}

// Accesses returns the accesses of reachable code in source order.
func Accesses(f *fact.Facts) (accesses []Access) {
	inOrder := func(x, y fact.Use) int {
		return cmp.Or(ir.Compare(x.Stmt(), y.Stmt()), cmp.Compare(x.Position, y.Position))
	}
	for _, use := range slices.SortedStableFunc(f.Accesses(), inOrder) {
		last := len(accesses) - 1
		if last < 0 || accesses[last].Stmt != use.Stmt() || accesses[last].Operand != use.Position {
			accesses = append(accesses, Access{Stmt: use.Stmt(), Operand: use.Position, Kind: use.Kind})
			last++
		}
		accesses[last].Add(f.ReachOf(use.Value()))
	}
	for i := range accesses {
		accesses[i].Sort()
	}
	return accesses
}

// AccessBy returns the first resource that a load, store or call touches, whether or not it is reachable.
func AccessBy(f *fact.Facts, s *ir.Stmt) (access Access, ok bool) {
	for site := range f.Sites(s) {
		uses := site.AppendUses(nil)
		if len(uses) > 0 && uses[0].Kind != dxil.NoAccess {
			access, ok = Access{Stmt: s, Operand: uses[0].Position, Kind: uses[0].Kind}, true
			break
		}
	}
	if !ok {
		return access, false
	}
	access.Reach = ReachOfOperand(f, s, access.Operand)
	return access, true
}

// ReachOfOperand returns what the operand at a position of s.Args refers to.
func ReachOfOperand(f *fact.Facts, s *ir.Stmt, position int) (reach resource.Reach) {
	for site := range f.Sites(s) {
		reach.Add(f.ReachOf(site.Operand(position)))
	}
	reach.Sort()
	return reach
}

// A Passing is what one call makes of a handle inside a function that it leads to.
type Passing struct {
	Call *ir.Stmt
	resource.Reach
}

// Passings splits the reach of a handle by the call that leads to its function, in source order.
// Where all contexts of that function come from one call, it goes up to the calls that tell them apart.
func Passings(f *fact.Facts, s *ir.Stmt) (passings []Passing) {
	var pending []way
	for site := range f.Sites(s) {
		pending = append(pending, way{site, site.Result()})
	}
	const maxLevels = 16
	for range maxLevels {
		pending = upOneCall(f, pending)
		passings = groupByCall(f, pending)
		if len(passings) != 1 || len(pending) < 2 {
			break
		}
	}
	return passings
}

// A way is a site that leads to a handle, with what the handle is on that way.
type way struct {
	site   fact.Site
	handle *fact.Value
}

func upOneCall(f *fact.Facts, ways []way) (callers []way) {
	seen := map[way]bool{}
	for _, w := range ways {
		for _, call := range f.Callers(w.site.Context) {
			if next := (way{call, w.handle}); !seen[next] {
				seen[next] = true
				callers = append(callers, next)
			}
		}
	}
	return callers
}

func groupByCall(f *fact.Facts, ways []way) (passings []Passing) {
	byCall := map[*ir.Stmt]*resource.Reach{}
	for _, w := range ways {
		call := w.site.Stmt()
		if byCall[call] == nil {
			byCall[call] = new(resource.Reach)
		}
		byCall[call].Add(f.ReachOf(w.handle))
	}
	for call, reach := range byCall {
		reach.Sort()
		passings = append(passings, Passing{call, *reach})
	}
	slices.SortFunc(passings, func(x, y Passing) int { return ir.Compare(x.Call, y.Call) })
	return passings
}

// ViewOf returns what later annotations say of a handle that has no properties yet, or nil if they say no one thing.
func ViewOf(f *fact.Facts, t resource.Target) (view *resource.Shape) {
	for site := range f.HandlesBy(func(role dxil.Role) bool { return role == dxil.Annotates }) {
		for _, annotated := range site.Result().Targets {
			if annotated.Creation != t.Creation || annotated.View == nil {
				continue
			}
			if view != nil && view != annotated.View {
				return nil
			}
			view = annotated.View
		}
	}
	return view
}
