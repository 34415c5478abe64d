package layout

import (
	"fmt"
	"slices"
	"strings"
)

// A Path leads from a buffer or its element to a member.
type Path []Step

// A Step picks a field of a struct, an element of an array, a vector of a matrix, or lanes of a vector.
type Step struct {
	From  *Type
	Index int64 // or RunTime
	Lanes int64 // of a vector: how many, from Index on
}

// RunTime is the Index of an element that is chosen at run time.
const RunTime = -1

const swizzle = "xyzw"

// String spells the path as HLSL does: "lights[?].color.xy", "bones[2]._m01".
func (p Path) String() string {
	var text strings.Builder
	for i := 0; i < len(p); i++ {
		switch step := p[i]; step.From.Kind {
		case Struct:
			text.WriteString("." + step.From.Fields[step.Index].Name)
		case Vector:
			text.WriteString(spellLanes(step))
		case Matrix:
			text.WriteString(spellCells(step, p[i+1:]))
			i++
		default:
			text.WriteString(subscript(step.Index))
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

func subscript(index int64) string {
	if index == RunTime {
		return "[?]"
	}
	return fmt.Sprintf("[%d]", index)
}

func spellLanes(step Step) string {
	switch {
	case step.Index != RunTime && step.From.Len <= int64(len(swizzle)):
		return "." + swizzle[step.Index:step.Index+step.Lanes]
	case step.Lanes == 1:
		return subscript(step.Index)
	}
	return ""
}

// spellCells spells a step to one vector of a matrix together with the step, if any, to lanes of that vector.
func spellCells(vector Step, rest Path) string {
	lanes := Step{Lanes: vector.From.Elem.Len}
	if len(rest) > 0 {
		lanes = rest[0]
	}
	isConstant := vector.Index != RunTime && lanes.Index != RunTime
	if !isConstant && lanes.Lanes > 1 {
		return ""
	}
	cells := "."
	for lane := lanes.Index; lane < lanes.Index+lanes.Lanes; lane++ {
		row, column := lane, vector.Index
		if vector.From.RowMajor {
			row, column = column, row
		}
		if !isConstant {
			return subscript(row) + subscript(column)
		}
		cells += fmt.Sprintf("_m%d%d", row, column)
	}
	return cells
}

// IsScalar reports whether the path cannot go further, as it ends at one number or at something opaque.
func (p Path) IsScalar() bool {
	if len(p) == 0 {
		return false
	}
	last := p[len(p)-1]
	t := last.From.Elem
	if last.From.Kind == Struct {
		t = last.From.Fields[last.Index].Type
	}
	return last.Lanes <= 1 && (t.Kind == Scalar || t.Kind == Opaque)
}

// IsNamed reports whether every field on the path has a name.
func (p Path) IsNamed() bool {
	isUnnamed := func(s Step) bool { return s.From.Kind == Struct && s.From.Fields[s.Index].Name == "" }
	return !slices.ContainsFunc(p, isUnnamed)
}

// Merge returns the path that stands for both p and q, which it can if they differ only in elements or lanes.
func (p Path) Merge(q Path) (Path, bool) {
	if len(p) != len(q) {
		return nil, false
	}
	merged := slices.Clone(p)
	for i, step := range p {
		switch {
		case step == q[i]:
		case step.From.Kind == Struct || step.From != q[i].From || step.Lanes != q[i].Lanes:
			return nil, false
		default:
			merged[i].Index = RunTime
		}
	}
	return merged, true
}
