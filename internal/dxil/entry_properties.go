package dxil

import (
	"fmt"
	"math"
	"strings"

	"dxil-lsp/internal/ir"
)

// The tags of an entry point's property list.
const (
	TagShaderFlags        = 0
	TagGeometryState      = 1
	TagDomainState        = 2
	TagHullState          = 3
	TagNumThreads         = 4
	TagRayPayloadSize     = 6
	TagRayAttributeSize   = 7
	TagShaderKind         = 8
	TagMeshState          = 9
	TagAmplificationState = 10
	TagWaveSize           = 11
	TagNodeLaunch         = 13
	TagNodeInputs         = 20
	TagWaveSizeRange      = 23
	TagGroupSharedLimit   = 24
)

var entryTagNames = []string{
	"shader flags", "geometry shader state", "domain shader state", "hull shader state", "thread group size",
	"automatic binding space", "ray payload size", "ray attribute size", "shader kind", "mesh shader state",
	"amplification shader state", "wave size", "root signature", "node launch type", "node is a program entry",
	"node ID", "node local root arguments index", "node shares the input of", "node dispatch grid",
	"node maximum recursion depth", "node inputs", "node outputs", "node maximum dispatch grid", "wave size range",
	"groupshared limit",
}

// EntryTagName describes a tag of an entry point's property list.
func EntryTagName(tag uint8) string { return nameIn(tag, entryTagNames...) }

// PropertyFields returns the tags and values of the entry's property list, for a module of a model and stage.
// A wave size that the model cannot state is left out.
func (e *Entry) PropertyFields(model Model, moduleStage Stage) (fields []Field) {
	add := func(tag uint8, value Field) {
		value.Name = EntryTagName(tag)
		fields = append(fields, wordField("tag", tag), value)
	}
	if e.Flags != 0 {
		add(TagShaderFlags, Field{Type: ir.I64, Int: int64(e.Flags)})
	}
	if moduleStage == Library && e.Function != nil {
		add(TagShaderKind, wordField("", e.Stage))
	}
	if e.HasThreads && e.Stage == Compute {
		add(TagNumThreads, wordList(e.Threads[:]...))
	}
	wave := e.WaveSize
	switch {
	case wave == WaveSize{} || model < wave.Model():
	case model >= SM68:
		add(TagWaveSizeRange, wordList(wave.Min, wave.Max, wave.Preferred))
	default:
		add(TagWaveSize, wordList(wave.Min))
	}
	return fields
}

func wordList(words ...uint32) Field {
	list := Field{Kind: ListField}
	for _, word := range words {
		list.List = append(list.List, wordField("", word))
	}
	return list
}

// A Property is an item of an entry record's property list, put into words.
type Property struct {
	Name    string
	Value   string   // may hold text from the module
	Details []string // the names of the shader flags
}

// Properties explains the property list of the entry's record.
func (e *Entry) Properties(m *ir.Module) (properties []Property) {
	if e.Record == nil {
		return nil
	}
	for tag, v := range tagsIn(m.Tuple(e.Field(EntryProperties))) {
		property := Property{Name: EntryTagName(uint8(min(tag, math.MaxUint8)))}
		n, isInt := v.Int()
		switch {
		case !isInt:
			property.Value = spellTuple(m.Tuple(v))
		case tag == TagShaderFlags:
			property.Value = fmt.Sprintf("%#x", uint64(n))
			property.Details = ShaderFlags(n).Names()
		case tag == TagShaderKind:
			property.Value = Stage(n).String()
		default:
			property.Value = fmt.Sprint(n)
		}
		properties = append(properties, property)
	}
	return properties
}

func spellTuple(tuple []ir.Value) string {
	texts := make([]string, len(tuple))
	for i := range tuple {
		texts[i] = tuple[i].Text
	}
	return strings.Join(texts, ", ")
}
