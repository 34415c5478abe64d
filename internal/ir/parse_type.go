package ir

import (
	"slices"
	"strconv"
	"strings"
)

// maxIntBits is LLVM's limit on the width of an integer type.
const maxIntBits = 1 << 23

// Type = BaseType { "*" | "addrspace" "(" Int ")" "*" | "(" Types ")" } .
func (p *parser) typ() *Type {
	p.nest()
	start := p.start
	outer := p.depth - 1
	t := p.recentType()
	if t == nil {
		t = p.rememberedBaseType()
	}
	for {
		if p.onType != nil && p.failure == nil {
			p.onType(t, p.spanFrom(start))
		}
		switch {
		case p.kind == '*' && t == Void:
			p.fail("LLVM has no pointer to void; write ptr, or i8* before LLVM 15")
		case p.kind == '*' || p.isWord("addrspace"):
			space := p.addrSpace()
			p.want('*')
			p.typedPointers = true
			t = p.cachedType(start, func() *Type { return PointerTo(t, space) })
		case p.got('('):
			t = p.functionType(start, t)
		default:
			p.depth = outer
			return t
		}
		p.nest()
	}
}

// A recentType is a bracketed type with no name in it. Shaders repeat a few of these on nearly
// every line, and comparing their text is much faster than reading them token by token.
type recentType struct {
	spelling string
	typ      *Type
}

func (p *parser) recentType() *Type {
	isKeyword := p.kind == tokWord && p.src[p.start] != 't' // and so not target(...)
	if isKeyword || p.kind == tokHalt || p.depth > 1 || p.onType != nil {
		return nil
	}
	for i := range p.recent {
		if recent := &p.recent[i]; recent.typ != nil && strings.HasPrefix(p.src[p.start:], recent.spelling) {
			p.end = p.start + len(recent.spelling)
			p.next()
			return recent.typ
		}
	}
	return nil
}

// rememberedBaseType parses a base type, and adds it to the recent ones if its text alone says all about it.
func (p *parser) rememberedBaseType() *Type {
	start, refCount := p.start, len(p.refs)
	t := p.baseType()
	isPlain := p.failure == nil && len(p.refs) == refCount && !p.typedPointers
	if !t.isBracketed() || !isPlain || p.depth > 1 {
		return t
	}
	if spelling := p.textFrom(start); countLineBreaks(spelling) == 0 {
		copy(p.recent[1:], p.recent[:])
		p.recent[0] = recentType{spelling, t}
	}
	return t
}

func (t *Type) isBracketed() bool {
	return t.Kind == KindVector || t.Kind == KindArray || t.Kind == KindStruct || t.Kind == KindTarget
}

// cachedType builds the type just parsed, unless the same spelling came before.
func (p *parser) cachedType(start int, build func() *Type) *Type {
	if p.failure != nil {
		return Unknown
	}
	spelling := p.src[start:p.prevEnd]
	t := p.types[spelling]
	if t == nil {
		t = build()
		p.types[spelling] = t
	}
	return t
}

func (p *parser) baseType() *Type {
	start := p.start
	switch p.kind {
	case tokWord:
		if t := primitiveType(p.text()); t != nil {
			p.next()
			if t == Ptr && p.isWord("addrspace") {
				space := p.addrSpace()
				return p.cachedType(start, func() *Type { return PointerTo(nil, space) })
			}
			return t
		}
		if p.isWord("target") && !p.atBoundary() {
			return p.targetType()
		}
	case tokLocal:
		if !p.defines {
			p.noteRef()
			p.next()
			return p.cachedType(start, func() *Type { return NamedType(p.refs[len(p.refs)-1].Name) })
		}
	case '{':
		return p.structType(start, false)
	case '[':
		p.next()
		length, elem := p.sequenceType(']')
		return p.cachedType(start, func() *Type { return ArrayOf(length, elem) })
	case '<':
		p.next()
		if p.kind == '{' {
			return p.structType(start, true)
		}
		scalable := p.gotWord("vscale")
		if scalable {
			p.wantWord("x")
		}
		length, elem := p.sequenceType('>')
		return p.cachedType(start, func() *Type { return vectorOf(length, elem, scalable) })
	}
	p.expected("a type")
	return Unknown
}

