package dxil

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// rules are what an operation demands beyond the types, overloads, model and stages of ops.txt.
type rules struct {
	handle      family
	sampler     samplerUse
	address     addressing
	derivatives bool // it takes differences across a quad
	constants   []constant
	defined     []string // the operands that may not be undef
	allDefined  bool     // none may be, a resource's handle aside
	ofSignature bool     // it needs the signatures of the entry point that it stands in
	finite      bool     // its value may not be a constant infinity
}

// A family is the resources that a handle operand accepts. The zero family has all.
type family struct {
	name     string
	kinds    kindSet
	readOnly bool
}

func (f family) has(p Properties) bool {
	return f.kinds == 0 || f.kinds.has(p.Kind) && (!f.readOnly || p.Class == SRV)
}

var (
	constantBuffer = family{name: "a constant buffer", kinds: 1<<CBuffer | 1<<TBuffer}
	anyBuffer      = family{name: "a buffer", kinds: buffers | 1<<TBuffer}
	untypedBuffer  = family{name: "a structured or byte-address buffer", kinds: untypedBuffers}
	byteBuffer     = family{name: "a byte-address buffer", kinds: 1 << RawBuffer}
	flatTexture    = family{name: "a texture that is not a cube", kinds: textures &^ cubes}
	msTexture      = family{name: "a multisampled texture", kinds: multisampled}
	sized          = family{name: "a buffer or a texture", kinds: buffers | textures | feedbackTextures | 1<<TBuffer}
	feedback       = family{name: "a feedback texture", kinds: feedbackTextures}
	scene          = family{name: "an acceleration structure", kinds: 1 << AccelerationStructure}
	anySampler     = family{name: "a sampler", kinds: 1 << SamplerKind}

	updatable  = family{"a buffer, or a texture that is not multisampled", buffers | textures&^multisampled, false}
	filterable = family{"a read-only texture that is not multisampled", textures &^ multisampled, true}
	depthMap   = family{"a read-only texture, neither multisampled nor 3D", filterable.kinds &^ (1 << Texture3D), true}
	gatherable = family{"a read-only 2D or cube texture", planes | cubes, true}
)

// A samplerUse says which sampler an operation takes.
type samplerUse uint8

const (
	noSampler samplerUse = iota
	plainSampler
	comparisonSampler
	eitherSampler // from shader model 6.8; a plain one before
)

// An addressing says which operands locate the data.
type addressing uint8

const (
	unaddressed addressing = iota
	byRow                  // row
	byByte                 // offset
	byElement              // index, and offset in a structured buffer
	byTexel                // integer coordinates, perhaps with mip and small offsets
	byFilter               // float coordinates and small offsets
	byGather               // float coordinates and any offsets
	byAxes                 // float coordinates without the layer
	byMip                  // mip, in a texture
)

// A constant is an operand that must be an integer constant.
type constant struct {
	name     string
	max      uint32
	multiple uint32 // if not 0, it is a positive multiple of this
}

func fixed(name string) constant            { return upTo(name, math.MaxUint32) }
func upTo(name string, max uint32) constant { return constant{name: name, max: max} }
func constants(list ...constant) []constant { return list }

var (
	signatureSlot   = constants(fixed("signatureID"), upTo("column", 3))
	stream          = constants(upTo("streamId", 3))
	storeMask       = constants(fixed("mask"))
	alignment       = constants(fixed("alignment"))
	barrierFlags    = constants(upTo("SemanticFlags", 15))
	plainLayout     = upTo("layout", 1) // by rows or by columns
	matrixAlignment = constant{name: "alignment", max: math.MaxUint32, multiple: 128}
)

