package stage

import (
	"cmp"
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/signature"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// An Emitter adds the call of a DXIL operation. A nil operand is unused.
type Emitter func(b *ssa.Builder, code dxil.Opcode, overload *ir.Type, operands ...*ssa.Value) *ssa.Value

// operations read the system values that loadInput cannot.
var operations = map[signature.SystemValue]dxil.Opcode{
	signature.SampleIndex:           dxil.OpSampleIndex,
	signature.Coverage:              dxil.OpCoverage,
	signature.InnerCoverage:         dxil.OpInnerCoverage,
	signature.ViewID:                dxil.OpViewID,
	signature.StartVertexLocation:   dxil.OpStartVertexLocation,
	signature.StartInstanceLocation: dxil.OpStartInstanceLocation,
}

// LowerAccesses replaces llvm.dx.load.input and llvm.dx.store.output with one operation for each component.
// Operations that the source has already are checked and renumbered in the same way.
func (s *Shader) LowerAccesses(emit Emitter) {
	load, store := dxil.IntrinsicOf("@llvm.dx.load.input"), dxil.IntrinsicOf("@llvm.dx.store.output")
	s.code.Rewrite(func(b *ssa.Builder, v *ssa.Value) *ssa.Value {
		if call, ok := callOf(v, load); ok {
			return s.accessOf(b, emit, call, signature.Input).load(v.Type)
		}
		if call, ok := callOf(v, store); ok {
			s.accessOf(b, emit, call, signature.Output).store()
			return nil
		}
		return v
	})
}

// callOf reads v if it calls an intrinsic, or the operation that takes the same operands.
func callOf(v *ssa.Value, in *dxil.Intrinsic) (module.Call, bool) {
	args := v.Args
	switch {
	case calls(v, in.Op.Code):
		args = module.OpCall(v).Operands
	case !v.Is(ir.Call) || !strings.Contains(v.Text, in.Name) || dxil.IntrinsicOf(v.Text) != in:
		return module.Call{}, false
	}
	params := in.ParamsFor(len(args), func(i int) *ir.Type { return args[i].Type })
	if len(args) != len(params) {
		ssa.Fail("the call needs %d operands, and has %d", len(params), len(args))
	}
	return module.Call{Value: v, Params: params, Operands: args}, true
}

// An access is a load or store of neighbouring components in one row.
type access struct {
	*ssa.Builder
	emit Emitter

	element         *signature.Element // nil if the shader has no usable signature
	id, row, column *ssa.Value
	vertex          *ssa.Value // nil where the stage has only one
	value           *ssa.Value // to be stored
}

func (s *Shader) accessOf(b *ssa.Builder, emit Emitter, call module.Call, side signature.Side) *access {
	a := &access{
		Builder: b, emit: emit,
		id: call.Operand("signatureID"), row: defined(call.Operand("row")), column: call.Operand("column"),
	}
	hasOneVertex := s.stage == dxil.Vertex || s.stage == dxil.Pixel
	if side == signature.Output {
		a.value = call.Operand("value")
	} else if call.Operand("vertex").Kind != ssa.Undef && !hasOneVertex {
		a.vertex = call.Operand("vertex")
	}
	if s.Declared != nil {
		a.bind(s.Declared, side, cmp.Or(a.value, call.Value).Type)
	}
	return a
}

func (a *access) bind(declared *signature.Entry, side signature.Side, t *ir.Type) {
	if a.id.Kind != ssa.Int || a.column.Kind != ssa.Int {
		ssa.Fail("the signature element and column must be constants")
	}
	element, err := declared.ElementOf(signature.Access{Side: side, ID: a.id.Int, Column: a.column.Int, Type: t})
	if err != nil {
		ssa.Fail("%v", err)
	}
	a.element = element
	a.id = ssa.I32(a.element.ID)
	if a.element.Rows == 1 && a.row.Kind != ssa.Int {
		a.row = ssa.I32(0) // no other is valid, and system values may not be indexed
	}
}

// componentType returns the type in which DXIL moves the lanes of t.
func componentType(t *ir.Type) *ir.Type {
	if t.Scalar() == ir.I1 {
		return ir.I32
	}
	return t.Scalar()
}

func (a *access) columnOf(lane int) *ssa.Value {
	return a.With(a.Resize(ir.ZExt, a.column, ir.I8), ir.Add, int64(lane))
}

func (a *access) load(t *ir.Type) *ssa.Value {
	scalar := componentType(t)
	if t.Lanes() > signature.MaxColumns {
		ssa.Fail("a row of a signature cannot hold a %s", t)
	}
	lanes := make([]*ssa.Value, t.Lanes())
	for i := range lanes {
		lanes[i] = a.loadLane(scalar, i)
		if t.Scalar() == ir.I1 {
			lanes[i] = a.Compare("ne", lanes[i], ssa.I32(0))
		}
	}
	return ssa.Compose(t, lanes...)
}

func (a *access) loadLane(scalar *ir.Type, lane int) *ssa.Value {
	ownOperation := []signature.Role{signature.Shadow, signature.NotInSignature}
	if a.element == nil || !slices.Contains(ownOperation, a.element.Role()) {
		return a.emit(a.Builder, dxil.OpLoadInput, scalar, a.id, a.row, a.columnOf(lane), a.vertex)
	}
	code, ok := operations[a.element.SystemValue]
	if !ok {
		ssa.Fail("we do not lower %s from llvm.dx.load.input yet", a.element.SystemValue)
	}
	return a.Resize(ir.ZExt, a.emit(a.Builder, code, ir.I32), scalar)
}

func (a *access) store() {
	scalar := componentType(a.value.Type)
	for i, lane := range a.Members(a.value) {
		if lane.Type == ir.I1 {
			lane = a.Cast(ir.ZExt, lane, scalar)
		}
		a.emit(a.Builder, dxil.OpStoreOutput, scalar, a.id, a.row, a.columnOf(i), defined(lane))
	}
}

// defined picks zero for an undefined operand, which the validator rejects.
// To drop a store would leave a system value unwritten.
func defined(v *ssa.Value) *ssa.Value {
	if v.Kind == ssa.Undef {
		return ssa.ZeroOf(v.Type)
	}
	return v
}

// A reference is a lowered access: the component of an element that it names.
type reference struct {
	element *signature.Element
	row     *ssa.Value
	column  int
}

// referenceOf returns what a call of loadInput or storeOutput names. The shader must have its signatures.
func (s *Shader) referenceOf(call *ssa.Value) reference {
	const id, row, column = 1, 2, 3
	elements := s.Input
	if calls(call, dxil.OpStoreOutput) {
		elements = s.Output
	}
	return reference{elements[call.Args[id].Int], call.Args[row], int(call.Args[column].Int)}
}

// components returns the places in the packed signature that the reference may reach.
func (r reference) components() (components []int) {
	for row := range r.element.Rows {
		if r.element.IsPlaced() && (r.row.Kind != ssa.Int || r.row.Int == int64(row)) {
			components = append(components, r.element.Component(row, r.column))
		}
	}
	return components
}

func calls(v *ssa.Value, code dxil.Opcode) bool {
	op := module.OpOf(v)
	return op != nil && op.Code == code
}
