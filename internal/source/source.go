// Package source turns files into text that the parser may be given: a compiled shader becomes its listing.
package source

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"dxil-lsp/internal/bitcode"
	"dxil-lsp/internal/ir"
)

// ErrTooLarge is the refusal of a file past [ir.MaxSize].
var ErrTooLarge = fmt.Errorf(
	"the file is larger than %d MiB, which is the limit; extract the functions of interest with llvm-extract",
	ir.MaxSize>>20)

// Read returns a file's text, decoded as its byte order mark says. It stops just past [ir.MaxSize].
func Read(r io.Reader, sizeHint int64) (string, error) {
	const maxBufferSize = 128 << 10
	bufferSize := maxBufferSize
	if sizeHint > 0 {
		bufferSize = int(min(sizeHint, maxBufferSize))
	}
	decoded := transform.NewReader(bufio.NewReaderSize(r, bufferSize), unicode.BOMOverride(transform.Nop))
	var text strings.Builder
	text.Grow(int(min(sizeHint, ir.MaxSize)))
	_, err := io.Copy(&text, io.LimitReader(decoded, ir.MaxSize+1))
	return text.String(), err
}

// Check refuses a binary file that an editor has opened as text, saying what it is and what to do.
// The editor has decoded the magic numbers by then, as UTF-8 or as Latin-1.
func Check(text string) error {
	const advice = "list it with: dxil-lsp disassemble FILE (or dxc -dumpbin FILE)"
	head := text[:min(len(text), 16)]
	startsWith := func(prefix string) bool { return strings.HasPrefix(head, prefix) }
	switch {
	case len(text) > ir.MaxSize:
		return ErrTooLarge
	case isContainer(head):
		return errors.New("this is a DXBC container, not text; " + advice)
	case startsWith("Microsoft C/C++ "):
		return errors.New("this is a PDB, not text; if it is a shader's, " + advice)
	case isSPIRV(head):
		return ErrSPIRV
	case startsWith(bitcode.Magic), startsWith("BC\uFFFD"), startsWith("BC\u00C0\u00DE"),
		strings.Contains(head, "\x17\x0B\x00\x00\x00\x00"): // the end of wrapperMagic, and a version
		return errors.New("this is LLVM bitcode, not text; if it is DXIL, " + advice + ", and otherwise with llvm-dis")
	}
	return nil
}
