package lowering

import (
	"context"
	"slices"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// inlineRoots makes one self-contained function of each entry point and export, in which handles no longer pass through calls or memory.
func (l *lowerer) inlineRoots(ctx context.Context) error {
	inliner := ssa.Inliner{Tidy: func(f *ssa.Func) error { return l.tidy(ctx, f, false) }}
	roots, members := l.analysis.Roots(), map[string]analysis.CBufferMember{}
	for _, member := range analysis.CBufferMembers(l.source, l.layout) {
		members[member.Global] = member
	}
	for _, source := range l.source.Functions {
		isExport := l.stage == dxil.Library && analysis.IsExported(source) && !slices.Contains(l.constructors, source)
		if source.Header.Op != ir.Define || !isExport && !slices.Contains(roots, source) {
			continue
		}
		name, _ := l.source.Attribute(source.Header, "hlsl.shader")
		f := &function{l.module.Import(source), dxil.StageNamed(name)}
		l.callConstructors(f)
		if err := inliner.Inline(f.Func); err != nil {
			return err
		}
		l.localizeGlobals(f, members)
		if err := l.tidy(ctx, f.Func, true); err != nil {
			return err
		}
		if f.Rewrite(mergeAsHandles) {
			f.Simplify()
		}
		f.SplitMixedAccesses()
		f.Rewrite(l.accessInWords)
		l.functions = append(l.functions, f)
	}
	l.chooseStage()
	return nil
}

// tidy promotes variables until none is left that can be: each round may reveal the addresses that the last one kept in memory.
func (l *lowerer) tidy(ctx context.Context, f *ssa.Func, isRoot bool) error {
	const maxPeels = 256
	f.Rewrite(l.dropHint)
	f.Simplify()
	for peels := 0; ctx.Err() == nil; {
		switch {
		case f.ExpandCopies(l.pointee, false), f.Promote(func(*ir.Type) bool { return false }):
		case peels < maxPeels && f.PeelLoop(l.holdsHandle):
			peels++
		case isRoot && (f.Promote(l.holdsHandle) || f.ExpandCopies(l.pointee, true)):
		default:
			return nil
		}
	}
	return ctx.Err()
}

func (l *lowerer) holdsHandle(t *ir.Type) bool { return l.module.Contains(t, dxil.IsHandle) }

// dropHint removes the intrinsics that only inform an optimiser.
func (l *lowerer) dropHint(_ *ssa.Builder, v *ssa.Value) *ssa.Value {
	name := l.intrinsicOf(v)
	for _, prefix := range []string{
		"lifetime.", "dbg.", "experimental.convergence.", "experimental.noalias.", "invariant.", "assume", "donothing", "sideeffect", "fake.use",
	} {
		if strings.HasPrefix(name, prefix) {
			return nil
		}
	}
	passesThrough := strings.HasPrefix(name, "expect") || name == "arithmetic.fence" || name == "threadlocal.address"
	if passesThrough && len(v.Args) > 0 && v.Args[0].Type == v.Type {
		return v.Args[0]
	}
	return v
}

// effectOf keeps creation calls until they are lowered, since even an unused resource has a record.
func (l *lowerer) effectOf(callee string) ssa.Effect {
	name, in := l.intrinsicNamed(callee), dxil.IntrinsicOf(callee)
	switch {
	case name == "" || strings.HasPrefix(name, "mem") || strings.HasPrefix(name, "dx.resource.handlefrom") ||
		strings.HasPrefix(name, "dx.interlocked."):
		return ssa.Writes
	case in != nil && in.Op != nil:
		return effectOf(in.Op)
	case in != nil || expansions[name] != nil || strings.HasPrefix(name, "vector.reduce."):
		return ssa.Pure
	}
	return ssa.Writes
}

// pointee returns the type of what a base pointer points to, or nil.
func (l *lowerer) pointee(base *ssa.Value) *ir.Type {
	if name := l.intrinsicOf(base); (name == dxil.GetPointer || name == dxil.GetBasePointer) && len(base.Args) > 0 {
		if t := base.Args[0].Type; len(t.Fields) == 1 && (t.Name != "dx.CBuffer" || name == dxil.GetBasePointer) {
			return t.Fields[0]
		}
	}
	if base.Is(ir.Alloca) || base.Kind == ssa.Global || base.Kind == ssa.Param {
		return base.Elem
	}
	return nil
}

func (l *lowerer) callConstructors(f *function) {
	for _, constructor := range slices.Backward(l.constructors) {
		isCalled := false
		for v := range f.Instructions {
			isCalled = isCalled || v.Is(ir.Call) && v.Text == constructor.Name()
		}
		if !isCalled {
			f.Prepend(&ssa.Value{Op: ir.Call, Type: ir.Void, Text: constructor.Name(), Source: f.Header})
		}
	}
}

// smallStatic is the size in bytes up to which a static variable of an entry point becomes a local one.
const smallStatic = 64

// localizeGlobals turns cbuffer members into pointers from their handles, and the variables that hold handles into locals.
func (l *lowerer) localizeGlobals(f *function, members map[string]analysis.CBufferMember) {
	replacements := map[*ssa.Value]*ssa.Value{}
	var prologue []*ssa.Value
	add := func(v *ssa.Value, source *ir.Stmt) *ssa.Value {
		v.Source, prologue = source, append(prologue, v)
		return v
	}
	for _, global := range globalsOf(f.Func) {
		member, isMember := members[global.Source.Name]
		reach, _ := l.analysis.ReachOf(global.Source)
		isVariable := len(global.Args) > 0 && global.Flags&ir.Constant == 0 && global.Type == ir.Ptr
		if target, ok := reach.Only(); ok && isMember {
			index, _ := target.Index()
			creation := &ssa.Value{
				Op: ir.Call, Type: target.Resource.Type, Text: "@llvm." + dxil.HandleFromBinding,
				Args: slices.Repeat([]*ssa.Value{ssa.I32(index)}, 4), Aux: target.Resource,
			}
			args := []*ssa.Value{add(creation, target.Creation), ssa.I32(member.Offset)}
			pointer := &ssa.Value{Op: ir.Call, Type: global.Type, Text: "@llvm." + dxil.GetPointer, Args: args, Effect: ssa.Pure}
			replacements[global] = add(pointer, global.Source)
		} else if isVariable && (l.holdsHandle(global.Elem) || f.stage != dxil.NoStage && l.layout.Size(global.Elem) <= smallStatic) {
			replacements[global] = add(&ssa.Value{Op: ir.Alloca, Type: ir.Ptr, Elem: global.Elem, Name: global.Name}, global.Source)
			add(&ssa.Value{Op: ir.Store, Type: ir.Void, Args: []*ssa.Value{global.Args[0], replacements[global]}}, global.Source)
		} else if isVariable && f.stage == dxil.NoStage && l.isSetByConstructor(global) {
			remark := "the constructor of @" + global.Name + " runs again at each call of this function"
			add(&ssa.Value{Op: ssa.Comment, Type: ir.Void, Text: remark}, global.Source)
		}
	}
	f.Substitute(replacements)
	f.Prepend(prologue...)
}

func (l *lowerer) isSetByConstructor(global *ssa.Value) bool {
	return slices.ContainsFunc(l.constructors, func(constructor *ir.Function) bool {
		f := l.module.Func(constructor.Name())
		return f != nil && slices.Contains(globalsOf(f), global)
	})
}

// globalsOf returns the globals that f mentions, in order of first use.
func globalsOf(f *ssa.Func) (globals []*ssa.Value) {
	seen := map[*ssa.Value]bool{}
	var visit func(*ssa.Value)
	visit = func(v *ssa.Value) {
		for _, arg := range v.Args {
			if arg.Kind == ssa.Composite {
				visit(arg)
			} else if arg.Kind == ssa.Global && !seen[arg] {
				seen[arg], globals = true, append(globals, arg)
				visit(arg)
			}
		}
	}
	for v := range f.Instructions {
		visit(v)
	}
	return globals
}

func (l *lowerer) entryPoints() []*function {
	return slices.DeleteFunc(slices.Clone(l.functions), func(f *function) bool { return f.stage == dxil.NoStage })
}

// chooseStage settles the stage of a module whose triple has none, and says what keeps the output from being a whole shader.
func (l *lowerer) chooseStage() {
	entries := l.entryPoints()
	if l.stage == dxil.NoStage {
		if l.stage = dxil.Compute; len(entries) > 0 {
			l.stage = entries[0].stage
		}
		if l.stage.Profile() == "lib" && l.Model >= dxil.SM63 {
			l.stage = dxil.Library
		}
	}
	switch {
	case l.stage == dxil.Library:
	case len(entries) == 0:
		l.caveats = append(l.caveats, `No function has the attribute "hlsl.shader", so there is no entry point.`)
	case len(l.functions) > 1:
		l.caveats = append(l.caveats, "Only a library may have several entry points or exported functions.")
	case entries[0].stage != l.stage:
		l.caveats = append(l.caveats, "The entry point is a "+entries[0].stage.String()+" shader, but the triple says "+l.stage.String()+".")
	}
	for _, f := range entries {
		caveat := "Missing for a " + f.stage.String() + " shader: its signatures and stage-specific metadata."
		if f.stage != dxil.Compute && !slices.Contains(l.caveats, caveat) {
			l.caveats = append(l.caveats, caveat)
		}
	}
}

// wantsNative16 reports whether the source has real 16-bit types. An i16 in arithmetic alone is only the optimiser's narrowing.
func (l *lowerer) wantsNative16() bool {
	if l.hasModuleFlag("dx.nativelowprec") {
		return true
	}
	is16 := func(t *ir.Type) bool { return t.Bits == 16 }
	for _, f := range l.functions {
		for v := range f.Instructions {
			crossesBoundary := v.Op == ir.Load || v.Op == ir.Store || v.Op == ir.Ret || strings.HasPrefix(l.intrinsicOf(v), "dx.")
			for _, part := range append([]*ssa.Value{v}, v.Args...) {
				if part.Type.Scalar() == ir.Half || crossesBoundary && l.module.Contains(part.Type, is16) {
					return true
				}
			}
		}
	}
	return false
}

func (l *lowerer) hasModuleFlag(name string) bool {
	return slices.ContainsFunc(l.source.Node("!llvm.module.flags"), func(flag ir.Value) bool {
		fields := l.source.Tuple(&flag)
		return len(fields) == 3 && fields[1].StringText() == name && fields[2].Text != "0"
	})
}
