// Package signature describes what a graphics shader reads from the stage before it and writes for the next.
//
// [Entries] reads signatures from either dialect into one model, [Entry.Check] and [Signature.Pack] apply the rules of
// DXIL's validator and DXC's packing, and [Element.Record] gives an element as DXIL writes it.
package signature

import (
	"fmt"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A signature is a grid of 32-bit components.
const (
	MaxRows    = 32
	MaxColumns = 4
)

// Unplaced is the start row and column of an element that has no place in the grid.
const Unplaced = -1

// An Element is one value of a signature: a rectangle of components under one semantic.
//
//	!5 = !{i32 1, !"TEXCOORD", i8 9, i8 0, !6, i8 2, i32 1, i8 2, i32 1, i8 0, !7}
type Element struct {
	ID            int    // the operand by which loads and stores name it
	Semantic      string // without its index
	Indices       []int  // the semantic index of each row
	SystemValue   SystemValue
	Type          dxil.ElementType
	Interpolation Interpolation
	Rows          int
	Columns       int
	StartRow      int
	StartColumn   int
	Stream        int  // of a geometry shader's output
	Used          Mask // the components that are read or written
	Indexed       Mask // those whose row is chosen at run time

	Point Point
	Stmt  *ir.Stmt // its record; if that is written inside another node, that node

	schema []slot // of the record that it was read from
}

// IsPlaced reports whether the element has a place in the grid.
func (e *Element) IsPlaced() bool { return e.StartRow != Unplaced }

// statesPlace reports whether the element has a start row or a start column, and so is not left to the packer.
func (e *Element) statesPlace() bool { return e.StartRow != Unplaced || e.StartColumn != Unplaced }

// Role says how the pipeline treats the element where it stands.
func (e *Element) Role() Role { return e.SystemValue.RoleAt(e.Point) }

// Declared returns the mask of all the element's components.
func (e *Element) Declared() Mask { return 1<<min(max(e.Columns, 0), MaxColumns) - 1 }

// Component returns the position in the grid, counted row by row, of one component of a placed element.
func (e *Element) Component(row, column int) int {
	return (e.StartRow+row)*MaxColumns + e.StartColumn + column
}

// Name returns the semantic as HLSL writes it, with its first index unless that is 0.
func (e *Element) Name() string {
	if len(e.Indices) == 0 || e.Indices[0] == 0 {
		return e.Semantic
	}
	return fmt.Sprint(e.Semantic, e.Indices[0])
}

// Key returns what stages match an element by, besides its indices: its semantic, in one case and without digits.
func (e *Element) Key() string { return strings.ToUpper(strings.TrimRight(e.Semantic, "0123456789")) }

// Shape returns the element's type in HLSL, such as "float2[3]".
func (e *Element) Shape() string {
	shape := e.Type.HLSL()
	if e.Columns != 1 {
		shape += fmt.Sprint(e.Columns)
	}
	if e.Rows != 1 {
		shape += fmt.Sprintf("[%d]", e.Rows)
	}
	return shape
}

// String returns the element as a declaration, such as "noperspective float2[3] : TEXCOORD1".
func (e *Element) String() string {
	declaration := e.Shape() + " : " + e.Name()
	if e.Interpolation == Undefined {
		return declaration
	}
	return e.Interpolation.String() + " " + declaration
}

// Place says where the element lies, such as "rows 1 to 2, zw".
func (e *Element) Place() string {
	if !e.IsPlaced() {
		return "not packed"
	}
	components := e.Declared() << min(max(e.StartColumn, 0), MaxColumns)
	if e.Rows == 1 {
		return fmt.Sprintf("row %d, %s", e.StartRow, components)
	}
	return fmt.Sprintf("rows %d to %d, %s", e.StartRow, e.StartRow+e.Rows-1, components)
}

// Scalar returns the type in which a component is loaded and stored, or nil if no signature can hold the element.
func (e *Element) Scalar() *ir.Type {
	const snormF16, unormF16, snormF32, unormF32 = 11, 12, 13, 14
	switch e.Type {
	case dxil.I1, dxil.I32, dxil.U32:
		return ir.I32
	case dxil.I16, dxil.U16:
		return ir.I16
	case dxil.F16, snormF16, unormF16:
		return ir.Half
	case dxil.F32, snormF32, unormF32:
		return ir.Float
	}
	return nil
}

// A Mask is a set of columns. In an element, bit 0 is its own first column, wherever that lies in the grid.
type Mask uint8

func (m Mask) String() string {
	var letters []rune
	for column, letter := range "xyzw" {
		if m>>column&1 != 0 {
			letters = append(letters, letter)
		}
	}
	if len(letters) == 0 {
		return "none"
	}
	return string(letters)
}

// An Interpolation says how the rasteriser computes a pixel's value from those of the vertices.
type Interpolation uint8

const (
	Undefined Interpolation = iota
	Constant
	Linear
	Centroid
	NoPerspective
	NoPerspectiveCentroid
	Sample
	NoPerspectiveSample
)

var interpolationNames = []string{
	"undefined", "nointerpolation", "linear", "centroid",
	"noperspective", "noperspective centroid", "sample", "noperspective sample",
}

func (i Interpolation) String() string {
	if !i.isKnown() {
		return fmt.Sprintf("unknown (%d)", uint8(i))
	}
	return interpolationNames[i]
}

func (i Interpolation) isKnown() bool     { return int(i) < len(interpolationNames) }
func (i Interpolation) varies() bool      { return i != Undefined && i != Constant }
func (i Interpolation) isPerSample() bool { return i == Sample || i == NoPerspectiveSample }

func (i Interpolation) ignoresPerspective() bool {
	return i == NoPerspective || i == NoPerspectiveCentroid || i == NoPerspectiveSample
}
