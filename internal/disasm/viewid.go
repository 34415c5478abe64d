package disasm

import (
	"fmt"
	"strconv"
	"strings"

	"dxil-lsp/internal/dxil"
)

// maxScalars is the number of components in a signature's 32 registers.
const maxScalars = 128

// A viewIDState is !dx.viewIdState: counts of scalars, and sets of outputs as bit masks.
type viewIDState struct {
	words      []uint64 // those still to be read
	usesViewID bool
}

// A dependence says which outputs of one signature depend on the view, and on each input of another.
type dependence struct {
	inputName, outputName string
	outputs               int
	onView                []uint64
	onInput               [][]uint64
}

func (v *viewIDState) next() uint64 {
	if len(v.words) == 0 {
		return 0
	}
	word := v.words[0]
	v.words = v.words[1:]
	return word
}

func (v *viewIDState) count() int { return int(min(v.next(), maxScalars)) }

func (v *viewIDState) mask(outputs int) []uint64 {
	mask := make([]uint64, (outputs+31)/32)
	for i := range mask {
		mask[i] = v.next()
	}
	return mask
}

func (v *viewIDState) masks(inputs, outputs int) [][]uint64 {
	masks := make([][]uint64, inputs)
	for i := range masks {
		masks[i] = v.mask(outputs)
	}
	return masks
}

// dependence reads a count of outputs, and how they depend on the view and the inputs.
func (v *viewIDState) dependence(inputs int, outputName string) dependence {
	d := dependence{inputName: "Inputs", outputName: outputName, outputs: v.count()}
	if v.usesViewID {
		d.onView = v.mask(d.outputs)
	}
	d.onInput = v.masks(inputs, d.outputs)
	return d
}

// read returns the sentence with the counts, and the dependences of a stage.
func (v *viewIDState) read(profile string) (counts string, all []dependence) {
	inputs := v.count()
	if profile == dxil.Geometry.Profile() {
		return v.readStreams(inputs)
	}
	main := v.dependence(inputs, "Outputs")
	counts = fmt.Sprintf("%d, outputs: %d", inputs, main.outputs)
	switch profile {
	case dxil.Hull.Profile():
		patch := v.dependence(inputs, "PCOutputs")
		return fmt.Sprintf("%s, patchconst: %d", counts, patch.outputs), []dependence{main, patch}
	case dxil.Mesh.Profile():
		primitive := v.dependence(inputs, "Primitive Outputs")
		return fmt.Sprintf("%s, primitive outputs: %d", counts, primitive.outputs), []dependence{main, primitive}
	case dxil.Domain.Profile():
		patch := dependence{inputName: "PCInputs", outputName: main.outputName, outputs: main.outputs}
		patch.onInput = v.masks(v.count(), main.outputs)
		return fmt.Sprintf("%s, patchconst: %d", counts, len(patch.onInput)), []dependence{main, patch}
	}
	return counts, []dependence{main}
}

func (v *viewIDState) readStreams(inputs int) (counts string, all []dependence) {
	const streams = 4
	var outputs []string
	for stream := range streams {
		d := v.dependence(inputs, "Outputs for Stream "+strconv.Itoa(stream))
		outputs = append(outputs, strconv.Itoa(d.outputs))
		if d.outputs > 0 {
			all = append(all, d)
		}
	}
	return fmt.Sprintf("%d, outputs per stream: { %s }", inputs, strings.Join(outputs, ", ")), all
}

func describeViewIDState(w *writer, s *shader) {
	constant := firstNode(s.module, "dx.viewIdState").At(0).Constant()
	if constant == nil {
		return
	}
	state := &viewIDState{words: constant.Elements, usesViewID: s.flags&dxil.FlagViewID != 0}
	counts, all := state.read(s.profile)
	w.heading("ViewId state:")
	w.commentf(" Number of inputs: %s", counts)
	for _, d := range all {
		if d.inputName == "Inputs" {
			onView := indicesWhere(d.outputs, func(output int) bool { return hasBit(d.onView, output) })
			w.commentf(" %s dependent on ViewId: { %s }", d.outputName, onView)
		}
	}
	for _, d := range all {
		w.commentf(" %s contributing to computation of %s:", d.inputName, d.outputName)
		for output := range d.outputs {
			inputs := indicesWhere(len(d.onInput), func(input int) bool { return hasBit(d.onInput[input], output) })
			if inputs != "" {
				w.commentf("   output %d depends on inputs: { %s }", output, inputs)
			}
		}
	}
	w.emptyComment()
}

func hasBit(mask []uint64, i int) bool { return i/32 < len(mask) && mask[i/32]>>(i%32)&1 != 0 }

func indicesWhere(count int, holds func(int) bool) string {
	var indices []string
	for i := range count {
		if holds(i) {
			indices = append(indices, strconv.Itoa(i))
		}
	}
	return strings.Join(indices, ", ")
}
