package stage

import (
	"math/big"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/signature"
)

// viewSource is the bit that stands for the view in a set of sources. The others are the components of the input.
const viewSource = signature.MaxRows * signature.MaxColumns

// ViewIDState returns the words of !dx.viewIdState, or nil if the shader has none. It is valid after [Shader.Finish].
//
// They are the sizes of the input and the output; the outputs that depend on the view, if the shader reads that;
// and for each component of the input, the outputs that depend on it.
func (s *Shader) ViewIDState() []uint32 {
	inputs, outputs := s.Input.Extent(), s.Output.Extent()
	isComplete := len(s.Problems) == 0 && s.Declared != nil
	if !isComplete || inputs+outputs == 0 || s.target.Validator < validatorWithViewIDState {
		return nil
	}
	sources := s.sourcesOfOutputs()
	state := []uint32{uint32(inputs), uint32(outputs)}
	if s.uses[dxil.OpViewID] != nil {
		state = append(state, dependents(sources, viewSource)...)
	}
	for input := range inputs {
		state = append(state, dependents(sources, input)...)
	}
	return state
}

// sourcesOfOutputs returns the set of sources on which each component of the output depends.
func (s *Shader) sourcesOfOutputs() []big.Int {
	graph := newDependenceGraph(s.code)
	for v := range s.code.Instructions {
		switch {
		case calls(v, dxil.OpViewID):
			graph.addSource(v, viewSource)
		case calls(v, dxil.OpLoadInput):
			for _, component := range s.referenceOf(v).components() {
				graph.addSource(v, component)
			}
		}
	}
	graph.propagate()
	sources := make([]big.Int, s.Output.Extent())
	for v := range s.code.Instructions {
		if !calls(v, dxil.OpStoreOutput) {
			continue
		}
		for _, component := range s.referenceOf(v).components() {
			sources[component].Or(&sources[component], graph.sourcesOf(v))
		}
	}
	return sources
}

// dependents returns the outputs that depend on one source, as a bit for each.
func dependents(sources []big.Int, source int) []uint32 {
	const wordBits = 32
	words := make([]uint32, (len(sources)+wordBits-1)/wordBits)
	for output := range sources {
		words[output/wordBits] |= uint32(sources[output].Bit(source)) << (output % wordBits)
	}
	return words
}
