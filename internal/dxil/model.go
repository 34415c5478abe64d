package dxil

import (
	"fmt"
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
	SM610

	// OfflineLibrary is lib_6_x, which is only linked and never validated.
	OfflineLibrary = SM60 + 15

	DefaultModel = SM66
	NewestModel  = SM69 // that lowering can target
)

func (m Model) Minor() int     { return int(m % 100) }
func (m Model) String() string { return fmt.Sprintf("%d.%d", m/100, m.Minor()) }

// Lacks reports whether m is stated, and older than the model that brought a feature.
func (m Model) Lacks(feature Model) bool { return m != 0 && m < feature }

// ParseModel reads a shader model that lowering can target, such as "6.6".
func ParseModel(text string) (Model, error) {
	m := readModel(text)
	if SM60 <= m && m <= NewestModel {
		return m, nil
	}
	return 0, fmt.Errorf("shader model %q is not one of %s to %s", text, SM60, NewestModel)
}

func readModel(text string) Model {
	minor, ok := strings.CutPrefix(text, "6.")
	n, err := strconv.Atoi(minor)
	if ok && err == nil && 0 <= n && n < 100 {
		return SM60 + Model(n)
	}
	return 0
}

// TargetOf returns the shader model and stage that a module states, in its metadata or its triple.
func TargetOf(m *ir.Module) (Model, Stage) {
	if list := m.Node("!dx.shaderModel"); len(list) > 0 {
		const profile, major, minor, fieldCount = 0, 1, 2, 3
		if node := m.Tuple(&list[0]); len(node) == fieldCount {
			model := Model(wordAt(node, major)%100*100 + wordAt(node, minor)%100)
			return model, stageIn(stageProfiles, node[profile].StringText())
		}
	}
	_, rest, _ := strings.Cut(m.Triple(), "-shadermodel")
	version, stage, _ := strings.Cut(rest, "-")
	return readModel(version), StageNamed(stage)
}

// ValidatorOf returns the version in !dx.valver.
func ValidatorOf(m *ir.Module) (major, minor int64, isStated bool) {
	list := m.Node("!dx.valver")
	if len(list) == 0 || len(m.Tuple(&list[0])) != 2 {
		return 0, 0, false
	}
	version := m.Tuple(&list[0])
	major, _ = version[0].Int()
	minor, _ = version[1].Int()
	return major, minor, true
}
