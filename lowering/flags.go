package lowering

import (
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

type flagSet struct{ dxil.ShaderFlags }

func (s *flagSet) set(flag dxil.ShaderFlags, condition bool) {
	if condition {
		s.ShaderFlags |= flag
	}
}

// shaderFlags follows DXC's ShaderFlags::CollectShaderFlags for validator 1.8, which insists on exactly these.
func (l *lowerer) shaderFlags() dxil.ShaderFlags {
	flags, uavs := flagSet{l.flags}, uint64(0)
	flags.set(dxil.FlagNativeLowPrecision, l.native16)
	flags.set(dxil.FlagAllResourcesBound, l.hasModuleFlag("dx.allresourcesbound"))
	for _, r := range l.table {
		flags.set(dxil.FlagRawBuffers, r.Kind == dxil.RawBuffer || r.Kind == dxil.StructuredBuffer)
		if flags.set(dxil.FlagROVs, r.ROV); r.Class == dxil.UAV {
			uavs += r.Upper() - uint64(r.Lower) + 1
		}
	}
	flags.set(dxil.FlagManyUAVs, uavs > 8)
	flags.set(dxil.FlagUAVsAtEveryStage, uavs > 0 && dxil.Pixel < l.stage && l.stage < dxil.Compute)
	for _, f := range l.functions {
		for v := range f.Instructions {
			if op := opOf(v); op != nil {
				l.flagsOfOp(&flags, v, op)
			}
			if v.Op != ir.ExtractElement && v.Op != ir.InsertElement && (v.Op != ir.Call || opOf(v) != nil) {
				flagsOfTypes(&flags, v)
			}
		}
	}
	return flags.ShaderFlags
}

func flagsOfTypes(flags *flagSet, v *ssa.Value) {
	uses := func(t *ir.Type) bool {
		return v.Type == t || slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool { return arg.Type == t })
	}
	flags.set(dxil.FlagDoubles, uses(ir.Double))
	flags.set(dxil.FlagDoubleExtensions, uses(ir.Double) && (v.Op == ir.FDiv || ir.FPToUI <= v.Op && v.Op <= ir.SIToFP))
	flags.set(dxil.FlagLowPrecision, uses(ir.Half) || uses(ir.I16))
	flags.set(dxil.FlagInt64, uses(ir.I64))
	flags.set(dxil.FlagAtomic64Groupshared, uses(ir.I64) && (v.Op == ir.AtomicRMW || v.Op == ir.CmpXchg))
}

func (l *lowerer) flagsOfOp(flags *flagSet, v *ssa.Value, op *dxil.Op) {
	flags.set(dxil.FlagWaveOps, op.IsWaveOp())
	flags.set(dxil.FlagDoubleExtensions, op.Code == dxil.OpFma)
	flags.set(dxil.FlagTiledResources, op.Code == dxil.OpCheckAccessFullyMapped)
	flags.set(dxil.FlagAdvancedTextureOps|dxil.FlagWriteableMSAA, op.Code == dxil.OpTextureStoreSample)
	for i, param := range op.Params {
		arg := v.Args[i+1]
		flags.set(dxil.FlagTiledResources, param.Name == "clamp" && arg.Kind != ssa.Unused && !ssa.Same(arg, ssa.ZeroOf(ir.Float)))
		isVariableOffset := strings.HasPrefix(param.Name, "offset") && !arg.IsConstant()
		flags.set(dxil.FlagAdvancedTextureOps, isVariableOffset && dxil.OpSample <= op.Code && op.Code <= dxil.OpTextureLoad)
	}
	if op.Code == dxil.OpCreateHandleFromHeap {
		flags.set(dxil.FlagResourceHeap, v.Args[2].IsInt(0))
		flags.set(dxil.FlagSamplerHeap, !v.Args[2].IsInt(0))
	}
	if op.Code == dxil.OpAnnotateHandle {
		p := annotationOf(v)
		flags.set(dxil.FlagUAVsDoNotAlias, p.Class == dxil.UAV && l.Model >= dxil.SM67 && !l.hasModuleFlag("dx.resmayalias"))
		flags.set(dxil.FlagWriteableMSAA, p.Class == dxil.UAV && p.Kind.IsMultisampled())
	}
	if op.Code == dxil.OpBufferLoad || op.Code == dxil.OpTextureLoad {
		p := l.propertiesBehind(v.Args[1])
		flags.set(dxil.FlagTypedUAVLoads, p.Class == dxil.UAV && p.Kind.IsTyped() && p.Lanes > 1)
	}
}

func annotationOf(v *ssa.Value) dxil.Properties {
	words := v.Args[2].Args
	return dxil.DecodeProperties(uint32(words[0].Int), uint32(words[1].Int))
}

func (l *lowerer) propertiesBehind(handle *ssa.Value) (p dxil.Properties) {
	switch op := opOf(handle); {
	case op == nil:
	case op.Code == dxil.OpAnnotateHandle:
		return annotationOf(handle)
	case op.Code == dxil.OpCreateHandleForLib && handle.Args[1].Is(ir.Load):
		if r, ok := l.module.AddressOf(handle.Args[1].Args[0]).Base.Aux.(*record); ok {
			return r.Properties
		}
	case op.Code == dxil.OpCreateHandle:
		if r, ok := handle.Args[2].Aux.(*record); ok {
			return r.Properties
		}
	}
	return p
}
