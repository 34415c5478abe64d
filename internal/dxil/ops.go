package dxil

import (
	_ "embed"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"dxil-lsp/internal/ir"
)

// An Opcode is the first operand of a dx.op call.
type Opcode int

// The opcodes that code refers to by name. ops.txt has them all.
const (
	OpLoadInput               Opcode = 4
	OpStoreOutput             Opcode = 5
	OpFAbs                    Opcode = 6
	OpSaturate                Opcode = 7
	OpIsNaN                   Opcode = 8
	OpIsInf                   Opcode = 9
	OpIsFinite                Opcode = 10
	OpIsNormal                Opcode = 11
	OpAtan                    Opcode = 17
	OpExp                     Opcode = 21
	OpLog                     Opcode = 23
	OpSqrt                    Opcode = 24
	OpRsqrt                   Opcode = 25
	OpTrunc                   Opcode = 29
	OpBfrev                   Opcode = 30
	OpFirstbitLo              Opcode = 32
	OpFirstbitHi              Opcode = 33
	OpFMax                    Opcode = 35
	OpFMin                    Opcode = 36
	OpIMax                    Opcode = 37
	OpIMin                    Opcode = 38
	OpUMax                    Opcode = 39
	OpUMin                    Opcode = 40
	OpIMul                    Opcode = 41
	OpUMul                    Opcode = 42
	OpFMad                    Opcode = 46
	OpFma                     Opcode = 47
	OpIMad                    Opcode = 48
	OpUMad                    Opcode = 49
	OpDot2                    Opcode = 54
	OpCreateHandle            Opcode = 57
	OpCBufferLoad             Opcode = 58
	OpCBufferLoadLegacy       Opcode = 59
	OpSample                  Opcode = 60
	OpTextureLoad             Opcode = 66
	OpTextureStore            Opcode = 67
	OpBufferLoad              Opcode = 68
	OpBufferStore             Opcode = 69
	OpBufferUpdateCounter     Opcode = 70
	OpCheckAccessFullyMapped  Opcode = 71
	OpGetDimensions           Opcode = 72
	OpAtomicBinOp             Opcode = 78
	OpAtomicCompareExchange   Opcode = 79
	OpCalculateLOD            Opcode = 81
	OpSampleIndex             Opcode = 90
	OpCoverage                Opcode = 91
	OpInnerCoverage           Opcode = 92
	OpMakeDouble              Opcode = 101
	OpSplitDouble             Opcode = 102
	OpWaveActiveBallot        Opcode = 116
	OpViewID                  Opcode = 138
	OpRawBufferLoad           Opcode = 139
	OpRawBufferStore          Opcode = 140
	OpCreateHandleForLib      Opcode = 160
	OpAnnotateHandle          Opcode = 216
	OpCreateHandleFromBinding Opcode = 217
	OpCreateHandleFromHeap    Opcode = 218
	OpTextureStoreSample      Opcode = 225
	OpStartVertexLocation     Opcode = 256
	OpStartInstanceLocation   Opcode = 257
	OpRawBufferVectorLoad     Opcode = 303
	OpRawBufferVectorStore    Opcode = 304
)

// An Access is what an operation does to the resource behind its first handle.
type Access uint8

const (
	NoAccess Access = iota
	Read
	Write
	Atomic
	Sample
	Query
	CounterUpdate
)

var accessNames = []string{"", "read", "write", "atomic", "sample", "query", "counter"}

func (a Access) String() string { return nameIn(a, accessNames...) }

// Modifies reports whether the access needs a UAV.
func (a Access) Modifies() bool { return a == Write || a == Atomic || a == CounterUpdate }

// Variance says how a result differs between the lanes of a wave.
type Variance byte

const (
	FollowsOperands Variance = '-'
	Varying         Variance = 'V'
	Uniform         Variance = 'U'
)

// An Op is a DXIL operation, called as @dx.op.<Class>[.<overload>](i32 <Code>, ...).
type Op struct {
	Code     Opcode
	Name     string
	Class    string
	Memory   string // none, read, write, nodup or noreturn
	Result   string
	Params   Params // after the opcode
	Role     Role
	Access   Access
	Model    Model
	Variance Variance
	Summary  string
}

//go:embed ops.txt
var opsTable string

var ops = sync.OnceValue(func() map[Opcode]*Op {
	all := map[Opcode]*Op{}
	var class Op
	for row := range tableRows(opsTable) {
		words := strings.Fields(row)
		if row[0] != ' ' {
			class = readOpClass(words)
			continue
		}
		op := class
		code, _ := strconv.Atoi(words[0])
		op.Code, op.Name, op.Model, op.Variance = Opcode(code), words[1], readModel(words[2]), Variance(words[3][0])
		op.Summary = strings.Join(words[4:], " ")
		all[op.Code] = &op
	}
	return all
})

func tableRows(table string) func(func(string) bool) {
	return func(yield func(string) bool) {
		for row := range strings.Lines(table) {
			if row[0] != '#' && !yield(row) {
				return
			}
		}
	}
}

func readOpClass(words []string) Op {
	result, params, _ := strings.Cut(strings.TrimSuffix(words[2], ")"), "(")
	op := Op{Class: words[0], Memory: words[1], Result: result, Params: readParams(params, "i32")}
	if len(words) > 3 {
		role, access, _ := strings.Cut(words[3], ":")
		op.Role, op.Access = roleNamed(role), Access(slices.Index(accessNames, access))
	}
	return op
}

