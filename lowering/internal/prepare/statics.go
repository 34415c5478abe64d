package prepare

import (
	"fmt"
	"slices"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// statics knows who can see each global.
//
// An entry point starts with fresh variables, so one that nothing else sees may become a local. An export finds them
// as the last call left them, and so may an entry point after it has called another module.
type statics struct {
	*module.Module
	usages       map[*ssa.Func]*usage
	ofRoots      map[*ssa.Value]use // what the roots do, apart from their constructors
	ofExports    map[*ssa.Value]use
	constructors map[*ir.Stmt]bool // by their headers
	members      map[string]int64
}

// LocalizeStatics inlines the initializers. Then it turns cbuffer members into pointers from their handles, and the
// variables that hold handles into locals, since DXIL cannot keep a handle in memory.
func LocalizeStatics(m *module.Module) {
	s := &statics{
		Module: m, usages: map[*ssa.Func]*usage{}, ofRoots: map[*ssa.Value]use{}, ofExports: map[*ssa.Value]use{},
		constructors: map[*ir.Stmt]bool{}, members: cbufferMembers(m),
	}
	for _, constructor := range analysis.Constructors(m.Source) {
		s.constructors[constructor.Header] = true
	}
	roots := make([]*root, len(m.Functions))
	for i, f := range m.Functions {
		roots[i] = s.survey(f)
	}
	for _, r := range roots {
		r.inlineInitializers()
		r.localize()
	}
}

// A root is a function with the parts that run when it is called.
type root struct {
	*statics
	f            *module.Function
	initializers []*ssa.Value // their calls
	parts        []*usage     // its own, and those of initializers that are not constructors
	constructed  []*usage     // those of its constructors
}

func (s *statics) usageOf(f *ssa.Func) *usage {
	if s.usages[f] == nil {
		s.usages[f] = usageOf(s.Module, f)
	}
	return s.usages[f]
}

func (s *statics) survey(f *module.Function) *root {
	r := &root{statics: s, f: f, initializers: initializerCalls(f)}
	r.addPart(f.Func)
	for _, call := range r.initializers {
		if s.constructors[call.Callee.Header] {
			r.constructed = append(r.constructed, s.usageOf(call.Callee))
		} else {
			r.addPart(call.Callee)
		}
	}
	return r
}

func (r *root) addPart(part *ssa.Func) {
	isNew := r.usages[part] == nil
	u := r.usageOf(part)
	r.parts = append(r.parts, u)
	if r.constructors[part.Header] || !isNew && r.f.IsEntry() {
		return
	}
	for global, does := range u.of {
		r.ofRoots[global] |= does
		if !r.f.IsEntry() {
			r.ofExports[global] |= does
		}
	}
}

func combined(usages []*usage, global *ssa.Value) (does use) {
	for _, u := range usages {
		does |= u.of[global]
	}
	return does
}

func (r *root) callsOut() bool {
	return slices.ContainsFunc(r.parts, func(u *usage) bool { return u.callsOut })
}

// isShared reports whether other code can see what the root does to a global, or change what the root sees.
func (r *root) isShared(global *ssa.Value) bool {
	return !r.f.IsEntry() || r.ofExports[global] != 0 && r.callsOut()
}

func isStatic(global *ssa.Value) bool {
	return len(global.Args) > 0 && global.Flags&ir.Constant == 0 && global.Type == ir.Ptr
}

// inlineInitializers leaves out their stores to the variables that the root never reads.
func (r *root) inlineInitializers() {
	if len(r.initializers) == 0 {
		return
	}
	for _, call := range r.initializers {
		u, isConstructor := r.usageOf(call.Callee), r.constructors[call.Callee.Header]
		call.Callee = call.Callee.Slice(func(effect *ssa.Value) bool {
			global := u.storesTo[effect]
			if global == nil || !isStatic(global) {
				return true
			}
			isRead := (combined(r.parts, global)|combined(r.constructed, global))&reads != 0
			return isRead || !isConstructor && r.isShared(global)
		})
	}
	r.f.InlineCalls(func(*ssa.Func) bool { return true })
	tidy(r.Module, r.f.Func)
}

// smallStatic is the size in bytes up to which a static variable of an entry point becomes a local one.
const smallStatic = 64

func (r *root) localize() {
	p := &prologue{replacements: map[*ssa.Value]*ssa.Value{}}
	var mirrored []*ssa.Value
	for _, global := range r.f.Globals() {
		if offset, isMember := r.members[global.Name]; isMember {
			p.pointInto(r.Module, offset, global)
		}
		if !isStatic(global) {
			continue
		}
		isShared, holdsHandle := r.isShared(global), r.HoldsHandle(global.Elem)
		if isShared {
			r.checkShared(global, p)
		}
		if holdsHandle || !isShared && r.Layout.Size(global.Elem) <= smallStatic {
			p.makeLocal(global)
		}
		if holdsHandle && isShared && r.ofRoots[global]&writesData != 0 && r.Contains(global.Elem, isNumber) {
			mirrored = append(mirrored, global)
		}
	}
	r.checkConstructors(p)
	if len(p.values) == 0 {
		return
	}
	r.f.Substitute(p.replacements)
	r.f.Prepend(p.values...)
	r.mirror(mirrored, p)
	r.f.Simplify()
}

func isNumber(t *ir.Type) bool { return t.Bits > 0 }

// checkShared leaves a gap for the state that cannot be kept from call to call.
func (r *root) checkShared(global *ssa.Value, p *prologue) {
	switch {
	case !r.f.IsEntry() && !r.canConstructAgain(global):
		const format = "a constructor uses @%s, and would run again at each call of @%s"
		p.remark(global.Source, format, global.Name, r.f.Name)
	case r.mayFindAnotherHandle(global):
		const format = "another call may have changed the handle in @%s, and DXIL cannot keep a handle in memory"
		p.remark(global.Source, format, global.Name)
	}
}

// canConstructAgain reports whether the numbers in a global would be the same after the constructors had run twice.
func (r *root) canConstructAgain(global *ssa.Value) bool {
	constructed := combined(r.constructed, global)
	if constructed&(reads|writesData) == 0 || !r.Contains(global.Elem, isNumber) {
		return true
	}
	buildsOnItself := constructed&reads != 0 && constructed&writesData != 0 && !r.HoldsHandle(global.Elem)
	return !buildsOnItself && r.ofRoots[global]&writesData == 0
}

// mayFindAnotherHandle reports whether the root would take a handle from its local copy that the global has lost.
// One that nothing has set yet is found to be uninitialised later.
func (r *root) mayFindAnotherHandle(global *ssa.Value) bool {
	if !r.HoldsHandle(global.Elem) || combined(r.parts, global)&reads == 0 {
		return false
	}
	isConstructed := combined(r.constructed, global)&writesHandle != 0
	byEarlierCall := !r.f.IsEntry() && isConstructed && r.ofRoots[global]&writesHandle != 0
	byCallBack := r.callsOut() && r.ofExports[global]&writesHandle != 0
	return byEarlierCall || byCallBack
}

// checkConstructors leaves a gap if running them at each call of an export would be seen.
func (r *root) checkConstructors(p *prologue) {
	for _, u := range r.constructed {
		if u.hasOtherJob != nil && !r.f.IsEntry() {
			p.remark(u.hasOtherJob.Source, "a constructor does this once, but would do it at each call of @%s",
				r.f.Name)
		}
	}
}

// mirror keeps the numbers in a variable that has become a local, for the sake of its handles, in step with the
// global: they are read as the function starts, written as it returns, and both around a call of another module.
func (r *root) mirror(globals []*ssa.Value, p *prologue) {
	if len(globals) == 0 {
		return
	}
	transfer := func(b module.Builder, toLocal bool) {
		for _, global := range globals {
			from, to := p.replacements[global], global
			if toLocal {
				from, to = to, from
			}
			copyNumbers(b, global.Elem, from, to)
		}
	}
	prologueEnd := p.values[len(p.values)-1]
	isStale := false
	r.f.Rewrite(func(b module.Builder, v *ssa.Value) *ssa.Value {
		if isStale {
			transfer(b, true)
		}
		leaves := callsOut(r.Module, v)
		if leaves || v.Op == ir.Ret {
			transfer(b, false)
		}
		isStale = leaves || v == prologueEnd
		return v
	})
}

func copyNumbers(b module.Builder, t *ir.Type, from, to *ssa.Value) {
	for _, leaf := range b.Module.LeavesOf(t) {
		if isNumber(leaf.Type) {
			b.Store(b.Load(leaf.Type, b.Offset(from, leaf.Offset), 0), b.Offset(to, leaf.Offset), 0)
		}
	}
}

// A prologue is what goes before a root's code, and the globals that it stands in for.
type prologue struct {
	values       []*ssa.Value
	replacements map[*ssa.Value]*ssa.Value
}

func (p *prologue) add(v *ssa.Value, source *ir.Stmt) *ssa.Value {
	v.Source = source
	p.values = append(p.values, v)
	return v
}

func (p *prologue) remark(source *ir.Stmt, format string, args ...any) {
	p.add(&ssa.Value{Op: ssa.Comment, Type: ir.Void, Text: fmt.Sprintf(format, args...)}, source)
}

func (p *prologue) makeLocal(global *ssa.Value) {
	local := p.add(&ssa.Value{Op: ir.Alloca, Type: ir.Ptr, Elem: global.Elem, Name: global.Name}, global.Source)
	p.add(&ssa.Value{Op: ir.Store, Type: ir.Void, Args: []*ssa.Value{global.Args[0], local}}, global.Source)
	p.replacements[global] = local
}

// cbufferMembers returns the offsets of the globals that Clang makes for the members of cbuffers, by their names.
func cbufferMembers(m *module.Module) map[string]int64 {
	offsets := map[string]int64{}
	for _, buffer := range m.Buffers.CBuffers() {
		for _, member := range buffer.Members {
			offsets[ir.NameText(member.Name)] = member.Offset
		}
	}
	return offsets
}

func (p *prologue) pointInto(m *module.Module, offset int64, global *ssa.Value) {
	if global.Source == nil {
		return
	}
	reach, _ := m.Analysis.ReachOf(global.Source)
	target, isCertain := reach.Only()
	if !isCertain {
		return
	}
	index, _ := target.Index()
	creation := module.Creation{Resource: target.Resource}
	handle := p.add(m.NewCreation(creation, target.Resource.Type, ssa.I32(index)), target.Creation)
	pointer := &ssa.Value{
		Op: ir.Call, Type: global.Type, Text: "@llvm." + dxil.GetPointer, Effect: ssa.Pure,
		Args: []*ssa.Value{handle, ssa.I32(offset)},
	}
	p.replacements[global] = p.add(pointer, global.Source)
}
