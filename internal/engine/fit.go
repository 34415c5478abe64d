package engine

import (
	"cmp"
	"fmt"
	"slices"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/rootsig"
)

// A fit is a root signature held against what one stage demands of it.
// The rules are those of DXC's RootSignatureVerifier::VerifyShader, and the runtime's flags for the heaps.
type fit struct {
	demand
	signature  *rootsig.Signature
	slots      []rootsig.Slot
	stage      dxil.Stage
	inMetadata bool // the signature's spans lie in the module
}

func newFit(signature *rootsig.Signature, stage dxil.Stage, d demand) fit {
	return fit{demand: d, signature: signature, slots: signature.Slots(), stage: stage}
}

// sees reports whether the stage can use a slot. A library may hold any stage.
func (f *fit) sees(slot rootsig.Slot) bool {
	return f.stage == dxil.Library || f.stage == dxil.NoStage || slot.Visibility.Includes(f.stage)
}

func (f *fit) isDenied() bool { return f.signature.Flags&rootsig.DenyFlag(f.stage) != 0 }

// isPartial reports whether a second root signature may bind what this one lacks.
// Ray tracing shaders and nodes take their resources from a global and a local one.
func (f *fit) isPartial() bool {
	return f.signature.IsLocal() || f.stage.Profile() == dxil.Library.Profile() && f.stage != dxil.NoStage
}

// lastNeeded returns the last register that must be bound. Of an unbounded array only the first must be.
func lastNeeded(r *analysis.Resource) uint64 {
	if r.Size == dxil.Unbounded {
		return uint64(r.Lower)
	}
	return r.Upper()
}

func covers(slot rootsig.Slot, r *analysis.Resource) bool {
	return slot.Class == r.Class && slot.Space == r.Space && slot.Count != 0 &&
		slot.Register <= r.Lower && lastNeeded(r) <= slot.Binding().Upper()
}

// slotOf returns the slot that binds a resource, from the resource's first register on.
func (f *fit) slotOf(r *analysis.Resource) (rootsig.Slot, bool) {
	i := slices.IndexFunc(f.slots, func(slot rootsig.Slot) bool { return covers(slot, r) && f.sees(slot) })
	if i < 0 || !r.Bound || f.isDenied() {
		return rootsig.Slot{}, false
	}
	return f.slots[i].From(r.Lower), true
}

func (f *fit) mismatches(s *Shader) (all []analysis.Diagnostic) {
	for _, r := range f.resources {
		m, isMismatch := f.judge(s, r)
		if !isMismatch {
			continue
		}
		d := errorAt(creationOf(s.Result, r), CodeRootMismatch, "%s %s", r, m.reason)
		if m.isAbsent && f.isPartial() {
			d.Severity = analysis.Warning
			d.Message += "; that is right only if the shader's other root signature, local or global, binds it"
		}
		if m.isTolerated {
			d.Severity = analysis.Warning
		}
		if f.inMetadata && m.at != (rootsig.Span{}) {
			d.Related = []analysis.Note{{Location: locate(s.Module, m.at), Message: "in the root signature"}}
		}
		all = append(all, d)
	}
	allowed := f.signature.Flags
	for _, t := range f.heaps {
		flag := rootsig.HeapFlag(t.Resource.Class)
		if allowed&flag == 0 && !f.signature.IsLocal() {
			all = append(all, errorAt(headOf(s.PlaceOf(t)), CodeRootMismatch,
				"the shader indexes %s, but the root signature lacks the flag %s", t.Resource, flag))
			allowed |= flag // once is enough
		}
	}
	return all
}

// creationOf returns the call that asks for a resource, or its record if there is none.
func creationOf(result *analysis.Result, r *analysis.Resource) analysis.Location {
	if r.Record != nil && r.Creation != nil {
		return headOf(r.Creation)
	}
	return headOf(result.DeclaringCall(r))
}

// A mismatch is why a resource does not fit.
type mismatch struct {
	reason      string       // continues a sentence that starts with the resource
	at          rootsig.Span // the element that it names
	isAbsent    bool         // no range touches the resource
	isTolerated bool         // the runtime creates the pipeline all the same
}

