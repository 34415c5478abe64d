package resolve

import (
	"slices"

	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/layout"
)

func (r *resolver) readGlobals() {
	for s := range r.m.Visible() {
		if s.Op != ir.GlobalVar || r.m.Lookup(s.Name) != s {
			continue
		}
		r.variables = append(r.variables, s)
		if r.m.TypeOf(s).AddrSpace == dxil.GroupShared {
			continue
		}
		r.addresses[s.Name] = addressOf(objectID(len(r.globals)))
		r.globals = append(r.globals, s)
		if s.Flags&ir.Constant == 0 {
			r.variableCount++
		}
	}
	r.initial = make([]*contents, len(r.globals))
}

func (r *resolver) isGlobal(id objectID) bool { return int(id) < len(r.globals) }

func (r *resolver) isConstant(id objectID) bool {
	return r.isGlobal(id) && r.globals[id].Flags&ir.Constant != 0
}

func (r *resolver) initialContents(id objectID) *contents {
	if r.initial[id] == nil {
		global, v := r.globals[id], opaque
		// Code that is not here may have set a variable: another module's, or the rest of a fragment's.
		isOurs := global.Flags&ir.Internal != 0 && !r.m.IsFragment()
		if len(global.Args) > 0 && (isOurs || r.isConstant(id)) {
			v = (&frame{r: r}).literal(&global.Args[0])
		}
		r.initial[id] = v.asContents(r.layout.Size(global.Elem), nil)
	}
	return r.initial[id]
}

func (f *frame) allocaContents(id objectID) *contents {
	if f.allocas[id] == nil {
		alloca := f.plan.Steps[f.plan.Allocas[id-f.firstAlloca]].Stmt
		put(&f.allocas, id, filled(f.r.allocatedSize(alloca), undefined))
	}
	return f.allocas[id]
}

func (r *resolver) allocatedSize(alloca *ir.Stmt) int64 {
	const maxCount, anySize = 1 << 16, 1 << 32
	if len(alloca.Args) == 0 {
		return r.layout.Size(alloca.Elem)
	}
	count, isConstant := alloca.Args[0].Uint32()
	if !isConstant {
		return anySize
	}
	return r.layout.Size(alloca.Elem) * int64(min(count, maxCount))
}

// findCBufferHandles returns, by the name of its global, the handle that is stored for each cbuffer of !hlsl.cbs.
// That cannot depend on control flow: nothing keeps an optimiser from moving a member's load above the store.
func (r *resolver) findCBufferHandles() map[string]*value {
	if len(r.cbuffers) == 0 {
		return nil
	}
	handles, isMentioned := map[string]*value{}, map[string]bool{}
	for _, fn := range r.m.Functions {
		p := r.plans.Of(fn.Header)
		for _, cbuffer := range r.cbuffers {
			if _, found := slices.BinarySearch(p.Globals, cbuffer.Handle); found {
				isMentioned[cbuffer.Handle] = true
				handles[cbuffer.Handle] = join(handles[cbuffer.Handle], r.creationsStored(p, cbuffer.Handle))
			}
		}
	}
	for _, cbuffer := range r.cbuffers {
		if !isMentioned[cbuffer.Handle] {
			handles[cbuffer.Handle] = r.uncreatedCBuffer(r.m.Lookup(cbuffer.Handle))
		}
	}
	return handles
}

// creationsStored returns the handles that a function creates and stores straight into a global, or nil.
func (r *resolver) creationsStored(p *plan.Plan, global string) (handles *value) {
	const address = 1
	for _, i := range p.Handles {
		creation := p.Steps[i]
		if !creation.Role().Creates() {
			continue
		}
		for _, user := range p.Users(i) {
			if store := p.Steps[user].Stmt; store.Op == ir.Store && store.Args[address].Global() == global {
				scratch := &frame{r: r, plan: p, values: make([]*value, len(p.Steps))}
				handles = join(handles, scratch.create(operands{scratch, creation, creation.Call()}))
			}
		}
	}
	return handles
}

// uncreatedCBuffer gives a cbuffer that no code creates, as in tests of LLVM, a resource without registers.
func (r *resolver) uncreatedCBuffer(global *ir.Stmt) *value {
	shape := r.shapeOf(global.Elem)
	if shape == nil || r.m.IsFragment() {
		return nil
	}
	if r.byHandle[global] == nil {
		put(&r.byHandle, global, r.declare(resource.Resource{
			Shape: *shape, Name: ir.NameText(global.Name), Binding: dxil.Binding{Size: 1},
			Usage: resource.Usage{Creation: global},
		}))
	}
	return firstElementOf(r.byHandle[global])
}

// bindCBuffer makes each member global a pointer into its cbuffer, whose handle may be nil.
func (r *resolver) bindCBuffer(cbuffer layout.CBuffer, handle *value) {
	for _, member := range cbuffer.Members {
		r.addresses[member.Name] = handle
	}
	address := r.addresses[cbuffer.Handle]
	if handle == nil || address == nil {
		return
	}
	for _, p := range address.places {
		r.initial[p.object] = filled(r.layout.Size(r.globals[p.object].Elem), handle)
	}
}
