package prepare

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// maxUnrolledTrips bounds how often a loop over an array of handles is peeled.
const maxUnrolledTrips = 512

// A step reports whether it has changed the function.
type step func() bool

// repeat runs the first step that has something to do, until none has.
func repeat(steps ...step) {
	for i := 0; i < len(steps); {
		changed := steps[i]()
		if changed {
			i = 0
		} else {
			i++
		}
	}
}

// promotionSteps turn variables into SSA values. Each may reveal the addresses that another was waiting for.
func promotionSteps(m *module.Module, f *ssa.Func) []step {
	expandCopies := func() bool { return f.ExpandTypedCopies(pointees(m)) }
	trips := 0
	peel := func() bool {
		if trips == maxUnrolledTrips || !f.PeelLoops(m.HoldsHandle) {
			return false
		}
		trips++
		return true
	}
	return []step{expandCopies, f.Promote, peel}
}

// tidy promotes what can be promoted without knowing the function's callers.
func tidy(m *module.Module, f *ssa.Func) {
	f.Simplify()
	repeat(promotionSteps(m, f)...)
}

// Promote leaves no handle in a variable, and no memcpy.
func Promote(f *module.Function) {
	m := f.Module
	f.CopyByValParams()
	expandIndexing := func() bool { return f.ExpandIndexing(m.HoldsHandle) }
	repeat(append(promotionSteps(m, f.Func), expandIndexing, f.ExpandUntypedCopies)...)
	if f.IsEntry() && f.Has(picksUnsetElement) {
		f.Rewrite(skipUnsetElements)
		f.Simplify()
	}
	if f.Has(mergesHandlesAsIntegers) {
		f.Rewrite(mergeAsHandles)
		f.Simplify()
	}
}

// pointees gives the declared type of what a base pointer points to.
func pointees(m *module.Module) ssa.Pointee {
	return func(base *ssa.Value) *ir.Type {
		if base.IsVariable() {
			return base.Elem
		}
		call := m.CallOf(base)
		contents := contentsBehind(call)
		if contents != nil && isCBufferMember(call) {
			return nil
		}
		return contents
	}
}

// contentsBehind returns the type parameter of the handle that getpointer or getbasepointer is given, or nil.
func contentsBehind(call module.Call) *ir.Type {
	handle := call.Operand("handle")
	if call.Role != dxil.Points || handle == nil || len(handle.Type.Fields) != 1 {
		return nil
	}
	return handle.Type.Fields[0]
}

// isCBufferMember reports whether getpointer's index counts bytes within the contents, and not elements.
func isCBufferMember(call module.Call) bool {
	return call.Operand("handle").Type.Name == "dx.CBuffer" && call.Operand("index") != nil
}

// picksUnsetElement recognises a select that stands for a run-time index into an array of handles, of which one was
// never set. The program is sound as long as it does not pick that one.
func picksUnsetElement(v *ssa.Value) bool {
	isFromIndexing := v.Is(ir.Select) && v.Source != nil && v.Source.Op.IsMemoryAccess()
	return isFromIndexing && dxil.IsHandle(v.Type) && slices.ContainsFunc(v.Choices(), (*ssa.Value).IsConstant)
}

func skipUnsetElements(_ module.Builder, v *ssa.Value) *ssa.Value {
	if !picksUnsetElement(v) {
		return v
	}
	choices := v.Choices()
	if choices[0].IsConstant() {
		return choices[1]
	}
	return choices[0]
}

func isHandleAsInteger(v *ssa.Value) bool { return v.Is(ir.BitCast) && dxil.IsHandle(v.Args[0].Type) }

func mergesHandlesAsIntegers(v *ssa.Value) bool { return mergedHandleType(v) != nil }

func mergedHandleType(v *ssa.Value) *ir.Type {
	if !v.IsMerge() {
		return nil
	}
	for _, choice := range v.Choices() {
		if isHandleAsInteger(choice) {
			return choice.Args[0].Type
		}
	}
	return nil
}

// mergeAsHandles undoes a habit of the optimiser: a struct that holds one handle is copied, and so merged,
// as an integer.
func mergeAsHandles(b module.Builder, v *ssa.Value) *ssa.Value {
	t := mergedHandleType(v)
	if t == nil {
		return v
	}
	asHandle := func(x *ssa.Value) *ssa.Value { return b.Cast(ir.BitCast, x, t) }
	return b.Cast(ir.BitCast, b.MergeLike(v, t, asHandle), v.Type)
}

// SplitAccesses gives an access through a choice of variables one case for each.
func SplitAccesses(f *module.Function) { f.SplitMixedAccesses() }

// ChoosePrecision decides whether the module has real 16-bit types. An i16 in arithmetic alone is only the
// optimiser's narrowing.
func ChoosePrecision(m *module.Module) {
	if m.Model < dxil.SM62 {
		return
	}
	hasOddStride := func(r *module.Record) bool { return r.Kind == dxil.StructuredBuffer && r.Bytes%wordSize != 0 }
	m.Native16 = m.HasFlag("dx.nativelowprec") || slices.ContainsFunc(m.Records, hasOddStride)
	for _, f := range m.Functions {
		m.Native16 = m.Native16 || f.Has(func(v *ssa.Value) bool { return needs16Bits(m, v) })
	}
}

func needs16Bits(m *module.Module, v *ssa.Value) bool {
	isSeenOutside := v.Op.IsMemoryAccess() || v.Op == ir.Ret || v.Op == ir.Call && !isLLVMIntrinsic(m.CallOf(v))
	has16Bits := func(t *ir.Type) bool { return t.Bits == 16 }
	counts := func(t *ir.Type) bool { return t.Scalar() == ir.Half || isSeenOutside && m.Contains(t, has16Bits) }
	for _, arg := range v.Args {
		if counts(arg.Type) {
			return true
		}
	}
	return counts(v.Type)
}
