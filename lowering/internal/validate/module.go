package validate

import (
	"dxil-lsp/lowering/internal/module"
)

// Module adds the rules that the module breaks as a whole to its errors.
func Module(m *module.Module) {
	for _, r := range m.Records {
		if v := r.Check(m.Profile()); v != nil {
			m.Error(r.Resource.Definition(), "%s %s", r.Resource, v.Message)
		}
		if other := r.Resource.Overlapped; other != nil && m.RecordOf(other) != nil {
			m.NotAShader(r.Resource.Definition(), "%s shares a register with %s", r.Resource, other)
		}
	}
	entries := m.EntryPoints()
	for _, f := range entries {
		if f.Entry.Stage.HasThreadGroup() && !f.Entry.HasThreads {
			m.NotAShader(f.Header, `the entry point %s lacks "hlsl.numthreads"`, f.Header.Name)
		}
	}
	switch {
	case m.IsLibrary():
	case len(entries) == 0:
		m.NotAShader(nil, `no function has the attribute "hlsl.shader", so there is no entry point`)
	case len(m.Functions) > 1:
		m.NotAShader(m.Functions[1].Header, "only a library may have several entry points or exported functions")
	}
}
