package rootsig

import (
	"slices"
	"strings"
)

const (
	maxMacroDepth = 32
	maxExpansions = 1 << 16
)

// An hlslFile is as much of an HLSL file as it takes to find a root signature among its strings:
//
//	#define COMMON "CBV(b0), "
//	#define BLUR   COMMON \
//	               "DescriptorTable(SRV(t0))"
//	[RootSignature(BLUR)]
type hlslFile struct {
	source     excerpt
	macros     map[string]*macro
	order      []*macro
	attributes [][]token // the operand of each [RootSignature(...)]
	code       []token   // what stands outside directives
	expansions int
}

type macro struct {
	name       token
	body       []token
	redefined  bool // with another body, presumably under #if
	isFragment bool // another macro uses it
}

func readHLSL(source excerpt, tokens []token) *hlslFile {
	f := &hlslFile{source: source, macros: map[string]*macro{}}
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, token.isLineBreak)
		if end < 0 {
			end = len(tokens)
		}
		f.addLine(tokens[:end])
		tokens = tokens[min(end+1, len(tokens)):]
	}
	for _, m := range f.order {
		for _, t := range m.body {
			if used := f.macros[t.text]; used != nil && used != m {
				used.isFragment = true
			}
		}
	}
	f.findAttributes()
	return f
}

func (f *hlslFile) addLine(line []token) {
	if len(line) == 0 || !line[0].is("#") {
		f.code = append(f.code, line...)
		return
	}
	if len(line) < 3 || !line[1].is("define") {
		return
	}
	m := &macro{name: line[2], body: line[3:]}
	if earlier := f.macros[m.name.text]; earlier != nil {
		earlier.redefined = earlier.redefined || !sameTokens(earlier.body, m.body)
		return
	}
	f.macros[m.name.text] = m
	f.order = append(f.order, m)
}

func sameTokens(a, b []token) bool {
	return slices.EqualFunc(a, b, func(x, y token) bool { return x.text == y.text })
}

func (f *hlslFile) findAttributes() {
	for rest := f.code; len(rest) > 2; rest = rest[1:] {
		if !rest[0].is("RootSignature") || !rest[1].is("(") {
			continue
		}
		end := slices.IndexFunc(rest, func(t token) bool { return t.is(")") })
		if end < 0 {
			return
		}
		operand := rest[2:end]
		isRepeat := len(f.attributes) > 0 && sameTokens(operand, f.attributes[len(f.attributes)-1])
		if !isRepeat {
			f.attributes = append(f.attributes, operand)
		}
		rest = rest[end:]
	}
}

// choose returns the strings and macros that make up the root signature: those of the named macro,
// or else of the only attribute, or else of the only macro that looks like one.
func (f *hlslFile) choose(name string) ([]token, *Problem) {
	if name != "" {
		if m := f.macros[name]; m != nil {
			return []token{m.name}, nil
		}
		return nil, problemf(Span{}, "the file has no #define %s", name)
	}
	if len(f.attributes) == 1 {
		return f.attributes[0], nil
	}
	var candidates []token
	for _, m := range f.order {
		if !m.isFragment && f.startsSignature(m.body) {
			candidates = append(candidates, m.name)
		}
	}
	switch {
	case len(candidates) > 1:
		return nil, problemf(candidates[1].at,
			"the file defines several root signatures, among them %s and %s; choose one with --rootsig-define",
			candidates[0], candidates[1])
	case len(candidates) == 1:
		return candidates, nil
	case len(f.attributes) > 1:
		return nil, problemf(Span{}, "the file has several RootSignature attributes; put the one to use in a #define")
	case len(f.code) > 0 && f.code[0].isString():
		return f.code, nil
	}
	return nil, problemf(Span{}, "the file holds no root signature, either as plain text or in a #define of strings")
}

// startsSignature reports whether a macro's body leads to a string that opens with an element, such as "CBV(".
func (f *hlslFile) startsSignature(body []token) bool {
	for depth := 0; len(body) > 0 && depth < maxMacroDepth; depth++ {
		if body[0].isString() {
			keyword, _, _ := strings.Cut(strings.Trim(body[0].text, `"`), "(")
			return isElementKeyword(strings.TrimSpace(keyword))
		}
		m := f.macros[body[0].text]
		if m == nil {
			// The macro may come from a header. Expanding it will say so.
			return len(body) > 1 && body[1].isString() && f.startsSignature(body[1:])
		}
		body = m.body
	}
	return false
}

// expand appends the contents of strings, and of the macros between them.
func (f *hlslFile) expand(out *excerpt, tokens []token, depth int) *Problem {
	for _, t := range tokens {
		var problem *Problem
		m := f.macros[t.text]
		f.expansions++
		switch {
		case depth > maxMacroDepth || f.expansions > maxExpansions || len(out.text) > MaxText:
			problem = problemf(t.at, "these macros refer to themselves, or expand past %d KiB", MaxText>>10)
		case t.isString():
			problem = f.addString(out, t)
		case m == nil:
			problem = problemf(t.at, "%s is not a string, nor a macro of strings in this file; "+
				"preprocess the file with dxc -P, or give the compiled root signature", t)
		case m.redefined:
			problem = problemf(t.at, "%s has several definitions, and #if is not evaluated; "+
				"preprocess the file with dxc -P, or give the compiled root signature", t)
		default:
			problem = f.expand(out, m.body, depth+1)
		}
		if problem != nil {
			return problem
		}
	}
	return nil
}

var escapedSpace = strings.NewReplacer(`\n`, "  ", `\r`, "  ", `\t`, "  ")

func (f *hlslFile) addString(out *excerpt, t token) *Problem {
	contents, isClosed := strings.CutSuffix(t.text[1:], `"`)
	if !isClosed {
		return problemf(t.at, "this string has no closing quote")
	}
	start := len(out.text)
	out.add(f.source, t.start+1, t.start+1+len(contents))
	copy(out.text[start:], escapedSpace.Replace(contents))
	return nil
}
