package container

import (
	"bytes"
	"errors"
	"io"
	"math"
)

// PDBMagic is how every PDB starts, a native program's too.
const PDBMagic = "Microsoft C/C++ MSF 7.00\r\n\x1aDS\x00\x00\x00"

// ErrForeignPDB is the refusal of a PDB that DXC did not write.
var ErrForeignPDB = errors.New("this PDB holds no DXIL: it belongs to a native program or to a shader of model 5")

const (
	pdbBlockSize    = 512 // DXC's; linkers use larger blocks
	superBlockSize  = len(PDBMagic) + 24
	identityStream  = 1
	containerStream = 5
)

// IsShaderPDB reports whether the head of a file is that of a PDB as shader compilers write them.
func IsShaderPDB(head []byte) bool {
	r := (&Part{Data: head}).reader()
	return string(r.bytes(len(PDBMagic))) == PDBMagic && r.int() == pdbBlockSize
}

// A PDB is a multi-stream file: streams are lists of blocks, and a directory, itself in blocks, has those lists.
type PDB struct {
	file      io.ReaderAt
	size      int64
	directory *Part
}

// OpenPDB reads a PDB's directory, and no more.
func OpenPDB(file io.ReaderAt, size int64) (*PDB, error) {
	pdb := &PDB{file: file, size: size}
	super, err := pdb.read("PDB header", 0, superBlockSize)
	if err != nil {
		return nil, err
	}
	if !IsShaderPDB(super.Data) {
		return nil, ErrForeignPDB
	}
	r := super.reader()
	r.skip(len(PDBMagic) + 12) // the block size, the free block map and the number of blocks
	directorySize := r.int()
	r.skip(4)
	blockList, err := pdb.read("PDB directory", int64(r.int())*pdbBlockSize, 4*blocksFor(directorySize))
	if err != nil {
		return nil, err
	}
	pdb.directory, err = pdb.gather("PDB directory", blockList.reader(), directorySize)
	return pdb, err
}

func blocksFor(size int) int { return (size + pdbBlockSize - 1) / pdbBlockSize }

func (p *PDB) read(what string, offset int64, size int) (*Part, error) {
	part := &Part{Name: what, Offset: int(min(offset, p.size))}
	if offset+int64(size) > p.size {
		return nil, part.Errorf(0, "%d bytes are needed at offset %d, but the file has only %d", size, offset, p.size)
	}
	part.Data = make([]byte, size)
	_, err := io.ReadFull(io.NewSectionReader(p.file, offset, int64(size)), part.Data)
	return part, err
}

// gather joins the blocks whose numbers are next in list.
func (p *PDB) gather(what string, list *reader, size int) (*Part, error) {
	if int64(size) > p.size {
		list.fail("a stream of %d bytes does not fit in a file of %d", size, p.size)
	}
	stream := &Part{Name: what}
	for len(stream.Data) < size {
		offset := int64(list.int()) * pdbBlockSize
		if list.err != nil {
			return nil, list.err
		}
		block, err := p.read(what, offset, min(pdbBlockSize, size-len(stream.Data)))
		if err != nil {
			return nil, err
		}
		if stream.Data == nil {
			stream.Offset = block.Offset
		}
		stream.Data = append(stream.Data, block.Data...)
	}
	return stream, list.err
}

func (p *PDB) stream(index int) (*Part, error) {
	r := p.directory.reader()
	count := r.int()
	sizes := r.array(count, 4).reader()
	if r.err != nil {
		return nil, r.err
	}
	if index >= count {
		return nil, ErrForeignPDB
	}
	for range index {
		r.array(blocksFor(streamSize(sizes)), 4)
	}
	return p.gather("PDB stream", r, streamSize(sizes))
}

func streamSize(r *reader) int {
	const deleted = math.MaxUint32
	size := r.uint32()
	if size == deleted {
		return 0
	}
	return int(min(size, maxSize))
}

// Digest returns the hash of the shader that the PDB belongs to.
func (p *PDB) Digest() (Digest, error) {
	var digest Digest
	stream, err := p.stream(identityStream)
	if err != nil {
		return digest, err
	}
	r := stream.reader()
	r.skip(12) // the version, signature and age
	copy(digest[:], r.bytes(digestSize))
	return digest, r.err
}

// Container returns the container in which DXC keeps the debug info.
func (p *PDB) Container() (*Container, error) {
	stream, err := p.stream(containerStream)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(stream.Data, []byte(Magic)) {
		return nil, ErrForeignPDB
	}
	return Parse(stream.Data)
}
