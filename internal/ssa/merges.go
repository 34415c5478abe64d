package ssa

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// An optimiser turns `c ? a[i] : b[j]` into one load from a phi or select of pointers, which DXIL cannot express.
// SplitMixedAccesses leaves merges within one variable only, and MergeOffsetsOfPointers turns those into merges of offsets.

// IsPointerMerge reports whether v is a phi or select of pointers.
func (v *Value) IsPointerMerge() bool {
	return v.Type.Kind == ir.KindPointer && (v.Is(ir.Phi) || v.Is(ir.Select))
}

// isUnusedPointer reports whether v is an input of a merge on whose path no access uses the merge.
func (v *Value) isUnusedPointer() bool { return v.Kind == Unused && v.Type.Kind == ir.KindPointer }

// variableAt returns the variable that a base pointer is, or nil for one that is computed, as by a call.
func variableAt(base *Value) *Value {
	if base.Kind == Global || base.Kind == Param || base.Is(ir.Alloca) {
		return base
	}
	return nil
}

// InputsOf returns the pointers that flow into a merge and into the merges behind it, or none if those are too tangled.
// Any other base is its own input.
func (m *Module) InputsOf(base *Value) (inputs []Address) {
	if !base.IsPointerMerge() {
		return []Address{{Base: base}}
	}
	web := []*Value{base}
	for i := 0; i < len(web); i++ {
		for _, arg := range web[i].Args {
			input := m.AddressOf(arg)
			if len(web) >= maxChain {
				return nil
			} else if arg.Type.Kind != ir.KindPointer || input.Base.Kind == Undef || input.Base.isUnusedPointer() {
				continue
			}
			if inputs = append(inputs, input); input.Base.IsPointerMerge() && !slices.Contains(web, input.Base) {
				web = append(web, input.Base)
			}
		}
	}
	return inputs
}

// variablesBehind returns what the inputs of a merge point into, by [variableAt].
func (m *Module) variablesBehind(merge *Value) (variables []*Value) {
	for _, input := range m.InputsOf(merge) {
		if variable := variableAt(input.Base); !input.Base.IsPointerMerge() && !slices.Contains(variables, variable) {
			variables = append(variables, variable)
		}
	}
	return variables
}

// MergeOffsetsOfPointers turns a phi or select of pointers into one variable into a choice of offsets.
func (f *Func) MergeOffsetsOfPointers() {
	m, bases := f.Module, map[*Value]*Value{}
	for v := range f.Instructions {
		if !v.IsPointerMerge() {
			continue
		}
		if variables := m.variablesBehind(v); len(variables) == 1 {
			bases[v] = variables[0]
		}
	}
	f.Rewrite(func(b *Builder, v *Value) *Value {
		if bases[v] == nil {
			return v
		}
		offset := b.MergeLike(v, ir.I32, func(pointer *Value) *Value { return b.Quotient(m.AddressOf(pointer).Linear, 1) })
		return b.Add(&Value{Op: ir.GetElementPtr, Type: v.Type, Elem: ir.I8, Args: []*Value{bases[v], offset}})
	})
	f.RemoveDeadCode()
}

// maxCases is the most variables that one access is split for.
const maxCases = 32

// SplitMixedAccesses replaces an access that may reach several variables by a switch with one access for each.
// All pointers that are not into variables stay together in one case.
func (f *Func) SplitMixedAccesses() {
	s := splitter{m: f.Module, numbers: map[*Value]int{}, copies: map[mergeCopy]*Value{}, followers: map[*Value][]*Value{}}
	switches := map[*Value]*Value{}
	for v := range f.Instructions {
		if v.PointerOperand() < 0 {
			continue
		}
		if base := s.m.AddressOf(v.Args[v.PointerOperand()]).Base; base.IsPointerMerge() {
			if variables := s.m.variablesBehind(base); len(variables) > 1 && len(variables) <= maxCases {
				switches[v] = s.switchFor(v, variables)
			}
		}
	}
	if len(switches) == 0 {
		return
	}
	f.rebuild(func(b *Builder, v *Value) {
		if switches[v] != nil {
			b.appendSwitch(switches[v], v)
		} else {
			b.block.Values = append(append(b.block.Values, v), s.followers[v]...)
		}
	})
	f.Simplify()
}

// appendSwitch emits the switch that stands for an access, and leaves the builder where its cases meet.
func (b *Builder) appendSwitch(choice, access *Value) {
	after, result := &Block{Source: access.Source}, &Value{Op: ir.Phi, Type: access.Type, Source: access.Source}
	b.emit(choice)
	for _, arm := range choice.Targets {
		result.Args, result.Targets = append(result.Args, arm.Values[0]), append(result.Targets, arm)
		arm.Values = append(arm.Values, &Value{Op: ir.Br, Type: ir.Void, Targets: []*Block{after}, Source: access.Source})
	}
	if access.Type != ir.Void {
		after.Values = []*Value{result}
		access.ReplaceWith(result)
	}
	b.block, b.Blocks = after, append(append(b.Blocks, choice.Targets...), after)
}

type splitter struct {
	m         *Module
	numbers   map[*Value]int // of variables, counted from 1
	copies    map[mergeCopy]*Value
	followers map[*Value][]*Value // the copies of an instruction, which go after it
}

// A mergeCopy is a pointer as it is on the paths that lead to one variable. For whichVariable it is that variable's number.
type mergeCopy struct {
	pointer  *Value
	variable int
}

const whichVariable = 0

func (s *splitter) numberOf(variable *Value) int {
	if s.numbers[variable] == 0 {
		s.numbers[variable] = len(s.numbers) + 1
	}
	return s.numbers[variable]
}

func (s *splitter) switchFor(access *Value, variables []*Value) *Value {
	position := access.PointerOperand()
	choice := &Value{Op: ir.Switch, Type: ir.Void, Source: access.Source, Args: []*Value{s.copyFor(access.Args[position], whichVariable)}}
	for i, variable := range variables {
		only := new(*access)
		only.Name, only.Args = "", slices.Clone(access.Args)
		only.Args[position] = s.copyFor(access.Args[position], s.numberOf(variable))
		if choice.Targets = append(choice.Targets, &Block{Source: access.Source, Values: []*Value{only}}); i > 0 {
			choice.Args = append(choice.Args, I32(s.numberOf(variable)))
		}
	}
	return choice
}

func (s *splitter) copyFor(pointer *Value, variable int) *Value {
	base, key := s.m.AddressOf(pointer).Base, mergeCopy{pointer, variable}
	switch {
	case s.copies[key] != nil:
		return s.copies[key]
	case !base.IsPointerMerge() && variable == whichVariable:
		return I32(s.numberOf(variableAt(base)))
	case !base.IsPointerMerge() && variable == s.numberOf(variableAt(base)):
		return pointer
	case !base.IsPointerMerge():
		return &Value{Kind: Unused, Type: pointer.Type}
	case pointer != base && variable == whichVariable:
		return s.copyFor(base, variable)
	}
	copied := new(*pointer)
	copied.Name, copied.Args, copied.Targets = "", slices.Clone(pointer.Args), slices.Clone(pointer.Targets)
	if variable == whichVariable {
		copied.Type = ir.I32
	}
	s.copies[key], s.followers[pointer] = copied, append(s.followers[pointer], copied)
	for i, arg := range pointer.Args {
		if arg.Type.Kind == ir.KindPointer {
			copied.Args[i] = s.copyFor(arg, variable)
		}
	}
	return copied
}
