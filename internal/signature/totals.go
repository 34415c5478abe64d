package signature

import (
	"fmt"
	"slices"

	"dxil-lsp/internal/dxil"
)

// CheckState holds valid signatures to what an entry's record says of its stage.
func (s *Shader) CheckState(entry *dxil.Entry) []Problem {
	if s.Declared == nil || entry.Record == nil {
		return nil
	}
	declared, state := s.Declared, entry.State()
	var fault string
	var problems []Problem
	switch entry.Stage {
	case dxil.Geometry:
		fault = declared.geometryFault(state)
	case dxil.Mesh:
		fault = declared.meshFault(state)
	case dxil.Hull:
		fault = declared.hullFault(state)
		problems = declared.checkTessFactors(state.Domain)
	case dxil.Domain:
		problems = declared.checkTessFactors(state.Domain)
	}
	if isFault(fault) {
		problems = append(problems, Problem{declared.Stmt, entry.Name + " " + fault})
	}
	return problems
}

// Scalars returns how many components the elements have together.
func (s Signature) Scalars() (count int64) {
	for _, e := range s {
		count += int64(e.Rows * e.Columns)
	}
	return count
}

func (s Signature) rows() int { return (s.Extent() + MaxColumns - 1) / MaxColumns }

func (entry *Entry) geometryFault(state dxil.State) string {
	const maxScalars = 1024
	hasStreams := slices.ContainsFunc(entry.Output, func(e *Element) bool { return e.Stream != 0 })
	scalars := int64(state.OutputVertices) * entry.Output.Scalars()
	switch {
	case scalars > maxScalars:
		return fmt.Sprintf("may emit %d scalars, and the most is %d; emit fewer or smaller vertices",
			scalars, maxScalars)
	case hasStreams && state.Topology != dxil.PointList:
		return "has several streams, which only points allow; use one stream"
	}
	return ""
}

func (entry *Entry) meshFault(state dxil.State) string {
	const scalarSize, granule, maxOutput, maxWithPayload = 4, 32, 32 << 10, 47 << 10
	roundUp := func(n uint32) int64 { return (int64(n) + granule - 1) / granule * granule }
	scalars := entry.Output.Scalars()*roundUp(state.OutputVertices) + entry.Patch.Scalars()*roundUp(state.Primitives)
	size, rows := scalars*scalarSize, entry.Output.rows()+entry.Patch.rows()
	switch {
	case rows > MaxRows:
		return fmt.Sprintf("has %d rows for its vertices and primitives, and the most is %d; remove some",
			rows, MaxRows)
	case size > maxOutput:
		return fmt.Sprintf("has %d bytes of output, and the most is %d; emit less", size, maxOutput)
	case size+int64(state.PayloadSize) > maxWithPayload:
		return fmt.Sprintf("has %d bytes of output and payload, and the most is %d; shrink one",
			size+int64(state.PayloadSize), maxWithPayload)
	}
	return ""
}

func (entry *Entry) hullFault(state dxil.State) string {
	lacksInside := entry.Patch.With(InsideTessFactor) == nil && state.Domain != dxil.Isolines
	switch {
	case state.InputVertices == 0 && len(entry.Input) > 0:
		return "has inputs, but no input control points; remove the inputs"
	case entry.Patch.With(TessFactor) == nil:
		return fmt.Sprintf("lacks %s among its patch constants; declare it", TessFactor)
	case lacksInside:
		return fmt.Sprintf("lacks %s among its patch constants; declare it", InsideTessFactor)
	}
	return ""
}

var tessFactorCounts = map[dxil.Tessellation]map[SystemValue]int{
	dxil.Isolines:  {TessFactor: 2, InsideTessFactor: 0},
	dxil.Triangles: {TessFactor: 3, InsideTessFactor: 1},
	dxil.Quads:     {TessFactor: 4, InsideTessFactor: 2},
}

func (entry *Entry) checkTessFactors(domain dxil.Tessellation) (problems []Problem) {
	for _, e := range entry.Patch {
		count, isFactor := tessFactorCounts[domain][e.SystemValue]
		if isFactor && (e.Rows != count || e.Columns != 1) {
			fault := fmt.Sprintf("is %s, but the %s domain has %d such factors, one to a row", e.Shape(), domain, count)
			problems = append(problems, e.problem(fault))
		}
	}
	return problems
}
