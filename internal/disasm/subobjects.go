package disasm

import (
	"fmt"
	"strings"

	"dxil-lsp/internal/bitcode"
	"dxil-lsp/internal/container"
)

var subobjectKinds = []string{
	container.StateObjectConfig:   "StateObjectConfig",
	container.GlobalRootSignature: "GlobalRootSignature",
	container.LocalRootSignature:  "LocalRootSignature",
	container.ExportsAssociation:  "SubobjectToExportsAssociation",
	container.ShaderConfig:        "RaytracingShaderConfig",
	container.PipelineConfig:      "RaytracingPipelineConfig",
	container.HitGroup:            "HitGroup",
	container.PipelineConfig1:     "RaytracingPipelineConfig1",
}

var (
	stateObjectFlags = []string{
		"STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITIONS",
		"STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS",
		"STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS",
	}
	pipelineFlags = []string{
		8: "RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES",
		"RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES",
		"RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS",
	}
	hitGroupTypes = []string{"Triangle", "ProceduralPrimitive"}
)

// describeSubobjects writes those of the RDAT part or, if it has none, those of the module.
func describeSubobjects(w *writer, c *container.Container, m *bitcode.Module) error {
	var subobjects []container.Subobject
	if part := c.Part(container.RuntimeDataPart); part != nil {
		var err error
		if subobjects, err = part.Subobjects(); err != nil {
			return err
		}
	}
	nodes := m.Named("dx.subobjects")
	if len(subobjects) > 0 {
		nodes = nil
	} else if len(nodes) == 0 {
		return nil
	}
	w.heading("Subobjects:")
	for _, s := range subobjects {
		describeSubobject(w, s)
	}
	for _, node := range nodes {
		describeSubobject(w, subobjectOf(node))
	}
	w.emptyComment()
	return nil
}

// subobjectOf reads !{name, kind, field...}.
func subobjectOf(node *bitcode.Metadata) container.Subobject {
	taken := 0
	next := func() *bitcode.Metadata {
		taken++
		return node.At(taken - 1)
	}
	word := func() uint32 { return uint32(next().Uint()) }
	s := container.Subobject{Name: next().String(), Kind: container.SubobjectKind(word())}
	switch s.Kind {
	case container.StateObjectConfig:
		s.Flags = word()
	case container.GlobalRootSignature, container.LocalRootSignature:
		if bytes := next().At(0).Constant(); bytes != nil {
			s.RootSignatureSize = uint32(len(bytes.Elements))
		}
		s.RootSignatureText = next().String()
	case container.ExportsAssociation:
		s.Associated = next().String()
		for _, export := range next().List() {
			s.Exports = append(s.Exports, export.String())
		}
	case container.ShaderConfig:
		s.MaxPayloadSize = word()
		s.MaxAttributeSize = word()
	case container.PipelineConfig, container.PipelineConfig1:
		s.MaxRecursionDepth = word()
		s.Flags = word()
	case container.HitGroup:
		s.HitGroupType = word()
		s.Intersection = next().String()
		s.AnyHit = next().String()
		s.ClosestHit = next().String()
	}
	return s
}

func describeSubobject(w *writer, s container.Subobject) {
	kind := nameIn(subobjectKinds, s.Kind, "<invalid kind>")
	w.write(";  ", kind, " ", inert(s.Name), " = { ", inert(subobjectFields(s)))
	if s.Kind == container.ExportsAssociation {
		w.write(", { ")
		for i, export := range s.Exports {
			w.separate(i)
			w.write(`"`, inert(export), `"`)
		}
		w.write(" } ")
	}
	w.write(" };\n")
}

func subobjectFields(s container.Subobject) string {
	switch s.Kind {
	case container.StateObjectConfig:
		return flagsText(stateObjectFlags, s.Flags)
	case container.GlobalRootSignature, container.LocalRootSignature:
		if s.RootSignatureText == "" {
			return fmt.Sprintf("<%d bytes>", s.RootSignatureSize)
		}
		return fmt.Sprintf(`<%d bytes>, "%s"`, s.RootSignatureSize, s.RootSignatureText)
	case container.ExportsAssociation:
		return `"` + s.Associated + `"`
	case container.ShaderConfig:
		return fmt.Sprintf("MaxPayloadSizeInBytes = %d, MaxAttributeSizeInBytes = %d",
			s.MaxPayloadSize, s.MaxAttributeSize)
	case container.PipelineConfig:
		return fmt.Sprintf("MaxTraceRecursionDepth = %d", s.MaxRecursionDepth)
	case container.PipelineConfig1:
		return fmt.Sprintf("MaxTraceRecursionDepth = %d, Flags = %s",
			s.MaxRecursionDepth, flagsText(pipelineFlags, s.Flags))
	case container.HitGroup:
		return fmt.Sprintf(`HitGroupType = %s, Anyhit = "%s", Closesthit = "%s", Intersection = "%s"`,
			nameIn(hitGroupTypes, s.HitGroupType, "<invalid HitGroupType>"), s.AnyHit, s.ClosestHit, s.Intersection)
	}
	return ""
}

func flagsText(names []string, flags uint32) string {
	if flags == 0 {
		return "0"
	}
	return strings.Join(namesOfBits(names, uint64(flags)), " | ")
}
