package sample

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

var fragments = []string{
	`"`, "{", "}", "(", ")", "%", "@", "!", ";", ",", "=", ":", " ", "\n", "\r\n",
	"\r", "é", "𝄞", "/*", "*/", "1", "i32 7", "%x = ", "\n}\n", "next:\n",
	"define void @added() {\n", "  ret void\n", "  %0 = add i32 1, 2\n", "  call i32 @g()\n",
	"%T = type { i8* }\n", "tail\n", "  br label %1\n",
}

// RandomEdit returns a range of text, on character boundaries, and something to put there:
// often as damaging as a slip of the hand.
func RandomEdit(r *rand.Rand, text string) (start, end int, replacement string) {
	boundary := func(i int) int {
		for i = min(i, len(text)); i > 0 && i < len(text) && (text[i]&0xC0 == 0x80 || text[i-1:i+1] == "\r\n"); {
			i--
		}
		return i
	}
	lineAt := func(i int) (int, int) {
		length := strings.IndexByte(text[i:], '\n') + 1
		return strings.LastIndexByte(text[:i], '\n') + 1, i + length
	}
	start = boundary(r.IntN(len(text) + 1))
	from, to := lineAt(boundary(r.IntN(len(text) + 1)))
	switch r.IntN(6) {
	case 0:
		start, end = lineAt(start)
		return start, end, ""
	case 1:
		start, _ = lineAt(start)
		return start, start, text[from:to]
	case 2:
		return start, boundary(start + r.IntN(120)), text[from:max(from, boundary(from+r.IntN(200)))]
	case 3:
		if digit := strings.IndexAny(text[start:], "0123456789"); digit >= 0 {
			return start + digit, start + digit + 1, fmt.Sprint(r.IntN(4))
		}
	}
	return start, boundary(start + r.IntN(3)), fragments[r.IntN(len(fragments))]
}
