package bitcode

import (
	"encoding/binary"
	"fmt"
	"iter"
)

// An Error says where bitcode is damaged, or holds what DXIL cannot.
type Error struct {
	Offset int // in bytes
	Reason string
}

func (e *Error) Error() string { return fmt.Sprintf("offset %d: %s", e.Offset, e.Reason) }

// A few bits can stand for a whole record, so memory is bounded by counting what is decoded, not by the file's size.
const (
	maxRecords      = 8 << 20
	maxOperands     = 64 << 20 // in all records together
	maxAbbrevLength = 64
	maxAbbrevs      = 256 // in one block
)

// The abbreviation IDs that every block has.
const (
	endBlock = iota
	enterBlock
	defineAbbrev
	unabbreviated
	firstAbbrev
)

// The encodings of an abbreviation's operands.
const (
	literalEncoding = iota
	fixedEncoding
	vbrEncoding
	arrayEncoding
	char6Encoding
)

const char6Alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"

type abbrevOperand struct {
	encoding uint64
	value    uint64 // a literal, or a width
}

type abbrev []abbrevOperand

// A stream reads LLVM's bitstream format: nested blocks of records. It fails by panicking with an *Error,
// which Read recovers.
type stream struct {
	data []byte
	bit  int

	commonAbbrevs map[uint64][]abbrev // by block ID, from the block-info block
	records       int
	operands      int
}

func (s *stream) failf(format string, args ...any) {
	panic(&Error{Offset: s.bit / 8, Reason: fmt.Sprintf(format, args...)})
}

func (s *stream) bitsLeft() int { return 8*len(s.data) - s.bit }

// fixed reads a field of at most 32 bits.
func (s *stream) fixed(width int) uint64 {
	if width > s.bitsLeft() {
		s.failf("the bitcode ends too early")
	}
	var word uint64
	if rest := s.data[s.bit/8:]; len(rest) >= 8 {
		word = binary.LittleEndian.Uint64(rest)
	} else {
		var padded [8]byte
		copy(padded[:], rest)
		word = binary.LittleEndian.Uint64(padded[:])
	}
	word >>= s.bit % 8
	s.bit += width
	return word & (1<<width - 1)
}

// vbr reads a number in chunks, whose top bits say that another follows.
func (s *stream) vbr(width int) uint64 {
	more := uint64(1) << (width - 1)
	var n uint64
	for shift := 0; shift < 64; shift += width - 1 {
		chunk := s.fixed(width)
		n |= chunk &^ more << shift
		if chunk&more == 0 {
			return n
		}
	}
	s.failf("a number is longer than 64 bits")
	return 0
}

func (s *stream) alignToWord() { s.fixed(-s.bit & 31) }

// A block is one that the stream has entered.
type block struct {
	*stream
	id          uint64
	abbrevWidth int
	end         int // in bits
	abbrevs     []abbrev
}

// enter reads the header that follows enterBlock.
func (s *stream) enter() *block {
	b := &block{stream: s, id: s.vbr(8)}
	width := s.vbr(4)
	s.alignToWord()
	words := s.fixed(32)
	if width < 2 || width > 32 {
		s.failf("a block's abbreviations cannot have %d bits", width)
	}
	if words > uint64(s.bitsLeft()/32) {
		s.failf("a block of %d bytes does not fit in the %d that are left", 4*words, s.bitsLeft()/8)
	}
	b.abbrevWidth, b.end = int(width), s.bit+32*int(words)
	common := s.commonAbbrevs[b.id]
	b.abbrevs = common[:len(common):len(common)]
	return b
}

// each yields the block's records, each valid until the next. It hands inner blocks to inner, which may be nil, and
// skips whatever of them that leaves unread.
func (b *block) each(inner func(*block)) iter.Seq[*record] {
	return func(yield func(*record) bool) {
		r := &record{stream: b.stream}
		for {
			if b.bit >= b.end {
				b.failf("a block runs past its end")
			}
			id := b.fixed(b.abbrevWidth)
			switch id {
			case endBlock:
				return
			case enterBlock:
				child := b.enter()
				if inner != nil {
					inner(child)
				}
				b.bit = child.end
			case defineAbbrev:
				b.checkAbbrevCount(len(b.abbrevs))
				b.abbrevs = append(b.abbrevs, b.readAbbrev())
			default:
				b.readRecord(id, r)
				if !yield(r) {
					return
				}
			}
		}
	}
}

