package ssa

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// An optimiser turns `c ? a[i] : b[j]` into one load from a phi or select of pointers. For a target whose pointers
// must lead to one variable, SplitMixedAccesses leaves merges within one variable only, and MergeOffsetsOfPointers
// turns those into merges of offsets.

// IsPointerMerge reports whether v is a phi or select of pointers.
func (v *Value) IsPointerMerge() bool { return v.Type.Kind == ir.KindPointer && v.IsMerge() }

// isUnusedPointer reports whether v is an input of a merge on whose path no access uses the merge.
func (v *Value) isUnusedPointer() bool { return v.Kind == Unused && v.Type.Kind == ir.KindPointer }

// variableAt returns a base pointer if it is a variable, and else nil.
func variableAt(base *Value) *Value {
	if base.IsVariable() {
		return base
	}
	return nil
}

// InputsOf returns the pointers that flow into a merge and into the merges behind it, or none if there are more than
// [MaxChain] merges. Any other base is its own input.
func (m *Module) InputsOf(base *Value) (inputs []Address) {
	if !base.IsPointerMerge() {
		return []Address{{Base: base}}
	}
	seen := map[*Value]bool{base: true}
	for pending := []*Value{base}; len(pending) > 0; pending = pending[1:] {
		if len(seen) >= MaxChain {
			return nil
		}
		for _, choice := range pending[0].Choices() {
			m.Poll()
			input := m.AddressOf(choice)
			if input.Base.IsUndefined() {
				continue
			}
			inputs = append(inputs, input)
			if input.Base.IsPointerMerge() && !seen[input.Base] {
				seen[input.Base] = true
				pending = append(pending, input.Base)
			}
		}
	}
	return inputs
}

// VariablesBehind returns what a base pointer may point into. All that is not a variable counts as one nil.
func (m *Module) VariablesBehind(base *Value) (variables []*Value) {
	seen := map[*Value]bool{}
	for _, input := range m.InputsOf(base) {
		variable := variableAt(input.Base)
		if !input.Base.IsPointerMerge() && !seen[variable] {
			seen[variable] = true
			variables = append(variables, variable)
		}
	}
	return variables
}

// MergeOffsetsOfPointers turns a phi or select of pointers into one variable into a choice of offsets.
func (f *Func) MergeOffsetsOfPointers() {
	m := f.Module
	bases := map[*Value]*Value{}
	for v := range f.Instructions {
		if !v.IsPointerMerge() {
			continue
		}
		if variables := m.VariablesBehind(v); len(variables) == 1 {
			bases[v] = variables[0]
		}
	}
	if len(bases) == 0 {
		return
	}
	f.Rewrite(func(b *Builder, v *Value) *Value {
		if bases[v] == nil {
			return v
		}
		offsetOf := func(pointer *Value) *Value { return b.Quotient(m.AddressOf(pointer).Linear, 1) }
		return b.offsetBy(bases[v], b.MergeLike(v, ir.I32, offsetOf), v.Type)
	})
	f.RemoveDeadCode()
}

// MaxCases is the most variables that one access is split for.
const MaxCases = 32

// SplitMixedAccesses replaces an access that may reach several variables by a switch with one access for each.
// All pointers that are not into variables stay together in one case.
func (f *Func) SplitMixedAccesses() {
	if !f.Has((*Value).IsPointerMerge) {
		return
	}
	s := splitter{
		Module: f.Module, numbers: map[*Value]int{}, copies: map[mergeCopy]*Value{}, followers: map[*Value][]*Value{},
	}
	switches := map[*Value]*Value{}
	for v := range f.Instructions {
		if v.Pointer() == nil {
			continue
		}
		variables := s.VariablesBehind(s.AddressOf(v.Pointer()).Base)
		if 1 < len(variables) && len(variables) <= MaxCases {
			switches[v] = s.switchFor(v, variables)
		}
	}
	if len(switches) == 0 {
		return
	}
	f.rebuild(func(b *Builder, v *Value) {
		if switches[v] != nil {
			b.appendSwitch(switches[v], v)
			return
		}
		b.emit(v)
		b.block.Values = append(b.block.Values, s.followers[v]...)
	})
	f.Simplify()
}

// appendSwitch emits the switch that stands for an access, and leaves the builder where its cases meet.
func (b *Builder) appendSwitch(choice, access *Value) {
	after := &Block{Source: access.Source}
	result := &Value{Op: ir.Phi, Type: access.Type}
	b.emit(choice)
	for _, arm := range choice.Targets {
		result.Args = append(result.Args, arm.Values[0])
		result.Targets = append(result.Targets, arm)
		b.start(arm)
		b.jump(after)
	}
	b.start(after)
	if access.Type != ir.Void {
		access.ReplaceWith(b.emit(result))
	}
}

type splitter struct {
	*Module
	numbers   map[*Value]int // of variables, counted from 1
	copies    map[mergeCopy]*Value
	followers map[*Value][]*Value // the copies of an instruction, which go after it
}

// A mergeCopy is a pointer as it is on the paths that lead to one variable.
type mergeCopy struct {
	pointer  *Value
	variable int
}

// whichVariable asks for a copy that gives, in place of a pointer, the number of the variable that it points into.
const whichVariable = 0

func (s *splitter) numberOf(variable *Value) int {
	if s.numbers[variable] == 0 {
		s.numbers[variable] = len(s.numbers) + 1
	}
	return s.numbers[variable]
}

func (s *splitter) switchFor(access *Value, variables []*Value) *Value {
	which := s.copyFor(access.Pointer(), whichVariable)
	choice := &Value{Op: ir.Switch, Type: ir.Void, Source: access.Source, Args: []*Value{which}}
	for i, variable := range variables {
		only := namelessCopy(access)
		only.Args[access.PointerPosition()] = s.copyFor(access.Pointer(), s.numberOf(variable))
		choice.Targets = append(choice.Targets, &Block{Source: access.Source, Values: []*Value{only}})
		if i > 0 { // the first is the default
			choice.Args = append(choice.Args, I32(s.numberOf(variable)))
		}
	}
	return choice
}

func namelessCopy(v *Value) *Value {
	copied := new(*v)
	copied.Name = ""
	copied.Args = slices.Clone(v.Args)
	copied.Targets = slices.Clone(v.Targets)
	return copied
}

func (s *splitter) copyFor(pointer *Value, variable int) *Value {
	base, key := s.AddressOf(pointer).Base, mergeCopy{pointer, variable}
	switch {
	case s.copies[key] != nil:
		return s.copies[key]
	case !base.IsPointerMerge() && variable == whichVariable:
		return I32(s.numberOf(variableAt(base)))
	case !base.IsPointerMerge() && variable == s.numberOf(variableAt(base)):
		return pointer
	case !base.IsPointerMerge():
		return UnusedOf(pointer.Type)
	case pointer != base && variable == whichVariable:
		return s.copyFor(base, variable)
	}
	copied := namelessCopy(pointer)
	if variable == whichVariable {
		copied.Type = ir.I32
	}
	s.copies[key] = copied
	s.followers[pointer] = append(s.followers[pointer], copied)
	for i, arg := range pointer.Args {
		if arg.Type.Kind == ir.KindPointer {
			copied.Args[i] = s.copyFor(arg, variable)
		}
	}
	return copied
}
