package engine

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"dxil-lsp/internal/debuginfo"
	"dxil-lsp/internal/parts"
)

// Ignores are the comments by which a file silences findings:
//
//	%h = call ... ; dxil-lsp: ignore nonuniform-index, because the index is the same in a wave
//	; dxil-lsp: ignore-file overlapping-binding, shader-model
type Ignores struct {
	file      *parts.File
	wholeFile func() []string
}

// IgnoresIn returns the ignore comments of a file. It reads none of it until there is a finding to ask about.
func IgnoresIn(file *parts.File) *Ignores {
	return &Ignores{file, sync.OnceValue(func() []string { return ignoredInFile(file) })}
}

// Silences reports whether a finding that starts on a line of the file, counted from 0, is ignored.
func (i *Ignores) Silences(code string, line int) bool {
	here := ignoredBy(commentOf(i.file.Line(line)), onLine)
	return slices.Contains(here, code) || slices.Contains(i.wholeFile(), code)
}

// IgnoredInHLSL returns the codes that the comments of an HLSL file silence on a line, counted from 1.
// That is the only way to silence one finding of a container.
func IgnoredInHLSL(file *debuginfo.Source, line int) []string {
	if !strings.Contains(file.Text, directiveMark) {
		return nil
	}
	text, _ := file.Line(line)
	return append(ignoredBy(text, onLine), ignoredBy(file.Text, inFile)...)
}

const (
	directiveMark = "dxil-lsp:"
	onLine        = "ignore"
	inFile        = "ignore-file"
)

var (
	directive = regexp.MustCompile(directiveMark + `[ \t]*(ignore(?:-file)?)[ \t]+([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)`)
	codeWord  = regexp.MustCompile(`[\w-]+`)
)

// ignoredBy returns the codes that a comment names after a verb.
func ignoredBy(comment, verb string) (codes []string) {
	for _, match := range directive.FindAllStringSubmatch(comment, -1) {
		if match[1] == verb {
			codes = append(codes, codeWord.FindAllString(match[2], -1)...)
		}
	}
	return codes
}

// commentOf returns the comment of a line of IR. A semicolon in a string, such as embedded HLSL, starts none.
func commentOf(line string) string {
	inString := false
	for i := range len(line) {
		if line[i] == '"' {
			inString = !inString
		} else if line[i] == ';' && !inString {
			return line[i:]
		}
	}
	return ""
}

func ignoredInFile(file *parts.File) (codes []string) {
	const window = 2048 // lines; a module keeps its text in pieces, and joining all of them would double its size
	for first := 0; first < file.LineCount(); first += window {
		text := file.Slice(file.LineStart(first), file.LineStart(first+window))
		if !strings.Contains(text, directiveMark) {
			continue
		}
		for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
			codes = append(codes, ignoredBy(commentOf(line), inFile)...)
		}
	}
	return codes
}