// readBlockInfo reads the abbreviations that all blocks of an ID start with.
func (b *block) readBlockInfo() {
	const setBlockID = 1
	var target uint64
	share := func() {
		b.commonAbbrevs[target] = append(b.commonAbbrevs[target], b.abbrevs...)
		b.checkAbbrevCount(len(b.commonAbbrevs[target]))
		b.abbrevs = nil
	}
	b.abbrevs = nil
	for r := range b.each(nil) {
		if r.code == setBlockID {
			share()
			target = r.next()
		}
	}
	share()
}

func (s *stream) checkAbbrevCount(count int) {
	if count >= maxAbbrevs {
		s.failf("a block has %d abbreviations or more, which is the limit", maxAbbrevs)
	}
}

func (s *stream) readAbbrev() abbrev {
	count := s.vbr(5)
	if count == 0 || count > maxAbbrevLength {
		s.failf("an abbreviation cannot have %d operands", count)
	}
	s.countRecords(1)
	operands := make(abbrev, count)
	for i := range operands {
		operands[i] = s.readAbbrevOperand()
		if isLastButOne := i == len(operands)-2; operands[i].encoding == arrayEncoding && !isLastButOne {
			s.failf("an abbreviation has an array before its end")
		}
	}
	return operands
}

func (s *stream) readAbbrevOperand() abbrevOperand {
	isLiteral := s.fixed(1) == 1
	if isLiteral {
		return abbrevOperand{literalEncoding, s.vbr(8)}
	}
	encoding := s.fixed(3)
	switch encoding {
	case arrayEncoding, char6Encoding:
		return abbrevOperand{encoding: encoding}
	case fixedEncoding, vbrEncoding:
		width := s.vbr(5)
		if width == 0 {
			return abbrevOperand{literalEncoding, 0}
		}
		if width > 32 || width == 1 && encoding == vbrEncoding {
			s.failf("a field cannot have %d bits", width)
		}
		return abbrevOperand{encoding, width}
	}
	s.failf("encoding %d is not one of DXIL's", encoding)
	return abbrevOperand{}
}

// unabbreviatedOperand is how a record without an abbreviation stores everything.
var unabbreviatedOperand = abbrevOperand{vbrEncoding, 6}

func (b *block) readRecord(id uint64, r *record) {
	b.countRecords(1)
	fields := r.buffer[:0]
	switch {
	case id == unabbreviated:
		fields = b.appendArray(append(fields, b.scalar(unabbreviatedOperand)), unabbreviatedOperand)
	case id-firstAbbrev < uint64(len(b.abbrevs)):
		fields = b.appendAbbreviated(fields, b.abbrevs[id-firstAbbrev])
	default:
		b.failf("abbreviation %d is not defined", id)
	}
	if len(fields) == 0 {
		b.failf("a record has no code")
	}
	r.buffer, r.code, r.rest = fields, fields[0], fields[1:]
}

func (s *stream) appendAbbreviated(fields []uint64, operands abbrev) []uint64 {
	s.countOperands(uint64(len(operands)))
	for i, operand := range operands {
		if operand.encoding == arrayEncoding {
			return s.appendArray(fields, operands[i+1])
		}
		fields = append(fields, s.scalar(operand))
	}
	return fields
}

func (s *stream) appendArray(fields []uint64, element abbrevOperand) []uint64 {
	length := s.vbr(6)
	if length > uint64(s.bitsLeft()) {
		s.failf("a record of %d operands does not fit in the %d bytes that are left", length, s.bitsLeft()/8)
	}
	s.countOperands(length)
	for range length {
		fields = append(fields, s.scalar(element))
	}
	return fields
}

func (s *stream) scalar(operand abbrevOperand) uint64 {
	switch operand.encoding {
	case fixedEncoding:
		return s.fixed(int(operand.value))
	case vbrEncoding:
		return s.vbr(int(operand.value))
	case char6Encoding:
		return uint64(char6Alphabet[s.fixed(6)])
	}
	return operand.value
}

func (s *stream) countRecords(n int) {
	s.records += n
	if s.records > maxRecords {
		s.failf("the module has more than %d records, which is the limit", maxRecords)
	}
}

func (s *stream) countOperands(n uint64) {
	if n > uint64(maxOperands-s.operands) {
		s.failf("the module's records have more than %d operands, which is the limit", maxOperands)
	}
	s.operands += int(n)
}
