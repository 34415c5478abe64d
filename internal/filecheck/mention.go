package filecheck

import (
	"regexp"
	"slices"
	"strings"

	"dxil-lsp/internal/ir"
)

// A Mention is a place where a CHECK line spells a name of the module.
type Mention struct {
	Start, End int
	Bare       bool // written without its sigil: as a label, or as the function in `CHECK-LABEL: main`
}

// Mentions returns where CHECK lines spell a name that is local to f or, if f is nil, that belongs to the module.
// It finds no numbered name, since the output that a test checks has numbers of its own.
func Mentions(m *ir.Module, name string, f *ir.Function) []Mention {
	if ir.IsNumbered(name) {
		return nil
	}
	var mentions []Mention
	for s, directives := range commentRuns(m) {
		subject := subjectAfter(m, s)
		for _, d := range directives {
			words := d.words()
			if named := d.function(m, words); named != nil {
				subject = named
			}
			for _, w := range words {
				if w.name == name && (f == nil || f == subject) {
					mentions = append(mentions, w.Mention)
				}
			}
		}
	}
	return mentions
}

// subjectAfter returns the function that the comments after s are about, unless they name another:
// the one that they are in, else the next, else the last.
func subjectAfter(m *ir.Module, s *ir.Stmt) *ir.Function {
	if len(m.Functions) == 0 {
		return nil
	}
	next, _ := slices.BinarySearchFunc(m.Functions, s, func(f *ir.Function, s *ir.Stmt) int {
		if ir.Compare(f.Last(), s) <= 0 {
			return -1
		}
		return 1
	})
	return m.Functions[min(next, len(m.Functions)-1)]
}

// function returns the function whose checks a directive starts, or nil.
func (d directive) function(m *ir.Module, words []word) *ir.Function {
	if d.suffix != "LABEL" && !strings.HasPrefix(d.text, "define") {
		return nil
	}
	for _, w := range words {
		if f := m.Function(w.name); f != nil {
			return f
		}
	}
	return nil
}

// A word is a mention with the name that it stands for.
type word struct {
	name string
	Mention
}

var (
	spelledName = regexp.MustCompile(`[%@$](?:"[^"]*"|[\w.$-]+)`)
	bareName    = regexp.MustCompile(`^([\w.$-]+)([:(]?)\s*(?:$|; preds)`)
)

func (d directive) words() []word {
	var words []word
	for _, match := range spelledName.FindAllStringIndex(d.text, -1) {
		start, end := match[0], match[1]
		// %v{{[0-9]+}} stands for other names than %v.
		isPartial := strings.HasPrefix(d.text[end:], string(wildcard)) && !strings.HasPrefix(d.source[end:], "{{.*}}")
		if !isPartial {
			name := ir.MakeName(d.text[start], ir.NameText(d.text[start:end]))
			words = append(words, word{name, Mention{Start: d.offset + start, End: d.offset + end}})
		}
	}
	if match := bareName.FindStringSubmatch(d.text); match != nil {
		text, isBlock := match[1], match[2] == ":"
		mention := Mention{Start: d.offset, End: d.offset + len(text), Bare: true}
		switch {
		case isBlock:
			words = append(words, word{"%" + text, mention})
		case d.suffix == "LABEL":
			words = append(words, word{"@" + text, mention})
		}
	}
	return words
}
