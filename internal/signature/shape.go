package signature

import (
	"slices"

	"dxil-lsp/internal/dxil"
)

// A shape is what a system value may be declared as.
type shape struct {
	name    string
	types   []dxil.ElementType // nil for any
	isFloat bool
	columns int // 0 for any
	isArray bool
}

var (
	anything    = shape{isArray: true}
	oneRow      = shape{name: "a scalar or a vector"}
	oneBool     = shape{name: "a bool", types: []dxil.ElementType{dxil.I1}, columns: 1}
	oneUint     = shape{name: "a uint", types: []dxil.ElementType{dxil.U16, dxil.U32}, columns: 1}
	oneUint32   = shape{name: "a 32-bit uint", types: []dxil.ElementType{dxil.U32}, columns: 1}
	oneInt32    = shape{name: "a 32-bit integer", types: []dxil.ElementType{dxil.I32, dxil.U32}, columns: 1}
	oneFloat    = shape{name: "a float", isFloat: true, columns: 1}
	threeFloats = shape{name: "a float3", isFloat: true, columns: 3}
	fourFloats  = shape{name: "a float4", isFloat: true, columns: 4}
	floats      = shape{name: "made of floats", isFloat: true, isArray: true}
)

func (s shape) admits(e *Element) bool {
	hasType := (s.types == nil || slices.Contains(s.types, e.Type)) && (!s.isFloat || e.isFloat())
	return hasType && (s.columns == 0 || s.columns == e.Columns) && (s.isArray || e.Rows == 1)
}