// SequenceType = Int "x" Type closer .
func (p *parser) sequenceType(closer tokenKind) (length int64, elem *Type) {
	if p.kind == tokInt && (p.at(p.start) == '-' || closer == '>' && p.text() == "0") {
		p.expected("a positive length")
	}
	length = p.wantInt()
	p.wantWord("x")
	elem = p.typ()
	p.want(closer)
	return length, elem
}

// StructType = "{" Types "}" | "<" "{" Types "}" ">" .
func (p *parser) structType(start int, packed bool) *Type {
	mark := len(p.typeStack)
	p.want('{')
	p.list('}', p.pushType)
	if packed {
		p.want('>')
	}
	fields := p.popTypes(mark)
	return p.cachedType(start, func() *Type { return StructOf(packed, fields...) })
}

// FunctionType = Type "(" Types [ "..." ] ")" .
func (p *parser) functionType(start int, result *Type) *Type {
	mark := len(p.typeStack)
	variadic := false
	p.list(')', func() {
		variadic = p.got(tokEllipsis)
		if !variadic {
			p.pushType()
		}
	})
	params := p.popTypes(mark)
	return p.cachedType(start, func() *Type { return FunctionOf(result, params, variadic) })
}

// TargetType = "target" "(" String { "," Type } { "," Int } ")" .
func (p *parser) targetType() *Type {
	start := p.start
	mark := len(p.typeStack)
	p.next()
	p.want('(')
	name := p.wantString()
	ints := make([]int64, 0, 8)
	for p.got(',') {
		if p.kind == tokInt || len(ints) > 0 {
			ints = append(ints, p.wantInt())
		} else {
			p.pushType()
		}
	}
	p.want(')')
	types := p.popTypes(mark)
	return p.cachedType(start, func() *Type { return TargetType(name, slices.Clone(types), slices.Clone(ints)) })
}

func (p *parser) pushType() {
	t := p.typ()
	p.typeStack = append(p.typeStack, t)
}

// popTypes returns a slice that is valid until the next push.
func (p *parser) popTypes(mark int) []*Type {
	types := p.typeStack[mark:]
	p.typeStack = p.typeStack[:mark]
	return types
}

// AddrSpace = [ "addrspace" "(" ( Int | String ) ")" ] .
func (p *parser) addrSpace() (space int) {
	if p.gotWord("addrspace") {
		p.want('(')
		if !p.got(tokString) {
			space = int(p.wantInt())
		}
		p.want(')')
	}
	return space
}

func primitiveType(word string) *Type {
	switch word {
	case "i1":
		return I1
	case "i8":
		return I8
	case "i16":
		return I16
	case "i32":
		return I32
	case "i64":
		return I64
	case "ptr":
		return Ptr
	case "half":
		return Half
	case "float":
		return Float
	case "double":
		return Double
	case "void":
		return Void
	case "label":
		return LabelType
	case "metadata":
		return MetadataType
	case "token":
		return Token
	case "bfloat", "x86_fp80", "fp128", "ppc_fp128", "x86_amx", "x86_mmx":
		return rareTypes[word]
	}
	if (word[0] != 'i' && word[0] != 'b') || !isNumber(word[1:]) {
		return nil
	}
	bits, err := strconv.Atoi(word[1:])
	switch {
	case err != nil || bits == 0 || bits > maxIntBits:
		return nil
	case word[0] == 'b':
		return keywordType(KindOther, word, bits)
	}
	return IntType(bits)
}

// startsType reports whether the current word begins a type.
func (p *parser) startsType() bool { return p.text() == "target" || primitiveType(p.text()) != nil }

// TypeAt returns the innermost type written around an offset into s.
// If match is not nil, only types that it accepts count.
func (s *Stmt) TypeAt(offset int, match func(*Type) bool) (found *Type, at Span) {
	if s.Op == Trivia {
		return nil, at
	}
	p := newParser(s.text, 0)
	p.onType = func(t *Type, span Span) {
		if found == nil && span.Contains(offset) && (match == nil || match(t)) {
			found, at = t, span
		}
	}
	p.statement()
	return found, at
}
