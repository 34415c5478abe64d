package dxil

import "strings"

// The bits of barrier's mode.
const (
	fenceDevice      = 2
	fenceGroup       = 4
	fenceGroupShared = 8
)

// The bits of the memory types and the semantic flags of shader model 6.8's barriers.
const (
	groupSharedMemory = 2
	nodeMemory        = 4 | 8
	allMemory         = 15 // means all that the stage has

	groupSemantics = 1 | 2
	reorderScope   = 8
)

// DependsOnStage reports whether CheckStage can object to a use of the operation.
func (op *Op) DependsOnStage() bool { return op.Stages != allStages || op.isBarrier() }

func (op *Op) isBarrier() bool {
	switch op.Code {
	case OpBarrier, OpBarrierByMemoryType, OpBarrierByMemoryHandle, OpBarrierByNodeRecordHandle:
		return true
	}
	return false
}

// CheckStage asks the rules about an entry point that reaches the use.
func (u *Use) CheckStage(model Model, entry *Entry) *Violation {
	stages := u.stages()
	switch {
	case !allStages.Has(entry.Stage):
		return nil
	case !stages.Has(entry.Stage):
		return violation(WrongStage, "", "%s exists only in %s shaders, and %s is %s; remove it from there",
			u.description(), stages, entry.Name, entry.Stage.shader())
	case entry.Stage == Node && !u.suitsLaunch(entry.Launch):
		return violation(WrongStage, "", "%s does not exist in a node of %s launch, which %s is; change the launch",
			u.description(), entry.Launch, entry.Name)
	case u.Op.rules.derivatives && entry.Stage.HasThreadGroup():
		return u.checkQuads(model, entry)
	}
	return u.checkAgainstState(entry)
}

// CheckOutsideEntry judges an operation in a function of a library that is no entry point.
func (op *Op) CheckOutsideEntry() *Violation {
	if op.suitsExports {
		return nil
	}
	return violation(WrongStage, "", "%s exists only in an entry point, so an exported function cannot have it; "+
		"call it from the %s shader", op.Name, op.Stages)
}

func (u *Use) description() string {
	if u.Op.isBarrier() {
		return "a barrier with these flags"
	}
	return u.Op.Name
}

// stages narrows the operation's stages by what a barrier asks for.
func (u *Use) stages() Stages {
	if !u.Op.isBarrier() {
		return u.Op.Stages
	}
	memory := u.Operand("MemoryTypeFlags").Int
	switch {
	case u.Operand("SemanticFlags").Int&reorderScope != 0:
		return 1 << RayGeneration
	case memory != allMemory && memory&nodeMemory != 0:
		return 1 << Node
	case u.needsGroup():
		return u.Op.Stages & groupStages
	}
	return u.Op.Stages
}

func (u *Use) needsGroup() bool {
	if mode := u.Operand("barrierMode"); mode.Kind == Constant {
		return mode.Int != fenceDevice
	}
	memory := u.Operand("MemoryTypeFlags").Int
	fencesGroupShared := memory != allMemory && memory&groupSharedMemory != 0
	return fencesGroupShared || u.Operand("SemanticFlags").Int&groupSemantics != 0
}

func (u *Use) suitsLaunch(launch Launch) bool {
	switch u.Op.Code {
	case OpThreadID, OpGroupID:
		return launch != CoalescingLaunch && launch != ThreadLaunch
	case OpThreadIDInGroup, OpFlattenedThreadIDInGroup:
		return launch != ThreadLaunch
	}
	needsGroup := u.Op.rules.derivatives || u.needsGroup() || strings.HasPrefix(u.Op.Class, "getGroupWave")
	return launch != ThreadLaunch || !needsGroup
}

// checkQuads judges derivatives in a thread group, whose threads must fall into quads.
func (u *Use) checkQuads(model Model, entry *Entry) *Violation {
	if model.Lacks(SM66) {
		return needsModel("in "+entry.Stage.shader()+", "+u.Op.Name+" with its derivatives", SM66, model)
	}
	x, y, z := entry.Threads[0], entry.Threads[1], entry.Threads[2]
	formsQuads := x%2 == 0 && y%2 == 0
	if y == 1 && z == 1 {
		formsQuads = x%4 == 0
	}
	if formsQuads || !entry.HasThreads {
		return nil
	}
	return violation(WrongStage, "", "%s uses derivatives, and the %d x %d x %d threads of %s form no quads; "+
		"make X a multiple of 4 in a row of threads, or else X and Y even", u.Op.Name, x, y, z, entry.Name)
}

func (u *Use) checkBarrier(model Model) *Violation {
	if !u.Op.isBarrier() {
		return nil
	}
	mode := u.Operand("barrierMode")
	switch {
	case u.Operand("SemanticFlags").Int&reorderScope != 0:
		return needsModel("a barrier of reorder scope", SM69, model)
	case mode.Kind != Constant:
		return nil
	case mode.Int&(fenceDevice|fenceGroup|fenceGroupShared) == 0:
		return violation(InvalidCall, "barrierMode", "barrier mode %d orders no memory; add 2, 4 or 8", mode.Int)
	case mode.Int&fenceDevice != 0 && mode.Int&fenceGroup != 0:
		return violation(InvalidCall, "barrierMode", "barrier mode %d orders UAVs both for the device (2) "+
			"and for the group (4); keep one", mode.Int)
	}
	return nil
}
