package rootsig

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"dxil-lsp/internal/dxil"
)

// MaxText is the size in bytes of the longest text that is parsed.
const MaxText = 1 << 20

// Parse reads HLSL's root-signature language, either bare or from the strings of an HLSL file.
// If the file has several, macro names the one to read. Parsing stops at the first problem.
func Parse(text, macro string) (*Signature, *Problem) {
	if len(text) > MaxText {
		return nil, problemf(Span{}, "the text is larger than %d KiB, the limit for a root signature", MaxText>>10)
	}
	source := spliced(text)
	tokens := source.tokens()
	first := slices.IndexFunc(tokens, func(t token) bool { return !t.isLineBreak() })
	isBare := first >= 0 && macro == "" && !slices.ContainsFunc(tokens, token.isString) && !tokens[first].is("#")
	if !isBare {
		file := readHLSL(source, tokens)
		chosen, problem := file.choose(macro)
		if problem != nil {
			return nil, problem
		}
		var contents excerpt
		problem = file.expand(&contents, chosen, 0)
		if problem != nil {
			return nil, problem
		}
		tokens = contents.tokens()
	}
	p := &parser{rest: slices.DeleteFunc(tokens, token.isLineBreak)}
	p.next()
	s := p.signature()
	if p.problem != nil {
		return nil, p.problem
	}
	return s, nil
}

// A parser has a method for each production. After its first problem it sees only the end of the input.
type parser struct {
	token   token
	rest    []token
	lastEnd int // of the token before
	problem *Problem
}

// next advances, and returns the token that it passed.
func (p *parser) next() token {
	passed := p.token
	p.lastEnd = passed.at.End
	if len(p.rest) == 0 {
		p.token = token{at: passed.at}
	} else {
		p.token, p.rest = p.rest[0], p.rest[1:]
	}
	return passed
}

func (p *parser) fail(at Span, format string, args ...any) {
	if p.problem == nil {
		p.problem = problemf(at, format, args...)
	}
	p.token, p.rest = token{}, nil
}

func (p *parser) expected(what string) {
	p.fail(p.token.at, "expected %s, but found %s", what, p.token)
}

func (p *parser) got(text string) bool {
	found := p.token.is(text)
	if found {
		p.next()
	}
	return found
}

func (p *parser) want(text string) {
	if !p.got(text) {
		p.expected("'" + text + "'")
	}
}

// since returns the span from a token to the last one passed. If macros put those in another order, it is the token's.
func (p *parser) since(first token) Span { return Span{first.at.Start, max(first.at.End, p.lastEnd)} }

var elementKeywords = []string{flagsKeyword, constantsKeyword, tableKeyword, samplerKeyword, "CBV", "SRV", "UAV"}

func isElementKeyword(text string) bool {
	return slices.ContainsFunc(elementKeywords, token{text: text}.is)
}

// Signature = [ Element { "," Element } [ "," ] ] .
// Element   = RootFlags | StaticSampler | Parameter .
func (p *parser) signature() *Signature {
	s := &Signature{Version: Version11}
	for p.token.text != "" {
		switch {
		case !isElementKeyword(p.token.text):
			p.expected("one of " + strings.Join(elementKeywords, ", "))
		case p.token.is(flagsKeyword):
			p.rootFlags(s)
		case p.token.is(samplerKeyword):
			sampler := newStaticSampler()
			sampler.At = p.element(sampler.element(), nil)
			s.Samplers = append(s.Samplers, sampler)
			if sampler.Flags != 0 {
				s.Version = Version12
			}
		default:
			s.Parameters = append(s.Parameters, p.parameter())
		}
		if p.token.text != "" {
			p.want(",")
		}
	}
	return s
}

// RootFlags = "RootFlags" "(" Flags ")" .
func (p *parser) rootFlags(s *Signature) {
	keyword := p.next()
	if s.FlagsAt != (Span{}) {
		p.fail(keyword.at, "%s is given twice", flagsKeyword)
	}
	p.want("(")
	s.Flags = Flags(p.value(rootFlagSyntax))
	p.want(")")
	s.FlagsAt = p.since(keyword)
}

