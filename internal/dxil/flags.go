package dxil

import "fmt"

// ShaderFlags are the features that an entry point declares, as in DXC's DxilShaderFlags.h.
type ShaderFlags uint64

const (
	FlagOptimizationsDisabled ShaderFlags = 1 << 0
	FlagDoubles               ShaderFlags = 1 << 2
	FlagRawBuffers            ShaderFlags = 1 << 4
	FlagLowPrecision          ShaderFlags = 1 << 5
	FlagDoubleExtensions      ShaderFlags = 1 << 6
	FlagAllResourcesBound     ShaderFlags = 1 << 8
	FlagViewportIndex         ShaderFlags = 1 << 9
	FlagInnerCoverage         ShaderFlags = 1 << 10
	FlagStencilRef            ShaderFlags = 1 << 11
	FlagTiledResources        ShaderFlags = 1 << 12
	FlagTypedUAVLoads         ShaderFlags = 1 << 13
	FlagManyUAVs              ShaderFlags = 1 << 15
	FlagUAVsAtEveryStage      ShaderFlags = 1 << 16
	FlagROVs                  ShaderFlags = 1 << 18
	FlagWaveOps               ShaderFlags = 1 << 19
	FlagInt64                 ShaderFlags = 1 << 20
	FlagViewID                ShaderFlags = 1 << 21
	FlagBarycentrics          ShaderFlags = 1 << 22
	FlagNativeLowPrecision    ShaderFlags = 1 << 23
	FlagShadingRate           ShaderFlags = 1 << 24
	FlagAtomic64Typed         ShaderFlags = 1 << 27
	FlagAtomic64Groupshared   ShaderFlags = 1 << 28
	FlagMeshDerivatives       ShaderFlags = 1 << 29
	FlagResourceHeap          ShaderFlags = 1 << 30
	FlagSamplerHeap           ShaderFlags = 1 << 31
	FlagAtomic64Heap          ShaderFlags = 1 << 32
	FlagUAVsDoNotAlias        ShaderFlags = 1 << 33
	FlagAdvancedTextureOps    ShaderFlags = 1 << 34
	FlagWriteableMSAA         ShaderFlags = 1 << 35
	FlagExtendedCommandInfo   ShaderFlags = 1 << 38
)

var flagNames = [64]string{
	0:  "optimisation disabled",
	1:  "math refactoring disabled",
	2:  "doubles",
	3:  "forced early depth-stencil",
	4:  "raw and structured buffers",
	5:  "low precision",
	6:  "double extensions",
	7:  "MSAD",
	8:  "all resources bound",
	9:  "viewport and render-target index from any stage",
	10: "inner coverage",
	11: "stencil reference",
	12: "tiled resources",
	13: "additional typed UAV load formats",
	14: "level 9 comparison filtering",
	15: "more than 8 UAVs",
	16: "UAVs at every stage",
	17: "raw and structured buffers in shader model 4",
	18: "rasterizer-ordered views",
	19: "wave operations",
	20: "64-bit integers",
	21: "view ID",
	22: "barycentrics",
	23: "native 16-bit types",
	24: "shading rate",
	25: "ray tracing tier 1.1",
	26: "sampler feedback",
	27: "64-bit atomics on typed resources",
	28: "64-bit atomics on groupshared memory",
	29: "derivatives in mesh and amplification shaders",
	30: "resource heap indexing",
	31: "sampler heap indexing",
	32: "64-bit atomics on heap resources",
	33: "UAVs do not alias",
	34: "advanced texture operations",
	35: "writeable multisampled textures",
	37: "comparison sampling with gradient or bias",
	38: "extended command information",
	39: "derivatives",
	40: "requires a thread group",
}

// Names describes each flag that is set.
func (f ShaderFlags) Names() (names []string) {
	for bit, name := range flagNames {
		if name == "" {
			name = fmt.Sprintf("bit %d", bit)
		}
		if f>>bit&1 != 0 {
			names = append(names, name)
		}
	}
	return names
}
