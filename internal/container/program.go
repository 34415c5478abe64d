package container

import (
	"encoding/hex"

	"dxil-lsp/internal/dxil"
)

const (
	programMagic = "DXIL"
	digestSize   = 16
)

// A Program is the content of a DXIL, ILDB or STAT part.
type Program struct {
	Stage   dxil.Stage
	Bitcode *Part
}

// IsProgram reports whether data starts as a program part does, which some tools write to a file by itself.
func IsProgram(data []byte) bool {
	return len(data) >= 12 && string(data[8:12]) == programMagic
}

// Program reads a DXIL, ILDB or STAT part.
func (p *Part) Program() (Program, error) {
	if !IsProgram(p.Data) {
		return Program{}, p.Errorf(0, "the part has no program header")
	}
	r := p.reader()
	version := r.uint32()
	r.skip(4) // the size in words
	start := r.pos
	r.skip(len(programMagic) + 4) // and the DXIL version
	offset, size := r.int(), r.int()
	bitcode := r.at(start + offset).section(size)
	return Program{Stage: dxil.Stage(version >> 16), Bitcode: bitcode}, r.err
}

// A Digest identifies a shader's code. A container and its PDB have the same one.
type Digest [digestSize]byte

func (d Digest) String() string { return hex.EncodeToString(d[:]) }

// A Hash is the content of a HASH part.
type Hash struct {
	Digest         Digest
	IncludesSource bool
}

// Hash reads a HASH part.
func (p *Part) Hash() (Hash, error) {
	r := p.reader()
	hash := Hash{IncludesSource: r.uint32()&1 != 0}
	copy(hash.Digest[:], r.bytes(digestSize))
	return hash, r.err
}

// DebugName reads an ILDN part: the name under which the compiler wrote the PDB.
func (p *Part) DebugName() (string, error) {
	r := p.reader()
	r.skip(2) // flags
	name := r.bytes(int(r.uint16()))
	return string(name), r.err
}

// Features reads an SFI0 part: a bit for each optional feature that the shader needs.
func (p *Part) Features() (uint64, error) {
	r := p.reader()
	features := r.word(8)
	return features, r.err
}
