package dxil

import (
	"slices"
	"strings"
)

// A Stage is a kind of shader, numbered as DXIL's metadata does.
type Stage uint8

const (
	Pixel Stage = iota
	Vertex
	Geometry
	Hull
	Domain
	Compute
	Library
	RayGeneration
	Intersection
	AnyHit
	ClosestHit
	Miss
	Callable
	Mesh
	Amplification
	Node
	NoStage
)

var (
	stageNames = strings.Fields(`pixel vertex geometry hull domain compute library
		raygeneration intersection anyhit closesthit miss callable mesh amplification node`)
	stageProfiles = strings.Fields("ps vs gs hs ds cs lib lib lib lib lib lib lib ms as lib")
)

// StageNamed returns the stage that a triple or the attribute "hlsl.shader" names, or NoStage.
func StageNamed(name string) Stage { return stageIn(stageNames, name) }

func stageIn(names []string, name string) Stage {
	if i := slices.Index(names, name); i >= 0 {
		return Stage(i)
	}
	return NoStage
}

func (s Stage) String() string { return nameIn(s, stageNames...) }

// shader returns "a pixel shader" or "an anyhit shader".
func (s Stage) shader() string {
	if strings.ContainsAny(s.String()[:1], "aeiou") {
		return "an " + s.String() + " shader"
	}
	return "a " + s.String() + " shader"
}

// Profile returns the stage's name in !dx.shaderModel.
func (s Stage) Profile() string { return nameIn(s, stageProfiles...) }

// Model returns the oldest shader model that has the stage.
func (s Stage) Model() Model {
	switch {
	case s == Node:
		return SM68
	case s == Mesh || s == Amplification:
		return SM65
	case rayStages.Has(s):
		return SM63
	}
	return SM60
}

// LacksInLLVM returns what DXIL needs of a stage, and no attribute, metadata or intrinsic of LLVM states; or "".
func (s Stage) LacksInLLVM() string {
	switch s {
	case Geometry:
		return "its input primitive, output topology, maximum vertex count and instance count, " +
			"and the operations that emit vertices"
	case Hull:
		return "its patch-constant function and signature, control point counts, domain, partitioning, " +
			"output primitive and maximum tessellation factor"
	case Domain:
		return "its domain, control point count and patch-constant signature"
	case Mesh:
		return "its output topology, vertex and primitive counts, primitive signature and payload size, " +
			"and the operations that write vertices and primitives"
	case Amplification:
		return "its payload size, and the DispatchMesh operation"
	case AnyHit, ClosestHit:
		return "its payload and attribute sizes"
	case Miss:
		return "its payload size"
	case Callable:
		return "its parameter size"
	case Node:
		return "its launch type, node ID, and input and output records"
	}
	return ""
}

// HasThreadGroup reports whether the stage's threads run in groups, which share memory.
func (s Stage) HasThreadGroup() bool { return groupStages.Has(s) }

// Stages is a set of the stages that an entry point can have.
type Stages uint32

const (
	groupStages   Stages = 1<<Compute | 1<<Mesh | 1<<Amplification | 1<<Node
	hitStages     Stages = 1<<Intersection | 1<<AnyHit | 1<<ClosestHit
	tracingStages Stages = 1<<RayGeneration | 1<<ClosestHit | 1<<Miss
	rayStages            = hitStages | tracingStages | 1<<Callable
	allStages     Stages = (1<<NoStage - 1) &^ (1 << Library)
)

// stageSets are the names that ops.txt has for several stages at once.
var stageSets = map[string]Stages{
	"-": allStages, "group": groupStages, "hit": hitStages, "tracing": tracingStages, "ray": rayStages,
}

func readStages(list string) (stages Stages) {
	for name := range strings.SplitSeq(list, ",") {
		set, isSet := stageSets[name]
		if !isSet {
			set = 1 << StageNamed(name)
		}
		stages |= set
	}
	return stages
}

// Has reports whether a stage is in the set.
func (set Stages) Has(s Stage) bool { return set>>s&1 != 0 }

// String lists the stages: "pixel, compute or mesh".
func (set Stages) String() string {
	var names []string
	for s := range NoStage {
		if set.Has(s) {
			names = append(names, s.String())
		}
	}
	return anyOf(names)
}

func anyOf(names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
