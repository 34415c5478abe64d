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

// An Intrinsic is an LLVM intrinsic that shaders use.
type Intrinsic struct {
	Name      string   // without "llvm." and overload suffixes
	Params    []string // the names of the operands in the newest release
	Role      Role
	Op        *Op     // the operation that does the job, or nil
	Constants []int64 // operands of Op that follow the intrinsic's own
	Summary   string

	forms []form // newest first
	basis *Op    // an operation that its expansion needs, or nil
}

// The intrinsics that code refers to by name.
const (
	HandleFromBinding         = "dx.resource.handlefrombinding"
	HandleFromImplicitBinding = "dx.resource.handlefromimplicitbinding"
	HandleFromHeap            = "dx.resource.handlefromheap"
	NonUniformIndex           = "dx.resource.nonuniformindex"
	CastHandle                = "dx.resource.casthandle"
	AnnotateCoherence         = "dx.resource.annotatecoherence"
	GetPointer                = "dx.resource.getpointer"
	GetBasePointer            = "dx.resource.getbasepointer"
)

//go:embed intrinsics.txt
var intrinsicsTable string

var intrinsics = sync.OnceValue(func() map[string]*Intrinsic {
	all := map[string]*Intrinsic{}
	var last *Intrinsic
	for row := range tableRows(intrinsicsTable) {
		words := strings.Fields(row)
		switch {
		case row[0] == ' ':
			last.forms = append(last.forms, readForm(words[0]))
		case words[1] == "=":
			all[words[0]] = all[words[2]]
		default:
			last = readIntrinsic(words)
			all[last.Name] = last
		}
	}
	return all
})

func readIntrinsic(words []string) *Intrinsic {
	newest := readForm(words[1])
	in := &Intrinsic{Name: words[0], Params: newest.params.Names(), Role: roleNamed(words[2]), forms: []form{newest}}
	for i, word := range strings.Split(words[3], ",") {
		digits, isBasis := strings.CutPrefix(word, "~")
		n, err := strconv.ParseInt(digits, 10, 32)
		switch {
		case err != nil: // no operation does the job
		case isBasis:
			in.basis = Opcode(n).Op()
		case i == 0:
			in.Op = Opcode(n).Op()
		default:
			in.Constants = append(in.Constants, n)
		}
	}
	in.Summary = strings.Join(words[4:], " ")
	if in.Summary == "" {
		in.Summary = in.Op.Summary
	}
	return in
}

// IntrinsicName returns "dx.thread.id" for "@llvm.dx.thread.id" with any overload suffixes,
// and "" for an ordinary function.
func IntrinsicName(function string) string {
	name, isIntrinsic := strings.CutPrefix(ir.NameText(function), "llvm.")
	if !isIntrinsic {
		return ""
	}
	for i := range len(name) {
		if name[i] == '.' && startsWithType(name[i+1:]) {
			return name[:i]
		}
	}
	return name
}

// startsWithType recognises a mangled type: f32, v4i32, p0, a2f32, tdx.RawBuffer_i8_1_0t, sl_i32s.
func startsWithType(suffix string) bool {
	const digits = "0123456789"
	word, _, _ := strings.Cut(suffix, ".")
	end := strings.IndexAny(word, digits+"_")
	if end < 0 {
		return word == "tdx" || strings.HasPrefix(word, "isVoid")
	}
	switch stem, rest := word[:end], word[end:]; stem {
	case "s", "sl":
		return rest[0] == '_'
	case "v", "nxv", "a", "p":
		return rest[0] != '_'
	case "i", "f", "bf": // but not dot4add.i8packed
		return strings.TrimLeft(rest, digits) == ""
	}
	return false
}

// LoadTables reads the tables of operations and intrinsics, which their first use would otherwise wait for.
func LoadTables() { intrinsics() }

// IntrinsicOf returns the intrinsic of a function name, or nil.
func IntrinsicOf(function string) *Intrinsic { return intrinsics()[IntrinsicName(function)] }

// Intrinsics lists the current intrinsics by name.
func Intrinsics() []*Intrinsic {
	byName := func(a, b *Intrinsic) int { return strings.Compare(a.Name, b.Name) }
	return slices.Compact(slices.SortedFunc(maps.Values(intrinsics()), byName))
}

// IsResourceOp reports whether the intrinsic makes, marks or uses a handle.
func (in *Intrinsic) IsResourceOp() bool { return strings.HasPrefix(in.Name, "dx.resource.") }

// Model returns the oldest shader model to which the intrinsic can be lowered.
func (in *Intrinsic) Model() Model {
	if in.Op == nil || in.Op.hasOlderForm() {
		return SM60
	}
	return in.Op.Model
}

// ParamsFor returns the operands of a call with count arguments, which depend on the LLVM release.
// A call that fits no release is taken for one of the newest.
func (in *Intrinsic) ParamsFor(count int, typeOf func(argument int) *ir.Type) Params {
	best := in.forms[0].params
	if len(in.forms) == 1 {
		return best
	}
	for _, f := range in.forms {
		switch {
		case len(f.params) != count:
		case f.params.firstMisfit(typeOf, new(overload)) < 0:
			return f.params
		case len(best) != count:
			best = f.params
		}
	}
	return best
}

// ParamNames returns the names of a call's operands.
func (in *Intrinsic) ParamNames(args []ir.Value) []string {
	return in.ParamsFor(len(args), func(i int) *ir.Type { return args[i].Type }).Names()
}

// DimensionFields returns the field of %dx.types.Dimensions behind each result of a getdimensions intrinsic.
func (in *Intrinsic) DimensionFields() []int {
	variant, ok := strings.CutPrefix(in.Name, "dx.resource.getdimensions.")
	if !ok {
		return nil
	}
	axes := variant[strings.LastIndexByte(variant, '.')+1:]
	fields := []int{0, 1, 2}[:len(axes)]
	if axes != variant {
		fields = append(fields, levelsField)
	}
	return fields
}