// Op returns the operation of an opcode, or nil if this version does not know it.
func (code Opcode) Op() *Op { return ops()[code] }

// Ops lists all operations by opcode.
func Ops() []*Op {
	return slices.SortedFunc(maps.Values(ops()), func(a, b *Op) int { return int(a.Code - b.Code) })
}

// IsOpName reports whether a function is one of DXIL's operations.
func IsOpName(name string) bool {
	return strings.HasPrefix(name, "@dx.op.") || strings.HasPrefix(name, `@"dx.op.`)
}

// OpOf returns the operation that s calls, or nil. A call whose opcode and name disagree has none.
func OpOf(s *ir.Stmt) *Op {
	if !IsOpName(s.Callee()) || len(s.Args) < 2 {
		return nil
	}
	code, ok := s.Args[1].Int()
	if op := Opcode(code).Op(); ok && op != nil && strings.EqualFold(classIn(s.Callee()), op.Class) {
		return op
	}
	return nil
}

func classIn(function string) string {
	_, rest, _ := strings.Cut(function, "dx.op.")
	class, _, _ := strings.Cut(rest, ".")
	return class
}

// OpNamed returns the operation of a function's class that has the opcode, or else the class's first, or nil.
func OpNamed(function string, code Opcode) (found *Op) {
	for _, op := range Ops() {
		if IsOpName(function) && strings.EqualFold(classIn(function), op.Class) && (found == nil || op.Code == code) {
			found = op
		}
	}
	return found
}

// ParamNames returns the names of the operands after the opcode.
func (op *Op) ParamNames() []string {
	names := make([]string, len(op.Params))
	for i, param := range op.Params {
		names[i] = param.Name
	}
	return names
}

// IsOverloaded reports whether the operation's function name ends in a type.
func (op *Op) IsOverloaded() bool {
	return op.Result == "T" || op.Result == "ResRet" || op.Result == "CBufRet" ||
		slices.ContainsFunc(op.Params, func(p Param) bool { return p.Type == "T" })
}

// IsWaveOp reports whether the operation communicates across lanes.
func (op *Op) IsWaveOp() bool {
	return strings.HasPrefix(op.Class, "wave") || strings.HasPrefix(op.Class, "quad")
}

// Accepts reports whether a resource may stand for one of the operation's handle parameters, and describes those that may.
func (op *Op) Accepts(parameter int, p Properties) (wanted string, ok bool) {
	switch name, kind := op.Params[parameter].Name, p.Kind; {
	case name == "sampler":
		return "a sampler", kind == SamplerKind
	case name == "feedbackTex":
		return "a feedback texture", kind.IsFeedback()
	case strings.EqualFold(name, "accelerationStructure"):
		return "an acceleration structure", kind == AccelerationStructure
	case op.Access == Sample || name == "sampledTex":
		return "a read-only texture that is not multisampled", kind.IsTexture() && !kind.IsMultisampled() && p.Class == SRV
	}
	switch kind := p.Kind; op.Code {
	case OpCBufferLoad, OpCBufferLoadLegacy:
		return "a constant buffer", kind == CBuffer || kind == TBuffer
	case OpBufferLoad, OpBufferStore:
		return "a buffer", kind.IsBuffer() || kind == TBuffer
	case OpRawBufferLoad, OpRawBufferStore, OpRawBufferVectorLoad, OpRawBufferVectorStore:
		return "a structured or byte-address buffer", kind == RawBuffer || kind == StructuredBuffer
	case OpTextureLoad, OpTextureStore, OpTextureStoreSample:
		return "a texture that is not a cube", kind.IsTexture() && !kind.IsCube()
	case OpGetDimensions:
		return "a buffer or a texture", p.Dimensions()[0] != ""
	}
	return "", true
}

// HasOverload reports whether the operation exists for a type. It covers the operations that lowering emits.
func (op *Op) HasOverload(t *ir.Type) bool {
	isFloat, isInt := t == ir.Half || t == ir.Float, t == ir.I16 || t == ir.I32 || t == ir.I64
	switch code := op.Code; {
	case code == OpCreateHandleForLib:
		return true
	case op.IsWaveOp():
		return isInt || op.Class != "waveActiveBit" && (isFloat || t == ir.Double || t == ir.I1 && op.Class != "wavePrefixOp" && op.Class != "quadOp")
	case code == OpFma || code == OpMakeDouble || code == OpSplitDouble:
		return t == ir.Double
	case code == OpFAbs || code == OpSaturate || code == OpFMax || code == OpFMin || code == OpFMad:
		return isFloat || t == ir.Double
	case OpBfrev <= code && code <= OpUMin || code == OpIMad || code == OpUMad:
		return isInt
	case op.Access == Atomic:
		return t == ir.I32 || t == ir.I64
	case code == OpCBufferLoadLegacy || code == OpRawBufferLoad || code == OpRawBufferStore:
		return isFloat || isInt || t == ir.Double
	case op.Access != NoAccess || code == OpLoadInput || code == OpStoreOutput:
		return isFloat || t == ir.I16 || t == ir.I32
	case op.Class == "unary" || op.Class == "isSpecialFloat" || strings.HasPrefix(op.Class, "dot") && op.Class != "dot4AddPacked":
		return isFloat
	}
	return t == ir.I32
}
