package container

import (
	"bytes"
	"cmp"
	"math"
)

// The sections of runtime data that are read here.
const (
	stringSection    = 1
	indexSection     = 2
	subobjectSection = 6
	pdbSourceSection = 1<<16 | 2
)

// runtimeData is the format of RDAT and PDBI parts: tables of records, which refer to shared strings and index lists.
type runtimeData struct {
	sections map[uint32]*Part
	budget   int // the bytes of strings that may still be copied out
}

func readRuntimeData(p *Part) (*runtimeData, error) {
	data := &runtimeData{budget: maxExpandedSize, sections: map[uint32]*Part{
		stringSection: {Name: p.Name, Offset: p.Offset},
		indexSection:  {Name: p.Name, Offset: p.Offset},
	}}
	r := p.reader()
	r.skip(4) // the version
	offsets := r.array(r.int(), 4).reader()
	for range len(offsets.part.Data) / 4 {
		kind := r.at(offsets.int()).uint32()
		data.sections[kind] = r.section(r.int())
	}
	return data, r.err
}

// eachRecord calls read on each record of a table, if there is such a table.
func (d *runtimeData) eachRecord(section uint32, read func(*reader)) error {
	table := d.sections[section]
	if table == nil {
		return nil
	}
	r := table.reader()
	count, stride := r.int(), r.int()
	for range count {
		record := r.section(stride).reader()
		read(record)
		if err := cmp.Or(r.err, record.err); err != nil {
			return err
		}
	}
	return r.err
}

// string reads a reference to a string.
func (d *runtimeData) string(r *reader) string {
	table, offset := d.sections[stringSection].Data, r.int()
	if r.err != nil {
		return ""
	}
	text, _, found := bytes.Cut(table[min(offset, len(table)):], []byte{0})
	const headerSize = 16
	d.budget -= len(text) + headerSize
	if !found {
		r.fail("the string at %d has no end", offset)
	} else if d.budget < 0 {
		r.fail("the strings are longer than the limit of %d MiB", maxExpandedSize>>20)
	}
	return string(text)
}

// strings reads a reference to a list of strings.
func (d *runtimeData) strings(r *reader) []string {
	row := r.uint32()
	if row == math.MaxUint32 {
		return nil
	}
	indices := d.sections[indexSection].reader()
	indices.array(int(row), 4)
	var list []string
	for count := indices.int(); len(list) < count && indices.err == nil; {
		list = append(list, d.string(indices))
	}
	r.err = cmp.Or(r.err, indices.err)
	return list
}

// A SubobjectKind is a D3D12_STATE_SUBOBJECT_TYPE.
type SubobjectKind uint32

// The subobjects that HLSL can declare.
const (
	StateObjectConfig   SubobjectKind = 0
	GlobalRootSignature SubobjectKind = 1
	LocalRootSignature  SubobjectKind = 2
	ExportsAssociation  SubobjectKind = 8
	ShaderConfig        SubobjectKind = 9
	PipelineConfig      SubobjectKind = 10
	HitGroup            SubobjectKind = 11
	PipelineConfig1     SubobjectKind = 12
)

// A Subobject is a piece of a ray-tracing state object that a library declares. Its kind says which fields are set.
type Subobject struct {
	Kind SubobjectKind
	Name string

	Flags                            uint32
	RootSignatureSize                uint32
	RootSignatureText                string // only in a module's metadata
	Associated                       string
	Exports                          []string
	MaxPayloadSize, MaxAttributeSize uint32
	MaxRecursionDepth                uint32
	HitGroupType                     uint32
	AnyHit, ClosestHit, Intersection string
}

// Subobjects reads those of an RDAT part.
func (p *Part) Subobjects() ([]Subobject, error) {
	data, err := readRuntimeData(p)
	if err != nil {
		return nil, err
	}
	var list []Subobject
	err = data.eachRecord(subobjectSection, func(r *reader) { list = append(list, data.subobject(r)) })
	return list, err
}

func (d *runtimeData) subobject(r *reader) Subobject {
	s := Subobject{Kind: SubobjectKind(r.uint32()), Name: d.string(r)}
	switch s.Kind {
	case StateObjectConfig:
		s.Flags = r.uint32()
	case GlobalRootSignature, LocalRootSignature:
		r.skip(4) // where its bytes are
		s.RootSignatureSize = r.uint32()
	case ExportsAssociation:
		s.Associated = d.string(r)
		s.Exports = d.strings(r)
	case ShaderConfig:
		s.MaxPayloadSize = r.uint32()
		s.MaxAttributeSize = r.uint32()
	case PipelineConfig:
		s.MaxRecursionDepth = r.uint32()
	case PipelineConfig1:
		s.MaxRecursionDepth = r.uint32()
		s.Flags = r.uint32()
	case HitGroup:
		s.HitGroupType = r.uint32()
		s.AnyHit = d.string(r)
		s.ClosestHit = d.string(r)
		s.Intersection = d.string(r)
	}
	return s
}
