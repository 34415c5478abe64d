package source

import (
	"bytes"
	"errors"
	"path/filepath"
	"regexp"
	"strings"

	"dxil-lsp/internal/bitcode"
	"dxil-lsp/internal/container"
)

// A Kind is the form in which a file holds its module.
type Kind string

// The kinds of file that can be loaded.
const (
	Text      Kind = "text"
	Container Kind = "container"
	Bitcode   Kind = "bitcode" // bare, or behind the header of a container's program part
	PDB       Kind = "pdb"
	Header    Kind = "header" // a container as a C array, from dxc -Fh
)

// HeadSize is how many of a file's first bytes [IsShader] needs.
const HeadSize = 4096

// The refusals of files that are sound, but hold no DXIL.
var (
	ErrLegacyBytecode = errors.New(
		"this is shader model 4 or 5 bytecode from FXC, not DXIL; compile it with DXC for shader model 6")
	ErrSPIRV = errors.New(
		"this is a SPIR-V module, not DXIL; compile it without -spirv, or read it with spirv-dis")
	ErrNewerBitcode = errors.New(
		"this is LLVM bitcode newer than the 3.7 of DXIL; turn it into text with: llvm-dis FILE")
	// ErrNoShader is wrapped by the refusal of a root signature alone, or of a PDB without code.
	// A search of a folder may pass over such a file.
	ErrNoShader = errors.New("this file holds no shader code")
)

const (
	wrapperMagic = "\xDE\xC0\x17\x0B" // Apple's wrapper around bitcode
	// LLVM 3.7 opens the module's block first. Later versions put an identification block before it.
	dxilBitcodeMagic = bitcode.Magic + "\x21\x0C"
)

// kindOf tells a file's kind from its first bytes, or refuses it.
func kindOf(data string) (Kind, error) {
	head := data[:min(len(data), HeadSize)]
	switch {
	case isContainer(head):
		return Container, nil
	case strings.HasPrefix(head, container.PDBMagic):
		return PDB, nil
	case strings.HasPrefix(head, bitcode.Magic+"\x35\x14"), strings.HasPrefix(head, wrapperMagic):
		return "", ErrNewerBitcode
	case strings.HasPrefix(head, bitcode.Magic), isProgramPart(head):
		return Bitcode, nil
	case isSPIRV(head):
		return "", ErrSPIRV
	case isHeader(head):
		return Header, nil
	}
	return Text, nil
}

// isContainer tells a container from a fragment that starts with the label "DXBC:", by the zero in its version.
func isContainer(head string) bool {
	isLabel := strings.HasPrefix(head, container.Magic+":") && !strings.Contains(head, "\x00")
	return strings.HasPrefix(head, container.Magic) && !isLabel
}

func isSPIRV(head string) bool {
	const littleEndian, bigEndian = "\x03\x02\x23\x07", "\x07\x23\x02\x03"
	return strings.HasPrefix(head, littleEndian) || strings.HasPrefix(head, bigEndian) || isSPIRVHeader(head)
}

func isProgramPart(head string) bool {
	return container.IsProgram([]byte(head)) && strings.Contains(head, bitcode.Magic)
}

// listingStart matches the comment with which DXC starts a listing.
var listingStart = regexp.MustCompile(
	`^(;\r?\n)?; (Note: shader requires|Input signature:|shader debug name:|shader hash:|Buffer Definitions:)`)

// IsShader reports whether a search of a folder should take a file, given its name and its first [HeadSize] bytes.
// It passes over what lies beside shaders and is none: SPIR-V, other bitcode, native PDBs and ordinary headers.
func IsShader(name string, head []byte) bool {
	if strings.EqualFold(filepath.Ext(name), ".ll") {
		return true
	}
	text, _ := Read(bytes.NewReader(head), int64(len(head))) // reading from memory cannot fail
	kind, _ := kindOf(text)
	switch kind {
	case Container, Header:
		return true
	case PDB:
		return container.IsShaderPDB(head)
	case Bitcode:
		return strings.Contains(text, dxilBitcodeMagic)
	case Text:
		return listingStart.MatchString(text)
	}
	return false
}
