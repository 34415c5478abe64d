package dxil

import (
	"cmp"
	"slices"

	"dxil-lsp/internal/ir"
)

// A State is what a DXIL record says of an entry point's own stage. What the stage lacks is zero.
type State struct {
	InputVertices   uint32 // of a primitive, or the control points of a patch
	OutputVertices  uint32 // at most, or the control points of a patch
	Primitives      uint32 // of a mesh shader, at most
	Topology        uint32 // of a geometry shader's output
	Streams         uint32 // a bit for each that a geometry shader has
	Domain          Tessellation
	OutputPrimitive uint32 // of the tessellator
	MaxTessFactor   float64
	PayloadSize     uint32
}

// A Tessellation is the domain of a hull or domain shader.
type Tessellation uint32

const (
	Isolines Tessellation = iota + 1
	Triangles
	Quads
)

func (t Tessellation) String() string { return nameIn(uint8(t), "no", "isoline", "tri", "quad") }

// PointList is the only topology that a geometry shader with several streams can have.
const PointList = 1

const (
	lineStrip     = 3
	triangleStrip = 5

	tessellatedPoint = 1
	tessellatedLine  = 2
)

// State reads the tuple that only the entry's stage has, by the fields of DXC's DxilMetadataHelper.
func (e *Entry) State() State {
	at := func(field int) uint32 { return wordAt(e.state, field) }
	switch e.Stage {
	case Geometry: // primitive, vertices, streams, topology, instances
		return State{InputVertices: verticesOf(at(0)), OutputVertices: at(1), Streams: at(2), Topology: at(3)}
	case Domain: // domain, control points
		return State{Domain: Tessellation(at(0)), InputVertices: at(1)}
	case Hull: // function, control points in and out, domain, partitioning, primitive, greatest factor
		s := State{InputVertices: at(1), OutputVertices: at(2), Domain: Tessellation(at(3)), OutputPrimitive: at(5)}
		if factor := 6; factor < len(e.state) {
			s.MaxTessFactor, _ = e.state[factor].Float()
		}
		return s
	case Mesh: // threads, vertices, primitives, topology, payload
		return State{OutputVertices: at(1), Primitives: at(2), PayloadSize: at(4)}
	case Amplification: // threads, payload
		return State{PayloadSize: at(1)}
	}
	return State{PayloadSize: e.payloadSize}
}

// verticesOf returns 0 for a geometry shader's input primitive that does not exist.
func verticesOf(primitive uint32) uint32 {
	const patchOfOne, maxControlPoints = 8, 32
	const point, line, triangle, lineWithAdjacency, triangleWithAdjacency = 1, 2, 3, 6, 7
	if patchOfOne <= primitive && primitive < patchOfOne+maxControlPoints {
		return primitive - patchOfOne + 1
	}
	return map[uint32]uint32{point: 1, line: 2, triangle: 3, lineWithAdjacency: 4, triangleWithAdjacency: 6}[primitive]
}

// A stateLimit bounds one field of the tuple that holds a stage's own state.
type stateLimit struct {
	field    int
	name     string
	min, max uint32
}

const maxPayloadSize = 16 << 10

var stateLimits = [NoStage][]stateLimit{
	Geometry: {{1, "output vertices", 0, 1024}, {4, "instances", 1, 32}},
	Domain:   {{0, "as its domain", 1, 3}, {1, "input control points", 0, 32}},
	Hull: {
		{1, "input control points", 0, 32}, {2, "output control points", 1, 32},
		{3, "as its domain", 1, 3}, {4, "as its partitioning", 1, 4}, {5, "as its output primitive", 1, 4},
	},
	Mesh:          {{1, "output vertices", 0, 256}, {2, "primitives", 0, 256}, {4, "payload bytes", 0, maxPayloadSize}},
	Amplification: {{1, "payload bytes", 0, maxPayloadSize}},
}

func (e *Entry) checkState() *Violation {
	for _, limit := range stateLimits[e.Stage] {
		n := wordAt(e.state, limit.field)
		if limit.field < len(e.state) && (n < limit.min || n > limit.max) {
			return invalidEntry("has %d %s; use %d to %d", int32(n), limit.name, limit.min, limit.max)
		}
	}
	switch {
	case len(e.state) == 0:
	case e.Stage == Geometry:
		return e.State().checkGeometry(wordAt(e.state, 0))
	case e.Stage == Hull:
		return e.State().checkTessellator()
	}
	return nil
}

