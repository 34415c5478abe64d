// Package describe says in metadata what the finished code is: its model, resources, entry points, signatures and
// shader flags.
package describe

import (
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/signature"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
	"dxil-lsp/lowering/internal/stage"
)

// Shaders gathers from each function what the metadata needs, since its code is gone by the time of Describe.
// Its zero value is ready for use.
type Shaders struct {
	declared *signature.Index
	shaders  map[*module.Function]*stage.Shader
	viewIDs  map[*module.Function][]uint32
	features features
	// mentioned holds the globals that a library's code names.
	mentioned map[*ssa.Value]bool
}

// LowerAccesses packs a function's signatures, and lowers its reads of inputs and writes of outputs.
func (s *Shaders) LowerAccesses(f *module.Function) {
	m := f.Module
	if s.shaders == nil {
		s.declared = signature.NewIndex(m.Source)
		s.shaders = map[*module.Function]*stage.Shader{}
		s.viewIDs = map[*module.Function][]uint32{}
	}
	target := stage.Target{Model: m.Model, Validator: m.Validator, Native16: m.Native16}
	s.shaders[f] = stage.New(f.Func, f.Entry.Stage, s.declared, target)
	isAccess := func(v *ssa.Value) bool {
		op := m.CallOf(v).Operation
		return op != nil && (op.Code == dxil.OpLoadInput || op.Code == dxil.OpStoreOutput)
	}
	if !f.Has(isAccess) {
		return
	}
	s.shaders[f].LowerAccesses(func(b *ssa.Builder, code dxil.Opcode, t *ir.Type, operands ...*ssa.Value) *ssa.Value {
		return module.Builder{Builder: b, Module: m}.Op(code, t, operands...)
	})
}

// Collect reads a function whose code is final.
func (s *Shaders) Collect(f *module.Function) {
	s.features.collect(f)
	if f.Module.IsLibrary() {
		s.noteGlobals(f)
	}
	shader := s.shaders[f]
	if shader == nil {
		return
	}
	shader.Finish()
	s.features.flags |= shader.Flags()
	s.viewIDs[f] = shader.ViewIDState()
	for _, problem := range shader.Problems {
		f.Module.NotAShader(problem.Stmt, "%s", problem.Message)
	}
	if !f.IsEntry() {
		delete(s.shaders, f) // it holds on to the code
	}
}

func (s *Shaders) noteGlobals(f *module.Function) {
	if s.mentioned == nil {
		s.mentioned = map[*ssa.Value]bool{}
	}
	for _, global := range f.Globals() {
		s.mentioned[global] = true
	}
}

// Describe adds the module's named metadata.
func (s *Shaders) Describe(m *module.Module) {
	const major, dxilMajor = 6, 1
	triple, minor := m.Source.Lookup("triple"), ssa.I32(m.Model.Minor())
	m.Name("dx.version", m.Tuple(triple, ssa.I32(dxilMajor), minor))
	m.Name("dx.valver", m.Tuple(nil, ssa.I32(dxilMajor), ssa.I32(m.Validator)))
	m.Name("dx.shaderModel", m.Tuple(triple, ssa.String(m.Stage.Profile()), ssa.I32(major), minor))
	var resources ssa.Metadata
	if len(m.Records) > 0 {
		lists := s.resourceLists(m)
		m.Name("dx.resources", lists)
		resources = lists
	}
	if entries := m.EntryPoints(); len(entries) > 0 && !m.IsLibrary() && s.viewIDs[entries[0]] != nil {
		m.Name("dx.viewIdState", m.Tuple(entries[0].Header, wordArray(s.viewIDs[entries[0]])))
	}
	m.Name("dx.entryPoints", s.entryRecords(m, resources)...)
}

func wordArray(words []uint32) *ssa.Value {
	elements := make([]*ssa.Value, len(words))
	for i, word := range words {
		elements[i] = ssa.I32(word)
	}
	return ssa.Compose(ir.ArrayOf(int64(len(words)), ir.I32), elements...)
}

