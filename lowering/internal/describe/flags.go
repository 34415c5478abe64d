package describe

import (
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// features follows DXC's ShaderFlags::CollectShaderFlags, oddities included: the validator insists on exactly the
// flags that it computes.
type features struct {
	flags        dxil.ShaderFlags
	usesUAV      bool
	usesMSAAUAV  bool
	storesSample bool
}

// The validators whose rules for flags differ from those before.
const (
	validatorCountingLanes     = 1 // a load of one lane needs no additional formats
	validatorCountingRegisters = 6 // and not ranges, towards 64 UAVs
	validatorReadingCode       = 8 // it goes by what the code uses, and not by what is declared
)

func (fs *features) set(flag dxil.ShaderFlags, condition bool) {
	if condition {
		fs.flags |= flag
	}
}

func (fs *features) collect(f *module.Function) {
	for v := range f.Instructions {
		call := module.OpCall(v)
		switch {
		case call.Operation != nil:
			fs.collectTypes(v)
			fs.collectOperation(f, call)
		case v.Op != ir.Call && v.Op != ir.ExtractElement && v.Op != ir.InsertElement && v.Op != ssa.KeepAlive:
			fs.collectTypes(v)
		}
	}
}

func (fs *features) collectTypes(v *ssa.Value) {
	fs.collectType(v.Op, v.Type)
	for _, arg := range v.Args {
		fs.collectType(v.Op, arg.Type)
	}
}

func (fs *features) collectType(op ir.Op, t *ir.Type) {
	switch t {
	case ir.Double:
		fs.flags |= dxil.FlagDoubles
		fs.set(dxil.FlagDoubleExtensions, op == ir.FDiv || op.IsIntFloatCast())
	case ir.Half, ir.I16:
		fs.flags |= dxil.FlagLowPrecision
	case ir.I64:
		fs.flags |= dxil.FlagInt64
		fs.set(dxil.FlagAtomic64Groupshared, op.IsAtomic())
	}
}

func (fs *features) collectOperation(f *module.Function, call module.Call) {
	m, op := f.Module, call.Operation
	isMeshStage := f.Entry.Stage == dxil.Mesh || f.Entry.Stage == dxil.Amplification
	fs.set(dxil.FlagWaveOps, op.IsWaveOp())
	fs.set(dxil.FlagMeshDerivatives, op.UsesDerivatives() && isMeshStage)
	fs.set(dxil.FlagTiledResources, hasClamp(call) && m.Validator >= validatorReadingCode)
	fs.set(dxil.FlagAdvancedTextureOps, hasVariableTexelOffset(call))
	switch op.Code {
	case dxil.OpFma:
		fs.flags |= dxil.FlagDoubleExtensions
	case dxil.OpCheckAccessFullyMapped:
		fs.flags |= dxil.FlagTiledResources
	case dxil.OpTextureStoreSample:
		fs.flags |= dxil.FlagAdvancedTextureOps
		fs.storesSample = true
	case dxil.OpCreateHandleFromHeap:
		isSampler := !call.Operand("samplerHeap").IsInt(0)
		fs.set(dxil.FlagResourceHeap, !isSampler)
		fs.set(dxil.FlagSamplerHeap, isSampler)
	case dxil.OpAnnotateHandle:
		p := module.Annotation(call)
		fs.usesUAV = fs.usesUAV || p.Class == dxil.UAV
		fs.usesMSAAUAV = fs.usesMSAAUAV || p.Class == dxil.UAV && p.Kind.IsMultisampled()
	case dxil.OpBufferLoad, dxil.OpTextureLoad:
		p := propertiesSeen(m, call.Operand("handle"))
		hasManyLanes := p.Kind.IsTyped() && p.Lanes > 1
		fs.set(dxil.FlagTypedUAVLoads, p.Class == dxil.UAV && (hasManyLanes || m.Validator < validatorCountingLanes))
	case dxil.OpAtomicBinOp, dxil.OpAtomicCompareExchange:
		if call.Type == ir.I64 {
			fs.collectAtomic64(m, call.Operand("handle"))
		}
	}
}

func hasClamp(call module.Call) bool {
	clamp := call.Operand("clamp")
	return clamp != nil && !clamp.IsUndefined() && (clamp.Kind != ssa.Float || clamp.Float() != 0)
}

// hasVariableTexelOffset leaves out the gathers, whose offsets could always vary.
func hasVariableTexelOffset(call module.Call) bool {
	op := call.Operation
	if op.Code != dxil.OpTextureLoad && (op.Access != dxil.Sample || op.Params.Index("offset2") < 0) {
		return false
	}
	for i, param := range op.Params {
		if strings.HasPrefix(param.Common, "offset") && !call.Operands[i].IsConstant() {
			return true
		}
	}
	return false
}

// propertiesSeen returns what the validator finds out about a handle. It does not follow one into a library's array.
func propertiesSeen(m *module.Module, handle *ssa.Value) dxil.Properties {
	if call := module.OpCall(handle); call.Role == dxil.WrapsGlobal && !loadsWholeGlobal(call) {
		return dxil.Properties{}
	}
	return m.Handles().PropertiesOf(handle)
}

func loadsWholeGlobal(creation module.Call) bool {
	load := creation.Operand("global")
	return load.Is(ir.Load) && load.Pointer().Kind == ssa.Global
}

func (fs *features) collectAtomic64(m *module.Module, handle *ssa.Value) {
	fs.set(dxil.FlagAtomic64Typed, propertiesSeen(m, handle).Kind.IsTyped())
	record := m.Handles().RecordOf(handle)
	if record == nil || m.IsLibrary() { // DXC finds no record behind a library's handles either
		fs.flags |= dxil.FlagAtomic64Heap
		return
	}
	record.Atomic64 = true
}

// moduleFlags adds the flags that follow from the declarations.
func (fs features) moduleFlags(m *module.Module) dxil.ShaderFlags {
	const fewUAVs = 8
	var uavs, uavRegisters uint64
	declaresMSAAUAV := false
	for _, r := range m.Records {
		fs.set(dxil.FlagRawBuffers, r.Kind == dxil.RawBuffer || r.Kind == dxil.StructuredBuffer)
		fs.set(dxil.FlagROVs, r.ROV)
		if r.Class == dxil.UAV {
			uavs++
			uavRegisters += uint64(r.Size)
			if r.Size == dxil.Unbounded { // even if it starts at the last register
				uavRegisters += dxil.MaxRegister
			}
			declaresMSAAUAV = declaresMSAAUAV || r.Kind.IsMultisampled()
		}
	}
	couldAlwaysWrite := m.Stage == dxil.Pixel || m.Stage == dxil.Compute
	if m.Validator >= validatorReadingCode {
		couldAlwaysWrite = !slices.Contains([]dxil.Stage{dxil.Vertex, dxil.Geometry, dxil.Hull, dxil.Domain}, m.Stage)
	} else {
		fs.usesUAV = fs.usesUAV || uavs > 0
		fs.usesMSAAUAV = declaresMSAAUAV
	}
	fs.set(dxil.FlagManyUAVs, uavs > fewUAVs || uavRegisters > fewUAVs && m.Validator >= validatorCountingRegisters)
	fs.set(dxil.FlagUAVsAtEveryStage, uavs > 0 && !couldAlwaysWrite)
	fs.set(dxil.FlagUAVsDoNotAlias, fs.usesUAV && m.Model >= dxil.SM67 && !m.HasFlag("dx.resmayalias"))
	fs.set(dxil.FlagWriteableMSAA, fs.usesMSAAUAV || fs.storesSample)
	fs.set(dxil.FlagNativeLowPrecision, m.Native16)
	fs.set(dxil.FlagAllResourcesBound, m.HasFlag("dx.allresourcesbound"))
	fs.set(dxil.FlagOptimizationsDisabled, disablesOptimizations(m))
	return fs.flags
}

// disablesOptimizations follows LLVM, which has a module flag for it, and else asks the entry points.
func disablesOptimizations(m *module.Module) bool {
	isOptNone := func(f *module.Function) bool {
		_, has := m.Source.Attribute(f.Header, "optnone")
		return has
	}
	return m.HasFlag("dx.disable_optimizations") || slices.ContainsFunc(m.EntryPoints(), isOptNone)
}
