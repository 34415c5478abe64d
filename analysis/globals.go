package analysis

import (
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func (r *resolver) readGlobals() {
	for s := range r.m.TopLevel() {
		if s.Op != ir.GlobalVar || r.m.Lookup(s.Name) != s || r.m.TypeOf(s).AddrSpace == dxil.GroupShared {
			continue
		}
		r.addresses[s.Name] = addressOf(objectID(len(r.globals)))
		if r.globals = append(r.globals, s); s.Flags&ir.Constant == 0 {
			r.variableCount++
		}
	}
	r.initial = make([]*contents, len(r.globals))
}

func (r *resolver) isConstant(id objectID) bool {
	return int(id) < len(r.globals) && r.globals[id].Flags&ir.Constant != 0
}

func (r *resolver) initialContents(id objectID) *contents {
	if r.initial[id] == nil {
		global, v := r.globals[id], opaque
		if len(global.Args) > 0 {
			v = (&frame{r: r}).literal(&global.Args[0])
		}
		if global.Flags&(ir.Internal|ir.Constant) == 0 { // another module may have set it
			v = opaque
		}
		r.initial[id] = v.asContents(r.layout.Size(global.Elem), nil)
	}
	return r.initial[id]
}

func (f *frame) allocaContents(id objectID) *contents {
	if f.allocas[id] == nil {
		alloca := f.plan.steps[f.plan.allocas[id-f.firstAlloca]].stmt
		size := f.r.layout.Size(alloca.Elem)
		if len(alloca.Args) > 0 {
			if count, ok := alloca.Args[0].Uint32(); ok {
				size *= int64(min(count, 1<<16))
			} else {
				size = 1 << 32
			}
		}
		put(&f.allocas, id, filled(size, undefined))
	}
	return f.allocas[id]
}

// A CBufferMember is a global that Clang makes for one member of a cbuffer.
type CBufferMember struct {
	Global string
	Handle string // the global that holds the cbuffer's handle
	Offset int64
	Type   *ir.Type
}

// CBufferMembers reads !hlsl.cbs: each entry is a handle global, then one global or null for each member that is not padding.
func CBufferMembers(m *ir.Module, layout *ir.Layout) (members []CBufferMember) {
	for _, entry := range m.Node("!hlsl.cbs") {
		globals := m.Tuple(&entry)
		if len(globals) == 0 {
			continue
		}
		handle := m.Lookup(globals[0].Global())
		if handle == nil || handle.Op != ir.GlobalVar || len(handle.Elem.Fields) != 1 {
			continue
		}
		for i, field := range FieldsOf(m, layout, handle.Elem.Fields[0]) {
			if i+1 < len(globals) && globals[i+1].Global() != "" {
				members = append(members, CBufferMember{globals[i+1].Global(), handle.Name, field.Offset, field.Type})
			}
		}
	}
	return members
}

// A Field is a member of a struct.
type Field struct {
	Type   *ir.Type
	Offset int64
}

// FieldsOf returns the members of a struct or dx.Layout, without padding.
func FieldsOf(m *ir.Module, layout *ir.Layout, t *ir.Type) (fields []Field) {
	if dxil.IsLayout(t) {
		for i, field := range m.Underlying(t.Fields[0]).Fields {
			if i+1 < len(t.Ints) {
				fields = append(fields, Field{field, t.Ints[i+1]})
			}
		}
		return fields
	}
	for i, field := range m.Underlying(t).Fields {
		if m.Underlying(t).Kind == ir.KindStruct && !dxil.IsPadding(field) {
			fields = append(fields, Field{field, layout.Offset(t, int64(i))})
		}
	}
	return fields
}

// readCBuffers makes each member global a pointer into its cbuffer. That cannot depend on control flow,
// since nothing keeps an optimiser from moving a member's load above the store of the handle.
func (r *resolver) readCBuffers() {
	members := CBufferMembers(r.m, r.layout)
	handles := map[string]*value{}
	for _, member := range members {
		handles[member.Handle] = nil
	}
	for _, fn := range r.m.Functions {
		p := r.plans[fn.Header]
		var scratch *frame
		for i := 0; len(members) > 0 && i < len(p.steps); i++ {
			s := p.steps[i]
			if s.stmt.Op != ir.Store || p.operand(s, 0) < 0 {
				continue
			}
			global, creation := s.stmt.Args[1].Global(), p.steps[p.operand(s, 0)]
			if known, isHandle := handles[global]; isHandle && creation.callee != nil && creation.callee.role.creates() {
				if scratch == nil {
					scratch = &frame{r: r, plan: p, values: make([]*value, len(p.steps))}
				}
				handles[global] = join(known, scratch.create(creation))
			}
		}
	}
	for _, member := range members {
		if r.addresses[member.Global] = handles[member.Handle]; handles[member.Handle] != nil && r.addresses[member.Handle] != nil {
			for _, p := range r.addresses[member.Handle].places {
				r.initial[p.object] = filled(r.layout.Size(r.globals[p.object].Elem), handles[member.Handle])
			}
		}
	}
	r.cbufferMembers = members
}
