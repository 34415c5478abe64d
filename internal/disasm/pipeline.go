package disasm

import (
	"fmt"

	"dxil-lsp/internal/container"
	"dxil-lsp/internal/dxil"
)

var (
	tessellatorDomains = []string{1: "isoline", "tri", "quad"}
	tessellatorOutputs = []string{1: "point", "line", "triangle_cw", "triangle_ccw"}
	inputPrimitives    = []string{1: "point", "line", "triangle", 6: "lineadj", "triangleadj"}
	outputTopologies   = []string{1: "point", 3: "line", 5: "triangle"}
	meshTopologies     = []string{"undefined", "line", "triangle"}
)

const invalid = "invalid"

func describePipelineState(w *writer, part *container.Part, stage dxil.Stage) error {
	s, err := part.PipelineState(stage)
	if err != nil {
		return err
	}
	w.heading("Pipeline Runtime Information: ")
	w.commentf("PSVRuntimeInfo:")
	describeStage(w, s)
	if s.MinWaveLanes == s.MaxWaveLanes {
		w.commentf(" WaveSize=%d", s.MinWaveLanes)
	} else {
		w.commentf(" MinimumExpectedWaveLaneCount: %d", s.MinWaveLanes)
		w.commentf(" MaximumExpectedWaveLaneCount: %d", s.MaxWaveLanes)
	}
	if s.Version >= 1 {
		w.commentf(" UsesViewID: %t", s.UsesViewID)
		w.commentf(" SigInputElements: %d", s.InputElements)
		w.commentf(" SigOutputElements: %d", s.OutputElements)
		w.commentf(" SigPatchConstOrPrimElements: %d", s.PatchElements)
		w.commentf(" SigInputVectors: %d", s.InputVectors)
		for stream, vectors := range s.OutputVectors {
			w.commentf(" SigOutputVectors[%d]: %d", stream, vectors)
		}
	}
	if s.Version >= 3 {
		w.commentf(" EntryFunctionName: %s", s.EntryName)
	}
	w.emptyComment()
	return nil
}

func describeStage(w *writer, s *container.PipelineState) {
	switch s.Stage {
	case dxil.Vertex:
		w.commentf(" Vertex Shader")
		w.commentf(" OutputPositionPresent=%d", digit(s.OutputsPosition))
	case dxil.Hull:
		w.commentf(" Hull Shader")
		w.commentf(" InputControlPointCount=%d", s.InputControlPoints)
		w.commentf(" OutputControlPointCount=%d", s.OutputControlPoints)
		w.commentf(" Domain=%s", nameIn(tessellatorDomains, s.Domain, invalid))
		w.commentf(" OutputPrimitive=%s", nameIn(tessellatorOutputs, s.OutputPrimitive, invalid))
	case dxil.Domain:
		w.commentf(" Domain Shader")
		w.commentf(" InputControlPointCount=%d", s.InputControlPoints)
		w.commentf(" OutputPositionPresent=%d", digit(s.OutputsPosition))
	case dxil.Geometry:
		w.commentf(" Geometry Shader")
		w.commentf(" InputPrimitive=%s", inputPrimitiveName(s.InputPrimitive))
		w.commentf(" OutputTopology=%s", nameIn(outputTopologies, s.OutputTopology, invalid))
		w.commentf(" OutputStreamMask=%d", s.OutputStreamMask)
		w.commentf(" OutputPositionPresent=%d", digit(s.OutputsPosition))
	case dxil.Pixel:
		w.commentf(" Pixel Shader")
		w.commentf(" DepthOutput=%d", digit(s.OutputsDepth))
		w.commentf(" SampleFrequency=%d", digit(s.RunsPerSample))
	case dxil.Compute:
		w.commentf(" Compute Shader")
		describeThreadGroup(w, s)
	case dxil.Amplification:
		w.commentf(" Amplification Shader")
		describeThreadGroup(w, s)
	case dxil.Mesh:
		w.commentf(" Mesh Shader")
		if s.Version >= 1 {
			w.commentf(" MeshOutputTopology=%s", nameIn(meshTopologies, s.MeshTopology, invalid))
		}
		describeThreadGroup(w, s)
	}
}

func describeThreadGroup(w *writer, s *container.PipelineState) {
	if s.Version >= 2 {
		w.commentf(" NumThreads=(%d,%d,%d)", s.Threads[0], s.Threads[1], s.Threads[2])
	}
	if s.Version >= 4 {
		w.commentf(" NumBytesGroupSharedMemory: %d", s.GroupSharedBytes)
	}
}

func inputPrimitiveName(code uint32) string {
	const firstPatch, maxControlPoints = 8, 32
	if code >= firstPatch && code < firstPatch+maxControlPoints {
		return fmt.Sprintf("patch%d", code-firstPatch+1)
	}
	return nameIn(inputPrimitives, code, invalid)
}

func digit(b bool) int {
	if b {
		return 1
	}
	return 0
}
