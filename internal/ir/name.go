package ir

import (
	"fmt"
	"strconv"
	"strings"
)

// Names keep their sigil and have one spelling: %"x" and %"\78" are both %x.
// That makes the common name a substring of the source, and equality a string comparison.

// MakeName spells text as a name after sigil, in quotes if it needs them.
func MakeName(sigil byte, text string) string {
	if isPlainName(text) {
		return string(sigil) + text
	}
	return string(sigil) + Quote(text)
}

// AppendName appends what MakeName returns.
func AppendName(buffer []byte, sigil byte, text string) []byte {
	if !isPlainName(text) {
		text = Quote(text)
	}
	return append(append(buffer, sigil), text...)
}

func isPlainName(text string) bool {
	plain := text != "" && !isDigit(text[0])
	for i := 0; plain && i < len(text); i++ {
		plain = isNameByte[text[i]]
	}
	return plain
}

// NameText returns the bytes that a name stands for, without sigil, quotes or escapes.
func NameText(name string) string {
	if len(name) > 1 && name[1] == '"' {
		return Unquote(name[1:])
	}
	return name[min(1, len(name)):]
}

// IsNumbered reports whether name is a slot number, such as %12.
func IsNumbered(name string) bool { return len(name) > 1 && isDigit(name[1]) && isNumber(name[1:]) }

// Quote spells text as a string literal.
func Quote(text string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&b, "\\%02X", c)
		} else {
			b.WriteByte(c)
		}
	}
	b.WriteByte('"')
	return b.String()
}

// Unquote returns the bytes of a string literal.
func Unquote(literal string) string {
	body := literal[1 : len(literal)-1]
	if !strings.Contains(body, `\`) {
		return body
	}
	var b strings.Builder
	for i := 0; i < len(body); i++ {
		c := body[i]
		if c == '\\' && strings.HasPrefix(body[i+1:], `\`) {
			i++
		} else if c == '\\' && i+2 < len(body) {
			if code, err := strconv.ParseUint(body[i+1:i+3], 16, 8); err == nil {
				c = byte(code)
				i += 2
			}
		}
		b.WriteByte(c)
	}
	return b.String()
}

func canonicalName(token string) string {
	if len(token) > 1 && token[1] == '"' {
		return MakeName(token[0], Unquote(token[1:]))
	}
	return token
}
