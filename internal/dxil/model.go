package dxil

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dxil-lsp/internal/ir"
)

// A Model is a shader model, as major*100 + minor. The zero Model is "not stated".
type Model int

const (
	SM60 Model = 600 + iota
	SM61
	SM62
	SM63
	SM64
	SM65
	SM66
	SM67
	SM68
	SM69

	DefaultModel = SM66
	NewestModel  = SM69
)

func (m Model) Minor() int     { return int(m % 100) }
func (m Model) String() string { return fmt.Sprintf("%d.%d", m/100, m.Minor()) }

// ParseModel reads a shader model that lowering can target, such as "6.6".
func ParseModel(text string) (Model, error) {
	if m := readModel(text); SM60 <= m && m <= NewestModel {
		return m, nil
	}
	return 0, fmt.Errorf("shader model %q is not one of %s to %s", text, SM60, NewestModel)
}

func readModel(text string) Model {
	minor, ok := strings.CutPrefix(text, "6.")
	if n, err := strconv.Atoi(minor); ok && err == nil && 0 <= n && n < 100 {
		return SM60 + Model(n)
	}
	return 0
}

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
func StageNamed(name string) Stage {
	if i := slices.Index(stageNames, name); i >= 0 {
		return Stage(i)
	}
	return NoStage
}

func (s Stage) String() string { return nameIn(s, stageNames...) }

// Profile returns the stage's name in !dx.shaderModel.
func (s Stage) Profile() string { return nameIn(s, stageProfiles...) }

// TargetOf returns the shader model and stage that a module states, in its metadata or its triple.
func TargetOf(m *ir.Module) (Model, Stage) {
	if list := m.Node("!dx.shaderModel"); len(list) > 0 {
		if node := m.Tuple(&list[0]); len(node) == 3 {
			major, _ := node[1].Uint32()
			minor, _ := node[2].Uint32()
			stage := NoStage
			if i := slices.Index(stageProfiles, node[0].StringText()); i >= 0 {
				stage = Stage(i)
			}
			return Model(major%100*100 + minor%100), stage
		}
	}
	_, rest, _ := strings.Cut(m.Triple(), "-shadermodel")
	version, stage, _ := strings.Cut(rest, "-")
	return readModel(version), StageNamed(stage)
}
