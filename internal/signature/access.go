package signature

import (
	"fmt"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// SideOf returns the signature whose elements an operation loads or stores, if it does.
func SideOf(code dxil.Opcode) (side Side, isAccess bool) {
	switch code {
	case dxil.OpLoadInput, dxil.OpEvalSnapped, dxil.OpEvalSampleIndex, dxil.OpEvalCentroid, dxil.OpAttributeAtVertex:
		return Input, true
	case dxil.OpStoreOutput, dxil.OpStoreVertexOutput, dxil.OpLoadOutputControlPoint:
		return Output, true
	case dxil.OpLoadPatchConstant, dxil.OpStorePatchConstant, dxil.OpStorePrimitiveOutput:
		return Patch, true
	}
	return 0, false
}

// An Access is a load or store of neighbouring components in one row of an element.
type Access struct {
	Side       Side
	ID, Column int64
	Type       *ir.Type
}

// Components returns the columns that a valid access covers.
func (a Access) Components() Mask { return (1<<a.Type.Lanes() - 1) << a.Column }

// ElementOf returns the element that an access names, and why the access does not fit it.
func (entry *Entry) ElementOf(a Access) (*Element, error) {
	elements := entry.Sides()[a.Side]
	if a.ID < 0 || a.ID >= int64(len(elements)) {
		point := Point{entry.Stage, a.Side}
		return nil, fmt.Errorf("the %s signature has no element %d; declare it, or correct the ID", point, a.ID)
	}
	e, scalar := elements[a.ID], a.Type.Scalar()
	if scalar == ir.I1 {
		scalar = ir.I32
	}
	switch {
	case scalar != e.Scalar() && !entry.isRecord: // the validator lets DXIL read the bits as another type
		return e, fmt.Errorf("%s is accessed as %s; use %s", e, a.Type, e.Scalar())
	case a.Column < 0 || a.Column > int64(e.Columns-a.Type.Lanes()):
		return e, fmt.Errorf("%s has no %s at column %d; its columns are 0 to %d", e, a.Type, a.Column, e.Columns-1)
	}
	return e, nil
}

// CheckRow judges the constant row of an access.
func (e *Element) CheckRow(row int64) error {
	if row < 0 || row >= int64(e.Rows) {
		return fmt.Errorf("%s has no row %d; its rows are 0 to %d", e, row, e.Rows-1)
	}
	return nil
}

// CheckEvaluation judges the operations that interpolate an input anew, or read it at a vertex.
func (e *Element) CheckEvaluation(code dxil.Opcode) error {
	interpolates := code == dxil.OpEvalSnapped || code == dxil.OpEvalSampleIndex || code == dxil.OpEvalCentroid
	switch {
	case interpolates && e.SystemValue == Position:
		return fmt.Errorf("%s cannot be interpolated anew; pass the position in another input too", Position)
	case interpolates && !e.Interpolation.varies():
		return fmt.Errorf("%s is not interpolated, so it cannot be evaluated elsewhere; load it", e)
	case code == dxil.OpAttributeAtVertex && e.Interpolation != Constant:
		return fmt.Errorf("%s cannot be read at a vertex; declare it nointerpolation", e)
	}
	return nil
}
