package dxil

import (
	"cmp"
	"math/bits"

	"dxil-lsp/internal/ir"
)

func invalidEntry(format string, args ...any) *Violation {
	return violation(InvalidEntry, "", format, args...)
}

// Check judges what an entry point states about itself. The message lacks its subject.
func (e *Entry) Check(model Model, moduleStage Stage) *Violation {
	switch {
	case !allStages.Has(e.Stage):
		return nil
	case allStages.Has(moduleStage) && e.Stage != moduleStage:
		return invalidEntry("is %s, but the target is %s; change one, or target a library",
			e.Stage.shader(), moduleStage)
	case model.Lacks(e.Stage.Model()):
		return invalidEntry("is %s, which needs shader model %s, but the module is for %s; "+
			"raise the shader model", e.Stage.shader(), e.Stage.Model(), model)
	}
	return cmp.Or(e.checkThreads(), e.checkWaveSize(model), e.checkState())
}

// CheckParameters judges the type of the entry's function. The message lacks its subject.
func (e *Entry) CheckParameters() *Violation {
	t := e.Function.Header.Elem
	mayTakeData := !allStages.Has(e.Stage) || e.Stage.Profile() == Library.Profile()
	if mayTakeData || t == nil || len(t.Fields) == 0 && t.Elem == ir.Void {
		return nil
	}
	return invalidEntry("has parameters or a result, and %s has none; use its signatures or a resource", e.Stage.shader())
}

func (e *Entry) checkThreads() *Violation {
	if !e.HasThreads || !e.Stage.HasThreadGroup() {
		return nil
	}
	limits, groupLimit := [3]uint32{1024, 1024, 64}, uint32(1024)
	if e.Stage == Mesh || e.Stage == Amplification {
		limits, groupLimit = [3]uint32{128, 128, 128}, 128
	}
	total := uint32(1)
	for axis, n := range e.Threads {
		if n < 1 || n > limits[axis] {
			return invalidEntry("has %d threads along %c; use 1 to %d", int32(n), "XYZ"[axis], limits[axis])
		}
		total *= n
	}
	if total > groupLimit {
		return invalidEntry("has %d threads in a group, and %s has at most %d; make the group smaller",
			total, e.Stage.shader(), groupLimit)
	}
	return nil
}

func (e *Entry) checkWaveSize(model Model) *Violation {
	w := e.WaveSize
	isSize := func(n uint32) bool { return bits.OnesCount32(n) == 1 && 4 <= n && n <= 128 }
	switch {
	case w == WaveSize{}:
		return nil
	case e.Stage != Compute && e.Stage != Node:
		return invalidEntry("states a wave size, which only compute and node shaders can; remove it")
	case !isSize(w.Min) || w.Max != 0 && !isSize(w.Max) || w.Preferred != 0 && !isSize(w.Preferred):
		return invalidEntry("states a wave size that no hardware has; use a power of two from 4 to 128")
	case w.Max != 0 && w.Max < w.Min || w.Preferred != 0 && (w.Preferred < w.Min || w.Preferred > w.Max):
		return invalidEntry("states wave sizes out of order; the preferred one lies between the least and the greatest")
	case model.Lacks(w.Model()):
		return invalidEntry("states a wave size that needs shader model %s, but the module is for %s; "+
			"raise the shader model", w.Model(), model)
	}
	return nil
}

// A stateLimit bounds one field of the tuple that holds a stage's own state.
type stateLimit struct {
	field    int
	name     string
	min, max uint32
}

const maxPayloadSize = 16 << 10

var stateLimits = [NoStage][]stateLimit{
	Geometry: {{1, "output vertices", 0, 1024}, {4, "instances", 1, 32}},
	Domain:   {{0, "as its domain", 1, 3}, {1, "input control points", 0, 32}},
	Hull: {
		{1, "input control points", 0, 32}, {2, "output control points", 1, 32},
		{3, "as its domain", 1, 3}, {4, "as its partitioning", 1, 4}, {5, "as its output primitive", 1, 4},
	},
	Mesh:          {{1, "output vertices", 0, 256}, {2, "primitives", 0, 256}, {4, "payload bytes", 0, maxPayloadSize}},
	Amplification: {{1, "payload bytes", 0, maxPayloadSize}},
}

func (e *Entry) checkState() *Violation {
	for _, limit := range stateLimits[e.Stage] {
		n := wordAt(e.state, limit.field)
		if limit.field < len(e.state) && (n < limit.min || n > limit.max) {
			return invalidEntry("has %d %s; use %d to %d", int32(n), limit.name, limit.min, limit.max)
		}
	}
	return nil
}

// CheckInputVertex judges the constant index of the vertex or control point that a loadInput reads.
func (e *Entry) CheckInputVertex(index int64) *Violation {
	count := e.inputVertices()
	if count == 0 || 0 <= index && index < int64(count) {
		return nil
	}
	return violation(OffsetOutOfRange, "gsVertexAxis", "%s has %d input vertices, and no vertex %d; use 0 to %d",
		e.Name, count, index, count-1)
}

// inputVertices returns 0 if the stage has one vertex, or the entry does not say.
func (e *Entry) inputVertices() uint32 {
	const primitiveField, controlPointsField = 0, 1
	if e.Stage == Hull || e.Stage == Domain {
		return wordAt(e.state, controlPointsField)
	}
	if e.Stage != Geometry {
		return 0
	}
	const lineWithAdjacency, triangleWithAdjacency, patchOfOne = 6, 7, 8
	switch primitive := wordAt(e.state, primitiveField); {
	case primitive >= patchOfOne:
		return primitive - patchOfOne + 1
	case primitive == triangleWithAdjacency:
		return 6
	case primitive == lineWithAdjacency:
		return 4
	default: // a point, a line and a triangle are 1, 2 and 3
		return primitive
	}
}

// CheckGroupShared judges the bytes of groupshared memory that the entry reaches. The message lacks its subject.
func (e *Entry) CheckGroupShared(size int64) *Violation {
	limit := int64(32 << 10)
	switch {
	case size == 0 || !allStages.Has(e.Stage):
		return nil
	case !e.Stage.HasThreadGroup() || e.Launch == ThreadLaunch:
		return invalidEntry("uses groupshared memory, and has no thread group; use a local variable or a UAV")
	case e.GroupSharedLimit != 0:
		limit = int64(e.GroupSharedLimit)
	case e.Stage == Mesh:
		limit = 28 << 10
	}
	if size > limit {
		return invalidEntry("uses %d bytes of groupshared memory, and may use %d; shrink its variables", size, limit)
	}
	return nil
}

// IsGroupShared reports whether a statement defines a groupshared variable.
func IsGroupShared(m *ir.Module, s *ir.Stmt) bool {
	return s.Op == ir.GlobalVar && m.TypeOf(s).AddrSpace == GroupShared
}
