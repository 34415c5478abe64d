package dxil

import "fmt"

// ShaderFlags are the features that an entry point declares, as in DXC's DxilShaderFlags.h.
type ShaderFlags uint64

const (
	FlagDoubles             ShaderFlags = 1 << 2
	FlagRawBuffers          ShaderFlags = 1 << 4
	FlagLowPrecision        ShaderFlags = 1 << 5
	FlagDoubleExtensions    ShaderFlags = 1 << 6
	FlagAllResourcesBound   ShaderFlags = 1 << 8
	FlagViewportIndex       ShaderFlags = 1 << 9
	FlagInnerCoverage       ShaderFlags = 1 << 10
	FlagStencilRef          ShaderFlags = 1 << 11
	FlagTiledResources      ShaderFlags = 1 << 12
	FlagTypedUAVLoads       ShaderFlags = 1 << 13
	FlagManyUAVs            ShaderFlags = 1 << 15
	FlagUAVsAtEveryStage    ShaderFlags = 1 << 16
	FlagROVs                ShaderFlags = 1 << 18
	FlagWaveOps             ShaderFlags = 1 << 19
	FlagInt64               ShaderFlags = 1 << 20
	FlagViewID              ShaderFlags = 1 << 21
	FlagBarycentrics        ShaderFlags = 1 << 22
	FlagNativeLowPrecision  ShaderFlags = 1 << 23
	FlagShadingRate         ShaderFlags = 1 << 24
	FlagAtomic64Typed       ShaderFlags = 1 << 27
	FlagAtomic64Groupshared ShaderFlags = 1 << 28
	FlagResourceHeap        ShaderFlags = 1 << 30
	FlagSamplerHeap         ShaderFlags = 1 << 31
	FlagAtomic64Heap        ShaderFlags = 1 << 32
	FlagUAVsDoNotAlias      ShaderFlags = 1 << 33
	FlagAdvancedTextureOps  ShaderFlags = 1 << 34
	FlagWriteableMSAA       ShaderFlags = 1 << 35
	FlagExtendedCommandInfo ShaderFlags = 1 << 38
)

var flagNames = [64]string{
	"optimisation disabled", "math refactoring disabled", "doubles", "forced early depth-stencil",
	"raw and structured buffers", "low precision", "double extensions", "MSAD",
	"all resources bound", "viewport and render-target index from any stage", "inner coverage", "stencil reference",
	"tiled resources", "additional typed UAV load formats", "level 9 comparison filtering", "more than 8 UAVs",
	"UAVs at every stage", "raw and structured buffers in shader model 4", "rasterizer-ordered views", "wave operations",
	"64-bit integers", "view ID", "barycentrics", "native 16-bit types",
	"shading rate", "ray tracing tier 1.1", "sampler feedback", "64-bit atomics on typed resources",
	"64-bit atomics on groupshared memory", "derivatives in mesh and amplification shaders", "resource heap indexing", "sampler heap indexing",
	"64-bit atomics on heap resources", "UAVs do not alias", "advanced texture operations", "writeable multisampled textures",
	"", "comparison sampling with gradient or bias", "extended command information", "derivatives",
	"requires a thread group",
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
