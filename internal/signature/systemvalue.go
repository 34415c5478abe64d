package signature

import (
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
)

// A Side is one of the signatures of an entry point.
type Side uint8

const (
	Input Side = iota
	Output
	Patch // the patch constants of hull and domain shaders, and the primitive outputs of mesh shaders
)

// A Point is a place in the pipeline that has a signature.
type Point struct {
	Stage dxil.Stage
	Side  Side
}

// The points that have rules of their own.
var (
	vertexInput    = Point{dxil.Vertex, Input}
	geometryOutput = Point{dxil.Geometry, Output}
	pixelOutput    = Point{dxil.Pixel, Output}
	meshPrimitive  = Point{dxil.Mesh, Patch}
)

// code spells the point as the table of system values does.
func (p Point) code() string { return p.Stage.Profile() + []string{".in", ".out", ".patch"}[p.Side] }

// String names the point, such as "pixel shader input".
func (p Point) String() string {
	side := []string{"input", "output", "patch constant"}[p.Side]
	if p == meshPrimitive {
		side = "primitive output"
	}
	if p.Stage == dxil.NoStage {
		return side
	}
	return p.Stage.String() + " shader " + side
}

// A Role is what DXC calls the interpretation of a semantic at one point.
type Role uint8

const (
	Unavailable Role = iota
	Data             // only shaders give it a meaning
	Interpreted      // the pipeline supplies or consumes it
	Generated        // the pipeline supplies it unless a shader has
	ClipCull
	Tessellation
	RenderTarget
	Unpacked       // it is loaded or stored, but has no place in the grid
	Shadow         // it is declared, but read by an operation of its own
	NotInSignature // it is only read by an operation of its own
)

func (r Role) String() string {
	return []string{
		"not available here",
		"data that the pipeline does not interpret",
		"system value",
		"system-generated value",
		"clip or cull distance",
		"tessellation factor",
		"render target",
		"system value outside the packed rows",
		"system value that is declared here and read by its own operation",
		"system value that is read by its own operation",
	}[r]
}

// IsPacked reports whether an element of this role has a place in the grid.
func (r Role) IsPacked() bool {
	return r != Unavailable && r != Unpacked && r != Shadow && r != NotInSignature
}

// A SystemValue is the meaning that the pipeline gives a semantic, numbered as both dialects do.
type SystemValue uint8

const (
	Arbitrary SystemValue = iota
	VertexID
	InstanceID
	Position
	RenderTargetArrayIndex
	ViewportArrayIndex
	ClipDistance
	CullDistance
	OutputControlPointID
	DomainLocation
	PrimitiveID
	GSInstanceID
	SampleIndex
	IsFrontFace
	Coverage
	InnerCoverage
	Target
	Depth
	DepthLessEqual
	DepthGreaterEqual
	StencilRef
	DispatchThreadID
	GroupID
	GroupIndex
	GroupThreadID
	TessFactor
	InsideTessFactor
	ViewID
	Barycentrics
	ShadingRate
	CullPrimitive
	StartVertexLocation
	StartInstanceLocation
)

// A definition holds the facts of DXC's DxilSigPoint.inl and of its validator about one system value.
type definition struct {
	name  string
	shape shape
	roles roles
	model dxil.Model // the first that has it; 0 for all
}

// roles lists, for each role, the points at which a value has it.
type roles map[Role]string

const (
	perVertex = "vs.out hs.in hs.out ds.in ds.out gs.in gs.out ps.in"
	offStage  = "vs.in hs.patch ds.patch" // where the semantics of vertices mean nothing
)

var (
	distanceRoles   = roles{Data: offStage, ClipCull: perVertex + " ms.out"}
	arrayIndexRoles = roles{Data: offStage, Interpreted: perVertex + " ms.patch"}
	factorRoles     = roles{Tessellation: "hs.patch ds.patch"}
	threadRoles     = roles{NotInSignature: "cs.in ms.in as.in"}
	mergerRoles     = roles{Unpacked: "ps.out"}
	primitiveRoles  = roles{
		NotInSignature: "hs.in ds.patch", Shadow: "gs.in", Generated: "gs.out ps.in", Interpreted: "ms.patch",
	}
)

