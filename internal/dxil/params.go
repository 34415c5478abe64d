package dxil

import (
	"slices"
	"strings"
)

// A Param is an operand of an operation or an intrinsic.
type Param struct {
	Name   string // as a listing's comments show it: "nonUniformIndex"
	Common string // the same in both dialects: "nonUniform"
	Type   string // as the tables spell it
}

// Params are the operands of a call, without the opcode.
type Params []Param

// anyType is the Type of an operand that the tables say nothing about.
const anyType = "?"

// Index returns the place of the operand with a common name, or -1.
func (params Params) Index(name string) int {
	return slices.IndexFunc(params, func(p Param) bool { return p.Common == name })
}

// Names returns the names to show.
func (params Params) Names() []string {
	names := make([]string, len(params))
	for i, param := range params {
		names[i] = param.Name
	}
	return names
}

// otherThanHandles returns the common names of the operands that are not handles of resources.
func (params Params) otherThanHandles() (names []string) {
	for _, param := range params {
		if param.Type != "H" {
			names = append(names, param.Common)
		}
	}
	return names
}

// A form is a signature.
type form struct {
	result string
	params Params
}

// readForm reads a signature such as "void(srv=handle:H,coord0-2:float,mask:i8)".
func readForm(text string) form {
	result, list, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	return form{result, readParams(list)}
}

func readParams(list string) (params Params) {
	for param := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		names, typ, isTyped := strings.Cut(param, ":")
		if !isTyped {
			typ = "i32"
		}
		listed, common, isRenamed := strings.Cut(names, "=")
		if !isRenamed {
			common = listed
		}
		commonNames := expandRun(common)
		for i, name := range expandRun(listed) {
			params = append(params, Param{Name: name, Common: commonNames[i], Type: typ})
		}
	}
	return params
}

// expandRun turns "coord0-2" into coord0, coord1 and coord2.
func expandRun(name string) (names []string) {
	stem, last, isRun := strings.Cut(name, "0-")
	if !isRun {
		return []string{name}
	}
	for digit := byte('0'); digit <= last[0]; digit++ {
		names = append(names, stem+string(digit))
	}
	return names
}
