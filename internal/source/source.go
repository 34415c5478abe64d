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

	"dxil-lsp/internal/ir"
)

// ErrTooLarge is the refusal of a text past [ir.MaxSize].
var ErrTooLarge = fmt.Errorf(
	"the file is larger than %d MiB, which is the limit; extract the functions of interest with llvm-extract", ir.MaxSize>>20)

// Read returns a file's text, decoded as its byte order mark says. It stops just past [ir.MaxSize], for [Check] to refuse.
func Read(r io.Reader, sizeHint int64) (string, error) {
	var text strings.Builder
	text.Grow(int(min(sizeHint, ir.MaxSize)))
	_, err := io.Copy(&text, io.LimitReader(transform.NewReader(bufio.NewReaderSize(r, 128<<10), unicode.BOMOverride(transform.Nop)), ir.MaxSize+1))
	return text.String(), err
}

// Check refuses what is not LLVM assembly, saying what it is and what to do.
func Check(text string) error {
	switch head := text[:min(len(text), 16)]; {
	case len(text) > ir.MaxSize:
		return ErrTooLarge
	case strings.HasPrefix(head, "DXBC") && !strings.HasPrefix(head, "DXBC:"):
		return errors.New("this is a DXBC container, not text; disassemble it with: dxc -dumpbin FILE > out.ll")
	// An editor has decoded the magic numbers by then, as UTF-8 or as Latin-1.
	case strings.HasPrefix(head, "BC\xC0\xDE"), strings.HasPrefix(head, "BC\uFFFD"), strings.HasPrefix(head, "BC\u00C0\u00DE"),
		strings.Contains(head, "\x17\x0B\x00\x00\x00\x00"):
		return errors.New("this is LLVM bitcode, not text; disassemble it with: llvm-dis FILE")
	}
	return nil
}
