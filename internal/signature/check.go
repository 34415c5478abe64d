package signature

import (
	"fmt"
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

const (
	maxSemanticLength = 64
	maxTargets        = 8
	maxStreams        = 4
)

// Check applies the validator's rules for what the entry declares, and gives at most one problem for each element.
// Where elements lie is for [Signature.Pack] to check.
// An element that is [NotInSignature] passes, for the caller to drop.
func (entry *Entry) Check(model dxil.Model) []Problem {
	if len(entry.Malformed) > 0 {
		return slices.Clone(entry.Malformed)
	}
	var problems []Problem
	for _, s := range entry.Sides() {
		problems = append(problems, s.check(model, entry.isRecord)...)
	}
	if entry.lacksCentroidPosition() {
		const fault = "must be noperspective centroid or noperspective sample, since the output depth is conservative"
		problems = append(problems, entry.Input.With(Position).problem(fault))
	}
	return problems
}

func (s Signature) check(model dxil.Model, isRecord bool) (problems []Problem) {
	const maxElements = 2 * maxStreams * MaxRows * MaxColumns // more than can be packed, which is reported in its turn
	if len(s) > maxElements {
		return []Problem{s[maxElements].problem("is one of more elements than a signature can hold")}
	}
	for i, e := range s {
		faults := []string{e.sizeFault(i), e.semanticFault(model, isRecord), e.interpolationFault()}
		if first := slices.IndexFunc(faults, isFault); first >= 0 {
			problems = append(problems, e.problem(faults[first]))
		}
	}
	if len(problems) > 0 {
		return problems
	}
	for i, e := range s {
		if other := s[:i].find(e.excludes); other != nil {
			problems = append(problems, e.problem("cannot be declared together with "+other.String()))
		}
	}
	return problems
}

// A fault is the predicate of a sentence about an element, or "" if all is well.
func isFault(fault string) bool { return fault != "" }

func (e *Element) problem(fault string) Problem {
	return Problem{e.Stmt, fmt.Sprintf("the %s %q %s", e.Point, e.Name(), fault)}
}

func (e *Element) sizeFault(position int) string {
	streams := 1
	if e.Point == geometryOutput {
		streams = maxStreams
	}
	switch {
	case e.ID != position:
		return fmt.Sprintf("has the ID %d, but is element %d of its list", e.ID, position)
	case e.Scalar() == nil:
		return fmt.Sprintf("has the component type %s, which no signature can hold", e.Type)
	case e.Rows < 1 || e.Rows > MaxRows:
		return fmt.Sprintf("has %d rows, and not 1 to %d", e.Rows, MaxRows)
	case e.Columns < 1 || e.Columns > MaxColumns:
		return fmt.Sprintf("has %d columns, and not 1 to %d", e.Columns, MaxColumns)
	case len(e.Indices) != e.Rows || len(slices.Compact(slices.Sorted(slices.Values(e.Indices)))) != e.Rows:
		return "needs a different semantic index for each of its rows"
	case e.Stream < 0 || e.Stream >= streams:
		return fmt.Sprintf("cannot be in stream %d", e.Stream)
	}
	return ""
}

func (e *Element) semanticFault(model dxil.Model, isRecord bool) string {
	named, isKnown := systemValueNamed(e.Key())
	if isRecord && e.SystemValue.isKnown() { // the validator believes the number, whatever the name
		named, isKnown = e.SystemValue, true
	}
	definition := named.definition()
	role := named.RoleAt(e.Point)
	isPlainData := role == Data && e.SystemValue == Arbitrary // as SV_Position is, where a vertex shader reads it
	switch {
	case e.Key() == "" || len(e.Semantic) > maxSemanticLength:
		return fmt.Sprintf("needs a semantic of 1 to %d characters", maxSemanticLength)
	case !isKnown:
		return "is not a system value that Direct3D has"
	case e.SystemValue != named && !isPlainData:
		return fmt.Sprintf("is marked as the system value %s", e.SystemValue)
	case role == Unavailable:
		return "has a semantic that is not allowed there"
	case role == Data:
		return ""
	case model < definition.model:
		return fmt.Sprintf("needs shader model %s, not %s", definition.model, model)
	case !definition.shape.admits(e):
		return fmt.Sprintf("must be %s, not %s", definition.shape.name, e.Shape())
	case role != ClipCull && len(e.Indices) > 0 && e.Indices[0] > named.lastIndex():
		return fmt.Sprintf("has a semantic index above %d", named.lastIndex())
	}
	return ""
}

func (v SystemValue) lastIndex() int {
	switch v {
	case Target:
		return maxTargets - 1
	case Barycentrics:
		return 1
	}
	return 0
}

func (e *Element) interpolationFault() string {
	mode, point := e.Interpolation, e.Point
	isNeverRasterised := point == vertexInput || point == pixelOutput || e.Point.Side == Patch && point != meshPrimitive
	switch {
	case !mode.isKnown():
		return fmt.Sprintf("has the interpolation mode %d, which does not exist", mode)
	case isNeverRasterised && mode != Undefined:
		return "cannot have an interpolation mode"
	case point == meshPrimitive && mode != Constant:
		return "must be nointerpolation"
	case mode.varies() && !e.isFloat():
		return "is an integer, which cannot be interpolated"
	case e.SystemValue == Barycentrics && !mode.varies():
		return "must be interpolated"
	}
	return ""
}

func (e *Element) isFloat() bool { return e.Scalar() == ir.Half || e.Scalar() == ir.Float }

// excludes reports whether two valid elements cannot be in one signature.
func (e *Element) excludes(other *Element) bool {
	sharesIndex := func(index int) bool { return slices.Contains(other.Indices, index) }
	sharesPerspective := e.Interpolation.ignoresPerspective() == other.Interpolation.ignoresPerspective()
	switch {
	case e.Stream != other.Stream:
		return false
	case e.SystemValue.isDepth() && other.SystemValue.isDepth():
		return true
	case e.Key() != other.Key():
		return false
	case e.SystemValue == Barycentrics && sharesPerspective:
		return true
	}
	return slices.ContainsFunc(e.Indices, sharesIndex)
}

// lacksCentroidPosition reports whether a pixel shader bounds its depth by that of a position
// that may lie outside the primitive.
func (entry *Entry) lacksCentroidPosition() bool {
	position := entry.Input.With(Position)
	isConservative := entry.Output.With(DepthLessEqual) != nil || entry.Output.With(DepthGreaterEqual) != nil
	runsPerSample := slices.ContainsFunc(entry.Input, func(e *Element) bool {
		return e.SystemValue == SampleIndex || e.Interpolation.isPerSample()
	})
	if position == nil || !isConservative || runsPerSample {
		return false
	}
	return position.Interpolation != Undefined && position.Interpolation != NoPerspectiveCentroid
}
