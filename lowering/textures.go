package lowering

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

func (p *resourcePass) readTexel(r *reference, t *ir.Type, level *ssa.Value, coordinates, offsets []*ssa.Value) (x, status *ssa.Value) {
	if r.shape.Kind.IsCube() {
		ssa.Fail("a cube texture can only be sampled")
	}
	if r.shape.Class == dxil.UAV && !r.shape.Kind.IsMultisampled() {
		level = nil // it has only one
	}
	if !slices.ContainsFunc(offsets, func(offset *ssa.Value) bool { return !offset.IsInt(0) }) {
		offsets = nil
	}
	return p.readTyped(t, dxil.OpTextureLoad, slices.Concat([]*ssa.Value{r.handle, level}, padded(coordinates, 3), padded(offsets, 3))...)
}

// lanes returns the components of an operand, or none if the intrinsic lacks it.
func (p *resourcePass) lanes(args operands, name string) []*ssa.Value {
	if args.named(name) == nil {
		return nil
	}
	return p.Members(args.named(name))
}

func (p *resourcePass) offsets(r *reference, args operands) []*ssa.Value {
	offsets := p.lanes(args, "offset")
	if r.shape.Kind.IsCube() || len(offsets) > 0 && offsets[0].Kind == ssa.Undef {
		return nil
	}
	// An array's last coordinate picks the layer, which takes no offset.
	switch r.shape.Kind {
	case dxil.Texture1DArray, dxil.Texture2DArray, dxil.Texture2DMSArray:
		offsets = offsets[:min(len(offsets), coordinateCount(r.shape.Kind)-1)]
	}
	return offsets
}

// accessTexture lowers loads, samples, gathers and level queries, by matching the operation's parameters to the intrinsic's by name.
func (p *resourcePass) accessTexture(r *reference, args operands) *ssa.Value {
	op, t := args.in.Op, args.call.Type
	if op.Code == dxil.OpTextureLoad {
		return p.withStatus(t, func(t *ir.Type) (*ssa.Value, *ssa.Value) {
			return p.readTexel(r, t, args.call.Args[2], p.lanes(args, "coord"), p.offsets(r, args))
		})
	}
	sampler := p.referenceTo(args.named("sampler"))
	if sampler.shape.Kind != dxil.SamplerKind {
		ssa.Fail("%s needs a sampler, not a %s", op.Name, sampler.shape.TypeName())
	}
	vectors := map[string][]*ssa.Value{
		"coord": p.lanes(args, "coord"), "offset": p.offsets(r, args), "ddx": p.lanes(args, "ddx"), "ddy": p.lanes(args, "ddy"),
	}
	values := []*ssa.Value{r.handle, sampler.handle}
	for _, param := range op.Params[2:] {
		stem := param.Name[:len(param.Name)-1]
		switch lanes, isVector := vectors[stem]; {
		case isVector && len(lanes) > 0:
			values, vectors[stem] = append(values, lanes[0]), lanes[1:]
		case isVector:
			values = append(values, nil)
		case param.Name == "LOD":
			values = append(values, args.named("lod"))
		case param.Name == "clamped":
			values = append(values, ssa.Bool(args.in.Constants[0] != 0))
		default:
			values = append(values, args.named(param.Name))
		}
	}
	if len(vectors["coord"]) > 0 {
		ssa.Fail("the call has too many coordinates")
	}
	if op.Code == dxil.OpCalculateLOD {
		return p.compose(t, p.call(p.Builder, op.Code, ir.Float, values...))
	}
	return p.withStatus(t, func(t *ir.Type) (*ssa.Value, *ssa.Value) { return p.readTyped(t, op.Code, values...) })
}

// dimensions gives the results of a getdimensions intrinsic, as a scalar, vector or struct.
func (p *resourcePass) dimensions(r *reference, args operands) *ssa.Value {
	has, mip := r.shape.Dimensions(), args.named("mip")
	if mip == nil && has[3] != "" && !r.shape.Kind.IsMultisampled() {
		mip = ssa.I32(0)
	}
	all := p.call(p.Builder, dxil.OpGetDimensions, nil, r.handle, mip)
	var results []*ssa.Value
	for _, field := range args.in.DimensionFields() {
		if has[field] == "" {
			ssa.Fail("a %s has no dimension %d", r.shape.TypeName(), field)
		}
		results = append(results, p.field(p.Builder, all, field))
	}
	return p.compose(args.call.Type, results...)
}