func (f *fit) judge(s *Shader, r *analysis.Resource) (mismatch, bool) {
	if f.isDenied() {
		reason := fmt.Sprint("is out of reach, since the root signature has ", rootsig.DenyFlag(f.stage))
		return mismatch{reason: reason, at: f.signature.FlagsAt}, true
	}
	slot, isBound := f.slotOf(r)
	if !isBound {
		return f.explainUnbound(r), true
	}
	if what := needsTable(r); what != "" && slot.Is(rootsig.Descriptor) {
		reason := fmt.Sprintf("is %s, which a root descriptor cannot hold; make %s a table", what, slot.Owner())
		return mismatch{reason: reason, at: slot.At}, true
	}
	if slot.Is(rootsig.Constants) {
		return judgeConstants(s, r, slot)
	}
	return mismatch{}, false
}

// judgeConstants looks for a member that the code reads, but that the engine has no way to set.
func judgeConstants(s *Shader, r *analysis.Resource, slot rootsig.Slot) (mismatch, bool) {
	const wordSize = 4
	size := wordSize * int64(slot.Parameter.Words)
	if int64(r.Bytes) <= size {
		return mismatch{}, false
	}
	member, found := firstUsedFrom(s.membersOf(r), size)
	if !found {
		return mismatch{}, false
	}
	reason := fmt.Sprintf("is read at offset %d, for %s, but the constants of %s end at %d; the value is undefined",
		member.Offset, member.Name, slot.Owner(), size)
	return mismatch{reason: reason, at: slot.At, isTolerated: true}, true
}

// needsTable says what keeps a resource from being a bare address, or returns "".
func needsTable(r *analysis.Resource) string {
	switch {
	case r.Kind.IsTexture() || r.Kind.IsFeedback():
		return "a texture"
	case r.Kind == dxil.TypedBuffer || r.Kind == dxil.TBuffer:
		return "a typed buffer"
	case r.Counter:
		return "a buffer with a counter"
	default:
		return ""
	}
}

// explainUnbound names the range that comes nearest to binding a resource, and what is wrong with it.
func (f *fit) explainUnbound(r *analysis.Resource) mismatch {
	candidates := slices.DeleteFunc(slices.Clone(f.slots), func(s rootsig.Slot) bool {
		return s.Class != r.Class || s.Count == 0
	})
	if len(candidates) == 0 {
		reason := fmt.Sprintf("is not in the root signature, which binds no %s register", r.Class.Letter())
		return mismatch{reason: reason, isAbsent: true}
	}
	slot := slices.MinFunc(candidates, func(a, b rootsig.Slot) int {
		return cmp.Or(cmp.Compare(f.remoteness(a, r), f.remoteness(b, r)), cmp.Compare(gap(a, r), gap(b, r)))
	})
	m := mismatch{at: slot.At}
	switch f.remoteness(slot, r) {
	case invisible:
		m.reason = fmt.Sprintf("is not bound for the %s stage: %s has %s", f.stage, slot, slot.Visibility)
	case partial:
		m.reason = fmt.Sprintf("is only partly in %s; one range must hold the whole array", slot)
	case otherSpace:
		m.reason = fmt.Sprintf("is not in the root signature; %s has its register in another space", slot)
		m.isAbsent = true
	default:
		m.reason = fmt.Sprintf("is not in the root signature; the nearest range is %s", slot)
		m.isAbsent = true
	}
	return m
}

// How a slot misses a resource, from the nearest miss to the furthest.
const (
	invisible = iota
	partial
	otherSpace
	otherRegisters
	unrelated
)

func (f *fit) remoteness(slot rootsig.Slot, r *analysis.Resource) int {
	sameSpace, touches := slot.Space == r.Space, gap(slot, r) == 0
	switch {
	case sameSpace && touches && !f.sees(slot):
		return invisible
	case sameSpace && touches:
		return partial
	case !f.sees(slot):
		return unrelated
	case touches:
		return otherSpace
	case sameSpace:
		return otherRegisters
	default:
		return unrelated
	}
}

// gap returns how far a slot's registers are from those that a resource needs, whatever their spaces.
func gap(slot rootsig.Slot, r *analysis.Resource) int64 {
	return max(0, int64(slot.Register)-int64(lastNeeded(r)), int64(r.Lower)-int64(slot.Binding().Upper()))
}
