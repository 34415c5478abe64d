package resources

import (
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// accessByIntrinsic lowers a call of llvm.dx.resource.* whose first operand is a handle.
func (l *lowerer) accessByIntrinsic(call module.Call) *ssa.Value {
	if call.Intrinsic == nil {
		ssa.Fail("llvm.%s is not known to this version", call.IntrinsicName)
	}
	call.NeedOperands(len(call.Params))
	if call.Role != dxil.Accesses {
		ssa.Fail("llvm.%s cannot give a %s, or is not given a handle", call.IntrinsicName, call.Type)
	}
	r := l.referenceTo(call.Operand("handle"))
	l.require(dxil.Use{Op: call.Operation, Overload: l.dataType(call), Unlowered: true}, "handle", r)
	code, index := call.Operation.Code, call.Operand("index")
	switch code {
	case dxil.OpBufferLoad:
		return l.withStatus(call.Type, func(t *ir.Type) loaded { return l.readTyped(t, code, r.handle, index) })
	case dxil.OpRawBufferLoad:
		return l.withStatus(call.Type, func(t *ir.Type) loaded { return l.readRaw(r, index, byteOffset(call), t) })
	case dxil.OpBufferStore:
		l.writeElement(r, l.Members(index), l.toMemory(call.Operand("value")))
	case dxil.OpTextureStore:
		l.writeElement(r, l.Members(call.Operand("coord")), l.toMemory(call.Operand("value")))
	case dxil.OpRawBufferStore:
		l.Scatter(call.Operand("value"), 0, ssa.Vectors, func(x *ssa.Value, at int64) {
			l.writeRaw(r, index, byteOffset(call).Moved(at), l.toMemory(x))
		})
	case dxil.OpCBufferLoadLegacy:
		row := l.Op(code, inMemory(l.dataType(call)), r.handle, call.Operand("row"))
		return l.Compose(call.Type, l.Fields(row, int(l.Module.MemberCount(call.Type)))...)
	case dxil.OpBufferUpdateCounter:
		return l.result(call, l.Op(code, nil, r.handle, call.Operand("step")))
	case dxil.OpGetDimensions:
		return l.dimensions(r, call)
	case dxil.OpAtomicBinOp, dxil.OpAtomicCompareExchange:
		return l.result(call, l.atomic(code, r, atomicOperands(call)))
	default:
		return l.accessTexture(r, call)
	}
	return nil
}

// dataType returns the type that an access reads or writes.
func (l *lowerer) dataType(call module.Call) *ir.Type {
	if value := call.Operand("value"); value != nil {
		return value.Type
	}
	if body := l.Module.BodyOf(call.Type); body.Kind == ir.KindStruct { // a value and its status, or a row
		return l.Module.Source.Member(body, 0)
	}
	return call.Type
}

// result gives a call the value of its operation, unless it is of a form that has none.
func (l *lowerer) result(call module.Call, v *ssa.Value) *ssa.Value {
	if call.Type == ir.Void {
		return nil
	}
	return l.Compose(call.Type, v)
}

func byteOffset(call module.Call) ssa.Linear { return ssa.Linear{}.Plus(call.Operand("offset"), 1) }

// atomicOperands matches the operation's parameters after the handle to the intrinsic's, by name.
func atomicOperands(call module.Call) (operands []*ssa.Value) {
	for _, param := range call.Operation.Params[1:] {
		operand := call.Operand(param.Common)
		isCoordinate := param.Type != module.Overloaded
		if operand != nil && operand.Kind == ssa.Undef && isCoordinate {
			operand = nil
		}
		operands = append(operands, operand)
	}
	return operands
}

// loaded is what one or more load operations give.
type loaded struct {
	value   *ssa.Value
	results []*ssa.Value // the %dx.types.ResRet of each
}

// withStatus builds the result of a load intrinsic: the value and whether all of it was mapped, or before LLVM 20
// the value alone.
func (l *lowerer) withStatus(t *ir.Type, load func(*ir.Type) loaded) *ssa.Value {
	hasStatus := t.Kind == ir.KindStruct && len(t.Fields) == 2 && t.Fields[1] == ir.I1
	if !hasStatus {
		return l.fromMemory(load(inMemory(t)).value, t)
	}
	got := load(inMemory(t.Fields[0]))
	value := l.fromMemory(got.value, t.Fields[0])
	isMapped := ssa.Bool(true)
	for _, result := range got.results {
		status := l.Field(result, statusField)
		isMapped = l.Binary(ir.And, isMapped, l.Op(dxil.OpCheckAccessFullyMapped, ir.I32, status))
	}
	return ssa.Compose(t, value, isMapped)
}

// dimensions gives the results of a getdimensions intrinsic, as a scalar, vector or struct.
func (l *lowerer) dimensions(r *reference, call module.Call) *ssa.Value {
	const levelsField = 3
	r.require(call.Intrinsic.CheckDimensions(r.shape.Properties))
	mip := call.Operand("mip")
	hasLevels := r.shape.Dimensions()[levelsField] != "" && !r.shape.Kind.IsMultisampled()
	if mip == nil && hasLevels {
		mip = ssa.I32(0)
	}
	all := l.Op(dxil.OpGetDimensions, nil, r.handle, mip)
	var results []*ssa.Value
	for _, field := range call.Intrinsic.DimensionFields() {
		results = append(results, l.Field(all, field))
	}
	return l.Compose(call.Type, results...)
}
