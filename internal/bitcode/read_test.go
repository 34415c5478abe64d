package bitcode

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

// The tests of disasm compare what is read from DXC's files with DXC's listings. These build what DXC would not.

// bits is a bitstream under construction, with a byte for each bit.
type bits []byte

func (b bits) fixed(n uint64, width int) bits {
	for i := range width {
		b = append(b, byte(n>>i&1))
	}
	return b
}

func (b bits) vbr(n uint64, width int) bits {
	more := uint64(1) << (width - 1)
	for ; n >= more; n >>= width - 1 {
		b = b.fixed(n&(more-1)|more, width)
	}
	return b.fixed(n, width)
}

func (b bits) aligned() bits { return b.fixed(0, -len(b)&31) }

const testAbbrevWidth = 2

// An entry appends a record or a block.
type entry func(bits) bits

func rec(code uint64, operands ...uint64) entry {
	return func(b bits) bits {
		b = b.fixed(unabbreviated, testAbbrevWidth).vbr(code, 6).vbr(uint64(len(operands)), 6)
		for _, operand := range operands {
			b = b.vbr(operand, 6)
		}
		return b
	}
}

func blk(id uint64, entries ...entry) entry {
	return func(b bits) bits {
		var body bits
		for _, e := range entries {
			body = e(body)
		}
		body = body.fixed(endBlock, testAbbrevWidth).aligned()
		b = b.fixed(enterBlock, testAbbrevWidth).vbr(id, 8).vbr(testAbbrevWidth, 4).aligned()
		return append(b.fixed(uint64(len(body)/32), 32), body...)
	}
}

func encode(entries ...entry) []byte {
	data := []byte(Magic)
	for eight := range slices.Chunk(blk(moduleBlock, entries...)(nil), 8) {
		var c byte
		for i, bit := range eight {
			c |= bit << i
		}
		data = append(data, c)
	}
	return data
}

// withBody encodes a module with the function void (i1), whose parameter is value 1.
func withBody(body ...entry) []byte {
	return encode(
		blk(typeBlock, rec(voidCode), rec(integerCode, 1), rec(functionTypeCode, 0, 0, 1)),
		rec(functionCode, 2, 0, 0, 0, 0, 0, 0, 0),
		blk(functionBlock, body...))
}

func TestPredecessorsFollowTheUseList(t *testing.T) {
	diamond := []entry{rec(declareBlocksCode, 3), rec(branchCode, 1, 2, 1), rec(branchCode, 2), rec(returnCode)}
	for want, orders := range map[string][]entry{"[2 1]": nil, "[1 2]": {blk(useListBlock, rec(2, 1, 0, 2))}} {
		m, err := Read(withBody(slices.Concat(diamond, orders)...))
		if err != nil {
			t.Fatal(err)
		}
		var numbers []int
		for _, label := range m.Functions[0].Blocks[2].Predecessors {
			numbers = append(numbers, label.Number)
		}
		if got := fmt.Sprint(numbers); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	const huge = math.MaxUint32
	hugeRecord := func(b bits) bits { return b.fixed(unabbreviated, testAbbrevWidth).vbr(tripleCode, 6).vbr(huge, 6) }
	sound := withBody(rec(declareBlocksCode, 1), rec(returnCode))
	tests := map[string][]byte{
		"not LLVM bitcode":            []byte("BC"),
		"bytes does not fit":          sound[:len(sound)-4],
		"operands does not fit":       encode(hugeRecord),
		"has version 2":               encode(rec(versionCode, 2)),
		"an alias":                    encode(rec(aliasCode, 0, 0, 0)),
		"type 7 does not exist":       encode(rec(variableCode, 7, 0, 0, 0, 0, 0)),
		"only a named struct":         encode(blk(typeBlock, rec(pointerCode, 0, 0))),
		"a type is used and never":    encode(blk(typeBlock, rec(pointerCode, huge, 0))),
		"node is used and never":      encode(blk(metadataBlock, rec(tupleCode, huge))),
		"belongs to no function":      encode(blk(functionBlock)),
		"do not match its terminator": withBody(rec(declareBlocksCode, huge), rec(returnCode)),
		"block 5 does not exist":      withBody(rec(declareBlocksCode, 1), rec(branchCode, 5)),
		"a value is used and never":   withBody(rec(declareBlocksCode, 1), rec(returnCode, huge, 1)),
		"callee is not a function": encode(
			blk(typeBlock, rec(voidCode), rec(functionTypeCode, 0, 0)),
			rec(functionCode, 1, 0, 0, 0, 0, 0, 0, 0), rec(variableCode, 0, 2, 0, 0, 0, 0),
			blk(functionBlock, rec(declareBlocksCode, 1), rec(callCode, 0, 0, 1))),
		"code 13 is not one of DXIL's": withBody(rec(declareBlocksCode, 1), rec(13)),
		"too few operands":             withBody(rec(declareBlocksCode, 1), rec(binaryCode, 1)),
	}
	for want, data := range tests {
		_, err := Read(data)
		damage, ok := errors.AsType[*Error](err)
		if !ok || !strings.Contains(damage.Reason, want) || damage.Offset > len(data) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSchemasNameOnlyStoredFields(t *testing.T) {
	for _, s := range debugSchemas {
		isLost := func(field fieldSchema) bool { return field.place < 0 }
		if len(s.fields) != s.length || slices.ContainsFunc(s.fields, isLost) || slices.Contains(s.operands, -1) {
			t.Errorf("the orders of %s disagree: %+v", s.class, s)
		}
	}
}
