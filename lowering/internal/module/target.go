package module

import (
	"cmp"
	"fmt"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A Target says what DXIL is being made.
type Target struct {
	Model     dxil.Model
	Stage     dxil.Stage // Library for every stage that has no profile of its own
	Validator int        // the minor version in !dx.valver

	assumptions []string // what was assumed or changed
}

const (
	defaultValidator = 8
	newestValidator  = 9
)

// TargetFor settles the target of a module. chosen is a model that overrides the module's own, or zero.
func TargetFor(m *ir.Module, chosen dxil.Model) Target {
	model, stage := dxil.TargetOf(m)
	t := Target{Model: cmp.Or(chosen, model, dxil.DefaultModel), Stage: stage}
	if stage == dxil.NoStage {
		t.Stage = stageOfFirstEntry(m)
	}
	if t.Stage.Profile() == dxil.Library.Profile() {
		t.Stage = dxil.Library
	}
	switch {
	case stage == dxil.NoStage && cmp.Or(chosen, model) == 0:
		t.note("The module states no target, so a %s shader of model %s is assumed.", t.Stage, t.Model)
	case stage == dxil.NoStage:
		t.note("The module states no stage, so a %s shader is assumed.", t.Stage)
	case cmp.Or(chosen, model) == 0:
		t.note("The module states no shader model, so %s is assumed.", t.Model)
	}
	if t.Stage == dxil.Library && t.Model < dxil.SM63 {
		t.note("A library needs shader model %s or later, so this one is for %[1]s and not for %s.", dxil.SM63, t.Model)
		t.Model = dxil.SM63
	}
	t.chooseValidator(m)
	return t
}

func (t *Target) note(format string, args ...any) {
	t.assumptions = append(t.assumptions, fmt.Sprintf(format, args...))
}

func stageOfFirstEntry(m *ir.Module) dxil.Stage {
	for _, entry := range dxil.Entries(m) {
		if entry.Stage != dxil.NoStage {
			return entry.Stage
		}
	}
	return dxil.Compute
}

// chooseValidator keeps the module's !dx.valver, if that validator can read the model and its rules are known.
func (t *Target) chooseValidator(m *ir.Module) {
	t.Validator = max(t.Model.Minor(), defaultValidator)
	major, minor, isStated := dxil.ValidatorOf(m)
	if !isStated {
		return
	}
	if major == 1 && int64(t.Model.Minor()) <= minor && minor <= newestValidator {
		t.Validator = int(minor)
		return
	}
	const format = "!dx.valver is 1.%d and not %d.%d, since the output for shader model %s needs one of 1.%d to 1.%d."
	t.note(format, t.Validator, major, minor, t.Model, t.Model.Minor(), newestValidator)
}

// Profile returns what a resource must be able to exist in.
func (m *Module) Profile() dxil.Profile {
	return dxil.Profile{Model: m.Model, Stage: m.Stage, Words: !m.Native16}
}
