package engine

import (
	"fmt"
	"slices"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/rootsig"
)

// A Pipeline is the stages of one pipeline state, in the order in which data flows through them.
type Pipeline struct {
	stages []*Unit
	found  map[*File][]Finding
	// Unchecked says what could not be checked, and why.
	Unchecked []string
}

// The stages that can stand in one pipeline, in order.
var stageOrders = [][]dxil.Stage{
	{dxil.Vertex, dxil.Hull, dxil.Domain, dxil.Geometry, dxil.Pixel},
	{dxil.Amplification, dxil.Mesh, dxil.Pixel},
	{dxil.Compute},
}

// CheckPipeline checks stages, given in any order, against each other. It fails if they cannot make a pipeline.
// A root signature that only some of the files embed is applied to the others too, as the runtime does.
func CheckPipeline(files []*File) (*Pipeline, error) {
	p := &Pipeline{found: map[*File][]Finding{}}
	for _, f := range files {
		p.stages = append(p.stages, f.Units...)
	}
	if err := p.order(); err != nil {
		return nil, err
	}
	p.shareRootSignature()
	for i, stage := range p.stages {
		if i > 0 {
			p.link(p.stages[i-1], stage)
		}
		for _, earlier := range p.stages[:i] {
			p.conflicts(earlier, stage)
		}
	}
	return p, nil
}

// Findings returns what is wrong with one of the pipeline's files, by itself or among the others.
func (p *Pipeline) Findings(f *File) []Finding {
	all := append(f.Findings(), slices.DeleteFunc(slices.Clone(p.found[f]), f.silences)...)
	slices.SortStableFunc(all, func(a, b Finding) int { return a.Line - b.Line })
	return all
}

func (p *Pipeline) report(u *Unit, d analysis.Diagnostic, related ...Note) {
	f := u.finding(d)
	f.Related = related
	p.found[u.File] = append(p.found[u.File], f)
}

func (p *Pipeline) uncheckedf(format string, args ...any) {
	note := fmt.Sprintf(format, args...)
	if !slices.Contains(p.Unchecked, note) {
		p.Unchecked = append(p.Unchecked, note)
	}
}

func (p *Pipeline) order() error {
	var given []dxil.Stage
	for _, u := range p.stages {
		switch {
		case u.Stage == dxil.NoStage:
			return fmt.Errorf("%s does not say which stage it is", u.File.Name)
		case u.Stage.Profile() == dxil.Library.Profile():
			return fmt.Errorf("%s is a library, and not one stage; use check for it", u.File.Name)
		case slices.Contains(given, u.Stage):
			first := p.stages[slices.Index(given, u.Stage)]
			return fmt.Errorf("%s and %s are both %s shaders", first.File.Name, u.File.Name, u.Stage)
		}
		given = append(given, u.Stage)
	}
	for _, order := range stageOrders {
		isForeign := func(s dxil.Stage) bool { return !slices.Contains(order, s) }
		if !slices.ContainsFunc(given, isForeign) {
			position := func(u *Unit) int { return slices.Index(order, u.Stage) }
			slices.SortFunc(p.stages, func(a, b *Unit) int { return position(a) - position(b) })
			return nil
		}
	}
	return fmt.Errorf("no pipeline has all of the stages %v", given)
}

func (p *Pipeline) shareRootSignature() {
	first := slices.IndexFunc(p.stages, func(u *Unit) bool { return len(u.fits) > 0 })
	if first < 0 {
		return
	}
	owner := p.stages[first]
	shared := owner.fits[0].signature
	for _, u := range p.stages {
		if len(u.fits) == 0 {
			u.Shader = NewShader(u.Result, shared)
		} else if difference := firstDifference(u.fits[0].signature, shared); difference != "" {
			message := fmt.Sprintf("the %s shader embeds another root signature than the %s shader: %s",
				u.Stage, owner.Stage, difference)
			f := newFinding(startOf(u.File.Name), analysis.Error, CodeRootMismatch, message)
			f.Related = []Note{{startOf(owner.File.Name), fmt.Sprintf("the %s shader", owner.Stage)}}
			p.found[u.File] = append(p.found[u.File], f)
		}
	}
}

func firstDifference(a, b *rootsig.Signature) string {
	const end = "nothing more"
	these, those := append(a.Elements(), end), append(b.Elements(), end)
	for i := range min(len(these), len(those)) {
		if these[i] != those[i] {
			return fmt.Sprintf("it has %s where that has %s", these[i], those[i])
		}
	}
	return ""
}

// conflicts reports the registers that two stages share but disagree about.
func (p *Pipeline) conflicts(earlier, later *Unit) {
	theirs := bindingsOf(later.Shader)
	for _, a := range bindingsOf(earlier.Shader) {
		for _, b := range theirs {
			if !shareDescriptor(a, b) {
				continue
			}
			inA, inB, differ := disagreement(a, b)
			if differ {
				p.conflict(view{earlier, a, inA}, view{later, b, inB})
				p.conflict(view{later, b, inB}, view{earlier, a, inA})
			} else if a.Bytes != b.Bytes && !canCompareMembers(a, b) {
				p.uncheckedf("%s takes %d bytes in %s and %d in %s; comparing the layouts needs reflection",
					a.register(), a.Bytes, earlier.File.Name, b.Bytes, later.File.Name)
			}
		}
	}
}

// A view is what one stage takes a register for.
type view struct {
	unit    *Unit
	binding *binding
	claim   string
}

func (v view) location() analysis.Location { return headOf(v.unit.DeclaringCall(v.binding.Resource)) }

func (p *Pipeline) conflict(here, there view) {
	d := errorAt(here.location(), CodeStageConflict, "%s %s in the %s shader, but %s %s in the %s shader",
		here.binding.Resource, here.claim, here.unit.Stage, there.binding.Resource, there.claim, there.unit.Stage)
	d.Severity = analysis.Warning
	other := Note{there.unit.Locate(there.location()), fmt.Sprintf("in the %s shader", there.unit.Stage)}
	p.report(here.unit, d, other)
}

// shareDescriptor reports whether two stages' resources have a register in common, and no root signature gives each
// stage its own.
func shareDescriptor(a, b *binding) bool {
	overlap := a.Bound && b.Bound && a.Class == b.Class && a.Space == b.Space &&
		uint64(a.Lower) <= b.Upper() && uint64(b.Lower) <= a.Upper()
	if !overlap {
		return false
	}
	isPrivate := func(b *binding) bool {
		slot, isHeld := b.shader.SlotOf(b.Resource)
		return isHeld && slot.Visibility != rootsig.AllStages
	}
	return !isPrivate(a) && !isPrivate(b)
}

// disagreement says how two resources at one register differ, as what each of them is or has.
func disagreement(a, b *binding) (inA, inB string, differ bool) {
	if viewsDiffer(a, b) {
		inA, inB = distinguish(a, b)
		return "is " + inA, "is " + inB, true
	}
	if x, y, found := firstDisagreement(comparableMembers(a, b)); found {
		has := func(m Member) string { return fmt.Sprintf("has %s %s at offset %d", m.Type, m.Name, m.Offset) }
		return has(x), has(y), true
	}
	// Cbuffers may differ in size: a stage often declares only the first members of one that it shares.
	if a.Kind == dxil.StructuredBuffer && a.Bytes != b.Bytes {
		return fmt.Sprint("has stride ", a.Bytes), fmt.Sprint("has stride ", b.Bytes), true
	}
	return "", "", false
}
