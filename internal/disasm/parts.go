package disasm

import (
	"dxil-lsp/internal/container"
	"dxil-lsp/internal/dxil"
)

// describeParts writes what the container says outside its programs.
func describeParts(w *writer, c *container.Container, stage dxil.Stage) error {
	steps := []struct {
		part     string
		describe func(*writer, *container.Part) error
	}{
		{container.FeaturesPart, describeFeatures},
		{container.InputSignaturePart, describePackedSignature},
		{container.OutputSignaturePart, describePackedSignature},
		{container.PatchSignaturePart, describePackedSignature},
		{container.DebugNamePart, describeDebugName},
		{container.HashPart, describeHash},
		{container.PipelineStatePart, func(w *writer, part *container.Part) error {
			return describePipelineState(w, part, stage)
		}},
	}
	for _, step := range steps {
		part := c.Part(step.part)
		if part == nil {
			continue
		}
		if err := step.describe(w, part); err != nil {
			return err
		}
	}
	return nil
}

// requiredFeatures and optionalFeatures are the words that a listing has for the bits of an SFI0 part.
var requiredFeatures = []string{
	"Double-precision floating point",
	"Raw and Structured buffers",
	"UAVs at every shader stage",
	"64 UAV slots",
	"Minimum-precision data types",
	"Double-precision extensions for 11.1",
	"Shader extensions for 11.1",
	"Comparison filtering for feature level 9",
	"Tiled resources",
	"PS Output Stencil Ref",
	"PS Inner Coverage",
	"Typed UAV Load Additional Formats",
	"Raster Ordered UAVs",
	"SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer",
	"Wave level operations",
	"64-Bit integer",
	"View Instancing",
	"Barycentrics",
	"Use native low precision",
	"Shading Rate",
	"Raytracing tier 1.1 features",
	"Sampler feedback",
	"64-bit Atomics on Typed Resources",
	"64-bit Atomics on Group Shared",
	"Derivatives in mesh and amplification shaders",
	"Resource descriptor heap indexing",
	"Sampler descriptor heap indexing",
	"Wave Matrix",
	"64-bit Atomics on Heap Resources",
	"Advanced Texture Ops",
	"Writeable MSAA Textures",
	"SampleCmp with gradient or bias",
	"Extended command info",
}

var optionalFeatures = []string{"Function uses derivatives", "Function requires visible group"}

const firstOptionalFeature = 40

func describeFeatures(w *writer, part *container.Part) error {
	features, err := part.Features()
	if err != nil || features == 0 {
		return err
	}
	describe := func(title string, names []string) {
		w.commentf(" Note: %s:", title)
		for _, name := range names {
			w.commentf("       %s", name)
		}
		w.emptyComment()
	}
	w.emptyComment()
	describe("shader requires additional functionality", namesOfBits(requiredFeatures, features))
	if optional := features >> firstOptionalFeature; optional != 0 {
		describe("shader has optional feature flags set", namesOfBits(optionalFeatures, optional))
	}
	return nil
}

func describeDebugName(w *writer, part *container.Part) error {
	name, err := part.DebugName()
	if name != "" {
		w.commentf(" shader debug name: %s", name)
	}
	return err
}

func describeHash(w *writer, part *container.Part) error {
	hash, err := part.Hash()
	if hash.IncludesSource {
		w.commentf(" shader hash: %s (includes source)", hash.Digest)
	} else {
		w.commentf(" shader hash: %s", hash.Digest)
	}
	return err
}