var definitions = []definition{
	Arbitrary:              {"arbitrary", anything, roles{Data: perVertex + " ms.out ms.patch " + offStage}, 0},
	VertexID:               {"SV_VertexID", oneUint, roles{Interpreted: "vs.in"}, 0},
	InstanceID:             {"SV_InstanceID", oneUint, roles{Interpreted: "vs.in", Data: perVertex}, 0},
	Position:               {"SV_Position", fourFloats, roles{Data: offStage, Interpreted: perVertex + " ms.out"}, 0},
	RenderTargetArrayIndex: {"SV_RenderTargetArrayIndex", oneUint, arrayIndexRoles, 0},
	ViewportArrayIndex:     {"SV_ViewportArrayIndex", oneUint, arrayIndexRoles, 0},
	ClipDistance:           {"SV_ClipDistance", floats, distanceRoles, 0},
	CullDistance:           {"SV_CullDistance", floats, distanceRoles, 0},
	OutputControlPointID:   {"SV_OutputControlPointID", oneUint32, roles{NotInSignature: "hs.in"}, 0},
	DomainLocation:         {"SV_DomainLocation", floats, roles{NotInSignature: "ds.patch"}, 0},
	PrimitiveID:            {"SV_PrimitiveID", oneUint, primitiveRoles, 0},
	GSInstanceID:           {"SV_GSInstanceID", oneUint, roles{NotInSignature: "gs.in"}, 0},
	SampleIndex:            {"SV_SampleIndex", oneUint, roles{Shadow: "ps.in"}, 0},
	IsFrontFace:            {"SV_IsFrontFace", oneInt32, roles{Generated: "gs.out ps.in"}, 0},
	Coverage:               {"SV_Coverage", oneUint32, roles{NotInSignature: "ps.in", Unpacked: "ps.out"}, 0},
	InnerCoverage:          {"SV_InnerCoverage", oneUint32, roles{NotInSignature: "ps.in"}, 0},
	Target:                 {"SV_Target", oneRow, roles{RenderTarget: "ps.out"}, 0},
	Depth:                  {"SV_Depth", oneFloat, mergerRoles, 0},
	DepthLessEqual:         {"SV_DepthLessEqual", oneFloat, mergerRoles, 0},
	DepthGreaterEqual:      {"SV_DepthGreaterEqual", oneFloat, mergerRoles, 0},
	StencilRef:             {"SV_StencilRef", oneUint, mergerRoles, 0},
	DispatchThreadID:       {"SV_DispatchThreadID", oneRow, threadRoles, 0},
	GroupID:                {"SV_GroupID", oneRow, threadRoles, 0},
	GroupIndex:             {"SV_GroupIndex", oneUint, threadRoles, 0},
	GroupThreadID:          {"SV_GroupThreadID", oneRow, threadRoles, 0},
	TessFactor:             {"SV_TessFactor", floats, factorRoles, 0},
	InsideTessFactor:       {"SV_InsideTessFactor", floats, factorRoles, 0},
	ViewID: {
		"SV_ViewID", oneUint, roles{NotInSignature: "vs.in hs.in ds.patch gs.in ps.in ms.in"}, dxil.SM61,
	},
	Barycentrics:          {"SV_Barycentrics", threeFloats, roles{Unpacked: "ps.in"}, dxil.SM61},
	ShadingRate:           {"SV_ShadingRate", oneUint, roles{Interpreted: perVertex + " ms.patch"}, dxil.SM64},
	CullPrimitive:         {"SV_CullPrimitive", oneBool, roles{NotInSignature: "ps.in", Unpacked: "ms.patch"}, 0},
	StartVertexLocation:   {"SV_StartVertexLocation", oneInt32, roles{NotInSignature: "vs.in"}, dxil.SM68},
	StartInstanceLocation: {"SV_StartInstanceLocation", oneInt32, roles{NotInSignature: "vs.in"}, dxil.SM68},
}

func (v SystemValue) isKnown() bool { return int(v) < len(definitions) }

func (v SystemValue) definition() definition {
	if !v.isKnown() {
		return definition{name: fmt.Sprintf("unknown (%d)", uint8(v))}
	}
	return definitions[v]
}

func (v SystemValue) String() string { return v.definition().name }

// RoleAt says how the pipeline treats the value at a point.
func (v SystemValue) RoleAt(p Point) Role {
	for role, points := range v.definition().roles {
		if slices.Contains(strings.Fields(points), p.code()) {
			return role
		}
	}
	return Unavailable
}

func (v SystemValue) isDepth() bool {
	return v == Depth || v == DepthLessEqual || v == DepthGreaterEqual
}

// systemValueNamed returns the value that an [Element.Key] stands for. It fails on an unknown "SV_" name.
func systemValueNamed(key string) (SystemValue, bool) {
	if !strings.HasPrefix(key, "SV_") {
		return Arbitrary, true
	}
	index := slices.IndexFunc(definitions, func(d definition) bool { return strings.EqualFold(d.name, key) })
	return SystemValue(max(index, 0)), index >= 0
}
