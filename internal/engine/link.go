package engine

import (
	"cmp"
	"fmt"
	"slices"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/signature"
)

// A link is one stage's outputs held against the next one's inputs.
type link struct {
	pipeline           *Pipeline
	producer, consumer *Unit
}

func (p *Pipeline) link(producer, consumer *Unit) {
	if producer.Stage == dxil.Amplification && consumer.Stage == dxil.Mesh {
		return // they share a payload, and no signature
	}
	if missing := stageBetween(producer.Stage, consumer.Stage); missing != dxil.NoStage {
		p.uncheckedf("the inputs of %s were not checked: the %s shader is missing", consumer.File.Name, missing)
		return
	}
	from, to := p.signaturesOf(producer), p.signaturesOf(consumer)
	if from == nil || to == nil {
		return
	}
	l := link{p, producer, consumer}
	switch producer.Stage {
	case dxil.Mesh:
		l.check(slices.Concat(from.Output, from.Patch), to.Input)
	case dxil.Hull:
		l.check(from.Output, to.Input)
		l.check(from.Patch, to.Patch)
	default:
		l.check(from.Output, to.Input)
	}
}

// stageBetween returns a stage that a pipeline must have between two others, or NoStage.
func stageBetween(producer, consumer dxil.Stage) dxil.Stage {
	switch {
	case producer == dxil.Amplification:
		return dxil.Mesh
	case producer == dxil.Hull && consumer != dxil.Domain:
		return dxil.Domain
	case producer != dxil.Hull && consumer == dxil.Domain:
		return dxil.Hull
	default:
		return dxil.NoStage
	}
}

// signaturesOf returns a stage's signatures, packed as lowering would pack them, or nil.
func (p *Pipeline) signaturesOf(u *Unit) *signature.Entry {
	entries := signature.Entries(u.Module)
	switch {
	case len(entries) == 0 && u.IsDXIL():
		return &signature.Entry{Stage: u.Stage}
	case len(entries) != 1 || len(entries[0].Malformed) > 0:
		p.uncheckedf("the links of %s were not checked: it states no signatures that can be read", u.File.Name)
		return nil
	}
	const native16 = true // LLVM IR has no minimum-precision types
	entry := entries[0]
	model, _ := dxil.TargetOf(u.Module)
	if !u.IsDXIL() && len(entry.Check(model)) == 0 {
		for _, side := range entry.Sides() {
			side.Pack(native16)
		}
	}
	return entry
}

// A semantic names one row of an element.
type semantic struct {
	key   string
	index int
}

type row struct {
	*signature.Element
	offset int // from the element's first row
}

func (l link) check(outputs, inputs signature.Signature) {
	written := map[semantic]row{}
	byStream := func(a, b *signature.Element) int { return cmp.Compare(b.Stream, a.Stream) } // stream 0 wins
	for _, e := range slices.SortedStableFunc(slices.Values(outputs), byStream) {
		for offset, index := range e.Indices {
			written[semantic{e.Key(), index}] = row{e, offset}
		}
	}
	for _, input := range inputs {
		for offset, index := range input.Indices {
			output := written[semantic{input.Key(), index}]
			if fault := l.fault(output, row{input, offset}); fault != "" {
				l.report(output, input, fault)
				break
			}
		}
	}
}

func (l link) report(output row, input *signature.Element, fault string) {
	d := errorAt(analysis.Location{Stmt: input.Stmt, Span: input.Stmt.Span}, CodeSignatureMismatch,
		"the %s shader takes %s, but the %s shader %s", l.consumer.Stage, input, l.producer.Stage, fault)
	if output.Element == nil {
		l.pipeline.report(l.consumer, d)
		return
	}
	at := l.producer.Locate(analysis.Location{Stmt: output.Stmt, Span: output.Stmt.Span})
	l.pipeline.report(l.consumer, d, Note{at, fmt.Sprintf("the %s shader's output", l.producer.Stage)})
}

// fault says what the producer does wrong for one row of an input, or returns "".
// Like the runtime, it asks this of every input that is declared, whether the code reads it or not.
func (l link) fault(output, input row) string {
	switch {
	case !input.Role().IsPacked():
		return ""
	case output.Element == nil && hasDefault(input.Element):
		return ""
	case output.Element == nil:
		return fmt.Sprintf("has no output %s%d", input.Semantic, input.Indices[input.offset])
	case output.Type != input.Type || output.Columns < input.Columns:
		return "gives it as " + output.Shape()
	case l.matchesByPlace(output, input) && !samePlace(output, input):
		return fmt.Sprintf("puts it in %s, not in %s; declare both in one order", output.Place(), input.Place())
	default:
		return ""
	}
}

// hasDefault reports whether the pipeline supplies an input that no shader has written.
func hasDefault(input *signature.Element) bool {
	optional := []signature.SystemValue{
		signature.RenderTargetArrayIndex, signature.ViewportArrayIndex, signature.ShadingRate,
	}
	return input.Role() == signature.Generated || slices.Contains(optional, input.SystemValue)
}

// matchesByPlace reports whether the two must lie alike. A mesh shader's outputs are found by name alone.
func (l link) matchesByPlace(output, input row) bool {
	return l.producer.Stage != dxil.Mesh && output.IsPlaced() && input.IsPlaced()
}

func samePlace(a, b row) bool {
	return a.StartRow+a.offset == b.StartRow+b.offset && a.StartColumn == b.StartColumn
}