func (s *Shaders) resourceLists(m *module.Module) *ssa.Tuple {
	var records [dxil.ClassCount][]ssa.Metadata
	for _, r := range m.Records {
		source := m.Analysis.DeclaringCall(r.Resource)
		fields := m.Fields(source, r.Fields(), s.symbolOf(r))
		records[r.Class] = append(records[r.Class], m.Tuple(source, fields...))
	}
	var lists []ssa.Metadata
	for _, class := range records {
		lists = append(lists, m.List(nil, class...))
	}
	return m.Tuple(nil, lists...)
}

func (s *Shaders) symbolOf(r *module.Record) *ssa.Value {
	t := ir.PointerTo(r.SymbolType, 0)
	switch {
	case !s.mentioned[r.Global]: // the validator rejects a global whose last use was dead code
		return ssa.UndefOf(t)
	case r.Global.Type == t:
		return r.Global
	}
	return &ssa.Value{Kind: ssa.Expression, Op: ir.BitCast, Type: t, Args: []*ssa.Value{r.Global}}
}

// entryRecords starts a library with a nameless record, which holds what a shader's one record does: the resources
// and the flags.
func (s *Shaders) entryRecords(m *module.Module, resources ssa.Metadata) (records []*ssa.Tuple) {
	flags, entries := s.features.moduleFlags(m), m.EntryPoints()
	if m.IsLibrary() || len(entries) == 0 {
		whole := dxil.Entry{Stage: dxil.NoStage, Flags: flags}
		properties := m.List(nil, m.Fields(nil, whole.PropertyFields(m.Model, m.Stage), nil)...)
		records = append(records, m.Tuple(nil, nil, ssa.String(""), nil, resources, properties))
		flags = 0
		resources = nil
	}
	for _, f := range entries {
		entry := f.Entry
		entry.Flags = flags
		signatures := s.signaturesOf(f)
		properties := m.List(f.Header, m.Fields(f.Header, propertiesOf(m, &entry), nil)...)
		records = append(records, m.Tuple(f.Header, f.Func, ssa.String(f.Name), signatures, resources, properties))
	}
	return records
}

// propertiesOf gives a mesh or amplification shader its thread counts, with zeros for what LLVM does not state.
func propertiesOf(m *module.Module, entry *dxil.Entry) []dxil.Field {
	fields := entry.PropertyFields(m.Model, m.Stage)
	word := func(n uint32) dxil.Field { return dxil.Field{Type: ir.I32, Int: int64(n)} }
	list := func(items ...dxil.Field) dxil.Field { return dxil.Field{Kind: dxil.ListField, List: items} }
	threads, unknown := list(word(entry.Threads[0]), word(entry.Threads[1]), word(entry.Threads[2])), word(0)
	switch {
	case entry.HasThreads && entry.Stage == dxil.Mesh:
		return append(fields, word(dxil.TagMeshState), list(threads, unknown, unknown, unknown, unknown))
	case entry.HasThreads && entry.Stage == dxil.Amplification:
		return append(fields, word(dxil.TagAmplificationState), list(threads, unknown))
	}
	return fields
}

func (s *Shaders) signaturesOf(f *module.Function) ssa.Metadata {
	m, shader := f.Module, s.shaders[f]
	if shader == nil || len(shader.Input)+len(shader.Output) == 0 {
		return nil
	}
	listOf := func(elements signature.Signature) ssa.Metadata {
		var records []ssa.Metadata
		for _, e := range elements {
			records = append(records, m.Tuple(e.Stmt, m.Fields(e.Stmt, e.Record(), nil)...))
		}
		return m.List(f.Header, records...)
	}
	inputs := listOf(shader.Input)
	return m.Tuple(f.Header, inputs, listOf(shader.Output), nil)
}
