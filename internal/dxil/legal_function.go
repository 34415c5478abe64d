package dxil

import (
	"regexp"
	"slices"
	"sync"

	"dxil-lsp/internal/ir"
)

// The rules here concern the functions that are left when nothing will be inlined any more.

// A Duty is what the entry records make of a function. A function may have several, or none.
type Duty uint8

const (
	IsEntry Duty = 1 << iota
	IsHullEntry
	GivesPatchConstants
)

// Duties returns the duties of a module's functions, by header.
func Duties(m *ir.Module) map[*ir.Stmt]Duty {
	duties := map[*ir.Stmt]Duty{}
	for _, entry := range EntryRecords(m) {
		if entry.PatchConstants != nil {
			duties[entry.PatchConstants.Header] |= GivesPatchConstants
		}
		if entry.Function == nil {
			continue
		}
		duties[entry.Function.Header] |= IsEntry
		if entry.Stage == Hull {
			duties[entry.Function.Header] |= IsHullEntry
		}
	}
	return duties
}

// CheckFunction says whether the operation may stand in a function with some duties, in a module of a stage.
func (op *Op) CheckFunction(duty Duty, moduleStage Stage) *Violation {
	isForPatch := op.Code == OpLoadOutputControlPoint || op.Code == OpStorePatchConstant
	switch {
	case moduleStage == Library && duty == 0:
		return op.CheckOutsideEntry()
	case op.rules.ofSignature && duty == 0:
		return violation(WrongStage, "", "%s uses an entry point's inputs or outputs, so no other function can "+
			"have it; inline this function", op.Name)
	case isForPatch && duty == IsEntry|IsHullEntry:
		return violation(WrongStage, "", "%s belongs in a hull shader's patch constant function; move it there",
			op.Name)
	case op.Code == OpOutputControlPointID && duty == GivesPatchConstants:
		return violation(WrongStage, "", "a patch constant function runs once for all control points, and has no %s; "+
			"use it in the hull shader's main function", op.Name)
	}
	return nil
}

// objectType matches the names that DXC gives to handles, resources and streams.
var objectType = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^%"?(dx\.types\.|(class\.|struct\.)(` +
		`Sampler(Comparison)?State"?$|RaytracingAccelerationStructure"?$|(RW|RasterizerOrdered)?ByteAddressBuffer"?$|` +
		`(RW|RasterizerOrdered|Append|Consume|Feedback)?(Buffer|StructuredBuffer|Texture([123]D|2DMS|Cube)(Array)?)<|` +
		`(Constant|Texture)Buffer<|(Point|Line|Triangle)Stream<))`)
})

// CheckFunctionType judges a function that is no operation. The message lacks its subject.
func CheckFunctionType(m *ir.Module, function *ir.Type) *Violation {
	seen := map[*ir.Type]bool{}
	pending := append(slices.Clone(function.Fields), function.Elem)
	for i, t := range pending {
		if t.Kind == ir.KindPointer && t.Elem != nil {
			pending[i] = t.Elem
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		t := pending[0].Innermost()
		if IsHandle(t) || t.Kind == ir.KindNamed && objectType().MatchString(t.Name) {
			return invalidInstruction("takes or gives a %s, which DXIL cannot pass between functions; "+
				"inline it, or use a global resource", t)
		}
		if body := m.Underlying(t); body.Kind == ir.KindStruct && !seen[t] {
			seen[t] = true
			pending = append(pending, body.Fields...)
		}
	}
	return nil
}

// CheckExternal judges the function of a name, if the module leaves it to the linker. The message lacks its subject.
func CheckExternal(m *ir.Module, name string) *Violation {
	declaration := m.Lookup(name)
	if declaration == nil || declaration.Op != ir.Declare {
		return nil
	}
	return CheckFunctionType(m, declaration.Elem)
}

// CheckBodiless judges an entry point whose function is only declared, and whose output signature has so many
// scalars. A hull shader may be: it then passes its control points through. The message lacks its subject.
func (e *Entry) CheckBodiless(outputScalars int64) *Violation {
	const maxScalars = 3968
	state := e.State()
	scalars := outputScalars * int64(state.OutputVertices)
	switch {
	case e.Stage != Hull:
		return invalidEntry("has no body, which only a hull shader may lack; define the function")
	case state.InputVertices < state.OutputVertices:
		return invalidEntry("passes %d control points through, and promises %d; correct the counts",
			state.InputVertices, state.OutputVertices)
	case scalars > maxScalars:
		return invalidEntry("passes %d scalars through, and the most is %d; use fewer or smaller control points",
			scalars, maxScalars)
	}
	return nil
}
