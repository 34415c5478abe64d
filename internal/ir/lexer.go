package ir

import (
	"strings"
	"unicode/utf8"
)

// A tokenKind classifies a token. Punctuation is its own byte, such as '(' or '='.
type tokenKind uint8

const (
	tokEOF       tokenKind = iota
	tokHalt                // stands in for every token after a syntax error
	tokInvalid             // a stray byte, or an unterminated string or comment
	tokWord                // add, i32, nounwind
	tokLabel               // entry:  "a b":  12:
	tokLocal               // %x
	tokGlobal              // @x
	tokComdat              // $x
	tokSummary             // ^0
	tokMetadata            // !0  !dbg  !DILocation
	tokAttrGroup           // #0
	tokRecord              // #dbg_value
	tokString              // "text"
	tokInt                 // -12  u0xFF
	tokFloat               // 1.0e+00  0x3FF0000000000000  0xH3C00
	tokEllipsis            // ...
)

// A lexer holds the current token in its fields and allocates nothing.
type lexer struct {
	src        string
	kind       tokenKind
	start, end int
	lineStart  int  // where the token's line begins; valid if startsLine
	startsLine bool // only blanks and comments precede the token on its line
	defines    bool // the token is a name followed by "="
}

const byteOrderMark = "\uFEFF"

var isNameByte = func() (table [256]bool) {
	for c := range table {
		table[c] = isLetter(byte(c)) || isDigit(byte(c)) || strings.ContainsRune("-$._", rune(c))
	}
	return table
}()

// A byteClass says what a token that starts with a byte may be.
type byteClass uint8

const (
	otherByte   byteClass = iota
	mayBeTrivia           // a blank, a comment, a byte order mark, or the end
	punctuation
	wordStart
)

var byteClasses = func() (table [256]byteClass) {
	for c := range table {
		switch {
		case c <= ' ' || c == ';' || c == '/' || c >= utf8.RuneSelf:
			table[c] = mayBeTrivia
		case strings.ContainsRune(",=()<>[]{}*|:", rune(c)):
			table[c] = punctuation
		case isLetter(byte(c)):
			table[c] = wordStart
		}
	}
	return table
}()

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func isDigit(c byte) bool { return c-'0' < 10 }

func (l *lexer) text() string { return l.src[l.start:l.end] }

// hasToken reports whether the current token is one that a production could accept.
func (l *lexer) hasToken() bool { return l.kind != tokEOF && l.kind != tokHalt && l.kind != tokInvalid }

// at returns the byte at offset i, or zero past the end.
func (l *lexer) at(i int) byte {
	if uint(i) < uint(len(l.src)) { // unsigned, which spares the bounds check
		return l.src[i]
	}
	return 0
}

func (l *lexer) scan() {
	l.startsLine, l.defines = false, false
	i := l.end
	c := l.at(i)
	if c == ' ' {
		i++
		c = l.at(i)
	}
	if byteClasses[c] == mayBeTrivia {
		i = l.skipTrivia(i)
		c = l.at(i)
	}
	l.start, l.end = i, i+1
	switch class := byteClasses[c]; {
	case class == punctuation:
		l.kind = tokenKind(c)
	case c == '%':
		l.scanName(tokLocal)
	case class == wordStart:
		l.scanWord()
	case i == len(l.src):
		l.kind, l.end = tokEOF, i
	default:
		l.scanRarer(c)
	}
}

func (l *lexer) scanRarer(first byte) {
	switch i := l.start; first {
	case '@':
		l.scanName(tokGlobal)
	case '^':
		l.scanName(tokSummary)
	case '!':
		l.scanMetadata()
	case '#':
		l.kind, l.end = tokRecord, l.skipName(i+1)
		if isDigit(l.at(i + 1)) {
			l.kind = tokAttrGroup
		}
	case '"':
		l.scanQuoted(i, tokString)
		if l.kind == tokString && l.at(l.end) == ':' {
			l.kind, l.end = tokLabel, l.end+1
		}
	default:
		l.scanBare(first)
	}
}

func (l *lexer) skipTrivia(i int) int {
	for src := l.src; uint(i) < uint(len(src)); {
		switch src[i] {
		case ' ', '\t', 0:
			i++
		case '\n', '\r':
			i++
			l.startsLine, l.lineStart = true, i
		case ';':
			i = lineEnd(src, i)
		case '/':
			if l.at(i+1) != '*' {
				return i
			}
			length := strings.Index(src[i+2:], "*/")
			if length < 0 {
				return i
			}
			i += length + len("/**/")
		case byteOrderMark[0]:
			if !strings.HasPrefix(src[i:], byteOrderMark) {
				return i
			}
			i += len(byteOrderMark)
		default:
			return i
		}
	}
	return i
}

