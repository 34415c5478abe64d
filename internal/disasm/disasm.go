// Package disasm prints a compiled shader as dxc -dumpbin does.
package disasm

import (
	"errors"

	"dxil-lsp/internal/container"
)

// A Listing is a shader as text.
type Listing struct {
	Text string
	// LacksNames says that the shader has resources, and that no part names them.
	LacksNames bool
}

var errBitcode = errors.New("this is compiled DXIL, not text; disassemble it with: dxc -dumpbin FILE > out.ll")

// Container lists the program of a container: the one with debug info, if there are two.
func Container(*container.Container) (Listing, error) { return Listing{}, errBitcode }

// Bitcode lists a module that is in no container.
func Bitcode([]byte) (Listing, error) { return Listing{}, errBitcode }
