package resources

import (
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// texelCoordinates is the number of coordinates, and of offsets, that textureLoad and textureStore take.
const texelCoordinates = 3

func (l *lowerer) readTexel(r *reference, t *ir.Type, level *ssa.Value, coordinates, offsets []*ssa.Value) loaded {
	if r.shape.Class == dxil.UAV && !r.shape.Kind.IsMultisampled() {
		level = nil // it has only one
	}
	isNotZero := func(offset *ssa.Value) bool { return !offset.IsInt(0) }
	if !slices.ContainsFunc(offsets, isNotZero) {
		offsets = nil
	}
	operands := slices.Concat(
		[]*ssa.Value{r.handle, level},
		module.Padded(coordinates, texelCoordinates),
		module.Padded(offsets, texelCoordinates),
	)
	return l.readTyped(t, dxil.OpTextureLoad, operands...)
}

// lanes returns the components of an operand, or none if the intrinsic lacks it.
func (l *lowerer) lanes(call module.Call, name string) []*ssa.Value {
	if call.Operand(name) == nil {
		return nil
	}
	return l.Members(call.Operand(name))
}

// offsets returns as many texel offsets as the texture takes. An array's last coordinate picks the layer, and has none.
func (l *lowerer) offsets(r *reference, call module.Call) []*ssa.Value {
	offsets := l.lanes(call, "offset")
	if len(offsets) > 0 && offsets[0].Kind == ssa.Undef {
		return nil
	}
	offsets = offsets[:min(len(offsets), r.shape.Kind.Offsets())]
	for i, offset := range offsets {
		offsets[i] = l.Resize(ir.SExt, offset, ir.I32)
	}
	return offsets
}

// accessTexture lowers loads, samples, gathers and level queries.
func (l *lowerer) accessTexture(r *reference, call module.Call) *ssa.Value {
	op := call.Operation
	if op.Code == dxil.OpTextureLoad {
		level := call.Operand("mip")
		if level == nil {
			level = call.Operand("sample")
		}
		return l.withStatus(call.Type, func(t *ir.Type) loaded {
			return l.readTexel(r, t, level, l.lanes(call, "coord"), l.offsets(r, call))
		})
	}
	sampler := l.referenceTo(call.Operand("sampler"))
	l.require(dxil.Use{Op: op, Unlowered: true}, "sampler", sampler)
	operands := l.samplingOperands(call, r, sampler)
	if op.Code == dxil.OpCalculateLOD {
		for i, operand := range operands {
			if operand != nil && operand.Type == ir.Half {
				operands[i] = l.Cast(ir.FPExt, operand, ir.Float)
			}
		}
		return l.Compose(call.Type, l.Op(op.Code, ir.Float, operands...))
	}
	return l.withStatus(call.Type, func(t *ir.Type) loaded { return l.readTyped(t, op.Code, operands...) })
}

// samplingOperands matches the operation's parameters to the intrinsic's by name. coord1 is lane 1 of coord.
func (l *lowerer) samplingOperands(call module.Call, texture, sampler *reference) (operands []*ssa.Value) {
	vectors := map[string][]*ssa.Value{"handle": {texture.handle}, "sampler": {sampler.handle}}
	vectors["coord"] = l.lanes(call, "coord")
	vectors["offset"] = l.offsets(texture, call)
	vectors["ddx"] = l.lanes(call, "ddx")
	vectors["ddy"] = l.lanes(call, "ddy")
	for _, param := range call.Operation.Params {
		stem := strings.TrimRight(param.Common, "0123")
		lanes, isVector := vectors[stem]
		switch {
		case len(lanes) > 0:
			operands = append(operands, lanes[0])
			vectors[stem] = lanes[1:]
		case isVector:
			operands = append(operands, nil)
		case param.Common == "clamped":
			operands = append(operands, ssa.Bool(call.Intrinsic.Constants[0] != 0))
		default:
			operands = append(operands, call.Operand(param.Common))
		}
	}
	if len(vectors["coord"]) > 0 {
		ssa.Fail("the call has too many coordinates")
	}
	return operands
}
