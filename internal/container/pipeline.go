package container

import "dxil-lsp/internal/dxil"

// A PipelineState is the fixed head of a PSV0 part, from which the runtime validates a pipeline.
// Each version adds fields, and those of other stages are zero.
type PipelineState struct {
	Version int
	Stage   dxil.Stage

	InputControlPoints, OutputControlPoints uint32
	Domain, OutputPrimitive                 uint32
	InputPrimitive, OutputTopology          uint32
	OutputStreamMask                        uint32
	OutputsPosition                         bool
	OutputsDepth, RunsPerSample             bool
	MinWaveLanes, MaxWaveLanes              uint32

	// From version 1.
	UsesViewID                                   bool
	MeshTopology                                 uint8
	InputElements, OutputElements, PatchElements uint8
	InputVectors                                 uint8
	OutputVectors                                [4]uint8 // for each stream

	Threads          [3]uint32 // from version 2
	EntryName        string    // from version 3
	GroupSharedBytes uint32    // from version 4
}

// pipelineStateSizes are the sizes of the head in each version, which is how the version is known.
var pipelineStateSizes = [...]int{24, 36, 48, 52, 56}

const stageFieldsSize = 16

// PipelineState reads a PSV0 part. Version 0 does not record the stage, so the program's is passed in.
func (p *Part) PipelineState(stage dxil.Stage) (*PipelineState, error) {
	r := p.reader()
	head := r.section(r.int()).reader()
	if r.err != nil {
		return nil, r.err
	}
	s := &PipelineState{Stage: stage}
	for version, size := range pipelineStateSizes {
		if len(head.part.Data) >= size {
			s.Version = version
		}
	}
	stageFields := head.section(stageFieldsSize).reader()
	s.MinWaveLanes = head.uint32()
	s.MaxWaveLanes = head.uint32()
	if s.Version >= 1 {
		s.readSignatureCounts(head)
	}
	if s.Version >= 2 {
		s.Threads = [3]uint32{head.uint32(), head.uint32(), head.uint32()}
	}
	if s.Version >= 3 {
		resources := r.int()
		if resources > 0 {
			r.array(resources, r.int())
		}
		s.EntryName = r.nameAt(r.bytes(r.int()), head.int())
	}
	if s.Version >= 4 {
		s.GroupSharedBytes = head.uint32()
	}
	s.readStageFields(stageFields)
	if head.err != nil {
		return nil, head.err
	}
	return s, r.err
}

func (s *PipelineState) readSignatureCounts(r *reader) {
	s.Stage = dxil.Stage(r.uint8())
	s.UsesViewID = r.uint8() != 0
	r.skip(1) // patch-constant or primitive vectors
	s.MeshTopology = r.uint8()
	s.InputElements = r.uint8()
	s.OutputElements = r.uint8()
	s.PatchElements = r.uint8()
	s.InputVectors = r.uint8()
	copy(s.OutputVectors[:], r.bytes(len(s.OutputVectors)))
}

func (s *PipelineState) readStageFields(r *reader) {
	switch s.Stage {
	case dxil.Vertex:
		s.OutputsPosition = r.uint8() != 0
	case dxil.Hull:
		s.InputControlPoints = r.uint32()
		s.OutputControlPoints = r.uint32()
		s.Domain = r.uint32()
		s.OutputPrimitive = r.uint32()
	case dxil.Domain:
		s.InputControlPoints = r.uint32()
		s.OutputsPosition = r.uint8() != 0
		r.skip(3)
		s.Domain = r.uint32()
	case dxil.Geometry:
		s.InputPrimitive = r.uint32()
		s.OutputTopology = r.uint32()
		s.OutputStreamMask = r.uint32()
		s.OutputsPosition = r.uint8() != 0
	case dxil.Pixel:
		s.OutputsDepth = r.uint8() != 0
		s.RunsPerSample = r.uint8() != 0
	}
}
