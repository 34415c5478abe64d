package rootsig

import (
	"encoding/binary"
	"fmt"

	"dxil-lsp/internal/dxil"
)

// maxElements bounds the ranges of one input. Tables may share their ranges, so the input's size does not.
const maxElements = 1 << 18

var errTooManyElements = fmt.Errorf("it has more than %d ranges, which is the limit", maxElements)

const wordSize = 4

// IsSerialized reports whether data starts as a serialised root signature does, with a small version number.
func IsSerialized(data []byte) bool {
	return len(data) >= wordSize && binary.LittleEndian.Uint32(data) < 1<<8
}

// Decode reads a serialised root signature: the contents of a container's RTS0 part.
func Decode(data []byte) (*Signature, error) {
	d := &decoder{data: data}
	s := d.signature()
	if d.err != nil {
		return nil, fmt.Errorf("the serialised root signature is unreadable: %w", d.err)
	}
	return s, nil
}

// A decoder reads words. After its first error it reads nothing more.
type decoder struct {
	data    []byte
	version Version
	ranges  int
	err     error
}

// read fills the words from an offset, and returns the offset after them.
func (d *decoder) read(what string, offset uint32, words ...*uint32) uint32 {
	if d.err == nil && uint64(offset)+uint64(wordSize*len(words)) > uint64(len(d.data)) {
		d.err = fmt.Errorf("%s at offset %d runs past the end, at %d", what, offset, len(d.data))
	}
	if d.err != nil {
		return offset
	}
	for _, word := range words {
		*word = binary.LittleEndian.Uint32(d.data[offset:])
		offset += wordSize
	}
	return offset
}

func (d *decoder) signature() *Signature {
	s := &Signature{}
	var parameters, parameterAt, samplers, samplerAt uint32
	d.read("the header", 0, (*uint32)(&s.Version), &parameters, &parameterAt, &samplers, &samplerAt,
		(*uint32)(&s.Flags))
	d.version = s.Version
	if d.err == nil && !s.Version.exists() {
		d.err = unknownVersion(s.Version)
	}
	for i := uint32(0); i < parameters && d.err == nil; i++ {
		var kind, visibility, payloadAt uint32
		parameterAt = d.read("a parameter", parameterAt, &kind, &visibility, &payloadAt)
		p := d.parameter(kind, payloadAt)
		p.Visibility = Visibility(visibility)
		s.Parameters = append(s.Parameters, p)
	}
	for i := uint32(0); i < samplers && d.err == nil; i++ {
		var sampler StaticSampler
		samplerAt = d.read("a static sampler", samplerAt, sampler.storedWords(s.Version == Version12)...)
		s.Samplers = append(s.Samplers, sampler)
	}
	return s
}

func unknownVersion(v Version) error {
	return fmt.Errorf("its version is %d, but only 1, 2 and 3 exist, for 1.0 to 1.2", uint32(v))
}

// The values of D3D12_ROOT_PARAMETER_TYPE.
const (
	storedTable = iota
	storedConstants
	storedCBV
	storedSRV
	storedUAV
)

func (d *decoder) parameter(kind, offset uint32) Parameter {
	switch kind {
	case storedTable:
		return d.table(offset)
	case storedConstants:
		p := newParameter(Constants, dxil.CBV)
		d.read("a root constant", offset, &p.Ranges[0].Register, &p.Ranges[0].Space, &p.Words)
		return p
	case storedCBV:
		return d.descriptor(dxil.CBV, offset)
	case storedSRV:
		return d.descriptor(dxil.SRV, offset)
	case storedUAV:
		return d.descriptor(dxil.UAV, offset)
	}
	d.err = fmt.Errorf("a parameter has type %d, which does not exist", kind)
	return Parameter{}
}

func (d *decoder) descriptor(class dxil.Class, offset uint32) Parameter {
	p := newParameter(Descriptor, class)
	r := &p.Ranges[0]
	offset = d.read("a root descriptor", offset, &r.Register, &r.Space)
	d.flags(Descriptor, r, offset)
	return p
}

// flags reads a range's flags if this version stores them, and returns the offset after them.
func (d *decoder) flags(kind Kind, r *Range, offset uint32) uint32 {
	if d.version == Version10 {
		r.Flags = flagsOfVersion10(kind, r.Class)
		return offset
	}
	return d.read("a word of flags", offset, (*uint32)(&r.Flags))
}

func (d *decoder) table(offset uint32) Parameter {
	p := Parameter{Kind: Table}
	var count uint32
	d.read("a descriptor table", offset, &count, &offset)
	for i := uint32(0); i < count && d.err == nil; i++ {
		var r Range
		var class uint32 // D3D12_DESCRIPTOR_RANGE_TYPE numbers the classes as DXIL does
		offset = d.read("a range", offset, &class, &r.Count, &r.Register, &r.Space)
		r.Class = dxil.Class(class)
		offset = d.flags(Table, &r, offset)
		offset = d.read("a range's offset", offset, &r.Offset)
		p.Ranges = append(p.Ranges, r)
		d.ranges++
		if class >= uint32(dxil.ClassCount) {
			d.err = fmt.Errorf("a range has type %d, which does not exist", class)
		} else if d.ranges > maxElements {
			d.err = errTooManyElements
		}
	}
	return p
}