// lineEnd returns the offset of the first line break at or after i.
func lineEnd(src string, i int) int {
	for i < len(src) && src[i] != '\n' && src[i] != '\r' {
		i++
	}
	return i
}

func (l *lexer) skipName(i int) int {
	for src := l.src; uint(i) < uint(len(src)) && isNameByte[src[i]]; {
		i++
	}
	return i
}

// scanQuoted ends a string at the end of its line, so that a missing quote spoils one statement and not the file.
func (l *lexer) scanQuoted(open int, kind tokenKind) {
	i := open + 1
	for i < len(l.src) && l.src[i] != '"' && l.src[i] != '\n' && l.src[i] != '\r' {
		i++
	}
	l.kind, l.end = tokInvalid, i
	if l.at(i) == '"' {
		l.kind, l.end = kind, i+1
	}
}

func (l *lexer) scanName(kind tokenKind) {
	if l.at(l.start+1) == '"' {
		l.scanQuoted(l.start+1, kind)
	} else {
		l.kind, l.end = kind, l.skipName(l.start+1)
	}
	if l.end == l.start+1 {
		l.kind = tokInvalid
	}
	l.notePendingEquals()
}

func (l *lexer) scanMetadata() {
	l.end = l.skipName(l.end)
	for l.at(l.end) == '\\' {
		l.end = l.skipName(l.end + 1)
	}
	l.kind = '!'
	if l.end > l.start+1 {
		l.kind = tokMetadata
		l.notePendingEquals()
	}
}

func (l *lexer) notePendingEquals() {
	i := l.end
	for l.at(i) == ' ' || l.at(i) == '\t' {
		i++
	}
	l.defines = l.at(i) == '='
}

// scanWord scans what starts with a letter: a keyword, a label, or a number such as u0xFF and f0x3F800000.
func (l *lexer) scanWord() {
	l.kind, l.end = tokWord, l.skipName(l.end)
	switch {
	case l.at(l.end) == ':':
		l.kind, l.end = tokLabel, l.end+1
	case l.at(l.start+1) != '0' || l.at(l.start+2) != 'x':
	case l.at(l.start) == 'u' || l.at(l.start) == 's':
		l.kind = tokInt
	case l.at(l.start) == 'f':
		l.kind = tokFloat
	}
}

// scanBare scans whatever else has no sigil: mostly numbers and numbered labels.
func (l *lexer) scanBare(first byte) {
	if !isNameByte[first] && first != '+' {
		l.scanInvalid()
		return
	}
	l.end = l.skipName(l.start + 1)
	switch {
	case l.at(l.end) == ':':
		l.kind, l.end = tokLabel, l.end+1
	case first == '$':
		l.scanName(tokComdat)
	case isDigit(first) || first == '-' || first == '+':
		l.scanNumber()
	case first == '.' && l.text() == "...":
		l.kind = tokEllipsis
	default:
		l.kind = tokWord
	}
}

func (l *lexer) scanNumber() {
	if l.at(l.end) == '+' && strings.IndexByte("eEpP", l.src[l.end-1]) >= 0 { // the sign of an exponent
		l.end = l.skipName(l.end + 1)
	}
	magnitude := l.text()
	if !isDigit(magnitude[0]) {
		magnitude = magnitude[1:]
	}
	switch {
	case isNumber(magnitude):
		l.kind = tokInt
	case isFloatLiteral(magnitude):
		l.kind = tokFloat
	case isNumber(strings.TrimSuffix(magnitude, "x")): // [3x i32]
		l.kind, l.end = tokInt, l.end-1
	default:
		l.kind = tokInvalid
	}
}

func (l *lexer) scanInvalid() {
	l.kind = tokInvalid
	if strings.HasPrefix(l.src[l.start:], "/*") {
		l.end = len(l.src)
	}
	for l.at(l.end) >= utf8.RuneSelf { // keep a character in one piece
		l.end++
	}
}

func isNumber(s string) bool {
	for i := range len(s) {
		if !isDigit(s[i]) {
			return false
		}
	}
	return s != ""
}

func isFloatLiteral(magnitude string) bool {
	if digits, ok := strings.CutPrefix(magnitude, "0x"); ok {
		return digits != "" && strings.Trim(digits, "0123456789abcdefABCDEFHKLMRpP.+-") == ""
	}
	whole, fraction, ok := strings.Cut(magnitude, ".")
	return ok && isNumber(whole) && strings.Trim(fraction, "0123456789eE+-") == "" || isFloatWord(magnitude)
}

func isFloatWord(word string) bool {
	return word == "inf" || word == "nan" || word == "qnan" || word == "snan"
}
