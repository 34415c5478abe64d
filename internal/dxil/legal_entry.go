package dxil

import (
	"cmp"
	"math/bits"
	"slices"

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
	return cmp.Or(e.checkThreads(), e.checkWaveSize(model), e.checkWaveSizeForm(model), e.checkState(), e.checkNode())
}

// CheckParameters judges the type of the entry's function. The message lacks its subject.
func (e *Entry) CheckParameters() *Violation {
	t := e.Function.Header.Elem
	mayTakeData := !allStages.Has(e.Stage) || e.Stage.Profile() == Library.Profile()
	if mayTakeData || t == nil || len(t.Fields) == 0 && t.Elem == ir.Void {
		return nil
	}
	return invalidEntry("has parameters or a result, and %s has none; use its signatures or a resource",
		e.Stage.shader())
}

// CheckThreadsStated judges the record of an entry point in finished DXIL. The message lacks its subject.
func (e *Entry) CheckThreadsStated() *Violation {
	if e.HasThreads || e.Record == nil || !e.Stage.HasThreadGroup() {
		return nil
	}
	return invalidEntry("is %s, and its record lacks three thread counts; add them", e.Stage.shader())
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

// checkWaveSizeForm judges how a record writes its wave size: as one count before shader model 6.8, then as three.
func (e *Entry) checkWaveSizeForm(model Model) *Violation {
	if len(e.waveSizes) == 0 {
		return nil
	}
	if len(e.waveSizes) > 1 {
		return invalidEntry("states its wave size twice; remove one")
	}
	written := e.waveSizes[0]
	allowsEither := model < SM66 // the model is not stated, or has no wave size at all
	needsRange := model >= SM68 || allowsEither && written.isRange
	tag, length := TagWaveSize, 1
	if needsRange {
		tag, length = TagWaveSizeRange, 3
	}
	isNoCount := func(v ir.Value) bool { return v.Kind != ir.IntLiteral }
	hasItsCounts := len(written.counts) == length && !slices.ContainsFunc(written.counts, isNoCount)
	if written.isRange == needsRange && hasItsCounts {
		return nil
	}
	return invalidEntry("states its wave size in a form that shader model %s lacks; use the tag %d with %s",
		model, tag, count(length, "integer"))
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