// rulesByClass is keyed by the class lines of ops.txt.
var rulesByClass = map[string]rules{
	"cbufferLoad":          {handle: constantBuffer, address: byByte},
	"cbufferLoadLegacy":    {handle: constantBuffer, address: byRow},
	"bufferLoad":           {handle: anyBuffer, address: byElement},
	"bufferStore":          {handle: anyBuffer, address: byElement, constants: storeMask},
	"rawBufferLoad":        {handle: untypedBuffer, address: byElement, constants: alignment},
	"rawBufferStore":       {handle: untypedBuffer, address: byElement, constants: append(storeMask, alignment...)},
	"rawBufferVectorLoad":  {handle: untypedBuffer, address: byElement, constants: alignment},
	"rawBufferVectorStore": {handle: untypedBuffer, address: byElement, constants: alignment},
	"bufferUpdateCounter":  {constants: constants(fixed("step"))},

	"atomicBinOp":           {handle: updatable, constants: constants(upTo("op", atomicExchange))},
	"atomicCompareExchange": {handle: updatable},

	"getDimensions":                {handle: sized, address: byMip},
	"texture2DMSGetSamplePosition": {handle: msTexture},
	"textureLoad":                  {handle: flatTexture, address: byTexel},
	"textureStore":                 {handle: flatTexture, address: byTexel, constants: storeMask},
	"textureStoreSample":           {handle: msTexture, address: byTexel, constants: storeMask},

	"sample":             {handle: filterable, sampler: plainSampler, address: byFilter, derivatives: true},
	"sampleBias":         {handle: filterable, sampler: plainSampler, address: byFilter, derivatives: true},
	"sampleLevel":        {handle: filterable, sampler: plainSampler, address: byFilter},
	"sampleGrad":         {handle: filterable, sampler: plainSampler, address: byFilter},
	"sampleCmp":          {handle: depthMap, sampler: comparisonSampler, address: byFilter, derivatives: true},
	"sampleCmpBias":      {handle: depthMap, sampler: comparisonSampler, address: byFilter, derivatives: true},
	"sampleCmpLevel":     {handle: depthMap, sampler: comparisonSampler, address: byFilter},
	"sampleCmpLevelZero": {handle: depthMap, sampler: comparisonSampler, address: byFilter},
	"sampleCmpGrad":      {handle: depthMap, sampler: comparisonSampler, address: byFilter},
	"textureGather":      {handle: gatherable, sampler: plainSampler, address: byGather},
	"textureGatherRaw":   {handle: gatherable, sampler: plainSampler, address: byGather},
	"textureGatherCmp":   {handle: gatherable, sampler: comparisonSampler, address: byGather},
	"calculateLOD":       {handle: filterable, sampler: eitherSampler, address: byAxes, derivatives: true},

	"writeSamplerFeedback":      {handle: feedback, sampler: plainSampler},
	"writeSamplerFeedbackBias":  {handle: feedback, sampler: plainSampler},
	"writeSamplerFeedbackLevel": {handle: feedback, sampler: plainSampler},
	"writeSamplerFeedbackGrad":  {handle: feedback, sampler: plainSampler},

	"traceRay":                {handle: scene},
	"rayQuery_TraceRayInline": {handle: scene},
	"allocateRayQuery":        {constants: constants(fixed("constRayFlags"))},
	"allocateRayQuery2":       {constants: constants(fixed("constRayFlags"), fixed("constRayQueryFlags"))},

	"rayQuery_CandidateTriangleObjectPosition": {allDefined: true},
	"rayQuery_CommittedTriangleObjectPosition": {allDefined: true},

	"hitObject_TraceRay":                   {handle: scene, allDefined: true},
	"hitObject_MakeMiss":                   {defined: []string{"RayFlags", "MissShaderIndex"}},
	"hitObject_FromRayQuery":               {allDefined: true},
	"hitObject_FromRayQueryWithAttrs":      {allDefined: true},
	"hitObject_Invoke":                     {allDefined: true},
	"hitObject_SetShaderTableIndex":        {allDefined: true},
	"hitObject_LoadLocalRootTableConstant": {allDefined: true},
	"hitObject_StateVector":                {constants: constants(upTo("component", 2))},
	"hitObject_StateMatrix":                {constants: constants(upTo("row", 2), upTo("col", 3))},
	"maybeReorderThread":                   {defined: []string{"numCoherenceHintBitsFromLSB"}},

	"linAlgMatrixLoadFromDescriptor":     {handle: byteBuffer, constants: constants(fixed("layout"), matrixAlignment)},
	"linAlgMatrixStoreToDescriptor":      {handle: byteBuffer, constants: constants(plainLayout, matrixAlignment)},
	"linAlgMatrixAccumulateToDescriptor": {handle: byteBuffer, constants: constants(fixed("layout"), matrixAlignment)},
	"linAlgVectorAccumulateToDescriptor": {handle: byteBuffer},

	"createHandle":         {constants: constants(upTo("class", uint32(Sampler)), fixed("rangeID"))},
	"createHandleFromHeap": {constants: constants(fixed("samplerHeap"))},

	"barrier":                   {constants: constants(upTo("barrierMode", 15))},
	"barrierByMemoryType":       {constants: append(barrierFlags, upTo("MemoryTypeFlags", 15))},
	"barrierByMemoryHandle":     {constants: barrierFlags},
	"barrierByNodeRecordHandle": {constants: barrierFlags},

	"loadInput":              {ofSignature: true, constants: signatureSlot},
	"storeOutput":            {ofSignature: true, constants: signatureSlot},
	"storeVertexOutput":      {ofSignature: true, constants: signatureSlot},
	"storePrimitiveOutput":   {ofSignature: true, constants: signatureSlot},
	"domainLocation":         {ofSignature: true, constants: constants(upTo("component", 2))},
	"emitStream":             {ofSignature: true, constants: stream},
	"cutStream":              {ofSignature: true, constants: stream},
	"emitThenCutStream":      {ofSignature: true, constants: stream},
	"outputControlPointID":   {ofSignature: true},
	"loadOutputControlPoint": {ofSignature: true, constants: signatureSlot},
	"storePatchConstant":     {ofSignature: true, constants: signatureSlot},
	"coverage":               {ofSignature: true},
	"innerCoverage":          {ofSignature: true},
	"viewID":                 {ofSignature: true},
	"evalCentroid":           {ofSignature: true, constants: signatureSlot},
	"evalSampleIndex":        {ofSignature: true, constants: signatureSlot},
	"evalSnapped":            {ofSignature: true, constants: signatureSlot},
	"attributeAtVertex":      {ofSignature: true, constants: signatureSlot},

	"waveActiveOp":      {constants: constants(upTo("op", 3), upTo("sop", 1))},
	"waveActiveBit":     {constants: constants(upTo("op", 2))},
	"waveMultiPrefixOp": {constants: constants(upTo("op", 4), upTo("sop", 1))},
	"quadOp":            {constants: constants(upTo("op", 2))},
	"quadVote":          {constants: constants(upTo("op", 1))},
}

