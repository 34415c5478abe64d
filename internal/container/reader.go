package container

import (
	"bytes"
	"encoding/binary"
	"math"
)

// A reader takes little-endian fields from a part. After the first read past the end, every field is zero and err is
// set, so that a structure can be read whole and checked once.
type reader struct {
	part *Part
	pos  int
	err  error
}

func (p *Part) reader() *reader { return &reader{part: p} }

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = r.part.Errorf(min(r.pos, len(r.part.Data)), format, args...)
	}
}

// at moves to an offset into the part.
func (r *reader) at(offset int) *reader {
	r.pos = offset
	return r
}

func (r *reader) bytes(n int) []byte {
	if left := len(r.part.Data) - r.pos; n > left {
		r.fail("%d bytes are needed, but only %d are left", n, max(left, 0))
	}
	if r.err != nil {
		return nil
	}
	r.pos += n
	return r.part.Data[r.pos-n : r.pos : r.pos]
}

func (r *reader) skip(n int) { r.bytes(n) }

// section takes the next n bytes as a part of their own.
func (r *reader) section(n int) *Part {
	offset := r.part.Offset + r.pos
	return &Part{Name: r.part.Name, Offset: offset, Data: r.bytes(n)}
}

// array takes count records of a size each, and returns their bytes.
func (r *reader) array(count, size int) *Part {
	if size > 0 && count > len(r.part.Data)/size {
		r.fail("%d records of %d bytes do not fit", count, size)
		return r.section(0)
	}
	return r.section(count * size)
}

func (r *reader) word(size int) uint64 {
	var padded [8]byte
	copy(padded[:], r.bytes(size))
	return binary.LittleEndian.Uint64(padded[:])
}

func (r *reader) uint8() uint8   { return uint8(r.word(1)) }
func (r *reader) uint16() uint16 { return uint16(r.word(2)) }
func (r *reader) uint32() uint32 { return uint32(r.word(4)) }

// maxSize is too large for any file that is read, and small enough that the sum of two cannot overflow.
const maxSize = math.MaxInt32 / 2

// int reads a size, count or offset.
func (r *reader) int() int { return int(min(r.uint32(), maxSize)) }

// maxNameLength keeps many references to one long string from multiplying a file's size.
const maxNameLength = 4096

// nameAt returns the string that starts at an offset into table and ends with a zero byte.
func (r *reader) nameAt(table []byte, offset int) string {
	table = table[min(offset, len(table)):]
	name, _, found := bytes.Cut(table[:min(len(table), maxNameLength)], []byte{0})
	if !found {
		r.fail("the name at %d has no end", offset)
		return ""
	}
	return string(name)
}
