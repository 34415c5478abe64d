package prepare

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// isLLVMIntrinsic reports whether a callee is one of LLVM's that every target has.
func isLLVMIntrinsic(call module.Call) bool {
	return call.IntrinsicName != "" && !strings.HasPrefix(call.IntrinsicName, "dx.")
}

// isOperation reports whether a call becomes DXIL operations of its own.
func isOperation(call module.Call) bool {
	switch call.Role {
	case dxil.Points, dxil.Marks, dxil.Forwards:
		return false
	}
	return call.IntrinsicName != "" || call.Operation != nil || module.IsCreation(call.Value)
}

// watchRemovals collects the operations of the source that vanish because nothing uses their results.
func watchRemovals(m *module.Module) {
	m.OnRemoval = func(call *ssa.Value) {
		if call.Source != nil && isOperation(m.CallOf(call)) {
			m.Unused[call.Source] = true
		}
	}
}

func noteUnreachedFunctions(m *module.Module, isLoaded map[*ir.Function]bool) {
	var names []string
	for _, source := range m.Source.Functions {
		if !isLoaded[source] && source.Header.Op == ir.Define {
			names = append(names, source.Name())
		}
	}
	if len(names) > 0 {
		m.Note("Left out, since no entry point or export calls them: %s. --keep-all keeps them.", abridged(names))
	}
}

// NoteOmissions says what else of the source has no part in the output.
func NoteOmissions(m *module.Module) {
	m.OnRemoval = nil
	forgetSurvivors(m)
	var lines []string
	for _, s := range slices.SortedFunc(maps.Keys(m.Unused), ir.Compare) {
		lines = append(lines, fmt.Sprint(m.Source.StmtLine(s)+1))
	}
	switch len(lines) {
	case 0:
	case 1:
		m.Note("Left out, since nothing uses its result: the operation on line %s. --keep-all keeps it.", lines[0])
	default:
		const format = "Left out, since nothing uses their results: the operations on lines %s. --keep-all keeps them."
		m.Note(format, abridged(lines))
	}
	if len(m.Source.Node("!dx.rootsignatures")) > 0 {
		m.Note("Left out: the root signature, which belongs in a container. `dxil-lsp root-signature` prints it.")
	}
}

// forgetSurvivors keeps an operation out of the note if one of its copies is left: another call of its function may use
// the result, and a cbuffer's creation moves to the start of each root.
func forgetSurvivors(m *module.Module) {
	if len(m.Unused) == 0 {
		return
	}
	for _, f := range m.Functions {
		for v := range f.Instructions {
			if v.Op == ir.Call {
				delete(m.Unused, v.Source)
			}
		}
	}
}

func abridged(items []string) string {
	const shown = 5
	if len(items) <= shown {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], ", "), len(items)-shown)
}