func rulesOf(op *Op) rules {
	r := rulesByClass[op.Class]
	readsClusterID := strings.HasSuffix(op.Name, "ClusterID") // others of its class may take undef
	switch {
	case strings.HasPrefix(op.Name, "Deriv"): // these and the next share a class with Cos and Sin
		r.derivatives = true
		r.finite = true
	case op.Code == OpAsin || op.Code == OpAcos || op.Code == OpLog:
		r.finite = true
	case r.allDefined || op.isOnMatrices() || readsClusterID:
		r.defined = op.Params.otherThanHandles()
	case op.Params.Index("hitObject") >= 0:
		r.defined = append([]string{"hitObject"}, r.defined...)
	case op.Role.HasAbsoluteIndex():
		r.defined = []string{"index"}
	}
	return r
}

// hasOlderForm reports whether lowering can do the operation's job before its model, with bufferLoad or bufferStore.
func (op *Op) hasOlderForm() bool { return op.Code == OpRawBufferLoad || op.Code == OpRawBufferStore }

// Compares reports whether the operation takes a comparison sampler, and no other.
func (op *Op) Compares() bool { return op.rules.sampler == comparisonSampler }

// UsesDerivatives reports whether the operation takes differences across a quad.
func (op *Op) UsesDerivatives() bool { return op.rules.derivatives }

// familyOf returns what a handle operand accepts.
func (op *Op) familyOf(operand string) family {
	switch operand {
	case "handle":
		return op.rules.handle
	case "sampler":
		return anySampler
	case "sampledTex":
		return filterable
	}
	return family{}
}

// Requirements puts into words what the operation as a whole demands, other than its model.
func (op *Op) Requirements() (phrases []string) {
	if op.Stages != allStages {
		phrases = append(phrases, "only in "+op.Stages.String()+" shaders")
	}
	if op.rules.derivatives {
		phrases = append(phrases, "uses derivatives, which outside pixel shaders need shader model 6.6")
	}
	if names := op.overloadNames(); len(names) > 1 {
		phrases = append(phrases, "for "+anyOf(names))
	}
	return phrases
}

// Requirement puts into words what the operation demands of an operand, given by its common name. It may be "".
func (op *Op) Requirement(operand string) string {
	for _, c := range op.rules.constants {
		if c.name == operand {
			return c.String()
		}
	}
	switch {
	case operand == "sampler" && op.Compares():
		return "a comparison sampler"
	case operand == "sampler" && op.rules.sampler == plainSampler:
		return "a sampler that does not compare"
	case operand == "handle" && op.Access == CounterUpdate:
		return "a writeable structured buffer"
	case operand == "handle" && op.Access.Modifies():
		return op.rules.handle.name + ", writeable"
	case strings.HasPrefix(operand, "offset") && op.hasSmallOffsets():
		return fmt.Sprintf("from %d to %d, and a constant before shader model 6.7", minTexelOffset, maxTexelOffset)
	}
	return op.familyOf(operand).name
}

func (op *Op) hasSmallOffsets() bool {
	return op.rules.address == byFilter || op.rules.address == byTexel
}

// NeedsConstant reports whether some shader model demands a constant for the operand of a common name.
// The "offset" of a texture intrinsic stands for all its lanes.
func (op *Op) NeedsConstant(operand string) bool {
	isOperand := func(c constant) bool { return c.name == operand }
	return operand == "offset" && op.hasSmallOffsets() || slices.ContainsFunc(op.rules.constants, isOperand)
}

func (c constant) String() string {
	switch {
	case c.multiple != 0:
		return fmt.Sprintf("a constant, positive multiple of %d", c.multiple)
	case c.max != math.MaxUint32:
		return fmt.Sprintf("a constant from 0 to %d", c.max)
	}
	return "a constant"
}

func (c constant) allows(n uint32) bool {
	return n <= c.max && (c.multiple == 0 || n != 0 && n%c.multiple == 0)
}