// Parameter = ( "DescriptorTable" | "RootConstants" | "CBV" | "SRV" | "UAV" ) Operands .
func (p *parser) parameter() Parameter {
	if p.token.is(tableKeyword) {
		table := Parameter{Kind: Table}
		table.At = p.element(table.element(), &table)
		return table
	}
	parameter := newParameter(Constants, dxil.CBV)
	if class, isDescriptor := classNamed(p.token.text); isDescriptor {
		parameter = newParameter(Descriptor, class)
	}
	parameter.At = p.element(parameter.element(), nil)
	parameter.Ranges[0].At = parameter.At
	return parameter
}

const registerOperand = "the register"

// Operands = "(" Operand { "," Operand } ")" .
// Operand  = Register | Name "=" Value | Range .
// Range    = ( "CBV" | "SRV" | "UAV" | "Sampler" ) Operands .
//
// Only a table has ranges.
func (p *parser) element(e element, table *Parameter) Span {
	keyword := p.next()
	p.want("(")
	var given []string
	for more := true; more; more = p.got(",") {
		if class, isRange := classNamed(p.token.text); isRange && table != nil {
			r := newRange(class)
			r.At = p.element(r.element(), nil)
			table.Ranges = append(table.Ranges, r)
			continue
		}
		first := p.token
		name := p.operand(e)
		if slices.Contains(given, name) {
			p.fail(first.at, "%s is given twice", name)
		}
		given = append(given, name)
	}
	if !p.got(")") {
		p.expected("',' or ')'")
	}
	if e.register != nil && !slices.Contains(given, registerOperand) {
		p.fail(keyword.at, "%s needs a register, such as %s0", e.keyword, e.class.Letter())
	}
	if e.keyword == constantsKeyword && !slices.Contains(given, wordsField) {
		p.fail(keyword.at, "%s needs %s", e.keyword, wordsField)
	}
	return p.since(keyword)
}

// operand reads a register or a field into e, and returns its name.
func (p *parser) operand(e element) string {
	choices := []string{"CBV, SRV, UAV, Sampler"}
	if e.register != nil {
		digits, hasLetter := strings.CutPrefix(p.token.text, e.class.Letter())
		register, err := strconv.ParseUint(digits, 10, 32)
		if hasLetter && err == nil {
			p.next()
			*e.register = uint32(register)
			return registerOperand
		}
		choices = []string{"a register such as " + e.class.Letter() + "0"}
	}
	for _, f := range e.fields {
		if p.got(f.name) {
			p.want("=")
			*f.value = p.value(f.syntax)
			return f.name
		}
		choices = append(choices, f.name)
	}
	p.expected(strings.Join(choices, ", ") + " in " + e.keyword)
	return ""
}

// Value = Number | Float | Word | Flags .
// Flags = "0" | Word { "|" Word } .
func (p *parser) value(s syntax) uint32 {
	switch s.form {
	case float:
		return p.float()
	case oneWord:
		return p.word(s.words)
	case someWords:
		if p.got("0") {
			return 0
		}
		flags := p.word(s.words)
		for p.got("|") {
			flags |= p.word(s.words)
		}
		return flags
	}
	if _, isWord := s.words.valueOf(p.token.text); isWord {
		return p.word(s.words)
	}
	n, err := strconv.ParseUint(strings.TrimPrefix(p.token.text, "+"), 10, 32)
	if err != nil {
		p.expected("a decimal number from 0 to 4294967295")
	}
	p.next()
	return uint32(n)
}

func (p *parser) word(words vocabulary) uint32 {
	value, isWord := words.valueOf(p.token.text)
	if !isWord {
		p.expected("a word such as " + words[0].name)
	}
	p.next()
	return value
}

func (p *parser) float() uint32 {
	value, err := strconv.ParseFloat(strings.TrimSuffix(strings.ToLower(p.token.text), "f"), 32)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		p.expected("a number that fits a float")
	}
	p.next()
	return math.Float32bits(float32(value))
}