func (s State) checkGeometry(primitive uint32) *Violation {
	const allStreams = 0b1111
	switch {
	case s.InputVertices == 0 && primitive != 0: // DXC writes 0 for a shader without inputs
		return invalidEntry("has an input primitive that does not exist; use 1 to 3, or 6 to 39")
	case s.Streams&allStreams == 0:
		return invalidEntry("has no output stream; set a bit of its stream mask")
	case !slices.Contains([]uint32{PointList, lineStrip, triangleStrip}, s.Topology):
		return invalidEntry("has the output topology %d; use 1 (points), 3 (line strips) or 5 (triangle strips)",
			int32(s.Topology))
	}
	return nil
}

func (s State) checkTessellator() *Violation {
	const maxTessFactor = 64
	givesLines := s.OutputPrimitive == tessellatedLine
	switch {
	case s.MaxTessFactor < 1 || s.MaxTessFactor > maxTessFactor:
		return invalidEntry("has %g as its greatest tessellation factor; use 1 to %d", s.MaxTessFactor, maxTessFactor)
	case s.OutputPrimitive != tessellatedPoint && givesLines != (s.Domain == Isolines):
		return invalidEntry("has an output primitive that the %s domain cannot give; only isolines give lines, "+
			"and they give no triangles", s.Domain)
	}
	return nil
}

// CheckInputVertex judges the vertex or control point that a loadInput reads.
func (e *Entry) CheckInputVertex(index Operand) *Violation {
	const operand = "gsVertexAxis"
	count := int64(e.State().InputVertices)
	statesCount := len(e.state) > 0 && (e.Stage == Geometry || e.Stage == Hull || e.Stage == Domain)
	switch {
	case (e.Stage == Vertex || e.Stage == Pixel) && index.isPresent():
		return violation(InvalidCall, operand, "%s is %s, which has one vertex; pass undef", e.Name, e.Stage.shader())
	case statesCount && index.Kind == Constant && (index.Int < 0 || index.Int >= count):
		return violation(OffsetOutOfRange, operand, "%s has %d input vertices, and so no vertex %d; use a lower index",
			e.Name, count, index.Int)
	}
	return nil
}

// checkAgainstState holds an operation to what the entry's record says of its stage.
func (u *Use) checkAgainstState(entry *Entry) *Violation {
	const z = 2
	if len(entry.state) == 0 {
		return nil
	}
	state, stream := entry.State(), u.Operand("streamId")
	switch {
	case u.Op.Code == OpDomainLocation && state.Domain == Quads && u.Operand("component") == IntOperand(z):
		return violation(OffsetOutOfRange, "component", "a location in the quad domain has no z; use component 0 or 1")
	case stream.Kind == Constant && stream.Int >= 0 && state.Streams>>stream.Int&1 == 0:
		return violation(InvalidCall, "streamId", "%s has no stream %d; use one that its record's mask has",
			entry.Name, stream.Int)
	}
	return nil
}

// rayParameters names what the runtime passes to each ray shader.
var rayParameters = map[Stage][]string{
	RayGeneration: {}, Intersection: {}, Miss: {"payload"}, Callable: {"parameter"},
	AnyHit: {"payload", "attributes"}, ClosestHit: {"payload", "attributes"},
}

// CheckRayParameters holds the function of a ray shader to its stage and its record. The message lacks its subject.
func (e *Entry) CheckRayParameters(m *ir.Module, layout *ir.Layout) *Violation {
	names, isRayShader := rayParameters[e.Stage]
	t := e.Function.Header.Elem
	switch {
	case !isRayShader || t == nil:
		return nil
	case len(t.Fields) != len(names) || t.Elem != ir.Void:
		return invalidEntry("is %s, which takes %s and gives no result; change its type",
			e.Stage.shader(), count(len(names), "parameter"))
	}
	statedSizes := []uint32{e.payloadSize, e.attributeSize}
	for i, name := range names {
		data := cmp.Or(t.Fields[i].Elem, t.Fields[i])
		if data.Kind == ir.KindPointer || m.Underlying(data) == ir.Unknown { // it does not say what it points to
			continue
		}
		if m.Underlying(data).Kind != ir.KindStruct {
			return invalidEntry("takes %s as its %s; use a struct", data, name)
		}
		if v := CheckStatedSize(name, layout.Size(data), statedSizes[i]); v != nil {
			return v
		}
	}
	return nil
}

// CheckStatedSize holds what a shader passes or is passed to the size in its record. The message lacks its subject.
func CheckStatedSize(what string, size int64, stated uint32) *Violation {
	if size <= int64(stated) {
		return nil
	}
	return invalidEntry("has %d bytes of %s, but its record says %d; correct the record", size, what, stated)
}
