package dxil

import (
	_ "embed"
	"maps"
	"regexp"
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

	forms []Params // newest first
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
			last.forms = append(last.forms, readParams(strings.Trim(words[0], "()"), anyType))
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
	name, list, _ := strings.Cut(strings.TrimSuffix(words[0], ")"), "(")
	params := readParams(list, anyType)
	in := &Intrinsic{Name: name, Params: params.Names(), Role: roleNamed(words[1]), forms: []Params{params}}
	for i, number := range strings.Split(words[2], ",") {
		if n, err := strconv.ParseInt(number, 10, 32); err == nil && i == 0 {
			in.Op = Opcode(n).Op()
		} else if err == nil {
			in.Constants = append(in.Constants, n)
		}
	}
	in.Summary = strings.Join(words[3:], " ")
	if in.Summary == "" {
		in.Summary = in.Op.Summary
	}
	return in
}

// overloadSuffix matches from the first mangled type: .f32, .v4i32, .p0, .a2f32, .tdx.RawBuffer..., .sl_i32s.
var overloadSuffix = regexp.MustCompile(`\.((bf|[ifp])\d+(\.|$)|(nx)?v\d|a\d|p\d|tdx\.|s_|sl_|isVoid)`)

// IntrinsicName returns "dx.thread.id" for "@llvm.dx.thread.id" with any overload suffixes, and "" for an ordinary function.
func IntrinsicName(function string) string {
	name, ok := strings.CutPrefix(ir.NameText(function), "llvm.")
	if !ok {
		return ""
	}
	if at := overloadSuffix.FindStringIndex(name); at != nil {
		return name[:at[0]]
	}
	return name
}

// IntrinsicOf returns the intrinsic of a function name, or nil.
func IntrinsicOf(function string) *Intrinsic { return intrinsics()[IntrinsicName(function)] }

// Intrinsics lists the current intrinsics by name.
func Intrinsics() []*Intrinsic {
	all := slices.SortedFunc(maps.Values(intrinsics()), func(a, b *Intrinsic) int { return strings.Compare(a.Name, b.Name) })
	return slices.Compact(all)
}

// IsResourceOp reports whether the intrinsic makes, marks or uses a handle.
func (in *Intrinsic) IsResourceOp() bool { return strings.HasPrefix(in.Name, "dx.resource.") }

// Model returns the oldest shader model to which the intrinsic can be lowered.
func (in *Intrinsic) Model() Model {
	if in.Op == nil || in.Op.Code == OpRawBufferLoad || in.Op.Code == OpRawBufferStore { // those two have older forms
		return SM60
	}
	return in.Op.Model
}

// ParamsFor returns the operands of a call with count arguments, which depend on the LLVM release.
// A call that fits no release is taken for one of the newest.
func (in *Intrinsic) ParamsFor(count int, typeOf func(argument int) *ir.Type) Params {
	if len(in.forms) == 1 {
		return in.forms[0]
	}
	for _, form := range in.forms {
		if len(form) == count && form.flagsMatch(typeOf) {
			return form
		}
	}
	return in.forms[0]
}

// ParamNames returns the names of a call's operands.
func (in *Intrinsic) ParamNames(args []ir.Value) []string {
	return in.ParamsFor(len(args), func(i int) *ir.Type { return args[i].Type }).Names()
}

// DimensionFields returns, for a getdimensions intrinsic, the field of %dx.types.Dimensions behind each of its results.
func (in *Intrinsic) DimensionFields() []int {
	variant, ok := strings.CutPrefix(in.Name, "dx.resource.getdimensions.")
	if !ok {
		return nil
	}
	axes := variant[strings.LastIndexByte(variant, '.')+1:]
	fields := []int{0, 1, 2}[:len(axes)]
	if axes != variant {
		fields = append(fields, 3)
	}
	return fields
}
