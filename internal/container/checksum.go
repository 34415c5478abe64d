package container

import (
	"bytes"
	"crypto/md5"
	"encoding"
	"encoding/binary"
	"slices"
)

// checkedFrom is where the checksum ends, and what it covers starts.
const checkedFrom = len(Magic) + digestSize

func failsChecksum(data []byte) bool {
	stated := data[len(Magic):checkedFrom]
	// Zeros stand for "not validated", and ones or twos ask the runtime not to check.
	isPlaceholder := bytes.Count(stated, stated[:1]) == digestSize
	covered := data[checkedFrom:]
	size := uint32(len(covered))
	return !isPlaceholder &&
		!bytes.Equal(stated, checksum(covered, size<<3, size<<1|1)) && // as the retail validator signs
		!bytes.Equal(stated, checksum(covered, size<<4|0xF, size<<2|1<<28)) // as the debug validator does
}

// checksum is MD5 with other padding: the last block starts and ends with a given word.
func checksum(data []byte, firstWord, lastWord uint32) []byte {
	const wordSize = 4
	whole := len(data) / md5.BlockSize * md5.BlockSize
	first := binary.LittleEndian.AppendUint32(nil, firstWord)
	rest := append(slices.Clone(data[whole:]), 0x80)

	var padding []byte
	if len(rest) <= md5.BlockSize-2*wordSize {
		padding = fill(slices.Concat(first, rest), md5.BlockSize-wordSize)
	} else {
		padding = slices.Concat(fill(rest, md5.BlockSize), fill(first, md5.BlockSize-wordSize))
	}
	padding = binary.LittleEndian.AppendUint32(padding, lastWord)

	hash := md5.New()
	hash.Write(data[:whole])
	hash.Write(padding)
	// Sum would add MD5's own padding, so take the state: a tag, and then the words in big-endian order.
	state, _ := hash.(encoding.BinaryMarshaler).MarshalBinary()
	sum := state[wordSize : wordSize+digestSize]
	for word := range slices.Chunk(sum, wordSize) {
		slices.Reverse(word)
	}
	return sum
}

func fill(data []byte, size int) []byte { return append(data, make([]byte, size-len(data))...) }
