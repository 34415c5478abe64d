package dxil

import (
	"cmp"
	_ "embed"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"dxil-lsp/internal/ir"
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
	Stages   Stages
	Summary  string

	overloads    string
	suitsExports bool // a function of a library that is no entry point may have it
	rules        rules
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
		op := readOp(class, words)
		all[op.Code] = op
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
	signature := readForm(words[2])
	op := Op{Class: words[0], Memory: words[1], Result: signature.result, Params: signature.params}
	if len(words) > 3 {
		role, access, _ := strings.Cut(words[3], ":")
		op.Role, op.Access = roleNamed(role), Access(slices.Index(accessNames, access))
	}
	return op
}

func readOp(op Op, words []string) *Op {
	code, _ := strconv.Atoi(words[0])
	op.Code = Opcode(code)
	op.Name = words[1]
	op.Model = readModel(words[2])
	op.Variance = Variance(words[3][0])
	op.overloads = words[4]
	stages := readStages(words[5])
	op.Stages = stages & allStages
	op.suitsExports = stages == allStages || stages.Has(Library)
	op.Summary = strings.Join(words[6:], " ")
	op.rules = rulesOf(&op)
	return &op
}

// Op returns the operation of an opcode, signed or not, or nil if this version does not know it.
func (code Opcode) Op() *Op { return ops()[Opcode(int32(code))] }

// Ops lists all operations by opcode.
func Ops() []*Op {
	byCode := func(a, b *Op) int { return cmp.Compare(uint32(a.Code), uint32(b.Code)) }
	return slices.SortedFunc(maps.Values(ops()), byCode)
}

// IsOpName reports whether a function is one of DXIL's operations.
func IsOpName(name string) bool {
	return strings.HasPrefix(name, "@dx.op.") || strings.HasPrefix(name, `@"dx.op.`)
}

// OpOf returns the operation that s calls, or nil. A call whose opcode and name disagree has none.
func OpOf(s *ir.Stmt) *Op {
	if !IsOpName(s.Callee()) {
		return nil
	}
	code, isConstant := opcodeOf(s)
	if op := code.Op(); isConstant && op != nil && op.isCalledAs(s.Callee()) {
		return op
	}
	return nil
}

func opcodeOf(call *ir.Stmt) (code Opcode, isConstant bool) {
	args := call.CallArgs()
	if len(args) == 0 {
		return 0, false
	}
	n, isConstant := args[0].Int()
	return Opcode(n), isConstant
}

// isCalledAs reports whether a function that IsOpName is of the operation's class.
func (op *Op) isCalledAs(function string) bool {
	name := strings.TrimPrefix(function[len("@"):], `"`)[len("dx.op."):]
	if len(name) < len(op.Class) {
		return false
	}
	class, suffix := name[:len(op.Class)], name[len(op.Class):]
	return (suffix == "" || suffix[0] == '.') && (class == op.Class || strings.EqualFold(class, op.Class))
}

// OpNamed returns the operation of a function's class that has the opcode, or else the class's first, or nil.
func OpNamed(function string, code Opcode) (found *Op) {
	for _, op := range Ops() {
		if IsOpName(function) && op.isCalledAs(function) && (found == nil || op.Code == code) {
			found = op
		}
	}
	return found
}

// ParamNames returns the names of the operands after the opcode.
func (op *Op) ParamNames() []string { return op.Params.Names() }

// IsOverloaded reports whether the operation's function name ends in a type.
func (op *Op) IsOverloaded() bool {
	return op.Result == "T" || op.Result == "ResRet" || op.Result == "CBufRet" ||
		slices.ContainsFunc(op.Params, func(p Param) bool { return p.Type == "T" })
}

// IsWaveOp reports whether the operation communicates across lanes.
func (op *Op) IsWaveOp() bool {
	return strings.HasPrefix(op.Class, "wave") || strings.HasPrefix(op.Class, "quad")
}

// overloadLetters are the types as the table spells them.
var overloadLetters = []struct {
	letter byte
	scalar *ir.Type
}{{'h', ir.Half}, {'f', ir.Float}, {'d', ir.Double}, {'1', ir.I1}, {'w', ir.I16}, {'i', ir.I32}, {'l', ir.I64}}

// HasOverload reports whether the operation exists for a type, in the newest shader model.
func (op *Op) HasOverload(t *ir.Type) bool {
	letters, vectorLetters, _ := strings.Cut(op.overloads, "<")
	if t.Kind == ir.KindVector {
		letters = vectorLetters
	}
	for _, overload := range overloadLetters {
		if overload.scalar == t.Scalar() && strings.IndexByte(letters, overload.letter) >= 0 {
			return true
		}
	}
	return op.overloads == anyType
}

// overloadNames lists the scalar types for which the operation exists.
func (op *Op) overloadNames() (names []string) {
	for _, overload := range overloadLetters {
		if strings.IndexByte(op.overloads, overload.letter) >= 0 {
			names = append(names, overload.scalar.String())
		}
	}
	return names
}
